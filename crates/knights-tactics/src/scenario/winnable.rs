//! Finding the aims of a sound scenario that can never be met.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo_files::form::{self, At};
use hexgeo_files::{Code, Severity};

use super::survey::{Survey, near};
use super::{Deployment, Scenario, VictoryKind};
use crate::{Behaviour, Edit, Objective, ObjectiveKind, Player, Pos, Report, UnitId, When};

impl Scenario {
    /// What loads, but can hardly be meant. A castle or a `destroy` target that the enemy can never get
    /// at is an error here, where loading only warns. `capture` with no castle is a warning, and so is a
    /// reserve that is listed before other units, since the gap in their ids gives it away.
    pub fn lint(&self) -> Report {
        let ((), problems) = form::collect(|at| {
            if self.victory() == VictoryKind::Capture && self.castles().next().is_none() {
                let message =
                    "there is no castle to capture; add \"castles\", or say \"elimination\"";
                at.key("victory_conditions").key("type").warn(Code::Unused, message);
            }
            let known = self.units().iter().rposition(|unit| !unit.reserve).unwrap_or(0);
            let is_named =
                |index| self.objectives().iter().any(|it| it.unit == Some(UnitId::of(index)));
            for index in (0..known).filter(|&index| self.units()[index].reserve && !is_named(index))
            {
                let message =
                    "the gap in the ids gives this reserve away; list it after the other units";
                at.key("units").index(index).key("reserve").warn(Code::Conflict, message);
            }
            if !self.is_reshaped() {
                check_targets(self, &Survey::new(self), Severity::Error, at);
            }
        });
        problems
    }

    fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.triggers().iter().flat_map(|trigger| &trigger.edits)
    }

    /// Whether its triggers can open ways that its board does not have.
    fn is_reshaped(&self) -> bool {
        self.edits().any(|edit| matches!(edit, Edit::Terrain { .. } | Edit::Place { .. }))
    }
}

pub(super) fn check(scenario: &Scenario, at: &At<'_>) {
    let last = scenario.last_round().unwrap_or(Scenario::MAX_ROUNDS);
    for (index, unit) in scenario.units().iter().enumerate() {
        if unit.arrives > Some(last) {
            let message = format!("the battle is over by round {last}, before this unit arrives");
            at.key("units").index(index).key("arrives").warn(Code::Unused, message);
        }
    }
    for (index, trigger) in scenario.triggers().iter().enumerate() {
        if matches!(trigger.when, When::Round { round, .. } if round > last) {
            let message = format!("the battle is over by round {last}, before this fires");
            at.key("triggers").index(index).key("when").key("round").warn(Code::Unused, message);
        }
    }
    let survey = (!scenario.is_reshaped()).then(|| Survey::new(scenario));
    for (index, objective) in scenario.objectives().iter().enumerate() {
        let at = at.key("objectives").index(index);
        if let Err((key, why)) = test(scenario, survey.as_ref(), objective, last) {
            at.key(key).error(Code::BrokenRule, format_args!("this can never be met: {why}"));
        } else if let Some(rival) =
            scenario.objectives()[..index].iter().position(|it| is_tied(it, objective))
        {
            let message =
                format!("this can never be met: objective {rival} wins in the same round");
            at.key("rounds").error(Code::BrokenRule, message);
        } else if is_met_at_once(scenario, objective) {
            at.key("rounds").error(Code::BrokenRule, "this is met before anyone has moved");
        }
    }
    let Some(survey) = survey else { return };
    // Such scenarios have always loaded, and can be played to a round limit.
    check_targets(scenario, &survey, Severity::Warning, at);
    let can_fight = |player| {
        let enemies = scenario.units().iter().enumerate().filter(|(_, unit)| unit.player != player);
        survey.can_hurt(player, &Vec::from_iter(enemies.map(|(index, _)| index)))
    };
    if !Player::ALL.into_iter().any(can_fight) {
        let message = "the armies can never meet: no unit can get within range of an enemy";
        at.key("units").warn(Code::BrokenRule, message);
    }
}

/// Notes each castle and `destroy` target that its enemy can never get at.
fn check_targets(scenario: &Scenario, survey: &Survey<'_>, severity: Severity, at: &At<'_>) {
    let safe = Player::ALL.map(|player| survey.castles_out_of_reach(player));
    for (index, (pos, owner)) in scenario.castles().enumerate() {
        let enemy = owner.opponent();
        if safe[enemy.index()].contains(&pos) {
            let message = format!(
                "this castle can never fall: no besieger of player {enemy} can get beside {pos}"
            );
            at.key("castles").index(index).note(severity, Code::BrokenRule, || (message, None));
        }
    }
    for (index, &Objective { player, kind, unit, .. }) in scenario.objectives().iter().enumerate() {
        if let Some(unit) = unit.filter(|_| kind == ObjectiveKind::Destroy)
            && !scenario.edits().any(|edit| *edit == Edit::Remove { unit: unit.into() })
            && !survey.can_hurt(player, &[unit.index()])
        {
            let message = format!(
                "this can never be met: no unit of player {player} can get within range of unit {unit}"
            );
            at.key("objectives")
                .index(index)
                .key("unit")
                .note(severity, Code::BrokenRule, || (message, None));
        }
    }
}

/// Whether both sides would win by lasting the same rounds.
fn is_tied(a: &Objective, b: &Objective) -> bool {
    [a.kind, b.kind] == [ObjectiveKind::Survive; 2] && a.rounds == b.rounds && a.player != b.player
}

/// Player 1's first turn starts with the battle.
fn is_met_at_once(scenario: &Scenario, objective: &Objective) -> bool {
    let holds = |unit: &Deployment, pos: Pos| {
        (unit.pos, unit.player, unit.arrives, unit.reserve) == (pos, Player::One, None, false)
            && !scenario.rules().routs_at(unit.morale)
    };
    (objective.kind, objective.player, objective.rounds)
        == (ObjectiveKind::Hold, Player::One, Some(1))
        && objective.hexes.iter().all(|&pos| scenario.units().iter().any(|unit| holds(unit, pos)))
}

/// The key that stands in the way of an objective, and why. `last` is the last round that can be
/// played. With no survey, every hex is taken to be in reach.
fn test(
    scenario: &Scenario,
    survey: Option<&Survey<'_>>,
    objective: &Objective,
    last: u32,
) -> Result<(), (&'static str, String)> {
    let Objective { player, kind, unit, ref hexes, rounds } = *objective;
    let is_in_time = |index: usize| {
        scenario.units()[index].arrives <= Some(last)
            || scenario.edits().any(|edit| *edit == Edit::Arrive { unit: UnitId::of(index).into() })
    };
    if rounds > Some(last) {
        return Err(("rounds", format!("the battle is over by round {last}")));
    } else if unit.is_some_and(|unit| !is_in_time(unit.index())) {
        return Err(("unit", format!("the battle is over by round {last}, before it arrives")));
    }
    let units = Vec::from_iter((0..scenario.units().len()).filter(|&index| {
        scenario.units()[index].player == player
            && unit.is_none_or(|id| id == UnitId::of(index))
            && is_in_time(index)
    }));
    let who =
        unit.map_or(format!("no unit of player {player} can"), |id| format!("unit {id} cannot"));
    let range = match survey {
        Some(survey) => range(scenario, survey, &units, objective),
        None => hexes.iter().copied().collect(),
    };
    let out_of_range = hexes.iter().find(|pos| !range.contains(pos));
    match (kind, out_of_range) {
        (ObjectiveKind::Reach, Some(pos)) if range.is_empty() => {
            let others = if hexes.len() > 1 { " or the other hexes" } else { "" };
            Err(("hexes", format!("{who} get to {pos}{others}")))
        }
        (ObjectiveKind::Hold, Some(pos)) => Err(("hexes", format!("{who} get to {pos}"))),
        (ObjectiveKind::Hold, _) if units.len() < hexes.len() => {
            let (units, hexes) = (units.len(), hexes.len());
            Err(("hexes", format!("it needs {hexes} units, and player {player} has {units}")))
        }
        _ => Ok(()),
    }
}

/// Those of an objective's hexes that any of the units could get to, with the battle still going on.
fn range(
    scenario: &Scenario,
    survey: &Survey<'_>,
    units: &[usize],
    objective: &Objective,
) -> BTreeSet<Pos> {
    let castles = BTreeMap::from_iter(scenario.castles());
    let enemy_castles = castles.values().filter(|&&owner| owner != objective.player).count();
    let gets_to = |index: usize, pos: Pos| {
        let (unit, walks_to) = (&scenario.units()[index], |pos| survey.walks_to(index, pos));
        match castles.get(&pos) {
            _ if pos == unit.pos && objective.kind == ObjectiveKind::Hold => true,
            // The fall of the last one ends the battle first.
            Some(&owner) if owner != unit.player => enemy_castles > 1 && walks_to(pos),
            Some(_) if survey.unit_type(index).can(Behaviour::Garrison) => {
                pos.distance(unit.pos) <= 1 || near(scenario.board_size(), pos).any(walks_to)
            }
            _ => walks_to(pos) || (unit.garrison && pos.distance(unit.pos) == 1),
        }
    };
    let hexes = objective.hexes.iter().copied();
    hexes.filter(|&pos| units.iter().any(|&unit| gets_to(unit, pos))).collect()
}
