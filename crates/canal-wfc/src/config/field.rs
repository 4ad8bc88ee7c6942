//! Fields: named values from 0 to 1 that vary smoothly over a map, such as height or rainfall.

use hexgeo_files::form::At;
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, draft, words};

use super::{Config, Noise};

/// How a field's values are made. [`Config::with_field`](crate::Config::with_field) gives it its
/// name, and [`Map::field`](crate::Map::field) reads the result.
///
/// ```
/// use canal_wfc::{Area, Biome, Config, FieldSpec, TileSet};
///
/// let high = Biome::new(Area::band("height", 0.8, 1.0)).with_only(["wood"]);
/// let config = Config::default().with_field("height", FieldSpec::noise(8)).with_biome(high);
/// let map = canal_wfc::generate(&TileSet::waterways(), &config)?;
/// for (cell, variant) in map.cells() {
///     assert!(map.field("height", cell) < Some(0.8) || variant.tile().id() == "wood");
/// }
/// # Ok::<(), canal_wfc::GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct FieldSpec(pub(crate) FieldDraft);

impl FieldSpec {
    /// The most fields in a config.
    pub const MAX: usize = 8;
    /// The most values on one map: its cells times its fields. A map's file holds them all.
    pub const MAX_VALUES: usize = 1 << 25;
    pub(crate) const USUAL_SIZE: u32 = 16;

    /// Seeded noise whose hills are about `size` cells across. Its values are spread evenly, so a
    /// band of 0.4 covers 40% of the map.
    pub fn noise(size: u32) -> Self {
        Self(FieldDraft { size: Some(size), ..FieldDraft::default() })
    }

    /// Your own numbers from 0 to 1, top row first, stretched over the map.
    pub fn rows(rows: impl IntoIterator<Item = Vec<f64>>) -> Self {
        Self(FieldDraft { rows: Some(rows.into_iter().collect()), ..FieldDraft::default() })
    }

    /// Makes it fall to 0 at the map's rim.
    pub fn as_island(self) -> Self {
        Self(FieldDraft { shape: Some(Profile::Island), ..self.0 })
    }
}

words! {
    pub(crate) enum Profile {
        Plain = "plain",
        Island = "island",
    }
}

draft! {
    /// A value from 0 to 1 that varies smoothly over the map.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct FieldDraft {
        /// Roughly how many cells across its hills are; 16 if absent.
        pub(crate) size: Option<u32> => [omit, range = 1..=Noise::MAX_SIZE],
        /// `island` falls to 0 at the rim.
        pub(crate) shape: Option<Profile> => [omit],
        /// Your own numbers in place of noise, top row first, stretched over the map.
        pub(crate) rows: Option<Vec<Vec<f64>>> => [omit, least = 1, range = 0.0..=1.0],
    }
}

impl FieldDraft {
    pub(crate) fn is_island(&self) -> bool {
        self.shape == Some(Profile::Island)
    }

    fn check(&self, at: &At<'_>) {
        let Some(rows @ [first, ..]) = self.rows.as_deref() else { return };
        if self.size.is_some() {
            at.key("size").warn(Code::Unused, "a field with rows has no noise, so no size");
        }
        if first.is_empty() {
            at.key("rows").index(0).error(Code::Missing, "the row holds no number");
        } else if let Some(odd) = rows.iter().position(|row| row.len() != first.len()) {
            let (wanted, found) = (first.len(), rows[odd].len());
            let message = format!("expected {wanted} numbers, as in the first row, found {found}");
            at.key("rows").index(odd).error(Code::Conflict, message);
        }
    }
}

impl Config {
    /// The fields that could be read, in the order of their names.
    pub(crate) fn field_drafts(&self) -> impl Iterator<Item = (&str, &FieldDraft)> {
        self.0
            .fields
            .iter()
            .flatten()
            .filter_map(|(name, field)| Some((&name[..], field.0.as_ref()?)))
    }

    /// A field's number: its place among the names.
    pub(crate) fn field_index(&self, name: &str) -> Option<usize> {
        self.field_names().position(|known| known == name)
    }

    /// Like [`field_index`](Self::field_index), noting an unknown name. Until the tiles are known,
    /// a name may be of one of the set's fields.
    pub(super) fn find_field(&self, name: &str, has_tiles: bool, at: &At<'_>) -> Option<usize> {
        self.field_index(name).or_else(|| {
            let message = format!("there is no field {}; declare it under fields", quoted(name));
            has_tiles.then(|| at.unknown(message, name, self.field_names()))?
        })
    }

    pub(super) fn check_fields(&self, at: &At<'_>) {
        let at = at.key("fields");
        self.field_drafts().for_each(|(name, field)| field.check(&at.key(name.to_owned())));
        let (shape, fields) = (self.shape(), self.field_names().count());
        let (cells, most) =
            (u64::from(shape.width()) * u64::from(shape.height()), FieldSpec::MAX_VALUES);
        if fields > FieldSpec::MAX {
            let message = format_args!("with the set's, {fields} fields are over the limit of 8");
            at.error(Code::TooLarge, message);
        } else if cells * fields as u64 > most as u64 {
            let message =
                format_args!("{fields} fields on a {shape} are over the limit of {most} values");
            at.error(Code::TooLarge, message);
        }
    }
}
