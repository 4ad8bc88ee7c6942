use hexgeo::Hex;
use serde::Serialize;

use crate::{Ring, ZoneId};

/// A zone and its names, from [`ZoneLayout::place`](crate::ZoneLayout::place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The id that was asked for, or else the cell's lowest, if it has any.
    pub id: Option<ZoneId>,
    /// All the cell's ids.
    pub ids: &'a [ZoneId],
    /// Where it is.
    #[serde(flatten)]
    pub cell: Hex,
    /// Its distance from the centre.
    pub ring: u32,
    /// The stack that its tile comes from.
    pub stack: Option<Ring>,
    /// The layout's name.
    pub layout: &'a str,
}
