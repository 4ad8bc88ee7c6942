//! Filling the grid cell by cell in row order, and mending it where no tile is left.

use super::attempt::{Attempt, Stop};
use super::search::{Outcome, Search};
use crate::lattice::{Slot, sides};
use crate::solve::bits::Bits;
use crate::solve::board::Board;
use crate::solve::{Rule, Stage};

/// The patches tried around a dead end: radius, tries and budget.
const MENDS: [(usize, usize, usize); 8] = [
    (1, 1, 8),
    (2, 1, 30),
    (3, 2, 60),
    (4, 2, 150),
    (6, 3, 300),
    (9, 3, 600),
    (13, 3, 1000),
    (20, 2, 2000),
];

/// From this radius on, a mend may redraw the route, which is then joined up again later.
const FREES_ROUTE: usize = 4;

/// Spreads counted tiles evenly: a tile is held back while it is ahead of its maximum's pace and
/// pressed while it is behind its minimum's.
struct Pace {
    placed: Vec<u64>,
    /// How far into its first step each quota starts, so that a lone tile can fall anywhere.
    head_starts: Vec<u64>,
}

impl Pace {
    fn favoured<const W: usize>(&self, board: &Board<'_, W>, mut domain: Bits<W>) -> Bits<W> {
        let (filled, cells) =
            (board.meter.progress.filled as u64, board.lattice.cell_count() as u64);
        for (index, quota) in board.plan.quotas.iter().enumerate() {
            let due = |bound: usize| {
                ((bound as u64).min(cells) * filled + self.head_starts[index]) / cells
            };
            if self.placed[index] < due(quota.min) {
                domain = domain.favouring(board.kinds.counted[index]);
            } else if self.placed[index] >= due(quota.max) && (quota.max as u64) < cells {
                domain = domain.favouring(!board.kinds.counted[index]);
            }
        }
        domain
    }
}

impl<const W: usize> Attempt<'_, '_, W> {
    pub(super) fn sweep(&mut self) -> Result<(), Stop> {
        self.board.meter.enter(Stage::Filling)?;
        let lattice = self.board.lattice;
        let quotas = self.board.plan.quotas.len();
        let head_starts = (0..quotas).map(|_| self.board.rng.index(lattice.cell_count()) as u64);
        let mut pace = Pace { head_starts: head_starts.collect(), placed: vec![0; quotas] };
        let plain = quotas == 0 && self.favour.is_empty();
        let last = lattice.slot_count() - 1;
        for index in 0..=last {
            let slot = if self.style.backward { last - index } else { index };
            if !lattice.is_cell(slot) {
                continue;
            }
            loop {
                let mut domain = self.board.wave.domain(slot);
                if !domain.has_many() {
                    break;
                }
                if !plain {
                    domain =
                        domain.favouring(self.board.kinds.positive[self.board.plan.zone(slot)]);
                    domain = pace.favoured(self.board, domain);
                    domain = self.favour.iter().fold(domain, |left, &set| left.favouring(set));
                }
                let piece = Bits::only(self.board.pick(slot, domain));
                let wave = &mut self.board.wave;
                wave.commit();
                if wave.try_narrow(slot, piece) {
                    break;
                }
                if !wave.try_narrow(slot, !piece) {
                    self.mend(slot)?;
                }
            }
            for (placed, counted) in pace.placed.iter_mut().zip(&self.board.kinds.counted) {
                *placed += u64::from(self.board.wave.domain(slot).meets(counted));
            }
            self.board.meter.progress.filled += 1;
            self.board.meter.spend(1)?;
        }
        self.board.wave.commit();
        Ok(())
    }

    /// Solves ever wider patches around a cell where nothing fits, until one works.
    #[inline(never)]
    fn mend(&mut self, slot: Slot) -> Result<(), Stop> {
        self.check_budget(Rule::Sockets)?;
        for (radius, tries, budget) in MENDS {
            self.patch.cut(self.board.lattice, [slot], radius);
            if radius >= FREES_ROUTE && !self.route.is_empty() {
                self.patch.cells.iter().for_each(|&slot| self.route[slot] = 0);
            }
            let start = self.board.wave.mark();
            let keep = |board: &Board<'_, W>, place: usize| {
                let slot = self.patch.cells[place];
                let forced = board.wave.domain(slot).within(&self.withheld);
                let pieces = if forced { board.kinds.all } else { !self.withheld };
                let route = sides(self.route.get(slot).copied().unwrap_or(0));
                route.fold(pieces, |pieces, side| pieces & board.kinds.wet[side])
            };
            if self.board.reopen(&self.patch, keep) {
                let open = self.board.wave.mark();
                for _ in 0..tries {
                    let search = Search { favour: &self.favour, budget, ..Search::default() };
                    match self.board.search(&self.patch, search)? {
                        Outcome::Found => return Ok(()),
                        Outcome::Exhausted => break,
                        Outcome::GaveUp => self.board.wave.undo(open),
                    }
                }
            }
            self.board.wave.undo(start);
        }
        Err(Stop::Stuck(Rule::Sockets))
    }
}
