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

/// A square of `side` × `side` cells: 15% walls, the rest costing 1, 2, 3 or 5.
struct Terrain {
    side: u32,
    /// 0 is a wall.
    costs: HexMap<u8>,
}

impl Terrain {
    fn new(side: u32) -> Terrain {
        let mut rng = Rng::new(1);
        let cost = |_| if rng.chance(15, 100) { 0 } else { [1, 2, 3, 5][rng.index(4)] };
        Terrain { side, costs: HexMap::from_fn(Grid::rectangle(side, side).unwrap(), cost) }
    }

    fn by_cell(&self, cell: hexgeo::CellId) -> Option<u32> {
        Some(u32::from(self.costs[cell])).filter(|&cost| cost > 0)
    }

    /// The quickest look-up that a peer's user could write.
    fn by_hex(&self, hex: hexx::Hex) -> Option<u32> {
        let (col, row) = ((hex.x + (hex.y >> 1)) as u32, hex.y as u32);
        let at = (col < self.side && row < self.side).then(|| (row * self.side + col) as usize)?;
        Some(u32::from(self.costs.values()[at])).filter(|&cost| cost > 0)
    }

    /// An open cell within `spread` of the middle, across and down.
    fn open_cell(&self, rng: &mut Rng, spread: i32) -> Hex {
        let mut near = || self.side as i32 / 2 + rng.between(-spread, spread);
        let mut cells = std::iter::repeat_with(|| Hex::from(OddR::new(near(), near())));
        cells.find(|&hex| self.by_hex(theirs(hex)).is_some()).unwrap()
    }
}

fn paths(suite: &mut Suite, side: u32) {
    let (map, mut rng) = (Terrain::new(side), Rng::new(2));
    let ends = [(); 16].map(|()| [(); 2].map(|()| map.open_cell(&mut rng, side as i32 / 2)));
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
    for pair in ends {
        let cost = by_us(pair).map(|path| path.cost());
        let sum = |path: Vec<hexx::Hex>| path[1..].iter().map(|&hex| map.by_hex(hex)).sum();
        assert!(cost.is_some());
        assert_eq!(by_hexx(pair).and_then(sum), cost);
        assert_eq!(by_pathfinding(pair).map(|(_, cost)| cost), cost);
    }
    // The nearer peer is alternated with us, and hexx is measured straight after.
    let [us, other] = suite.alternate(|suite, round| {
        let id = format!("path_{side}_{round}");
        let us = suite.time(&id, |b| b.iter(|| ends.map(&mut by_us)));
        [us, suite.time(&format!("{id}_pathfinding"), |b| b.iter(|| ends.map(by_pathfinding)))]
    });
    let hexx = suite.time(&format!("path_{side}_hexx"), |b| b.iter(|| ends.map(by_hexx)));
    let work = format!("A*, {side}²");
    suite.compare(&work, us.per(16), "hexx `a_star`", hexx.per(16), Faster(6.0));
    suite.compare(&work, us.per(16), "`pathfinding`", other.per(16), Faster(2.0));
}

fn reach(suite: &mut Suite, budget: u32) {
    let (map, mut rng) = (Terrain::new(128), Rng::new(3));
    let starts = [(); 16].map(|()| map.open_cell(&mut rng, 30));
    let mut finder = Pathfinder::new();
    let mut by_us = |start| {
        let reach = finder.reach(map.costs.grid(), start, budget, |_, to| map.by_cell(to));
        reach.iter().map(|(hex, _)| hex).collect::<Vec<_>>()
    };
    // hexx adds 1 to each cost.
    let by_hexx =
        |start| field_of_movement(theirs(start), budget, |hex| Some(map.by_hex(hex)? - 1));
    for start in starts {
        assert_eq!(
            BTreeSet::from_iter(by_us(start)),
            by_hexx(start).into_iter().map(ours).collect()
        );
    }
    let us = suite.time(&format!("reach_{budget}"), |b| b.iter(|| starts.map(&mut by_us)));
    let hexx = suite.time(&format!("reach_{budget}_hexx"), |b| b.iter(|| starts.map(by_hexx)));
    let work = format!("reach, budget {budget}");
    suite.compare(&work, us.per(16), "hexx `field_of_movement`", hexx.per(16), Faster(25.0));
}

/// On open ground, since hexx's sight is not symmetric and so differs among walls.
fn sight(suite: &mut Suite, radius: u32) {
    let mut map = Terrain::new(64);
    map.costs.values_mut().fill(1);
    let (map, eye) = black_box((map, Hex::from(OddR::new(32, 32))));
    let by_us = || map.costs.grid().field_of_view(eye, radius, |cell| map.by_cell(cell).is_none());
    let by_hexx = || range_fov(theirs(eye), radius, |hex| map.by_hex(hex).is_none());
    assert_eq!(BTreeSet::from_iter(by_us()), by_hexx().into_iter().map(ours).collect());
    let us = suite.time(&format!("sight_{radius}"), |b| b.iter(by_us));
    let hexx = suite.time(&format!("sight_{radius}_hexx"), |b| b.iter(by_hexx));
    let work = format!("field of view, radius {radius}");
    suite.compare(&work, us, "hexx `range_fov`", hexx, Faster(10.0));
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
    for side in [64, 256] {
        paths(&mut suite, side);
    }
    for budget in [10, 30] {
        reach(&mut suite, budget);
    }
    for radius in [8, 20] {
        sight(&mut suite, radius);
    }
    primitives(&mut suite);
    suite.finish();
}
