//! C finds its calls by name, so it has only the script, as the body of a function.

use hexgames_calls::{Parameter, Type};

use crate::script::{Expected, Step, Written};
use crate::words::{commas, quoted};

fn argument((parameter, written): &(&Parameter, Written)) -> String {
    let field = match (written, parameter.kind.required()) {
        (Written::Value(it), _) if it.is_string() => format!(".text = {it}"),
        (Written::Value(it), _) => format!(".json = {}", quoted(&it.to_string())),
        (Written::Function(name), Type::Player) => format!(".bot = {name}"),
        (Written::Function(name), _) => format!(".on_progress = {name}"),
        (Written::Variable(name), _) => {
            return format!("variable({}, {name})", quoted(parameter.name));
        }
    };
    format!("{{.name = {}, {field}}}", quoted(parameter.name))
}

pub(crate) fn script(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let arguments = match commas(step.arguments.iter().map(argument)) {
            none if none.is_empty() => "NULL, 0".to_owned(),
            some => format!("(HexgamesArgument[]){{{some}}}, {}", step.arguments.len()),
        };
        let call = match &step.object {
            Some(object) => format!("hexgames_call({object}, {}", quoted(step.entry.name)),
            None => format!("hexgames_open({}", quoted(&step.game.name_of(step.class, step.entry))),
        };
        let call = format!("{}, {call}, {arguments}, &error)", step.line);
        let checked = match &step.expected {
            Expected::Object => format!("kept({call})"),
            Expected::Json(json) => format!("same({call}, {})", quoted(json)),
            Expected::Digest(digest) | Expected::Cells(digest, _) => {
                format!("digested({call}, {digest}u)")
            }
            Expected::Refusal(code) => format!("refused({call}, {})", quoted(code)),
        };
        match &step.variable {
            Some(name) => format!("HexgamesValue *{name} = {checked};\n(void){name};\n"),
            None => format!("{checked};\n"),
        }
    };
    steps.iter().map(line).collect()
}
