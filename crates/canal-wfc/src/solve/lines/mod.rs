//! Drawing the sparse networks before the ground around them.
//!
//! Ground that is placed first boxes a line in, so lines would end long before their weights say.
//! Here each *stub*, a side where a network must go on, is led to what it has to be joined to. Then
//! spurs and loops are added where there is most room, until the network has its share of the
//! cells. All this only shapes the map: the later stages make it keep the rules.

mod districts;
mod drawing;
mod growth;
mod rooms;

use self::drawing::Drawing;
use super::canvas::Canvas;
use super::course::akin;
use super::join::rule_of;
use super::model::ROUTE;
use super::paint::Stop;
use super::repair::Patch;
use super::retry::Remedy;
use super::route::Route;
use super::router::Step;
use super::sets::Set;
use super::wave::Mark;
use crate::lattice::Slot;

/// The patches that are opened again where the ground cannot be cleared: the radius, and whether the
/// lines in it stay.
const REOPENINGS: [(usize, bool); 6] =
    [(1, true), (3, true), (2, false), (6, true), (5, false), (12, false)];

pub(crate) struct Lines<'a> {
    drawings: Vec<Drawing<'a>>,
    /// The steps of the route whose locks are yet to be settled.
    loose: Vec<Step>,
}

impl<'a> Lines<'a> {
    /// Takes stock of the route, and of whatever else the wave holds already.
    pub(crate) fn new(canvas: &mut Canvas<'a>, route: Route) -> Self {
        let is_drawn = |&network: &usize| {
            canvas.model.networks[network].is_sparse
                && !canvas.ties[network].is_settled
                && !canvas.remedies.has(Remedy::NoLines)
        };
        let networks = (0..canvas.ties.len()).filter(is_drawn);
        let drawings = networks.map(|network| Drawing::new(canvas, network)).collect();
        let mut lines = Self { drawings, loose: Vec::new() };
        if let Some(drawing) = lines.drawings.first_mut().filter(|first| first.network == ROUTE) {
            drawing.note(canvas, &route.steps);
            lines.loose = if route.is_loose { route.steps } else { Vec::new() };
        }
        for drawing in &mut lines.drawings {
            drawing.take_stock(canvas);
        }
        // A room would be a short cut on a route that has to be long.
        let is_free = canvas.least_length() == 0 && !canvas.model.networks[ROUTE].rooms.is_empty();
        for stretch in lines.loose.clone().chunks_exact(rooms::STRETCH).filter(|_| is_free) {
            if let Some(start) = rooms::along(canvas, stretch) {
                lines.adopt(canvas, start);
            }
        }
        lines
    }

    /// Whether a cell could take one of `pieces`. A network that cannot branch has them only where it
    /// runs already.
    fn may_plant(&self, canvas: &Canvas<'_>, slot: Slot, pieces: Set) -> bool {
        let reaches = |drawing: &Drawing<'_>| {
            canvas.wave.sets.meets(pieces, canvas.model.networks[drawing.network].bare)
                || !drawing.is_closed(canvas)
                || drawing.laid.sides(slot) != 0
        };
        canvas.wave.may_be(slot, pieces)
            && !canvas.wave.must_be(slot, pieces)
            && self.drawings.iter().all(reaches)
    }

    /// The cells at which to try planting `pieces`, in order.
    pub(crate) fn sites(&self, canvas: &mut Canvas<'_>, pieces: Set) -> Vec<Slot> {
        let cells = canvas.lattice.cells();
        let mut sites: Vec<Slot> =
            cells.filter(|&slot| self.may_plant(canvas, slot, pieces)).collect();
        canvas.rng.shuffle(&mut sites);
        // A bridge is best put over a line that is there already.
        let needs = |it: &&Drawing<'_>| {
            !canvas.wave.sets.meets(pieces, canvas.model.networks[it.network].bare)
        };
        let is_crossing = self.drawings.iter().filter(needs).count() > 1;
        // Beside the boundary or a line, there may be no room to lead its stubs away.
        sites.sort_by_cached_key(|&slot| {
            let mut near = (0..6).map(|side| canvas.lattice.beside(slot, side));
            let is_busy = |drawing: &Drawing<'_>, near: Slot| {
                !canvas.lattice.is_cell(near)
                    || canvas.lattice.boundary(near) != 0
                    || (drawing.laid.sides(near) != 0 && drawing.laid.sides(slot) == 0)
            };
            let is_laid = self.drawings.iter().any(|drawing| drawing.laid.sides(slot) != 0);
            (
                near.any(|near| self.drawings.iter().any(|drawing| is_busy(drawing, near))),
                is_crossing && !is_laid,
            )
        });
        sites
    }

    /// Puts one of `pieces` in a cell, if that brings the rules nearer to being kept, and leads on
    /// any lines that it has.
    pub(crate) fn plant(&mut self, canvas: &mut Canvas<'_>, slot: Slot, pieces: Set) -> bool {
        canvas.wave.commit();
        let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
        let is_planted = self.may_plant(canvas, slot, pieces)
            && canvas.narrow(slot, pieces)
            && self.drawings.iter_mut().all(|drawing| drawing.settle(canvas, slot))
            && canvas.strain(&[]) < strain;
        if !is_planted {
            canvas.wave.undo(start);
            return false;
        }
        self.adopt(canvas, start);
        self.lead_stubs(canvas);
        true
    }

    /// Draws the rest of each network, and has the rest of the grid do without them. Gives the cells
    /// where networks meet.
    pub(crate) fn draw(mut self, canvas: &mut Canvas<'_>) -> Result<Vec<Slot>, Stop> {
        if self.drawings.is_empty() {
            return Ok(Vec::new());
        }
        self.settle_route(canvas);
        self.lead_stubs(canvas);
        let stranded =
            self.drawings.iter_mut().find_map(|it| Some((it.network, it.stranded(canvas)?)));
        if let Some((network, slot)) = stranded.filter(|_| canvas.is_hasty && !canvas.needs_path())
        {
            canvas.wave.culprit = slot;
            return Err(Stop::new(rule_of(canvas, network)));
        }
        for nth in 0..self.drawings.len() {
            let is_wanted = !canvas.remedies.is_plain() && !canvas.remedies.has(Remedy::NoGrowth);
            let mut rooms =
                is_wanted.then(|| rooms::Rooms::new(canvas, &self.drawings[nth])).flatten();
            while let Some(start) =
                rooms.as_mut().and_then(|rooms| rooms.add(canvas, &self.drawings[nth]))
            {
                self.adopt(canvas, start);
            }
            self.lead_stubs(canvas);
        }
        let grows = !canvas.remedies.is_plain() && !canvas.remedies.has(Remedy::NoGrowth);
        for nth in 0..if grows { self.drawings.len() } else { 0 } {
            let mut growth = growth::Growth::new(canvas, &self.drawings[nth]);
            while let Some(start) = growth.add_line(canvas, &mut self.drawings[nth]) {
                self.adopt(canvas, start);
                self.lead_stubs(canvas);
            }
        }
        let laid = self.drawings.into_iter().map(|it| (it.network, it.laid.into_sides()));
        let laid: Vec<(usize, Vec<u8>)> = laid.collect();
        let mut meetings = clear_ground(canvas, &laid).ok_or(Stop::new(canvas.objector))?;
        canvas.favourites.extend(laid.iter().map(|it| canvas.model.networks[it.0].exactly[0]));
        canvas.rng.shuffle(&mut meetings);
        Ok(meetings)
    }

    /// Takes in whatever the changes since `start` have forced on any network.
    fn adopt(&mut self, canvas: &mut Canvas<'_>, start: Mark) {
        let changed: Vec<Slot> = canvas.wave.changed_since(start).collect();
        for drawing in &mut self.drawings {
            changed.iter().for_each(|&slot| drawing.adopt(canvas, slot));
        }
    }

    fn lead_stubs(&mut self, canvas: &mut Canvas<'_>) {
        while let Some(nth) = self.drawings.iter().position(Drawing::has_stubs) {
            if self.drawings[nth].network == ROUTE {
                self.settle_route(canvas);
            }
            if let Some(start) = self.drawings[nth].lead_stub(canvas) {
                self.adopt(canvas, start);
            }
        }
    }

    /// Draws the locks along a loose route.
    fn settle_route(&mut self, canvas: &mut Canvas<'_>) {
        let network = &canvas.model.networks[ROUTE];
        for step in std::mem::take(&mut self.loose) {
            let (domain, sets) = (canvas.wave.domain(step.slot), &mut *canvas.wave.sets);
            let plain = sets.favouring(domain, network.exactly[usize::from(step.sides())]);
            let mut options = sets.favouring(plain, network.alone);
            while !options.is_empty() {
                let roll = canvas.rng.next_u64();
                let piece = canvas.draw(step.slot, options, roll);
                let pieces = akin(canvas, domain, piece, step.sides());
                if canvas.try_narrow(step.slot, pieces) {
                    break;
                }
                let tried = canvas.wave.sets.or(pieces, Set::only(piece));
                options = canvas.wave.sets.without(options, tried);
            }
        }
    }
}

/// Keeps each network to what has been laid, and only then propagates to the ground beside the
/// lines, since far fewer different sets arise so. Where that leaves a cell with nothing, the
/// cells around it are opened again for the fill. Gives the cells where networks meet.
fn clear_ground(canvas: &mut Canvas<'_>, laid: &[(usize, Vec<u8>)]) -> Option<Vec<Slot>> {
    let (lattice, model, drawn) = (canvas.lattice, canvas.model, canvas.wave.domains().to_vec());
    // The last domain that no line is laid in, and what became of it.
    let (mut plain, mut meetings) = ([Set::NONE; 2], Vec::new());
    for slot in lattice.cells() {
        let lines = laid.iter().filter(|(_, sides)| sides[slot] != 0).count();
        let is_plain = lines == 0;
        if lines > 1 {
            meetings.push(slot);
        }
        let part = match plain {
            [domain, part] if is_plain && domain == drawn[slot] => part,
            _ => laid.iter().fold(drawn[slot], |domain, (network, sides)| {
                let exactly = model.networks[*network].exactly[usize::from(sides[slot])];
                canvas.wave.sets.favouring(domain, exactly)
            }),
        };
        plain = if is_plain { [drawn[slot], part] } else { plain };
        canvas.wave.set(slot, part);
        canvas.wave.commit();
    }
    for slot in lattice.cells() {
        if !canvas.wave.has_news(slot) {
            continue;
        }
        canvas.wave.commit();
        let start = canvas.wave.mark();
        canvas.wave.touch(slot);
        if canvas.propagate() {
            continue;
        }
        let core = [slot, canvas.wave.culprit];
        REOPENINGS.into_iter().find(|&(radius, keeps_lines)| {
            canvas.wave.undo(start);
            let patch = Patch::around(canvas, core, radius);
            canvas.meter.spend(patch.len());
            patch.reopen(
                canvas,
                |canvas, at| if keeps_lines { &drawn } else { &canvas.limits }[patch.cells[at]],
            )
        })?;
    }
    Some(meetings)
}
