//! Pins, `only` and `never`, and kept regions.

use canal_wfc::{Area, Biome, Config, Hex, Map, Noise, OddR, Pin, TileSet, World, WorldError};

use crate::inspect::Square;
use crate::promises::{assert_keeps_the_rules, region};
use crate::{Kind, foreign_kinds, is_full_size};

const HOME: Square = Square { from: OddR::new(-24, -24), side: 48 };

/// The farthest from `centre` that two worlds differ.
fn reach_of_change(a: &World, b: &World, centre: Hex) -> Option<u32> {
    let [a, b] = [a, b].map(|world| region(world, HOME.grown(24)));
    a.cells().zip(b.cells()).filter(|(a, b)| a != b).map(|(at, _)| at.0.distance(centre)).max()
}

#[test]
fn pins_and_bars_hold_and_change_only_what_is_near() {
    let (tiles, plain) = (TileSet::countryside(), Kind::shipped("countryside").world(1));
    let wood = Biome::new(Area::around(Hex::new(-8, 0), 5)).with_only(["wood"]);
    let pins = [
        (Hex::new(6, 2), "#village_bridges"),
        (Hex::new(4, -9), "lock"),
        (Hex::new(9_000_000, 7), "windmill"),
    ];
    let config = pins
        .map(|(cell, tile)| Pin::any_rotation(cell, tile))
        .into_iter()
        .fold(Config::default(), Config::with_pin);
    let world = World::new(&tiles, &config.with_biome(wood)).unwrap();
    for (cell, name) in pins.into_iter().chain(Hex::new(-8, 0).range(5).map(|cell| (cell, "wood")))
    {
        assert!(tiles.select(name).any(|tile| tile == world.get(cell).unwrap().tile()), "{cell}");
    }
    assert!(reach_of_change(&plain, &world, Hex::ORIGIN).is_some_and(|steps| steps < 45));
    assert_keeps_the_rules(&world, HOME, "pins");
    let stored = region(&world, HOME);
    let again = Map::from_json(stored.to_json()).unwrap();
    assert_eq!(region(&World::new(again.tileset(), again.config()).unwrap(), HOME), stored);
}

#[test]
fn a_bar_by_noise_holds_everywhere_unless_the_world_needs_those_tiles() {
    let barring = |tag: &str| {
        let biome = Biome::new(Area::Noise(Noise::new(9, 0.5))).with_never([tag]);
        World::new(
            &TileSet::countryside(),
            &Config::default().with_max_attempts(1).with_biome(biome),
        )
    };
    let map = region(&barring("#fields").unwrap(), HOME);
    assert!(
        Map::from_json(map.to_json()).is_ok()
            && map.cells().any(|(_, at)| at.tile().has_tag("fields"))
    );
    assert!(barring("#wet").unwrap_err().to_string().contains("only and never"));
}

#[test]
fn a_kept_region_is_unchanged_and_joined_up_on_every_set() {
    let kinds = foreign_kinds().into_iter().step_by(if is_full_size() { 1 } else { 5 });
    for kind in kinds.chain([Kind::shipped("countryside")]) {
        let kept = [(2, OddR::new(-15, -9)), (3, OddR::new(20, 0))]
            .map(|(seed, from)| kind.world(seed).region(from, 24, 18).unwrap());
        let cell = Hex::new(-9, 22);
        let tile = kind.world(4).get(cell).unwrap().tile().id().to_owned();
        let config = kind.config.clone().with_pin(Pin::any_rotation(cell, &tile));
        let world = World::keeping(&kind.tiles, &config, &kept)
            .unwrap_or_else(|error| panic!("{}: {error}", kind.name));
        for region in &kept {
            let is_same = |(cell, variant)| {
                (world.get(cell), world.level(cell)) == (Some(variant), region.level(cell))
            };
            assert!(region.cells().all(is_same), "{}", kind.name);
        }
        assert_eq!(world.get(cell).unwrap().tile().id(), tile);
        assert_keeps_the_rules(&world, HOME, kind.name);
    }
}

#[test]
fn what_cannot_be_fitted_is_refused_by_name() {
    let (kind, cell) = (Kind::shipped("countryside"), Hex::new(3, 3));
    let pins = [cell, cell + Hex::new(2, 0)].map(|cell| Pin::any_rotation(cell, "lock"));
    let error =
        World::new(&kind.tiles, &pins.into_iter().fold(Config::default(), Config::with_pin))
            .unwrap_err();
    assert!(
        matches!(error, WorldError::Unfitted { .. }) && error.to_string().contains("spacing"),
        "{error}"
    );
    let [a, b] = [1, 2].map(|seed| region(&kind.world(seed), Square { side: 12, ..HOME }));
    let error = World::keeping(&kind.tiles, &kind.config, &[a.clone(), b]).unwrap_err();
    assert!(error.to_string().contains("kept region 2 differs"), "{error}");
    let error = World::keeping(&TileSet::v0(), &kind.config, &[a]).unwrap_err();
    assert!(error.to_string().contains("which the tile set lacks"), "{error}");
}
