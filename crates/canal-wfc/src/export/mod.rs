//! Maps in the forms that engines and editors take.

pub(crate) mod placements;
#[cfg(feature = "png")]
pub(crate) mod tiled;
