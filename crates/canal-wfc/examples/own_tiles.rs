//! Builds a set in which water flows one way, lints it, and tries it on a hundred seeds.

use canal_wfc::{Config, Report, Shape, Solver, TileSetBuilder, TileSpec};

fn main() -> Result<(), Report> {
    let tiles = TileSetBuilder::new("rivers")
        .with_wet_socket("in")
        .with_wet_socket("out")
        .with_mates("in", "out")
        .with_tile(TileSpec::new("land", ["bank"; 6]).with_weight(4.0))
        .with_tile(TileSpec::new("reach", ["out", "bank", "bank", "in", "bank", "bank"]))
        .with_tile(TileSpec::new("left", ["out", "bank", "in", "bank", "bank", "bank"]))
        .with_tile(TileSpec::new("right", ["in", "bank", "out", "bank", "bank", "bank"]))
        .with_tile(TileSpec::new("meeting", ["out", "bank", "in", "bank", "in", "bank"]))
        .build()?;
    for finding in tiles.lint() {
        println!("{finding}");
    }
    let solver = Solver::new(&tiles, &Config::new(Shape::hexagon(10)))?;
    println!("{}", solver.batch(1..=100));
    Ok(())
}
