//! Bounds on how many cells hold some tiles.
//!
//! They steer the drawing: each minimum is planted first, and lines and the fill keep off a tile
//! whose maximum is reached. What is left over is repaired at the end.

use super::Constraint;
use super::spacing::{least_apart, room_for};
use crate::Config;
use crate::config::Request;
use crate::lattice::Slot;
use crate::solve::canvas::Canvas;
use crate::solve::lines::Lines;
use crate::solve::model::Model;
use crate::solve::repair::{Change, Cost, rework_around};
use crate::solve::retry::Remedy;
use crate::solve::sets::{Set, Tag};
use crate::solve::{Cause, Rule, Stage, dice};

/// The patches tried to move a count: radius, budget, and the misses in a row that end a level.
const REPAIRS: [(usize, usize, usize); 5] =
    [(0, 4, 200), (1, 16, 200), (2, 60, 100), (3, 200, 30), (5, 400, 10)];

#[derive(Debug)]
struct Quota {
    names: Vec<String>,
    pieces: Set,
    others: Set,
    tag: Tag,
    min: usize,
    max: usize,
    /// The fewest steps between two of its tiles.
    apart: u32,
    /// The narrower quotas with a minimum, for which it must leave room.
    parts: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Counts {
    quotas: Vec<Quota>,
    barred: Set,
}

impl Counts {
    pub(super) fn new(model: &mut Model, config: &Config, request: &Request) -> Option<Self> {
        let (mut quotas, mut barred) = (Vec::new(), Set::NONE);
        for (count, bounds) in config.counts().iter().zip(&request.counts) {
            let (Model { sets, pieces, .. }, min, max) = (&mut *model, bounds.min, bounds.max);
            let pieces = sets.such_that(|at| bounds.tiles.binary_search(&pieces[at].tile).is_ok());
            barred = if max == 0 { sets.or(barred, pieces) } else { barred };
            let (others, tag) = (sets.not(pieces), sets.track(pieces));
            let apart = least_apart(model, request, pieces);
            quotas.push(Quota {
                names: count.tiles().to_vec(),
                pieces,
                others,
                tag,
                min,
                max,
                apart,
                parts: Vec::new(),
            });
        }
        for at in 0..quotas.len() {
            let is_part = |part: &Quota| {
                part.min > 0
                    && part.pieces != quotas[at].pieces
                    && model.sets.within(part.pieces, quotas[at].pieces)
            };
            quotas[at].parts = (0..quotas.len()).filter(|&part| is_part(&quotas[part])).collect();
        }
        (!quotas.is_empty()).then_some(Self { quotas, barred })
    }
}

impl Quota {
    /// What more cells must become, if it is not met.
    fn wanted(&self, canvas: &Canvas<'_>) -> Option<Set> {
        let count = canvas.wave.tally(self.tag);
        (count < self.min).then_some(self.pieces).or((count > self.max).then_some(self.others))
    }

    /// Moves the count towards its bounds, at cells drawn evenly from the whole grid.
    fn repair(&self, canvas: &mut Canvas<'_>) {
        for (radius, budget, patience) in REPAIRS {
            let Some(wanted) = self.wanted(canvas) else { return };
            let wave = &canvas.wave;
            let suits = |&slot: &Slot| {
                !wave.may_be(slot, wanted) && wave.sets.meets(canvas.limits[slot], wanted)
            };
            let mut cells: Vec<Slot> = canvas.lattice.cells().filter(suits).collect();
            canvas.rng.shuffle(&mut cells);
            let mut misses = 0;
            for slot in cells {
                if self.wanted(canvas) != Some(wanted)
                    || misses == patience
                    || canvas.meter.is_out()
                {
                    break;
                }
                let change = Change::gentle(Cost::Weights, budget);
                misses = if rework_around(canvas, (slot, wanted), radius, change) {
                    0
                } else {
                    misses + 1
                };
            }
        }
    }
}

impl Constraint for Counts {
    fn rule(&self) -> Rule {
        Rule::Counts
    }

    fn bars(&self) -> Set {
        self.barred
    }

    /// A tile too many weighs more than one too few, which is easier to put right.
    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        let wave = &canvas.wave;
        let strain = |quota: &Quota| {
            let count = wave.tally(quota.tag);
            let lacking = quota.min.saturating_sub(count);
            let may_count =
                |&&slot: &&Slot| wave.may_be(slot, quota.pieces) && wave.may_be(slot, quota.others);
            2 * count.saturating_sub(quota.max) + lacking
                - open
                    .iter()
                    .take(if lacking > 0 { usize::MAX } else { 0 })
                    .filter(may_count)
                    .take(lacking)
                    .count()
        };
        self.quotas.iter().map(strain).sum()
    }

    fn can_strain(&self) -> bool {
        true
    }

    /// During the fill a tile is held back while it is ahead of its maximum's pace, so that it is not
    /// used up in one part of the map.
    fn favours(&self, canvas: &mut Canvas<'_>, _: Slot) -> Option<Set> {
        let progress = canvas.meter.progress;
        let cells = progress.cells as u64;
        let filled = if progress.stage == Stage::Filling { progress.filled as u64 } else { cells };
        let mut welcome = None;
        for quota in self.quotas.iter().filter(|quota| quota.max < progress.cells) {
            let head_start = dice::mix(canvas.salt ^ u64::from(quota.tag)) % cells;
            let due = (quota.max as u64 * filled + head_start) / cells;
            let parts = quota.parts.iter().map(|&part| &self.quotas[part]);
            let promised =
                parts.map(|part| part.min.saturating_sub(canvas.wave.tally(part.tag))).max();
            if (canvas.wave.tally(quota.tag) + promised.unwrap_or(0)) as u64 >= due {
                welcome = Some(
                    welcome.map_or(quota.others, |all| canvas.wave.sets.and(all, quota.others)),
                );
            }
        }
        welcome
    }

    fn can_favour(&self) -> bool {
        true
    }

    fn prepare(&self, canvas: &mut Canvas<'_>, lines: &mut Lines<'_>) {
        // The narrowest first, since its tiles may count for a wider one too.
        let mut quotas: Vec<&Quota> = self.quotas.iter().collect();
        quotas.sort_by_key(|quota| canvas.wave.sets.len(quota.pieces));
        let plants = !canvas.remedies.has(Remedy::NoPlanting);
        for quota in quotas.iter().filter(|_| plants) {
            let is_lacking = |canvas: &Canvas<'_>| canvas.wave.tally(quota.tag) < quota.min;
            let sites =
                if is_lacking(canvas) { lines.sites(canvas, quota.pieces) } else { Vec::new() };
            for slot in sites {
                if !is_lacking(canvas) || canvas.meter.is_out() {
                    break;
                }
                canvas.meter.spend(1);
                lines.plant(canvas, slot, quota.pieces);
            }
        }
        let (cells, is_withheld) =
            (canvas.lattice.cell_count(), canvas.remedies.has(Remedy::Withhold));
        for quota in quotas.iter().filter(|quota| is_withheld && quota.max < cells) {
            for slot in canvas.lattice.cells() {
                canvas.wave.commit();
                canvas.try_narrow(slot, quota.others);
            }
        }
    }

    fn finish(&self, canvas: &mut Canvas<'_>) {
        let mut before = usize::MAX;
        while (1..before).contains(&self.strain(canvas, &[])) {
            canvas.meter.enter(Stage::Adjusting);
            before = self.strain(canvas, &[]);
            self.quotas.iter().for_each(|quota| quota.repair(canvas));
        }
    }

    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let cells = canvas.lattice.cell_count();
        self.quotas.iter().enumerate().find_map(|(index, quota)| {
            let mut least = canvas.wave.tally(quota.tag);
            let most =
                canvas.lattice.cells().filter(|&at| canvas.wave.may_be(at, quota.pieces)).count();
            // Other counts claim cells too, and may between them have to cover all the rest.
            let sets = &mut *canvas.wave.sets;
            let (mut claimed, mut taken, mut room, mut covered) =
                (0_usize, quota.pieces, 0, quota.pieces);
            for (_, other) in self.quotas.iter().enumerate().filter(|other| other.0 != index) {
                if other.min > 0 && !sets.meets(other.pieces, taken) {
                    (claimed, taken) =
                        (claimed.saturating_add(other.min), sets.or(taken, other.pieces));
                }
                if other.max < cells {
                    (room, covered) = (room + other.max, sets.or(covered, other.pieces));
                }
                if sets.within(other.pieces, quota.pieces) && other.min <= most {
                    least = least.max(other.min);
                }
            }
            let most = most.min(cells.saturating_sub(claimed));
            if sets.within(canvas.allowed, covered) {
                least = least.max(cells.saturating_sub(room));
            }
            let is_unmet = least > quota.max || most < quota.min;
            if is_unmet {
                return Some(Cause::Count { index, tiles: quota.names.clone(), least, most });
            }
            let is_spaced = quota.apart > 1 && quota.min > 1;
            let most = is_spaced.then(|| room_for(canvas, quota.pieces, quota.apart, quota.min))?;
            (most < quota.min).then(|| Cause::Crowded { index, tiles: quota.names.clone(), most })
        })
    }
}

/// The most cells that a config's counts let hold one of `pieces`.
pub(super) fn most_counted(model: &mut Model, config: &Config, pieces: Set) -> usize {
    let (mut alone, mut together, mut covered) = (usize::MAX, 0_usize, Set::NONE);
    for (count, max) in
        config.counts().iter().filter_map(|count| Some((count, count.max()? as usize)))
    {
        let counted = model.pieces_of(&model.tiles.selected(count.tiles()));
        if model.sets.meets(counted, pieces) {
            (together, covered) = (together.saturating_add(max), model.sets.or(covered, counted));
            alone = if model.sets.within(pieces, counted) { alone.min(max) } else { alone };
        }
    }
    if model.sets.within(pieces, covered) { alone.min(together) } else { alone }
}
