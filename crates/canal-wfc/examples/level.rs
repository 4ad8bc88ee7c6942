//! Designs a level with a lake, a harbour, a forest and six lock gates, redoes its east side,
//! and prints the picture: `cargo run --example level > level.svg`.

use canal_wfc::{
    Area, Biome, Config, Count, Direction, GenerateError, Hex, Pin, Port, Shape, TileSet,
};

fn main() -> Result<(), GenerateError> {
    let forest = Biome::new(Area::around(Hex::new(-3, -6), 4)).with_multiplier("wood", 100.0);
    let config = Config::new(Shape::hexagon(11))
        .with_holes(Hex::ORIGIN.range(2))
        .with_entry_port(Port::new(Hex::new(-11, 5), Direction::West))
        .with_pin(Pin::any_rotation(Hex::new(-2, 7), "basin"))
        .with_biome(forest)
        .with_count(Count::new("lock_gate").with_min(6).with_max(6));
    let map = canal_wfc::generate(&TileSet::waterways(), &config)?;
    let map = map.regenerate(&Area::around(Hex::new(7, -3), 4), 2)?;
    print!("{}", map.to_svg());
    Ok(())
}
