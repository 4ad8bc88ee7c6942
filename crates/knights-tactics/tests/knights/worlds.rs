//! Seeded random scenarios, rules and commands.

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    Battle, BoardSize, CastleId, Class, Command, Deployment, Direction, Player, Pos, Rules,
    Scenario, Terrain, UnitId,
};
use serde_json::json;

/// A scenario in pieces that a test can alter.
#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) rules: Rules,
    pub(crate) size: BoardSize,
    pub(crate) terrain: Vec<Terrain>,
    pub(crate) castles: Vec<(Pos, Player)>,
    pub(crate) units: Vec<Deployment>,
    pub(crate) survival: Option<u32>,
    pub(crate) round_limit: u32,
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    *rng.choose(items).expect("there is something to choose")
}

pub(crate) fn terrain(rng: &mut Rng) -> Terrain {
    if rng.chance(3, 5) { Terrain::Plains } else { pick(rng, Terrain::ALL) }
}

fn rules(rng: &mut Rng) -> Rules {
    if rng.chance(1, 2) {
        return Rules::standard();
    }
    let mut class = || json!({"action_points": rng.between(3, 12), "range": rng.between(1, 4), "vision": rng.between(1, 5), "attack_cost": rng.between(1, 4)});
    let classes =
        json!({"warrior": class(), "archer": class(), "cavalry": class(), "mage": class()});
    let rules = json!({
        "classes": classes,
        "terrain": {"plains": {"cost_percent": rng.between(50, 150)}},
        "will": {"maximum": rng.between(40, 100)},
        "castle": {"health": rng.between(10, 120), "vision": rng.between(1, 5), "range": rng.between(1, 5)},
    });
    Rules::from_json(rules.to_string()).unwrap()
}

/// The same soldiers somewhere else, in any condition.
pub(crate) fn deploy(
    rng: &mut Rng,
    name: &str,
    class: Class,
    player: Player,
    pos: Pos,
) -> Deployment {
    let unit = Deployment::new(name, class, player, pos)
        .with_facing(pick(rng, &Direction::ALL))
        .with_health(if rng.chance(1, 2) { 100 } else { 1 + rng.below(60) })
        .with_morale(rng.below(101));
    let generals = ["castellan", "marshal", "pathfinder", "standard_bearer"];
    if rng.chance(1, 4) { unit.with_general(pick(rng, &generals)) } else { unit }
}

impl World {
    /// A board with sides in `sides`, and up to `most` units a side.
    pub(crate) fn random(rng: &mut Rng, sides: (i32, i32), most: u32) -> Self {
        let size = loop {
            let mut side = || rng.between(sides.0, sides.1) as u32;
            let size = BoardSize::new(side(), side()).unwrap();
            if size.width() * size.height() >= 2 {
                break size;
            }
        };
        let mut world = Self {
            rules: rules(rng),
            size,
            terrain: size.positions().map(|_| terrain(rng)).collect(),
            castles: Vec::new(),
            units: Vec::new(),
            survival: rng.chance(1, 8).then(|| 1 + rng.below(12)),
            round_limit: if rng.chance(1, 4) { 1 + rng.below(12) } else { 0 },
        };
        let mut free: Vec<Pos> = size.positions().collect();
        rng.shuffle(&mut free);
        for (index, pos) in free.into_iter().take(2 + rng.below(2 * most) as usize).enumerate() {
            let player = if index < 2 { Player::ALL[index] } else { pick(rng, &Player::ALL) };
            if !world.terrain_at(pos).is_passable() {
                *world.terrain_at(pos) = Terrain::Road;
            }
            let is_castle = index >= 2 && rng.chance(1, 5);
            world.castles.extend(is_castle.then_some((pos, player)));
            for _ in 0..if is_castle { rng.below(4) } else { 1 } {
                let class = pick(rng, Class::ALL);
                world.units.push(deploy(rng, "Unit", class, player, pos).with_garrison(is_castle));
            }
        }
        world
    }

    pub(crate) fn terrain_at(&mut self, pos: Pos) -> &mut Terrain {
        &mut self.terrain[(pos.y * self.size.width() as i32 + pos.x) as usize]
    }

    /// The scenario, unless a test has altered it into a bad one.
    pub(crate) fn scenario(&self) -> Option<Scenario> {
        let mut builder = Scenario::builder(self.size).with_rules(&self.rules);
        builder = self
            .size
            .positions()
            .zip(&self.terrain)
            .fold(builder, |b, (pos, &t)| b.with_terrain(pos, t));
        builder = self.castles.iter().fold(builder, |b, &(pos, player)| b.with_castle(pos, player));
        builder = self.units.iter().cloned().fold(builder, |b, unit| b.with_unit(unit));
        builder = self.survival.into_iter().fold(builder, |b, rounds| b.with_survival(rounds));
        Some(builder.build().ok()?.with_round_limit(self.round_limit))
    }
}

/// A legal command, each kind as likely as the next so that moves do not crowd out the rest.
pub(crate) fn legal_command(rng: &mut Rng, legal: &[Command]) -> Command {
    let mut kinds: Vec<_> = Vec::new();
    for command in legal {
        if !kinds.contains(&std::mem::discriminant(command)) {
            kinds.push(std::mem::discriminant(command));
        }
    }
    // `EndTurn` is last, and is mostly put off.
    let choices = if rng.chance(3, 4) { kinds.len().max(2) - 1 } else { kinds.len() };
    let kind = kinds[rng.index(choices)];
    let of_kind: Vec<Command> =
        legal.iter().copied().filter(|c| std::mem::discriminant(c) == kind).collect();
    pick(rng, &of_kind)
}

/// Any command at all, mostly with numbers that are nearly right.
pub(crate) fn wild_command(rng: &mut Rng, battle: &Battle) -> Command {
    let (size, units) = (battle.state().board_size(), battle.scenario().units().len() as u32);
    let mut number =
        |most: u32| if rng.chance(1, 30) { rng.next_u32() } else { rng.below(most + 2) };
    let (unit, target) = (UnitId::new(number(units)), UnitId::new(number(units)));
    let to = Pos::new(
        (number(size.width()) as i32).wrapping_sub(1),
        (number(size.height()) as i32).wrapping_sub(1),
    );
    let castle = CastleId::new(number(size.width() * size.height()));
    let real: Vec<CastleId> = battle.state().castles().map(|castle| castle.id()).collect();
    let castle = rng.choose(&real).copied().filter(|_| rng.chance(3, 4)).unwrap_or(castle);
    match rng.below(9) {
        0 | 1 => Command::Move { unit, to },
        2 => Command::Attack { unit, target },
        3 => Command::Charge { unit, target },
        4 => Command::Siege { unit, castle },
        5 => Command::Breakaway { unit },
        6 => Command::Rotate { unit, facing: pick(rng, &Direction::ALL) },
        7 => Command::EnterGarrison { unit, castle },
        _ => Command::ExitGarrison { unit, to },
    }
}

/// Every command that names anything on or beside the board.
pub(crate) fn conceivable_commands(battle: &Battle) -> Vec<Command> {
    let (size, units) = (battle.state().board_size(), battle.scenario().units().len() as u32);
    let mut commands = vec![Command::EndTurn];
    for unit in (0..=units + 1).map(UnitId::new) {
        commands.push(Command::Breakaway { unit });
        commands.extend(Direction::ALL.map(|facing| Command::Rotate { unit, facing }));
        for target in (0..=units + 1).map(UnitId::new) {
            commands.extend([Command::Attack { unit, target }, Command::Charge { unit, target }]);
        }
        for (to, number) in size.positions().chain([Pos::new(-1, 0)]).zip(1..) {
            let castle = CastleId::new(number);
            commands.extend([Command::Move { unit, to }, Command::ExitGarrison { unit, to }]);
            commands
                .extend([Command::Siege { unit, castle }, Command::EnterGarrison { unit, castle }]);
        }
    }
    commands
}
