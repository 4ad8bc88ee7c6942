use hexgeo::Rng;

/// The values come from a separate implementation of ChaCha8 and of each method. They may never
/// change: stored seeds depend on them.
#[test]
fn seeds_give_pinned_values() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u32(), rng.next_u32()], [0x2fef003e, 0xd6405f89]);
    assert_eq!(Rng::new(42).with_stream(5).next_u32(), 0xf6b79154);

    let mut rng = Rng::new(42);
    assert_eq!([(); 8].map(|()| rng.below(6)), [0, 2, 0, 1, 2, 2, 3, 2]);
    assert_eq!([(); 3].map(|()| rng.below(3_000_000_000)), [1763994434, 2477034515, 234527109]);
    assert_eq!(rng.below_u64(10u64.pow(18)), 163081097199411531);
    let mut cards = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut cards);
    assert_eq!(cards, [5, 8, 0, 3, 6, 7, 1, 2, 9, 4]);
    assert_eq!([(); 8].map(|()| rng.weighted(&[1, 0, 5, 4]).unwrap()), [3, 3, 0, 2, 2, 2, 3, 2]);
    assert_eq!(rng.between(-10, 10), -5);
}

#[test]
fn the_state_can_be_restored_at_any_position() {
    let mut rng = Rng::new(9).with_stream(3);
    for drawn in 0..200 {
        let mut twin = Rng::new(9).with_position(drawn).with_stream(3);
        assert_eq!(twin, rng);
        assert_eq!(twin.next_u32(), rng.next_u32());
    }
    assert_eq!(rng.with_position(u64::MAX).position(), u64::MAX);
}

#[test]
fn every_order_of_a_shuffle_is_about_as_likely() {
    let (mut rng, mut counts) = (Rng::new(1), std::collections::BTreeMap::new());
    for _ in 0..24_000 {
        let mut cards = [0, 1, 2, 3];
        rng.shuffle(&mut cards);
        *counts.entry(cards).or_insert(0) += 1;
    }
    assert!(counts.len() == 24 && counts.values().all(|n| (880..1120).contains(n)), "{counts:?}");
}

#[test]
fn empty_choices_do_not_panic() {
    let mut rng = Rng::new(1);
    assert_eq!((rng.choose::<u8>(&[]), rng.weighted(&[0, 0]), rng.position()), (None, None, 0));
    assert_eq!((rng.below(0), rng.index(0), rng.between(4, 4)), (0, 0, 4));
    assert_ne!(rng.between(i32::MAX, i32::MIN), rng.between(i32::MAX, i32::MIN));
}
