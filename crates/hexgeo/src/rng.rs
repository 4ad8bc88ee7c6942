use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// Seeded random numbers that are the same on every platform and in every release.
///
/// The words are ChaCha8's, keyed by the seed's eight little-endian bytes and 24 zeros. Ranges,
/// shuffles and weighted picks are made from them here, in integers, because general-purpose
/// libraries change theirs between versions. It is not for secrets.
///
/// ```
/// use hexgeo::Rng;
///
/// let mut dice = Rng::new(7);
/// let first = dice.below(6);
/// assert_eq!(first, Rng::new(7).below(6));
///
/// let mut restored = Rng::new(dice.seed()).with_position(dice.position());
/// assert_eq!(restored.next_u64(), dice.next_u64());
/// ```
#[derive(Clone)]
pub struct Rng {
    seed: u64,
    words: ChaCha8Rng,
}

impl Rng {
    /// The start of stream 0 for `seed`.
    pub fn new(seed: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Rng { seed, words: ChaCha8Rng::from_seed(key) }
    }

    /// Switches to another of the seed's independent sequences, at the same position.
    #[must_use]
    pub fn with_stream(mut self, stream: u64) -> Rng {
        let position = self.position();
        self.words.set_stream(stream);
        self.with_position(position)
    }

    /// Jumps to where `position` words have been drawn, in constant time.
    #[must_use]
    pub fn with_position(mut self, position: u64) -> Rng {
        self.words.set_word_pos(u128::from(position));
        self
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stream.
    pub fn stream(&self) -> u64 {
        self.words.get_stream()
    }

    /// The number of 32-bit words drawn. Seed, stream and position are the whole state.
    pub fn position(&self) -> u64 {
        self.words.get_word_pos() as u64
    }

    /// The next word.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.words.next_u32()
    }

    /// The next two words, the low one first.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// A number in `0..bound`, each equally likely (Lemire's method). A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// [`Rng::below`] for wide bounds. One that fits 32 bits gives the same result as there.
    #[inline]
    pub fn below_u64(&mut self, bound: u64) -> u64 {
        if let Ok(narrow) = u32::try_from(bound) {
            return u64::from(self.below(narrow));
        }
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// An index into `len` items, each equally likely. A length of 0 gives 0.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below_u64(len as u64) as usize
    }

    /// A number from one end to the other, both included, each equally likely.
    #[inline]
    pub fn between(&mut self, a: i32, b: i32) -> i32 {
        let step = self.below_u64(u64::from(a.abs_diff(b)) + 1);
        a.min(b).wrapping_add_unsigned(step as u32)
    }

    /// True `hits` times in `out_of`.
    #[inline]
    pub fn chance(&mut self, hits: u32, out_of: u32) -> bool {
        self.below(out_of) < hits
    }

    /// One of `items`, each equally likely; `None`, with nothing drawn, if there are none.
    #[inline]
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.index(items.len())])
    }

    /// Puts `items` in an order, each equally likely (Fisher–Yates, from the back).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// An index into `weights`, as likely as its share of their sum; `None`, with nothing drawn, if
    /// the sum is 0.
    pub fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let pick = (total > 0).then(|| self.below_u64(total))?;
        let mut passed = 0;
        weights.iter().position(|&weight| {
            passed += u64::from(weight);
            passed > pick
        })
    }
}

impl PartialEq for Rng {
    fn eq(&self, other: &Rng) -> bool {
        let state = |rng: &Rng| (rng.seed, rng.stream(), rng.position());
        state(self) == state(other)
    }
}

impl Eq for Rng {}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng")
            .field("seed", &self.seed)
            .field("stream", &self.stream())
            .field("position", &self.position())
            .finish()
    }
}
