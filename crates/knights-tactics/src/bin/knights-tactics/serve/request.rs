//! Reading a request. What comes of it depends on the line alone, never on the battle.

use knights_tactics::{Code, Command, Edit, Pos, Report, UnitId, Viewpoint};

use super::reply::Refusal;
use crate::lines::MAX_LINE;

/// Declares the requests, each of which is named by `"op"` and may also have a `"player"`.
macro_rules! requests {
    ($($name:ident = $op:literal $({ $($fields:tt)* })?,)+) => {
        hexgeo_files::draft! {

            pub(super) enum Request {
                $($name = $op => [tag_key = "op"] { player: Option<Viewpoint>, $($($fields)*)? },)+
            }
        }

        impl Request {
            /// Whom the client speaks for, if it says.
            pub(super) fn player(&self) -> Option<Viewpoint> {
                let ($(Self::$name { player, .. })|+) = *self;
                player
            }
        }
    };
}

requests! {
    View = "view",
    Legal = "legal" { unit: Option<UnitId> },
    Do = "do" { command: Command },
    Forecast = "forecast" { command: Command },
    Route = "route" { unit: UnitId, to: Pos },
    Journey = "journey" { unit: UnitId, to: Pos },
    Reach = "reach" { unit: UnitId },
    Events = "events" { since: u64 = 0 },
    Undo = "undo",
    Edit = "edit" { edit: Edit },
    Rules = "rules",
    State = "state",
    Save = "save",
}

/// The request and any warnings, which `strict` makes errors.
pub(super) fn read(line: &[u8], strict: bool) -> Result<(Request, Report), Refusal> {
    let mut is_json = false;
    let loaded = hexgeo_files::json::load(line, MAX_LINE, |root| {
        is_json = true;
        root.read()
    });
    let report = match loaded {
        Ok((_, warnings)) if strict && !warnings.is_empty() => warnings.into_strict(),
        Ok(request) => return Ok(request),
        Err(report) => report,
    };
    // No other key of a request holds a word.
    let has_no_op =
        report.errors().any(|it| it.code() == Code::UnknownName && it.steps().len() == 1);
    let code = if has_no_op { "unknown_op" } else { "bad_request" };
    Err(Refusal::malformed(if is_json { code } else { "bad_json" }, &report))
}
