//! Random numbers that belong to a place, and choices by weight.

pub(crate) use crate::config::mix;

#[inline]
pub(crate) fn at(salt: u64, q: i32, r: i32) -> u64 {
    let place = u64::from(q.cast_unsigned()) << 32 | u64::from(r.cast_unsigned());
    mix(salt.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ place)
}

/// The part of `bound` that a roll stands for.
#[inline]
fn below(roll: u64, bound: u64) -> u64 {
    ((u128::from(roll) * u128::from(bound)) >> 64) as u64
}

/// What [`choose`] gives for the places of some weights, from their running totals.
#[inline]
pub(crate) fn choose_by_totals(roll: u64, totals: &[u64]) -> usize {
    match totals[totals.len() - 1] {
        0 => below(roll, totals.len() as u64) as usize,
        all => totals.partition_point(|&total| total <= below(roll, all)),
    }
}

/// One of `options` in proportion to its weight; any if the weights are all 0.
#[inline]
pub(crate) fn choose(
    roll: u64,
    mut options: impl Iterator<Item = usize> + Clone,
    weight: impl Fn(usize) -> u64,
) -> usize {
    let total: u64 = options.clone().map(&weight).sum();
    if total == 0 {
        return options.clone().nth(below(roll, options.count() as u64) as usize).unwrap_or(0);
    }
    let (point, mut sum) = (below(roll, total), 0);
    let is_reached = |&option: &usize| {
        sum += weight(option);
        sum > point
    };
    options.find(is_reached).unwrap_or(0)
}
