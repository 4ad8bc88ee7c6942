//! The `canal_region` format: a window on an endless world.

use std::sync::Arc;

use hexgeo::{Hex, OddR};
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{Format, Node};
use hexgeo_files::{Code, draft};

use super::Map;
use super::file::{RowDraft, Rows, Sources, VariantDraft, check_variants, read_rows};
use crate::config::file::ConfigDraft;
use crate::fields::Fields;
use crate::lattice::Lattice;
use crate::{Config, Shape, TileSet};

pub(crate) const FORMAT: Format = Format::written("canal_region").large().up_to(3);

/// The farthest column that holds a cell within the limit.
const LAST_COLUMN: i32 = Hex::LIMIT + Hex::LIMIT / 2;

draft! {
    /// A rectangle of an endless world, with the tile set and the config that make that world.
    pub(crate) struct RegionDraft => [format = FORMAT] {
        /// The top left cell. The config gives the width and the height.
        from: Field<CornerDraft>,
        tileset: Field<TileSet>,
        config: Field<ConfigDraft>,
        variants: Field<Vec<Field<VariantDraft>>> => [most = VariantDraft::MAX],
        rows: Field<Rows>,
    }
}

draft! {
    /// A cell in odd-r coordinates.
    struct CornerDraft {
        col: i32 => [range = -LAST_COLUMN..=LAST_COLUMN],
        row: i32 => [range = hexgeo_files::json::COORDINATE],
    }
}

impl Map {
    /// The value of the `format` key in the file of a [region](crate::World::region).
    /// [`from_json`](Self::from_json) reads those too.
    pub const REGION_FORMAT: &'static str = FORMAT.name;

    /// A window on a world. Nothing is checked.
    pub(crate) fn of_window(
        tiles: TileSet,
        config: Config,
        lattice: Lattice,
        (cells, mut levels, fields): (Vec<u16>, Vec<u8>, Arc<Fields>),
    ) -> Self {
        if levels.iter().all(|&level| level == 0) {
            levels = Vec::new();
        }
        let (lattice, gates, warnings) = (Arc::new(lattice), [None; 2], Vec::new());
        Self {
            tiles,
            config,
            lattice,
            cells,
            levels,
            fields,
            gates,
            path: None,
            attempts: 1,
            warnings,
        }
    }

    /// The top left cell, if this is a [region](crate::World::region) of an endless world.
    ///
    /// Its water and networks may then be joined beyond its edges, and it cannot be regenerated.
    pub fn origin(&self) -> Option<OddR> {
        self.lattice.origin()
    }
}

impl RegionDraft {
    pub(super) fn new(map: &Map, OddR { col, row }: OddR) -> Self {
        Self {
            from: CornerDraft { col, row }.into(),
            tileset: map.tiles.clone().into(),
            config: map.config.filled().into(),
            variants: map.variant_drafts().into(),
            rows: Rows::of(map).into(),
        }
    }

    pub(super) fn check(self, rows: Option<Node<'_>>, at: &At<'_>) -> Option<(Map, Sources)> {
        let tiles = self.tileset.0;
        let check =
            |config: ConfigDraft| config.check_for_region(tiles.as_ref(), &at.key("config"));
        let config = self.config.0.and_then(check);
        let lattice = self.from.0.zip(config.as_ref().map(Config::shape));
        let lattice = lattice.and_then(|(from, shape)| from.window(shape, at));
        let variants = check_variants(self.variants, tiles.as_ref(), at);
        let (Some(tiles), Some(config), Some(lattice), Some(variants)) =
            (tiles, config, lattice, variants)
        else {
            return rows?.read::<Vec<RowDraft>>().and(None);
        };
        let (cells, levels, fields, sources) = read_rows(rows?, &config, &lattice, &variants)?;
        Some((Map::of_window(tiles, config, lattice, (cells, levels, fields.into())), sources))
    }
}

impl CornerDraft {
    fn window(self, shape: Shape, at: &At<'_>) -> Option<Lattice> {
        let from = OddR::new(self.col, self.row);
        let Shape::Rectangle { width, height } = shape else {
            return at.key("config").key("shape").fail(Code::Conflict, "a region is a rectangle");
        };
        if !Lattice::is_within_limit(from, width, height) {
            let limit = Hex::LIMIT;
            let message =
                format!("from here, a {shape} has a cell whose q or r is beyond ±{limit}");
            return at.key("from").fail(Code::OutOfRange, message);
        }
        Some(Lattice::window(from, width, height))
    }
}
