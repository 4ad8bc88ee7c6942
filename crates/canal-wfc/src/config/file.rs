//! The `canal_config` format.

use std::collections::BTreeMap;

use hexgeo::{Direction, Hex};
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::{COORDINATE, Format, Node};
use hexgeo_files::{Code, Report, draft, file_type, through_form, words};
use serde::{Serialize, Serializer};

use super::defaults::Layered;
use super::unreal::{UnrealMultiplierDraft, UnrealPortDraft};
use super::{
    Biome, Config, Count, FieldDraft, FieldSpec, Network, Pin, Port, Request, Shape, Spacing,
    Strategy, Symmetry, Wrap, port_key,
};
use crate::TileSet;
use crate::list::List;

pub(crate) const FORMAT: Format = Format::typed("canal_config").up_to(3);

impl Form for Config {
    fn decode(node: Node<'_>) -> Option<Self> {
        let at = At::from(node);
        at.sound(|| Some(Self::read(node)?.checked(None, &at)))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        ConfigDraft::schema(key, schemas)
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(to)
    }
}

through_form!(Config);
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
            let (at, config) = (At::from(node), Self::read(node)?);
            if config.generator() != Self::GENERATOR {
                let (theirs, ours) = (config.generator(), Self::GENERATOR);
                let message = format_args!(
                    "this is generator {ours}, so the seed gives another map than {theirs} did"
                );
                at.key("generator").warn(Code::Unused, message);
            }
            Some(adjust(config).checked(Some(tiles), &at))
        })
    }

    /// A config file, in the newest version's terms. It is not checked yet.
    pub(super) fn read(node: Node<'_>) -> Option<Self> {
        let at = At::from(node);
        let draft = node.read::<ConfigDraft>()?.translated(&at);
        let is_old = at.stated_version().is_some_and(|version| version < 3);
        Some(Self(if is_old { draft.with_lists_replacing() } else { draft }))
    }

    /// The same config, once its problems have been noted.
    fn checked(self, tiles: Option<&TileSet>, at: &At<'_>) -> Self {
        Request::check(tiles, &self.clone().settled(tiles), at);
        self
    }

    /// The draft, with every key that has a usual value.
    pub(crate) fn filled(&self) -> ConfigDraft {
        let mut draft = self.clone().with_shape(self.shape()).with_usual_settings().0;
        draft.generator = Some(self.generator());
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
        /// The tile set that this is for: a shipped set's name, or a path from this file.
        pub(super) tiles: Option<String> => [omit, chars = 1..=4096],
        /// The generator that made a map or a region. A stored one without it was made by 1.
        pub(super) generator: Option<u32> => [omit, range = 1..=u32::MAX],
        /// With false, none of the tile set's defaults apply.
        pub(super) use_defaults: Option<bool> => [omit],
        /// The keys that take the place of the set's defaults, instead of adding to them.
        pub(super) replace: Vec<Layered> => [omit, most = 16],
        /// The outline of the map: a rectangle, or a hexagon if only a radius is given.
        pub(super) shape: Given<Outline> => [omit],
        /// Cells across; 32 if absent.
        pub(super) width: Given<u32> => [omit, range = 1..=Shape::MAX_SIDE],
        /// Cells down; 20 if absent.
        pub(super) height: Given<u32> => [omit, range = 1..=Shape::MAX_SIDE],
        /// Rings around the centre of a hexagon; 10 if absent.
        pub(super) radius: Given<u32> => [omit, range = 0..=Shape::MAX_RADIUS],
        /// The same tiles, config and seed give the same map within a release; 1 if absent.
        pub(super) seed: Option<Seed> => [omit],
        /// The way of solving; grown if absent.
        pub(super) strategy: Option<Strategy> => [omit],
        /// How often the solver starts afresh before it gives up; 8 if absent.
        pub(super) max_attempts: Option<u32> => [omit, range = 1..=Config::MAX_ATTEMPTS],
        /// Water leads from an entry to an exit.
        pub(super) require_entry_exit_path: Option<bool> => [omit, alias = "bRequireEntryExitPath"],
        /// The solver chooses a port that is not given.
        pub(super) auto_select_boundary_ports: Option<bool> => [omit, alias = "bAutoSelectBoundaryPorts"],
        /// All water is one body.
        pub(super) require_single_water_component: Option<bool> => [omit, alias = "bRequireSingleWaterComponent"],
        /// Water faces the boundary only at ports and on flagged tiles.
        pub(super) disallow_unassigned_boundary_water: Option<bool> => [omit, alias = "bDisallowUnassignedBoundaryWater"],
        /// Where the path comes in. The solver chooses if it is absent.
        pub(super) entry_port: Given<PortKey> => [omit],
        /// Where the path leaves. The solver chooses if it is absent.
        pub(super) exit_port: Given<PortKey> => [omit],
        /// Cells to remove. Their edges count as boundary.
        pub(super) holes: Option<List<Hex>> => [omit],
        /// Tiles that must stand at given cells.
        pub(super) pins: Option<List<Pin>> => [omit],
        /// Areas in which tiles are more or less likely, or barred. They add to the set's; [] clears those.
        pub(super) biomes: Option<List<Biome>> => [omit, most = Biome::MAX],
        /// Bounds on how many cells hold a tile. They add to the set's; [] clears those.
        pub(super) counts: Option<List<Count>> => [omit, most = Count::MAX],
        /// Every height is below this: 4 under relief or for a set with any rise, otherwise 1.
        pub(super) levels: Given<u8> => [omit, range = 1..=Config::MAX_LEVELS],
        /// Which edges of a rectangle are joined.
        pub(super) wrap: Option<Wrap> => [omit],
        /// The dry sockets that may face the boundary; all if absent.
        pub(super) rim: Option<List<String>> => [omit, most = TileSet::MAX_SOCKETS],
        /// Least distances between tiles. They add to the set's; [] clears those.
        pub(super) spacing: Option<List<Spacing>> => [omit, most = Spacing::MAX],
        /// Sockets that must be joined up, such as roads. They add to the set's; [] clears those.
        pub(super) networks: Option<List<Network>> => [omit, most = Network::MAX],
        /// Cells that the water reaches, and that the path visits in order.
        pub(super) waypoints: Option<List<Hex>> => [omit, most = Config::MAX_WAYPOINTS],
        /// The fewest cells in the path.
        pub(super) min_path_length: Option<u32> => [omit],
        /// The most cells in the path.
        pub(super) max_path_length: Option<u32> => [omit, range = 2..=u32::MAX],
        /// Bounds on how many of the path's cells hold a tile. They add to the set's; [] clears those.
        pub(super) path_counts: Option<List<Count>> => [omit, most = Count::MAX],
        /// The sockets that the path and its ports use in place of water.
        pub(super) path_sockets: Option<List<String>> => [omit, most = TileSet::MAX_SOCKETS],
        /// Named values from 0 to 1 that vary smoothly over the map. They add to the set's.
        pub(super) fields: Option<BTreeMap<String, Field<FieldDraft>>> => [omit, most = FieldSpec::MAX],
        /// The field that levels follow where they can. It gives dry cells a height too.
        pub(super) relief: Option<String> => [omit],
        /// With `half_turn`, the map is the same when turned by 180°.
        pub(super) symmetry: Option<Symmetry> => [omit],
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
        let config = Config(self.translated(at).stored()).settled(tiles);
        let request = at.sound(|| Request::check(tiles, &config, at))?;
        Some((Config(config.filled()), request))
    }
}

words! {
    pub(super) enum Outline {
        Rectangle = "rectangle",
        FlatRectangle = "flat_rectangle",
        Parallelogram = "parallelogram",
        Hexagon = "hexagon",
    }
}

draft! {
    /// A cell, and the side of it that faces out.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct PortDraft {
        /// The axial column.
        q: i32 => [range = COORDINATE],
        /// The axial row.
        r: i32 => [range = COORDINATE],
        /// The side that faces the outside or a hole.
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
        /// The axial column.
        q: i32 => [range = COORDINATE],
        /// The axial row.
        r: i32 => [range = COORDINATE],
        /// The side that faces the outside or a hole.
        direction: Direction,
        /// The height of that side. The solver chooses if it is absent.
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
pub(super) struct Seed(hexgeo_files::Seed);

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self(hexgeo_files::Seed(seed))
    }
}

impl From<Seed> for u64 {
    fn from(seed: Seed) -> Self {
        seed.0.0
    }
}

impl Form for Seed {
    fn decode(node: Node<'_>) -> Option<Self> {
        let signed = node.as_int().and_then(|seed| i64::try_from(seed).ok());
        signed.map(|seed| seed as u64).or_else(|| node.read()).map(Self::from)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        i64::schema(key, schemas)
    }
}
