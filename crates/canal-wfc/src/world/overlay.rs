//! What is laid over the layers in particular places: kept regions, a bounded biome's `only` and
//! `never`, and pins. Each is a mend of a window around it, and so affects only the cells near it.

use hexgeo::{Hex, OddR, Rng};
use hexgeo_files::Code;
use hexgeo_files::form::collect;
use rustc_hash::FxHashMap;

use super::land::{Asked, Land, MOST_SIDE, Stand, extremes, is_local};
use super::rim::{self, Outside};
use super::{World, WorldError};
use crate::lattice::{Lattice, bounds};
use crate::map::check::broken_rule;
use crate::solve::plan::{Grid, Old};
use crate::solve::rules::Pins;
use crate::solve::{Edit, mend};
use crate::{Cause, Config, GenerateError, Map, Pin, Rule};

/// The margins of the windows that are tried around a place.
const MARGINS: [u32; 3] = [9, 16, 28];

/// All that has been fitted so far, and must stay.
#[derive(Default)]
struct Fitted<'a> {
    edits: FxHashMap<Hex, Edit>,
    bars: Vec<usize>,
    pins: FxHashMap<Hex, &'a Pin>,
}

impl World {
    /// Fits everything in, in order.
    pub(super) fn fit_all(&mut self, regions: &[Map]) -> Result<(), WorldError> {
        let config = self.config().clone();
        let has_local_bars =
            config.biomes().iter().any(|biome| biome.is_barring() && is_local(biome));
        if regions.is_empty() && config.pins().is_empty() && !has_local_bars {
            return Ok(());
        }
        let land = &Land::new(self.tileset(), &config, true)?;
        let mut fitted = Fitted { bars: self.layers.boundless.clone(), ..Fitted::default() };
        for (nth, region) in regions.iter().enumerate() {
            let (what, cells) =
                (format!("kept region {}", nth + 1), region.variants_in(self.tileset())?);
            for &(cell, variant) in &cells {
                let edit = (cell, variant, region.level(cell));
                if *fitted.edits.entry(cell).or_insert(edit) != edit {
                    let message = format_args!("{what} differs at {cell} from an earlier one");
                    return Err(collect(|at| at.error(Code::Conflict, message)).1.into());
                }
            }
            self.fit(land, what, &fitted, cells.iter().map(|at| at.0))?;
        }
        self.kept = fitted.edits.keys().copied().collect();
        let bounded = land.bars.iter().map(|bar| bar.biome).filter(|at| !fitted.bars.contains(at));
        for biome in bounded.collect::<Vec<_>>() {
            fitted.bars.push(biome);
            let cells = extremes(&config.biomes()[biome]).filter(|cells| !cells.is_empty());
            cells.map_or(Ok(()), |cells| {
                self.fit(land, format!("biomes[{biome}]"), &fitted, cells.into_iter())
            })?;
        }
        for pin in config.pins() {
            fitted.pins.insert(pin.cell(), pin);
            self.fit(
                land,
                format!("the pin at {}", pin.cell()),
                &fitted,
                [pin.cell()].into_iter(),
            )?;
        }
        Ok(())
    }

    fn fit(
        &mut self,
        land: &Land,
        what: String,
        fitted: &Fitted<'_>,
        cells: impl Iterator<Item = Hex>,
    ) -> Result<(), WorldError> {
        let (from, width, height) = bounds(cells);
        if width.max(height) > MOST_SIDE {
            let message = format_args!("{what} is over the limit of {MOST_SIDE} columns and rows");
            return Err(collect(|at| at.error(Code::TooLarge, message)).1.into());
        }
        let around = |margin: u32| {
            let from = OddR::new(from.col - margin as i32, from.row - margin as i32);
            Lattice::window(from, width + 2 * margin, height + 2 * margin)
        };
        let mut error = GenerateError::Cancelled;
        for margin in MARGINS {
            let (lattice, wider) = (around(margin), around(margin + 9));
            let (old, near) = (self.grid(&lattice), self.grid(&wider));
            let outside = |hex: Hex| near.piece(&land.model, wider.slot(hex).unwrap_or(0));
            let hexes = || lattice.hexes().map(|at| at.1);
            let mut pins = Pins::new(
                &land.model,
                &lattice,
                hexes().filter_map(|at| fitted.pins.get(&at).copied()),
            );
            let is_free = |edit: &&Edit| !fitted.pins.contains_key(&edit.0);
            let edits: Vec<Edit> =
                hexes().filter_map(|at| fitted.edits.get(&at)).filter(is_free).copied().collect();
            pins.hold(&land.model, &lattice, &edits);
            let rng = Rng::new(land.config.seed())
                .with_stream(crate::solve::dice::at(0, from.col, from.row));
            match mend_window(land, (&lattice, &old, Some(&outside)), (&pins, &fitted.bars), rng) {
                Ok(new) => {
                    let stands = lattice
                        .hexes()
                        .map(|(slot, cell)| (slot, cell, Stand::in_grid(&new, slot)));
                    let changed =
                        stands.filter(|&(slot, _, stand)| stand != Stand::in_grid(&old, slot));
                    self.overlay.extend(changed.map(|(_, cell, stand)| (cell, stand)));
                    return Ok(());
                }
                Err(found) => error = found,
            }
        }
        Err(WorldError::Unfitted { what, error: Box::new(error) })
    }
}

/// Makes a window keep some pins and bars, and still meet the world around it.
fn mend_window(
    land: &Land,
    (lattice, old, outside): (&Lattice, &Grid, Outside<'_>),
    (pins, bars): (&Pins, &[usize]),
    rng: Rng,
) -> Result<Grid, GenerateError> {
    if let Some(cell) = pins.too_tall().map(|slot| lattice.hex(slot)) {
        return Err(GenerateError::Impossible(Cause::NoTileFits { cell, rule: Rule::Levels }));
    }
    let pieces: Vec<usize> =
        (0..lattice.slot_count()).map(|slot| old.piece(&land.model, slot)).collect();
    let asked = Asked {
        boundary: rim::boundary(land, (lattice, &rim::depths(lattice)), &pieces, outside),
        pins,
        is_closed: false,
        has_biomes: true,
        bars,
    };
    land.with_canvas(lattice, asked, rng, |canvas| {
        mend::mend(canvas, old, land.config.max_attempts().min(2))
            .map_err(|failure| failure.into_error(&land.config))?;
        Ok(Grid::of_canvas(canvas, pins, Old::Mended(old)))
    })
}

/// [Mends](Map::mend) a region, which then records the config `own`.
pub(crate) fn mend_region(
    region: &Map,
    own: Config,
    (changes, edits): (&Config, &[Edit]),
    seed: u64,
) -> Result<Map, GenerateError> {
    let (tiles, lattice) = (region.tileset(), region.lattice());
    let (_, report) = collect(|at| {
        own.refuse_changes(changes, at);
        for (nth, pin) in
            changes.pins().iter().enumerate().filter(|(_, pin)| lattice.slot(pin.cell()).is_none())
        {
            let message = format_args!("the pin at {} is outside the region", pin.cell());
            at.key("pins").index(nth).error(Code::OutOfRange, message);
        }
    });
    if report.errors().next().is_some() {
        return Err(report.into());
    }
    let config = changes.pins().iter().cloned().fold(own.clone().restamped(), Config::with_pin);
    let fresh = changes.biomes().iter().filter(|biome| !own.biomes().contains(biome));
    let land = Land::new(tiles, &fresh.cloned().fold(config, Config::with_biome), true).map_err(
        |error| match error {
            WorldError::Invalid(report) => report,
            other => collect(|at| at.error(Code::TooLarge, other)).1,
        },
    )?;
    let mut pins = Pins::new(&land.model, lattice, land.config.pins());
    pins.hold(&land.model, lattice, edits);
    let bars: Vec<usize> = land.bars.iter().map(|bar| bar.biome).collect();
    let Grid { cells, levels } =
        mend_window(&land, (lattice, &Grid::of_map(region), None), (&pins, &bars), Rng::new(seed))?;
    let map = Map::of_window(
        tiles.clone(),
        own,
        lattice.clone(),
        (cells, levels, region.fields().clone()),
    );
    broken_rule(&map.subject()).map_or(Ok(map), |rule| Err(GenerateError::Bug { rule }))
}
