//! The entries of a config's lists, as they stand in files.

use std::collections::BTreeMap;

use hexgeo::{Hex, Rotation};
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::{COORDINATE, Node};
use hexgeo_files::{Code, draft};

use super::file::{Given, given};
use super::{Area, Band, Biome, Count, FieldSpec, Network, Noise, Pin, Spacing};
use crate::list::{List, Part};
use crate::{Tile, TileSet};

draft! {
    /// A tile that must stand at a cell.
    pub(crate) struct PinDraft {
        /// The axial column.
        q: Field<i32> => [range = COORDINATE],
        /// The axial row.
        r: Field<i32> => [range = COORDINATE],
        /// A tile id, or a `#tag` for any tile that has it.
        tile: Field<String>,
        /// Counter-clockwise steps, or `any` for the solver to choose.
        rotation: Turn = Turn(Some(Rotation::ZERO)),
    }
}

impl Part for Pin {
    type Draft = PinDraft;

    fn read(PinDraft { q, r, tile, rotation }: PinDraft, _: &At<'_>) -> Option<Self> {
        Some(Self { cell: q.0.zip(r.0).map(Hex::from), tile: tile.0, rotation: rotation.0 })
    }

    fn write(&self) -> PinDraft {
        let (Hex { q, r }, tile) = (self.cell(), Field(self.tile.clone()));
        PinDraft { q: q.into(), r: r.into(), tile, rotation: Turn(self.rotation) }
    }
}

/// A rotation, or `any`.
#[derive(PartialEq)]
struct Turn(Option<Rotation>);

impl Form for Turn {
    fn decode(node: Node<'_>) -> Option<Self> {
        let steps = node.as_int().and_then(|steps| Rotation::new(steps.try_into().ok()?));
        if steps.is_none() && !node.spells("any") {
            node.refuse::<()>(Code::OutOfRange, "a rotation from 0 to 5, or \"any\"");
        }
        Some(Self(steps))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [Rotation::schema(key, schemas), {"const": "any"}]})
    }
}

impl serde::Serialize for Turn {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.map_or(json!("any"), |rotation| json!(rotation)).serialize(to)
    }
}

draft! {
    /// An area, given as `around` with `radius`, as `from` with `to`, as `cells`, `noise` or `where`.
    #[derive(Default)]
    pub(crate) struct BiomeDraft {
        /// An entry with the name of one of the set's defaults takes its place.
        name: String => [omit],
        /// The middle of a round area.
        around: Given<Hex> => [omit, alias = "centre|center"],
        /// Its rings around the middle.
        radius: Given<u32> => [omit],
        /// One corner of an upright rectangle.
        from: Given<Hex> => [omit],
        /// The opposite corner.
        to: Given<Hex> => [omit],
        /// The cells of the area, one by one.
        cells: Given<Vec<Hex>> => [omit],
        /// Seeded patches as the area.
        noise: Given<NoiseDraft> => [omit],
        /// The cells whose fields lie in these ranges: from the first number up to but not including the second. 1 is included.
        bands: Given<BTreeMap<String, [f64; 2]>> => [name = "where", omit, most = FieldSpec::MAX, range = 0.0..=1.0],
        /// What to multiply each tile's weight by, by tile id or `#tag`.
        multipliers: Given<BTreeMap<String, f64>> => [omit, alias = "weights", range = 0.0..=Tile::MAX_WEIGHT, by_check],
        /// The tiles that may stand here.
        only: Option<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
        /// The tiles that may not.
        never: Option<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
    }
}

draft! {
    /// Seeded patches about `size` cells across, covering about `share` of the plane.
    struct NoiseDraft {
        /// Roughly how many cells across a patch is.
        size: u32 => [range = 1..=Noise::MAX_SIZE],
        /// Roughly how much of the plane is covered.
        share: f64 => [range = 0.0..=1.0],
    }
}

impl Part for Biome {
    type Draft = BiomeDraft;

    fn read(draft: BiomeDraft, at: &At<'_>) -> Option<Self> {
        const ONE_AREA: &str = r#"a biome needs one area: "around" with "radius", "from" with "to", "cells", "noise" or "where""#;
        let BiomeDraft {
            name,
            around,
            radius,
            from,
            to,
            cells,
            noise,
            bands,
            multipliers,
            only,
            never,
        } = draft;
        if multipliers.0 == Some(None) && only.is_none() && never.is_none() {
            at.error(Code::Missing, r#"a biome needs "multipliers", "only" or "never""#);
        }
        let area = || match (around.0?, radius.0?, from.0?, to.0?, cells.0?, noise.0?, bands.0?) {
            (Some(centre), Some(radius), None, None, None, None, None) => {
                Some(Area::around(centre, radius))
            }
            (None, None, Some(from), Some(to), None, None, None) => Some(Area::between(from, to)),
            (None, None, None, None, Some(cells), None, None) => Some(Area::Cells(cells)),
            (None, None, None, None, None, Some(noise), None) => {
                Some(Area::Noise(Noise::new(noise.size, noise.share)))
            }
            (None, None, None, None, None, None, Some(bands)) => {
                let band = |(field, [from, to]): (String, [f64; 2])| (field, Band::new(from, to));
                Some(Area::Where(bands.into_iter().map(band).collect()))
            }
            _ => at.fail(Code::Conflict, ONE_AREA),
        };
        let multipliers = multipliers.0.flatten().unwrap_or_default();
        Some(Self { name, area: area(), multipliers, only, never })
    }

    fn write(&self) -> BiomeDraft {
        let Self { name, multipliers, only, never, .. } = self.clone();
        let mut draft = BiomeDraft { name, only, never, ..BiomeDraft::default() };
        if !multipliers.is_empty() || !self.is_barring() {
            draft.multipliers = given(multipliers);
        }
        match self.area().clone() {
            Area::Around { centre, radius } => {
                (draft.around, draft.radius) = (given(centre), given(radius))
            }
            Area::Between { from, to } => (draft.from, draft.to) = (given(from), given(to)),
            Area::Where(bands) => {
                draft.bands =
                    given(bands.into_iter().map(|(field, band)| (field, band.ends())).collect())
            }
            Area::Cells(cells) => draft.cells = given(cells),
            Area::Noise(noise) => {
                draft.noise = given(NoiseDraft { size: noise.size(), share: noise.share() })
            }
        }
        draft
    }
}

draft! {
    /// Bounds on the cells that hold `tile`, or any of `tiles`.
    pub(crate) struct CountDraft {
        /// An entry with the name of one of the set's defaults takes its place.
        name: String => [omit],
        /// A tile id or a `#tag`.
        tile: Given<String> => [omit],
        /// Several, which are counted together.
        tiles: Given<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
        /// The fewest allowed.
        min: u32 => [optional],
        /// The most allowed.
        max: Option<u32>,
    }
}

impl Part for Count {
    type Draft = CountDraft;

    fn read(CountDraft { name, tile, tiles, min, max }: CountDraft, at: &At<'_>) -> Option<Self> {
        let tiles = match (tile.0, tiles.0) {
            (Some(Some(tile)), Some(None)) => List::from_iter([tile]),
            (Some(None), Some(Some(tiles))) => tiles,
            (None, _) | (_, None) => List::spoiled()?,
            _ => return at.fail(Code::Conflict, r#"a count needs either "tile" or "tiles""#),
        };
        Some(Self { name, tiles, min, max })
    }

    fn write(&self) -> CountDraft {
        let (tile, tiles) = match self.tiles() {
            [tile] => (Some(tile.clone()), None),
            _ => (None, Some(self.tiles.clone())),
        };
        let Self { name, min, max, .. } = self.clone();
        CountDraft { name, tile: tile.into(), tiles: tiles.into(), min, max }
    }
}

draft! {
    /// Any cell of `tiles` is at least `min` steps from any other cell of `from`.
    pub(crate) struct SpacingDraft {
        /// An entry with the name of one of the set's defaults takes its place.
        name: String => [omit],
        /// The tiles that are kept away, by id or `#tag`.
        tiles: List<String> => [most = TileSet::MAX_VARIANTS],
        /// The tiles that they are kept from; the same as `tiles` if absent.
        from: Option<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
        /// The fewest steps between them.
        min: Field<u32> => [range = 2..=Spacing::MAX_STEPS],
    }
}

impl Part for Spacing {
    type Draft = SpacingDraft;

    fn read(SpacingDraft { name, tiles, from, min }: SpacingDraft, _: &At<'_>) -> Option<Self> {
        Some(Self { name, tiles, from, min: min.0.unwrap_or(2) })
    }

    fn write(&self) -> SpacingDraft {
        let Self { name, tiles, from, min } = self.clone();
        SpacingDraft { name, tiles, from, min: min.into() }
    }
}

draft! {
    /// The sides with these sockets form one connected whole, or do not appear.
    pub(crate) struct NetworkDraft {
        /// An entry with the name of one of the set's defaults takes its place.
        name: String => [omit],
        /// The kinds of socket that it is made of.
        sockets: List<String> => [most = TileSet::MAX_SOCKETS],
        /// It may be in many pieces, and each holds one of these tiles.
        drains_to: Option<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
        /// On the way to that tile, this field never rises more than 0.02 above the lowest value passed.
        downhill: Option<String> => [omit],
        /// With false, each piece is a tree.
        loops: bool = true => [omit],
    }
}

impl Part for Network {
    type Draft = NetworkDraft;

    fn read(draft: NetworkDraft, _: &At<'_>) -> Option<Self> {
        let NetworkDraft { name, sockets, drains_to, downhill, loops } = draft;
        Some(Self { name, sockets, drains_to, downhill, loops })
    }

    fn write(&self) -> NetworkDraft {
        let Self { name, sockets, drains_to, downhill, loops } = self.clone();
        NetworkDraft { name, sockets, drains_to, downhill, loops }
    }
}
