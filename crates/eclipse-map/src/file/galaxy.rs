//! `eclipse_galaxy`.

use hexgeo::Hex;
use hexgeo_files::form::{self, At, Field};
use hexgeo_files::json::{self, Format, Kind, Node, same_word};
use hexgeo_files::{Code, Problem, Report, checked, draft, file_type};

use super::tiles::Embedded;
use super::values::Seed;
use super::{board, history, species, state};
use crate::galaxy::Step;
use crate::validate::DraftStack;
use crate::{Draft, Finding, Galaxy, Module, Ring, TileId, TileSet, Validator, View, ZoneLayout};

pub(super) const GALAXY: Format = Format::written("eclipse_galaxy").up_to(3);

state::state_draft! {
    /// A game of Eclipse, with what its players must not see.
    struct GalaxyDraft: GALAXY, StackDraft {
        /// What decides the reshuffles.
        random: RandomDraft = RandomDraft::default(),
        /// What undo takes back, the earliest first.
        history: Vec<Step> => [optional],
    }
}

draft! {
    struct StackDraft {
        /// The face-down tiles, the top one first.
        draw: Field<Vec<TileId>> => [optional, most = TileSet::MAX_TILES],
        /// The discarded tiles, in any order.
        discard: Field<Vec<TileId>> => [optional, most = TileSet::MAX_TILES],
        /// How often the discards have become the stack. Above 0, the players know its tiles.
        reshuffles: u32 = 0,
    }
}

draft! {
    #[derive(Default, PartialEq)]
    struct RandomDraft {
        /// A 64-bit number, in quotes so that no JSON library rounds it.
        seed: Seed,
    }
}

impl StackDraft {
    fn check(self, _: &At<'_>) -> Option<DraftStack> {
        let Self { draw, discard, reshuffles } = self;
        Some(DraftStack { draw: draw.0?, discard: discard.0?, reshuffles, size: None })
    }
}

impl GalaxyDraft {
    fn split(mut self, at: &At<'_>) -> Option<(Draft, Vec<Step>)> {
        let (Seed(seed), steps) = (self.random.seed, std::mem::take(&mut self.history));
        let draft = Draft { seed, ..self.into_draft(at)? };
        for (index, player) in draft.players.iter().flatten().enumerate() {
            if player.board.sheet.reputation.values().is_none() {
                let message = r#"the key "reputation" is missing; only a view may hide the values"#;
                at.key("players").index(index).key("score").error(Code::Missing, message);
            }
        }
        Some((draft, steps))
    }

    fn check(self, at: &At<'_>, validate: impl FnOnce(&Draft) -> Vec<Finding>) -> Option<Galaxy> {
        let (draft, steps) = self.split(at)?;
        let mut galaxy = draft.build_if_valid(validate(&draft), at)?;
        let dropped = galaxy.adopt_history(&steps);
        if dropped > 0 {
            let message = format!(
                "this step does not lead to the galaxy as it stands, so undo stops before it and \
                 the first {dropped} of {} steps are dropped; was the file edited?",
                steps.len()
            );
            at.key("history").index(dropped - 1).warn(Code::Damaged, message);
        }
        Some(galaxy)
    }
}

checked!(Galaxy as GalaxyDraft, |file, at| file.check(at, Draft::validate), |galaxy| {
    let mut file = GalaxyDraft::of(&galaxy.showing(galaxy.player_ids()), |ring| StackDraft {
        draw: galaxy.stack_order(ring).to_vec().into(),
        discard: Field(Some(galaxy.stack(ring).discards().collect())),
        reshuffles: galaxy.stack(ring).reshuffles(),
    });
    file.random.seed = Seed(galaxy.seed);
    let room = || GALAXY.max_bytes.saturating_sub(json::to_string(&file).len());
    file.history = history::latest_within(&galaxy.history, room);
    file
});
file_type!(Galaxy, GALAXY);

impl Draft {
    /// Reads a galaxy file without validating it. Its history is left behind.
    ///
    /// # Errors
    ///
    /// Every problem of syntax, type or range, each with its JSON path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        let read = |node: Node<'_>| node.read::<GalaxyDraft>()?.split(&node.into());
        GALAXY.load(json.as_ref(), read).map(|((draft, _), _)| draft)
    }
}

/// All that is wrong with a galaxy file, in the file's order: what [`Galaxy::from_json`] reports,
/// but each with its validator and its cell. With a layout, [`Draft::validate_ids`] runs too.
pub fn validate_json(json: impl AsRef<[u8]>, layout: Option<&ZoneLayout>) -> Vec<Finding> {
    let (mut found, mut cells) = (Vec::new(), Vec::new());
    let loaded = GALAXY.load(json.as_ref(), |node| {
        if let Some(sectors) = node.peek("sectors").filter(|list| list.kind() == Kind::Array) {
            cells = sectors.items()?.take(TileSet::MAX_TILES).map(cell_of).collect();
        }
        node.read::<GalaxyDraft>()?.check(&node.into(), |draft| {
            found = draft.validate();
            found.extend(layout.into_iter().flat_map(|layout| draft.validate_ids(layout)));
            found.clone()
        })
    });
    // The report keeps the order of the problems at one path, which it spells as the file does.
    let finding = |problem: Problem| {
        let is_it = |Finding { problem: own, .. }: &Finding| {
            own.code() == problem.code() && same_word(own.path(), problem.path())
        };
        if let Some(place) = found.iter().position(is_it) {
            return Finding { problem, ..found.remove(place) };
        }
        let cell = match problem.steps() {
            [form::Step::Key(list), form::Step::Index(index), ..] if same_word(list, "sectors") => {
                cells.get(*index).copied().flatten()
            }
            _ => None,
        };
        Finding { validator: Validator::File, cell, problem }
    };
    let (Ok((_, report)) | Err(report)) = loaded;
    report.into_iter().map(finding).collect()
}

/// The cell of an entry of `sectors`, quietly, however wrong the rest of it is.
fn cell_of(node: Node<'_>) -> Option<Hex> {
    let [q, r] = ["q", "r"].map(|key| i32::try_from(node.peek(key)?.as_int()?).ok());
    Some(Hex::new(q?, r?))
}
