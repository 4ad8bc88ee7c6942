//! Reading, writing and guarding files.

mod drafts;
#[cfg(all(unix, feature = "cli"))]
mod guard;
mod json;
mod svg;
#[cfg(all(unix, feature = "cli"))]
mod writing;
