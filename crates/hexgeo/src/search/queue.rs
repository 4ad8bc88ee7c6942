use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 64;

/// A priority queue of cells for searches whose priorities never fall.
///
/// The next 64 priorities each have a bucket, which makes small costs free of comparisons. Anything
/// farther off waits in a heap. A bucket gives its newest cell first, which sends A* along one of
/// many equal paths rather than across them all.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    buckets: Box<[Vec<u32>; BUCKETS]>,
    /// Bit `n` is set when bucket `n` may hold a cell.
    filled: u64,
    current: u64,
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Queue {
        let buckets = Box::new(std::array::from_fn(|_| Vec::new()));
        Queue { buckets, filled: 0, current: 0, far: BinaryHeap::new() }
    }
}

impl Queue {
    pub(super) fn restart(&mut self, priority: u64) {
        while self.filled != 0 {
            self.buckets[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
        self.far.clear();
        self.current = priority;
    }

    /// `priority` must be at least that of the last cell taken.
    #[inline]
    pub(super) fn push(&mut self, priority: u64, cell: u32) {
        if priority - self.current < BUCKETS as u64 {
            self.buckets[bucket(priority)].push(cell);
            self.filled |= 1 << bucket(priority);
        } else {
            self.far.push(Reverse((priority, cell)));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        loop {
            if let Some(cell) = self.buckets[bucket(self.current)].pop() {
                return Some((self.current, cell));
            }
            self.advance()?;
        }
    }

    fn advance(&mut self) -> Option<()> {
        self.filled &= !(1 << bucket(self.current));
        let ahead = self.filled.rotate_right(bucket(self.current) as u32);
        let near = (ahead != 0).then(|| self.current + u64::from(ahead.trailing_zeros()));
        let far = self.far.peek().map(|Reverse((priority, _))| *priority);
        self.current = near.into_iter().chain(far).min()?;
        while let Some(&Reverse((priority, cell))) = self.far.peek()
            && priority == self.current
        {
            self.far.pop();
            self.push(priority, cell);
        }
        Some(())
    }
}

#[inline]
fn bucket(priority: u64) -> usize {
    (priority % BUCKETS as u64) as usize
}
