//! The scenarios that are built into the command.

/// Each shows one mechanic.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Showcase {
    HighGround,
    HammerAndAnvil,
    Charge,
    Breakout,
    Ambush,
    ThePass,
    Siege,
}

impl Showcase {
    pub(crate) fn json(self) -> &'static str {
        macro_rules! scenario {
            ($name:literal) => {
                include_str!(concat!("../../../data/knights/scenarios/", $name, ".json"))
            };
        }
        match self {
            Self::HighGround => scenario!("high-ground"),
            Self::HammerAndAnvil => scenario!("hammer-and-anvil"),
            Self::Charge => scenario!("charge"),
            Self::Breakout => scenario!("breakout"),
            Self::Ambush => scenario!("ambush"),
            Self::ThePass => scenario!("the-pass"),
            Self::Siege => scenario!("siege"),
        }
    }
}
