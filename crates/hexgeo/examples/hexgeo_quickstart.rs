//! Finds a way around a wall, and draws it with what can be seen from its start.

use hexgeo::{Grid, GridError, Hex, HexMap, OddR, Pathfinder};

fn main() -> Result<(), GridError> {
    let grid = Grid::rectangle(13, 7)?;
    let wall = HexMap::from_fn(grid.clone(), |hex| OddR::from(hex).col == 6 && hex.r < 5);
    let (start, goal) = (Hex::from(OddR::new(2, 2)), Hex::from(OddR::new(11, 1)));

    let cost = |_from, to| if wall[to] { None } else { Some(1) };
    let path = Pathfinder::new().path(&grid, start, goal, cost).expect("the wall has a gap");
    let seen = grid.field_of_view(start, 8, |cell| wall[cell]);

    println!("{} steps (o), around a wall (#); {} hexes in sight (.)", path.cost(), seen.len());
    let mut rows = vec![String::new(); 7];
    for (hex, &is_wall) in wall.iter() {
        let marks =
            [(is_wall, "# "), (path.hexes().contains(&hex), "o "), (seen.contains(&hex), ". ")];
        rows[hex.r as usize] +=
            marks.iter().find(|(applies, _)| *applies).map_or("  ", |mark| mark.1);
    }
    for (row, text) in rows.iter().enumerate() {
        println!("{}{}", " ".repeat(row % 2), text.trim_end());
    }
    Ok(())
}
