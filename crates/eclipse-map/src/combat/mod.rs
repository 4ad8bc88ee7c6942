//! The odds of a battle.

mod exact;
mod odds;
mod order;
mod sample;
mod targeting;
mod thumb;

pub use odds::{BattleOdds, Effort, Sample, Survivors};

use crate::{Blueprint, CombatClass, PlayerId};

/// The ships of one kind on one side of a [`Battle`]. They roll their dice together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Squadron {
    /// Their class, which decides whom neutral ships fire at.
    pub class: CombatClass,
    /// How many there are.
    pub count: u8,
    /// What each has.
    pub blueprint: Blueprint,
}

impl Squadron {
    /// `count` ships with this blueprint, such as one from
    /// [`TileSet::blueprint`](crate::TileSet::blueprint).
    pub fn new(class: CombatClass, count: u8, blueprint: Blueprint) -> Self {
        Self { class, count, blueprint }
    }
}

/// One side of a [`Battle`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Force {
    /// Whose ships they are. It is only a label.
    pub player: Option<PlayerId>,
    /// Of two kinds with the same initiative, the one listed first fires first.
    pub ships: Vec<Squadron>,
    /// Whether the 4 damage of a cannon may be shared out among ships.
    pub antimatter_splitter: bool,
}

impl Force {
    /// The most ships on a side. The game's pieces allow 18.
    pub const MAX_SHIPS: usize = 24;
    /// The most kinds of ship on a side.
    pub const MAX_KINDS: usize = 8;

    /// These ships, without a splitter.
    pub fn new(ships: impl IntoIterator<Item = Squadron>) -> Self {
        Self { ships: ships.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn size(&self) -> usize {
        self.ships.iter().map(|kind| usize::from(kind.count)).sum()
    }
}

/// Two forces that fight until one is gone. Read one from a file, build it with
/// [`new`](Self::new), or take it from a galaxy with [`View::battle`](crate::View::battle).
///
/// ```
/// use eclipse_map::Battle;
///
/// let battle = Battle::from_json(
///     r#"{"attacker": {"ships": [{"class": "cruiser"}]},
///         "defender": {"ships": [{"class": "ancient"}]}}"#,
/// )?;
/// let odds = battle.odds();
/// assert!(odds.exact);
/// assert_eq!(format!("{:.3}%", 100.0 * odds.attacker_wins), "17.029%");
/// # Ok::<(), eclipse_map::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Battle {
    pub(crate) attacker: Force,
    pub(crate) defender: Force,
}

impl Battle {
    /// The side that entered the sector.
    pub fn attacker(&self) -> &Force {
        &self.attacker
    }

    /// The side that wins ties of initiative, and a stalemate.
    pub fn defender(&self) -> &Force {
        &self.defender
    }
}
