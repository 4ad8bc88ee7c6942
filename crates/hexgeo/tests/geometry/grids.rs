use std::collections::BTreeSet;

use hexgeo::*;
use proptest::prelude::*;

use crate::{any_hex, any_map, seeded};

fn assert_holds_exactly(grid: &Grid, cells: &BTreeSet<Hex>) {
    let sorted: Vec<Hex> = cells.iter().copied().collect();
    assert_eq!((grid.hexes().collect::<Vec<_>>(), grid.len()), (sorted.clone(), sorted.len()));
    for hex in Hex::ORIGIN.range(14).chain(cells.iter().flat_map(|hex| hex.range(1))) {
        assert_eq!(grid.cell(hex).map(CellId::index), sorted.binary_search(&hex).ok());
    }
    let mut boundary = Vec::new();
    for (cell, hex) in grid.iter() {
        assert_eq!((grid.hex(cell), grid.cell_at_index(cell.index())), (Some(hex), Some(cell)));
        for side in Direction::ALL {
            assert_eq!(grid.neighbour(cell, side), grid.cell(hex + side));
            assert_eq!(grid.neighbours(cell)[side], grid.cell(hex + side));
            boundary.extend((!cells.contains(&(hex + side))).then_some((hex, side)));
        }
    }
    assert_eq!(grid.boundary_edges().collect::<Vec<_>>(), boundary);
    assert_eq!(grid, &Grid::from_hexes(sorted.into_iter().rev()).unwrap());
}

#[test]
fn each_shape_has_the_cells_that_it_names() {
    for (width, height) in [(0, 0), (0, 3), (3, 0), (1, 1), (1, 4), (5, 1), (6, 5)] {
        let pairs = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        let offset = pairs.clone().map(|(x, y)| OddR::new(x, y).into()).collect();
        assert_holds_exactly(&Grid::rectangle(width, height).unwrap(), &offset);
        let axial = pairs.map(Hex::from).collect();
        assert_holds_exactly(&Grid::parallelogram(width, height).unwrap(), &axial);
        assert_holds_exactly(&Grid::hexagon(width).unwrap(), &Hex::ORIGIN.range(width).collect());
    }
}

#[test]
fn oversized_grids_are_refused_and_sparse_ones_are_cheap() {
    assert_eq!(Grid::rectangle(u32::MAX, u32::MAX), Err(GridError::TooManyCells));
    assert_eq!(Grid::hexagon(u32::MAX), Err(GridError::TooManyCells));
    assert_eq!(Grid::from_hexes(Hex::ORIGIN.range(1 << 20)), Err(GridError::TooManyCells));
    assert!(Grid::parallelogram(0, u32::MAX).unwrap().is_empty());
    let (far, beyond) = (Hex::new(Hex::LIMIT, Hex::LIMIT), Hex::new(0, Hex::LIMIT + 1));
    assert_eq!(Grid::from_hexes([far, beyond]), Err(GridError::BeyondLimit(beyond)));
    assert_eq!(Grid::from_hexes([far, -far]).unwrap().boundary_edges().count(), 12);
}

#[test]
fn a_cell_of_a_larger_grid_is_nowhere() {
    let stranger = Grid::hexagon(3).unwrap().cells().last().unwrap();
    let grid = Grid::hexagon(1).unwrap();
    assert_eq!((grid.hex(stranger), grid.neighbour(stranger, Direction::East)), (None, None));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_set_of_cells_makes_a_grid(cells in prop::collection::vec(any_hex(4), 0..90)) {
        let grid = Grid::from_hexes(cells.clone()).unwrap();
        assert_holds_exactly(&grid, &cells.into_iter().collect());
    }

    #[test]
    fn long_rows_with_gaps_make_a_grid(
        runs in prop::collection::vec((-70..70, -3..3, 1..80), 1..14),
        far in prop::option::of(any_hex(5000)),
    ) {
        let cells = runs.into_iter().flat_map(|(q, r, len)| (q..q + len).map(move |q| Hex::new(q, r)));
        let cells: BTreeSet<Hex> = cells.chain(far).collect();
        assert_holds_exactly(&Grid::from_hexes(cells.clone()).unwrap(), &cells);
    }

    #[test]
    fn components_are_what_spreading_labels_gives(map in any_map(4, 0..6u8)) {
        let grid = map.grid();
        // One-way on purpose: a link in either order joins.
        let linked = |a: CellId, b: CellId| map[a] == map[b] + 1;
        let mut labels = HexMap::from_fn(grid.clone(), |hex| (map.get(hex) != Some(&0)).then_some(hex));
        for _ in grid.cells() {
            for (a, b) in grid.cells().flat_map(|a| grid.neighbours(a).into_iter().flatten().map(move |b| (a, b))) {
                if labels[a].is_some() && labels[b].is_some() && (linked(a, b) || linked(b, a)) {
                    labels[a] = labels[a].min(labels[b]);
                }
            }
        }
        let firsts: BTreeSet<Hex> = labels.values().iter().flatten().copied().collect();
        let components = grid.components(|cell| map[cell] != 0, linked);
        for (hex, label) in labels.iter() {
            prop_assert_eq!(components.component_of(hex), firsts.iter().position(|f| Some(*f) == *label));
        }
        let size = |first: &Hex| labels.values().iter().filter(|l| **l == Some(*first)).count();
        prop_assert_eq!(components.sizes(), firsts.iter().map(size).collect::<Vec<_>>());
    }
}
