use hexgeo::*;
use proptest::prelude::*;

use crate::{any_hex, seeded};

fn gap(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// The point at `degrees` counter-clockwise from the right, as seen on a screen.
fn polar(length: f64, degrees: f64) -> Point {
    Point::new(degrees.to_radians().cos(), -degrees.to_radians().sin()) * length
}

#[test]
fn directions_and_turns_run_counter_clockwise_on_screen() {
    for (layout, east) in [(Layout::pointy(1.0), 0.0), (Layout::flat(1.0), -30.0)] {
        for turn in Rotation::ALL {
            let (side, angle) = (Direction::East + turn, east + f64::from(turn.degrees()));
            let step = polar(3f64.sqrt(), angle);
            assert!(gap(layout.centre(side.offset()), step) < 1e-9);
            assert!(gap(layout.centre(Hex::new(5, 0).rotated(turn)), step * 5.0) < 1e-9);
            assert!(gap(layout.edge_midpoints(Hex::ORIGIN)[side], step * 0.5) < 1e-9);
            assert!(
                gap(layout.corners(Hex::ORIGIN)[side.index()], polar(1.0, angle - 30.0)) < 1e-9
            );
            assert!(gap(layout.edge(Hex::ORIGIN, side)[1], polar(1.0, angle + 30.0)) < 1e-9);
        }
    }
}

#[test]
fn offset_forms_shift_the_rows_and_columns_that_they_name() {
    let (pointy, flat, wide) = (Layout::pointy(1.0), Layout::flat(1.0), 3f64.sqrt());
    for (a, b) in Hex::ORIGIN.range(5).map(|hex| (hex.q, hex.r)) {
        let (x, y, odd) = (f64::from(a), 1.5 * f64::from(b), f64::from(b & 1) / 2.0);
        let is_at =
            |layout: Layout, hex: Hex, x, y| gap(layout.centre(hex), Point::new(x, y)) < 1e-9;
        assert!(is_at(pointy, OddR::new(a, b).into(), wide * (x + odd), y));
        assert!(is_at(pointy, EvenR::new(a, b).into(), wide * (x - odd), y));
        assert!(is_at(flat, OddQ::new(b, a).into(), y, wide * (x + odd)));
        assert!(is_at(flat, EvenQ::new(b, a).into(), y, wide * (x - odd)));
        if let (Some(width), Some(height)) = (DoubledWidth::new(a, b), DoubledHeight::new(b, a)) {
            assert!(is_at(pointy, width.into(), wide * x / 2.0, y));
            assert!(is_at(flat, height.into(), y, wide * x / 2.0));
        }
    }
}

#[test]
fn a_point_that_is_nowhere_has_no_hex() {
    for x in [f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(Layout::pointy(1.0).hex_at(Point::new(x, 0.0)), None);
    }
    assert_eq!(Layout::flat(0.0).hex_at(Point::new(1.0, 1.0)), None);
    assert_eq!(Layout::flat(1.0).bounds([]), None);
}

#[cfg(feature = "mint")]
#[test]
fn mint_keeps_the_axes() {
    assert_eq!(mint::Vector2::from(Point::new(1.0, 2.5)), mint::Vector2 { x: 1f32, y: 2.5 });
    assert_eq!(Hex::from(mint::Point2 { x: 3, y: -4 }), Hex::new(3, -4));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_pixel_belongs_to_the_nearest_centre(x in -200.0..200.0, y in -200.0..200.0, flat: bool) {
        let layout = if flat { Layout::flat(17.0) } else { Layout::pointy(17.0) };
        let (layout, point) = (layout.with_origin(Point::new(9.0, -4.0)), Point::new(x, y));
        let away = |hex: &Hex| gap(layout.centre(*hex), point);
        let nearest = Hex::ORIGIN.range(16).min_by(|a, b| away(a).total_cmp(&away(b)));
        prop_assert_eq!(layout.hex_at(point), nearest);
    }

    #[test]
    fn bounds_touch_the_outermost_corners(
        hexes in prop::collection::vec(any_hex(50), 1..6), flat: bool
    ) {
        let layout = if flat { Layout::flat(3.0) } else { Layout::pointy(3.0) };
        let layout = layout.with_scale(2.0, -0.5);
        let corners = hexes.iter().flat_map(|&hex| layout.corners(hex));
        let slow = corners.map(|at| Bounds { min: at, max: at }).reduce(Bounds::union).unwrap();
        let fast = layout.bounds(hexes.clone()).unwrap();
        prop_assert!(gap(fast.min, slow.min) + gap(fast.max, slow.max) < 1e-9);
        prop_assert_eq!(layout.hex_at(layout.centre(hexes[0])), Some(hexes[0]));
    }

    #[test]
    fn mirroring_mirrors_pixels(hex in any_hex(40), centre in any_hex(40)) {
        let at = |hex: Hex| Layout::pointy(1.0).centre(hex - centre);
        for (axis, turn) in Direction::ALL.into_iter().zip(Rotation::ALL) {
            let unit = polar(1.0, turn.degrees().into());
            let mirrored = unit * (2.0 * (at(hex).x * unit.x + at(hex).y * unit.y)) - at(hex);
            prop_assert!(gap(at(hex.reflected_along(centre, axis)), mirrored) < 1e-9);
            prop_assert!(gap(at(hex.reflected_across(centre, axis)), mirrored * -1.0) < 1e-9);
        }
    }
}
