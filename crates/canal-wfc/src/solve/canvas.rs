//! The state of painting one area, which every stage works on.

use std::sync::Arc;

use hexgeo::{Hex, Rng};

use super::components::{Terminal, Ties};
use super::marks::Marks;
use super::meter::{Callback, Meter};
use super::model::{Model, ROUTE, Tables, Zone};
use super::network::Strands;
use super::retry::Remedies;
use super::route::Itinerary;
use super::router::Router;
use super::rules::Constraint;
use super::sets::Set;
use super::wave::Wave;
use super::{Rule, dice};
use crate::fields::{Fields, level_of};
use crate::lattice::{Gate, Lattice, Slot, opposite, sides};

/// Steps of work allowed for an attempt, and for each of its cells. Easy sets need about two a cell.
const BUDGET: (u64, u64) = (1_500_000, 300);

/// An area to paint, and all that is asked of it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) model: &'a Model,
    pub(crate) lattice: &'a Lattice,
    pub(crate) rules: &'a [&'a dyn Constraint],
    pub(crate) itinerary: &'a Itinerary,
    pub(crate) zones: &'a [Arc<Zone>],
    /// For each slot, an index into `zones`; empty when there are no biomes.
    pub(crate) zone_of: &'a [u16],
    pub(crate) fields: &'a Fields,
    /// The piece in each slot of the map that is being changed, if one is.
    pub(crate) old: Option<&'a [Set]>,
}

pub(crate) struct Canvas<'a> {
    pub(crate) model: &'a Model,
    pub(crate) lattice: &'a Lattice,
    pub(crate) job: Job<'a>,
    pub(crate) wave: Wave<'a>,
    pub(crate) router: &'a mut Router,
    pub(crate) rng: Rng,
    /// With a cell's place, this gives the cell's own random numbers.
    pub(crate) salt: u64,
    pub(crate) meter: Meter<'a>,
    /// The steps of work allowed for an attempt.
    pub(crate) budget: u64,
    /// A bit for each rule that is lifted, while looking for the one that is at fault.
    lifted: u64,
    /// Whether any rule [can favour](Constraint::can_favour) some pieces.
    has_wishes: bool,
    /// The pieces in play.
    pub(crate) allowed: Set,
    /// Whether the world goes on beyond the boundary, so that lines have no reason to keep off it.
    pub(crate) is_inland: bool,
    /// Whether water stays off the boundary even where it need not.
    pub(crate) is_landlocked: bool,
    /// In a map that is being redrawn, the piece of each cell that stays, and all pieces for each
    /// that does not. Empty in a new one.
    pub(crate) kept: Vec<Set>,
    /// Whether a mend may lay a network anew, since it could not keep its old course.
    pub(crate) may_replant: bool,
    /// What each cell may be, whatever its neighbours are.
    pub(crate) limits: Vec<Set>,
    /// For each network, what must end up joined.
    pub(crate) ties: Vec<Ties>,
    /// The entry and the exit so far.
    pub(crate) ports: [Option<Gate>; 2],
    /// How this attempt differs from a first one.
    pub(crate) remedies: Remedies,
    /// Whether to give up as soon as the ports or a stub prove awkward, since a better try is to hand.
    pub(crate) is_hasty: bool,
    /// Sets of pieces to draw from where possible, the most important first.
    pub(crate) favourites: Vec<Set>,
    /// The level for a tile that its neighbours leave free.
    pub(crate) usual_level: Option<u8>,
    /// Whether the grid is full and its networks are joined.
    pub(crate) is_joined: bool,
    /// Whether the rules are having their last look at the grid. See [`is_due`](Self::is_due).
    pub(crate) is_closing: bool,
    /// The cells of the route, while repairs that cannot move it are under way.
    pub(crate) fixed_path: Option<Vec<Slot>>,
    /// The field that levels follow.
    pub(crate) relief: Option<usize>,
    /// The rule that last turned a piece down.
    pub(crate) objector: Rule,
    /// The pieces of positive weight in each zone.
    positive: Vec<Set>,
    /// Scratch with an entry for each slot, and with one for each strand.
    pub(crate) slot_marks: Marks,
    pub(crate) strand_marks: Marks,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        job: Job<'a>,
        tables: &'a mut Tables,
        rng: Rng,
        report: Callback<'a>,
    ) -> Self {
        let Tables { sets, router } = tables;
        let positive = |zone: &Arc<Zone>| {
            let weightless = sets.of(zone.weightless.iter().copied());
            sets.not(weightless)
        };
        let (levels, height) =
            (job.model.pieces.levels, job.itinerary.heights.iter().flatten().next());
        let usual_level =
            height.copied().unwrap_or((dice::mix(rng.seed()) % u64::from(levels)) as u8);
        let usual_level = (levels > 1).then_some(usual_level);
        Self {
            model: job.model,
            lattice: job.lattice,
            positive: job.zones.iter().map(positive).collect(),
            allowed: sets.all(),
            wave: Wave::new(job.lattice, sets),
            salt: rng.seed(),
            meter: Meter::new(report, job.lattice.cell_count()),
            lifted: 0,
            has_wishes: job.rules.iter().any(|rule| rule.can_favour()),
            is_hasty: false,
            is_inland: false,
            is_landlocked: false,
            kept: Vec::new(),
            may_replant: false,
            limits: vec![Set::NONE; job.lattice.slot_count()],
            ties: Vec::new(),
            ports: job.itinerary.ports,
            remedies: Remedies::NONE,
            favourites: Vec::new(),
            usual_level,
            budget: BUDGET.0 + BUDGET.1 * job.lattice.cell_count() as u64,
            is_joined: false,
            is_closing: false,
            fixed_path: None,
            relief: None,
            objector: Rule::Sockets,
            slot_marks: Marks::default(),
            strand_marks: Marks::default(),
            job,
            router,
            rng,
        }
    }

    #[inline]
    pub(crate) fn is_on(&self, rule: Rule) -> bool {
        self.lifted >> rule as u32 & 1 == 0
    }

    pub(crate) fn switch(&mut self, rule: Rule, on: bool) {
        self.lifted = self.lifted & !(1 << rule as u32) | u64::from(!on) << rule as u32;
    }

    /// The rules that are on.
    #[inline]
    pub(crate) fn rules(&self) -> impl Iterator<Item = &'a dyn Constraint> + use<'a> {
        let (rules, lifted) = (self.job.rules.iter().copied(), self.lifted);
        rules.filter(move |rule| lifted == 0 || lifted >> rule.rule() as u32 & 1 == 0)
    }

    pub(crate) fn is_whole(&self, network: usize) -> bool {
        self.model.networks[network].whole.is_some_and(|rule| self.is_on(rule))
    }

    pub(crate) fn needs_path(&self) -> bool {
        self.job.itinerary.needs_path && self.is_on(Rule::EntryExitPath)
    }

    /// Whether a port is yet to be chosen.
    pub(crate) fn lacks_port(&self) -> bool {
        self.needs_path() && self.ports.contains(&None)
    }

    pub(crate) fn waypoints(&self) -> &'a [Slot] {
        if self.is_on(Rule::Waypoints) { &self.job.itinerary.waypoints } else { &[] }
    }

    /// The fewest cells that the route may have.
    pub(crate) fn least_length(&self) -> usize {
        let is_on = self.needs_path() && self.is_on(Rule::MinPathLength);
        if is_on { self.job.itinerary.least_length } else { 0 }
    }

    /// The places that the route calls at, in order; none if no rule asks for a route.
    pub(crate) fn stops(&self) -> Vec<Terminal> {
        let is_asked = self.needs_path() || !self.waypoints().is_empty();
        let [entry, exit] = self.ports.map(|port| port.filter(|_| is_asked).map(Terminal::at));
        let between = self.waypoints().iter().copied().map(Terminal::within);
        entry.into_iter().chain(between).chain(exit).collect()
    }

    #[inline]
    pub(crate) fn zone_at(&self, slot: Slot) -> usize {
        self.job.zone_of.get(slot).map_or(0, |&zone| usize::from(zone))
    }

    #[inline]
    pub(crate) fn zone(&self, slot: Slot) -> &'a Zone {
        &self.job.zones[self.zone_at(slot)]
    }

    /// Whether a cell counts towards the networks' shares. One that is kept from an old map does not,
    /// but in a world it does, or each layer would add to the lines of the last.
    #[inline]
    pub(crate) fn has_share(&self, slot: Slot) -> bool {
        self.is_inland || self.wave.sets.has_many(self.limits[slot])
    }

    /// How many times the biomes at a cell halve a network's share.
    #[inline]
    pub(crate) fn scarcity(&self, network: usize, slot: Slot) -> u32 {
        let (usual, here) = (self.job.zones[0].shares[network], self.zone(slot).shares[network]);
        if usual > 2 * here + 1 { (usual / (here + 1)).ilog2() } else { 0 }
    }

    /// The pieces of positive weight at a cell.
    #[inline]
    pub(crate) fn positive(&self, slot: Slot) -> Set {
        self.positive[self.zone_at(slot)]
    }

    /// Whether no piece in play has weight 0 anywhere.
    pub(crate) fn is_all_positive(&self) -> bool {
        self.positive.iter().all(|&positive| self.wave.sets.within(self.allowed, positive))
    }

    /// Lets a cell hold only `pieces`. It is for [`Constraint::limit`].
    #[inline]
    pub(crate) fn limit(&mut self, slot: Slot, pieces: Set) {
        self.limits[slot] = self.wave.sets.and(self.limits[slot], pieces);
    }

    /// Works out the limits and the ties from the rules and the ports so far.
    pub(crate) fn set_limits(&mut self) {
        self.wave.twins = None;
        let ties = |network| Ties::new(self.is_whole(network));
        self.ties = (0..self.model.networks.len()).map(ties).collect();
        let stops = self.stops();
        self.ties[ROUTE].groups.extend((!stops.is_empty()).then_some(stops));
        for (slot, limit) in self.limits.iter_mut().enumerate() {
            *limit = if self.lattice.is_cell(slot) { self.allowed } else { Set::NONE };
        }
        (0..self.kept.len()).for_each(|slot| self.limit(slot, self.kept[slot]));
        self.rules().for_each(|rule| rule.limit(self));
        self.meter.spend(self.lattice.cell_count() / 8);
    }

    /// Forgets every choice. False if the rules alone leave some cell without a piece.
    pub(crate) fn reset(&mut self) -> bool {
        self.set_limits();
        (self.is_joined, self.objector) = (false, Rule::Sockets);
        if let Some(slot) = self.lattice.cells().find(|&slot| self.limits[slot].is_empty()) {
            self.wave.culprit = slot;
            return false;
        }
        self.wave.start(&self.limits, self.allowed);
        let is_sound = self.propagate();
        self.wave.commit();
        self.wave.shrink();
        is_sound
    }

    /// Takes a full grid as it is, whether or not it keeps the rules.
    pub(crate) fn load(&mut self, piece: impl Fn(Slot) -> usize) {
        self.set_limits();
        let mut domains = vec![Set::NONE; self.lattice.slot_count()];
        self.lattice.cells().for_each(|slot| domains[slot] = Set::only(piece(slot)));
        self.wave.load(&domains, Set::NONE);
        self.wave.commit();
    }

    /// Follows the consequences of the wave's changes. False on a contradiction, after which the
    /// caller must undo or start again.
    #[inline]
    pub(crate) fn propagate(&mut self) -> bool {
        self.wave.propagate() && self.is_admitted()
    }

    /// Like `propagate`, but only along a network's lines. On open ground nearly nothing else
    /// follows from a line, so the rest can wait until all are drawn.
    pub(crate) fn propagate_along(&mut self, network: usize) -> bool {
        self.wave.propagate_along(network) && self.is_admitted()
    }

    /// Whether the rules admit the cells that have come to lie within a tracked set.
    #[inline]
    fn is_admitted(&mut self) -> bool {
        while let Some(slot) = self.wave.tagged.pop() {
            let domain = self.wave.domain(slot);
            if let Some(rule) = self.rules().find(|rule| !rule.admits(self, slot, domain, &[])) {
                (self.wave.culprit, self.objector) = (slot, rule.rule());
                return false;
            }
        }
        true
    }

    /// Keeps only `pieces` in a cell, and propagates.
    #[inline]
    pub(crate) fn narrow(&mut self, slot: Slot, pieces: Set) -> bool {
        self.wave.restrict(slot, pieces) && self.propagate()
    }

    /// Like `narrow`, but a contradiction leaves the wave as it was.
    #[inline]
    pub(crate) fn try_narrow(&mut self, slot: Slot, pieces: Set) -> bool {
        let mark = self.wave.mark();
        self.narrow(slot, pieces) || {
            self.wave.undo(mark);
            false
        }
    }

    /// How far the rules are from being kept: see [`Constraint::strain`].
    pub(crate) fn strain(&mut self, open: &[Slot]) -> usize {
        self.rules().map(|rule| rule.strain(self, open)).sum()
    }

    /// Whether a rule that has to follow a network over the whole grid should do so now. The network
    /// must be unable to move in the `open` cells, and on a large grid it waits for the last look.
    pub(crate) fn is_due(&self, network: usize, open: &[Slot]) -> bool {
        let shape = |slot: Slot| self.model.networks[network].shape(self.strands(network, slot));
        self.is_joined
            && (self.is_closing || self.lattice.cell_count() <= 1024)
            && open.iter().all(|&slot| self.wave.must_be(slot, shape(slot)))
    }

    /// The level of the land at a cell, under `relief`.
    #[inline]
    pub(crate) fn land_level(&self, slot: Slot) -> Option<u8> {
        Some(level_of(self.job.fields.at(self.relief?, slot), self.model.pieces.levels))
    }

    /// The pieces that no rule would rather do without at a cell.
    #[inline]
    pub(crate) fn welcome(&mut self, slot: Slot) -> Set {
        if self.has_wishes { self.ask_wishes(slot) } else { self.wave.sets.all() }
    }

    fn ask_wishes(&mut self, slot: Slot) -> Set {
        self.rules().fold(self.wave.sets.all(), |left, rule| match rule.favours(self, slot) {
            Some(pieces) => self.wave.sets.favouring(left, pieces),
            None => left,
        })
    }

    /// One piece of a domain that is not empty: by weight, among those that the rules and the
    /// favourites prefer. Weight 0 comes last.
    #[inline]
    pub(crate) fn draw(&mut self, slot: Slot, domain: Set, roll: u64) -> usize {
        let (positive, welcome) = (self.positive(slot), self.welcome(slot));
        let (sets, mut wanted) = (&mut *self.wave.sets, domain);
        for preferred in [positive, welcome] {
            if preferred != sets.all() {
                wanted = sets.favouring(wanted, preferred);
            }
        }
        wanted = self.favourites.iter().fold(wanted, |left, &by| sets.favouring(left, by));
        let weights = &self.zone(slot).pieces[..];
        let options = self.wave.sets.list(wanted).iter().map(|&piece| usize::from(piece));
        let piece = dice::choose(roll, options, |piece| weights[piece]);
        let (pieces, sets) = (&self.model.pieces, &self.wave.sets);
        if pieces.levels == 1 || !pieces[piece].is_levelled() {
            return piece;
        }
        let usual = self
            .usual_level
            .or_else(|| self.land_level(slot))
            .and_then(|at| pieces.at_level(pieces.variants(piece)[0], at));
        usual.filter(|&usual| sets.contains(wanted, usual)).unwrap_or(piece)
    }

    /// The random number that belongs to a cell. It is the same in every area that holds the cell.
    #[inline]
    pub(crate) fn roll_at(&self, cell: Hex) -> u64 {
        dice::at(self.salt, cell.q, cell.r)
    }

    /// One of the variants of a decided cell's piece, by weight.
    #[inline]
    pub(crate) fn variant(&self, slot: Slot, cell: Hex) -> u16 {
        let (pieces, piece) = (&self.model.pieces, self.wave.piece(slot));
        let variants = pieces.variants(piece);
        if let &[variant] = variants {
            return variant;
        }
        let totals = pieces.totals_of(piece, &self.zone(slot).totals);
        variants[dice::choose_by_totals(dice::mix(!self.roll_at(cell)), totals)]
    }

    /// The same, among those that pass `test`.
    pub(crate) fn variant_among(&self, slot: Slot, cell: Hex, test: impl Fn(u16) -> bool) -> u16 {
        let variants = self.model.pieces.variants(self.wave.piece(slot));
        if let &[variant] = variants {
            return variant;
        }
        let weights = &self.zone(slot).variants;
        let options = variants.iter().filter(|&&variant| test(variant)).map(|&at| usize::from(at));
        dice::choose(dice::mix(!self.roll_at(cell)), options, |variant| weights[variant]) as u16
    }

    /// The strands of a network in a cell whose shape is settled.
    #[inline]
    pub(crate) fn strands(&self, network: usize, slot: Slot) -> Strands {
        self.model.networks[network].strands[self.wave.piece(slot)]
    }

    /// The strand that faces a side of a cell from the next one, if there is one.
    #[inline]
    pub(crate) fn facing(&self, network: usize, Gate { slot, side }: Gate) -> Option<Gate> {
        let (slot, side) = (self.lattice.beside(slot, side), opposite(side));
        let is_on = self.lattice.is_cell(slot) && self.strands(network, slot).of[side] != 0;
        is_on.then_some(Gate { slot, side })
    }

    /// The strands in other cells that the strand on a side touches.
    #[inline]
    pub(crate) fn links(&self, network: usize, at: Gate) -> impl Iterator<Item = Gate> + '_ {
        let own = sides(self.strands(network, at.slot).of[at.side]);
        own.filter_map(move |side| self.facing(network, Gate { side, ..at }))
    }

    /// Forgets which strands a flood has reached.
    pub(crate) fn restart_flood(&mut self, network: usize) {
        let each = self.model.networks[network].most_strands;
        self.strand_marks.restart(each * self.lattice.slot_count());
    }

    /// The entry of `strand_marks` for the strand on a side.
    #[inline]
    pub(crate) fn strand_number(&self, network: usize, at: Gate) -> usize {
        if !self.model.networks[network].has_crossings {
            return at.slot;
        }
        let strands = self.strands(network, at.slot);
        let nth = strands.iter().position(|strand| strand >> at.side & 1 == 1);
        nth.unwrap_or(0) * self.lattice.slot_count() + at.slot
    }
}
