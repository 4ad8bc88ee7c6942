//! What one viewer's board shows, kept up with a battle by redrawing only what changes.

use std::collections::BTreeMap;

use hexgeo::Direction;

use super::scene::{self, Scene};
use super::sprite::Sprite;
use crate::battle::KeptView;
use crate::{Battle, Event, Pos, View, Viewpoint};

/// The difference between two moments.
#[derive(Default)]
pub(super) struct Flips {
    /// The sprites that appear or vanish, in order.
    pub(super) sprites: Scene,
    /// Each unit whose [`muster`] differs: its index, and the XOR of old and new.
    pub(super) units: Vec<[usize; 2]>,
}

pub(super) struct Tableau {
    kept: KeptView,
    /// Row by row, what [`scene::add_hex`] gave.
    hexes: Vec<Vec<Sprite>>,
    /// The other sprites, each with the number of reasons for showing it.
    marks: BTreeMap<(Pos, Sprite), u32>,
    /// By unit: its muster, and its mark if it is still expected.
    units: Vec<(usize, Option<(Pos, Sprite)>)>,
    blow: Scene,
    triggers: Scene,
    /// The round in which the trails were drawn.
    turn: u32,
}

impl Tableau {
    /// The opening of a battle, with its difference from an empty board.
    pub(super) fn new(battle: &Battle, viewpoint: Viewpoint) -> (Self, Flips) {
        let (size, units) = (battle.state().board_size(), battle.scenario().units().len());
        let mut tableau = Self {
            kept: KeptView::new(battle, viewpoint),
            hexes: vec![Vec::new(); size.area()],
            marks: BTreeMap::new(),
            units: vec![(0, None); units],
            blow: Scene::new(),
            triggers: Scene::new(),
            turn: battle.turn(),
        };
        tableau.triggers = scene::triggers(tableau.view());
        let goals = scene::goals(tableau.view()).chain(tableau.triggers.clone()).collect();
        let flips =
            tableau.redraw(size.positions().collect(), (0..units).collect(), goals, Scene::new());
        (tableau, flips)
    }

    pub(super) fn view(&self) -> &View {
        &self.kept.view
    }

    /// Moves on to the battle as it is just after an event that the viewer saw.
    pub(super) fn advance(&mut self, battle: &Battle, event: &Event) -> Flips {
        self.kept.catch_up(battle);
        let KeptView { view, changes, .. } = &self.kept;
        let mut hexes: Vec<Pos> = changes.cells.iter().map(|&cell| view.state.pos(cell)).collect();
        // Roads and shores are drawn to fit their neighbours.
        for pos in changes.explored.iter().map(|&cell| view.state.pos(cell)) {
            let around = Direction::ALL.into_iter().map(|side| pos.neighbour(side));
            hexes.extend(around.filter(|&pos| view.board_size().contains(pos)));
        }
        hexes.sort_unstable();
        hexes.dedup();

        let mut added = scene::blow(view, event);
        let mut removed = std::mem::replace(&mut self.blow, added.clone());
        removed.extend(changes.old_trails.iter().flat_map(|it| scene::trail(it, self.turn)));
        if let Event::Triggered { .. } = event {
            removed.extend(std::mem::replace(&mut self.triggers, scene::triggers(view)));
            added.extend(&self.triggers);
        }
        self.turn = view.turn();
        let new_trails = view.trails().iter().rev().take(changes.new_trails);
        added.extend(new_trails.flat_map(|it| scene::trail(it, view.turn())));
        self.redraw(hexes, changes.units.clone(), added, removed)
    }

    fn redraw(
        &mut self,
        hexes: Vec<Pos>,
        units: Vec<usize>,
        mut added: Scene,
        mut removed: Scene,
    ) -> Flips {
        let (view, mut flips) = (&self.kept.view, Flips::default());
        for unit in units {
            let new = (muster(view, unit), view.roster_entry(unit).and_then(scene::arrival));
            let old = std::mem::replace(&mut self.units[unit], new);
            flips.units.extend((old.0 != new.0).then_some([unit, old.0 ^ new.0]));
            added.extend(new.1);
            removed.extend(old.1);
        }
        let mut new = Vec::new();
        for pos in hexes {
            scene::add_hex(view, pos, &mut new);
            let old = &mut self.hexes[view.board_size().index(pos)];
            let only = |a: &[Sprite], b: &[Sprite], flips: &mut Scene| {
                flips.extend(a.iter().filter(|it| !b.contains(it)).map(|&it| (pos, it)));
            };
            only(old, &new, &mut flips.sprites);
            only(&new, old, &mut flips.sprites);
            old.clone_from(&new);
            new.clear();
        }
        // Adding first, so that a mark that stays never flips.
        for mark in added {
            let reasons = self.marks.entry(mark).or_default();
            flips.sprites.extend((*reasons == 0).then_some(mark));
            *reasons += 1;
        }
        for mark in removed {
            match self.marks.get_mut(&mark) {
                Some(reasons @ 2..) => *reasons -= 1,
                _ => flips.sprites.extend(self.marks.remove(&mark).map(|_| mark)),
            }
        }
        flips.sprites.sort();
        flips
    }
}

/// Four times the soldiers that the viewer knows a unit to have, plus 0 if it is out of sight, 1 if in
/// the field, 2 if in a garrison and 3 if not in the battle: destroyed, or with soldiers to come. A garrison
/// of none stands for a reserve that the viewer does not know of.
fn muster(view: &View, unit: usize) -> usize {
    let Some(entry) = view.roster_entry(unit) else { return 2 };
    let (soldiers, place) = match view.unit(entry.id) {
        _ if entry.destroyed => (0, 3),
        _ if entry.arrives.is_some() || entry.reserve.is_some() => {
            (view.state.pieces[unit].soldiers, 3)
        }
        Some(unit) => (unit.soldiers(), if unit.garrison().is_some() { 2 } else { 1 }),
        None => (view.last_seen(entry.id).map_or(0, |seen| seen.soldiers), 0),
    };
    4 * soldiers as usize + place
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hexgeo_files::json::to_line;

    use super::*;
    use crate::{GreedyAi, Player, Scenario};

    #[test]
    fn the_flips_add_up_to_the_scene_drawn_afresh() {
        let campaign =
            ["campaign-1", "campaign-2", "campaign-3"].map(|name| Scenario::shipped(name).unwrap());
        for scenario in campaign.into_iter().chain([Scenario::mirrored(2)]) {
            follow(Battle::new(&scenario.with_round_limit(7), 2));
        }
    }

    fn follow(mut battle: Battle) {
        battle.play_out(&mut GreedyAi::new(1), &mut GreedyAi::new(2)).unwrap();
        for viewpoint in [Viewpoint::Referee, Player::Two.into()] {
            let mut replay = battle.replay();
            let (mut tableau, flips) = Tableau::new(replay.battle(), viewpoint);
            let mut shown = BTreeSet::from_iter(flips.sprites);
            while let Some(step) = replay.step() {
                let Some(event) = step.seen_by(viewpoint) else { continue };
                shown =
                    &shown ^ &BTreeSet::from_iter(tableau.advance(replay.battle(), event).sprites);
                let view = replay.battle().view(viewpoint);
                assert_eq!(to_line(tableau.view()), to_line(&view));
                assert_eq!(
                    shown,
                    scene::scene(&view).into_iter().chain(scene::blow(&view, event)).collect()
                );
            }
        }
    }
}
