//! Each unit's reach, kept from one listing of the legal commands to the next.
//!
//! A command changes little of the board, so most reaches stand. Nothing tells this module what has
//! happened: it compares the board with the one that it last saw, so any state may follow any other.

use std::sync::{Arc, Weak};

use super::{Cell, Search, Setting, State};
use crate::Player;
use crate::rules::{AP, UnitKind};

/// With more cells than this, in all or for each unit, searching afresh is the lesser cost.
const MOST_CELLS: usize = 8192;
const MOST_CELLS_A_UNIT: usize = 128;

/// Beside a cell's ground: an enemy is noticed there, and is not seen to be routed.
const BARRED: u16 = 1 << 8;
const CONTROLS: u16 = 1 << 9;

/// The reaches of one side's units. A set of cells has one bit for each.
#[derive(Debug, Default)]
pub(super) struct Reaches {
    /// The battle and the side that they are of.
    owner: Option<(Weak<Setting>, Player)>,
    /// By cell: all that a search reads of it.
    board: Vec<u16>,
    /// The cells on which that side's units stand.
    friends: Vec<u64>,
    /// The cells on or beside which the board has just changed.
    changed: Vec<u64>,
    /// By unit: the start, action points and kind for which its set holds.
    searched: Vec<Option<(Cell, u32, UnitKind)>>,
    /// By unit: the set of the cells that it can enter, and its start.
    sets: Vec<u64>,
}

fn insert(set: &mut [u64], cell: Cell) {
    set[cell.index() / 64] |= 1 << (cell.index() % 64);
}

impl Reaches {
    /// Lends this thread's reaches, brought up to date, unless the board is too large for them.
    pub(super) fn with<T>(state: &State, work: impl FnOnce(Option<&mut Self>) -> T) -> T {
        thread_local! {
            static SPARE: std::cell::Cell<Option<Box<Reaches>>> = const { std::cell::Cell::new(None) };
        }
        let units = state.tallies[state.current_player().index()].units as usize;
        if state.shape().len() > MOST_CELLS.min(MOST_CELLS_A_UNIT * units) {
            return work(None);
        }
        let mut reaches = SPARE.try_with(|spare| spare.take()).ok().flatten().unwrap_or_default();
        reaches.follow(state);
        let result = work(Some(&mut reaches));
        // While the thread is ending there is nowhere to keep them, and they are dropped.
        let _ = SPARE.try_with(|spare| spare.set(Some(reaches)));
        result
    }

    /// Takes in the board as the player to move knows it, and forgets each reach that it may alter.
    fn follow(&mut self, state: &State) {
        let (player, shape) = (state.current_player(), state.shape());
        let words = shape.len().div_ceil(64);
        let is_same = self.owner.as_ref().is_some_and(|(setting, side)| {
            setting.as_ptr() == Arc::as_ptr(&state.setting) && *side == player
        }) && self.searched.len() == state.pieces.len();
        if !is_same {
            self.owner = Some((Arc::downgrade(&state.setting), player));
            self.board.resize(shape.len(), 0);
            self.searched.clear();
            self.searched.resize(state.pieces.len(), None);
            self.sets.resize(words * state.pieces.len(), 0);
        }
        for set in [&mut self.friends, &mut self.changed] {
            set.clear();
            set.resize(words, 0);
        }
        for (index, (tile, before)) in state.tiles.0.iter().zip(&mut self.board).enumerate() {
            let (cell, mut now) = (Cell(index as u32), tile.known[player.index()].code() as u16);
            if !tile.occupant.is_none() {
                if tile.occupant.belongs_to(player) {
                    insert(&mut self.friends, cell);
                } else if tile.is_watched_by(player) {
                    now |= BARRED | if state.is_seen_routed(player, tile) { 0 } else { CONTROLS };
                }
            }
            // The rim never changes, so such a cell has all its neighbours.
            if std::mem::replace(before, now) != now && is_same {
                insert(&mut self.changed, cell);
                shape.steps.iter().for_each(|&step| insert(&mut self.changed, cell.offset(step)));
            }
        }
        if self.changed.iter().all(|&word| word == 0) {
            return;
        }
        for (searched, set) in self.searched.iter_mut().zip(self.sets.chunks_exact(words)) {
            searched.take_if(|_| set.iter().zip(&self.changed).any(|(a, b)| a & b != 0));
        }
    }

    /// The set of the cells on which a unit of the player to move may end a move from `start`.
    pub(super) fn destinations(
        &mut self,
        state: &State,
        unit: usize,
        start: Cell,
        search: &mut Search,
    ) -> impl Iterator<Item = u64> {
        let (piece, words) = (&state.pieces[unit], self.friends.len());
        let set = &mut self.sets[unit * words..][..words];
        let wanted = Some((start, piece.action_points, piece.kind));
        if std::mem::replace(&mut self.searched[unit], wanted) != wanted {
            search.run(state, piece, start, piece.action_points * AP, None);
            set.fill(0);
            search.reached().for_each(|cell| insert(set, cell));
        }
        set.iter().zip(&self.friends).map(|(reached, friends)| reached & !friends)
    }
}
