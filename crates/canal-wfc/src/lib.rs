//! Wave Function Collapse on hexes, making canal maps that are always navigable.
