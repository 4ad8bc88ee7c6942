use hexgeo::DirectionSet;

use crate::word::words;
use crate::{Ring, Squares, TileId};

words! {
    /// What a tile is for.
    #[non_exhaustive]
    pub enum TileKind {
        /// The galactic centre, which starts with its defender.
        Centre = "centre" | "center",
        /// Explored in ring 1.
        Inner = "inner",
        /// Explored in ring 2.
        Middle = "middle",
        /// Explored in ring 3 and beyond.
        Outer = "outer",
        /// A player's starting sector, in ring 2.
        Home = "home",
        /// Fills a starting spot that no player takes, and starts with one guardian.
        Guardian = "guardian",
    }
}

impl TileKind {
    /// The stack that such tiles are shuffled into; none for those that setup places.
    #[inline]
    pub const fn stack(self) -> Option<Ring> {
        match self {
            Self::Inner => Some(Ring::Inner),
            Self::Middle => Some(Ring::Middle),
            Self::Outer => Some(Ring::Outer),
            Self::Centre | Self::Home | Self::Guardian => None,
        }
    }
}

words! {
    /// A group of tiles that a setup may leave out.
    #[non_exhaustive]
    pub enum Module {
        /// The tiles that are always in play.
        Base = "base",
        /// The sectors with a printed warp portal.
        Warp = "warp_module" | "warp",
        /// The sectors of an expansion; in the first edition, of Rise of the Ancients.
        Expansion = "expansion" | "rise_of_the_ancients",
        /// The ordinary sectors of the first edition's Shadow of the Rift.
        Rift = "shadow_of_the_rift" | "rift",
        /// The first edition's ancient homeworlds, which fill empty starting spots as guardians do.
        AncientHomeworlds = "ancient_homeworlds",
    }
}

words! {
    /// How far the sources agree on a tile's figures.
    #[non_exhaustive]
    pub enum TileStatus {
        /// Two sources agree on everything.
        Confirmed = "confirmed",
        /// Two sources agree, but only one tells of the artifact.
        ConfirmedExceptArtifact = "confirmed_except_artifact",
        /// Two sources agree, but only one tells of the wormholes and the artifact.
        ConfirmedExceptWormholesArtifact = "confirmed_except_wormholes_artifact",
        /// There is one source, or they differ: see the note.
        Uncertain = "uncertain",
    }
}

/// What is printed on a sector tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub(crate) id: TileId,
    pub(crate) kind: TileKind,
    pub(crate) module: Module,
    pub(crate) wormholes: DirectionSet,
    pub(crate) squares: Squares,
    pub(crate) points: u8,
    pub(crate) ancients: u8,
    pub(crate) discovery: bool,
    pub(crate) artifact: bool,
    pub(crate) warp_portal: bool,
    pub(crate) name: Option<String>,
    pub(crate) status: Option<TileStatus>,
    pub(crate) sources: Vec<String>,
    pub(crate) note: Option<String>,
}

impl Tile {
    /// The printed number.
    pub fn id(&self) -> TileId {
        self.id
    }

    /// What the tile is for.
    #[inline]
    pub fn kind(&self) -> TileKind {
        self.kind
    }

    /// The group that it belongs to.
    pub fn module(&self) -> Module {
        self.module
    }

    /// The edges that have a wormhole at rotation 0. [`DirectionSet::rotated`] turns them.
    #[inline]
    pub fn wormholes(&self) -> DirectionSet {
        self.wormholes
    }

    /// The population squares.
    pub fn squares(&self) -> Squares {
        self.squares
    }

    /// The victory points.
    pub fn points(&self) -> u8 {
        self.points
    }

    /// The number of ancients that it starts with.
    pub fn ancients(&self) -> u8 {
        self.ancients
    }

    /// Whether it starts with a discovery.
    pub fn has_discovery(&self) -> bool {
        self.discovery
    }

    /// Whether it shows an artifact.
    pub fn has_artifact(&self) -> bool {
        self.artifact
    }

    /// Whether it shows a warp portal.
    pub fn has_warp_portal(&self) -> bool {
        self.warp_portal
    }

    /// A label, such as the species whose home it is. No rule reads it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How far the sources agree on the figures, if the tile set says.
    pub fn status(&self) -> Option<TileStatus> {
        self.status
    }

    /// Whether its [`status`](Self::status) leaves its wormholes in doubt. Such a tile may be laid
    /// with any wormholes, and the galaxy's own tile set then has those.
    pub fn has_uncertain_wormholes(&self) -> bool {
        use TileStatus::{ConfirmedExceptWormholesArtifact, Uncertain};
        matches!(self.status, Some(Uncertain | ConfirmedExceptWormholesArtifact))
    }

    /// Where the figures come from, by the keys of [`TileSet::credit`](crate::TileSet::credit).
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(String::as_str)
    }

    /// A remark, such as where the sources differ.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Whether the tile takes part when these opt-in modules are on. A home always does: choosing
    /// its species is the opting in.
    pub(crate) fn is_in_play(&self, modules: &[Module]) -> bool {
        self.module == Module::Base || self.kind == TileKind::Home || modules.contains(&self.module)
    }
}
