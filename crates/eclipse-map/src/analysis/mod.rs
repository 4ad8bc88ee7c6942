//! Questions beyond the rules. Like the rules, they read only a [`View`](crate::View).

mod fraction;
mod odds;
mod reach;

pub use fraction::Fraction;
pub use odds::Odds;
pub use reach::{Arrival, Fleet, Reach, Threat};
