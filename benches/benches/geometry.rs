//! hexgeo beside hexx and `pathfinding`. Every side reads the map from a dense array.

use std::collections::BTreeSet;
use std::hint::black_box;

use hexgeo::{Grid, Hex, HexMap, OddR, Pathfinder, Rng};
use hexx::algorithms::{a_star, field_of_movement, range_fov};
use hexx::{HexOrientation, OffsetHexMode};
use workspace_benches::Suite;
use workspace_benches::Target::{Faster, NoSlower};

fn theirs(hex: Hex) -> hexx::Hex {
    hexx::Hex::new(hex.q, hex.r)
}

fn ours(hex: hexx::Hex) -> Hex {
    Hex::new(hex.x, hex.y)
}

/// What entering a cell may cost, each as likely as another, and the walls in 1,000 cells.
type Ground = (&'static str, &'static [u8], u32);

const GROUNDS: [Ground; 4] = [
    ("costly", &[1, 2, 3, 5], 150),
    ("cheap", &[1, 1, 1, 2, 3, 5], 143),
    ("level", &[1], 143),
    ("open", &[1], 0),
];

fn shapes() -> [(&'static str, Grid); 4] {
    let is_land = |hex: &Hex| {
        Hex::new(hex.q.rem_euclid(17), hex.r.rem_euclid(17)).distance(Hex::new(8, 8)) > 3
    };
    [
        ("hexagon", Grid::hexagon(30)),
        ("64²", Grid::rectangle(64, 64)),
        ("256²", Grid::rectangle(256, 256)),
        ("lakes", Grid::from_hexes(Hex::ORIGIN.range(40).filter(is_land))),
    ]
    .map(|(name, grid)| (name, grid.unwrap()))
}

struct Terrain {
    name: String,
    /// 0 is a wall.
    costs: HexMap<u8>,
    /// The same for the peers, as rows of `width` from `corner`, with walls beyond the grid.
    rows: Vec<u8>,
    corner: Hex,
    width: u32,
    /// The cells that are no walls, shuffled.
    open: Vec<Hex>,
}

impl Terrain {
    fn new(shape: &str, grid: &Grid, (ground, steps, walls): Ground) -> Terrain {
        let mut rng = Rng::new(1);
        let cost = |_| if rng.chance(walls, 1000) { 0 } else { steps[rng.index(steps.len())] };
        let costs = HexMap::from_fn(grid.clone(), cost);
        let least = |of: fn(Hex) -> i32| grid.hexes().map(of).min().unwrap();
        let corner = Hex::new(least(|hex| hex.q), least(|hex| hex.r));
        let size = Hex::new(1 - least(|hex| -hex.q), 1 - least(|hex| -hex.r)) - corner;
        let all = (0..size.r).flat_map(|r| (0..size.q).map(move |q| corner + Hex::new(q, r)));
        let rows = all.map(|hex| costs.get(hex).copied().unwrap_or(0)).collect();
        let mut open: Vec<Hex> = grid.hexes().filter(|&hex| costs.get(hex) != Some(&0)).collect();
        rng.shuffle(&mut open);
        let name = format!("{shape}, {ground}");
        Terrain { name, costs, rows, corner, width: size.q as u32, open }
    }

    fn by_cell(&self, cell: hexgeo::CellId) -> Option<u32> {
        Some(u32::from(self.costs[cell])).filter(|&cost| cost > 0)
    }

    /// The quickest look-up that a peer's user could write.
    fn by_hex(&self, hex: hexx::Hex) -> Option<u32> {
        let (col, row) = ((hex.x - self.corner.q) as u32, (hex.y - self.corner.r) as u32);
        let at = (col < self.width).then(|| row as usize * self.width as usize + col as usize)?;
        self.rows.get(at).map(|&cost| u32::from(cost)).filter(|&cost| cost > 0)
    }

    fn starts(&self) -> &[Hex] {
        &self.open[..QUERIES]
    }
}

const QUERIES: usize = 2000;
/// The queries whose answers are compared.
const CHECKED: usize = 50;

fn paths(suite: &mut Suite, map: &Terrain) {
    let ends: Vec<[Hex; 2]> = map.open.windows(2).take(QUERIES).map(|w| [w[0], w[1]]).collect();
    let mut finder = Pathfinder::new();
    let mut by_us = |[a, b]: [Hex; 2]| finder.path(map.costs.grid(), a, b, |_, to| map.by_cell(to));
    let by_hexx = |[a, b]: [Hex; 2]| a_star(theirs(a), theirs(b), |_, to| map.by_hex(to));
    let by_pathfinding = |[a, b]: [Hex; 2]| {
        let steps = |from: &hexx::Hex| {
            from.all_neighbors().into_iter().filter_map(|to| Some((to, map.by_hex(to)?)))
        };
        let (a, b) = (theirs(a), theirs(b));
        pathfinding::prelude::astar(&a, steps, |at| at.unsigned_distance_to(b), |at| *at == b)
    };
    for &pair in &ends[..CHECKED] {
        let cost = by_us(pair).map(|path| path.cost());
        let sum = |path: Vec<hexx::Hex>| path[1..].iter().map(|&hex| map.by_hex(hex)).sum();
        assert_eq!(by_hexx(pair).and_then(sum), cost);
        assert_eq!(by_pathfinding(pair).map(|(_, cost)| cost), cost);
    }
    let work = format!("A*: {}", map.name);
    let [us, hexx] = suite.race("path", &ends, &mut by_us, by_hexx);
    suite.compare(&work, us, "hexx `a_star`", hexx, Faster(7.0));
    let [us, other] = suite.race("path", &ends, by_us, by_pathfinding);
    suite.compare(&work, us, "`pathfinding`", other, Faster(2.0));
}

fn reach(suite: &mut Suite, map: &Terrain, budget: u32) {
    let mut finder = Pathfinder::new();
    let mut by_us = |start| {
        let reach = finder.reach(map.costs.grid(), start, budget, |_, to| map.by_cell(to));
        reach.iter().map(|(hex, _)| hex).collect::<Vec<_>>()
    };
    // hexx adds 1 to each cost.
    let by_hexx =
        |start| field_of_movement(theirs(start), budget, |hex| Some(map.by_hex(hex)? - 1));
    for &start in &map.starts()[..CHECKED] {
        assert_eq!(
            BTreeSet::from_iter(by_us(start)),
            by_hexx(start).into_iter().map(ours).collect()
        );
    }
    let [us, hexx] = suite.race("reach", map.starts(), by_us, by_hexx);
    let work = format!("reach, budget {budget}: {}", map.name);
    suite.compare(&work, us, "hexx `field_of_movement`", hexx, Faster(35.0));
}

fn sight(suite: &mut Suite, map: &Terrain, radius: u32) {
    let (grid, radius) = (map.costs.grid(), black_box(radius));
    let by_us = |eye| grid.field_of_view(eye, radius, |cell| map.by_cell(cell).is_none());
    let by_hexx = |eye| range_fov(theirs(eye), radius, |hex| map.by_hex(hex).is_none());
    // hexx's sight is not symmetric, so the two agree only where nothing is in the way.
    let is_clear = |eye: &&Hex| eye.range(radius).all(|hex| map.by_hex(theirs(hex)).is_some());
    for &eye in map.starts().iter().filter(is_clear).take(CHECKED) {
        assert_eq!(BTreeSet::from_iter(by_us(eye)), by_hexx(eye).into_iter().map(ours).collect());
    }
    let [us, hexx] = suite.race("sight", map.starts(), by_us, by_hexx);
    let work = format!("sight, radius {radius}: {}", map.name);
    suite.compare(
        &work,
        us,
        "hexx `range_fov`",
        hexx,
        Faster(if radius > 10 { 5.0 } else { 13.0 }),
    );
}

/// Times one small operation over 256 pairs of hexes; both sides must give the same digest.
fn primitive(
    suite: &mut Suite,
    (id, work): (&str, &str),
    by_us: impl Fn(Hex, Hex) -> i32,
    by_hexx: impl Fn(hexx::Hex, hexx::Hex) -> i32,
) {
    let mut rng = Rng::new(4);
    let mut any = || Hex::new(rng.between(-30, 30), rng.between(-30, 30));
    // An odd length has no ties, which the two libraries break differently.
    let pairs = std::iter::repeat_with(|| (any(), any())).filter(|(a, b)| a.distance(*b) % 2 == 1);
    let pairs: Vec<_> = pairs.take(256).collect();
    let their_pairs: Vec<_> = pairs.iter().map(|&(a, b)| (theirs(a), theirs(b))).collect();
    assert!(pairs.iter().all(|&(a, b)| by_us(a, b) == by_hexx(theirs(a), theirs(b))), "{work}");
    let us = suite.time(id, |b| {
        b.iter(|| black_box(&pairs).iter().fold(0, |sum, &(a, b)| sum ^ by_us(a, b)));
    });
    let hexx = suite.time(&format!("{id}_hexx"), |b| {
        b.iter(|| black_box(&their_pairs).iter().fold(0, |sum, &(a, b)| sum ^ by_hexx(a, b)));
    });
    suite.compare(work, us.per(256), "hexx", hexx.per(256), NoSlower);
}

/// Depends on every hex, but not on their order.
fn digest(hexes: impl Iterator<Item = Hex>) -> i32 {
    hexes.fold(0, |sum, hex| sum.wrapping_add(hex.q ^ (hex.r << 3)))
}

fn primitives(suite: &mut Suite) {
    let radius = black_box(10);
    primitive(
        suite,
        ("distance", "distance"),
        |a, b| a.distance(b) as i32,
        |a, b| a.distance_to(b),
    );
    primitive(
        suite,
        ("ring", "ring, radius 10"),
        |a, _| digest(a.ring(radius)),
        |a, _| digest(a.ring(radius).map(ours)),
    );
    primitive(
        suite,
        ("range", "range, radius 10"),
        |a, _| digest(a.range(radius)),
        |a, _| digest(a.range(radius).map(ours)),
    );
    primitive(
        suite,
        ("line", "line"),
        |a, b| digest(a.line_to(b)),
        |a, b| digest(a.line_to(b).map(ours)),
    );
    let (odd, pointy) = (OffsetHexMode::Odd, HexOrientation::Pointy);
    primitive(
        suite,
        ("offset", "to and from odd-r"),
        |a, b| OddR::from(a).col ^ Hex::from(OddR::new(b.q, b.r)).q,
        |a, b| {
            let back = hexx::Hex::from_offset_coordinates([b.x, b.y], odd, pointy);
            a.to_offset_coordinates(odd, pointy)[0] ^ back.x
        },
    );
}

fn main() {
    let mut suite = Suite::new("geometry");
    for (shape, grid) in shapes() {
        for ground in GROUNDS {
            let map = Terrain::new(shape, &grid, ground);
            paths(&mut suite, &map);
            reach(&mut suite, &map, 10);
            sight(&mut suite, &map, 8);
            sight(&mut suite, &map, 20);
        }
    }
    primitives(&mut suite);
    suite.finish();
}
