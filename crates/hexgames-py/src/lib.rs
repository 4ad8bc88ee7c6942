//! `hexgames._core`, the compiled module inside the Python package.
//!
//! It holds no rule. Its classes are generated from the table of `hexgames-calls`, and each method
//! is a [`request`]. Only the learning environments have a path of their own.

#![cfg(feature = "bindings")]

mod argument;
#[rustfmt::skip]
mod declared;
mod error;
mod handle;
mod learning;
mod request;
mod result;
mod values;
mod waiting;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::handle::{Handle, restore};
    #[pymodule_export]
    use crate::learning::{Batch, Encoder, Scenarios, board_pixels, board_text};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::declared::add_to(module)
    }
}
