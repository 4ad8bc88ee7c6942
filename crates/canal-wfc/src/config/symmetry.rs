//! Maps that are the same for two sides.

use hexgeo::Hex;
use hexgeo_files::Code;
use hexgeo_files::form::At;

use super::file::{PortKey, given};
use super::request::each;
use super::{Config, Port, Shape};

hexgeo_files::words! {
    /// How a map repeats itself.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symmetry {
        /// It need not.
        #[default]
        None = "none",
        /// The map, its fields and its ports are the same when turned by 180°.
        HalfTurn = "half_turn",
    }
}

impl Shape {
    /// Where a cell comes to lie when the outline is turned by 180° about its middle.
    pub(crate) fn half_turn(self, cell: Hex) -> Hex {
        let (right, bottom) = (self.width() as i32 - 1, self.height() as i32 - 1);
        let last = match self {
            Self::Rectangle { .. } => Hex::new(right - (bottom >> 1), bottom),
            Self::FlatRectangle { .. } => Hex::new(right, bottom - (right >> 1)),
            Self::Parallelogram { .. } => Hex::new(right, bottom),
            Self::Hexagon { .. } => Hex::ORIGIN,
        };
        Hex::new(last.q.wrapping_sub(cell.q), last.r.wrapping_sub(cell.r))
    }
}

impl Config {
    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetry() == Symmetry::HalfTurn
    }

    fn twin_port(&self, Port { cell, direction }: Port) -> Port {
        Port::new(self.shape().half_turn(cell), direction.opposite())
    }

    /// Under symmetry, one port says where the other is.
    pub(super) fn complete_ports(&mut self) {
        let turned = |port, level| given(PortKey { port: Some(self.twin_port(port)), level });
        match (self.entry_port(), self.exit_port()) {
            _ if !self.is_symmetric() => {}
            (Some(entry), None) => self.0.exit_port = turned(entry, self.entry_level()),
            (None, Some(exit)) => self.0.entry_port = turned(exit, self.exit_level()),
            _ => {}
        }
    }

    /// Notes whatever in the grid or the ports cannot be turned onto itself.
    pub(super) fn check_symmetry(&self, at: &At<'_>) {
        let Some(shape) = self.0.shape().filter(|_| self.is_symmetric()) else { return };
        let odd = match shape {
            Shape::Rectangle { height, .. } if height % 2 == 1 => Some(("height", height)),
            Shape::FlatRectangle { width, .. } if width % 2 == 1 => Some(("width", width)),
            _ => None,
        };
        if let Some((side, found)) = odd {
            let message = format_args!("half_turn needs an even {side}, found {found}");
            return at.key("symmetry").error(Code::Conflict, message);
        }
        let has_middle = shape.width() % 2 == 1 && shape.height() % 2 == 1;
        for (count, at) in each(&self.0.counts, "counts", at).filter(|_| !has_middle) {
            if count.max() == Some(count.min()) && count.min() % 2 == 1 {
                let message = format!(
                    "under half_turn tiles come in pairs, so there cannot be just {}",
                    count.min()
                );
                at.error(Code::Conflict, message);
            }
        }
        let holes = std::collections::BTreeSet::from_iter(self.holes());
        for (&hole, at) in each(&self.0.holes, "holes", at) {
            let twin = shape.half_turn(hole);
            if shape.contains(hole) && !holes.contains(&twin) {
                let message = format_args!("under half_turn, the hole {hole} needs one at {twin}");
                at.error(Code::Conflict, message);
            }
        }
        let wanted = self.entry_port().map(|entry| self.twin_port(entry));
        if let Some(wanted) = wanted.filter(|&wanted| Some(wanted) != self.exit_port()) {
            let message = format_args!("under half_turn, the exit must be at {wanted}");
            at.key("exit_port").error(Code::Conflict, message);
        } else if self.entry_level().zip(self.exit_level()).is_some_and(|(a, b)| a != b) {
            at.key("exit_port").error(Code::Conflict, "under half_turn, both ports have one level");
        }
    }
}
