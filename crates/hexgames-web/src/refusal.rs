//! Every error as one JavaScript class.

use hexgames_calls::Refusal;
use hexgeo_files::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    fn refuse(json: &str) -> JsValue;
}

pub(crate) type Answer<T> = Result<T, Thrown>;

/// A refusal, on its way to be a `HexgamesError`.
#[derive(Debug)]
pub struct Thrown(Box<Refusal>);

impl<E: Into<Refusal>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        refuse(&json::to_line(&thrown.0))
    }
}
