//! Battles as arrays, for the environments.
//!
//! Observations are written from a player's `View`. Masks come from the legal commands, which the
//! engine works out through that player's fog.

mod actions;
mod batch;
mod encoder;
mod episode;
mod planes;
mod position;
mod render;
mod scenarios;
mod workers;

pub(crate) use batch::Batch;
pub(crate) use encoder::Encoder;
pub(crate) use render::{board_pixels, board_text};
pub(crate) use scenarios::Scenarios;
