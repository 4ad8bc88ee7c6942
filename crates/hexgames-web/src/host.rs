//! What a call asks of JavaScript. `lib/host.ts` answers.

use std::ops::ControlFlow;

use hexgames_calls::{Given, Host, Object, Progress};
use hexgeo_files::json;
use wasm_bindgen::prelude::*;

use crate::{PUSHED, objects};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// Makes a `HexgamesError`.
    pub(crate) fn refuse(json: &str) -> JsValue;

    /// Tells of problems that no object keeps.
    pub(crate) fn warn(json: &str);

    /// Gives whether to go on.
    fn progress(place: usize, json: &str) -> bool;

    /// Gives whether it has pushed a command.
    fn choose(place: usize, view: u32) -> bool;

    #[cfg(target_family = "wasm")]
    #[wasm_bindgen(js_name = systemSeed)]
    fn system_seed() -> u64;
}

pub(crate) struct Script;

impl Host for Script {
    fn progress(&self, place: usize, told: &Progress) -> ControlFlow<()> {
        match progress(place, &json::to_line(told)) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    fn choose(&self, place: usize, view: Object) -> ControlFlow<(), Given<'static>> {
        let command = choose(place, objects::keep(view)).then(|| PUSHED.with_borrow_mut(Vec::pop));
        command.flatten().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    #[cfg(target_family = "wasm")]
    fn system_seed(&self) -> hexgames_calls::Answer<u64> {
        Ok(system_seed() & hexgeo_files::Seed::MAX_UNQUOTED)
    }
}
