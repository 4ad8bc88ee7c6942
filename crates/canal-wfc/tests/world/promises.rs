//! Any order, no failure, one water, the weights, and bounded cost.

use canal_wfc::hexgeo::Rng;
use canal_wfc::{Config, Hex, Map, OddR, Shape, Socket, World};
use serde_json::json;

use crate::inspect::{Square, assert_fits, is_joined, widest_dry_square};
use crate::{CANALS, Kind, is_full_size, kinds, seeds, sets};

pub(crate) fn region(world: &World, Square { from, side }: Square) -> Map {
    world.region(from, side as u32, side as u32).unwrap()
}

/// A square in each corner of the coordinate range, touching it.
fn far_corners(side: i32) -> [Square; 4] {
    [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(across, down): (i32, i32)| {
        let top = if down < 0 { -Hex::LIMIT } else { Hex::LIMIT - side + 1 };
        let west = -Hex::LIMIT + ((top + side - 1) >> 1);
        let east = Hex::LIMIT + (top >> 1) - side + 1;
        Square { from: OddR::new(if across < 0 { west } else { east }, top), side }
    })
}

#[test]
fn a_cell_depends_on_no_order_window_cache_or_thread() {
    for (kind, seed) in kinds().iter().flat_map(|kind| seeds().map(move |seed| (kind, seed))) {
        let (first, mut rng) = (kind.world(seed), Rng::new(seed));
        let home = Square { from: OddR::new(-17, -21), side: 36 };
        let places = far_corners(12).into_iter().chain([home; 2]);
        let mut windows: Vec<(Map, Square)> = Vec::new();
        for place in places {
            let side = rng.between(1, 12);
            let mut along = || rng.between(0, place.side - side);
            let from = OddR::new(place.from.col + along(), place.from.row + along());
            windows.push((region(&first, place), Square { from, side }));
        }
        rng.shuffle(&mut windows);
        let second = kind.world(seed).with_cache(1);
        let compare = |windows: &[(Map, Square)]| {
            for (whole, window) in windows {
                let part = region(&second, *window);
                let same = |at| (part.get(at), part.level(at)) == (whole.get(at), whole.level(at));
                assert!(window.cells().all(same), "{}, seed {seed}: {window:?}", kind.name);
                let cell = window.from.into();
                assert_eq!(
                    (second.get(cell), first.level(cell)),
                    (whole.get(cell), whole.level(cell))
                );
            }
        };
        std::thread::scope(|scope| {
            windows.chunks(3).for_each(|half| drop(scope.spawn(|| compare(half))));
        });
    }
}

/// Holds a world to every rule around `window`, and to one water from each of many windows in it.
pub(crate) fn assert_keeps_the_rules(world: &World, window: Square, what: &str) {
    let (map, mut rng) = (region(world, window.grown(64)), Rng::new(1));
    assert_fits(&map, what);
    assert!(
        !map.config().require_single_water_component() || widest_dry_square(&map) < 64,
        "{what}"
    );
    let mut windows = vec![window];
    for side in [2, 3, 4, 6, 8, 12].repeat(3) {
        let mut along = || rng.between(0, window.side - side);
        let from = OddR::new(window.from.col + along(), window.from.row + along());
        windows.push(Square { from, side });
    }
    for window in windows {
        let joins = |net: &dyn Fn(&Socket) -> bool| is_joined(&map, window, window.grown(64), net);
        assert!(joins(&Socket::is_wet), "{what}: the water of {window:?}");
        for names in map.config().networks().iter().map(|network| network.sockets()) {
            let carries = |socket: &Socket| names.iter().any(|name| name == socket.name());
            assert!(joins(&carries), "{what}: {names:?} of {window:?}");
        }
    }
}

#[test]
fn water_and_networks_are_joined_within_64_cells_and_every_rule_holds() {
    for (nth, kind) in kinds().iter().enumerate() {
        for seed in seeds() {
            let (near, far) = (Square { from: OddR::new(-20, -31), side: 48 }, far_corners(176));
            let window = far.get((nth + seed as usize) % 6).map_or(near, |far| far.grown(-64));
            let what = format!("{}, seed {seed}", kind.name);
            assert_keeps_the_rules(&kind.world(seed), window, &what);
        }
    }
}

#[test]
fn the_inspection_tells_separate_waters() {
    let config = Config::new(Shape::rectangle(24, 24)).without_rules();
    let map = canal_wfc::generate(&Kind::shipped("v0").tiles, &config).unwrap();
    let all = Square { from: OddR::new(0, 0), side: 24 };
    assert!(!is_joined(&map, all, all, &Socket::is_wet));
}

#[test]
fn whatever_set_makes_a_world_fills_every_window() {
    let (mut rng, mut made) = (Rng::new(12), 0);
    let count = if is_full_size() { 20 * seeds().end() } else { 0 };
    let random = (0..count).map(|_| sets::random_words(&mut rng, 12));
    let random = random.map(|words| (sets::set(&words), words));
    let awkward = sets::awkward().into_iter().map(|(name, tiles)| (tiles, name.to_owned()));
    let quick = ["odd_only", "even_only", "two_levels", "handed_banks", "weight_zero", "over_64"];
    let is_quick = |name: &str| is_full_size() || quick.contains(&name);
    for (tiles, name) in awkward.filter(|set| is_quick(&set.1)).chain(random) {
        let config = Config::default().with_max_attempts(1);
        let made_now = World::new(&tiles, &config).inspect_err(|error| println!("{name}: {error}"));
        let Ok(world) = made_now else { continue };
        if made % 4 == 3 && is_full_size() {
            assert_keeps_the_rules(&world, Square { from: OddR::new(0, 0), side: 16 }, &name);
        }
        let map = region(&world, far_corners(32)[made % 4]);
        assert_fits(&map, &name);
        assert_eq!(Map::from_json(map.to_json()).as_ref(), Ok(&map), "{name}");
        made += 1;
    }
    assert!(made >= 5, "{made}");
}

#[test]
fn a_biome_s_multipliers_hold_wherever_it_lies() {
    let (wood, marsh) = (Hex::new(-70_000, 9_000), Hex::new(-70_000, 9_060));
    let biomes = json!([
        {"around": wood, "radius": 20, "multipliers": {"wood": 1000, "land": 0.001}},
        {"around": marsh, "radius": 20, "multipliers": {"#wet": 0.01}},
    ]);
    let words = format!("{CANALS} end=WBBBBB:0.2 wood=BBBBBB:0.006");
    let world = Kind::new("biomes", &words, json!({"biomes": biomes})).world(1);
    let share = |centre: Hex, is: &dyn Fn(&canal_wfc::Tile) -> bool| {
        let found = centre.range(20).filter(|&cell| is(world.get(cell).unwrap().tile())).count();
        found as f64 / centre.range(20).len() as f64
    };
    let plain = wood + Hex::new(60, 0);
    let woods = [wood, plain].map(|centre| share(centre, &|tile| tile.id() == "wood"));
    assert!(woods[0] > 0.4 && woods[1] < 0.01, "{woods:?}");
    let wet = [marsh, plain].map(|centre| share(centre, &|tile| tile.is_wet()));
    assert!(wet[0] < wet[1] / 2.0, "{wet:?}");
}

/// The chunks in the cache, which `Debug` shows.
fn chunks(world: &World) -> usize {
    let text = format!("{world:?}");
    text.split_once("chunks: ").unwrap().1.trim_end_matches([' ', '}']).parse().unwrap()
}

#[test]
fn a_cell_takes_thirteen_chunks_at_most_however_far_and_the_cache_keeps_its_size() {
    for kind in kinds() {
        let world = kind.world(1);
        for q in [1_000, 1_000_000, -Hex::LIMIT] {
            let before = chunks(&world);
            assert!(world.get(Hex::new(q, q / 3)).is_some());
            assert!((5..=13).contains(&(chunks(&world) - before)), "{}", kind.name);
        }
        let world = world.with_cache(10);
        for step in 0..2 {
            world.region(OddR::new(step * 30, 0), 30, 1).unwrap();
            assert!((5..=10).contains(&chunks(&world)), "{}", kind.name);
        }
    }
}
