//! Reads a file. Whatever loads must be written and read back the same, and be fit for use.

use std::hint::black_box;
use std::sync::LazyLock;

use canal_wfc::{Area, Config, GenerateError, Hex, Map, Shape, TileSet, generate};
use eclipse_map::{Attack, Effort, Galaxy, Setup, SpeciesSet, View, ZoneLayout};
use knights_tactics::{Battle, Rules, Scenario};

/// Loads `$bytes` as a `$file`, or returns.
macro_rules! load {
    ($file:ty, $bytes:expr) => {
        match <$file>::from_json_with_warnings($bytes) {
            Ok((value, _)) => {
                let text = value.to_json();
                let again = <$file>::from_json(&text).expect("what was written loads");
                assert_eq!(again.to_json(), text, "writing again gives the same bytes");
                value
            }
            Err(report) => return assert!(!report.to_string().is_empty()),
        }
    };
}

/// Larger grids and boards are only read, so that the time goes into many inputs.
const MOST_CELLS: usize = 600;

pub(crate) fn read(format: &str, bytes: &[u8]) {
    match format {
        TileSet::FORMAT => {
            let small = Config::new(Shape::Rectangle { width: 5, height: 4 });
            solve(&load!(TileSet, bytes), &small);
        }
        Config::FORMAT => {
            let config = load!(Config, bytes);
            solve(shipped(config.tiles().unwrap_or_default()), &config);
        }
        Map::FORMAT => inspect(&load!(Map, bytes)),
        eclipse_map::TileSet::FORMAT => {
            lay_out(&Setup::new(2).with_tile_set(load!(eclipse_map::TileSet, bytes)));
        }
        SpeciesSet::FORMAT => {
            let set = load!(SpeciesSet, bytes);
            let ids: Vec<String> = set.species().iter().map(|it| it.id().to_owned()).collect();
            lay_out(&Setup::new(2).with_species_set(set).with_species(ids.into_iter().take(2)));
        }
        ZoneLayout::FORMAT => lay_out(&Setup::new(2).with_layout(load!(ZoneLayout, bytes))),
        Setup::FORMAT => lay_out(&load!(Setup, bytes)),
        Galaxy::FORMAT => explore(load!(Galaxy, bytes)),
        View::FORMAT => explore(load!(View, bytes).deal(1)),
        eclipse_map::Battle::FORMAT => weigh(&load!(eclipse_map::Battle, bytes)),
        Rules::FORMAT => {
            if let Ok(scenario) = Scenario::standard().with_rules(&load!(Rules, bytes)) {
                fight(Battle::new(&scenario, 1));
            }
        }
        Scenario::FORMAT => fight(Battle::new(&load!(Scenario, bytes), 1)),
        Battle::FORMAT => fight(load!(Battle, bytes)),
        _ => panic!("there is no target for {format}"),
    }
}

/// The shipped set of this name, or else the first.
fn shipped(name: &str) -> &'static TileSet {
    static SETS: LazyLock<Vec<TileSet>> =
        LazyLock::new(|| TileSet::SHIPPED.iter().filter_map(|it| TileSet::shipped(it)).collect());
    &SETS[TileSet::SHIPPED.iter().position(|&it| it == name).unwrap_or(0)]
}

fn solve(tiles: &TileSet, config: &Config) {
    let cells = match config.shape() {
        Shape::Rectangle { width, height } | Shape::Parallelogram { width, height } => {
            width * height
        }
        Shape::Hexagon { radius } => 3 * radius * (radius + 1) + 1,
        _ => 0,
    };
    if cells as usize <= MOST_CELLS / 4 {
        let made = generate(tiles, &config.clone().with_max_attempts(1));
        let patched =
            made.as_ref().ok().map(|map| map.regenerate(&Area::around(Hex::new(2, 2), 1), 2));
        for map in [made].into_iter().chain(patched) {
            match map {
                Ok(map) => inspect(&Map::from_json(map.to_json()).expect("a new map loads")),
                Err(GenerateError::Bug { rule, .. }) => panic!("the checker found {rule:?} broken"),
                Err(error) => drop(black_box(error.to_string())),
            }
        }
    }
}

fn inspect(map: &Map) {
    black_box(map.pounds());
    if map.cell_count() <= MOST_CELLS / 8 {
        black_box(map.to_svg());
    }
}

fn lay_out(setup: &Setup) {
    if let Ok(galaxy) = Galaxy::new(setup, 1) {
        explore(galaxy);
    }
}

fn explore(mut galaxy: Galaxy) {
    for (step, player) in galaxy.player_ids().cycle().take(12).enumerate() {
        let legal = galaxy.legal_actions(player);
        if let Some(&action) = legal.get(step % legal.len().max(1)) {
            galaxy.apply(action).expect("a listed action is legal");
        }
    }
    black_box((galaxy.tally(), galaxy.to_svg()));
    for player in galaxy.players().take(1) {
        let attack =
            Attack::new(player.id(), eclipse_map::Hex::ORIGIN).with_fleet(player.home().cell());
        galaxy.battle(&attack).iter().for_each(weigh);
    }
    Galaxy::from_json(galaxy.to_json()).expect("a played galaxy loads");
    while galaxy.undo().is_some() {}
}

/// Solved or sampled, the odds must be chances that add up.
fn weigh(battle: &eclipse_map::Battle) {
    let mut effort = Effort::default();
    (effort.budget, effort.samples) = (2, 20);
    let odds = battle.odds_with(effort);
    assert!((odds.attacker_wins + odds.defender_wins - 1.0).abs() < 1e-9);
    for (kinds, wins) in [(odds.attacker, odds.attacker_wins), (odds.defender, odds.defender_wins)]
    {
        for kind in kinds {
            let chances = [&[wins][..], &kind.survive, &[0.0]].concat();
            assert!(chances.is_sorted_by(|more, less| more + 1e-9 >= *less), "{chances:?}");
        }
    }
}

fn fight(mut battle: Battle) {
    let size = battle.scenario().board_size();
    if size.width() as usize * size.height() as usize > MOST_CELLS {
        return;
    }
    for step in 0..24 {
        let legal = battle.legal_commands();
        // The last is the end of the turn.
        let at = if step % 4 == 3 { legal.len().saturating_sub(1) } else { step * 37 };
        let Some(&command) = legal.get(at % legal.len().max(1)) else { break };
        battle.submit(command).expect("a listed command is legal");
    }
    assert_eq!(battle.audit(), []);
}
