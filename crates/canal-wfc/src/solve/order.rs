//! Orders in which to fill the open cells.

use hexgeo::Hex;

use super::canvas::Canvas;
use super::dice;
use crate::lattice::Slot;

/// Fronts start from one cell in each block of so many by so many.
const BLOCK: i32 = 10;
/// Times are in eighths of what a front takes to cross a cell. Each front sets out up to this late,
/// and each cell takes its turn up to this late, so that fronts meet along ragged lines.
const LATE_START: u64 = 24;
const LATE_TURN: u64 = 11;

/// Circles that spread from scattered cells until they meet, which favours no direction.
///
/// A cell's turn depends only on the salt and its place in the world. So wherever the boundary does
/// not reach, two areas that overlap are filled alike, and a world shows no trace of its chunks.
pub(super) fn fronts(canvas: &Canvas<'_>) -> Vec<u32> {
    let lattice = canvas.lattice;
    let source = |x: i32, y: i32| {
        let roll = dice::at(!canvas.salt, x, y);
        let part = |shift: u32, of: u64| (((roll >> shift & 0xFFFF) * of) >> 16) as i32;
        (
            x * BLOCK + part(0, BLOCK as u64),
            y * BLOCK + part(16, BLOCK as u64),
            part(32, LATE_START),
        )
    };
    let top = lattice.rows()[0].first.r;
    let mut timed: Vec<(u16, u32)> = Vec::with_capacity(lattice.cell_count());
    for row in lattice.rows() {
        let (first, r) = (row.first.q, row.first.r);
        // Lower rows start a little later, which keeps the work on a large map within the cache.
        let (y, delay) = (r.div_euclid(BLOCK), (r >> 1) - (top >> 1));
        let column = |x: i32| [y - 1, y, y + 1].map(|y| source(x, y));
        let x = first.div_euclid(BLOCK);
        let (mut near, mut along) = ([column(x - 1), column(x - 1), column(x)], 0);
        for x in x..=(first + row.len as i32 - 1).div_euclid(BLOCK) {
            near = [near[1], near[2], column(x + 1)];
            let mut times = [f32::MAX; BLOCK as usize];
            for &(q, source_r, start) in near.as_flattened() {
                let (left, down) = ((x * BLOCK - q) as f32, (r - source_r) as f32);
                for (nth, time) in times.iter_mut().enumerate() {
                    let across = left + nth as f32;
                    let arrival =
                        8.0 * (across * (across + down) + down * down).sqrt() + start as f32;
                    *time = if arrival < *time { arrival } else { *time };
                }
            }
            for &time in
                times[(first + along - x * BLOCK) as usize..].iter().take(row.len - along as usize)
            {
                let slot = row.start + along as usize;
                if canvas.wave.is_open(slot) {
                    let turn =
                        ((dice::at(canvas.salt, first + along, r) & 0xFFFF) * LATE_TURN) >> 16;
                    timed.push(((time as i32 + turn as i32 + delay) as u16, slot as u32));
                }
                along += 1;
            }
        }
    }
    sorted(&timed)
}

/// Circles that close on one cell near the middle.
///
/// What is left to fill is always in one piece. Lines that cannot end need that: a pocket that an
/// odd number of them run into can never be filled.
pub(super) fn inward(canvas: &mut Canvas<'_>) -> Vec<u32> {
    let mut order = outward(canvas);
    order.reverse();
    order
}

/// One circle that spreads from near the middle. No two fronts meet, so it suits tiles whose
/// patterns must keep in step over many cells.
pub(super) fn outward(canvas: &mut Canvas<'_>) -> Vec<u32> {
    let rows = canvas.lattice.rows();
    let mut near_middle = |len: usize| (3 * len + 2 * canvas.rng.index(len)) / 8;
    let row = rows[near_middle(rows.len())];
    let centre = row.hex(row.start + near_middle(row.len));
    let time = |(slot, cell): (Slot, Hex)| {
        let Hex { q, r } = cell - centre;
        let radius = ((q * q + q * r + r * r) as f32).sqrt();
        ((8.0 * radius) as u16 + (canvas.roll_at(cell) & 3) as u16, slot as u32)
    };
    sorted(&canvas.lattice.hexes().map(time).collect::<Vec<_>>())
}

/// Row by row, from the top or from the bottom. It leaves a grain, but suits the stiffest tiles.
pub(super) fn rows(canvas: &mut Canvas<'_>) -> Vec<u32> {
    let mut order: Vec<u32> = canvas.lattice.cells().map(|slot| slot as u32).collect();
    if canvas.rng.chance(1, 2) {
        order.reverse();
    }
    order
}

/// The slots in the order of their times.
fn sorted(timed: &[(u16, u32)]) -> Vec<u32> {
    let latest = timed.iter().map(|&(time, _)| usize::from(time)).max().unwrap_or(0);
    let mut starts = vec![0_u32; latest + 2];
    timed.iter().for_each(|&(time, _)| starts[usize::from(time) + 1] += 1);
    (1..starts.len()).for_each(|time| starts[time] += starts[time - 1]);
    let mut order = vec![0; timed.len()];
    for &(time, slot) in timed {
        order[starts[usize::from(time)] as usize] = slot;
        starts[usize::from(time)] += 1;
    }
    order
}
