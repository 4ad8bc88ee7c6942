//! Rules about where tiles stand to each other.

use hexgeo_files::json::same_word;

use crate::list::{List, names};

/// Keeps tiles apart: any cell of `tiles` is at least `min` steps from any other cell of `from`.
///
/// ```
/// use canal_wfc::Spacing;
///
/// let locks_apart = Spacing::new(["lock_gate"], 4);
/// let away_from_forks = Spacing::new(["#works"], 3).with_from(["#junction"]);
/// assert_eq!(locks_apart.from(), ["lock_gate"]);
/// assert_eq!(away_from_forks.from(), ["#junction"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Spacing {
    pub(super) name: String,
    pub(super) tiles: List<String>,
    pub(super) from: Option<List<String>>,
    pub(super) min: u32,
}

impl Spacing {
    /// The most spacing rules in a config.
    pub const MAX: usize = 64;
    /// The largest `min`.
    pub const MAX_STEPS: u32 = 16;

    /// Keeps these tiles, named by id or `#tag`, from 2 to 16 steps from each other.
    pub fn new<S: Into<String>>(tiles: impl IntoIterator<Item = S>, min: u32) -> Self {
        Self { name: String::new(), tiles: names(tiles), from: None, min }
    }

    /// Names it, so that it takes the place of the set's of that name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Keeps them from these tiles instead.
    pub fn with_from<S: Into<String>>(self, from: impl IntoIterator<Item = S>) -> Self {
        Self { from: Some(names(from)), ..self }
    }

    /// The tiles that are kept away.
    pub fn tiles(&self) -> &[String] {
        &self.tiles.items
    }

    /// The tiles that they are kept from.
    pub fn from(&self) -> &[String] {
        &self.from.as_ref().unwrap_or(&self.tiles).items
    }

    /// The fewest steps between them.
    pub fn min(&self) -> u32 {
        self.min
    }
}

/// Sockets whose sides form one connected whole, or do not appear: roads, say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Network {
    pub(super) name: String,
    pub(super) sockets: List<String>,
}

impl Network {
    /// The most networks in a config.
    pub const MAX: usize = 16;

    /// A network of these socket kinds.
    pub fn new<S: Into<String>>(sockets: impl IntoIterator<Item = S>) -> Self {
        Self { name: String::new(), sockets: names(sockets) }
    }

    /// Names it, so that it takes the place of the set's of that name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the two have the same sockets.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let is_within = |a: &Self, b: &Self| {
            a.sockets().iter().all(|name| b.sockets().iter().any(|other| same_word(name, other)))
        };
        is_within(self, other) && is_within(other, self)
    }

    /// The names of its sockets.
    pub fn sockets(&self) -> &[String] {
        &self.sockets.items
    }
}
