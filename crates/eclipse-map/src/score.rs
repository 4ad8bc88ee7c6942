//! What a player has off the map that scores.

use std::fmt;

use hexgeo_files::{checked, draft};

/// The most that a reputation tile is worth. The least is 1.
pub(crate) const MAX_REPUTATION: u8 = 4;

/// The reputation tiles that a player keeps. Their values are a secret, so a
/// [`View`](crate::View) may know only how many there are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Reputation(
    /// How many are face down, and then how many there are of each value.
    [u8; MAX_REPUTATION as usize + 1],
);

impl Reputation {
    /// The most tiles. The longest printed track has five places.
    pub const MAX: usize = 8;

    /// Tiles with these values. `None` unless each is 1 to 4, and there are at most
    /// [`MAX`](Self::MAX).
    pub fn new(values: &[u8]) -> Option<Self> {
        let mut counts = Self::default().0;
        for &value in Some(values).filter(|list| list.len() <= Self::MAX)? {
            *counts.get_mut(usize::from(value)).filter(|_| value > 0)? += 1;
        }
        Some(Self(counts))
    }

    pub(crate) fn face_down(tiles: u8) -> Self {
        Self([tiles, 0, 0, 0, 0])
    }

    /// The number of tiles.
    pub fn tiles(self) -> u8 {
        self.0.iter().sum()
    }

    /// Their values, the least first, unless those are hidden.
    pub fn values(self) -> Option<Vec<u8>> {
        let each = |(value, count): (u8, u8)| std::iter::repeat_n(value, count.into());
        (self.0[0] == 0).then(|| (0..).zip(self.0).flat_map(each).collect())
    }
}

impl fmt::Debug for Reputation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.values() {
            Some(values) => values.fmt(f),
            None => write!(f, "{} face down", self.tiles()),
        }
    }
}

checked!(Reputation as Vec<u8> => [range = 1..=MAX_REPUTATION, most = Reputation::MAX,
        expected = "the value of one reputation tile, from 1 to 4"],
    |values, _| Reputation::new(&values), |tiles| tiles.values().unwrap_or_default());

/// A player's score sheet: all that scores and is not on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sheet {
    /// The reputation tiles kept.
    pub reputation: Reputation,
    /// The ambassador tiles held.
    pub ambassadors: u8,
    /// The discovery tiles kept for their points.
    pub discoveries: u8,
    /// The tiles on each of the three technology tracks, the printed ones included.
    pub technologies: [u8; 3],
    /// Whether the player holds the traitor card.
    pub traitor: bool,
    /// Any other points, as from an expansion.
    pub other: i16,
}

draft! {
    /// The entries of a score sheet. One that is left out stays as it is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SheetEdit {
        /// The value of each reputation tile that the player keeps, from 1 to 4.
        pub reputation: Option<Reputation> => [omit],
        /// The ambassador tiles held.
        pub ambassadors: Option<u8> => [omit],
        /// The discovery tiles kept for their points.
        pub discoveries: Option<u8> => [omit],
        /// The tiles on each of the three technology tracks, from 0 to 7.
        pub technologies: Option<[u8; 3]> => [omit, range = Sheet::TRACK],
        /// Whether the player holds the traitor card.
        pub traitor: Option<bool> => [omit],
        /// Any other points, as from an expansion.
        pub other: Option<i16> => [omit],
    }
}

impl Sheet {
    pub(crate) const TRACK: std::ops::RangeInclusive<u8> = 0..=7;

    pub(crate) fn with(self, edit: SheetEdit) -> Self {
        Self {
            reputation: edit.reputation.unwrap_or(self.reputation),
            ambassadors: edit.ambassadors.unwrap_or(self.ambassadors),
            discoveries: edit.discoveries.unwrap_or(self.discoveries),
            technologies: edit.technologies.unwrap_or(self.technologies),
            traitor: edit.traitor.unwrap_or(self.traitor),
            other: edit.other.unwrap_or(self.other),
        }
    }

    /// As the other players see it.
    pub(crate) fn face_down(self) -> Self {
        Self { reputation: Reputation::face_down(self.reputation.tiles()), ..self }
    }
}
