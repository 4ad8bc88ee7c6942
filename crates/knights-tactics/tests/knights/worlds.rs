//! Seeded random scenarios, rules and commands.

use std::collections::BTreeMap;

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    Battle, Behaviour, BoardSize, CastleId, Class, Command, Deployment, Direction, Edit, Objective,
    Orders, Player, Pos, Rules, Scenario, Terrain, Trigger, UnitId, When,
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
    /// Hexes of the rules' own terrain types. Each is passable if its hex in `terrain` is.
    pub(crate) typed: BTreeMap<Pos, String>,
    pub(crate) objectives: Vec<Objective>,
    pub(crate) triggers: Vec<Trigger>,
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

/// Rules with up to four unit types and four terrain types, and mostly with routing.
fn own_rules(rng: &mut Rng) -> Rules {
    let mut file = serde_json::to_value(rules(rng)).unwrap();
    file["version"] = 2.into();
    let types = &["ogre", "pikeman", "wagon", "zealot"][..1 + rng.index(4)];
    let names = [&["warrior", "archer", "cavalry", "mage"], types].concat();
    let factors = |rng: &mut Rng| json!({pick(rng, &names): rng.between(25, 300), pick(rng, types): rng.between(25, 300)});
    for name in types {
        let mut figures = json!({"base": pick(rng, Class::ALL), "action_points": rng.between(2, 12), "soldiers": rng.between(5, 120), "vision": rng.between(1, 5), "range": rng.between(1, 3), "against_percent": factors(rng)});
        if rng.chance(1, 4) {
            figures["behaviours"] = json!([pick(rng, &["move", "attack"]), "rotate"]);
        }
        file["unit_types"][name] = figures;
    }
    for letter in &["o", "x", "y", "z"][..1 + rng.index(4)] {
        let base = pick(rng, Terrain::ALL);
        let mut figures = json!({"base": base, "letter": letter, "blocks_sight": rng.chance(1, 3)});
        if base.is_passable() {
            figures["cost_percent"] = rng.between(25, 400).into();
            figures["vision"] = rng.between(-2, 1).into();
            (figures["move_percent"], figures["combat_percent"]) = (factors(rng), factors(rng));
        }
        file["terrain_types"][format!("land {letter}")] = figures;
    }
    file["classes"]["cavalry"]["against_percent"] = factors(rng);
    if rng.chance(4, 5) {
        let below = rng.between(10, 70);
        file["routing"] = json!({"below": below, "rally": below + rng.between(0, 15)});
    }
    Rules::from_json(file.to_string()).unwrap()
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

/// Whether [`World::of_either_game`] gives this seed the mechanics that relax the invariants.
pub(crate) fn has_mechanics(seed: u64) -> bool {
    seed % 4 == 3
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
            typed: BTreeMap::new(),
            objectives: Vec::new(),
            triggers: Vec::new(),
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

    /// As [`random`](Self::random), and for an odd `seed` with types, routing, arrivals and objectives;
    /// half of those [have the mechanics](has_mechanics) too.
    pub(crate) fn of_either_game(seed: u64, rng: &mut Rng, sides: (i32, i32), most: u32) -> Self {
        let mut world = Self::random(rng, sides, most);
        if seed.is_multiple_of(2) {
            return world;
        }
        world.rules = own_rules(rng);
        for pos in world.size.positions() {
            world.retype(rng, pos);
        }
        for (index, unit) in world.units.iter_mut().enumerate() {
            let unit_type = rng.choose(world.rules.unit_types()).unwrap();
            let may_garrison = unit_type.figures().behaviours.contains(&Behaviour::Garrison);
            if may_garrison || !unit.is_garrisoned() {
                *unit = unit.clone().with_type(unit_type.name());
            }
            if index >= 2 && !unit.is_garrisoned() && rng.chance(1, 3) {
                *unit = unit.clone().with_arrival(1 + rng.below(4));
            }
        }
        for _ in 0..rng.below(5) {
            let index = rng.index(world.units.len());
            let (id, player) = (UnitId::new(index as u32 + 1), world.units[index].player());
            let anywhere = pick(rng, &world.size.positions().collect::<Vec<_>>());
            world.objectives.push(match rng.below(6) {
                0 => Objective::reach(player, rng.chance(1, 2).then_some(id), [anywhere]),
                1 => Objective::destroy(player.opponent(), id),
                2 => Objective::survive(player, 2 + rng.below(12)),
                _ => Objective::hold(player, [world.units[index].pos()], 2 + rng.below(6)),
            });
            if world.scenario().is_none() {
                world.objectives.pop();
            }
        }
        if has_mechanics(seed) {
            world.add_mechanics(rng);
        }
        world
    }

    /// Adds boats, fliers, climbers, mortars, healers, dice, kind and cruel ground, orders, reserves and
    /// triggers.
    fn add_mechanics(&mut self, rng: &mut Rng) {
        let mut file = serde_json::to_value(&self.rules).unwrap();
        let heals = json!({"soldiers": rng.between(1, 30), "range": rng.between(1, 4), "cost": rng.between(1, 3)});
        let types = [
            ("boat", json!({"enters_only": ["water", "deep_water", "bridge"]})),
            ("bird", json!({"flies": true})),
            ("goat", json!({"enters": ["mountains", "water"]})),
            ("mortar", json!({"range": 4, "min_range": rng.between(1, 3), "indirect": true})),
            ("healer", json!({"heals": heals})),
        ];
        for (name, mut keys) in types.clone() {
            keys["base"] = json!(pick(rng, Class::ALL));
            keys["hit_percent"] = pick(rng, &[20, 70, 100, 130]).into();
            file["unit_types"][name] = keys;
        }
        file["terrain"]["water"] = json!({"move_percent": {"boat": 50, "goat": 200}});
        for terrain in
            ["plains", pick(rng, &["road", "forest", "hills"])].into_iter().skip(rng.index(2))
        {
            let figures = &mut file["terrain"][terrain];
            figures["cover_percent"] = pick(rng, &[0, 0, 30, 100]).into();
            (figures["heals"], figures["morale"]) =
                (rng.below(6).into(), rng.between(-15, 15).into());
        }
        self.rules = Rules::from_json(file.to_string()).unwrap();
        for index in 0..self.units.len() {
            let (unit, name) = (self.units[index].clone(), types[rng.index(types.len())].0);
            let is_shared =
                self.units.iter().map(Deployment::pos).filter(|&it| it == unit.pos()).count() > 1;
            if rng.chance(1, 4) || (name == "boat" && (is_shared || unit.is_garrisoned())) {
                continue;
            } else if name == "boat" {
                *self.terrain_at(unit.pos()) = Terrain::Water;
                self.typed.remove(&unit.pos());
            }
            let orders = rng.chance(1, 4).then(|| Orders::guard(self.anywhere(rng), rng.below(3)));
            self.units[index] =
                orders.into_iter().fold(unit.with_type(name), Deployment::with_orders);
        }
        while self.scenario().is_none() {
            self.objectives.pop().expect("only an objective can be out of reach");
        }
        self.add_secrets(rng);
    }

    /// Adds some reserves and triggers.
    pub(crate) fn add_secrets(&mut self, rng: &mut Rng) {
        for _ in 0..rng.below(4) {
            let (player, pos) = (pick(rng, &Player::ALL), self.anywhere(rng));
            let name = format!("Reserve {}", rng.below(1000));
            let reserve = deploy(rng, &name, Class::Warrior, player, pos).with_reserve(true);
            self.units.push(reserve.with_type("bird"));
        }
        for _ in 0..rng.below(7) {
            let unit = UnitId::new(1 + rng.index(self.units.len()) as u32);
            let player = rng.chance(1, 2).then(|| pick(rng, &Player::ALL));
            let hexes = (0..1 + rng.below(5)).map(|_| self.anywhere(rng)).collect();
            let when = match rng.below(6) {
                0 => When::Round { round: 1 + rng.below(4), player },
                1 => When::Destroyed { unit: unit.into() },
                2 => When::CastleFell { at: None, player },
                _ => When::Enters { player, unit: rng.chance(1, 4).then(|| unit.into()), hexes },
            };
            let edits = Vec::from_iter((0..1 + rng.below(2)).map(|_| self.edit(rng)));
            self.triggers.push(Trigger::new(when, edits));
            if self.scenario().is_none() {
                self.triggers.pop();
            }
        }
    }

    fn anywhere(&self, rng: &mut Rng) -> Pos {
        Pos::new(rng.below(self.size.width()) as i32, rng.below(self.size.height()) as i32)
    }

    /// Any edit at all, mostly with numbers that are nearly right.
    pub(crate) fn edit(&self, rng: &mut Rng) -> Edit {
        let units = self.units.len() as u32;
        let unit = UnitId::new(1 + rng.below(units + 1)).into();
        let at = if rng.chance(1, 30) { Pos::new(-1, 600) } else { self.anywhere(rng) };
        let mut figure = |most: u32| rng.chance(1, 2).then(|| rng.below(most));
        let [soldiers, morale, will, action_points] = [60, 105, 80, 9].map(&mut figure);
        let player = rng.chance(2, 3).then(|| pick(rng, &Player::ALL));
        match rng.below(60) {
            0 => Edit::End { winner: player },
            1..5 => Edit::Say { text: "Hark!".to_owned(), player },
            5..9 => Edit::Remove { unit },
            9..20 => Edit::Arrive { unit: UnitId::new(units.saturating_sub(rng.below(3))).into() },
            20..32 => Edit::Place { unit, to: at },
            32..44 => Edit::Set { unit, soldiers, morale, will, action_points },
            _ => Edit::Terrain {
                at,
                terrain: rng.choose(self.rules.terrain_types()).unwrap().name().into(),
            },
        }
    }

    /// Sometimes makes a hex one of the rules' own terrain types.
    pub(crate) fn retype(&mut self, rng: &mut Rng, pos: Pos) {
        self.typed.remove(&pos);
        let is_passable = self.terrain_at(pos).is_passable();
        if let Some(own) = rng.choose(&self.rules.terrain_types()[Terrain::ALL.len()..])
            && own.base().is_passable() == is_passable
            && rng.chance(1, 3)
        {
            self.typed.insert(pos, own.name().to_owned());
        }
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
        builder = self.typed.iter().fold(builder, |b, (&pos, name)| b.with_terrain_type(pos, name));
        builder = self.objectives.iter().cloned().fold(builder, |b, it| b.with_objective(it));
        builder = self.triggers.iter().cloned().fold(builder, |b, it| b.with_trigger(it));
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
    match rng.below(10) {
        9 => Command::Heal { unit, target },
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
            commands.extend([
                Command::Attack { unit, target },
                Command::Charge { unit, target },
                Command::Heal { unit, target },
            ]);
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
