//! A computer player of your own, which searches one command deep, against the built-in ones.

use knights_tactics::{Ai, AiKind, Command, Guesses, Player, State, Tournament, View};

struct OneStep {
    seed: u64,
}

/// Soldiers ahead, less a little for each hex between the armies.
fn score(state: &State, player: Player) -> i64 {
    let enemies = || state.units().filter(|unit| unit.player() != player);
    let own = state.units().filter(|unit| unit.player() == player).map(|unit| {
        let distance = enemies().map(|enemy| enemy.pos().distance(unit.pos())).min().unwrap_or(0);
        let range = unit.unit_type().figures().range;
        10 * i64::from(unit.soldiers()) - i64::from(distance.abs_diff(range))
    });
    own.sum::<i64>() - enemies().map(|enemy| 15 * i64::from(enemy.soldiers())).sum::<i64>()
}

impl Ai for OneStep {
    fn choose(&mut self, view: &View) -> Command {
        let player = view.current_player();
        // With no guesses of our own, the hidden enemies are dealt at random.
        let guesses = Guesses::new(self.seed.wrapping_add(view.turn().into()));
        let Ok(world) = view.imagine(&guesses) else { return Command::EndTurn };
        let mut scratch = world.clone();
        let mut best = (score(&world, player), Command::EndTurn);
        for command in view.legal_commands() {
            scratch.clone_from(&world);
            if command != Command::EndTurn && scratch.apply(command).is_ok() {
                let score = score(&scratch, player);
                if score > best.0 {
                    best = (score, command);
                }
            }
        }
        best.1
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tournament = Tournament::new().with_round_limit(20);
    for rival in [AiKind::Random, AiKind::Greedy] {
        let standings = tournament.run(&|seed| OneStep { seed }, &rival, 1..=2)?;
        println!("{} of {} games won against {rival}", standings.a_wins(), standings.games());
    }
    Ok(())
}
