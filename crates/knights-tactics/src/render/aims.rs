//! In English: how a battle can be won, where it stands, and why it ended.

use super::livery;
use super::narrate::place;
use crate::{EndReason, Objective, ObjectiveKind, Outcome, Player, Pos, View};

/// Longer lists of hexes are left to the picture.
const MOST_HEXES: usize = 4;

impl View {
    /// A line of English for each way in which this battle can end: first one for each of its
    /// [`objectives`](Self::objectives), in order and with any progress that the viewer knows of.
    ///
    /// Markup in names is not escaped. The wording may change in a later release.
    ///
    /// ```
    /// use knights_tactics::{Battle, Player, Scenario};
    ///
    /// let view = Battle::new(&Scenario::standard().with_round_limit(20), 7).view(Player::One);
    /// assert!(view.describe_victory()[1].starts_with("After round 20"));
    /// ```
    pub fn describe_victory(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.objective_lines().collect();
        lines
            .extend(self.survival_rounds().map(|n| format!("Blue wins by lasting {}.", rounds(n))));
        // Whether the enemy has a castle is not public.
        lines.push("A side loses with no units left, or when its last castle falls.".to_owned());
        lines.extend(self.round_limit().map(|last| {
            format!(
                "After round {last}, the side with the greater share of its soldiers left wins."
            )
        }));
        lines
    }

    pub(super) fn objective_lines(&self) -> impl Iterator<Item = String> {
        self.objectives().iter().enumerate().map(|(index, objective)| {
            let progress = self.progress(index).filter(|&held| held > 0);
            let progress = progress.map(|held| format!(" ({held} so far)")).unwrap_or_default();
            format!("{} wins {}{progress}.", livery(objective.player).name, self.means(objective))
        })
    }

    fn means(&self, objective: &Objective) -> String {
        let unit = objective.unit.map_or("any unit".to_owned(), |unit| self.title_of(unit));
        let (hexes, count) = (objective.hexes(), objective.rounds.unwrap_or(1));
        match objective.kind {
            ObjectiveKind::Reach => format!("by bringing {unit} to {}", list(hexes, "or")),
            ObjectiveKind::Hold => {
                format!("by holding {} for {}", list(hexes, "and"), rounds(count))
            }
            ObjectiveKind::Destroy => format!("by destroying {unit}"),
            ObjectiveKind::Survive => format!("by lasting {}", rounds(count)),
        }
    }

    /// Where the battle stands.
    pub(super) fn status(&self) -> String {
        if let Some(outcome) = self.outcome() {
            return format!("Round {}: {}", self.turn(), self.verdict(outcome));
        }
        let holds = self.objectives().iter().enumerate().filter_map(|(index, it)| {
            let (held, side) =
                (self.progress(index).filter(|&held| held > 0)?, livery(it.player).name);
            Some(format!(" {side} has held for {held} of {}.", rounds(it.rounds?)))
        });
        let (side, holds) = (livery(self.current_player()).name, holds.take(2).collect::<String>());
        format!("Round {}: {side} to move.{holds}", self.turn())
    }

    pub(super) fn verdict(&self, outcome: Outcome) -> String {
        let is_final = self.outcome() == Some(outcome);
        let Some(winner) = outcome.winner else {
            if outcome.reason == EndReason::Declared {
                return "The battle is declared a draw.".to_owned();
            }
            let draw = if is_final { "Equal shares of soldiers are left: a" } else { "A" };
            return format!("{draw} draw at the round limit.");
        };
        let how = match outcome.reason {
            EndReason::Elimination => "by elimination".to_owned(),
            EndReason::Castles => "by felling every castle".to_owned(),
            EndReason::Survival => "by holding out".to_owned(),
            EndReason::Declared => "the day".to_owned(),
            EndReason::Objective => {
                let objective =
                    outcome.objective.and_then(|index| self.objectives().get(index as usize));
                objective.map_or("by an objective".to_owned(), |it| self.means(it))
            }
            EndReason::RoundLimit => {
                // Only the referee knows both.
                let shares = (is_final && self.player().is_none()).then(|| {
                    format!(
                        " ({:.1}% to {:.1}%)",
                        self.share(winner),
                        self.share(winner.opponent())
                    )
                });
                let shares = shares.unwrap_or_default();
                format!("with the greater share of its soldiers left{shares} at the round limit")
            }
        };
        format!("{} wins {how}.", livery(winner).name)
    }

    fn share(&self, player: Player) -> f64 {
        let starting = self.state.tallies[player.index()].starting_soldiers.max(1);
        100.0 * self.state.soldiers(player) as f64 / f64::from(starting)
    }
}

fn rounds(count: u32) -> String {
    format!("{count} round{}", if count == 1 { "" } else { "s" })
}

fn list(hexes: &[Pos], conjunction: &str) -> String {
    let mut places: Vec<String> = hexes.iter().take(MOST_HEXES).map(|&pos| place(pos)).collect();
    if hexes.len() > MOST_HEXES {
        places[MOST_HEXES - 1] = format!("{} more marked hexes", hexes.len() + 1 - MOST_HEXES);
    }
    places.join(&format!(" {conjunction} "))
}
