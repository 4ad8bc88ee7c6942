//! Makes a small map and prints it: `#` for the route, `~` for other water and `.` for land.

use canal_wfc::hexgeo::OddR;
use canal_wfc::{Config, GenerateError, Hex, Shape, TileSet};

fn main() -> Result<(), GenerateError> {
    let config = Config::new(Shape::rectangle(24, 12)).with_seed(7);
    let map = canal_wfc::generate(&TileSet::waterways(), &config)?;
    println!("{map}");

    let mark = |cell: Hex| match map.get(cell) {
        _ if map.path().is_some_and(|path| path.contains(&cell)) => "#",
        Some(variant) if variant.tile().is_wet() => "~",
        _ => ".",
    };
    for row in 0..12 {
        let marks: Vec<&str> = (0..24).map(|col| mark(OddR::new(col, row).into())).collect();
        println!("{}{}", if row % 2 == 1 { " " } else { "" }, marks.join(" "));
    }
    Ok(())
}
