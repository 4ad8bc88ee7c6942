//! Plays the default battle between two computer players, and opens its save again.

use knights_tactics::{Battle, GreedyAi, Player, RandomAi, Scenario};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut battle = Battle::new(&Scenario::standard(), 7);
    let view = battle.view(Player::One);
    println!("Player 1 sees {} of {} units.", view.units().count(), view.roster().count());

    let outcome = battle.play_out(&mut GreedyAi::new(7), &mut RandomAi::new(7))?;
    println!("After {} rounds and {} commands, {outcome}.", battle.turn(), battle.history().len());
    for unit in battle.state().units() {
        println!("  {} has {} soldiers at {}", unit.name(), unit.soldiers(), unit.pos());
    }

    assert_eq!(Battle::from_json(battle.to_json())?, battle);
    Ok(())
}
