//! Writing a reply.

use std::fmt::Display;

use hexgeo_files::json;
use knights_tactics::{AiError, CommandError, EditError, Problem, Report, UndoError};
use serde::Serialize;

use crate::lines::MAX_LINE;

/// So that a line full of mistakes does not get a reply many times its size.
const MOST_PROBLEMS: usize = 10;

/// The keys of a reply that follow `"ok"`, each with its value as JSON.
pub(super) struct Answer(Vec<(&'static str, String)>);

impl Answer {
    pub(super) fn of(key: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        Self(Vec::new()).and(key, value)
    }

    pub(super) fn and(mut self, key: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        self.0.push((key, json::to_line(value)));
        self
    }
}

#[derive(Serialize)]
pub(super) struct Refusal {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Problem>,
}

impl Refusal {
    pub(super) fn new(code: &'static str, message: impl Display) -> Self {
        Self { code, message: message.to_string(), problems: Vec::new() }
    }

    pub(super) fn line_too_long() -> Self {
        Self::new("line_too_long", format_args!("a line may have at most {MAX_LINE} bytes"))
    }

    pub(super) fn malformed(code: &'static str, report: &Report) -> Self {
        let problems = report.errors().chain(report.warnings()).take(MOST_PROBLEMS);
        let problems: Vec<Problem> = problems.cloned().collect();
        let sentences: Vec<String> = problems.iter().map(sentence).collect();
        Self { code, message: sentences.join("; "), problems }
    }
}

fn sentence(problem: &Problem) -> String {
    let hint = problem.suggestion().map(|word| format!(" (did you mean \"{word}\"?)"));
    format!("{}: {}{}", problem.path(), problem.message(), hint.unwrap_or_default())
}

impl From<CommandError> for Refusal {
    fn from(error: CommandError) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<UndoError> for Refusal {
    fn from(error: UndoError) -> Self {
        Self::new(error.code(), error)
    }
}

/// The AI's command is left out: it is not for the client's seat to know.
impl From<AiError> for Refusal {
    fn from(error: AiError) -> Self {
        if error.error == CommandError::BattleTooLong {
            return error.error.into();
        }
        Self::new("ai_failed", format_args!("player {}'s AI gave an illegal command", error.player))
    }
}

/// The whole reply, with its line feed.
pub(super) fn line(result: Result<Answer, Refusal>, warnings: &Report) -> String {
    let ok = result.is_ok();
    let mut answer = result.unwrap_or_else(|refusal| Answer::of("error", &refusal));
    if !warnings.is_empty() {
        answer =
            answer.and("warnings", &warnings.warnings().take(MOST_PROBLEMS).collect::<Vec<_>>());
    }
    let keys: String = answer.0.iter().map(|(key, value)| format!(",\"{key}\":{value}")).collect();
    format!("{{\"ok\":{ok}{keys}}}\n")
}
