//! The file formats. Each module has the form that we write, which the schema is derived from,
//! beside the reader that takes it back.

mod action;
mod galaxy;
mod history;
mod layout;
mod sector;
mod setup;
mod species;
mod state;
mod tiles;
mod values;
mod view;

pub use galaxy::validate_json;

/// Implements `Deserialize` through the type's reader, and so through all its checks.
macro_rules! deserialize_by_decode {
    ($($name:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                hexgeo::json::deserialize(deserializer, |node| node.read())
            }
        }
    )+};
}

/// Gives a type that has a reader and `Serialize` the methods of a file type.
macro_rules! file_type {
    ($name:ty, $format:expr) => {
        impl $name {
            /// The value of the `format` key in such a file.
            pub const FORMAT: &'static str = $format.name;

            /// Reads and checks a file.
            ///
            /// # Errors
            ///
            /// Every problem in it, each with its JSON path.
            pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, hexgeo::Report> {
                Self::from_json_with_warnings(json).map(|(value, _)| value)
            }

            /// [`from_json`](Self::from_json), also giving the warnings of a file that loads.
            ///
            /// # Errors
            ///
            /// Every problem in it, each with its JSON path.
            pub fn from_json_with_warnings(
                json: impl AsRef<[u8]>,
            ) -> Result<(Self, hexgeo::Report), hexgeo::Report> {
                $format.load(json.as_ref(), |node| node.read())
            }

            /// The file's text. Reading it and writing again gives the same bytes.
            pub fn to_json(&self) -> String {
                hexgeo::json::to_string(self)
            }
        }

        $crate::file::deserialize_by_decode!($name);
    };
}

/// Implements `Serialize` as that of another value, made from `$value`.
macro_rules! serialize_as {
    ($name:ty, |$value:ident| $form:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serde::Serialize::serialize(&$form, serializer)
            }
        }
    };
}

/// Gives a type the schema of the form that it is written as.
macro_rules! schema_as {
    ($name:ident, $form:ty) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <$form>::json_schema(generator)
            }
        }
    };
}

pub(crate) use {deserialize_by_decode, file_type, schema_as, serialize_as};

/// The JSON Schema of each file format, as (format name, schema text).
#[cfg(feature = "schema")]
pub fn json_schemas() -> Vec<(&'static str, String)> {
    fn of<T: schemars::JsonSchema>(format: hexgeo::json::Format) -> (&'static str, String) {
        (format.name, hexgeo::json::schema::<T>(format))
    }
    vec![
        of::<galaxy::GalaxyForm<'_>>(galaxy::GALAXY),
        of::<layout::LayoutForm<'_>>(layout::LAYOUT),
        of::<setup::SetupForm<'_>>(setup::SETUP),
        of::<species::SpeciesSetForm<'_>>(species::SPECIES),
        of::<tiles::TileSetForm<'_>>(tiles::TILES),
        of::<view::ViewForm<'_>>(view::VIEW),
    ]
}
