//! No seams and no period.

use canal_wfc::{Direction, DirectionSet, Hex, OddR, Shape, Tile, TileSet, Variant, World};

use crate::{Kind, is_full_size, kinds, seeds};

/// The farthest shift.
const REACH: i32 = 128;
/// Nearer cells are alike in any map: they share a canal, a lake or a biome.
const NEAR: u32 = 12;
/// The parallelogram that is shifted.
const COLUMNS: i32 = 128;
const ROWS: usize = 64;

/// The wet sides of a tile. In a set without water, whatever is not the first tile's ground stands in
/// for it.
fn marked(set: &TileSet, variant: Variant<'_>) -> u8 {
    let tiles = set.tiles();
    let (is_dry, ground) =
        (!tiles.iter().any(Tile::is_wet), &tiles[0].sockets()[Direction::NorthEast]);
    let is_marked = |&side: &Direction| {
        if is_dry { variant.socket(side) != ground } else { variant.socket(side).is_wet() }
    };
    DirectionSet::from_iter(Direction::ALL.into_iter().filter(is_marked)).bits()
}

/// A parallelogram of cells from (0, 0). For each row, and each `q` in it, a bit for each of the next
/// 128 cells: whether it is wet, and whether its east side is.
struct Bits(Vec<Vec<[u128; 2]>>);

impl Bits {
    /// With room to shift the first `ROWS` rows by `reach`.
    fn of(world: &World, reach: i32) -> Self {
        let row = |r: i32| {
            let runs = (-reach..COLUMNS + reach).scan([0_u128; 2], |run, q| {
                let sides = marked(world.tileset(), world.get(Hex::new(q, r)).unwrap());
                *run = [run[0] << 1 | u128::from(sides != 0), run[1] << 1 | u128::from(sides & 1)];
                Some(*run)
            });
            runs.skip(COLUMNS as usize - 1).collect()
        };
        Self((0..ROWS as i32 + reach).map(row).collect())
    }

    /// The share of the unshifted cells of `other` that match ours, `by` further on.
    fn matching(&self, other: &Self, by: Hex) -> f64 {
        let (middle, mut unlike) = (other.0[0].len() / 2, 0);
        for r in 0..ROWS {
            let [a, b] = other.0[r][middle];
            let [c, d] = self.0[r + by.r as usize][(REACH + by.q) as usize];
            unlike += ((a ^ c) | (b ^ d)).count_ones();
        }
        1.0 - f64::from(unlike) / f64::from(COLUMNS * ROWS as i32)
    }

    fn wet_share(&self) -> f64 {
        let runs = self.0.iter().flatten().map(|run| f64::from(run[0].count_ones()));
        mean_and_deviation(&runs.collect::<Vec<_>>()).0 / f64::from(COLUMNS)
    }
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>();
    (mean, (squares / (values.len() - 1) as f64).sqrt())
}

/// By how much the best of the shifts within `own` stands out from the rest, in standard deviations
/// of the matches with `other`; and which shift that is.
///
/// Each is taken from its own mean, which depends on how wet the shifted cells happen to be.
fn strongest_echo(own: &Bits, other: &Bits) -> (f64, Hex) {
    let shifts = || Hex::ORIGIN.range(REACH as u32).filter(|by| by.r >= 0 && by.length() > NEAR);
    let [native, foreign]: [Vec<f64>; 2] =
        [own, other].map(|bits| shifts().map(|by| own.matching(bits, by)).collect());
    let (mean, noise) = (mean_and_deviation(&native).0, mean_and_deviation(&foreign).1);
    let echoes = native.iter().map(|matching| (matching - mean) / noise).zip(shifts());
    echoes.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Of 25,000 normal values, the largest is about 4.1 deviations above the mean.
const NOISE: f64 = 6.0;

#[test]
fn no_shift_matches_better_than_another_seed_and_the_wet_share_is_a_map_s() {
    let mut faults = Vec::new();
    for (kind, seed) in kinds().iter().flat_map(|kind| seeds().map(move |seed| (kind, seed))) {
        let own = Bits::of(&kind.world(seed), REACH);
        let (echo, by) = strongest_echo(&own, &Bits::of(&kind.world(seed + 1000), 0));
        let config = kind.config.clone().with_shape(Shape::rectangle(128, 128));
        // One map's share varies by some points.
        let maps = [2 * seed, 2 * seed + 1].map(|seed| {
            let map = canal_wfc::generate(&kind.tiles, &config.clone().with_seed(seed)).unwrap();
            let wet = map.cells().filter(|&(_, at)| marked(&kind.tiles, at) != 0);
            wet.count() as f64 / map.cell_count() as f64
        });
        let (wet, bounded) = (100.0 * own.wet_share(), 100.0 * mean_and_deviation(&maps).0);
        let line = format!(
            "{}, seed {seed}: {echo:.1} deviations at {by}; {wet:.1}% wet, maps {bounded:.1}%",
            kind.name
        );
        println!("{line}");
        let is_off = echo >= NOISE || (wet - bounded).abs() >= 5.0;
        faults.extend(is_off.then_some(line));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn one_row_in_eight_that_repeats_would_be_noticed() {
    let v0 = Kind::shipped("v0");
    let (mut own, other) = (Bits::of(&v0.world(1), REACH), Bits::of(&v0.world(2), 0));
    (0..ROWS).step_by(8).for_each(|r| own.0[r + 60] = own.0[r].clone());
    let (echo, by) = strongest_echo(&own, &other);
    assert!(echo > NOISE && by == Hex::new(0, 60), "{echo} at {by}");
}

/// How far the mean of the most unusual line is from that of all, in standard errors.
fn oddest(lines: &[Vec<f64>]) -> f64 {
    let (all, deviation) = mean_and_deviation(&lines.concat());
    let error = deviation / (lines[0].len() as f64).sqrt();
    let offsets = lines.iter().map(|line| (mean_and_deviation(line).0 - all).abs());
    offsets.fold(0.0, f64::max) / error.max(1e-9)
}

#[test]
fn every_row_and_column_is_as_wet_as_the_others() {
    // Wider and taller than a chunk.
    const SIDE: usize = 40;
    for kind in kinds() {
        // For each row and then each column, its wet cells in each of many windows.
        let mut lines = vec![Vec::new(); 2 * SIDE];
        for world in seeds().map(|seed| kind.world(seed)) {
            for step in 0..if is_full_size() { 8 } else { 3 } {
                let (along, side) = (step * SIDE as i32, SIDE as u32);
                let [across, down] = [OddR::new(along, 0), OddR::new(0, along)].map(|from| {
                    let map = world.region(from, side, side).unwrap();
                    Vec::from_iter(map.cells().map(|(_, at)| f64::from(at.tile().is_wet())))
                });
                for nth in 0..SIDE {
                    lines[nth].push(across.iter().skip(nth * SIDE).take(SIDE).sum());
                    lines[SIDE + nth].push(down.iter().skip(nth).step_by(SIDE).sum());
                }
            }
        }
        let [rows, columns] = [&lines[..SIDE], &lines[SIDE..]].map(oddest);
        println!("{}: a row is {rows:.1} errors off, and a column {columns:.1}", kind.name);
        assert!(rows < 4.5 && columns < 4.5, "{}", kind.name);
    }
}

/// Of the variance in whether a cell has a road, the part that its place within a chunk accounts for.
/// Roads are so few that every one is needed to join the chunks, so they show a grid soonest.
#[test]
fn a_road_is_about_as_likely_at_any_place_in_a_chunk() {
    let (across, down) = (Hex::new(28, 1), Hex::new(-14, 31));
    let world = Kind::shipped("countryside").world(1);
    let has_road = |cell: Hex| {
        let variant = world.get(cell).unwrap();
        Direction::ALL.into_iter().any(|side| variant.socket(side).name() == "road")
    };
    let likeness = |place: Hex| {
        let copies = (0..49).map(|nth| place + across * (nth % 7) + down * (nth / 7));
        mean_and_deviation(&Vec::from_iter(copies.map(|cell| f64::from(has_road(cell))))).0
    };
    let shares =
        Vec::from_iter((0..28 * 31).map(|nth| likeness(OddR::new(nth % 28, nth / 28).into())));
    let (share, deviation) = mean_and_deviation(&shares);
    let explained = deviation.powi(2) / (share * (1.0 - share)) - 1.0 / 49.0;
    assert!(explained < 0.03, "{explained}");
}

#[test]
fn a_line_that_can_neither_turn_nor_end_does_not_run_through_every_chunk() {
    let v0 = Kind::shipped("v0");
    for seed in 1..=12 {
        let map = v0.world(seed).region(OddR::new(0, 0), 20, 20).unwrap();
        let towpaths = map.cells().filter(|(_, at)| at.tile().id().starts_with("towpath")).count();
        assert!(towpaths < 100, "seed {seed}: {towpaths}");
    }
}
