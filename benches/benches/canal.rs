//! canal-wfc beside ghx_proc_gen, with and without its rules, and from small maps to large.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::{env, fmt};

use canal_wfc::{Config, Map, Shape, Solver, Strategy, TileSet, generate};
use ghx_proc_gen::generator::RngMode;
use ghx_proc_gen::generator::builder::GeneratorBuilder;
use ghx_proc_gen::generator::model::ModelCollection;
use ghx_proc_gen::generator::node_heuristic::NodeSelectionHeuristic;
use ghx_proc_gen::generator::rules::{Rules, RulesBuilder};
use ghx_proc_gen::generator::socket::{SocketCollection, SocketsCartesian3D};
use ghx_proc_gen::ghx_grid::cartesian::coordinates::Cartesian3D;
use ghx_proc_gen::ghx_grid::grid::Grid;
use hexgeo::{Direction, Hex, OddR};
use workspace_benches::{Suite, Target, Time};

/// The names of a variant's sockets, in direction order.
type Sockets = [String; 6];

/// An odd-r square for ghx, with E, NE and NW as its X, Y and Z.
#[derive(Clone)]
struct Square(i32);

impl Square {
    fn index(&self, cell: Hex) -> Option<usize> {
        let OddR { col, row } = cell.into();
        ((0..self.0).contains(&col) && (0..self.0).contains(&row))
            .then(|| (row * self.0 + col) as usize)
    }
}

impl Grid<Cartesian3D> for Square {
    type Position = Hex;

    fn coord_system(&self) -> &Cartesian3D {
        &Cartesian3D
    }

    fn directions_count(&self) -> usize {
        6
    }

    fn total_size(&self) -> usize {
        (self.0 * self.0) as usize
    }

    fn get_neighbours_in_all_directions(&self, index: usize, neighbours: &mut Vec<Option<usize>>) {
        use Direction::*;
        let cell = self.pos_from_index(index);
        // ghx's order: X and Y forward, X and Y backward, Z forward and backward.
        for (slot, side) in
            neighbours.iter_mut().zip([East, NorthEast, West, SouthWest, NorthWest, SouthEast])
        {
            *slot = self.index(cell.neighbour(side));
        }
    }

    fn index_from_pos(&self, cell: &Hex) -> usize {
        self.index(*cell).expect("ghx asks only for cells of the grid")
    }

    fn pos_from_index(&self, index: usize) -> Hex {
        OddR::new(index as i32 % self.0, index as i32 / self.0).into()
    }
}

/// A tile set as ghx takes it: its distinct variants as unrotated models, with summed weights.
struct Peer {
    rules: Arc<Rules<Cartesian3D>>,
    models: Vec<Sockets>,
}

impl Peer {
    fn new(tiles: &TileSet) -> Self {
        let mut weights: BTreeMap<Sockets, f32> = BTreeMap::new();
        for variant in tiles.variants() {
            *weights.entry(sockets_of(variant)).or_default() += variant.tile().weight() as f32;
        }
        let mut collection = SocketCollection::new();
        let sockets: BTreeMap<_, _> =
            tiles.sockets().iter().map(|s| (s.name(), collection.create())).collect();
        for &socket in sockets.values() {
            collection.add_connection(socket, [socket]);
        }
        let mut models = ModelCollection::<Cartesian3D>::new();
        for (names, &weight) in &weights {
            let [x_pos, y_pos, z_pos, x_neg, y_neg, z_neg] =
                names.each_ref().map(|name| sockets[&name[..]]);
            models
                .create(SocketsCartesian3D::Simple { x_pos, x_neg, z_pos, z_neg, y_pos, y_neg })
                .with_weight(weight);
        }
        let rules =
            RulesBuilder::new_cartesian_3d(models, collection).build().expect("the set is sound");
        Self { rules: Arc::new(rules), models: weights.into_keys().collect() }
    }

    /// The model in each cell, unless this seed ends in a contradiction.
    fn solve(&self, side: u32, heuristic: Heuristic, seed: u64) -> Option<Vec<usize>> {
        let builder = GeneratorBuilder::new()
            .with_shared_rules(self.rules.clone())
            .with_grid(Square(side as i32));
        let builder = builder.with_max_retry_count(0).with_rng(RngMode::Seeded(seed));
        let (_, grid) =
            builder.with_node_heuristic(heuristic()).build().ok()?.generate_grid().ok()?;
        Some(grid.iter().map(|instance| instance.model_index).collect())
    }

    /// The time of a successful run under the faster of its two heuristics.
    fn time(&self, suite: &mut Suite, side: u32) -> Time {
        let heuristics: [Heuristic; 2] = [
            || NodeSelectionHeuristic::MinimumRemainingValue,
            || NodeSelectionHeuristic::MinimumEntropy,
        ];
        let trials = heuristics.map(|heuristic| {
            let mut took = std::time::Duration::ZERO;
            let succeeds = |&seed: &u64| {
                let started = std::time::Instant::now();
                let Some(cells) = self.solve(side, heuristic, seed) else { return false };
                took += started.elapsed();
                assert_tiled(
                    side,
                    &cells.iter().map(|&model| self.models[model].clone()).collect::<Vec<_>>(),
                );
                true
            };
            let seeds: Vec<u64> =
                (1..200).filter(succeeds).take(if side > 32 { 2 } else { 16 }).collect();
            (took.checked_div(seeds.len() as u32).expect("some seed succeeds"), seeds, heuristic)
        });
        let (_, seeds, heuristic) =
            trials.into_iter().min_by_key(|trial| trial.0).expect("there are two");
        let mut seeds = seeds.into_iter().cycle();
        suite
            .time(&format!("ghx-{side}"), |b| b.iter(|| self.solve(side, heuristic, seeds.next()?)))
    }
}

type Heuristic = fn() -> NodeSelectionHeuristic;

fn sockets_of(variant: canal_wfc::Variant<'_>) -> Sockets {
    Direction::ALL.map(|side| variant.socket(side).name().to_owned())
}

/// Both sides must fill the whole square with touching sockets equal.
fn assert_tiled(side: u32, cells: &[Sockets]) {
    let square = Square(side as i32);
    assert_eq!(cells.len(), square.total_size());
    for (index, sockets) in cells.iter().enumerate() {
        for side in Direction::ALL {
            if let Some(next) = square.index(square.pos_from_index(index).neighbour(side)) {
                assert_eq!(sockets[side.index()], cells[next][side.opposite().index()]);
            }
        }
    }
}

fn square(side: u32, rules: bool) -> Config {
    let config = Config::new(Shape::rectangle(side, side));
    if rules { config } else { config.without_rules() }
}

fn solve(tiles: &TileSet, config: &Config, seed: u64) -> Map {
    generate(tiles, &config.clone().with_seed(seed)).expect("the shipped sets always succeed")
}

/// The whole of `generate`, from checking the config to checking the map, over a run of seeds.
fn time_ours(suite: &mut Suite, tiles: &TileSet, side: u32, rules: bool, round: u32) -> Time {
    let (config, mut seeds) = (square(side, rules), (1..=64).cycle());
    let id = format!("{}-{side}-{}-{round}", tiles.name(), if rules { "rules" } else { "free" });
    suite.time(&id, |b| b.iter(|| solve(black_box(tiles), &config, seeds.next().unwrap_or(1))))
}

/// A shipped set under a strategy, with all rules and the set's defaults.
#[derive(Clone, Copy)]
struct Subject(&'static str, Strategy);

const GROWN_V0: Subject = Subject("v0", Strategy::Grown);
const WATERWAYS: Subject = Subject("waterways", Strategy::Grown);
const COUNTRYSIDE: Subject = Subject("countryside", Strategy::Grown);
const ISLAND: Subject = Subject("island", Strategy::Grown);
/// Each with the side of its largest map.
const SCALED: [(Subject, u32); 4] =
    [(GROWN_V0, 1024), (WATERWAYS, 1024), (COUNTRYSIDE, 1024), (ISLAND, 1024)];

impl Subject {
    fn request(self, side: u32) -> (TileSet, Config) {
        (TileSet::shipped(self.0).expect("it is shipped"), square(side, true).with_strategy(self.1))
    }

    fn time(self, suite: &mut Suite, side: u32) -> Time {
        let ((tiles, config), mut seeds) = (self.request(side), (1..=64).cycle());
        suite.time(&format!("{}-{}-{side}", self.0, self.1), |b| {
            b.iter(|| solve(black_box(&tiles), &config, seeds.next().unwrap_or(1)))
        })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.0, self.1)
    }
}

fn beside_ghx(suite: &mut Suite) {
    let tiles = TileSet::v0();
    let peer = Peer::new(&tiles);
    assert_eq!(peer.models.len(), 43);
    for (side, target) in [(32, 35.0), (128, 100.0)] {
        for rules in [false, true] {
            let map = solve(&tiles, &square(side, rules), 1);
            assert_tiled(
                side,
                &map.cells().map(|(_, variant)| sockets_of(variant)).collect::<Vec<_>>(),
            );
        }
        let theirs = peer.time(suite, side);
        let [free, ruled] = cost_of_rules(suite, &tiles, side);
        let work = format!("v0, no rules, {side}²");
        suite.compare(&work, free, "ghx_proc_gen", theirs, Target::Faster(target));
        if side == 128 {
            let beside = "ghx_proc_gen, no rules";
            suite.compare("v0, all rules, 128²", ruled, beside, theirs, Target::Faster(150.0));
            for subject in [COUNTRYSIDE, WATERWAYS] {
                let (work, beside) = (format!("{}, 128²", subject.0), "ghx_proc_gen, v0, no rules");
                let ours = subject.time(suite, side);
                suite.compare(&work, ours, beside, theirs, Target::Faster(45.0));
            }
        }
    }
}

/// Adds the row, and gives the times without the rules and with them.
fn cost_of_rules(suite: &mut Suite, tiles: &TileSet, side: u32) -> [Time; 2] {
    let [free, ruled] = suite.alternate(|suite, round| {
        [false, true].map(|rules| time_ours(suite, tiles, side, rules, round))
    });
    let work = format!("{}, all rules, {side}²", tiles.name());
    suite.compare(&work, ruled, "ours, no rules", free, Target::AtMost(1.6));
    [free, ruled]
}

fn scaling(suite: &mut Suite) {
    let [island, countryside] = [ISLAND, COUNTRYSIDE].map(|subject| subject.time(suite, 256));
    suite.compare("island, 256²", island, "countryside", countryside, Target::AtMost(2.0));
    for (nth, (subject, side)) in SCALED.into_iter().enumerate() {
        let [small, large] =
            [64, side].map(|side| subject.time(suite, side).per((side * side) as usize));
        let work = format!("{subject}, time a cell at {side}²");
        suite.compare(&work, large, "at 64²", small, Target::AtMost(2.0));
        let child = Command::new(env::current_exe().expect("we are running"))
            .env(PEAK_OF, nth.to_string())
            .output();
        if let Ok(bytes) =
            String::from_utf8_lossy(&child.expect("we can run again").stdout).trim().parse()
        {
            suite.figure(
                &format!("{subject}, peak memory at {side}²"),
                bytes,
                "bytes a cell",
                64.0,
            );
        }
    }
}

/// Gives an entry of [`SCALED`] to a child process that measures its own memory. A counting allocator in this
/// one would slow the peer down.
const PEAK_OF: &str = "CANAL_BENCH_PEAK_OF";

/// The resident bytes that a solve adds at its peak, for each cell. Only Linux tells.
fn peak_memory((subject, side): (Subject, u32)) -> Option<f64> {
    let (tiles, config) = subject.request(side);
    let kibibytes = |key: &str| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status.split_once(key)?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    let before = kibibytes("VmRSS:")?;
    let cells = solve(&tiles, &config, 1).cell_count();
    Some((kibibytes("VmHWM:")? - before) * 1024.0 / cells as f64)
}

fn threads(suite: &mut Suite) {
    let solver =
        Solver::new(&TileSet::waterways(), &Config::default()).expect("the default is sound");
    let pools = [1, 2].map(|count| {
        rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("threads start")
    });
    let batch = |pool: &rayon::ThreadPool| pool.install(|| solver.batch(1..=500));
    assert_eq!(batch(&pools[0]), batch(&pools[1]));
    let [one, two] = suite.alternate(|suite, round| {
        [1, 2]
            .map(|n| suite.time(&format!("batch-{n}-{round}"), |b| b.iter(|| batch(&pools[n - 1]))))
    });
    suite.compare("batch of 500 maps, two threads", two, "one thread", one, Target::Faster(1.7));
    suite.rate("waterways maps of 32×20, one thread", one.per(500));
}

fn main() {
    if let Some(nth) = env::var(PEAK_OF).ok().and_then(|nth| nth.parse::<usize>().ok()) {
        return peak_memory(SCALED[nth]).into_iter().for_each(|bytes| println!("{bytes}"));
    }
    let mut suite = Suite::new("canal");
    beside_ghx(&mut suite);
    for side in [32, 128] {
        cost_of_rules(&mut suite, &TileSet::waterways(), side);
    }
    scaling(&mut suite);
    threads(&mut suite);
    suite.finish();
}
