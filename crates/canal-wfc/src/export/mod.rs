//! Maps in the forms that engines and editors take, and edits that come back from Tiled.

#[cfg(feature = "tiled")]
mod edits;
#[cfg(any(feature = "raster", feature = "tiled"))]
mod frame;
mod images;
pub(crate) mod placements;
#[cfg(feature = "raster")]
mod properties;
#[cfg(feature = "raster")]
pub(crate) mod tiled;
#[cfg(feature = "raster")]
mod tilesets;
#[cfg(feature = "raster")]
mod tmx;

/// The property by which a tile of a sample's, baked into our sheet, says which it is.
#[cfg(any(feature = "raster", feature = "tiled"))]
const SAMPLE_GID: &str = "sample_gid";
