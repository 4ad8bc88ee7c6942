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
    pub const MAX_STEPS: u32 = 128;

    /// Keeps these tiles, named by id or `#tag`, from 2 to 128 steps from each other.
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

/// Sockets whose sides form one connected whole, or do not appear: roads, say. One that drains may
/// be in many pieces.
///
/// ```
/// use canal_wfc::Network;
///
/// let roads = Network::new(["road"]).with_loops(false);
/// let rivers = Network::new(["river"]).with_drains_to(["#mouth"]).with_downhill("height");
/// assert_eq!((roads.loops(), rivers.downhill()), (false, Some("height")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Network {
    pub(super) name: String,
    pub(super) sockets: List<String>,
    pub(super) drains_to: Option<List<String>>,
    pub(super) downhill: Option<String>,
    pub(super) loops: bool,
}

impl Network {
    /// The most networks in a config.
    pub const MAX: usize = 16;

    /// How far a way downhill may rise above the lowest value that it has passed, in thousandths.
    pub(crate) const MAX_RISE: u16 = 20;

    /// A network of these socket kinds.
    pub fn new<S: Into<String>>(sockets: impl IntoIterator<Item = S>) -> Self {
        Self {
            name: String::new(),
            sockets: names(sockets),
            drains_to: None,
            downhill: None,
            loops: true,
        }
    }

    /// Names it, so that it takes the place of the set's of that name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Lets it be in many pieces, each of which holds one of these tiles, named by id or `#tag`.
    pub fn with_drains_to<S: Into<String>>(self, tiles: impl IntoIterator<Item = S>) -> Self {
        Self { drains_to: Some(names(tiles)), ..self }
    }

    /// On the way to a tile that it drains to, this field never rises more than 0.02 above the
    /// lowest value passed.
    pub fn with_downhill(self, field: impl Into<String>) -> Self {
        Self { downhill: Some(field.into()), ..self }
    }

    /// With `false`, each piece is a tree.
    pub fn with_loops(self, loops: bool) -> Self {
        Self { loops, ..self }
    }

    /// The tiles that it drains to, if it does.
    pub fn drains_to(&self) -> Option<&[String]> {
        self.drains_to.as_ref().map(|tiles| &tiles.items[..])
    }

    /// The field that it runs down.
    pub fn downhill(&self) -> Option<&str> {
        self.downhill.as_deref()
    }

    /// Whether it may have loops.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        format!("{} network", hexgeo_files::text::printable(&self.sockets().join("/")))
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
