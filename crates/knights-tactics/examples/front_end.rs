//! What a front end does with a click: preview the route, forecast the blow, then play the events.

use knights_tactics::{
    Battle, BoardSize, Class, Command, Deployment, Direction, Event, Forecast, Player, Pos,
    Scenario, UnitId,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bowmen = Deployment::new("Bowmen", Class::Archer, Player::Two, Pos::new(6, 5));
    let scenario = Scenario::builder(BoardSize::default())
        .with_unit(Deployment::new("Lancers", Class::Cavalry, Player::One, Pos::new(2, 5)))
        .with_unit(bowmen.with_facing(Direction::East))
        .build()?;
    let mut battle = Battle::new(&scenario, 1);
    let (unit, target, to) = (UnitId::new(1), UnitId::new(2), Pos::new(5, 5));

    let view = battle.view(Player::One);
    println!("Something is at {:?}.", view.contacts().collect::<Vec<_>>());
    println!("Riding to {to} costs {} AP.", view.route(unit, to)?.cost);
    play(&mut battle, Command::Move { unit, to })?;

    let charge = Command::Charge { unit, target };
    if let Forecast::Charge { blow, push, .. } = battle.view(Player::One).forecast(charge)? {
        println!("A charge will kill {} (push: {push}):", blow.casualties);
        for modifier in blow.modifiers {
            println!("  {} ×{}", modifier.kind, modifier.factor);
        }
    }
    play(&mut battle, charge)
}

fn play(battle: &mut Battle, command: Command) -> Result<(), Box<dyn std::error::Error>> {
    for event in battle.stage(command, Player::One)? {
        match event {
            Event::Moved { path, .. } => println!("Animating a ride of {} hexes.", path.len() - 1),
            Event::Attacked { kind, casualties, .. } => {
                println!("Animating a {kind}: {casualties} fall.")
            }
            Event::Pushed { to, .. } => println!("Animating a retreat to {to}."),
            _ => {}
        }
        // Only now does the battle change.
        battle.finish_event();
    }
    Ok(())
}
