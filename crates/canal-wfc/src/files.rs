//! What every kind of file has in common.

/// Gives a type its loaders, its writer and its serde forms. `$read` turns a JSON node into the
/// type, and its `to_file` method gives the body to write.
macro_rules! file_type {
    ($type:ty, $format:expr, $read:path) => {
        impl $type {
            /// The value of the `format` key in its files.
            pub const FORMAT: &'static str = $format.name;

            /// Reads and checks a file, reporting every problem. Warnings alone are dropped.
            pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, $crate::Report> {
                Self::from_json_with_warnings(json).map(|(value, _)| value)
            }

            /// Like [`from_json`](Self::from_json), and also gives the warnings.
            pub fn from_json_with_warnings(
                json: impl AsRef<[u8]>,
            ) -> Result<(Self, $crate::Report), $crate::Report> {
                $format.load(json.as_ref(), $read)
            }

            /// The file's text.
            pub fn to_json(&self) -> String {
                hexgeo::json::to_string(self)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $format.tag(self.to_file()).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                hexgeo::json::deserialize(deserializer, $read)
            }
        }
    };
}

pub(crate) use file_type;

/// The JSON Schema of each format that this crate reads or writes, as (format name, schema text).
#[cfg(feature = "schema")]
pub fn json_schemas() -> Vec<(&'static str, String)> {
    use hexgeo::json::schema;

    use crate::export::placements;
    use crate::{config, map, tiles};
    vec![
        (tiles::file::FORMAT.name, schema::<tiles::file::TileSetFile<'_>>(tiles::file::FORMAT)),
        (config::file::FORMAT.name, schema::<config::file::ConfigFile<'_>>(config::file::FORMAT)),
        (map::file::FORMAT.name, schema::<map::file::MapFile<'_>>(map::file::FORMAT)),
        (placements::FORMAT.name, schema::<placements::PlacementsFile<'_>>(placements::FORMAT)),
    ]
}
