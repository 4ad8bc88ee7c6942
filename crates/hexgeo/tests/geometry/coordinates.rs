use hexgeo::*;
use proptest::prelude::*;

use crate::{any_hex, seeded};

#[test]
fn distance_counts_steps() {
    let centre = Hex::new(-7, 3);
    let mut reached = vec![centre];
    for steps in 1..=8 {
        let fresh: Vec<Hex> = reached.iter().flat_map(|hex| hex.neighbours()).collect();
        for hex in fresh {
            if !reached.contains(&hex) {
                assert_eq!((centre.distance(hex), hex.distance(centre)), (steps, steps));
                reached.push(hex);
            }
        }
    }
    let far = Hex::new(Hex::LIMIT, Hex::LIMIT);
    assert_eq!(far.distance(-far), 400_000_000);
}

#[test]
fn directions_sets_and_arrays_turn_alike() {
    for turn in Rotation::ALL {
        for side in Direction::ALL {
            let turned = Direction::ALL[(side.index() + usize::from(turn.steps())) % 6];
            assert_eq!((side + turn, turned - turn, turned - side), (turned, side, turn));
            assert_eq!(side.offset().rotated(turn), turned.offset());
            assert_eq!(PerDirection::from_fn(|d| d).rotated(turn)[turned], side);
            assert_eq!(Hex::new(4, -9).direction_to(Hex::new(4, -9) + side), Some(side));
            assert_eq!(side.opposite().offset(), -side.offset());
        }
        for set in (0..64).map(DirectionSet::from_bits_truncate) {
            let slow = Direction::ALL.into_iter().filter(|&d| set.contains(d)).map(|d| d + turn);
            assert_eq!(set.rotated(turn), slow.collect());
            assert_eq!(set.iter().collect::<DirectionSet>(), set);
            assert_eq!((set | !set, set & !set), (DirectionSet::ALL, DirectionSet::EMPTY));
        }
    }
    assert_eq!(Rotation::ALL.map(Rotation::shortest_steps), [0, 1, 2, 3, 2, 1]);
    assert_eq!((DirectionSet::from_bits(64), Direction::from_index(6)), (None, None));
}

#[test]
fn nothing_panics_beyond_the_limit() {
    let extremes = [i32::MIN, -1, 0, i32::MAX];
    let hexes = extremes.map(|q| extremes.map(|r| Hex::new(q, r))).concat();
    let grid = Grid::hexagon(1).unwrap();
    for (&a, &b) in hexes.iter().flat_map(|a| hexes.iter().map(move |b| (a, b))) {
        assert_eq!(a.line_to(b).take(3).next(), Some(a));
        assert_eq!(a.rotated_about(b, Rotation::HALF).rotated_about(b, Rotation::HALF), a);
        assert_eq!(Hex::from(EvenQ::from(a)), a);
        assert_eq!(a.ring(u32::MAX).take(3).count() + a.range(u32::MAX).take(3).count(), 6);
        assert!(a.is_within_limit() || !grid.line_of_sight(a, b, |_| false));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_form_converts_back(hex in any_hex(Hex::LIMIT)) {
        let forms: [Hex; 6] = [
            OddR::from(hex).into(), EvenR::from(hex).into(),
            OddQ::from(hex).into(), EvenQ::from(hex).into(),
            DoubledWidth::from(hex).into(), DoubledHeight::from(hex).into(),
        ];
        prop_assert_eq!(forms, [hex; 6]);
        let doubled = DoubledWidth::from(hex);
        prop_assert_eq!(DoubledWidth::new(doubled.col(), doubled.row()), Some(doubled));
        prop_assert_eq!(DoubledWidth::new(doubled.col() + 1, doubled.row()), None);
    }

    #[test]
    fn turning_and_mirroring_keep_distances(
        a in any_hex(Hex::LIMIT), b in any_hex(Hex::LIMIT), centre in any_hex(Hex::LIMIT)
    ) {
        for (turn, axis) in Rotation::ALL.into_iter().zip(Direction::ALL) {
            let turned = |hex: Hex| hex.rotated_about(centre, turn);
            let mirrored = |hex: Hex| hex.reflected_across(centre, axis);
            prop_assert_eq!(turned(a).distance(turned(b)), a.distance(b));
            prop_assert_eq!(mirrored(a).distance(mirrored(b)), a.distance(b));
            prop_assert_eq!(mirrored(mirrored(a)), a);
        }
    }
}
