//! Reading a request. What comes of it depends on the line alone, never on the battle.

use hexgeo::json::{self, Node, Object};
use knights_tactics::{Command, Player, Pos, Report, UnitId};

use super::reply::Refusal;
use crate::lines::MAX_LINE;

#[derive(Clone, Copy)]
pub(super) struct Request {
    /// Whom the client speaks for, if it says.
    pub(super) player: Option<Player>,
    pub(super) op: Op,
}

#[derive(Clone, Copy)]
pub(super) enum Op {
    View,
    Legal { unit: Option<UnitId> },
    Do(Command),
    Forecast(Command),
    Route { unit: UnitId, to: Pos },
    Reach(UnitId),
    Events { since: u64 },
    Undo,
    Rules,
    State,
    Save,
}

/// An op's keys, and how to read them.
type Grammar = (&'static [&'static str], fn(Object<'_>) -> Option<Op>);

const OPS: &[(&str, Grammar)] = &[
    ("view", (&["op", "player"], |_| Some(Op::View))),
    ("legal", (&["op", "player", "unit"], legal)),
    ("do", (&["op", "player", "command"], |keys| keys.read("command").map(Op::Do))),
    ("forecast", (&["op", "player", "command"], |keys| keys.read("command").map(Op::Forecast))),
    ("route", (&["op", "player", "unit", "to"], route)),
    ("reach", (&["op", "player", "unit"], |keys| keys.read("unit").map(Op::Reach))),
    ("events", (&["op", "player", "since"], events)),
    ("undo", (&["op", "player"], |_| Some(Op::Undo))),
    ("rules", (&["op", "player"], |_| Some(Op::Rules))),
    ("state", (&["op", "player"], |_| Some(Op::State))),
    ("save", (&["op", "player"], |_| Some(Op::Save))),
];

fn legal(keys: Object<'_>) -> Option<Op> {
    keys.map_or("unit", None, |node| node.read().map(Some)).map(|unit| Op::Legal { unit })
}

fn route(keys: Object<'_>) -> Option<Op> {
    let (unit, to) = (keys.read("unit"), keys.read("to"));
    Some(Op::Route { unit: unit?, to: to? })
}

fn events(keys: Object<'_>) -> Option<Op> {
    keys.read_or("since", 0).map(|since| Op::Events { since })
}

/// The request and any warnings, which `strict` makes errors.
pub(super) fn read(line: &[u8], strict: bool) -> Result<(Request, Report), Refusal> {
    let mut code = "bad_json";
    let loaded = json::load(line, MAX_LINE, |root| request(root, &mut code));
    match loaded {
        Ok((_, warnings)) if strict && !warnings.is_empty() => {
            Err(Refusal::malformed(code, &warnings.into_strict()))
        }
        Ok(request) => Ok(request),
        Err(report) => Err(Refusal::malformed(code, &report)),
    }
}

/// `code` is left as that of a failure at the point reached.
fn request(root: Node<'_>, code: &mut &'static str) -> Option<Request> {
    *code = "bad_request";
    let _ = root.entries()?;
    let op = root.peek("op").or_else(|| root.fail("the key \"op\" is missing"))?;
    let Some((keys, read)) = op.word(OPS) else {
        *code = "unknown_op";
        return None;
    };
    let keys = root.object(keys)?;
    let (player, op) = (keys.map_or("player", None, |node| node.read().map(Some)), read(keys));
    Some(Request { player: player?, op: op? })
}
