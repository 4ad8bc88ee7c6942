//! Tile sets and configs.

use canal_wfc::{Config, Description, Direction, Lint, Rotation, TileSet, Variant};
use hexgeo_files::Code;
use hexgeo_files::text::quoted;
use serde_json::{Value, json};

use crate::file::File;
use crate::output::{Problems, shapes};
use crate::{Answer, Entry, FileType, Refusal, Type};

files! {
    TileSet => FileType {
        class: Some("TileSet"),
        shipped: TileSet::SHIPPED,
        ..FileType::of("TileSetFile")
    },
    Config => FileType::of("Config"),
}
arguments!(Rotation => Type::Int);
results! {
    Config => Type::Shape("Config"),
    Description<'_> => Type::Shape("Description"),
    Lint => Type::Shape("Lint"),
}
shapes!(Resolved, Tile, Turned);

impl File<'_, TileSet> {
    pub(super) fn checked(&self) -> Answer<TileSet> {
        let read = || self.load(TileSet::from_json_with_warnings);
        self.ready(TileSet::shipped)?.map_or_else(read, Ok)
    }
}

impl File<'_, Config> {
    pub(super) fn for_tiles(&self, tiles: &TileSet) -> Answer<Config> {
        self.load(|json| Config::from_json_for(tiles, json, |config| config))
    }
}

class! {
    /// A checked set of tiles. Make one to use a set many times, or to ask about it.
    pub TILE_SET: TileSet as "TileSet" = [CALLS] {
        fn describe(&self) -> String {
            format!("TileSet {} of {} tiles", quoted(self.name()), self.tiles().len())
        }

        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { TileSet, |tiles, call|
    /// Takes a shipped set's name or a `canal_tileset` file.
    Constructor new(source: File<'_, TileSet>) -> TileSet { source.checked()? }

    /// What was doubtful in its file.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// Its tiles as its file has them, with their sockets and tags.
    Method tiles() -> Vec<Tile> {
        let listed = json!(tiles).get_mut("tiles").map(Value::take);
        listed.iter().filter_map(Value::as_array).flatten().cloned().map(Tile).collect()
    }

    /// The files that its tiles name as images, which an `Artwork` needs.
    Getter image_paths() -> Vec<&str> { tiles.image_paths().into_iter().collect() }

    /// Each socket with those that it meets, and each variant with its sockets as it stands.
    Method describe() -> Description<'_> { tiles.describe() }

    /// The variants that may stand on one side of a tile at a rotation.
    Method compatible(tile: String, rotation: Rotation, side: Direction) -> Vec<Turned> {
        let variant = tiles.variant(&tile, rotation).ok_or_else(|| {
            let message = format_args!("the set has no {} at rotation {}", quoted(&tile), rotation.steps());
            Refusal::of_argument("tile", Code::UnknownName, message)
        })?;
        let turned = |it: Variant<'_>| Turned(json!({"tile": it.tile().id(), "rotation": it.rotation()}));
        tiles.compatible(variant, side).map(turned).collect()
    }

    /// Looks for traps, and says how to mend each.
    Method lint() -> Vec<Lint> [Long] { tiles.lint() }

    /// Checks a config against these tiles, and fills in what it leaves out.
    Method resolve(config: File<'_, Config> = {}) -> Resolved {
        let config = config.for_tiles(tiles)?.resolved(tiles);
        Resolved(json!({"config": config, "warnings": call.take_warnings()}))
    }

    /// The text of its `canal_tileset` file.
    Method to_json() -> String { tiles.to_json() }

    /// A contact sheet of the tiles, with their sockets marked.
    Method to_svg() -> String { tiles.to_svg() }
};
