//! Placing the standard armies on a map that has none.

use std::cmp::Reverse;

use hexgeo::Direction;
use hexgeo_files::Code;
use hexgeo_files::form::At;
use serde_json::json;

use super::board::Board;
use super::objects::{Forces, Piece};
use crate::{Player, Pos, Scenario};

/// The most steps between the camps. Armies that start further apart spend the battle searching.
const MOST_STEPS: u32 = 40;

/// The hexes that can be walked to from one, nearest first.
struct Walk {
    order: Vec<Pos>,
    steps: Vec<Option<u32>>,
}

impl Walk {
    fn from(board: &Board<'_>, start: Pos) -> Self {
        let mut steps = vec![None; board.size.area()];
        Self { order: flood(board, start, &mut steps), steps }
    }

    fn steps(&self, board: &Board<'_>, to: Pos) -> Option<u32> {
        self.steps[board.size.index(to)]
    }

    fn farthest(&self) -> Pos {
        self.order[self.order.len() - 1]
    }
}

/// Gives the hexes that `steps` has not reached yet and that are joined to `start`.
fn flood(board: &Board<'_>, start: Pos, steps: &mut [Option<u32>]) -> Vec<Pos> {
    let (mut order, mut next) = (vec![start], 0);
    steps[board.size.index(start)] = Some(0);
    while let Some(&pos) = order.get(next) {
        let further = steps[board.size.index(pos)].map(|steps| steps + 1);
        for beside in Direction::ALL.map(|side| pos.neighbour(side)) {
            if board.is_passable(beside) && steps[board.size.index(beside)].is_none() {
                steps[board.size.index(beside)] = further;
                order.push(beside);
            }
        }
        next += 1;
    }
    order
}

/// Two hexes far apart on the largest piece of land, the western one first.
fn far_apart(board: &Board<'_>) -> Option<[Pos; 2]> {
    let (mut seen, mut largest) = (vec![None; board.size.area()], Vec::new());
    for pos in board.size.positions().filter(|&pos| board.is_passable(pos)) {
        if seen[board.size.index(pos)].is_none() {
            largest = std::cmp::max_by_key(flood(board, pos, &mut seen), largest, Vec::len);
        }
    }
    let walk = Walk::from(board, *largest.last()?);
    let nearer = |&pos: &Pos| {
        let beside = Direction::ALL.map(|side| pos.neighbour(side)).into_iter();
        beside
            .filter(|&it| board.is_passable(it))
            .find(|&it| walk.steps(board, it) < walk.steps(board, pos))
    };
    let way: Vec<Pos> = std::iter::successors(Some(walk.farthest()), nearer).collect();
    let spare = (way.len() - 1).saturating_sub(MOST_STEPS as usize);
    let mut ends = [way[spare / 2], way[way.len() - 1 - spare.div_ceil(2)]];
    ends.sort_by_key(|pos| (pos.x, pos.y));
    Some(ends)
}

/// Adds the standard armies, each in front of its castle. If the map has no castle, it gets two.
pub(super) fn muster(board: &Board<'_>, forces: &mut Forces, at: &At<'_>) -> Option<()> {
    let no_room = || {
        at.fail(
            Code::Conflict,
            "there is no room for the standard armies to face each other; place units as objects",
        )
    };
    let owned = |player: Player| {
        let is_theirs = |castle: &&Piece| {
            serde_json::from_value::<Player>(castle.keys["player"].clone()).ok() == Some(player)
        };
        forces.castles.iter().find(is_theirs).map(|castle| castle.pos)
    };
    let away_from = |pos: Pos| {
        let walk = Walk::from(board, pos);
        walk.order.iter().copied().rfind(|&it| walk.steps(board, it) <= Some(MOST_STEPS))
    };
    let camps = match Player::ALL.map(owned) {
        [Some(one), Some(two)] => Some([one, two]),
        [Some(one), None] => away_from(one).map(|two| [one, two]),
        [None, Some(two)] => away_from(two).map(|one| [one, two]),
        [None, None] => far_apart(board),
    };
    let Some(camps) = camps else { return no_room() };
    if forces.castles.is_empty() {
        let castle = |(player, pos)| {
            Piece::new(format!("the castle of player {player}"), pos, json!({"player": player}))
        };
        forces.castles = Player::ALL.into_iter().zip(camps).map(castle).collect();
    }
    let (walks, standard) = (camps.map(|camp| Walk::from(board, camp)), Scenario::standard());
    for player in Player::ALL {
        let (home, enemy) = (&walks[player.index()], &walks[1 - player.index()]);
        let Some(apart) = enemy.steps(board, camps[player.index()]) else {
            return at.fail(Code::Conflict, "no army could walk from one castle to the other");
        };
        // Behind its castle, a unit could be shut in.
        let is_free = |&pos: &Pos| {
            let steps = enemy.steps(board, pos);
            steps <= Some(apart)
                && steps > home.steps(board, pos)
                && forces.castles.iter().all(|it| it.pos != pos)
        };
        let army: Vec<_> = standard.units().iter().filter(|unit| unit.player() == player).collect();
        let mut ground: Vec<Pos> =
            home.order.iter().copied().filter(is_free).take(army.len()).collect();
        if ground.len() < army.len() {
            return no_room();
        }
        // The army is listed from the front rank back.
        ground.sort_by_key(|&pos| (enemy.steps(board, pos), Reverse(home.steps(board, pos))));
        forces.units.extend(army.into_iter().zip(ground).map(|(unit, pos)| {
            let keys = json!({"name": unit.name(), "type": unit.type_name(), "player": player});
            Piece::new(unit.name().to_owned(), pos, keys)
        }));
    }
    Some(())
}
