//! `eclipse_battle`, and the question that takes a battle from a galaxy.

use hexgeo::Hex;
use hexgeo_files::form::{self, At, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::{Format, Kind, Node};
use hexgeo_files::{Code, Report, checked, draft, file_type, through_form};
use serde::{Serialize, Serializer};

use super::values::each;
use crate::{
    Attack, Battle, CombatClass, Dice, Edition, Force, Opponent, PlayerId, Refit, Squadron, TileSet,
};

pub(super) const BATTLE: Format = Format::typed("eclipse_battle");

draft! {
    /// A battle of Eclipse, to work out the odds of.
    struct BattleDraft => [format = BATTLE] {
        /// Whose plain blueprints fill in the figures that are left out; "second_dawn" by default.
        edition: Option<Edition> => [omit],
        /// The side that entered the sector.
        attacker: Field<ForceDraft>,
        /// The side that wins ties of initiative, and a stalemate.
        defender: Field<ForceDraft>,
    }
}

draft! {
    struct ForceDraft {
        /// Whose ships they are. It is only a label.
        player: Option<PlayerId> => [omit],
        /// The kinds of ship. Of two with the same initiative, the one listed first fires first.
        ships: Vec<Field<SquadronDraft>> => [most = Force::MAX_KINDS],
        /// Whether the 4 damage of a cannon may be shared out among ships.
        antimatter_splitter: bool = false,
    }
}

draft! {
    struct SquadronDraft {
        /// The class, whose plain blueprint gives the figures that are left out.
        class: CombatClass => [alias = "ship|type"],
        /// How many there are.
        count: u8 = 1 => [range = 0..=Force::MAX_SHIPS as u8],
        /// The higher fires first, and the defender wins ties.
        initiative: Option<i8> => [omit, range = Refit::INITIATIVE],
        /// The damage that a ship survives.
        hull: Option<u8> => [omit, range = Refit::FIGURE],
        /// Added to the ship's rolls.
        computer: Option<u8> => [omit, range = Refit::FIGURE, alias = "computers"],
        /// Taken from the rolls against the ship. Write it without a minus sign.
        shield: Option<u8> => [omit, range = Refit::FIGURE, alias = "shields"],
        /// The damage of each die that a ship rolls in every round.
        cannons: Option<Dice> => [omit],
        /// The damage of each die that a ship rolls once, before the first round.
        missiles: Option<Dice> => [omit],
    }
}

impl ForceDraft {
    fn of(force: &Force) -> Field<Self> {
        let ships = force.ships.iter().map(|&Squadron { class, count, blueprint }| {
            let Refit { initiative, hull, computer, shield, cannons, missiles } = blueprint.into();
            SquadronDraft { class, count, initiative, hull, computer, shield, cannons, missiles }
        });
        let Force { player, antimatter_splitter, .. } = *force;
        Self { player, ships: ships.map(Field::from).collect(), antimatter_splitter }.into()
    }

    fn check(self, tiles: &TileSet, least: usize, at: &At<'_>) -> Option<Force> {
        let ships = each(self.ships, |_, draft| {
            let SquadronDraft {
                class,
                count,
                initiative,
                hull,
                computer,
                shield,
                cannons,
                missiles,
            } = draft;
            let refit = Refit { initiative, hull, computer, shield, cannons, missiles };
            Some(Squadron::new(class, count, tiles.blueprint(class).with(refit)))
        })?;
        let force =
            Force { player: self.player, ships, antimatter_splitter: self.antimatter_splitter };
        let (size, most) = (force.size(), Force::MAX_SHIPS);
        if size > most {
            let message = format_args!("{size} ships are over the limit of {most} for a side");
            at.key("ships").error(Code::TooLarge, message);
        } else if size < least {
            at.key("ships").error(Code::OutOfRange, "the attacker needs at least one ship");
        }
        Some(force)
    }
}

fn check(draft: BattleDraft, at: &At<'_>) -> Option<Battle> {
    let tiles = draft.edition.map_or_else(TileSet::default, Edition::tile_set);
    let [attacker, defender] = [(draft.attacker, 1, "attacker"), (draft.defender, 0, "defender")]
        .map(|(force, least, key)| force.0?.check(&tiles, least, &at.key(key)));
    Some(Battle { attacker: attacker?, defender: defender? })
}

fn to_draft(Battle { attacker, defender }: &Battle) -> BattleDraft {
    BattleDraft {
        edition: None,
        attacker: ForceDraft::of(attacker),
        defender: ForceDraft::of(defender),
    }
}

checked!(Battle as BattleDraft, check, to_draft);
file_type!(Battle, BATTLE);

impl Battle {
    /// A battle between these forces.
    ///
    /// # Errors
    ///
    /// Every figure that is out of range, and each side with too many ships or kinds, by its path
    /// in a battle file. The attacker needs a ship.
    pub fn new(attacker: Force, defender: Force) -> Result<Self, Report> {
        form::build(to_draft(&Self { attacker, defender }), check).map(|(battle, _)| battle)
    }
}

draft! {
    /// A player's fight for a sector.
    struct AttackDraft {
        /// The player. Any ships that they have in the sector take part.
        player: PlayerId,
        /// The sector.
        at: Hex,
        /// A sector, or a list of them, whose ships join in.
        from: Option<Cells> => [omit],
        /// Whom they fight, if the sector holds more than one opponent: a player, or "neutral".
        against: Option<Opponent> => [omit],
    }
}

checked!(
    Attack as AttackDraft,
    |AttackDraft { player, at, from, against }, _| {
        Some(Attack { player, at, from: from.map_or(Vec::new(), |Cells(cells)| cells), against })
    },
    |&Attack { player, at, ref from, against }| {
        AttackDraft { player, at, from: Some(Cells(from.clone())), against }
    }
);

/// One cell, or a list of them.
#[derive(Serialize)]
struct Cells(Vec<Hex>);

impl Form for Cells {
    fn decode(node: Node<'_>) -> Option<Self> {
        let is_list =
            node.kind() == Kind::Array && node.items()?.all(|it| it.kind() != Kind::Number);
        if is_list { node.read().map(Self) } else { node.read().map(|cell| Self(vec![cell])) }
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [Hex::schema(key, schemas), Vec::<Hex>::schema(key, schemas)]})
    }
}

impl Form for Opponent {
    fn decode(node: Node<'_>) -> Option<Self> {
        let text = node.as_int().map(|number| number.to_string());
        let opponent = text.as_deref().or(node.as_text()).and_then(|text| text.parse().ok());
        opponent.or_else(|| node.expected(Self::EXPECTED))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [PlayerId::schema(key, schemas), {"const": "neutral"}]})
    }
}

impl Serialize for Opponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Player(player) => player.serialize(serializer),
            Self::Neutral => serializer.collect_str(self),
        }
    }
}

through_form!(Opponent);
