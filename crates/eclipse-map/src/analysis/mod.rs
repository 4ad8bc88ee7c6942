//! Questions beyond the rules. Like the rules, they read only a [`View`](crate::View).

mod attack;
mod fraction;
mod journeys;
mod odds;
mod prospects;
mod reach;
mod score;
mod search;
mod tally;

pub use attack::{Attack, Opponent};
pub use fraction::Fraction;
pub use journeys::{Journey, ReachQuery};
pub use odds::Odds;
pub use prospects::{Encounter, OddsQuery};
pub use reach::{Arrival, Fleet, Reach, Threat};
pub use score::Score;
pub use tally::{Holdings, Tally};
