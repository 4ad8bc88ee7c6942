//! Sets of socket kinds.

use std::ops::{BitAnd, BitOr, Not};

use super::TileSet;

/// Some of a tile set's sockets, by their places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SocketSet([u64; TileSet::MAX_SOCKETS / 64]);

impl SocketSet {
    pub(crate) const NONE: Self = Self([0; _]);
    pub(crate) const ALL: Self = Self([u64::MAX; _]);

    pub(crate) fn insert(&mut self, socket: impl Into<usize>) {
        let socket = socket.into();
        self.0[socket / 64] |= 1 << (socket % 64);
    }

    #[inline]
    pub(crate) fn contains(&self, socket: impl Into<usize>) -> bool {
        let socket = socket.into();
        self.0[socket / 64] >> (socket % 64) & 1 == 1
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(nth, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(nth * 64 + bit)
            })
        })
    }
}

impl<S: Into<usize>> FromIterator<S> for SocketSet {
    fn from_iter<I: IntoIterator<Item = S>>(sockets: I) -> Self {
        let mut set = Self::NONE;
        sockets.into_iter().for_each(|socket| set.insert(socket));
        set
    }
}

impl BitOr for SocketSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

impl BitAnd for SocketSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] & other.0[nth]))
    }
}

impl Not for SocketSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
