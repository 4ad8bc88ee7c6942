use hexgeo::*;
use proptest::prelude::*;

use crate::{any_hex, seeded};

/// At each even step along the true line, the hex with the nearest centre.
pub(crate) fn slow_line(from: Hex, to: Hex, tie: Tie) -> Vec<Hex> {
    let (steps, delta) = (i64::from(from.distance(to)), to - from);
    let mut line = vec![from];
    for step in 1..=steps {
        let away = |hex: &Hex| {
            let q = i64::from(hex.q - from.q) * steps - i64::from(delta.q) * step;
            let r = i64::from(hex.r - from.r) * steps - i64::from(delta.r) * step;
            q * q + q * r + r * r
        };
        let mut near: Vec<Hex> = line[line.len() - 1].range(1).collect();
        if tie == Tie::Later {
            near.reverse();
        }
        line.extend(near.into_iter().min_by_key(away));
    }
    line
}

/// The items by `next`, after checking that `len` and `fold` agree at every stage.
fn walked(mut shape: impl ExactSizeIterator<Item = Hex> + Clone) -> Vec<Hex> {
    let mut twin = shape.clone();
    let all: Vec<Hex> = std::iter::from_fn(|| twin.next()).collect();
    for taken in 0..=all.len() {
        let mut folded = Vec::new();
        shape.clone().for_each(|hex| folded.push(hex));
        assert_eq!((shape.len(), &folded[..]), (all.len() - taken, &all[taken..]));
        shape.next();
    }
    assert_eq!(shape.next(), None);
    all
}

#[test]
fn rings_spirals_and_ranges_are_what_distance_says() {
    let centre = Hex::new(-11, 4);
    let square = (-9..=9).flat_map(|r| (-9..=9).map(move |q| centre + Hex::new(q, r)));
    let angle = |hex: &Hex| {
        let at = Layout::pointy(1.0).centre(*hex - centre);
        (-at.y).atan2(at.x).rem_euclid(std::f64::consts::TAU)
    };
    let mut spiral = Vec::new();
    for radius in 0..=8 {
        let mut slow: Vec<Hex> = square.clone().filter(|h| h.distance(centre) <= radius).collect();
        assert_eq!(walked(centre.range(radius)), slow);
        slow.retain(|hex| hex.distance(centre) == radius);
        slow.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        assert_eq!(walked(centre.ring(radius)), slow);
        spiral.extend(slow);
        assert_eq!(centre.spiral(radius).collect::<Vec<_>>(), spiral);
    }
}

#[test]
fn short_lines_pass_through_the_nearest_hexes() {
    let from = Hex::new(3, -8);
    for (to, tie) in from.range(12).flat_map(|to| Tie::ALL.map(|tie| (to, tie))) {
        assert_eq!(walked(from.line_to_with(to, tie)), slow_line(from, to, tie), "{to} {tie:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lines_keep_their_shape_moved_or_reversed(
        from in any_hex(200), to in any_hex(200), shift in any_hex(Hex::LIMIT - 200)
    ) {
        for tie in Tie::ALL {
            let mut line = slow_line(from, to, tie);
            let moved = (from + shift).line_to_with(to + shift, tie).map(|hex| hex - shift);
            prop_assert_eq!(&moved.collect::<Vec<_>>(), &line);
            line.reverse();
            prop_assert_eq!(to.line_to_with(from, tie).collect::<Vec<_>>(), line);
        }
    }
}
