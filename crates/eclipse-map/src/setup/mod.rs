//! Describing a game and laying it out.

mod error;
mod plan;
mod seating;
mod spot;

pub(crate) use error::Known;
pub use error::SetupError;
pub(crate) use spot::inward_rotations;
pub use spot::{Start, home_rotation, starting_spots};

use hexgeo::Rotation;
use hexgeo_files::draft;

use crate::file::{NAME, SpeciesName};
use crate::moved_tile::only_shuffled;
use crate::random::{Purpose, rng_for};
use crate::{Edition, Galaxy, Module, SpeciesSet, TileId, TileSet, ZoneLayout};

draft! {
    /// One player's place at the table. What it does not name is chosen for it.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Seat => [short = "species"] {
        /// An id, a name or an alias; the first that is free if left out.
        pub(crate) species: Option<SpeciesName> => [omit, chars = NAME],
        /// The home tile; the species' first free one if left out.
        pub(crate) home: Option<TileId> => [omit],
        /// A cell of ring 2, or its zone id; the species' own or the seat's spot if left out.
        pub(crate) start: Option<Start> => [omit, alias = "at|zone|cell"],
        /// A rotation at which edge 0 of the home faces ring 1.
        pub(crate) rotation: Option<Rotation> => [omit],
    }
}

impl Seat {
    /// A seat for the species with this id, name or alias. [`Seat::default`] leaves that open.
    pub fn new(species: impl Into<String>) -> Self {
        Self { species: Some(SpeciesName(species.into())), ..Self::default() }
    }

    /// Chooses among the home tiles of a species that has several.
    #[must_use]
    pub fn with_home(self, tile: TileId) -> Self {
        Self { home: Some(tile), ..self }
    }

    /// Puts the home on this ring-2 cell, whatever the seat's spot and the species say.
    #[must_use]
    pub fn with_start(self, start: impl Into<Start>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// Chooses between the two rotations that face the centre from a cell between two spots.
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation: Some(rotation), ..self }
    }
}

draft! {
    /// A guardian tile that a setup names.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Guardian => [short = "tile"] {
        /// The guardian tile.
        pub(crate) tile: TileId,
        /// A cell of ring 2, or its zone id; the next empty starting spot if left out.
        pub(crate) start: Option<Start> => [omit, alias = "at|zone|cell"],
    }
}

impl Guardian {
    /// This tile, on the next empty starting spot.
    pub fn new(tile: TileId) -> Self {
        Self { tile, start: None }
    }

    /// Puts it on this ring-2 cell instead.
    #[must_use]
    pub fn with_start(self, start: impl Into<Start>) -> Self {
        Self { start: Some(start.into()), ..self }
    }
}

/// How a game starts. [`Galaxy::new`] checks it and lays it out.
///
/// ```
/// use eclipse_map::{Edition, Galaxy, Hex, Module, Seat, Setup};
///
/// let setup = Setup::new(3)
///     .with_edition(Edition::NewDawn)
///     .with_module(Module::Warp)
///     .with_seats([Seat::new("draco"), Seat::new("exiles").with_start(Hex::new(-1, -1))]);
/// let galaxy = Galaxy::new(&setup, 7)?;
/// let species: Vec<_> = galaxy.players().map(|player| player.species().id()).collect();
/// assert_eq!(species, ["draco", "exiles", "planta"]);
/// # Ok::<(), eclipse_map::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) players: usize,
    pub(crate) tiles: TileSet,
    pub(crate) own_species: Option<SpeciesSet>,
    pub(crate) seats: Vec<Seat>,
    pub(crate) guardians: Option<Vec<Guardian>>,
    /// Sorted, each once, without the base.
    pub(crate) modules: Vec<Module>,
    pub(crate) layout: ZoneLayout,
}

impl Setup {
    /// A second-edition game without modules. Each seat gets the first species whose home is free.
    pub fn new(players: usize) -> Self {
        Self {
            players,
            tiles: TileSet::default(),
            own_species: None,
            seats: Vec::new(),
            guardians: None,
            modules: Vec::new(),
            layout: ZoneLayout::regular(),
        }
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Sets the number of players.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Plays with a shipped edition's tiles.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        self.with_tile_set(edition.tile_set())
    }

    /// Plays with these tiles.
    #[must_use]
    pub fn with_tile_set(self, tiles: TileSet) -> Self {
        Self { tiles, ..self }
    }

    /// Puts your own species before the shipped ones. One with a shipped id replaces that one.
    #[must_use]
    pub fn with_species_set(self, species: SpeciesSet) -> Self {
        Self { own_species: Some(species), ..self }
    }

    /// Describes the first seats, in order of player id.
    #[must_use]
    pub fn with_seats(self, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { seats: seats.into_iter().collect(), ..self }
    }

    /// Names the species of the first seats, and keeps whatever else is said of those seats.
    #[must_use]
    pub fn with_species(mut self, species: impl IntoIterator<Item = impl Into<String>>) -> Self {
        for (index, species) in species.into_iter().enumerate() {
            match self.seats.get_mut(index) {
                Some(seat) => seat.species = Some(SpeciesName(species.into())),
                None => self.seats.push(Seat::new(species)),
            }
        }
        self
    }

    /// Places exactly these guardians instead of random ones; an empty list places none.
    #[must_use]
    pub fn with_guardians(self, guardians: impl IntoIterator<Item = Guardian>) -> Self {
        Self { guardians: Some(guardians.into_iter().collect()), ..self }
    }

    /// Shuffles a module's tiles in.
    #[must_use]
    pub fn with_module(mut self, module: Module) -> Self {
        self.modules = opt_ins(self.modules.into_iter().chain([module]));
        self
    }

    /// Looks up the zone ids of seats, species and guardians in this layout.
    #[must_use]
    pub fn with_layout(self, layout: ZoneLayout) -> Self {
        Self { layout, ..self }
    }
}

/// Four players.
impl Default for Setup {
    fn default() -> Self {
        Self::new(4)
    }
}

/// The modules in order, each once, without the base.
pub(crate) fn opt_ins(modules: impl IntoIterator<Item = Module>) -> Vec<Module> {
    let mut modules: Vec<_> = modules.into_iter().filter(|&m| m != Module::Base).collect();
    modules.sort();
    modules.dedup();
    modules
}

impl Galaxy {
    /// Lays out the centre, the homes and the guardians, and shuffles the stacks.
    ///
    /// The same setup and seed give the same stack order on every machine and in every release.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong with the setup.
    pub fn new(setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        match setup.lay_out(seed) {
            Ok(view) => Ok(view.shuffled(&mut rng_for(seed, Purpose::Stacks), seed, only_shuffled)),
            Err(mut faults) => Err(faults.swap_remove(0).error),
        }
    }
}
