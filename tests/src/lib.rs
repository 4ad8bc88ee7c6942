//! The suites under `tests/` span the crates. This library holds the manual's examples as doctests.

#[cfg(all(doctest, feature = "canal", feature = "eclipse", feature = "knights"))]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
