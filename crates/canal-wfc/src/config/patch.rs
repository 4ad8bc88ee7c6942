//! Pins and biomes that hold only while one area of a map is solved again.

use hexgeo_files::Code;
use hexgeo_files::form::{At, Value, Word};

use super::defaults::Layered;
use super::file::ConfigDraft;
use super::request::each;
use super::{Area, Biome, Config, Request, Strategy};
use crate::TileSet;
use crate::lattice::{Lattice, Slot};

impl Config {
    /// A map's config with the pins and biomes of `extra` added, for redoing `area`.
    pub(crate) fn patched(
        &self,
        tiles: &TileSet,
        extra: &Self,
        area: &Area,
        at: &At<'_>,
    ) -> Option<Self> {
        // With only the new entries, problems have their places in `extra`.
        let (pins, biomes) = (extra.0.pins.clone(), extra.0.biomes.clone());
        let alone =
            Self(ConfigDraft { pins, biomes, ..self.0.clone() }).with_strategy(Strategy::Grown);
        let lattice = at
            .sound(|| {
                self.refuse_changes(extra, at);
                Request::new(tiles, &alone).map_err(|report| at.adopt(report)).ok()
            })?
            .lattice;
        let inside = area.slots(&lattice);
        let is_inside = |slot: &Slot| inside.binary_search(slot).is_ok();
        let mut config = self.clone();
        let known: std::collections::BTreeMap<_, _> =
            self.pins().iter().map(|pin| (pin.cell(), pin)).collect();
        for (pin, at) in each(&extra.0.pins, "pins", at) {
            let cell = pin.cell();
            match known.get(&cell) {
                Some(&own) if own == pin => {}
                Some(_) => {
                    at.error(Code::Conflict, format_args!("the map has another pin at {cell}"))
                }
                None if lattice.slot(cell).as_ref().is_some_and(is_inside) => {
                    config = config.with_pin(pin.clone())
                }
                None => {
                    at.error(Code::OutOfRange, format_args!("the pin at {cell} is outside {area}"))
                }
            }
        }
        for biome in extra.biomes().iter().filter(|biome| !self.biomes().contains(biome)) {
            let mut biome = biome.clone();
            if biome.keys_for_grown().next().is_some() {
                // What stands outside the area stays, so no bar may reach there.
                let covered = config.covered(&biome, &lattice).into_iter().filter(is_inside);
                biome.area = Some(Area::Cells(covered.map(|slot| lattice.hex(slot)).collect()));
                config = config.with_strategy(Strategy::Grown);
            }
            config = config.with_biome(biome);
        }
        Some(config)
    }

    /// The cells of a biome that is about to be added.
    fn covered(&self, biome: &Biome, lattice: &Lattice) -> Vec<Slot> {
        if let bands @ [_, ..] = &self.bands_of(biome)[..] {
            let fields = crate::fields::Fields::new(self, lattice);
            let is_within = |&slot: &Slot| {
                bands.iter().all(|(field, band)| band.contains(&fields.at(*field, slot)))
            };
            return lattice.cells().filter(is_within).collect();
        }
        let Area::Noise(noise) = biome.area() else { return biome.area().slots(lattice) };
        let patches = noise.patches(self.seed(), self.biomes().len(), lattice.periods());
        lattice.hexes().filter(|&(_, cell)| patches.contains(cell)).map(|(slot, _)| slot).collect()
    }

    /// Notes each rule that `extra` gives otherwise than this config does.
    pub(crate) fn refuse_changes(&self, extra: &Self, at: &At<'_>) {
        const FREE: &str = "format version tiles generator use_defaults replace pins biomes seed strategy max_attempts";
        let [ours, theirs] = [&self.0, &extra.0].map(|draft| serde_json::json!(draft));
        let is_void = |key: &str, value: &Value| {
            value.is_null()
                || (ours[key].is_null()
                    && (*value == "none" || *value == 0 || *value == serde_json::json!([])))
        };
        // The map's lists have the set's entries too.
        let is_held = |key: &str, value: &Value| match (&ours[key], value) {
            (Value::Array(held), Value::Array(asked)) if Layered::find(key).is_some() => {
                !asked.is_empty() && asked.iter().all(|entry| held.contains(entry)) || held == asked
            }
            (Value::Object(held), Value::Object(asked)) if key == "fields" => {
                asked.iter().all(|(name, field)| held.get(name) == Some(field))
            }
            (held, asked) => held == asked,
        };
        for (key, value) in theirs.as_object().into_iter().flatten() {
            let is_free = FREE.split(' ').any(|free| free == key);
            if !is_free && !is_void(key, value) && !is_held(key, value) {
                let message =
                    format!("{key} differs from the map's; only pins and biomes can be added");
                at.key(key.clone()).error(Code::Conflict, message);
            }
        }
    }
}
