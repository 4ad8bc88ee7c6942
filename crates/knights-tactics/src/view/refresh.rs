//! Bringing one part of a view up to date with the true state.

use super::{Trail, View};
use crate::State;
use crate::state::{Cell, Piece, Tile};

/// What refreshing a view changed. The lists may repeat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// Cells whose tile or castle differs.
    pub(crate) cells: Vec<Cell>,
    /// Those of them whose ground differs.
    pub(crate) explored: Vec<Cell>,
    /// The indices of the units that differ.
    pub(crate) units: Vec<usize>,
    /// The trails that have gone.
    pub(crate) old_trails: Vec<Trail>,
    /// How many of the view's last trails are new.
    pub(crate) new_trails: usize,
}

impl Changes {
    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.explored.clear();
        self.units.clear();
        self.old_trails.clear();
        self.new_trails = 0;
    }
}

impl View {
    /// Refreshes a tile and whoever stands on it, seen or not.
    pub(crate) fn refresh_cell(&mut self, truth: &State, cell: Cell, changes: &mut Changes) {
        let real = &truth.tiles[cell];
        if let Some(index) = real.occupant.index() {
            self.refresh_unit(truth, index, changes);
        }
        let new = self.player().map_or(*real, |player| real.known_to(player));
        let old = self.state.tiles[cell];
        let new = Tile { control: old.control, ..new };
        if new == old {
            return;
        }
        changes.cells.push(cell);
        changes.explored.extend((new.ground != old.ground).then_some(cell));
        self.state.tiles[cell] = Tile { occupant: old.occupant, ..new };
        if new.occupant == old.occupant {
            return;
        }
        let state = &mut self.state;
        if !old.occupant.is_none() {
            state.vacate(cell);
        }
        if !new.occupant.is_none() {
            state.occupy(cell, new.occupant);
        }
        let is_contact = !new.occupant.is_none() && new.occupant.index().is_none();
        match state.contacts.binary_search(&cell) {
            Ok(at) if !is_contact => drop(state.contacts.remove(at)),
            Err(at) if is_contact => state.contacts.insert(at, cell),
            _ => {}
        }
    }

    pub(crate) fn refresh_unit(&mut self, truth: &State, index: usize, changes: &mut Changes) {
        let real = &truth.pieces[index];
        let new = self.player().map_or(*real, |player| truth.piece_known_to(player, real));
        if new.is_absent() {
            return;
        } else if index >= self.state.pieces.len() {
            self.state.pieces.resize(index + 1, Piece::absent(truth.rules()));
        }
        let old = std::mem::replace(&mut self.state.pieces[index], new);
        if new != old {
            changes.units.push(index);
            changes.cells.extend(old.cell().into_iter().chain(new.cell()));
            let tally = &mut self.state.tallies[new.player.index()];
            tally.units = tally.units + u32::from(new.is_alive()) - u32::from(old.is_alive());
            // A viewer's own tally is copied whole, and the enemy's counts each unit that it knows of.
            if old.is_absent() {
                tally.starting_soldiers += truth.table(&new).figures.soldiers;
            }
        }
    }

    /// Refreshes all but the tiles, the units and the trails.
    pub(crate) fn refresh_rest(&mut self, truth: &State, changes: &mut Changes) {
        let (player, state) = (self.player(), &mut self.state);
        let old = std::mem::take(&mut state.castles);
        state.held.clear();
        if let Some(player) = player {
            state.castles.extend(truth.castles_known_to(player));
            state.held.extend(truth.held_known_to(player));
            state.clock = truth.clock_known_to(player);
            state.tallies[player.index()] = truth.tallies[player.index()];
            let found = || state.castles.iter().filter(|castle| castle.player != player);
            let enemy = &mut state.tallies[player.opponent().index()];
            enemy.castles = found().filter(|castle| castle.standing).count() as u32;
            enemy.began_with_castles = found().next().is_some();
        } else {
            state.castles.extend(&truth.castles);
            state.held.extend(&truth.held);
            state.script.clone_from(&truth.script);
            (state.clock, state.tallies, state.dice) = (truth.clock, truth.tallies, truth.dice);
        }
        if old != state.castles {
            changes.cells.extend(state.castles.iter().map(|castle| castle.cell));
        }
    }
}
