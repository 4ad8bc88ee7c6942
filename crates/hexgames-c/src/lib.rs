//! The three games for C. `include/hexgames.h` is generated from [`calls`], and opens with the
//! contract that makes each call safe. `include/canal_wfc.h` is generated from `canal`.

mod boundary;
pub mod calls;
#[cfg(feature = "canal")]
pub mod canal;
