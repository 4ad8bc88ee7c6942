//! How a battle ends.

use std::fmt;

use crate::Player;
use hexgeo_files::{draft, words};

words! {
    /// Why a battle ended.
    #[non_exhaustive]
    pub enum EndReason {
        /// The loser has no units left.
        Elimination = "elimination",
        /// The loser's castles have all fallen.
        Castles = "castles",
        /// Player 1 lasted the rounds of a survival scenario.
        Survival = "survival",
        /// The round limit came, and the greater share of starting soldiers decided.
        RoundLimit = "round_limit",
        /// The winner met one of the scenario's objectives.
        Objective = "objective",
        /// The referee or a trigger ended it with an edit.
        Declared = "declared",
    }
}

draft! {
    /// The result of a finished battle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Outcome {
        /// Who won. Only equal shares at the round limit, or a declared draw, leave it empty.
        pub winner: Option<Player>,
        /// Why it ended.
        pub reason: EndReason,
        /// Which of the scenario's objectives was met, from 0, if that is why.
        pub objective: Option<u32> => [omit],
    }
}

impl Outcome {
    pub(crate) const fn new(winner: Option<Player>, reason: EndReason) -> Self {
        Self { winner, reason, objective: None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.reason {
            EndReason::Elimination => "by elimination",
            EndReason::Castles => "by taking every castle",
            EndReason::Survival => "by surviving",
            EndReason::RoundLimit => "at the round limit",
            EndReason::Objective => "by an objective",
            EndReason::Declared => "by declaration",
        };
        match self.winner {
            Some(winner) => write!(f, "player {winner} wins {how}"),
            None => write!(f, "a draw {how}"),
        }
    }
}
