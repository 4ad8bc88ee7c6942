//! Hex-grid geometry.
