//! The slow twin of the battle odds: every face of every die, and every ship for each die.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use eclipse_map::hexgeo::Rng;
use eclipse_map::*;

/// For each kind as listed, the damage that it takes to destroy each ship, in ascending order.
type Ships = Vec<Vec<u8>>;
/// The attacker's, and the defender's.
type State = [Ships; 2];
/// Each die's damage and face.
type Roll = Vec<(u8, u8)>;

#[derive(Clone, Copy)]
struct Turn {
    side: usize,
    kind: usize,
    missiles: bool,
}

pub(crate) struct Plain {
    forces: [Force; 2],
    /// Every kind's missiles, then every kind's cannons.
    turns: Vec<Turn>,
    known: HashMap<(usize, State), Rc<Vec<f64>>>,
    options: HashMap<(usize, Roll, Ships), Rc<Vec<Ships>>>,
}

/// The attacker's chance, that of a stalemate, and then every chance of surviving.
pub(crate) fn figures(odds: &BattleOdds) -> Vec<f64> {
    let survive = odds.attacker.iter().chain(&odds.defender).flat_map(|kind| kind.survive.clone());
    [odds.attacker_wins, odds.stalemate].into_iter().chain(survive).collect()
}

fn alive(ships: &[u8]) -> usize {
    ships.iter().filter(|&&left| left > 0).count()
}

fn is_gone(ships: &Ships) -> bool {
    ships.iter().all(|kind| alive(kind) == 0)
}

fn sorted(mut ships: Ships) -> Ships {
    ships.iter_mut().for_each(|kind| kind.sort());
    ships
}

fn add(sum: &mut Vec<f64>, chance: f64, figures: &[f64]) {
    sum.resize(figures.len(), 0.0);
    sum.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += chance * figure);
}

impl Plain {
    pub(crate) fn of(battle: &Battle) -> Self {
        let forces = [battle.attacker().clone(), battle.defender().clone()];
        let mut turns = Vec::new();
        for missiles in [true, false] {
            for initiative in (-9..=30).rev() {
                for side in [1, 0] {
                    let kinds = forces[side].ships.iter().enumerate();
                    let kinds = kinds.filter(|(_, it)| it.blueprint.initiative == initiative);
                    turns.extend(kinds.map(|(kind, _)| Turn { side, kind, missiles }));
                }
            }
        }
        Self { forces, turns, known: HashMap::new(), options: HashMap::new() }
    }

    /// As [`figures`].
    pub(crate) fn odds(&mut self) -> Vec<f64> {
        self.value(0, &self.start()).to_vec()
    }

    /// The figures of one battle with real dice, in which the players choose best.
    pub(crate) fn fight(&mut self, rng: &mut Rng) -> Vec<f64> {
        let (mut turn, mut state) = (0, self.start());
        while !self.is_over(turn, &state) {
            let dice = self.dice(turn, &state).into_iter();
            let mut roll: Roll = dice.map(|damage| (damage, 1 + rng.below(6) as u8)).collect();
            roll.sort();
            if !roll.is_empty() {
                state = self.choose(turn, &state, roll);
            }
            turn = self.after(turn);
        }
        self.ending(&state)
    }

    fn start(&self) -> State {
        let unhurt = |kind: &Squadron| vec![kind.blueprint.hull + 1; kind.count.into()];
        self.forces.each_ref().map(|force| force.ships.iter().map(unhurt).collect())
    }

    fn cannons(&self) -> std::ops::Range<usize> {
        self.turns.len() / 2..self.turns.len()
    }

    fn after(&self, turn: usize) -> usize {
        if turn + 1 < self.turns.len() { turn + 1 } else { self.cannons().start }
    }

    fn dice(&self, turn: usize, state: &State) -> Vec<u8> {
        let Turn { side, kind, missiles } = self.turns[turn];
        let blueprint = self.forces[side].ships[kind].blueprint;
        let dice = if missiles { blueprint.missiles } else { blueprint.cannons };
        dice.iter().collect::<Vec<_>>().repeat(alive(&state[side][kind]))
    }

    fn is_over(&self, turn: usize, state: &State) -> bool {
        let unarmed = || self.cannons().all(|turn| self.dice(turn, state).is_empty());
        state.iter().any(is_gone) || (!self.turns[turn].missiles && unarmed())
    }

    fn ending(&self, state: &State) -> Vec<f64> {
        let won = is_gone(&state[1]);
        let mut figures = vec![won, !state.iter().any(is_gone)];
        for (ships, stays) in state.iter().zip([won, !won]) {
            for kind in ships {
                figures.extend((1..=kind.len()).map(|least| stays && alive(kind) >= least));
            }
        }
        figures.into_iter().map(f64::from).collect()
    }

    fn value(&mut self, turn: usize, state: &State) -> Rc<Vec<f64>> {
        if let Some(known) = self.known.get(&(turn, state.clone())) {
            return known.clone();
        }
        if self.is_over(turn, state) {
            return Rc::new(self.ending(state));
        }
        if self.turns[turn].missiles {
            let (miss, mut sum) = self.fire(turn, state);
            add(&mut sum, miss, &self.value(turn + 1, state));
            self.known.insert((turn, state.clone()), Rc::new(sum));
        } else {
            let round: Vec<_> = self.cannons().map(|turn| self.fire(turn, state)).collect();
            for (first, turn) in self.cannons().enumerate() {
                // Volley after volley, until it is all but certain that one has hit.
                let (mut sum, mut all_missed) = (Vec::new(), 1.0);
                for (miss, hits) in round.iter().cycle().skip(first) {
                    if !hits.is_empty() {
                        add(&mut sum, all_missed, hits);
                    }
                    all_missed *= miss;
                    if all_missed < 1e-17 {
                        break;
                    }
                }
                self.known.insert((turn, state.clone()), Rc::new(sum));
            }
        }
        self.value(turn, state)
    }

    /// The chance that a volley changes nothing, and what the other rolls add to the figures.
    fn fire(&mut self, turn: usize, state: &State) -> (f64, Vec<f64>) {
        let mut rolls = BTreeMap::from([(Roll::new(), 1.0)]);
        for damage in self.dice(turn, state) {
            for (roll, chance) in std::mem::take(&mut rolls) {
                for face in 1..=6 {
                    let mut roll = [&roll[..], &[(damage, face)]].concat();
                    roll.sort();
                    *rolls.entry(roll).or_default() += chance / 6.0;
                }
            }
        }
        let (mut miss, mut sum) = (0.0, Vec::new());
        for (roll, chance) in rolls {
            match self.choose(turn, state, roll) {
                next if next == *state => miss += chance,
                next => add(&mut sum, chance, &self.value(self.after(turn), &next)),
            }
        }
        (miss, sum)
    }

    fn choose(&mut self, turn: usize, state: &State, roll: Roll) -> State {
        let side = self.turns[turn].side;
        let with = |ships: &Ships| {
            let mut next = state.clone();
            next[1 - side] = ships.clone();
            next
        };
        let key = (turn, roll, state[1 - side].clone());
        if !self.options.contains_key(&key) {
            self.options.insert(key.clone(), Rc::new(self.assignments(turn, &key.1, &key.2)));
        }
        let options = self.options[&key].clone();
        if let [only] = &options[..] {
            return with(only);
        }
        let sign = if side == 0 { 1.0 } else { -1.0 };
        let worth = |ships| sign * self.value(self.after(turn), &with(ships))[0];
        let worths: Vec<f64> = options.iter().map(worth).collect();
        let best = worths.iter().copied().fold(f64::MIN, f64::max);
        with(&options[worths.iter().position(|&worth| worth >= best - 1e-12).unwrap()])
    }

    /// The kinds of a side, the largest first.
    fn by_size(&self, side: usize) -> Vec<usize> {
        use CombatClass::*;
        let ships = &self.forces[side].ships;
        let of = |class| (0..ships.len()).filter(move |&kind| ships[kind].class == class);
        let classes = [Defender, Dreadnought, Guardian, Cruiser, Ancient, Starbase, Interceptor];
        classes.into_iter().flat_map(of).collect()
    }

    fn hits(&self, turn: usize, face: u8, target: usize) -> bool {
        let Turn { side, kind, .. } = self.turns[turn];
        let computer = self.forces[side].ships[kind].blueprint.computer;
        let shield = self.forces[1 - side].ships[target].blueprint.shield;
        face == 6 || (face != 1 && face + computer >= 6 + shield)
    }

    /// All that a roll may leave of its targets, in the order that breaks ties.
    fn assignments(&self, turn: usize, roll: &Roll, targets: &Ships) -> Vec<Ships> {
        let Turn { side, kind, missiles } = self.turns[turn];
        let splits = self.forces[side].antimatter_splitter && !missiles;
        let split = |&(damage, face): &(u8, u8)| match damage {
            4 if splits => vec![(1, face); 4],
            _ => vec![(damage, face)],
        };
        let roll: Roll = roll.iter().flat_map(split).collect();
        if self.forces[side].ships[kind].class.is_neutral() {
            return vec![self.as_neutral(turn, roll, targets.clone())];
        }
        let mut results = BTreeSet::from([targets.clone()]);
        for (damage, face) in roll {
            let mut next = BTreeSet::new();
            for kind in (0..targets.len()).filter(|&kind| self.hits(turn, face, kind)) {
                for ship in (0..targets[kind].len()).filter(|&ship| targets[kind][ship] > 0) {
                    next.extend(results.iter().cloned().map(|mut ships| {
                        ships[kind][ship] = ships[kind][ship].saturating_sub(damage);
                        ships
                    }));
                }
            }
            if !next.is_empty() {
                results = next;
            }
        }
        let mut results: Vec<Ships> = results.into_iter().map(sorted).collect();
        results.sort_by_cached_key(|ships| {
            let kinds: Ships = self.by_size(1 - side).iter().map(|&it| ships[it].clone()).collect();
            (kinds.iter().map(|kind| alive(kind)).collect::<Vec<_>>(), kinds)
        });
        results.dedup();
        results
    }

    fn as_neutral(&self, turn: usize, mut roll: Roll, mut targets: Ships) -> Ships {
        let mut ships = Vec::new();
        for kind in self.by_size(1 - self.turns[turn].side) {
            ships.extend((0..targets[kind].len()).map(|ship| (kind, ship)));
        }
        for &(kind, ship) in &ships {
            let pick = |bits: u32, inside| -> Roll {
                let chosen = |&(place, _): &(usize, _)| (bits >> place & 1 == 1) == inside;
                roll.iter().copied().enumerate().filter(chosen).map(|(_, die)| die).collect()
            };
            let total = |dice: &Roll| dice.iter().map(|die| die.0).sum::<u8>();
            let destroying = (0..1 << roll.len()).filter(|&bits| {
                let dice = pick(bits, true);
                dice.iter().all(|die| self.hits(turn, die.1, kind))
                    && total(&dice) >= targets[kind][ship]
            });
            let thriftiest = destroying.min_by_key(|&bits| {
                let dice = pick(bits, true);
                let mut damage: Vec<u8> = dice.iter().map(|die| die.0).collect();
                damage.sort_by_key(|&damage| Reverse(damage));
                (total(&dice), Reverse(damage), dice.iter().map(|die| die.1).sum::<u8>())
            });
            if let Some(bits) = thriftiest {
                (targets[kind][ship], roll) = (0, pick(bits, false));
            }
        }
        for (damage, face) in roll {
            let can = |&&(kind, ship): &&(usize, usize)| {
                targets[kind][ship] > 0 && self.hits(turn, face, kind)
            };
            if let Some(&(kind, ship)) = ships.iter().find(can) {
                targets[kind][ship] -= damage;
            }
        }
        sorted(targets)
    }
}
