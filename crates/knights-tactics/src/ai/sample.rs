//! Plausible guesses at what the fog hides.

use hexgeo::Rng;

use super::intel::{facing_nearest, far_side, mismatch, supposed_castle};
use crate::state::{CastlePiece, Cell, Dice, Ground, Place};
use crate::{Direction, Player, State};

/// Percent of its action points that an unseen enemy is taken to have advanced by in each turn.
const PACE: u32 = 60;
/// The explored hexes that must match their opposites before the board is taken to be mirrored,
/// unless the armies are alike.
const LEAST_MATCHES: usize = 12;

/// A state that the view's could be. Unseen enemies are put near where they were last seen, or else
/// behind those of their army that were, or else as far from their camp as they have had time to come.
pub(super) fn sample(known: &State, rng: &mut Rng) -> State {
    let (player, shape) = (known.current_player(), known.shape());
    let mut state = known.clone();
    state.dice = Dice { seed: rng.next_u64(), rolls: 0 };
    let starts = mirrored_starts(known);
    let is_mirrored = mirror_ground(&mut state, if starts.is_empty() { LEAST_MATCHES } else { 0 });
    let enemies = || known.army(player.opponent());
    let missing = enemies().filter(|(_, piece)| piece.place == Place::Unknown);
    let mut missing: Vec<usize> = missing.map(|(index, _)| index).collect();
    rng.shuffle(&mut missing);
    let put = |state: &mut State, unit, cell| {
        state.settle(unit, cell, facing_nearest(known, player, cell).unwrap_or(Direction::East))
    };

    // Before the enemy has moved, it may stand just as the player's own army did.
    if is_mirrored && known.turn() == 1 && player == Player::One {
        let is_there = |&(unit, cell): &(usize, Cell)| match known.pieces[unit].field() {
            Some(seen) => seen == cell,
            None => !known.tiles[cell].is_watched_by(player) || known.contacts.contains(&cell),
        };
        let is_borne_out = starts.iter().all(is_there);
        for &(unit, cell) in starts.iter().filter(|_| is_borne_out) {
            if missing.contains(&unit) && put(&mut state, unit, cell) {
                missing.retain(|&it| it != unit);
            }
        }
    }

    let mut landmarks: Vec<Cell> = enemies().filter_map(|(_, piece)| piece.field()).collect();
    for cell in Vec::from_iter(state.contacts()) {
        let fitting = missing.iter().zip(0..).filter(|&(&unit, _)| known.could_be_on(unit, cell));
        let doubts = fitting.map(|(&unit, index)| {
            (mismatch(known, &known.pieces[unit], cell) + rng.below(4), index)
        });
        let unit = match doubts.min() {
            Some((_, index)) => missing.swap_remove(index),
            None => state.add_stranger(player.opponent(), Some(cell)),
        };
        put(&mut state, unit, cell);
        landmarks.push(cell);
    }

    let castle = supposed_castle(known, player);
    if let Some(cell) = castle {
        let (player, health) = (player.opponent(), known.rules().castle().health);
        state.castles.push(CastlePiece { player, cell, health, standing: true });
    }
    let is_possible = |&cell: &Cell| {
        Some(cell) != castle
            && state.tiles[cell].is_free()
            && !known.tiles[cell].is_watched_by(player)
    };
    let mut cells: Vec<Cell> = shape.cells().filter(is_possible).collect();
    let camp = far_side(known, player);
    let home = shape.cell(known.board_size().mirror(shape.pos(camp)));
    let turns_had = known.turn() - u32::from(player == Player::One);
    for unit in missing {
        let glimpse = known.pieces[unit].glimpse.filter(|glimpse| known.turn() - glimpse.turn <= 3);
        let anchor =
            glimpse.map(|glimpse| glimpse.cell).or_else(|| rng.choose(&landmarks).copied());
        // The likeliest of a few hexes, so that every hex stays possible.
        let draws = if anchor.is_some() { cells.len() / 8 } else { cells.len() / 16 };
        let drawn = (0..cells.len().min(draws.clamp(1, 256))).map(|_| rng.index(cells.len()));
        let pace = known.table(&known.pieces[unit]).figures.action_points * PACE / 100;
        let depth = (2 + turns_had.saturating_mul(pace)).min(shape.distance(camp, home) / 2);
        let likeliest = drawn.min_by_key(|&index| {
            let from = |cell| shape.distance(cell, cells[index]);
            match anchor {
                Some(anchor) => 3 * from(anchor) + from(camp),
                None => 2 * from(camp).abs_diff(depth) + from(camp) + from(home),
            }
        });
        let field = likeliest.map(|index| cells.swap_remove(index));
        // With no room in the field or a garrison either, it stays off the board.
        let castles =
            known.castles.iter().filter(|castle| castle.standing).map(|castle| castle.cell);
        field.into_iter().chain(castles).any(|cell| put(&mut state, unit, cell));
    }
    state.realised(player)
}

/// Each enemy with the hex opposite to where its like in the player's army started, if the two armies
/// are of the same types in the same order.
fn mirrored_starts(known: &State) -> Vec<(usize, Cell)> {
    let player = known.current_player();
    let [own, theirs] = [player, player.opponent()].map(|side| {
        let pieces = known.pieces.iter().enumerate();
        pieces.filter(move |(_, it)| it.player == side && !it.is_absent())
    });
    if !own.clone().map(|(_, it)| it.kind).eq(theirs.clone().map(|(_, it)| it.kind)) {
        return Vec::new();
    }
    let starts = own.zip(theirs).filter_map(|((own, _), (unit, _))| {
        Some((unit, known.shape().cell(known.board_size().mirror(known.dossier(own)?.pos()))))
    });
    starts.collect()
}

/// Gives each hidden hex the ground of the one opposite, if all that is explored looks mirrored, in at
/// `least` so many hexes. Says whether it does.
fn mirror_ground(state: &mut State, least: usize) -> bool {
    let (shape, tiles) = (&state.setting.shape, &mut state.tiles);
    let pairs = || shape.cells().map(|cell| [cell, shape.cell(shape.size.mirror(shape.pos(cell)))]);
    let grounds = pairs().map(|pair| pair.map(|cell| tiles[cell].ground.with_walls(false)));
    let mut explored = grounds.filter(|pair| !pair.contains(&Ground::HIDDEN));
    let matches = explored.try_fold(0, |count, [one, other]| (one == other).then_some(count + 1));
    if matches < Some(least) {
        return false;
    }
    for [cell, opposite] in pairs() {
        if tiles[cell].ground == Ground::HIDDEN {
            tiles[cell].ground = tiles[opposite].ground.with_walls(false);
        }
    }
    true
}
