//! Taking in the position, and planning for each unit in turn.

use hexgeo::Rng;

use super::aims::{Aims, Duty};
use super::field::{Field, Goal};
use super::intel::{Foe, far_side, find_foes};
use super::network::Network;
use super::orders::obeys;
use super::plan::{Options, Plan, WORTHWHILE};
use super::policy::{Candidate, pick, shortlist};
use super::role::Role;
use super::stance::Stance;
use super::surroundings::Surroundings;
use super::weights::Weights;
use crate::rules::UnitType;
use crate::state::{CastlePiece, Cell, Tile};
use crate::{Class, Command, Pos, State};

/// Plans for the units of the player to move. It keeps its memory from one use to the next.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    pub(super) weights: Weights,
    seed: u64,
    /// In a large army: the cell whose neighbourhood alone is minded.
    focus: Option<Cell>,
    foes: Vec<Foe>,
    aims: Aims,
    /// The way to the army's goals, and whether it has been laid since they were last picked.
    common: (Field, bool),
    /// The way to a castle that is to be stormed, laid with `common`, and whether there is one.
    way_in: (Field, bool),
    /// The way for one unit's duty, and whose that is.
    special: (Field, Option<usize>),
    surroundings: Surroundings,
    scratch: Scratch,
}

/// Memory that is kept only to be used again.
#[derive(Clone, Debug, Default)]
struct Scratch {
    destinations: Vec<(Cell, u32)>,
    plans: Vec<Plan>,
    danger: Field,
}

impl Planner {
    /// The seed decides where it patrols.
    pub(super) fn new(seed: u64) -> Self {
        Self {
            weights: *Weights::tuned(),
            seed,
            focus: None,
            foes: Vec::new(),
            aims: Aims::default(),
            common: Default::default(),
            way_in: Default::default(),
            special: Default::default(),
            surroundings: Surroundings::default(),
            scratch: Scratch::default(),
        }
    }

    /// Takes in the enemy, everywhere or around one cell, and picks the goals.
    pub(super) fn survey(&mut self, state: &State, focus: Option<Cell>) {
        self.focus = focus;
        find_foes(state, focus, &mut self.foes);
        self.aims.review(state, &self.weights, &self.foes);
        (self.common.1, self.special.1) = (false, None);
    }

    /// The units that take orders, in a good order to act in: scouts first, then those that can pin
    /// an enemy for the others to shoot at in safety, and of each kind the foremost.
    pub(super) fn order(&self, state: &State) -> Vec<usize> {
        let player = state.current_player();
        let camp = self.aims.goals.is_empty().then(|| far_side(state, player));
        let placed =
            state.army(player).filter(|(_, piece)| !piece.routed).filter_map(|(unit, piece)| {
                let (cell, goals) = (piece.cell()?, self.aims.goals.iter().map(|goal| goal.cell));
                let distance =
                    goals.chain(camp).map(|goal| state.shape().distance(cell, goal)).min();
                let is_last = matches!(self.aims.duty(unit), Some(Duty::Travel(_) | Duty::Hide));
                Some(((is_last, Role::of(state.table(piece)).min(Role::Shooter), distance), unit))
            });
        let mut units: Vec<_> = placed.collect();
        units.sort_unstable();
        units.into_iter().map(|(_, unit)| unit).collect()
    }

    /// A plan's score, with the points by which its unit goes before the others.
    pub(super) fn priority(&self, state: &State, unit: usize, plan: Plan) -> i32 {
        let table = state.table(&state.pieces[unit]);
        let scouts = self.foes.is_empty() && Role::of(table) == Role::Rider;
        let waits = self.aims.escorted == Some(unit);
        let role = self.weights.role(table);
        let usual = if plan.action.is_some() { role.eagerness } else { role.restlessness };
        plan.score + usual + 1000 * (i32::from(scouts) - i32::from(waits))
    }

    /// The unit's best plan, if any is worthwhile.
    pub(super) fn best(&mut self, state: &State, unit: usize) -> Option<Plan> {
        let mut best: Option<Plan> = None;
        self.with_stance(state, unit, |stance, scratch| {
            offer_all(stance, &mut scratch.destinations, |plan| {
                if plan.score > best.map_or(WORTHWHILE - 1, |best| best.score) {
                    best = Some(plan);
                }
            })
        });
        best
    }

    /// The unit's best few plans, with the policy network's opinion of each. A turn on the spot is not
    /// among them.
    pub(super) fn shortlist(
        &mut self,
        state: &State,
        unit: usize,
        policy: &Network,
    ) -> Vec<Candidate> {
        self.scratch.plans.clear();
        let candidates =
            self.with_stance(state, unit, |stance, Scratch { destinations, plans, danger }| {
                offer_all(stance, destinations, |plan| plans.push(plan));
                shortlist(stance, plans, policy, danger)
            });
        candidates.unwrap_or_default()
    }

    /// As [`best`](Self::best), but with that opinion.
    pub(super) fn choose(&mut self, state: &State, unit: usize, policy: &Network) -> Option<Plan> {
        let plan = Some(pick(&self.shortlist(state, unit, policy))).filter(|&it| it != Plan::IDLE);
        let turns = |plan: &Plan| matches!(plan.action, Some(Command::Rotate { .. }));
        plan.or_else(|| self.scratch.plans.iter().copied().find(turns))
    }

    /// Takes in what bears on a unit, unless it plainly can do no more, and lends that.
    fn with_stance<T>(
        &mut self,
        state: &State,
        unit: usize,
        work: impl FnOnce(&Stance<'_>, &mut Scratch) -> T,
    ) -> Option<T> {
        let cell = Options::exist(state, unit)?;
        let has_own_way = self.find_own_way(state, unit, cell);
        let is_laid = self.common.1 && self.common.0.serves(state, state.pos(cell));
        if !has_own_way && !is_laid {
            self.find_common_way(state, cell);
        }
        let Self { weights, foes, aims, surroundings, .. } = self;
        let field = if has_own_way { &self.special.0 } else { &self.common.0 };
        let way_in = (self.way_in.1 && !has_own_way).then_some(&self.way_in.0);
        surroundings.take_in(state, weights, aims, foes, unit);
        let stance = Stance::new(state, weights, aims, field, way_in, surroundings, unit);
        Some(work(&stance, &mut self.scratch))
    }

    /// Lays the way for a unit's duty, or over ground that only its type can cross, and says whether it
    /// has one.
    fn find_own_way(&mut self, state: &State, unit: usize, cell: Cell) -> bool {
        let (goal, walker) = (|cell| Goal { cell, cost: 0 }, state.table(&state.pieces[unit]));
        let goals: Vec<Goal> = match self.aims.duty(unit) {
            None if walker.goes_as(state.rules().table(Class::Warrior.into())) => return false,
            _ if self.special.1 == Some(unit) && self.special.0.serves(state, state.pos(cell)) => {
                return true;
            }
            None => {
                lay_way(
                    &mut self.special.0,
                    state,
                    walker,
                    cell,
                    &self.aims,
                    self.weights.jam,
                    self.seed,
                );
                self.special.1 = Some(unit);
                return true;
            }
            Some(Duty::Hold(cell) | Duty::Guard(cell) | Duty::Post(cell)) => vec![goal(cell)],
            Some(Duty::Travel(objective)) => {
                let hexes = state.objectives()[objective].hexes();
                hexes.iter().map(|&pos| goal(state.shape().cell(pos))).collect()
            }
            Some(Duty::Hide) => {
                let own = |it: &&CastlePiece| it.standing && it.player == state.current_player();
                state.castles.iter().filter(own).map(|castle| goal(castle.cell)).collect()
            }
        };

        self.special.0.lay(state, walker, state.pos(cell));
        self.special.0.mind_friends(state, self.weights.jam);
        self.special.0.seek(state, walker, cell, &goals);
        self.special.1 = Some(unit);
        true
    }

    /// Lays the way for the units that walk as warriors do.
    fn find_common_way(&mut self, state: &State, cell: Cell) {
        let walker = state.rules().table(Class::Warrior.into());
        self.common.1 = true;
        self.way_in.1 = self.aims.storm.and(self.aims.prize).is_some_and(|castle| {
            self.way_in.0.lay(state, walker, state.pos(cell));
            self.way_in.0.seek(state, walker, cell, &[Goal { cell: castle, cost: 0 }])
        });
        lay_way(&mut self.common.0, state, walker, cell, &self.aims, self.weights.jam, self.seed);
    }

    /// In a simulation: carries out a plan as far as it stays legal.
    pub(super) fn carry_out(&mut self, state: &mut State, plan: Plan) {
        let _ = plan.commands().try_for_each(|command| state.apply(command));
        find_foes(state, self.focus, &mut self.foes);
    }

    /// In a simulation: lets a unit do all that it finds worthwhile. Gives the number of plans made.
    pub(super) fn play_unit(&mut self, state: &mut State, unit: usize) -> u32 {
        const MOST_PLANS: u32 = 4;
        for made in 0..MOST_PLANS {
            if state.outcome().is_some() || !state.pieces[unit].is_alive() {
                return made;
            }
            let Some(plan) = self.best(state, unit) else { return made + 1 };
            self.carry_out(state, plan);
            if matches!(plan.action, Some(Command::Rotate { .. })) {
                return made + 1;
            }
        }
        MOST_PLANS
    }
}

/// Offers each of a unit's plans that its orders allow. The first command of each is legal.
fn offer_all(
    stance: &Stance<'_>,
    destinations: &mut Vec<(Cell, u32)>,
    mut offer: impl FnMut(Plan),
) {
    let is_posted = matches!(stance.duty, Some(Duty::Post(_)));
    Options::offer_all(stance, destinations, |plan| {
        if !is_posted || plan.commands().all(|command| obeys(stance.state, command, true)) {
            offer(plan);
        }
    });
}

/// Lays the way from a cell to the army's goals, or else to unexplored ground, or else on a patrol.
fn lay_way(
    field: &mut Field,
    state: &State,
    walker: &UnitType,
    cell: Cell,
    aims: &Aims,
    jam: [i32; 2],
    seed: u64,
) {
    let (player, size) = (state.current_player(), state.board_size());
    let is_open = |tile: &Tile| walker.can_stand(tile.known[player.index()]);
    field.lay(state, walker, state.pos(cell));
    field.mind_friends(state, jam);
    if field.seek(state, walker, cell, &aims.goals) || aims.can_wait {
        return;
    }
    // With no way to any goal, a boat goes as near to one as it can. The others first look for a way.
    let nearest = aims.goals.iter().min_by_key(|goal| state.shape().distance(cell, goal.cell));
    let approach = |field: &mut Field| {
        nearest.is_some_and(|goal| field.sweep(state, cell, goal.cell, is_open))
    };
    if (walker.figures.enters_only.is_some() && approach(field))
        || field.sweep(state, cell, far_side(state, player), |tile| !tile.is_explored_by(player))
        || (walker.figures.range > 1 && approach(field))
    {
        return;
    }
    let leg = state.turn() / (1 + (size.width() + size.height()) / 12);
    let mut rng = Rng::new(seed).with_stream(1 << 62 | u64::from(leg) << 1 | player.index() as u64);
    let waypoint = Pos::new(rng.below(size.width()) as i32, rng.below(size.height()) as i32);
    let goal = Goal { cell: state.shape().cell(waypoint), cost: 0 };
    if field.contains(waypoint) || !field.seek(state, walker, cell, &[goal]) {
        field.sweep(state, cell, goal.cell, |tile| !tile.is_watched_by(player) && is_open(tile));
    }
}
