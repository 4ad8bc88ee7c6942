//! Scratch for floods, which never has to be cleared.

/// A number for each entry that the current flood has reached.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<u32>,
    /// Marks below this are from earlier floods.
    first: u32,
    /// No mark is this high.
    next: u32,
}

impl Marks {
    /// Forgets every mark, and makes room for `len` entries.
    pub(crate) fn restart(&mut self, len: usize) {
        if self.marks.len() < len || self.next > u32::MAX / 2 {
            self.marks = vec![0; len.max(self.marks.len())];
            self.next = 1;
        }
        self.first = self.next;
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> Option<usize> {
        self.marks[at].checked_sub(self.first).map(|mark| mark as usize)
    }

    #[inline]
    pub(crate) fn has(&self, at: usize) -> bool {
        self.marks[at] >= self.first
    }

    /// Marks an entry unless it has a mark, and says whether it did.
    #[inline]
    pub(crate) fn visit(&mut self, at: usize, mark: usize) -> bool {
        let is_new = self.marks[at] < self.first;
        if is_new {
            self.marks[at] = self.first + mark as u32;
            self.next = self.next.max(self.marks[at] + 1);
        }
        is_new
    }

    pub(crate) fn unmark(&mut self, at: usize) {
        self.marks[at] = 0;
    }
}
