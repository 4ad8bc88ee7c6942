//! Each unit's reach, kept from one listing of the legal commands to the next.
//!
//! A command changes little of the board, so most reaches stand. Nothing tells this module what has
//! happened: it compares the board with the one that it last saw, so any state may follow any other.

use std::sync::{Arc, Weak};

use super::{Cell, Search, Setting, State, Tile};
use crate::Player;
use crate::rules::{AP, UnitKind};

/// With more cells than this, in all or for each unit, searching afresh is the lesser cost.
const MOST_CELLS: usize = 8192;
const MOST_CELLS_A_UNIT: usize = 128;

/// Who stands on 64 cells, with one bit for each.
#[derive(Clone, Copy, Debug, Default)]
struct Occupants {
    friends: u64,
    /// The enemies that the side has noticed.
    enemies: u64,
    /// Those of them that it does not see to be routed.
    controlling: u64,
}

/// The reaches of one side's units. A set of cells has one bit for each.
#[derive(Clone, Debug, Default)]
pub(super) struct Reaches {
    /// The battle and the side that they are of.
    owner: Option<(Weak<Setting>, Player)>,
    /// The ground as that side knows it, eight cells to a word.
    ground: Vec<u64>,
    occupants: Vec<Occupants>,
    /// What `occupants` held before.
    earlier: Vec<Occupants>,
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
    /// Lends this thread's reaches.
    pub(super) fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static SPARE: std::cell::Cell<Option<Box<Reaches>>> = const { std::cell::Cell::new(None) };
        }
        let mut reaches = SPARE.try_with(|spare| spare.take()).ok().flatten().unwrap_or_default();
        let result = work(&mut reaches);
        // While the thread is ending there is nowhere to keep them, and they are dropped.
        let _ = SPARE.try_with(|spare| spare.set(Some(reaches)));
        result
    }

    /// These reaches brought up to date, unless the board is too large for them.
    pub(super) fn following(&mut self, state: &State) -> Option<&mut Self> {
        let units = state.tallies[state.current_player().index()].units as usize;
        (state.shape().len() <= MOST_CELLS.min(MOST_CELLS_A_UNIT * units)).then(|| {
            self.follow(state);
            self
        })
    }

    /// Takes in the board as the player to move knows it, and forgets each reach that it may alter.
    fn follow(&mut self, state: &State) {
        let (player, shape) = (state.current_player(), state.shape());
        let words = shape.len().div_ceil(64);
        let setting = Arc::as_ptr(&state.setting);
        let side = self.owner.as_mut().filter(|it| it.0.as_ptr() == setting).map(|it| &mut it.1);
        let is_same = match side {
            Some(side) => std::mem::replace(side, player) == player,
            None => {
                self.owner = Some((Arc::downgrade(&state.setting), player));
                false
            }
        } && self.searched.len() == state.pieces.len();
        if !is_same {
            self.ground.resize(shape.len().div_ceil(8), 0);
            self.searched.clear();
            self.searched.resize(state.pieces.len(), None);
            self.sets.resize(words * state.pieces.len(), 0);
        }
        self.changed.clear();
        self.changed.resize(words, 0);
        // The rim never changes, so such a cell has all its neighbours.
        let mut note_change = |cell: Cell| {
            insert(&mut self.changed, cell);
            shape.steps.iter().for_each(|&step| insert(&mut self.changed, cell.offset(step)));
        };

        let code = |tile: &Tile| tile.known[player.index()].code() as u64;
        let pack = |tiles: &[Tile]| tiles.iter().rev().fold(0, |word, tile| word << 8 | code(tile));
        let (eights, rest) = state.tiles.0.as_chunks::<8>();
        let packed = eights.iter().map(|tiles| pack(tiles)).chain([pack(rest)]);
        for (word, (now, before)) in (0..).zip(packed.zip(&mut self.ground)) {
            let differs = std::mem::replace(before, now) ^ now;
            if differs != 0 && is_same {
                let bytes = (0..8).filter(|byte| differs >> (8 * byte) & 0xff != 0);
                bytes.for_each(|byte| note_change(Cell(8 * word + byte)));
            }
        }

        std::mem::swap(&mut self.occupants, &mut self.earlier);
        self.occupants.clear();
        self.occupants.resize(words, Occupants::default());
        for cell in state.occupied_cells() {
            let (tile, word) = (&state.tiles[cell], &mut self.occupants[cell.index() / 64]);
            let bit = |is_set: bool| u64::from(is_set) << (cell.index() % 64);
            let is_enemy = tile.occupant_for(player).belongs_to(player.opponent());
            word.friends |= bit(tile.occupant.belongs_to(player));
            word.enemies |= bit(is_enemy);
            word.controlling |= bit(is_enemy && !state.is_seen_routed(player, tile));
        }
        if !is_same {
            return;
        }
        for (word, (now, before)) in (0..).zip(self.occupants.iter().zip(&self.earlier)) {
            let mut bits = (now.enemies ^ before.enemies) | (now.controlling ^ before.controlling);
            while bits != 0 {
                note_change(Cell(64 * word + bits.trailing_zeros()));
                bits &= bits - 1;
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
        let (piece, words) = (&state.pieces[unit], self.occupants.len());
        let set = &mut self.sets[unit * words..][..words];
        let wanted = Some((start, piece.action_points, piece.kind));
        if std::mem::replace(&mut self.searched[unit], wanted) != wanted {
            search.run(state, piece, start, piece.action_points * AP, None);
            set.fill(0);
            search.reached().for_each(|cell| insert(set, cell));
        }
        set.iter().zip(&self.occupants).map(|(reached, occupants)| reached & !occupants.friends)
    }
}
