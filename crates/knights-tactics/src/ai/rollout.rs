//! Playing on greedily from a plan, to see what comes of it.

use super::judge::Judge;
use super::planner::Planner;
use crate::{Command, State};

/// The turns played: the rest of this one, the opponent's reply, and the next.
pub(super) const PLIES: u64 = 3;

/// About how many points of a plan's score make one of a verdict.
pub(super) const POINTS_A_VERDICT: i64 = 5;

/// Lets the `later` units finish the turn and plays the next ones. Gives the mean of the verdicts
/// after each, and the number of plans made.
pub(super) fn roll_out(
    planner: &mut Planner,
    state: &mut State,
    later: &[usize],
    judge: &mut Judge<'_>,
) -> (i64, u64) {
    let (mut verdicts, mut plans) = (0, 0);
    for &unit in later {
        plans += u64::from(planner.play_unit(state, unit));
    }
    let _ = state.apply(Command::EndTurn);
    verdicts += judge.verdict(state);
    for _ in 1..PLIES {
        if state.outcome().is_none() {
            planner.survey(state, None);
            for unit in planner.order(state) {
                plans += u64::from(planner.play_unit(state, unit));
            }
            let _ = state.apply(Command::EndTurn);
        }
        verdicts += judge.verdict(state);
    }
    (verdicts / PLIES as i64, plans)
}
