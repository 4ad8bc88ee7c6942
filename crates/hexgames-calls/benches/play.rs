//! Prints the seconds that Rust takes for a job that the learning environments are timed beside:
//! `random` or `legal`.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use hexgeo::Rng;
use knights_tactics::{Guesses, Player, Scenario, State};

/// For one of the first 500 commands of the default battle, each picked evenly from the legal ones.
fn random_play() -> f64 {
    let scenario = Scenario::standard();
    let (started, mut commands) = (Instant::now(), 0);
    for seed in 0..4 {
        let (mut state, mut rng) = (State::new(&scenario, seed), Rng::new(seed));
        for _ in 0..500 {
            let Some(&command) = rng.choose(&state.legal_commands()) else { break };
            state.apply(command).expect("it was listed");
            commands += 1;
        }
    }
    started.elapsed().as_secs_f64() / f64::from(commands)
}

/// For listing the legal commands of a state that is imagined from the default battle's opening.
fn legal_commands() -> f64 {
    let view = State::new(&Scenario::standard(), 1).view(Player::One);
    let state = view.imagine(&Guesses::new(1)).expect("there are no guesses");
    let started = Instant::now();
    (0..1000).for_each(|_| drop(black_box(black_box(&state).legal_commands())));
    started.elapsed().as_secs_f64() / 1000.0
}

fn main() -> ExitCode {
    let job = match std::env::args().nth(1).as_deref() {
        Some("random") => random_play,
        Some("legal") => legal_commands,
        _ => {
            eprintln!("error: expected `random` or `legal`");
            return ExitCode::FAILURE;
        }
    };
    println!("{}", (0..20).map(|_| job()).fold(f64::MAX, f64::min));
    ExitCode::SUCCESS
}
