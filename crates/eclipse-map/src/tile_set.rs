use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::boards::Blueprints;
use crate::ids::{MAX_PLAYERS, MIN_PLAYERS};
use crate::word::words;
use crate::{Blueprint, CombatClass, Module, Refit, Ring, Tile, TileId, TileKind};

words! {
    /// A printing of the game whose tiles are shipped.
    #[non_exhaustive]
    pub enum Edition {
        /// The first edition, New Dawn for the Galaxy.
        NewDawn = "new_dawn",
        /// The second edition, Second Dawn for the Galaxy. It is the default.
        SecondDawn = "second_dawn",
    }
}

impl Edition {
    /// The edition's tiles.
    pub fn tile_set(self) -> TileSet {
        fn shipped(json: &str) -> TileSet {
            TileSet::from_json(json).expect("the shipped tile sets are valid")
        }
        static FIRST: LazyLock<TileSet> =
            LazyLock::new(|| shipped(include_str!("../data/eclipse/new_dawn.json")));
        static SECOND: LazyLock<TileSet> =
            LazyLock::new(|| shipped(include_str!("../data/eclipse/second_dawn.json")));
        match self {
            Self::NewDawn => FIRST.clone(),
            Self::SecondDawn => SECOND.clone(),
        }
    }
}

/// The size of the outer stack for each number of players, the fewest first.
pub(crate) type OuterStack = [u16; MAX_PLAYERS - MIN_PLAYERS + 1];

/// What a tile set says besides its tiles.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Heading {
    pub(crate) edition: String,
    pub(crate) name: Option<String>,
    pub(crate) credit: Option<String>,
    pub(crate) outer_stack: Option<OuterStack>,
    pub(crate) blueprints: BTreeMap<CombatClass, Refit>,
}

#[derive(Clone, PartialEq, Eq)]
struct Contents {
    heading: Heading,
    /// In order of id.
    tiles: Vec<Tile>,
    /// For each tile id, its place in `tiles`, or a number too high for that.
    index: Vec<u16>,
    /// For each ring, the places in `tiles` of its tiles.
    rings: [Vec<usize>; 3],
}

/// The tiles of an [`Edition`], or your own from a file. Clones share the data.
#[derive(Clone, PartialEq, Eq)]
pub struct TileSet(Arc<Contents>);

impl TileSet {
    /// The most tiles in a set, and so in a galaxy.
    pub const MAX_TILES: usize = 2000;

    /// The tiles must have distinct ids, and one of them must be the centre.
    pub(crate) fn new(heading: Heading, mut tiles: Vec<Tile>) -> Self {
        tiles.sort_by_key(Tile::id);
        let highest = tiles.last().map_or(0, |tile| tile.id().number());
        let mut index = vec![u16::MAX; usize::from(highest) + 1];
        let mut rings: [Vec<usize>; 3] = Default::default();
        for (place, tile) in tiles.iter().enumerate() {
            index[usize::from(tile.id().number())] = place as u16;
            if let Some(ring) = tile.kind().stack() {
                rings[ring as usize].push(place);
            }
        }
        Self(Arc::new(Contents { heading, tiles, index, rings }))
    }

    /// The word that names the set in a galaxy file, such as `second_dawn`.
    pub fn edition(&self) -> &str {
        &self.0.heading.edition
    }

    /// The title for people, or else the [`edition`](Self::edition).
    pub fn name(&self) -> &str {
        self.0.heading.name.as_deref().unwrap_or(self.edition())
    }

    /// Where the figures come from.
    pub fn credit(&self) -> Option<&str> {
        self.0.heading.credit.as_deref()
    }

    /// Every tile, in order of id.
    pub fn tiles(&self) -> &[Tile] {
        &self.0.tiles
    }

    /// One tile, if the set has it.
    #[inline]
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.0.tiles.get(usize::from(*self.0.index.get(usize::from(id.number()))?))
    }

    /// The number of tiles that a ring's stack is dealt with. Inner and middle stacks hold all
    /// that are in play; the outer stack is cut to a size that depends on the number of players,
    /// taken as the nearest from 2 to 6.
    pub fn stack_size(&self, ring: Ring, players: usize, modules: &[Module]) -> usize {
        let of_ring = self.indices_of(ring).iter().map(|&place| &self.0.tiles[place]);
        let in_play = of_ring.filter(|tile| tile.is_in_play(modules)).count();
        let sizes = self.0.heading.outer_stack.filter(|_| ring == Ring::Outer);
        let column = players.clamp(MIN_PLAYERS, MAX_PLAYERS) - MIN_PLAYERS;
        sizes.map_or(in_play, |sizes| in_play.min(sizes[column].into()))
    }

    /// The plain blueprint of a class. A figure that the set leaves out is that of the shipped
    /// edition of its name, or else of the second.
    pub fn blueprint(&self, class: CombatClass) -> Blueprint {
        self.blueprints()[class as usize]
    }

    pub(crate) fn blueprints(&self) -> Blueprints {
        let shipped = self.edition().parse().map_or_else(|_| Self::default(), Edition::tile_set);
        std::array::from_fn(|index| {
            let sets = [&shipped, self].map(|set| &set.heading().blueprints);
            let refit =
                |blueprint: Blueprint, set| blueprint.with_entry(set, CombatClass::ALL[index]);
            sets.into_iter().fold(Blueprint::default(), refit)
        })
    }

    /// A tile of this copy of the set alone. Its id and kind must stay as they are.
    pub(crate) fn tile_mut(&mut self, id: TileId) -> Option<&mut Tile> {
        let place = self.index_of(id)?;
        Some(&mut Arc::make_mut(&mut self.0).tiles[place])
    }

    pub(crate) fn heading(&self) -> &Heading {
        &self.0.heading
    }

    pub(crate) fn of_kind(&self, kind: TileKind) -> impl Iterator<Item = &Tile> {
        self.tiles().iter().filter(move |tile| tile.kind() == kind)
    }

    pub(crate) fn index_of(&self, id: TileId) -> Option<usize> {
        let place = usize::from(*self.0.index.get(usize::from(id.number()))?);
        (place < self.0.tiles.len()).then_some(place)
    }

    pub(crate) fn indices_of(&self, ring: Ring) -> &[usize] {
        &self.0.rings[ring as usize]
    }
}

/// The tiles of [`Edition::SecondDawn`].
impl Default for TileSet {
    fn default() -> Self {
        Edition::SecondDawn.tile_set()
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileSet({:?}, {} tiles)", self.edition(), self.tiles().len())
    }
}
