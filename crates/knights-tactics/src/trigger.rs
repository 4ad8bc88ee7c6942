//! Edits that a scenario makes by itself.

use hexgeo_files::draft;

use crate::{BoardSize, Edit, Player, Pos, Scenario, UnitRef};

const MAX_EDITS: usize = 256;

draft! {
    /// Edits that are made once, as soon as a condition holds. Neither player knows of it until then.
    ///
    /// ```
    /// use knights_tactics::{Battle, Command, Edit, Event, Player, Scenario, Trigger, When};
    /// # use knights_tactics::{BoardSize, Class, Deployment, Pos};
    ///
    /// let dusk = Edit::Say { text: "Night falls.".into(), player: None };
    /// let scenario = Scenario::builder(BoardSize::default())
    ///     .with_unit(Deployment::new("Watch", Class::Warrior, Player::One, Pos::new(0, 0)))
    ///     .with_unit(Deployment::new("Wolves", Class::Cavalry, Player::Two, Pos::new(9, 9)))
    ///     .with_trigger(Trigger::new(When::Round { round: 1, player: Some(Player::Two) }, [dusk]))
    ///     .build()?;
    /// let mut battle = Battle::new(&scenario, 1);
    /// assert!(matches!(battle.submit(Command::EndTurn)?, [.., Event::Said { .. }]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Trigger {
        /// What fires it.
        pub when: When,
        /// What it does, in order. An edit that the battle would refuse by then is passed over.
        pub edits: Vec<Edit> => [name = "do", least = 1, most = MAX_EDITS],
    }
}

impl Trigger {
    /// A trigger that makes these edits.
    pub fn new(when: When, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { when, edits: Vec::from_iter(edits) }
    }
}

draft! {
    /// What fires a [`Trigger`]. In JSON, `"type"` names the variant in snake case.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum When {
        /// A unit is on one of the hexes or in a castle there, however it came. A move over one stops there.
        Enters = "enters" {
            /// Whose unit, unless either side's will do.
            player: Option<Player> => [omit],
            /// Which unit, unless any will do: an id, or a name that only one unit has.
            unit: Option<UnitRef> => [omit],
            /// The hexes.
            hexes: Vec<Pos> => [least = 1, most = BoardSize::MAX_SIDE as usize],
        },
        /// A turn starts.
        Round = "round" {
            /// In this round. Round 1 starts as the battle opens.
            round: u32 => [range = 1..=Scenario::MAX_ROUNDS],
            /// Whose turn; by default player 1's, with which the round starts.
            player: Option<Player> => [omit],
        },
        /// A unit is destroyed or removed.
        Destroyed = "destroyed" {
            /// Which: an id, or a name that only one unit has.
            unit: UnitRef,
        },
        /// A castle falls.
        CastleFell = "castle_fell" {
            /// Its hex, unless any castle will do.
            at: Option<Pos> => [omit],
            /// Whose castle, unless either side's will do.
            player: Option<Player> => [omit],
        },
    }
}

impl When {
    /// The unit that it is about, if any.
    pub(crate) fn unit_mut(&mut self) -> Option<&mut UnitRef> {
        match self {
            Self::Enters { unit, .. } => unit.as_mut(),
            Self::Destroyed { unit } => Some(unit),
            Self::Round { .. } | Self::CastleFell { .. } => None,
        }
    }
}
