//! Lint, describe and batch.

use canal_wfc::{
    Direction, DirectionSet, LintKind, Rotation, Solver, Strategy, TileSet, TileSetBuilder,
    TileSpec,
};

use crate::rectangle;
use crate::sets::set;

fn lints(words: &str, kind: LintKind) -> Vec<Vec<String>> {
    set(words).lint().into_iter().filter(|lint| lint.kind == kind).map(|lint| lint.tiles).collect()
}

#[test]
fn lint_finds_the_traps_of_v0_and_none_in_waterways() {
    assert_eq!(TileSet::waterways().lint(), []);
    insta::assert_snapshot!(
        TileSet::v0().lint().iter().map(|lint| format!("{lint}\n")).collect::<String>()
    );
}

#[test]
fn lint_finds_each_trap_in_other_sets() {
    let sound = "BBBBBB WBBWBB WBWBBB WBWBWB WBBBBB";
    assert_eq!(set(sound).lint(), []);
    let with = |more: &str, kind| lints(&format!("{sound} {more}"), kind);
    assert_eq!(with("pBBBBB", LintKind::UnmetSocket), [["pBBBBB"]]);
    assert_eq!(with("pBBBBB", LintKind::NeverAppears), [["pBBBBB"]]);
    assert_eq!(with("0BBBBB@0", LintKind::UnmetSocket), [["0BBBBB"]]);
    assert_eq!(with("UBBUBB UBUBBB", LintKind::NeverAppears), [["UBBUBB", "UBUBBB"]]);
    // Each socket has a partner, but the two partners cannot stand side by side.
    assert_eq!(with("ppBBBB qp0000 0BBBBB@0", LintKind::NeverAppears).len(), 1);
    assert_eq!(with("0BB0BB 0B0BBB", LintKind::EndlessLine), [["0BB0BB", "0B0BBB"]]);
    assert_eq!(with("000000 000BBB 00BBBB", LintKind::EndlessLine).len(), 0);
    assert_eq!(with("BWBWBB", LintKind::Duplicate), [["WBWBBB", "BWBWBB"]]);
    assert_eq!(with("WWBWBB", LintKind::NoMirror), [["WWBWBB"]]);
    assert_eq!(with("WWBWBB WBBWBW", LintKind::NoMirror).len(), 0);
    assert_eq!(lints("BBBBBB WBBWBB WBBBBB", LintKind::NeverAppears), [["WBBBBB"]]);
    assert_eq!(lints("WWWWWW", LintKind::NoMap).len(), 1);
    assert_eq!(set("BBBBBB").lint(), []);
}

#[test]
fn a_mirror_swaps_left_and_right_but_not_a_door_and_its_porch() {
    let advice = |[plug, socket]: [&str; 2]| {
        let tiles = TileSetBuilder::new("plug")
            .with_socket(plug)
            .with_socket(socket)
            .with_mates(plug, socket)
            .with_tile(TileSpec::new("yard", [socket, "bank", "bank", "bank", "bank", "bank"]))
            .with_tile(TileSpec::new("house", ["water", plug, "bank", "water", "bank", "bank"]));
        let lints = tiles.build().unwrap().lint();
        lints.into_iter().find(|lint| lint.kind == LintKind::NoMirror).unwrap().advice
    };
    let mirror =
        |socket: &str| format!(r#"["water", "bank", "bank", "water", "bank", "{socket}"]"#);
    assert!(advice(["door", "porch"]).ends_with(&mirror("door")));
    assert!(advice(["path_left", "path_right"]).ends_with(&mirror("path_right")));
}

#[test]
fn the_compatibility_table_is_equal_sockets_or_mates() {
    let tiles = set("iBpBWR oqBBRW BBBBBB");
    let meet = |a: &str, b: &str| match a.strip_prefix("kind_") {
        Some(letter) => {
            ["io", "oi", "pq", "qp"].contains(&&format!("{letter}{}", &b[b.len() - 1..])[..])
                && b.starts_with("kind_")
        }
        None => a == b,
    };
    for (variant, side) in
        tiles.variants().flat_map(|variant| Direction::ALL.map(|side| (variant, side)))
    {
        let fits = |other: &canal_wfc::Variant<'_>| {
            meet(variant.socket(side).name(), other.socket(side.opposite()).name())
        };
        assert!(tiles.compatible(variant, side).eq(tiles.variants().filter(fits)));
    }
    let foreign = tiles.variants().next().unwrap();
    assert_eq!(TileSet::v0().compatible(foreign, Direction::East).count(), 0);
}

#[test]
fn descriptions_read_well() {
    let tiles = set("BBBBBB:2 iBBoBB*@03 iBoBBB");
    let bend =
        tiles.describe_variant(tiles.variant("iBoBBB", Rotation::HALF).unwrap(), DirectionSet::ALL);
    insta::assert_snapshot!(format!("{}\n\n{bend}", tiles.describe()));
    assert_eq!(
        serde_json::to_value(bend).unwrap()["sides"][3]["fits"].as_array().unwrap().len(),
        2
    );
    assert_eq!(TileSet::v0().to_svg().matches("<use ").count(), 13);
}

#[test]
fn a_batch_adds_up_its_seeds() {
    let config = rectangle(2, 2).without_rules().with_require_single_water_component(true);
    let solver =
        Solver::new(&TileSet::v0(), &config.with_strategy(Strategy::Baseline).with_max_attempts(2))
            .unwrap();
    let maps: Vec<_> = (1..=200).filter_map(|seed| solver.solve(seed).ok()).collect();
    let batch = solver.batch(1..=200);
    assert!((20..180).contains(&maps.len()));
    assert_eq!((batch.solved(), batch.failed()), (maps.len() as u64, 200 - maps.len() as u64));
    let mean =
        |value: fn(&canal_wfc::Map) -> f64| maps.iter().map(value).sum::<f64>() / maps.len() as f64;
    assert!((batch.mean_wet_share().unwrap() - mean(|map| map.wet_share())).abs() < 1e-9);
    assert_eq!(batch.mean_attempts(), Some(mean(|map| map.attempts().into())));
    assert_eq!(
        batch.tile_counts()[12].1,
        maps.iter().map(|map| crate::count(map, "solid_bank") as u64).sum::<u64>()
    );
    let first_failure = (1..).find(|&seed| solver.solve(seed).is_err());
    assert_eq!(batch.failures().map(|failure| failure.first_seed).min(), first_failure);
    assert_eq!(solver.batch_with_progress(1..=u64::MAX, || std::ops::ControlFlow::Break(())), None);
}
