//! The scenarios that come with the crate.

use super::Scenario;

macro_rules! shipped {
    ($($name:literal),+ $(,)?) => {
        impl Scenario {
            /// The names of the scenarios that come with the crate. A later release may add to them.
            pub const SHIPPED: &[&str] = &[$($name),+];
        }

        const FILES: &[&str] =
            &[$(include_str!(concat!("../../data/knights/scenarios/", $name, ".json"))),+];
    };
}

shipped![
    "default",
    "high-ground",
    "hammer-and-anvil",
    "charge",
    "breakout",
    "ambush",
    "the-pass",
    "siege",
    "convoy",
    "bridge",
    "relief",
    "campaign-1",
    "campaign-2",
    "campaign-3",
];

impl Scenario {
    /// The one of the [`SHIPPED`](Self::SHIPPED) scenarios that has this name.
    ///
    /// ```
    /// use knights_tactics::Scenario;
    ///
    /// assert!(Scenario::SHIPPED.iter().all(|name| Scenario::shipped(name).is_some()));
    /// assert_eq!(Scenario::shipped("default"), Some(Scenario::standard()));
    /// ```
    pub fn shipped(name: &str) -> Option<Self> {
        let place = Self::SHIPPED.iter().position(|it| hexgeo_files::json::same_word(it, name))?;
        Self::from_json(FILES[place]).ok()
    }
}
