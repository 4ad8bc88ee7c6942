//! A cell's number in constant time, on a grid with holes.

use crate::Hex;

/// One bit for each hex of the parallelogram around a grid.
#[derive(Debug)]
pub(crate) struct Presence {
    corner: Hex,
    words_a_row: u32,
    words: Vec<Word>,
}

/// 32 hexes of a row.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    cells: u32,
    /// The number of the first of them that is a cell.
    first_id: u32,
}

impl Presence {
    /// For runs of cells in row-major order, each with its length. `None` if they lie so far apart
    /// that this would take more than four bytes a cell.
    pub(crate) fn of(runs: impl Iterator<Item = (Hex, u32)> + Clone) -> Option<Presence> {
        let corner = Hex::new(runs.clone().map(|run| run.0.q).min()?, runs.clone().next()?.0.r);
        let width = runs.clone().map(|(first, len)| (first.q - corner.q) as u32 + len).max()?;
        let rows = (runs.clone().last()?.0.r - corner.r) as u64 + 1;
        let words_a_row = width.div_ceil(32);
        let count = rows * u64::from(words_a_row);
        if 2 * count > runs.clone().map(|run| u64::from(run.1)).sum() {
            return None;
        }
        let mut words = vec![Word::default(); count as usize];
        for (first, len) in runs {
            let row = &mut words[((first.r - corner.r) as u32 * words_a_row) as usize..];
            let mut column = (first.q - corner.q) as u32;
            let end = column + len;
            while column < end {
                let taken = (end - column).min(32 - column % 32);
                row[column as usize / 32].cells |= u32::MAX >> (32 - taken) << (column % 32);
                column += taken;
            }
        }
        words.iter_mut().fold(0, |before, word| {
            word.first_id = before;
            before + word.cells.count_ones()
        });
        Some(Presence { corner, words_a_row, words })
    }

    /// The number of the cell at `hex`, if there is one.
    #[inline]
    pub(crate) fn number(&self, hex: Hex) -> Option<u32> {
        let column = hex.q.wrapping_sub(self.corner.q) as u32;
        let row = u64::from(hex.r.wrapping_sub(self.corner.r) as u32);
        let at = row * u64::from(self.words_a_row) + u64::from(column / 32);
        let word =
            self.words.get(usize::try_from(at).ok().filter(|_| column / 32 < self.words_a_row)?)?;
        let bit = 1 << (column % 32);
        (word.cells & bit != 0).then(|| word.first_id + (word.cells & (bit - 1)).count_ones())
    }
}
