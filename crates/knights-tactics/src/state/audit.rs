//! Checking a state against the invariants, from scratch.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::{Access, Flags, Ground, Piece, Place, State, Tile, Tiles};
use crate::rules::MAX_MORALE;
use crate::{EndReason, Player, UnitId};

/// A broken invariant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Violation {
    invariant: &'static str,
    message: String,
}

impl Violation {
    pub(crate) fn new(invariant: &'static str, message: impl fmt::Display) -> Self {
        Self { invariant, message: message.to_string() }
    }

    /// The invariant's number in the rules, such as `"1.2"`.
    pub fn invariant(&self) -> &'static str {
        self.invariant
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invariant {}: {}", self.invariant, self.message)
    }
}

struct Audit<'a> {
    state: &'a State,
    found: Vec<Violation>,
}

impl State {
    /// Every invariant that this state breaks. No sequence of commands can make it break one.
    ///
    /// While a command's events are playing, the dead may still stand and the outcome be pending.
    pub fn audit(&self) -> Vec<Violation> {
        let mut audit = Audit { state: self, found: Vec::new() };
        audit.board();
        if audit.found.is_empty() {
            for (index, piece) in self.pieces.iter().enumerate() {
                audit.unit(index, piece);
            }
            audit.castles();
            audit.victory();
            audit.caches();
        }
        audit.found
    }
}

impl Audit<'_> {
    fn hold(&mut self, holds: bool, invariant: &'static str, message: fmt::Arguments<'_>) {
        if !holds {
            self.found.push(Violation::new(invariant, message));
        }
    }

    /// What the other checks need in order to look anything up.
    fn board(&mut self) {
        let (state, shape) = (self.state, self.state.shape());
        let fits = state.tiles.0.len() == shape.len();
        self.hold(fits, "1.1", format_args!("the board is not {}", shape.size));
        if !fits {
            return;
        }
        for cell in shape.cells().filter(|&cell| !state.tiles[cell].ground.has_terrain()) {
            self.hold(false, "7.1", format_args!("{} has no terrain", shape.pos(cell)));
        }
        let on_board =
            |cell: super::Cell| cell.index() < shape.len() && shape.size.contains(shape.pos(cell));
        for (index, piece) in state.pieces.iter().enumerate() {
            let placed = match piece.place {
                Place::Field(cell)
                | Place::Garrison(cell)
                | Place::Expected { cell, .. }
                | Place::Reserve(cell) => on_board(cell),
                Place::Dead | Place::Absent => true,
                Place::Unknown => false,
            };
            self.hold(placed, "1.2", format_args!("unit {} is off the board", UnitId::of(index)));
        }
        let placed = state.castles.iter().all(|castle| on_board(castle.cell));
        self.hold(placed, "8.1", format_args!("a castle is off the board"));
        let strays = state.pieces.iter().skip(state.setting.units.len());
        let named = strays.into_iter().all(|piece| piece.access == Access::Nothing);
        self.hold(named, "11.1", format_args!("the units are not those that were given ids"));
    }

    fn unit(&mut self, index: usize, piece: &Piece) {
        let (state, id) = (self.state, UnitId::of(index));
        let (rules, figures) = (state.rules(), &state.table(piece).figures);
        let Piece { soldiers, morale, will, action_points, flags, .. } = *piece;
        let named = !state.name(index).trim().is_empty();
        self.hold(named, "2.1", format_args!("unit {id} has no name"));
        self.hold(morale <= MAX_MORALE, "2.1", format_args!("unit {id} has morale {morale}"));
        self.hold(will <= rules.will().maximum, "2.1", format_args!("unit {id} has will {will}"));
        let most = figures.action_points;
        self.hold(action_points <= most, "2.2", format_args!("unit {id} has {action_points} AP"));
        let strength = match piece.place {
            Place::Dead | Place::Absent => 0..=0,
            _ => u32::from(!state.clock.animating)..=figures.soldiers,
        };
        self.hold(
            strength.contains(&soldiers),
            "2.3",
            format_args!("unit {id} has {soldiers} soldiers"),
        );
        let generals = piece.generals.members().len();
        let led = generals <= rules.max_generals() as usize;
        self.hold(led, "2.4", format_args!("unit {id} has {generals} generals"));
        if !piece.is_alive() {
            return;
        }

        let steady = match rules.routing() {
            None => !piece.routed,
            Some(_) if state.clock.animating => true,
            Some(routing) if piece.routed => morale < routing.rally,
            Some(routing) => morale >= routing.below,
        };
        self.hold(steady, "2.1", format_args!("unit {id}'s morale of {morale} belies its rout"));
        if piece.player != state.clock.current {
            let rested = flags == Flags::default() && action_points >= most;
            self.hold(rested, "5.2", format_args!("unit {id} was not reset when its turn ended"));
        }
        let may_special = piece.class == crate::Class::Cavalry;
        self.hold(
            !flags.special || may_special,
            "9.1",
            format_args!("unit {id} used a cavalry special"),
        );
        self.hold(
            !flags.freed || flags.special,
            "9.2",
            format_args!("unit {id} is freed without a breakaway"),
        );
        match piece.place {
            Place::Field(cell) => {
                let at = state.pos(cell);
                let open = state.table(piece).can_stand(state.tiles[cell].ground);
                self.hold(open, "1.2", format_args!("unit {id} is on impassable ground at {at}"));
            }
            Place::Garrison(cell) => {
                let mut homes =
                    state.castles.iter().filter(|it| it.standing && it.player == piece.player);
                let housed =
                    homes.any(|castle| castle.cell == cell) && state.can_garrison(piece, cell);
                self.hold(
                    housed,
                    "11.2",
                    format_args!("unit {id} garrisons no castle of its side"),
                );
            }
            _ => {}
        }
        if let Some(other) = piece.engaged_with {
            let enemy = state.pieces.get(usize::from(other)).filter(|e| e.player != piece.player);
            let cells = piece.field().zip(enemy.and_then(Piece::field));
            let adjacent = cells.is_some_and(|(a, b)| state.shape().distance(a, b) == 1);
            self.hold(
                adjacent,
                "11.2",
                format_args!("unit {id} is engaged with no adjacent enemy"),
            );
        }
    }

    fn castles(&mut self) {
        let state = self.state;
        let (rules, mut cells) = (state.rules().castle(), BTreeSet::new());
        for castle in &state.castles {
            let (at, health) = (state.pos(castle.cell), castle.health);
            self.hold(cells.insert(castle.cell), "11.1", format_args!("two castles are at {at}"));
            let sound = if castle.standing {
                u32::from(!state.clock.animating)..=rules.health
            } else {
                0..=0
            };
            self.hold(
                sound.contains(&health),
                "8.1",
                format_args!("the castle at {at} has health {health}"),
            );
            let inside = state.garrison(castle.cell).count();
            let fits = inside <= rules.garrison as usize;
            self.hold(fits, "8.2", format_args!("the castle at {at} holds {inside} units"));
        }
    }

    fn victory(&mut self) {
        let state = self.state;
        let clock = state.clock;
        let in_time = clock.turn >= 1 && clock.round_limit.is_none_or(|last| clock.turn <= last);
        self.hold(in_time, "5.1", format_args!("the turn number is {}", clock.turn));
        for player in Player::ALL {
            let (kept, counted) = (state.tallies[player.index()], state.count(player));
            let agree = (kept.units, kept.castles) == (counted.units, counted.castles);
            self.hold(agree, "10.1", format_args!("player {player}'s losses are miscounted"));
            let most = u64::from(kept.starting_soldiers) + u64::from(kept.gained_soldiers);
            let shrank = state.soldiers(player) <= most;
            self.hold(shrank, "2.3", format_args!("player {player} has gained soldiers"));
        }
        match (clock.outcome, state.defeat().or_else(|| state.hold_won())) {
            (None, Some(due)) => {
                self.hold(
                    clock.animating,
                    "10.1",
                    format_args!("the battle goes on, though {due}"),
                );
            }
            (Some(outcome), due) => {
                let reached = |rounds: Option<u32>| rounds.is_some_and(|last| clock.turn >= last);
                let earned = match outcome.reason {
                    EndReason::Elimination | EndReason::Castles => due == Some(outcome),
                    EndReason::Survival => {
                        outcome.winner == Some(Player::One)
                            && reached(state.setting.survival_rounds)
                    }
                    EndReason::RoundLimit => {
                        reached(clock.round_limit) || reached(Some(crate::Scenario::MAX_ROUNDS))
                    }
                    EndReason::Declared => true,
                    EndReason::Objective => {
                        let mut reaches = (0..state.pieces.len()).map(|unit| state.reach_won(unit));
                        [due, state.time_up()].contains(&Some(outcome))
                            || reaches.any(|won| won == Some(outcome))
                    }
                };
                let earned = earned
                    && outcome.objective.is_some() == (outcome.reason == EndReason::Objective);
                self.hold(earned, "10.2", format_args!("nothing supports the outcome: {outcome}"));
            }
            (None, None) => {}
        }
    }

    /// Rebuilds occupancy, zones of control and sight, and compares them with those kept up.
    fn caches(&mut self) {
        let (state, shape) = (self.state, self.state.shape());
        let mut fresh = state.clone();
        fresh.tiles =
            Tiles::new(shape, |cell| Tile::unseen(state.tiles[cell].ground.with_walls(false)));
        let mut taken = BTreeSet::new();
        for cell in state.pieces.iter().filter_map(Piece::field) {
            self.hold(
                taken.insert(cell),
                "1.2",
                format_args!("two units are at {}", shape.pos(cell)),
            );
        }
        if self.found.iter().any(|violation| violation.invariant == "1.2") {
            return;
        }
        fresh.deploy();
        for cell in shape.cells() {
            let (kept, due, at) = (&state.tiles[cell], &fresh.tiles[cell], shape.pos(cell));
            self.hold(
                kept.occupant == due.occupant,
                "1.2",
                format_args!("{at} has the wrong occupant"),
            );
            self.hold(
                kept.ground == due.ground,
                "8.1",
                format_args!("the walls at {at} match no castle"),
            );
            self.hold(
                kept.control == due.control,
                "3.2",
                format_args!("the zone of control at {at} is stale"),
            );
            for player in Player::ALL {
                let side = player.index();
                let current = kept.sight[side] == due.sight[side];
                self.hold(current, "6.2", format_args!("player {player}'s sight of {at} is stale"));
                let known = kept.known[side];
                let may_differ = known == Ground::HIDDEN || state.script.has_changed_terrain;
                let truthful = known == kept.ground || (may_differ && !due.is_explored_by(player));
                self.hold(
                    truthful,
                    "6.1",
                    format_args!("player {player} has the wrong terrain for {at}"),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::{Cell, Generals};
    use crate::{Outcome, Pos, Scenario, Terrain};

    fn cell(state: &State, x: i32, y: i32) -> Cell {
        state.shape().cell(Pos::new(x, y))
    }

    fn home(state: &State, unit: usize) -> Cell {
        state.fighter(unit).cell
    }

    fn set_ground(state: &mut State, cell: Cell, ground: Ground) {
        state.tiles[cell].ground = ground;
    }

    #[test]
    fn each_corruption_is_caught_under_its_number() {
        type Corrupt = fn(&mut State);
        let cases: &[(&str, &str, Corrupt)] = &[
            ("1.1", "the board is not", |s| s.tiles.0.truncate(9)),
            ("1.2", "off the board", |s| s.pieces[0].place = Place::Field(Cell(0))),
            ("1.2", "two units", |s| s.pieces[0].place = s.pieces[1].place),
            ("1.2", "impassable", |s| {
                set_ground(s, home(s, 0), Ground::new(Terrain::Water.into(), false, false))
            }),
            ("1.2", "wrong occupant", |s| s.pieces[0].place = Place::Field(cell(s, 0, 0))),
            ("2.1", "morale 101", |s| s.pieces[0].morale = 101),
            ("2.1", "will 101", |s| s.pieces[0].will = 101),
            ("2.1", "belies its rout", |s| s.pieces[0].routed = true),
            ("2.2", "99 AP", |s| s.pieces[0].action_points = 99),
            ("2.3", "0 soldiers", |s| s.pieces[0].soldiers = 0),
            ("2.3", "gained soldiers", |s| s.tallies[0].starting_soldiers -= 1),
            ("2.4", "4 generals", |s| {
                s.pieces[0].generals = Generals::new(s.rules(), &vec!["marshal".into(); 4])
            }),
            ("3.2", "zone of control", |s| s.tiles.0.iter_mut().for_each(|t| t.control = [0; 2])),
            ("5.1", "turn number", |s| s.clock.turn = 0),
            ("5.2", "not reset", |s| s.pieces[8].flags.moved = true),
            ("6.1", "wrong terrain", |s| {
                s.tiles.0.iter_mut().for_each(|t| t.known[0] = Ground::HIDDEN)
            }),
            ("6.2", "sight", |s| s.tiles.0.iter_mut().for_each(|t| t.sight[1] = t.sight[0])),
            ("7.1", "no terrain", |s| set_ground(s, cell(s, 0, 0), Ground::HIDDEN)),
            ("8.1", "health 0", |s| s.castles[0].health = 0),
            ("8.1", "walls", |s| s.castles[0].cell = cell(s, 0, 0)),
            ("8.2", "holds 4", |s| {
                (0..4).for_each(|i| s.pieces[i].place = Place::Garrison(s.castles[0].cell))
            }),
            ("9.1", "cavalry special", |s| s.pieces[0].flags.special = true),
            ("9.2", "freed", |s| s.pieces[0].flags.freed = true),
            ("10.1", "miscounted", |s| s.tallies[1].units -= 1),
            ("10.1", "goes on", |s| s.tallies[1].castles = 0),
            ("10.2", "nothing supports", |s| {
                s.clock.outcome = Some(Outcome::new(None, EndReason::Elimination))
            }),
            ("11.1", "two castles", |s| s.castles[1].cell = s.castles[0].cell),
            ("11.2", "garrisons no castle", |s| s.pieces[0].place = Place::Garrison(cell(s, 0, 0))),
            ("11.2", "engaged", |s| s.pieces[0].engaged_with = Some(1)),
        ];
        let sound = State::new(&Scenario::standard(), 0);
        assert_eq!(sound.audit(), []);
        for (number, words, corrupt) in cases {
            let mut state = sound.clone();
            corrupt(&mut state);
            let found = state.audit();
            let caught =
                found.iter().any(|v| v.invariant() == *number && v.message().contains(words));
            assert!(caught, "expected {number} ({words}), found {found:?}");
        }
    }
}
