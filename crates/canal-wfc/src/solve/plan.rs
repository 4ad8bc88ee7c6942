//! A checked request for a bounded map, in the form that the solver reads. One plan serves any
//! number of seeds.

use std::sync::Arc;

use hexgeo::Rng;
use hexgeo_files::Code;
use hexgeo_files::form::collect;

use super::canvas::{Canvas, Job};
use super::meter::Callback;
use super::model::{Model, Zone};
use super::pieces::Pieces;
use super::retry::Failure;
use super::route::Itinerary;
use super::rules::{self, Constraint, Pins};
use super::sets::Set;
use super::{Cause, GenerateError, Rule, Stage, baseline, retry};
use crate::config::Request;
use crate::fields::Fields;
use crate::lattice::{Gate, Slot};
use crate::map::check::{Subject, broken_rule};
use crate::map::land::lay_land;
use crate::{Config, Map, Report, Strategy, TileSet, Warning};

#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) model: Model,
    pub(crate) config: Config,
    pub(crate) pins: Pins,
    pub(crate) itinerary: Itinerary,
    /// The fields of the map that is being changed, which its seed need not give.
    pub(crate) fields: Option<Arc<Fields>>,
    request: Request,
    rules: Vec<Box<dyn Constraint>>,
    zones: Vec<Arc<Zone>>,
}

/// A full grid that has not been checked yet.
pub(crate) struct Grid {
    /// The variant and the level in each slot.
    pub(crate) cells: Vec<u16>,
    pub(crate) levels: Vec<u8>,
}

/// What becomes of an old grid's variants and levels.
#[derive(Clone, Copy)]
pub(crate) enum Old<'o> {
    None,
    /// They stay in the cells that the canvas keeps.
    Redrawn(&'o Grid),
    /// They stay wherever they can.
    Mended(&'o Grid),
}

impl Grid {
    pub(crate) fn of_map(map: &Map) -> Self {
        let mut levels = map.slot_levels().to_vec();
        levels.resize(map.slots().len(), 0);
        Self { cells: map.slots().to_vec(), levels }
    }

    /// Draws a variant for the piece in each cell of a full canvas.
    pub(crate) fn of_canvas(canvas: &Canvas<'_>, pins: &Pins, old: Old<'_>) -> Self {
        let (slots, pieces) = (canvas.lattice.slot_count(), &canvas.model.pieces);
        let mut grid = Self { cells: vec![0; slots], levels: vec![0; slots] };
        let is_new = matches!(old, Old::None) && canvas.wave.twins.is_none();
        canvas.lattice.hexes().for_each(|(slot, cell)| {
            if is_new && !pins.is_pinned(slot) {
                grid.cells[slot] = canvas.variant(slot, cell);
                grid.levels[slot] = pieces[canvas.wave.piece(slot)].level;
                return;
            }
            let (piece, pinned) = (canvas.wave.piece(slot), pins.variants(slot));
            let suits = |variant: u16| {
                pinned.is_none_or(|all| all.binary_search(&variant).is_ok())
                    && (canvas.wave.twins.is_none()
                        || canvas.model.tiles.half_turned(variant).is_some())
            };
            let old = match old {
                Old::Redrawn(old) if !canvas.wave.sets.has_many(canvas.kept[slot]) => Some(old),
                Old::Mended(old) => Some(old),
                _ => None,
            };
            let kept = old.map(|old| old.cells[slot]);
            let kept =
                kept.filter(|&at| suits(at) && pieces.of_variant(at.into()).contains(&piece));
            grid.cells[slot] = kept.unwrap_or_else(|| canvas.variant_among(slot, cell, suits));
            // A tile with no levelled side stands at whatever level the cell had.
            let is_free = || !pieces[piece].is_levelled() && !pieces.rises(piece);
            let level = pins.level(slot).or(old.map(|old| old.levels[slot]));
            grid.levels[slot] = level.filter(|_| is_free()).unwrap_or(pieces[piece].level);
        });
        // Of two twins, the pinned one or else the first decides.
        for slot in canvas.lattice.cells() {
            let Some(twin) = canvas.wave.twin(slot).filter(|&twin| slot < twin) else { break };
            let [from, to] = if pins.is_pinned(twin) { [twin, slot] } else { [slot, twin] };
            grid.cells[to] =
                canvas.model.tiles.half_turned(grid.cells[from]).unwrap_or(grid.cells[to]);
            grid.levels[to] = grid.levels[from];
        }
        grid
    }

    /// Under `relief`, gives the dry cells that have been drawn the level of the land.
    fn lay_land(&mut self, canvas: &Canvas<'_>, relief: Option<usize>, old: Old<'_>) {
        let Some(field) = relief.filter(|_| !matches!(old, Old::Mended(_))) else { return };
        let (lattice, table) = (canvas.lattice, canvas.model.tiles.table());
        let relief = (&canvas.job.fields.0[field][..], canvas.model.pieces.levels);
        lay_land(lattice, |slot| &table[usize::from(self.cells[slot])], relief, &mut self.levels);
        let Old::Redrawn(old) = old else { return };
        let is_kept = |slot: Slot| !canvas.wave.sets.has_many(canvas.kept[slot]);
        for slot in lattice
            .cells()
            .filter(|&slot| is_kept(slot) || canvas.wave.twin(slot).is_some_and(is_kept))
        {
            self.levels[slot] = old.levels[slot];
        }
    }

    pub(crate) fn piece(&self, model: &Model, slot: Slot) -> usize {
        model.pieces.at_level(self.cells[slot], self.levels[slot]).unwrap_or(0)
    }
}

impl Plan {
    /// The most cells for a set of over 1,024 distinct variants.
    const MAX_CELLS_FOR_HUGE_SETS: usize = 1 << 22;

    /// `config` must have been [resolved](Config::resolved).
    pub(crate) fn new(tiles: &TileSet, config: Config) -> Result<Self, Report> {
        let request = Request::new(tiles, &config)?;
        let (steering, lattice) = (&request.steering, &*request.lattice);
        // The baseline's entropy counts variants, so it keeps them apart.
        let is_baseline = config.strategy() == Strategy::Baseline;
        let distinctions = (!is_baseline).then(|| rules::distinctions(tiles, &config, &request));
        let pieces = Pieces::new(tiles, distinctions.as_deref(), steering.levels);
        check_size(pieces.len(), steering.levels, lattice.cell_count())?;
        let shape = config.shape();
        let itinerary = Itinerary {
            needs_path: config.require_entry_exit_path()
                || steering.min_path_length > 0
                || steering.path_counts.iter().any(|count| count.min > 0)
                || (steering.max_path_length.is_some() && !request.gates.contains(&None)),
            most_length: steering.max_path_length,
            is_counted: steering.path_counts.iter().any(|count| count.max > 0),
            ports: request.gates,
            heights: steering.port_levels,
            waypoints: steering.waypoints.clone(),
            least_length: steering.min_path_length,
            far: if lattice.is_wrapped() { shape.height() } else { shape.width() }
                .div_ceil(2)
                .min(config.max_path_length().map_or(u32::MAX, |most| most / 2)),
        };
        let is_routed = itinerary.needs_path || !itinerary.waypoints.is_empty();
        let mut model = Model::new(tiles, (&config, &request), pieces, is_routed);
        Ok(Self {
            rules: if is_baseline { Vec::new() } else { rules::all(&mut model, &config, &request) },
            pins: Pins::new(&model, lattice, config.pins()),
            zones: request.tile_weights.iter().map(|tiles| Arc::new(model.zone(tiles))).collect(),
            model,
            config,
            itinerary,
            request,
            fields: None,
        })
    }

    /// Makes the map for a seed.
    pub(crate) fn solve(&self, seed: u64, progress: Callback<'_>) -> Result<Map, GenerateError> {
        let (config, most) = (self.config.clone().with_seed(seed), self.config.max_attempts());
        self.make(config, (seed, Old::None), progress, |canvas| match self.config.strategy() {
            Strategy::Baseline => baseline::solve(canvas, most, |canvas| self.validate(canvas)),
            _ => retry::solve(canvas, most),
        })
    }

    fn validate(&self, canvas: &Canvas<'_>) -> Option<Rule> {
        let Grid { cells, levels } = &Grid::of_canvas(canvas, &self.pins, Old::None);
        let (tiles, config, lattice) = (&self.model.tiles, &self.config, canvas.lattice);
        let (fields, gates) = (canvas.job.fields, canvas.ports);
        broken_rule(&Subject { tiles, config, lattice, cells, levels, fields, gates, path: None })
    }

    /// Has `paint` fill a canvas, and makes of it a map that records `config`, whose seed is that of
    /// the noise.
    pub(crate) fn make(
        &self,
        config: Config,
        (seed, old): (u64, Old<'_>),
        progress: Callback<'_>,
        paint: impl Fn(&mut Canvas<'_>) -> Result<u32, Failure>,
    ) -> Result<Map, GenerateError> {
        let (request, lattice) = (&self.request, &*self.request.lattice);
        if let Some(cell) = self.pins.too_tall().map(|slot| lattice.hex(slot)) {
            return Err(GenerateError::Impossible(Cause::NoTileFits { cell, rule: Rule::Levels }));
        }
        let own = self.rules.iter().map(Box::as_ref);
        let rules: Vec<&dyn Constraint> = own.chain([&self.pins as &dyn Constraint]).collect();
        let (model, itinerary, zones) = (&self.model, &self.itinerary, &self.zones[..]);
        let fields = self.fields.clone().unwrap_or_else(|| Arc::new(Fields::new(&config, lattice)));
        let old_pieces: Option<Vec<Set>> = match old {
            Old::None => None,
            Old::Redrawn(old) | Old::Mended(old) => {
                Some((0..old.cells.len()).map(|slot| Set::only(old.piece(model, slot))).collect())
            }
        };
        let mut run = |zone_of: &[u16]| {
            model.with_tables(|tables| {
                let job = Job {
                    model,
                    lattice,
                    rules: &rules,
                    itinerary,
                    zones,
                    zone_of,
                    fields: &fields,
                    old: old_pieces.as_deref(),
                };
                let mut report = |now| progress(now);
                let mut canvas = Canvas::new(job, tables, Rng::new(seed), &mut report);
                let attempts = paint(&mut canvas);
                if attempts.is_ok() {
                    canvas.meter.progress.filled = lattice.cell_count();
                    canvas.meter.enter(Stage::Checking);
                }
                match attempts {
                    _ if canvas.meter.is_cancelled() => Err(GenerateError::Cancelled),
                    Err(failure) => Err(failure.into_error(&self.config)),
                    Ok(attempts) => {
                        let mut grid = Grid::of_canvas(&canvas, &self.pins, old);
                        grid.lay_land(&canvas, request.steering.relief, old);
                        let warnings = self.warnings(&canvas, &grid);
                        Ok((grid, canvas.ports, attempts, warnings))
                    }
                }
            })
        };
        let zone_of = request.steering.zones(&request.zones, lattice, config.seed(), &fields);
        let has_noise = config.field_drafts().any(|(_, field)| field.rows.is_none());
        let is_noisy = (has_noise || !request.steering.noises.is_empty())
            && !request.steering.allowed.is_empty()
            && *zone_of != *request.zones;
        let (Grid { cells, levels }, ports, attempts, warnings) = match run(&zone_of) {
            Err(GenerateError::Impossible(cause))
                if cause.rule() == Rule::Downhill && has_noise =>
            {
                return Err(GenerateError::Noise(cause));
            }
            // It is impossible for every seed only if it is without the noise.
            Err(GenerateError::Impossible(cause)) if is_noisy && matches!(old, Old::None) => {
                return Err(match run(&request.zones) {
                    Err(GenerateError::Impossible(other))
                        if other.rule() == cause.rule()
                            && matches!(cause, Cause::NoDrain { .. }) =>
                    {
                        GenerateError::Impossible(cause)
                    }
                    Err(error @ (GenerateError::Impossible(_) | GenerateError::Cancelled)) => error,
                    _ => GenerateError::Noise(cause),
                });
            }
            result => result?,
        };
        // The checker has the last word, so a fault in the solver can never reach a caller as a map.
        Map::checked(
            model.tiles.clone(),
            config,
            request.lattice.clone(),
            (cells, levels, fields),
            ports,
            attempts,
        )
        .map(|map| map.with_warnings(warnings))
        .map_err(|rule| GenerateError::Bug { rule })
    }

    /// What was given up to make a grid.
    fn warnings(&self, canvas: &Canvas<'_>, grid: &Grid) -> Vec<Warning> {
        let (lattice, mut warnings) = (canvas.lattice, Vec::new());
        if let [Some(entry), Some(exit)] = canvas.ports.map(|port| port.map(|at: Gate| at.slot))
            && self.itinerary.ports.contains(&None)
            && self.config.strategy() != Strategy::Baseline
        {
            let distance = lattice.distance(lattice.hex(entry), lattice.hex(exit));
            let wanted = self.itinerary.far;
            warnings.extend((distance < wanted).then_some(Warning::PortsNear { distance, wanted }));
        }
        warnings.extend(canvas.remedies.is_plain().then_some(Warning::WeightsNotFollowed));
        let is_overruled = |&slot: &Slot| {
            let weight = |zone: &Zone| zone.variants[usize::from(grid.cells[slot])];
            let is_kept = canvas.kept.get(slot).is_some_and(|&at| !canvas.wave.sets.has_many(at));
            weight(canvas.zone(slot)) == 0
                && weight(&self.zones[0]) > 0
                && !is_kept
                && !self.pins.is_pinned(slot)
        };
        let may_be = self.zones.iter().any(|zone| zone.variants.contains(&0));
        let mut overruled =
            lattice.cells().take(if may_be { usize::MAX } else { 0 }).filter(is_overruled);
        if let Some(slot) = overruled.next() {
            let tile = self.model.tiles.variant_at(grid.cells[slot].into()).tile().id().to_owned();
            let (cell, cells) = (lattice.hex(slot), 1 + overruled.count());
            warnings.push(Warning::BiomeOverruled { cells, cell, tile });
        }
        warnings
    }
}

fn check_size(pieces: usize, levels: u8, cells: usize) -> Result<(), Report> {
    let refuse = |code, message| Err(collect(|at| at.key("levels").error(code, message)).1);
    let most = Plan::MAX_CELLS_FOR_HUGE_SETS;
    if pieces > TileSet::MAX_VARIANTS {
        let found = format!("at {levels} levels the set has {pieces} distinct variants");
        refuse(Code::TooLarge, format!("{found}, over the limit of {}", TileSet::MAX_VARIANTS))
    } else if pieces == 0 {
        refuse(Code::Conflict, format!("every tile rises too far for {levels} levels"))
    } else if cells > most && pieces > 1024 {
        let message = format_args!(
            "{cells} cells are over the limit of {most} for a set with {pieces} distinct variants"
        );
        Err(collect(|at| at.error(Code::TooLarge, message)).1)
    } else {
        Ok(())
    }
}
