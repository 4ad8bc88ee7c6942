//! knights-tactics beside hexx, and beside itself on a larger board and on more threads.

use std::collections::{BTreeSet, HashSet};
use std::hint::black_box;

use criterion::BatchSize;
use hexx::algorithms::{field_of_movement, range_fov};
use knights_tactics::{
    AiKind, Battle, Battlefield, BoardSize, Class, Command, Deployment, Hex, Objective, Player,
    Pos, Rules, Scenario, ScenarioBuilder, State, Terrain, Tournament, Visibility, hexgeo::Rng,
};
use serde_json::json;
use workspace_benches::{Suite, Target, Time};

fn to_hexx(pos: Pos) -> hexx::Hex {
    let hex = Hex::from(pos);
    hexx::Hex::new(hex.q, hex.r)
}

fn from_hexx(hex: hexx::Hex) -> Pos {
    Hex::new(hex.x, hex.y).into()
}

/// One value for each hex, in a flat array: the quickest look-up that a user of hexx could give it.
fn table<T: Copy>(size: BoardSize, value: impl Fn(Pos) -> T) -> impl Fn(hexx::Hex) -> Option<T> {
    let values: Vec<T> = size.positions().map(value).collect();
    move |hex| {
        let pos = from_hexx(hex);
        size.contains(pos).then(|| values[(pos.y * size.width() as i32 + pos.x) as usize])
    }
}

/// The reach of each of player 1's units in the default battle, with costs rounded up to whole
/// points, which are all that hexx has.
fn reach(suite: &mut Suite) {
    let standard = Rules::standard();
    let even = json!({"warrior": 100, "archer": 100, "cavalry": 100, "mage": 100});
    let terrain = Terrain::ALL.iter().filter_map(|&terrain| {
        let cost = standard.terrain(terrain)?.cost_percent.next_multiple_of(100);
        Some((terrain.name().to_owned(), json!({"cost_percent": cost, "move_percent": even})))
    });
    let rules = json!({"terrain": terrain.collect::<serde_json::Map<_, _>>()});
    let rules = Rules::from_json(rules.to_string()).unwrap();
    let view = State::new(&Scenario::standard().with_rules(&rules).unwrap(), 0).view(Player::One);
    let units: Vec<_> = view.units().filter(|unit| unit.player() == Player::One).collect();

    // hexx adds 1 to each cost.
    let cost = table(view.board_size(), |pos| {
        let terrain =
            rules.terrain(view.terrain_type(pos).map_or(Terrain::Plains, |it| it.base()))?;
        view.castles().all(|castle| castle.pos() != pos).then_some(terrain.cost_percent / 100 - 1)
    });
    let starts: Vec<_> = units.iter().map(|u| (to_hexx(u.pos()), u.action_points())).collect();
    let theirs =
        |&(start, budget): &(hexx::Hex, u32)| field_of_movement(start, budget, |hex| cost(hex)?);
    for (unit, start) in units.iter().zip(&starts) {
        let free =
            theirs(start).into_iter().map(from_hexx).filter(|&pos| view.unit_at(pos).is_none());
        assert!(
            view.reach(unit.id()).unwrap().iter().map(|d| d.to).eq(free.collect::<BTreeSet<_>>())
        );
    }

    let ours = suite.time("reach", |b| {
        b.iter(|| units.iter().for_each(|u| drop(black_box(view.reach(u.id())))))
    });
    let hexx = suite
        .time("reach-hexx", |b| b.iter(|| starts.iter().for_each(|s| drop(black_box(theirs(s))))));
    let (ours, hexx) = (ours.per(units.len()), hexx.per(units.len()));
    suite.compare("a unit's reach", ours, "hexx `field_of_movement`", hexx, Target::Faster(15.0));
}

/// The default armies and castles set up from nothing, with both sides' fog. It is on open ground, where
/// alone hexx's sight agrees with a symmetric one.
fn fog(suite: &mut Suite) {
    let standard = Scenario::standard();
    let size = standard.board_size();
    let open =
        standard.units().iter().fold(Scenario::builder(size), |b, unit| b.with_unit(unit.clone()));
    let open = standard.castles().fold(open, |b, (pos, player)| b.with_castle(pos, player));
    let open = open.build().unwrap();
    let state = State::new(&open, 0);

    let eyes = Player::ALL.map(|player| {
        let units = state.units().filter(|unit| unit.player() == player);
        let castles = state.castles().filter(|castle| castle.player() == player);
        units
            .map(|unit| (to_hexx(unit.pos()), unit.unit_type().figures().vision))
            .chain(castles.map(|castle| (to_hexx(castle.pos()), open.rules().castle().vision)))
            .collect::<Vec<_>>()
    });
    let blocks = table(size, |_| false);
    let theirs = || {
        eyes.each_ref().map(|eyes| {
            let mut seen = HashSet::with_capacity(128);
            for &(eye, vision) in eyes {
                seen.extend(range_fov(eye, vision, |hex| blocks(hex).unwrap_or(true)));
            }
            seen
        })
    };
    for (player, theirs) in Player::ALL.into_iter().zip(theirs()) {
        let seen =
            size.positions().filter(|&pos| state.visibility(player, pos) >= Visibility::Partial);
        assert!(seen.eq(theirs.into_iter().map(from_hexx).collect::<BTreeSet<_>>()));
    }

    let ours = suite.time("fog", |b| b.iter(|| State::new(black_box(&open), 0)));
    let hexx = suite.time("fog-hexx", |b| b.iter(theirs));
    suite.compare(
        "a new state with both sides' fog",
        ours,
        "hexx `range_fov` for each unit",
        hexx,
        Target::Faster(2.0),
    );
}

/// Up to `count` commands, each picked evenly from the legal ones.
fn random_play(scenario: &Scenario, seed: u64, count: usize) -> Vec<Command> {
    let (mut state, mut rng) = (State::new(scenario, seed), Rng::new(seed));
    let commands = std::iter::from_fn(|| {
        let command = *rng.choose(&state.legal_commands())?;
        state.apply(command).unwrap();
        Some(command)
    });
    commands.take(count).collect()
}

/// The time of one command: on a battle, with all three watchers' events, and on a bare state.
fn command(
    suite: &mut Suite,
    id: &str,
    scenario: &Scenario,
    games: u64,
    count: usize,
) -> [Time; 2] {
    let games: Vec<_> = (0..games)
        .map(|seed| (Battle::new(scenario, seed), random_play(scenario, seed, count)))
        .collect();
    let commands = games.iter().map(|(_, commands)| commands.len()).sum();
    let logged = suite.time(&format!("submit-{id}"), |b| {
        let play = |games: &mut Vec<(Battle, Vec<Command>)>| {
            for (battle, commands) in games {
                commands.iter().for_each(|&command| _ = black_box(battle.submit(command).unwrap()));
            }
        };
        b.iter_batched_ref(|| games.clone(), play, BatchSize::PerIteration);
    });
    let bare = suite.time(&format!("apply-{id}"), |b| {
        let states = || games.iter().map(|(battle, _)| battle.state().clone()).collect::<Vec<_>>();
        let play = |states: &mut Vec<State>| {
            for (state, (_, commands)) in states.iter_mut().zip(&games) {
                commands.iter().for_each(|&command| state.apply(command).unwrap());
            }
        };
        b.iter_batched_ref(states, play, BatchSize::PerIteration);
    });
    [logged, bare].map(|time| time.per(commands))
}

fn commands(suite: &mut Suite) {
    let standard = Scenario::standard();
    let size = standard.board_size();
    let blocks = table(size, |pos| standard.terrain_type(pos).is_some_and(|it| it.blocks_sight()));
    let stands = size
        .positions()
        .filter(|&pos| standard.terrain_type(pos).is_some_and(|it| it.base().is_passable()));
    let eyes: Vec<_> = stands.map(to_hexx).collect();
    let hexx = suite.time("fov-4-hexx", |b| {
        let look =
            |&eye: &hexx::Hex| range_fov(eye, 4, |hex| hex != eye && blocks(hex).unwrap_or(true));
        b.iter(|| eyes.iter().for_each(|eye| drop(black_box(look(eye)))));
    });
    let (hexx, beside) = (hexx.per(eyes.len()), "one hexx `range_fov`, radius 4, on that board");

    let [logged, bare] = command(suite, "default", &standard, 8, 500);
    suite.compare(
        "one random command with its fog and events",
        logged,
        beside,
        hexx,
        Target::NoSlower,
    );
    suite.compare("the same without events (`State::apply`)", bare, beside, hexx, Target::NoSlower);

    let classes = standard
        .units()
        .iter()
        .filter_map(|unit| Some(standard.rules().unit_type(unit.type_name())?.class()));
    let army: Vec<Class> = classes.cycle().take(100).collect();
    let large =
        Battlefield::new().with_layout(BoardSize::new(64, 64).unwrap(), &army).unwrap().generate(1);
    let [large, _] = command(suite, "large", &large, 1, 4000);
    suite.compare(
        "one command, 100 units a side on 64×64",
        large,
        "the default board",
        logged,
        Target::AtMost(3.0),
    );

    suite.rate("recorded random commands", logged);
    let played = random_play(&standard, 1, 500).len();
    let listing = suite.time("random-play", |b| b.iter(|| random_play(&standard, 1, 500)));
    suite.rate("random play, listing every legal command each time", listing.per(played));
}

fn clones(suite: &mut Suite) {
    let mut battle = Battle::new(&Scenario::standard(), 1);
    for command in random_play(&Scenario::standard(), 1, 200) {
        battle.submit(command).unwrap();
    }
    let (state, mut scratch) = (battle.state(), battle.state().clone());
    let time = suite.time("clone", |b| b.iter(|| black_box(state).clone()));
    suite.rate("cloning a battle's `State` for search", time);
    let time = suite.time("clone-from", |b| b.iter(|| black_box(&mut scratch).clone_from(state)));
    suite.rate("the same with `clone_from`", time);
    let time = suite.time("view", |b| b.iter(|| battle.view(Player::One)));
    suite.rate("building a view", time);
}

fn players(suite: &mut Suite) {
    let run = |threads| {
        Tournament::new()
            .with_threads(threads)
            .run(&AiKind::Greedy, &AiKind::Greedy, 1..=12)
            .unwrap()
    };
    assert_eq!(run(1), run(2));
    let [one, two] = suite.alternate(|suite, round| {
        [1, 2].map(|n| suite.time(&format!("tournament-{n}-{round}"), |b| b.iter(|| run(n))))
    });
    suite.compare("`tournament` on two threads", two, "one thread", one, Target::Faster(1.7));

    // Round 3, when the armies have met and are still whole.
    let mut battle = Battle::new(&Scenario::standard(), 1);
    while battle.turn() < 3 {
        battle.play_turn(&mut AiKind::Greedy.create(1)).unwrap();
    }
    for kind in [AiKind::Greedy, AiKind::Search] {
        let time =
            suite.time(kind.name(), |b| b.iter(|| battle.clone().play_turn(&mut kind.create(1))));
        suite.rate(&format!("a turn of `{kind}` in the default battle"), time);
    }
}

/// Two blocks of `units` in all, eight or more rows deep and three hexes apart, amid plains.
fn in_contact(side: u32, units: usize) -> ScenarioBuilder {
    let classes = [Class::Warrior, Class::Cavalry, Class::Warrior, Class::Archer, Class::Mage];
    let (rows, middle) = ((units as i32 / 10).max(8), side as i32 / 2);
    let mut builder = Scenario::builder(BoardSize::new(side, side).unwrap());
    for (player, front, back) in [(Player::One, middle - 2, -1), (Player::Two, middle + 1, 1)] {
        for index in 0..units as i32 / 2 {
            let (rank, row) = (index / rows, index % rows);
            let pos = Pos::new(front + back * rank, middle - rows / 2 + row);
            let class = classes[(rank + row) as usize % classes.len()];
            builder = builder.with_unit(Deployment::new("Unit", class, player, pos));
        }
    }
    builder
}

/// The time of the second round and its commands, both sides being of this kind. The first round
/// has made the players' views, which like the battle itself take time in proportion to the board.
fn round(
    suite: &mut Suite,
    id: &str,
    board: ScenarioBuilder,
    kind: AiKind,
) -> (Time, usize, Battle) {
    let play =
        |battle: &mut Battle| (0..2).for_each(|_| battle.play_turn(&mut kind.create(1)).unwrap());
    let mut before = Battle::new(&board.build().unwrap(), 1);
    play(&mut before);
    let mut after = before.clone();
    play(&mut after);
    let time =
        suite.time(id, |b| b.iter_batched_ref(|| before.clone(), play, BatchSize::PerIteration));
    let commands = after.history().len() - before.history().len();
    (time, commands, after)
}

fn scaling(suite: &mut Suite) {
    let [small, large] = [32, 512].map(|side| {
        round(suite, &format!("scale-board-{side}"), in_contact(side, 16), AiKind::Greedy).0.per(2)
    });
    let work = "a turn of `greedy`, 16 units on 512×512";
    suite.compare(work, large, "on 32×32", small, Target::AtMost(3.0));

    let [few, many] = [50, 400].map(|hexes| {
        let hold = |player, first| {
            let all = BoardSize::new(96, 96).unwrap().positions();
            Objective::hold(player, all.skip(first).take(hexes), 50)
        };
        let board = in_contact(96, 800).with_objective(hold(Player::One, 0));
        let board = board.with_objective(hold(Player::Two, 8800));
        round(suite, &format!("scale-hold-{hexes}"), board, AiKind::Greedy).0
    });
    let work = "a round of `greedy`, two objectives of 400 hexes to hold";
    suite.compare(work, many, "of 50 hexes", few, Target::AtMost(8.0));

    for kind in [AiKind::Random, AiKind::Greedy] {
        let [few, many] = [100, 1000].map(|units| {
            let id = format!("scale-{kind}-{units}");
            let (time, commands, battle) = round(suite, &id, in_contact(104, units), kind);
            let page = suite.time(&format!("{id}-html"), |b| b.iter(|| battle.to_html()));
            // The board and the armies are drawn once, however many commands follow.
            let opening = Battle::new(battle.scenario(), 1);
            let opening = suite.time(&format!("{id}-opening"), |b| b.iter(|| opening.to_html()));
            [time.per(commands), page.less(opening).per(battle.history().len())]
        });
        for (index, what) in ["", " in the replay page"].into_iter().enumerate() {
            let work = format!("a command of `{kind}`{what}, 1,000 units");
            suite.compare(&work, many[index], "100 units", few[index], Target::AtMost(3.0));
        }
    }
}

fn main() {
    let mut suite = Suite::new("knights");
    reach(&mut suite);
    fog(&mut suite);
    commands(&mut suite);
    clones(&mut suite);
    players(&mut suite);
    scaling(&mut suite);
    suite.finish();
}
