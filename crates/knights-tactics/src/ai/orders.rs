//! Keeping to a scenario's orders.

use crate::{Command, Orders, Pos, State};

pub(super) fn orders(state: &State, unit: usize) -> Option<Orders> {
    state.dossier(unit)?.orders
}

/// The hex on which a command may leave its unit, if that can be another than its own.
pub(super) fn destination(state: &State, command: Command) -> Option<Pos> {
    match command {
        Command::Move { to, .. } | Command::ExitGarrison { to, .. } => Some(to),
        Command::Charge { target, .. } => Some(state.unit(target)?.pos()),
        Command::EnterGarrison { castle, .. } => {
            Some(state.pos(state.castles[state.castle_index(castle)?].cell))
        }
        _ => None,
    }
}

/// Whether a command keeps its unit at its post. One that is away from it must come nearer, unless
/// it `may_go_round` whatever is in the way.
pub(super) fn obeys(state: &State, command: Command, may_go_round: bool) -> bool {
    let Some(unit) = command.unit().map(|unit| unit.index()) else { return true };
    let Some(orders) = orders(state, unit) else { return true };
    let from = state.pos(state.fighter(unit).cell);
    destination(state, command).is_none_or(|to| {
        let is_returning = may_go_round || orders.guard.distance(to) < orders.guard.distance(from);
        orders.covers(to) || (!orders.covers(from) && is_returning)
    })
}
