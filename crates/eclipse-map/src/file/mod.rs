//! The file formats. Each has one draft, which gives its reader, writer and schema, and one check.

mod action;
mod action_keys;
mod battle;
mod board;
mod galaxy;
mod history;
mod layout;
mod piece;
mod setup;
mod species;
mod state;
mod tiles;
mod values;
mod view;

pub use galaxy::validate_json;
pub(crate) use values::{NAME, SpeciesName};

/// The JSON Schema of each file format, as (format name, schema text).
#[cfg(feature = "schema")]
pub fn json_schemas() -> Vec<(&'static str, String)> {
    use hexgeo_files::form::schema;
    vec![
        schema::<crate::Battle>(battle::BATTLE),
        schema::<crate::Galaxy>(galaxy::GALAXY),
        schema::<crate::ZoneLayout>(layout::LAYOUT),
        schema::<crate::Setup>(setup::SETUP),
        schema::<crate::SpeciesSet>(species::SPECIES),
        schema::<crate::TileSet>(tiles::TILES),
        schema::<crate::View>(view::VIEW),
    ]
}
