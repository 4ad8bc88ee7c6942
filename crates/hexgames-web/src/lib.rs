//! The WebAssembly inside the npm package `hexgames`: one game's table of calls.
//!
//! `lib/engine.ts` pushes a call's arguments, and runs it by its number. Objects cross as numbers too.

#![cfg(any(feature = "canal", feature = "eclipse", feature = "knights"))]
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod host;
mod objects;

use std::cell::RefCell;
use std::sync::LazyLock;

use hexgames_calls::{Call, Entry, Game, Given, Reply};
use hexgeo_files::{Seed, json};
use wasm_bindgen::prelude::*;

const GAME: &Game = if cfg!(feature = "canal") {
    &hexgames_calls::canal::GAME
} else if cfg!(feature = "eclipse") {
    &hexgames_calls::eclipse::GAME
} else {
    &hexgames_calls::knights::GAME
};

thread_local! {
    /// The arguments of the next call, or a bot's command.
    static PUSHED: RefCell<Vec<Given<'static>>> = const { RefCell::new(Vec::new()) };
    /// What is left of the last call's result, from its end.
    static PARTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

fn push(given: Given<'static>) {
    PUSHED.with_borrow_mut(|pushed| pushed.push(given));
}

/// Pushes an argument that was left out.
#[wasm_bindgen]
pub fn push_absent() {
    push(Given::Absent);
}

/// Pushes a value.
#[wasm_bindgen]
pub fn push_json(json: String) {
    push(Given::Json(json.into_bytes().into()));
}

/// Pushes a string.
#[wasm_bindgen]
pub fn push_text(text: String) {
    push(Given::Text(text.into()));
}

/// Pushes a file.
#[wasm_bindgen]
pub fn push_bytes(bytes: Vec<u8>) {
    push(Given::Bytes(bytes.into()));
}

/// Pushes an object.
#[wasm_bindgen]
pub fn push_object(id: u32) {
    push(objects::get(id).map_or(Given::Absent, Given::Object));
}

/// Pushes a callback.
#[wasm_bindgen]
pub fn push_function() {
    push(Given::Function);
}

/// Makes a call with the pushed arguments, on the object `id` or with 0 on none. A result's bytes
/// are left for [`take_part`].
#[wasm_bindgen]
pub fn run(number: usize, id: u32) -> Result<JsValue, JsValue> {
    static ENTRIES: LazyLock<Vec<&Entry>> =
        LazyLock::new(|| GAME.entries().map(|(_, entry)| entry).collect());
    let (arguments, object) = (PUSHED.take(), objects::get(id));
    let done = Call::new(object.as_ref(), &arguments, &host::Script).run(ENTRIES[number]);
    let leave = |parts: Vec<Vec<u8>>| {
        PARTS.set(parts.into_iter().rev().collect());
        JsValue::UNDEFINED
    };
    let (reply, warnings) = done.map_err(|refusal| host::refuse(&json::to_line(&refusal)))?;
    if !warnings.is_empty() && !matches!(reply, Reply::Object(_)) {
        host::warn(&json::to_line(&warnings));
    }
    Ok(match reply {
        Reply::Nothing => JsValue::UNDEFINED,
        Reply::Bool(flag) => flag.into(),
        Reply::Int(seed) if seed > Seed::MAX_UNQUOTED => seed.to_string().into(),
        Reply::Int(number) => (number as f64).into(),
        Reply::Number(number) => number.into(),
        Reply::Text(text) | Reply::Json(text) => text.into(),
        Reply::Bytes(bytes) => leave(vec![bytes]),
        Reply::Parts(parts) => leave(parts),
        Reply::Object(object) => objects::keep(object).into(),
    })
}

/// The next part of the last call's result.
#[wasm_bindgen]
pub fn take_part() -> Option<Vec<u8>> {
    PARTS.with_borrow_mut(Vec::pop)
}
