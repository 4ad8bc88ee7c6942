//! Calls of the table behind the bindings, made by the interpreter of its own script.

#[expect(dead_code, reason = "nothing is written in another language here")]
#[path = "../../hexgames-calls/declare/script.rs"]
mod script;

use serde_json::Value;

/// Keys whose numbers set how much work is asked for.
const SIZES: [&str; 13] = [
    "width",
    "height",
    "radius",
    "size",
    "tile_size",
    "hex_size",
    "budget",
    "samples",
    "last",
    "max_attempts",
    "max_rounds",
    "board_size",
    "activations",
];

/// Makes work that is only large small, so that the time goes into many inputs.
fn shrink(value: &mut Value, is_size: bool) {
    match value {
        Value::Object(keys) => {
            keys.iter_mut().for_each(|(key, it)| shrink(it, SIZES.contains(&key.as_str())));
        }
        Value::Array(items) => items.iter_mut().for_each(|it| shrink(it, is_size)),
        Value::String(text) if text.starts_with("search") => *text = "search:1".into(),
        Value::String(text) if is_size && text.parse::<f64>().is_ok() => *value = 2.into(),
        _ if is_size && value.as_f64().is_some_and(|it| it > 24.0) => *value = 2.into(),
        _ => {}
    }
}

/// Each line is `{"call": "NAME = CALL", "with": ARGUMENTS}`. A refusal is as good as an answer.
pub(crate) fn make(bytes: &[u8]) {
    let mut variables = script::Variables::default();
    for line in bytes.split(|&byte| byte == b'\n').take(24) {
        let Ok(mut line) = serde_json::from_slice::<Value>(line) else { continue };
        shrink(&mut line, false);
        if let (Some(call), arguments @ Value::Object(_)) = (line["call"].as_str(), &line["with"]) {
            drop(variables.step(0, &format!("{call} {arguments}")));
        }
    }
}
