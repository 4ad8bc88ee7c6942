//! Making attempts until one succeeds, and what each does differently from the last.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::paint::{Stop, paint};
use super::ports::Sites;
use super::repair::{Outcome, drop_weightless};
use super::sets::Set;
use super::{Cause, Rule, dice, proof};

/// One way in which an attempt can differ from a first one. Each makes a plainer map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// Fills in [one front that closes](super::order::inward).
    Inward,
    /// Fills in [one front that spreads](super::order::outward).
    Outward,
    /// Fills [row by row](super::order::rows).
    Rows,
    /// Chooses the ports anywhere on the rim, and not at the ends of the grid.
    AnyPorts,
    /// Lays no route. The ports are joined like any other water.
    NoRoute,
    /// Leaves sparse networks to the fill.
    NoLines,
    /// Draws no line that nothing asks for.
    NoGrowth,
    /// Ends a line only where it must. That leaves loops, which are easy to splice.
    NoDeadEnds,
    /// Keeps water off the boundary where it need not be, since that is an end too.
    Landlocked,
    /// Keeps tiles that have a maximum count out of every cell that can do without them.
    Withhold,
    /// Leaves minimum counts to be met by repairs.
    NoPlanting,
    /// Takes the plainest tile each time, and varies the map afterwards.
    Plain,
    /// The same for tiles that fill a large grid only like a crystal: a straight route, and the
    /// same few tiles everywhere.
    Crystal,
}

use Remedy::{
    AnyPorts, Crystal, Inward, Landlocked, NoDeadEnds, NoLines, NoPlanting, NoRoute, Outward,
    Plain, Rows, Withhold,
};

/// For each kind of failure, the remedies to take after its first time, its second, and so on.
///
/// Nothing tells in advance which remedy a set needs, so the mildest come first. Each row ends with
/// none and starts again, since a failure may have been bad luck. An attempt takes the remedies of
/// all rows together.
const REMEDIES: [(&[Rule], &[&[Remedy]]); 4] = [
    (
        &[Rule::Sockets, Rule::Spacing],
        &[
            &[Outward],
            &[Inward],
            &[Rows, NoLines],
            &[Inward, NoRoute, NoLines],
            &[Rows, Plain],
            &[Rows, Crystal],
            &[],
        ],
    ),
    (
        &[Rule::EntryExitPath, Rule::Levels, Rule::Waypoints],
        &[&[AnyPorts], &[AnyPorts, NoRoute], &[]],
    ),
    (
        &[Rule::SingleWaterComponent, Rule::Networks, Rule::MinPathLength],
        &[&[], &[NoDeadEnds, Landlocked], &[AnyPorts, NoLines], &[Plain], &[NoDeadEnds, AnyPorts]],
    ),
    (
        &[Rule::Counts],
        &[&[Withhold], &[NoPlanting], &[Withhold, NoPlanting], &[Withhold, Plain], &[], &[NoLines]],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Remedies(u16);

impl Remedies {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Self(self.0 | 1 << remedy as u16)
    }

    #[inline]
    pub(crate) fn has(self, remedy: Remedy) -> bool {
        self.0 >> remedy as u16 & 1 == 1
    }

    /// Whether none is there for a failure.
    pub(crate) fn is_untroubled(self) -> bool {
        self.with(Remedy::NoGrowth) == Self::NONE.with(Remedy::NoGrowth)
    }

    /// Whether the weights are given up.
    pub(crate) fn is_plain(self) -> bool {
        self.has(Plain) || self.has(Crystal)
    }
}

/// Failed attempts, by the rule that stopped them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Failures(BTreeMap<Rule, u32>);

impl Failures {
    pub(crate) fn add(&mut self, rule: Rule) {
        *self.0.entry(rule).or_default() += 1;
    }

    pub(crate) fn total(&self) -> u32 {
        self.0.values().sum()
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.0.contains_key(&rule)
    }

    /// The rule that stopped the most.
    pub(crate) fn commonest(&self) -> Rule {
        self.0.iter().max_by_key(|found| found.1).map_or(Rule::Sockets, |found| *found.0)
    }

    pub(crate) fn remedies(&self) -> Remedies {
        let of_row = |(rules, row): &(&[Rule], &'static [&'static [Remedy]])| {
            let times: u32 = rules.iter().filter_map(|rule| self.0.get(rule)).sum();
            times.checked_sub(1).map_or(&[][..], |nth| row[nth as usize % row.len()])
        };
        REMEDIES.iter().flat_map(of_row).copied().fold(Remedies::NONE, Remedies::with)
    }
}

/// A failure counts against `max_attempts` only once this many steps have gone into it. Stiff tiles
/// fail early and cheaply, and it is the number of fresh starts that gets them through.
const LEAST_EFFORT: u64 = 250_000;

/// Why there is no map.
pub(crate) enum Failure {
    Impossible(Cause),
    OutOfBudget(Failures),
}

/// Makes one attempt, with the remedies for the failures so far and `more`.
pub(crate) fn attempt(
    canvas: &mut Canvas<'_>,
    sites: &Sites,
    failures: &mut Failures,
    more: &[Remedy],
) -> Result<(), Stop> {
    canvas.remedies = more.iter().copied().fold(failures.remedies(), Remedies::with);
    canvas.meter.allow(canvas.budget);
    if failures.total() > 0 {
        canvas.salt = dice::mix(canvas.salt);
    }
    let was_landlocked = canvas.is_landlocked;
    canvas.is_landlocked |= canvas.remedies.has(Landlocked);
    let result = paint(canvas, sites).inspect_err(|stop| failures.add(stop.rule));
    canvas.is_landlocked = was_landlocked;
    canvas.meter.allow(u64::MAX);
    result
}

/// Paints the canvas, and gives the number of the attempt that did; or else says why not.
pub(crate) fn solve(canvas: &mut Canvas<'_>, most: u32) -> Result<u32, Failure> {
    let mut failures = Failures::default();
    let (mut cause, mut is_exhausted) = (None, false);
    let mut open = Vec::new();
    for (rank, family) in proof::families(canvas).into_iter().enumerate() {
        let most = if !open.is_empty() && rank > 1 { most.div_ceil(4) } else { most };
        match solve_with(canvas, family, most, &mut failures) {
            Verdict::Solved => return Ok(failures.total() + 1),
            Verdict::Refuted(None) => is_exhausted = true,
            Verdict::Refuted(found) => cause = cause.or(found),
            Verdict::Open => open.push(family),
        }
    }
    let may_be_short =
        canvas.kept.is_empty() && canvas.waypoints().is_empty() && canvas.least_length() == 0;
    for &family in open.iter().filter(|_| may_be_short) {
        proof::admit(canvas, family);
        if proof::short_canal(canvas) {
            return Ok(failures.total() + 1);
        }
    }
    Err(match cause {
        _ if !open.is_empty() => Failure::OutOfBudget(failures),
        Some(cause) if !is_exhausted => Failure::Impossible(cause),
        _ => Failure::Impossible(proof::blame_exhaustion(canvas)),
    })
}

/// What came of trying one family of wet pieces.
enum Verdict {
    Solved,
    /// Proved impossible; without a cause if by trying everything.
    Refuted(Option<Cause>),
    Open,
}

fn solve_with(canvas: &mut Canvas<'_>, family: Set, most: u32, failures: &mut Failures) -> Verdict {
    proof::admit(canvas, family);
    let (cells, far) = (canvas.lattice.cell_count(), canvas.job.itinerary.far);
    let mut sites = Sites::new(canvas);
    // Every try counts here, however cheap, so that each brings on the next remedy.
    let mut tries = Failures::default();
    canvas.meter.progress.attempt = failures.total() + 1;
    // Most plain requests succeed at once, and need not pay for the search for a proof.
    if !canvas.job.rules.iter().any(|rule| rule.is_demanding()) && canvas.kept.is_empty() {
        canvas.is_hasty = true;
        let result = attempt(canvas, &sites, &mut tries, &[]);
        canvas.is_hasty = false;
        match result {
            Ok(()) => return Verdict::Solved,
            // A glance at two pairs of ports says nothing of the rest.
            Err(stop) if stop.rule == Rule::EntryExitPath => tries = Failures::default(),
            Err(_) => {}
        }
    }
    if let Some(cause) = proof::refute(canvas, family, &mut sites) {
        return Verdict::Refuted(Some(cause));
    }
    // A tiny grid is searched faster than it is attempted again.
    let (most, effort) = if cells <= 12 { (1, 0) } else { (most, LEAST_EFFORT) };
    let (mut is_open, mut is_hopeless) = (false, false);
    for (is_near, most) in [(false, most), (true, most.div_ceil(2))] {
        if is_near && (sites.all.is_empty() || far < 2) {
            break;
        }
        for left in (1..=most).rev() {
            if is_hopeless || canvas.meter.is_cancelled() {
                break;
            }
            canvas.meter.progress.attempt = failures.total() + 1;
            let enough = canvas.meter.spent() + effort;
            // The last attempts ask for the least: a short canal in plain country.
            let more: &[Remedy] = match left {
                _ if !is_near => &[],
                ..=2 => &[AnyPorts, Plain],
                _ => &[AnyPorts],
            };
            if is_near {
                sites.apart = 1..=(2 << left.min(8)).min(far - 1);
            }
            let stop = loop {
                let Err(stop) = attempt(canvas, &sites, &mut tries, more) else {
                    return Verdict::Solved;
                };
                canvas.meter.spend(cells.max(1000));
                if stop.is_hopeless || canvas.meter.spent() >= enough || canvas.meter.is_cancelled()
                {
                    break stop;
                }
            };
            failures.add(stop.rule);
            is_hopeless = stop.is_hopeless;
            let nth = most - left;
            if cells > 12
                && !is_near
                && !is_hopeless
                && let Some(cause) = proof::refute_at_length(canvas, family, nth, left == 1)
            {
                return Verdict::Refuted(Some(cause));
            }
        }
        sites.apart = if is_near { 1..=far - 1 } else { sites.apart };
        match proof::search_all(canvas, &sites) {
            Outcome::Found => {
                drop_weightless(canvas);
                return Verdict::Solved;
            }
            Outcome::Exhausted => {}
            Outcome::GaveUp => is_open = true,
        }
    }
    if is_open { Verdict::Open } else { Verdict::Refuted(None) }
}
