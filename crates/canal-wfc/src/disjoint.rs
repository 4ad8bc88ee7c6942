//! Union-find.

#[derive(Clone, Debug, Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub(crate) fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    pub(crate) fn reset(&mut self, len: usize) {
        self.parents.clear();
        self.parents.extend(0..len as u32);
    }

    /// Adds a set with one member.
    #[inline]
    pub(crate) fn add(&mut self) -> usize {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() - 1
    }

    /// The lowest member of `member`'s set.
    #[inline]
    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        loop {
            let parent = self.parents[member] as usize;
            if parent == member {
                return member;
            }
            self.parents[member] = self.parents[parent];
            member = self.parents[member] as usize;
        }
    }

    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a.min(b)
    }

    #[inline]
    pub(crate) fn same(&mut self, a: usize, b: usize) -> bool {
        self.find(a) == self.find(b)
    }
}
