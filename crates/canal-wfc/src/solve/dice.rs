//! Random numbers that belong to a place, and choices by weight.

/// One step of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

#[inline]
pub(crate) fn at(salt: u64, q: i32, r: i32) -> u64 {
    let place = u64::from(q.cast_unsigned()) << 32 | u64::from(r.cast_unsigned());
    mix(salt.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ place)
}

/// One of `options` in proportion to its weight; any if the weights are all 0.
#[inline]
pub(crate) fn choose(
    roll: u64,
    mut options: impl Iterator<Item = usize> + Clone,
    weight: impl Fn(usize) -> u64,
) -> usize {
    let below = |bound: u64| ((u128::from(roll) * u128::from(bound)) >> 64) as u64;
    let total: u64 = options.clone().map(&weight).sum();
    if total == 0 {
        return options.clone().nth(below(options.count() as u64) as usize).unwrap_or(0);
    }
    let (point, mut sum) = (below(total), 0);
    let is_reached = |&option: &usize| {
        sum += weight(option);
        sum > point
    };
    options.find(is_reached).unwrap_or(0)
}
