//! What the player to move makes of the enemy.
//!
//! It reads the state through that player's fog, so it serves both a view and, in a search, either
//! side of an imagined battle.

use crate::bearing::turned;
use crate::state::{Cell, Fighter, Piece, Place};
use crate::{Player, Pos, State};

/// Rounds for which a vanished enemy is taken to be about where it was.
const MEMORY: u32 = 2;
/// A unit of a large army minds only this many enemies, the nearest.
const MOST_FOES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// In full sight.
    Seen,
    /// Something is there, and this is the likeliest unit.
    Contact,
    Remembered,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    /// Its index, which is beyond the state's pieces if no known unit can be it.
    pub(super) unit: usize,
    pub(super) fighter: Fighter,
    pub(super) evidence: Evidence,
}

/// Lists the enemies that have a place, seen or supposed: all, or those nearest to a cell.
pub(super) fn find_foes(state: &State, near: Option<Cell>, foes: &mut Vec<Foe>) {
    let (player, shape) = (state.current_player(), state.shape());
    let is_watched = |&cell: &Cell| state.tiles[cell].is_watched_by(player);
    let recalled = |piece: &Piece| piece.glimpse.filter(|it| state.turn() - it.turn <= MEMORY);
    let placed = state.army(player.opponent()).filter_map(|(unit, piece)| {
        Some((piece.field().filter(is_watched).or(recalled(piece).map(|it| it.cell))?, Some(unit)))
    });
    let mut places: Vec<_> = placed.chain(state.contacts().map(|cell| (cell, None))).collect();
    if let Some(near) = near.filter(|_| places.len() > MOST_FOES) {
        let keys = places.iter().zip(0..).map(|(it, i)| (shape.distance(near, it.0) << 16) + i);
        let mut keys: Vec<u32> = keys.collect();
        keys.select_nth_unstable(MOST_FOES);
        keys[..MOST_FOES].sort_unstable_by_key(|key| key & 0xffff);
        places = keys[..MOST_FOES].iter().map(|key| places[(key & 0xffff) as usize]).collect();
    }
    foes.clear();
    for (cell, unit) in places {
        let Some(unit) = unit else {
            name_contact(state, cell, near.is_some(), foes);
            continue;
        };
        let piece = state.pieces[unit];
        let evidence = match piece.field().filter(is_watched) {
            Some(cell) if state.tiles[cell].is_visible_to(player) => Evidence::Seen,
            Some(_) => Evidence::Contact,
            None => Evidence::Remembered,
        };
        let cell =
            if evidence == Evidence::Remembered { hideout(state, &piece, cell) } else { cell };
        foes.push(Foe { unit, fighter: Fighter { piece, cell }, evidence });
    }
}

/// Where an enemy that vanished from a cell may be: the first hex out of sight on the way back from
/// the player's nearest unit, or else that cell.
fn hideout(state: &State, enemy: &Piece, last: Cell) -> Cell {
    const MOST_STEPS: usize = 4;
    let player = state.current_player();
    let is_hidden = |&cell: &Cell| !state.tiles[cell].is_watched_by(player);
    let Some(facing) = facing_nearest(state, player, last).filter(|_| !is_hidden(&last)) else {
        return last;
    };
    let mut cell = last;
    for _ in 0..MOST_STEPS {
        let back = [3, 2, 4].map(|by| state.shape().step(cell, turned(facing, by))).into_iter();
        let mut open = back.filter(|&it| state.table(enemy).can_stand(state.tiles[it].ground));
        match (open.clone().find(is_hidden), open.next()) {
            (Some(hidden), _) => return hidden,
            (None, Some(next)) => cell = next,
            (None, None) => break,
        }
    }
    last
}

/// Takes a contact for the missing enemy that fits it best, which is then nowhere else. In a large
/// army the first that fits at all will do.
fn name_contact(state: &State, cell: Cell, is_hasty: bool, foes: &mut Vec<Foe>) {
    let player = state.current_player();
    let is_free = |unit| !foes.iter().any(|it| it.unit == unit && it.evidence == Evidence::Contact);
    let missing = state
        .army(player.opponent())
        .filter(|&(unit, piece)| {
            piece.place == Place::Unknown && is_free(unit) && state.could_be_on(unit, cell)
        })
        .take(if is_hasty { MOST_FOES } else { usize::MAX });
    let fitting = missing.min_by_key(|(_, it)| mismatch(state, it, cell));
    let stranger =
        || (state.pieces.len() + foes.len(), state.stranger(player.opponent(), Some(cell)));
    let (unit, piece) = fitting.map_or_else(stranger, |(unit, &piece)| (unit, piece));
    let facing = if is_hasty { None } else { facing_nearest(state, player, cell) };
    let piece = Piece { facing: facing.unwrap_or(piece.facing), ..piece };
    foes.retain(|foe| foe.unit != unit || fitting.is_none());
    foes.push(Foe { unit, fighter: Fighter { piece, cell }, evidence: Evidence::Contact });
}

/// How badly a missing enemy fits a contact.
pub(super) fn mismatch(state: &State, piece: &Piece, cell: Cell) -> u32 {
    const NEVER_SEEN: u32 = 6;
    piece.glimpse.map_or(NEVER_SEEN, |glimpse| state.shape().distance(glimpse.cell, cell))
}

/// The way from a cell to the player's nearest unit, which an unseen enemy is taken to face.
pub(super) fn facing_nearest(
    state: &State,
    player: Player,
    cell: Cell,
) -> Option<hexgeo::Direction> {
    let cells = state.army(player).filter_map(|(_, piece)| piece.cell());
    let nearest = cells.min_by_key(|&own| state.shape().distance(cell, own))?;
    Some(state.shape().bearing(cell, nearest).first)
}

/// Where the enemy probably started: opposite the player's castle, or the ground that it knows.
pub(super) fn far_side(state: &State, player: Player) -> Cell {
    /// The most columns and rows that are looked at.
    const SAMPLES: u32 = 32;
    let (shape, size) = (state.shape(), state.board_size());
    let home = state.castles.iter().find(|castle| castle.player == player);
    let home = home.map(|castle| shape.pos(castle.cell)).unwrap_or_else(|| {
        let every = |side: u32| (0..side as i32).step_by(side.div_ceil(SAMPLES) as usize);
        let grid =
            every(size.height()).flat_map(|y| every(size.width()).map(move |x| Pos::new(x, y)));
        let known = grid.filter(|&pos| state.tiles[shape.cell(pos)].is_explored_by(player));
        let unit = state.army(player).find_map(|(_, piece)| piece.cell()).map(|it| shape.pos(it));
        let (x, y, count) =
            known.chain(unit).fold((0, 0, 0), |(x, y, n), p| (x + p.x, y + p.y, n + 1));
        Pos::new(x / count.max(1), y / count.max(1))
    });
    shape.cell(size.mirror(home))
}

/// Where the enemy may have a castle that has not been found: opposite the player's own.
pub(super) fn supposed_castle(state: &State, player: Player) -> Option<Cell> {
    let is_known = |cell: Cell| state.tiles[cell].is_explored_by(player);
    let mut castles = state.castles.iter().filter(|castle| is_known(castle.cell)).peekable();
    let is_alone = castles.peek().is_some() && castles.all(|castle| castle.player == player);
    let cell = (is_alone && state.objectives().is_empty()).then(|| far_side(state, player));
    cell.filter(|&cell| !is_known(cell))
}
