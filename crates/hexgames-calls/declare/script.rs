//! Runs `tests/script.txt` in Rust, whose results every language must then give.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hexgames_calls::{
    Call, Class, Entry, GAMES, Game, Given, Host, Object, Parameter, Progress, Reply, Type,
};
use serde_json::{Map, Value};

/// One line of the script, with what came of it.
pub(crate) struct Step {
    pub(crate) line: usize,
    /// The variable that keeps its result.
    pub(crate) variable: Option<String>,
    pub(crate) game: &'static Game,
    pub(crate) class: Option<&'static Class>,
    pub(crate) entry: &'static Entry,
    /// The variable that it is called on.
    pub(crate) object: Option<String>,
    /// In the order of the parameters.
    pub(crate) arguments: Vec<(&'static Parameter, Written)>,
    pub(crate) expected: Expected,
}

/// An argument.
pub(crate) enum Written {
    Value(Value),
    /// An object, a text or bytes.
    Variable(String),
    /// `go_on`, `cancel` or `bot`, which each language's test defines.
    Function(String),
}

pub(crate) enum Expected {
    /// Later steps tell whether it is right.
    Object,
    Json(String),
    /// The [`digest`] of a text, of bytes, or of all parts in turn.
    Digest(u32),
    /// That, and the same as JSON.
    Cells(u32, String),
    Refusal(String),
}

/// FNV-1a.
fn digest(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(2_166_136_261, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}

/// Whether its progress callback cancels.
struct Scripted(bool);

impl Host for Scripted {
    fn progress(&self, _: usize, _: &Progress) -> ControlFlow<()> {
        if self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The bot gives the last of its view's legal commands.
    fn choose(&self, _: usize, view: Object) -> ControlFlow<(), Given<'static>> {
        let entry = view.class().entry("legal_commands").expect("a view has them");
        let Ok((Reply::Json(listed), _)) = Call::new(Some(&view), &[], self).run(entry) else {
            return ControlFlow::Break(());
        };
        let last = serde_json::from_str::<Vec<Value>>(&listed).ok().and_then(|mut all| all.pop());
        ControlFlow::Continue(Given::Text(last.unwrap_or_default().to_string().into()))
    }
}

fn expected(entry: &Entry, reply: &Reply) -> Expected {
    match reply {
        Reply::Object(_) => Expected::Object,
        Reply::Nothing => Expected::Json("null".into()),
        Reply::Bool(flag) => Expected::Json(flag.to_string()),
        Reply::Int(number) => Expected::Json(number.to_string()),
        Reply::Number(number) => Expected::Json(Value::from(*number).to_string()),
        Reply::Json(json) => Expected::Json(json.clone()),
        Reply::Text(text) => Expected::Digest(digest(text.as_bytes())),
        Reply::Bytes(bytes) => Expected::Digest(digest(bytes)),
        Reply::Parts(parts) if entry.result == Type::Cells => {
            let ids: Vec<Value> = serde_json::from_slice(&parts[0]).expect("they are JSON");
            let numbers: Vec<i32> =
                parts[1].as_chunks().0.iter().map(|&it| i32::from_ne_bytes(it)).collect();
            let cells = numbers.as_chunks().0.iter().map(|&[q, r, tile, rotation, level]| {
                let tile = &ids[tile as usize];
                serde_json::json!({"q": q, "r": r, "tile": tile, "rotation": rotation, "level": level})
            });
            Expected::Cells(digest(&parts.concat()), cells.collect::<Value>().to_string())
        }
        Reply::Parts(parts) => Expected::Digest(digest(&parts.concat())),
    }
}

#[derive(Default)]
pub(crate) struct Variables(BTreeMap<String, (&'static str, Reply)>);

impl Variables {
    /// `"$name"` is a variable or a function, and `"$name/0/to"` a part of a variable's JSON.
    fn argument(&self, value: Value) -> Result<(Written, Given<'static>), String> {
        let name = value.as_str().and_then(|text| text.strip_prefix('$')).unwrap_or_default();
        let given = match self.0.get(name).map(|(_, reply)| reply) {
            None if ["go_on", "cancel", "bot"].contains(&name) => {
                return Ok((Written::Function(name.into()), Given::Function));
            }
            Some(Reply::Object(object)) => Given::Object(object.clone()),
            Some(Reply::Text(text)) => Given::Text(text.clone().into()),
            Some(Reply::Bytes(bytes)) => Given::Bytes(bytes.clone().into()),
            _ => {
                let value = self.filled(value)?;
                let given = match &value {
                    Value::String(text) => Given::Text(text.clone().into()),
                    other => Given::Json(other.to_string().into_bytes().into()),
                };
                return Ok((Written::Value(value), given));
            }
        };
        Ok((Written::Variable(name.into()), given))
    }

    fn filled(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::String(text) if text.starts_with('$') => {
                let (name, pointer) =
                    text[1..].split_at(text[1..].find('/').unwrap_or(text.len() - 1));
                let whole = match self.0.get(name) {
                    Some((_, Reply::Json(json))) => serde_json::from_str(json).unwrap_or_default(),
                    Some((_, Reply::Text(text))) => text.as_str().into(),
                    Some((_, Reply::Parts(parts))) => {
                        parts.iter().map(|part| String::from_utf8_lossy(part)).collect()
                    }
                    _ => Value::Null,
                };
                whole
                    .pointer(pointer)
                    .filter(|it| !it.is_null())
                    .cloned()
                    .ok_or(format!("{text} is nothing"))
            }
            Value::Array(items) => items.into_iter().map(|item| self.filled(item)).collect(),
            Value::Object(keys) => {
                keys.into_iter().map(|(key, it)| Ok((key, self.filled(it)?))).collect()
            }
            other => Ok(other),
        }
    }

    pub(crate) fn step(&mut self, line: usize, text: &str) -> Result<Step, String> {
        let (head, tail) = text.split_at(text.find('{').unwrap_or(text.len()));
        let (variable, code, target) = match head.split_whitespace().collect::<Vec<_>>()[..] {
            [target] => (None, None, target),
            [variable, "=", target] => (Some(variable.to_owned()), None, target),
            ["refused", code, target] => (None, Some(code), target),
            _ => return Err("expected `[NAME = | refused CODE] CALL [ARGUMENTS]`".into()),
        };
        let (owner, method) = target.split_once('.').unwrap_or_default();
        let (name, object) = match self.0.get(owner) {
            Some((game, Reply::Object(it))) => {
                (format!("{game}.{}.{method}", it.class().name), Some(it))
            }
            _ => (target.to_owned(), None),
        };
        let (game, class, entry) = all_entries()
            .find(|&(game, class, entry)| game.name_of(class, entry) == name)
            .ok_or(format!("the table has no {name}"))?;

        let mut named: Map<String, Value> =
            serde_json::from_str(if tail.is_empty() { "{}" } else { tail })
                .map_err(|error| error.to_string())?;
        let (mut arguments, mut givens) = (Vec::new(), Vec::new());
        for parameter in entry.parameters {
            let found = named.remove(parameter.name).map(|it| self.argument(it)).transpose()?;
            let (written, given) = found.unzip();
            arguments.extend(written.map(|written| (parameter, written)));
            givens.push(given.unwrap_or(Given::Absent));
        }
        if let Some(key) = named.keys().next() {
            return Err(format!("{name} has no parameter {key}"));
        }

        let done = Call::new(object, &givens, &Scripted(tail.contains("$cancel"))).run(entry);
        let object = object.map(|_| owner.to_owned());
        let expected = match (done, code) {
            (Ok((reply, _)), None) => {
                let expected = expected(entry, &reply);
                if variable.clone().and_then(|it| self.0.insert(it, (game.name, reply))).is_some() {
                    return Err("that variable is taken".into());
                }
                expected
            }
            (Err(refusal), Some(code)) if refusal.code == code => Expected::Refusal(refusal.code),
            (Err(refusal), _) => return Err(format!("{}: {}", refusal.code, refusal.message)),
            (Ok(_), Some(_)) => return Err("it was not refused".into()),
        };
        Ok(Step { line, variable, game, class, entry, object, arguments, expected })
    }
}

fn all_entries() -> impl Iterator<Item = (&'static Game, Option<&'static Class>, &'static Entry)> {
    GAMES.iter().flat_map(|&game| game.entries().map(move |(class, entry)| (game, class, entry)))
}

/// Fails unless the script has a call of every entry that is not refused.
pub(crate) fn run(script: &str) -> Result<Vec<Step>, String> {
    let mut variables = Variables::default();
    let lines = (1..).zip(script.lines()).filter(|(_, it)| !it.is_empty() && !it.starts_with('#'));
    let steps = lines
        .map(|(line, text)| {
            variables.step(line, text).map_err(|it| format!("script.txt:{line}: {it}"))
        })
        .collect::<Result<Vec<_>, _>>()?;
    let answered = steps.iter().filter(|step| !matches!(step.expected, Expected::Refusal(_)));
    let called: Vec<_> = answered.map(|step| step.game.name_of(step.class, step.entry)).collect();
    let names = all_entries().map(|(game, class, entry)| game.name_of(class, entry));
    let missing: Vec<_> = names.filter(|name| !called.contains(name)).collect();
    if missing.is_empty() {
        Ok(steps)
    } else {
        Err(format!("script.txt lacks {}", missing.join(", ")))
    }
}
