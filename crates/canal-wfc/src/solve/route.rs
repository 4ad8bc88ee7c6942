//! The first stage: settling the ports, and laying the route from the entry, through the
//! waypoints, to the exit.

use super::canvas::Canvas;
use super::components::Components;
use super::course::{Course, impose, shape_of};
use super::detours::lengthen;
use super::model::ROUTE;
use super::paint::Stop;
use super::ports::Sites;
use super::retry::Remedy;
use super::router::{End, Start, Step, Trip, welcome};
use super::sets::Set;
use super::twins::Half;
use super::{Rule, Stage};
use crate::lattice::{Gate, Slot, opposite};

/// What a config asks of the route.
#[derive(Clone, Debug, Default)]
pub(crate) struct Itinerary {
    /// Whether there must be an entry and an exit, with a way between them.
    pub(crate) needs_path: bool,
    /// The entry and the exit that are given, and the heights of their sides.
    pub(crate) ports: [Option<Gate>; 2],
    pub(crate) heights: [Option<u8>; 2],
    pub(crate) waypoints: Vec<Slot>,
    /// The fewest cells in the route.
    pub(crate) least_length: usize,
    /// The most.
    pub(crate) most_length: Option<usize>,
    /// Whether a rule chooses the route's tiles, so that only its turns may be settled here.
    pub(crate) is_counted: bool,
    /// How far apart chosen ports should be.
    pub(crate) far: u32,
}

/// The steps that the wave now follows.
#[derive(Default)]
pub(crate) struct Route {
    pub(crate) steps: Vec<Step>,
    /// Whether only its turns are settled, and not yet its locks.
    pub(crate) is_loose: bool,
}

/// Applies the rules to a fresh wave, settles the ports and lays the route, if there is one.
pub(crate) fn open(canvas: &mut Canvas<'_>, sites: &Sites) -> Result<Route, Stop> {
    canvas.meter.enter(Stage::Routing);
    if canvas.kept.is_empty() {
        canvas.ports = canvas.job.itinerary.ports;
    }
    let most = canvas.job.itinerary.most_length.filter(|_| canvas.is_on(Rule::MaxPathLength));
    let is_steered = canvas.least_length() > 0 || most.is_some() || !canvas.waypoints().is_empty();
    // What is kept of an old map leaves its route little choice, and the later stages find that.
    let is_crystal = canvas.remedies.has(Remedy::Crystal);
    let is_routed = is_steered || is_crystal || !canvas.remedies.has(Remedy::NoRoute);
    let is_routed = is_routed && canvas.kept.is_empty();
    if !canvas.lacks_port()
        && (canvas.stops().is_empty() || canvas.ports.contains(&None) || !is_routed)
    {
        return canvas.reset().then(Route::default).ok_or(Stop::new(canvas.objector));
    }
    // Only crossings in most cells could make such a route, and no attempt gets near that.
    if canvas.least_length() > canvas.lattice.cell_count() * (1 + canvas.waypoints().len()) {
        return Err(Stop { rule: Rule::MinPathLength, is_hopeless: true });
    }
    // The ports of a symmetric map are twins, which the wave knows of once it has its limits.
    if canvas.wave.twins.is_none() && canvas.rules().any(|rule| rule.rule() == Rule::Symmetry) {
        canvas.set_limits();
    }
    let is_symmetric = canvas.wave.twins.is_some();
    let tries = match canvas.lacks_port() {
        _ if most.is_some() => 16,
        _ if canvas.is_hasty => 3,
        true if !is_steered => (100_000 / canvas.lattice.cell_count()).clamp(8, 60),
        _ => 6,
    };
    let (mut shortfalls, mut rule) = (0, Rule::EntryExitPath);
    for nth in 0..tries {
        let at_ends = nth < 3 && !canvas.remedies.has(Remedy::AnyPorts);
        let Some(ports) = sites.choose(canvas, at_ends).filter(|_| !canvas.meter.is_out()) else {
            continue;
        };
        // From the third try on, every other takes whichever port the tiles lead to.
        let roams = is_routed && !is_symmetric && (is_crystal || nth >= 2) && nth % 2 == 0;
        let free = (0..2).rfind(|&port| roams && !ports[port].1 && (port == 1 || !is_steered));
        canvas.ports = std::array::from_fn(|port| (free != Some(port)).then_some(ports[port].0));
        if !canvas.reset() {
            continue;
        } else if !is_routed {
            return Ok(Route::default());
        }
        let mut ends = ports.map(|port| port.0);
        ends.rotate_left(usize::from(free == Some(0)));
        let Some(steps) = survey(canvas, ends, free.map(|_| sites), nth) else {
            let [entry, exit] = canvas.job.itinerary.heights;
            rule = if entry.zip(exit).is_some_and(|(a, b)| a != b) { Rule::Levels } else { rule };
            continue;
        };
        // Where the network is dense, joining its strays may yet make the route longer.
        if most.is_some_and(|most| steps.len() > most) {
            rule = Rule::MaxPathLength;
            continue;
        }
        let least = canvas.least_length();
        if steps.len() < least && canvas.model.networks[ROUTE].is_sparse {
            // Luck does not make up for much more than the root of a length.
            shortfalls += ((least - steps.len()) / (3 * least.isqrt())).min(2);
            rule = Rule::MinPathLength;
            if shortfalls >= 2 {
                return Err(Stop { rule, is_hopeless: true });
            }
            continue;
        }
        if let Some((port, last)) = free.zip(steps.last()) {
            canvas.ports[port] = Some(Gate { slot: last.slot, side: last.leaves });
            if !canvas.reset() {
                continue;
            }
        }
        if let Some(route) = lay(canvas, steps, nth >= 2) {
            return Ok(route);
        }
    }
    Err(Stop::new(rule))
}

/// A course from one port to the other or, given `sites`, to any of them that is far enough.
fn survey(
    canvas: &mut Canvas<'_>,
    [first, last]: [Gate; 2],
    sites: Option<&Sites>,
    nth: usize,
) -> Option<Vec<Step>> {
    let lattice = canvas.lattice;
    let (mut laid, mut course) = (Components::new(lattice), Course::new(canvas, first));
    let half = Half::new(canvas, first.slot);
    let last = half.as_ref().map_or(last, |half| Gate { slot: half.middle[0], ..last });
    let is_last = |gate: Gate| match sites {
        _ if half.is_some() => half.as_ref().is_some_and(|half| half.ends_at(gate)),
        Some(sites) => {
            let distance = lattice.distance(lattice.hex(first.slot), lattice.hex(gate.slot));
            sites.apart.contains(&distance) && sites.contains(gate)
        }
        None => gate == last,
    };
    let is_straight = canvas.remedies.has(Remedy::Crystal) && nth.is_multiple_of(2);
    let pool = |canvas: &mut Canvas<'_>, slot: Slot| {
        let network = &canvas.model.networks[ROUTE];
        // If the welcome pieces have led nowhere, the rules must put up with others.
        let pool = if nth < 4 { welcome(canvas, slot) } else { canvas.wave.domain(slot) };
        match (is_straight, canvas.least_length()) {
            _ if half.as_ref().is_some_and(|half| !half.has(slot)) => Set::NONE,
            (true, _) => {
                canvas.wave.sets.and(pool, network.through[first.side][opposite(first.side)])
            }
            (_, 1..) => canvas.wave.sets.favouring(pool, network.plain),
            _ => pool,
        }
    };
    let trip = Trip::new(ROUTE, Start::At(&[]), End::Port(&is_last), last.slot);
    let trip = Trip { pool: &pool, is_thorough: true, ..trip };
    let mut stops = stops(canvas, first.slot, last.slot);
    if let Some(half) = &half {
        stops
            .iter_mut()
            .filter(|slot| !half.has(**slot))
            .for_each(|slot| *slot = canvas.wave.twin(*slot).unwrap_or(*slot));
    }
    let heights = canvas.job.itinerary.heights;
    // The route keeps out of each stop until its turn comes.
    stops.iter().chain([&last.slot]).for_each(|&slot| _ = canvas.router.taken.visit(slot, 1));
    for (leg, &aim) in stops.iter().enumerate() {
        if canvas.router.taken.get(aim) == Some(1) {
            // Each leg takes its part of the climb.
            let (done, left) = (leg + 1, stops.len() - leg);
            let part =
                |(a, b): (u8, u8)| (usize::from(a) * left + usize::from(b) * done) / (done + left);
            let height = heights[0].zip(heights[1]).map(|levels| part(levels) as u8);
            canvas.router.taken.unmark(aim);
            // A branch can reach a waypoint later, but a route through it is better.
            let trip = Trip { end: End::Near(0), aim, height, ..trip };
            (course.wander(canvas, &mut laid, trip) || nth >= 2).then_some(())?;
        }
    }
    canvas.router.taken.unmark(last.slot);
    let trip = Trip { height: heights[1].filter(|_| canvas.ports[0] == Some(first)), ..trip };
    let go = if nth < 2 && !is_straight { Course::wander } else { Course::extend };
    go(&mut course, canvas, &mut laid, trip).then_some(())?;
    // Lengths spread over the range that is asked for.
    let (least, most) = (canvas.least_length(), canvas.job.itinerary.most_length);
    let least = most
        .filter(|_| least > 0 && nth < 8)
        .map_or(least, |most| least + canvas.rng.index(most.min(2 * least) - least + 1));
    let parts = 1 + usize::from(half.is_some());
    let lengths = [least.div_ceil(parts), most.unwrap_or(usize::MAX) / parts];
    lengthen(canvas, &mut laid, &mut course, trip, (&stops, lengths));
    match &half {
        Some(half) => half.complete(canvas, course.steps),
        None => Some(course.steps),
    }
}

/// The cells that the route passes between its ports: the waypoints and, if it cannot branch, each
/// pin that must be on it, where that is least out of the way.
fn stops(canvas: &Canvas<'_>, first: Slot, last: Slot) -> Vec<Slot> {
    let (lattice, network) = (canvas.lattice, &canvas.model.networks[ROUTE]);
    let mut stops = [&[first], canvas.waypoints(), &[last]].concat();
    let sets = &canvas.wave.sets;
    if canvas.is_whole(ROUTE) && !sets.meets(canvas.allowed, network.forks) {
        let is_pinned = |&slot: &Slot| !sets.meets(canvas.limits[slot], network.bare);
        let apart = |a: Slot, b: Slot| lattice.distance(lattice.hex(a), lattice.hex(b));
        let has_land = sets.meets(canvas.allowed, network.bare);
        for pin in lattice.cells().filter(|slot| has_land && is_pinned(slot)).take(64) {
            let detour = |&at: &usize| {
                apart(stops[at - 1], pin) + apart(pin, stops[at]) - apart(stops[at - 1], stops[at])
            };
            stops.insert((1..stops.len()).min_by_key(detour).unwrap_or(1), pin);
        }
    }
    stops.retain(|&slot| slot != first && slot != last);
    stops
}

/// Makes the wave follow the route. With `may_skip`, a few cells that refuse it are left to be
/// joined later.
fn lay(canvas: &mut Canvas<'_>, mut steps: Vec<Step>, may_skip: bool) -> Option<Route> {
    let network = &canvas.model.networks[ROUTE];
    let needs_locks = canvas.job.itinerary.heights.iter().all(Option::is_some);
    canvas.wave.commit();
    let start = canvas.wave.mark();
    // Where a rule has its own ideas of the tiles on the route, it gets to say before the locks are
    // settled. A dense network's are left to the fill.
    let is_drawn = network.is_sparse && !canvas.remedies.has(Remedy::NoLines);
    let is_open = canvas.job.itinerary.is_counted || !network.rooms.is_empty();
    if is_drawn
        && (needs_locks || !is_open)
        && impose(canvas, ROUTE, &steps)
        && (needs_locks || canvas.strain(&[]) == 0)
    {
        return Some(Route { steps, is_loose: false });
    }
    canvas.wave.undo(start);
    let is_sealed = canvas.least_length() > 0 && !network.is_sparse;
    let mut spare = if may_skip { 2 + steps.len() / 8 } else { 1 };
    steps.retain(|&step| {
        let (piece, shape) = (&canvas.model.pieces[step.piece], shape_of(canvas, ROUTE, step));
        let pieces = match piece.height(step.enters) != piece.height(step.leaves) {
            true if needs_locks => Set::only(step.piece),
            _ if is_sealed => canvas.wave.sets.favouring(shape, network.plain),
            _ => shape,
        };
        let is_laid = spare > 0 && canvas.try_narrow(step.slot, pieces);
        spare = spare.saturating_sub(usize::from(!is_laid));
        is_laid
    });
    (spare > 0).then_some(Route { steps, is_loose: true })
}
