use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use hexgeo_files::draft;
use hexgeo_files::json::same_word;

use crate::ability::Abilities;
use crate::{Ability, Blueprint, Refit, ShipClass, Ships, Square, Squares, Start, Tile, TileId};

draft! {
    /// How a species scores differently from the others.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Points {
        /// For each sector that the player holds.
        pub(crate) sector: i8 => [omit],
        /// For each ancient on the map.
        pub(crate) ancient: i8 => [omit],
        /// For each of the player's cubes on an orbital.
        pub(crate) orbital_cube: i8 => [omit],
        /// For holding the traitor card.
        pub(crate) traitor: i8 = Points::USUAL.traitor => [omit],
    }
}

impl Points {
    pub(crate) const USUAL: Self = Self { sector: 0, ancient: 0, orbital_cube: 0, traitor: -2 };
}

/// How a species' ships differ from the plain ones.
pub(crate) type Refits = BTreeMap<ShipClass, Refit>;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Traits {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) homes: Vec<TileId>,
    pub(crate) start: Option<Start>,
    pub(crate) ships: Ships,
    /// `None` stands for one on each basic square of the home.
    pub(crate) cubes: Option<Squares>,
    pub(crate) extra_cubes: Squares,
    pub(crate) orbital: bool,
    pub(crate) abilities: Abilities,
    pub(crate) points: Points,
    pub(crate) blueprints: Refits,
    /// On top of those, by the word of the edition.
    pub(crate) blueprints_in: BTreeMap<String, Refits>,
}

/// What a species brings to the map. Clones share the data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Species(pub(crate) Arc<Traits>);

impl Species {
    /// For a home tile that no species names: the usual pieces, and no abilities.
    pub(crate) fn plain(home: &Tile) -> Self {
        let id = format!("home_{}", home.id());
        Self(Arc::new(Traits {
            name: home.name().unwrap_or(&id).to_owned(),
            id,
            aliases: Vec::new(),
            homes: vec![home.id()],
            start: None,
            ships: Ships::USUAL,
            cubes: None,
            extra_cubes: Squares::NONE,
            orbital: false,
            abilities: Abilities::default(),
            points: Points::USUAL,
            blueprints: Refits::new(),
            blueprints_in: BTreeMap::new(),
        }))
    }

    /// The word that names it in files and commands, such as `draco`.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// Its name for people, such as `Descendants of Draco`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The tiles that can be its home. A seat takes the first that is free.
    pub fn homes(&self) -> &[TileId] {
        &self.0.homes
    }

    /// The cell where it starts instead of its seat's spot.
    pub fn start(&self) -> Option<Start> {
        self.0.start
    }

    /// The ships that it starts with.
    pub fn ships(&self) -> Ships {
        self.0.ships
    }

    /// The cubes that it starts with on a home tile.
    pub fn cubes_on(&self, home: &Tile) -> Squares {
        let mut cubes = Squares::NONE;
        for &square in Square::ALL {
            let basic = if square.is_advanced() { 0 } else { home.squares()[square] };
            let count = self.0.cubes.map_or(basic, |cubes| cubes[square]);
            cubes.set(square, count.saturating_add(self.0.extra_cubes[square]));
        }
        cubes
    }

    /// Whether it starts with an orbital.
    pub fn has_orbital(&self) -> bool {
        self.0.orbital
    }

    /// The abilities that it starts with.
    pub fn abilities(&self) -> impl Iterator<Item = Ability> + use<> {
        self.0.abilities.iter()
    }

    /// A plain blueprint of an edition, as this species starts with it.
    pub(crate) fn refitted(&self, plain: Blueprint, class: ShipClass, edition: &str) -> Blueprint {
        let of_edition = self.0.blueprints_in.iter().filter(|(word, _)| same_word(word, edition));
        let refits = [&self.0.blueprints].into_iter().chain(of_edition.map(|(_, refits)| refits));
        refits.fold(plain, |blueprint, refits| blueprint.with_entry(refits, class))
    }

    pub(crate) fn has_id(&self, word: &str) -> bool {
        same_word(self.id(), word)
    }

    pub(crate) fn answers_to(&self, word: &str) -> bool {
        let mut names = self.0.aliases.iter().map(String::as_str).chain([self.name()]);
        self.has_id(word) || names.any(|name| same_word(name, word))
    }
}

/// The shipped species, or your own from a file. Clones share the data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeciesSet(pub(crate) Arc<[Species]>);

impl SpeciesSet {
    /// The most species in a set.
    pub const MAX_SPECIES: usize = 256;

    /// The six aliens, Terrans in six colours, and the four of the expansions: Magellan, the
    /// Exiles, Rho Indi and Lyra.
    pub fn shipped() -> Self {
        static SHIPPED: LazyLock<SpeciesSet> = LazyLock::new(|| {
            SpeciesSet::standing_alone(include_str!("../data/eclipse/species.json"))
                .expect("the shipped species are valid")
        });
        SHIPPED.clone()
    }

    /// Every species, in the order of the file.
    pub fn species(&self) -> &[Species] {
        &self.0
    }

    /// The species with this id, or else the first with this name or alias, in any case and with
    /// any separator.
    pub fn find(&self, word: &str) -> Option<&Species> {
        let by_id = self.0.iter().find(|species| species.has_id(word));
        by_id.or_else(|| self.0.iter().find(|species| species.answers_to(word)))
    }
}

/// A game's own species, then the shipped ones that they do not replace.
pub(crate) fn roster(own: &[Species]) -> Vec<Species> {
    let shipped = SpeciesSet::shipped();
    let kept = shipped.species().iter().filter(|s| !own.iter().any(|own| own.has_id(s.id())));
    own.iter().chain(kept).cloned().collect()
}
