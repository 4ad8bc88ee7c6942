//! The `canal_config` format.

use hexgeo::{Direction, Hex};
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::{COORDINATE, Format, Node};
use hexgeo_files::{Report, checked, draft, file_type, words};
use serde::{Serialize, Serializer};

use super::unreal::{UnrealMultiplierDraft, UnrealPortDraft};
use super::{
    Biome, Config, Count, Network, Pin, Port, Request, Shape, Spacing, Strategy, Wrap, port_key,
};
use crate::TileSet;
use crate::list::List;

pub(crate) const FORMAT: Format = Format::typed("canal_config").up_to(2);

checked!(
    Config as ConfigDraft,
    |draft, at| Some(Config(draft.translated(at)).checked(None, at)),
    |config| config.0.clone()
);
file_type!(Config, FORMAT);

impl Config {
    /// Reads a file, lets `adjust` override settings, and checks the result against `tiles`, so
    /// that every problem is reported at once with its line. Gives the warnings too.
    ///
    /// # Errors
    ///
    /// Every problem in the file, or between it and the tiles.
    pub fn from_json_for(
        tiles: &TileSet,
        json: impl AsRef<[u8]>,
        adjust: impl FnOnce(Self) -> Self,
    ) -> Result<(Self, Report), Report> {
        FORMAT.load(json.as_ref(), |node| {
            let at = At::from(node);
            Some(
                adjust(Self(node.read::<ConfigDraft>()?.translated(&at))).checked(Some(tiles), &at),
            )
        })
    }

    /// The same config, once its problems have been noted.
    fn checked(self, tiles: Option<&TileSet>, at: &At<'_>) -> Self {
        Request::check(tiles, &self.clone().settled(tiles), at);
        self
    }

    /// The draft, with every key of version 1.
    pub(crate) fn filled(&self) -> ConfigDraft {
        let mut draft = self.clone().with_shape(self.shape()).with_usual_settings().0;
        port_key(&mut draft.entry_port);
        port_key(&mut draft.exit_port);
        draft.holes.get_or_insert_default();
        draft.pins.get_or_insert_default();
        draft.biomes.get_or_insert_default();
        draft.counts.get_or_insert_default();
        draft
    }
}

/// A key that may be left out, and on which other checks depend.
pub(super) type Given<T> = Field<Option<T>>;

pub(super) fn given<T>(value: T) -> Given<T> {
    Some(value).into()
}

draft! {
    /// A request for a map. Every key is optional, and the four switches are on unless set.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct ConfigDraft => [format = FORMAT] {
        pub(super) shape: Given<Outline> => [omit],
        pub(super) width: Given<u32> => [omit, range = 1..=Shape::MAX_SIDE],
        pub(super) height: Given<u32> => [omit, range = 1..=Shape::MAX_SIDE],
        /// For a hexagon.
        pub(super) radius: Given<u32> => [omit, range = 0..=Shape::MAX_RADIUS],
        pub(super) seed: Option<Seed> => [omit],
        pub(super) strategy: Option<Strategy> => [omit],
        pub(super) max_attempts: Option<u32> => [omit, range = 1..=Config::MAX_ATTEMPTS],
        /// Water leads from an entry to an exit.
        pub(super) require_entry_exit_path: Option<bool> => [omit, alias = "bRequireEntryExitPath"],
        /// The solver chooses a port that is not given.
        pub(super) auto_select_boundary_ports: Option<bool> => [omit, alias = "bAutoSelectBoundaryPorts"],
        /// All water is one body.
        pub(super) require_single_water_component: Option<bool> => [omit, alias = "bRequireSingleWaterComponent"],
        /// Water faces the boundary only at ports and on flagged tiles.
        pub(super) disallow_unassigned_boundary_water: Option<bool> => [omit, alias = "bDisallowUnassignedBoundaryWater"],
        pub(super) entry_port: Given<PortKey> => [omit],
        pub(super) exit_port: Given<PortKey> => [omit],
        pub(super) holes: Option<List<Hex>> => [omit],
        pub(super) pins: Option<List<Pin>> => [omit],
        pub(super) biomes: Option<List<Biome>> => [omit, most = Biome::MAX],
        pub(super) counts: Option<List<Count>> => [omit, most = Count::MAX],
        /// Every height is below this: 4 for a set with any rise, otherwise 1.
        pub(super) levels: Given<u8> => [omit, range = 1..=Config::MAX_LEVELS],
        pub(super) wrap: Option<Wrap> => [omit],
        /// The dry sockets that may face the boundary; all if absent.
        pub(super) rim: Option<List<String>> => [omit, most = TileSet::MAX_SOCKETS],
        pub(super) spacing: Option<List<Spacing>> => [omit, most = Spacing::MAX],
        pub(super) networks: Option<List<Network>> => [omit, most = Network::MAX],
        /// Cells that the water reaches, and that the path visits in order.
        pub(super) waypoints: Option<List<Hex>> => [omit, most = Config::MAX_WAYPOINTS],
        /// The fewest cells in the path.
        pub(super) min_path_length: Option<u32> => [omit],
        /// From Unreal: multipliers for the whole map.
        pub(super) multipliers: Vec<UnrealMultiplierDraft> => [name = "BiomeWeightMultipliers", omit, most = TileSet::MAX_VARIANTS],
        /// From Unreal: the name of those multipliers.
        pub(super) profile: String => [name = "BiomeProfile", omit],
        /// From Unreal, and without effect.
        pub(super) steps: Option<f64> => [name = "MaxPropagationSteps", omit],
        /// From Unreal, and without effect.
        pub(super) seconds: Option<f64> => [name = "MaxSolveTimeSeconds", omit],
    }
}

impl ConfigDraft {
    /// The resolved config of a map, and its request.
    pub(crate) fn check(self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<(Config, Request)> {
        let config = Config(self.translated(at)).settled(tiles);
        let request = at.sound(|| Request::check(tiles, &config, at))?;
        Some((Config(config.filled()), request))
    }
}

words! {
    pub(super) enum Outline {
        Rectangle = "rectangle",
        Parallelogram = "parallelogram",
        Hexagon = "hexagon",
    }
}

draft! {
    /// A cell, and the side of it that faces out.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct PortDraft {
        q: i32 => [range = COORDINATE],
        r: i32 => [range = COORDINATE],
        direction: Direction,
    }
}

impl PortDraft {
    pub(crate) fn new(Port { cell, direction }: Port) -> Self {
        Self { q: cell.q, r: cell.r, direction }
    }

    pub(crate) fn port(self) -> Port {
        Port::new(Hex::new(self.q, self.r), self.direction)
    }
}

draft! {
    /// A port, and the height of its side.
    struct LevelledPortDraft {
        q: i32 => [range = COORDINATE],
        r: i32 => [range = COORDINATE],
        direction: Direction,
        level: Option<u8> => [omit, range = 0..=Config::MAX_LEVELS - 1],
    }
}

/// What a config says of a port. With none, it is written as `null`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PortKey {
    pub(super) port: Option<Port>,
    pub(super) level: Option<u8>,
}

impl Form for PortKey {
    fn decode(node: Node<'_>) -> Option<Self> {
        if node.peek("Coord").is_some() {
            return Some(Self { port: node.read::<UnrealPortDraft>()?.port(), level: None });
        }
        let LevelledPortDraft { q, r, direction, level } = node.read()?;
        Some(Self { port: Some(Port::new(Hex::new(q, r), direction)), level })
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [LevelledPortDraft::schema(key, schemas), UnrealPortDraft::schema(key, schemas)]})
    }
}

impl Serialize for PortKey {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let level = self.level;
        let draft =
            |Port { cell: Hex { q, r }, direction }| LevelledPortDraft { q, r, direction, level };
        self.port.map(draft).serialize(to)
    }
}

/// A negative seed, which Unreal's may be, counts back from 2⁶⁴.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Seed(u64);

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self(seed)
    }
}

impl From<Seed> for u64 {
    fn from(seed: Seed) -> Self {
        seed.0
    }
}

impl Form for Seed {
    fn decode(node: Node<'_>) -> Option<Self> {
        let signed = node.as_int().and_then(|seed| i64::try_from(seed).ok());
        signed.map(|seed| seed as u64).or_else(|| node.read()).map(Self)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        i64::schema(key, schemas)
    }
}
