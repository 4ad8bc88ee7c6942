//! The blocks that were used last.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::frame::Block;
use super::land::Stand;

/// What is in each slot of a block.
pub(super) type Content = Arc<[Stand]>;

pub(super) struct Cache {
    capacity: usize,
    /// Each with the time of its last use.
    blocks: HashMap<Block, (Content, u64)>,
    by_time: BTreeMap<u64, Block>,
    time: u64,
}

impl Cache {
    pub(super) fn new(capacity: usize) -> Self {
        Self { capacity, blocks: HashMap::new(), by_time: BTreeMap::new(), time: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn get(&mut self, block: Block) -> Option<Content> {
        let (content, used) = self.blocks.get_mut(&block)?;
        if *used != self.time {
            self.time += 1;
            self.by_time.remove(&std::mem::replace(used, self.time));
            self.by_time.insert(self.time, block);
        }
        Some(content.clone())
    }

    pub(super) fn put(&mut self, block: Block, content: Content) {
        self.time += 1;
        if let Some((_, used)) = self.blocks.insert(block, (content, self.time)) {
            self.by_time.remove(&used);
        }
        self.by_time.insert(self.time, block);
        while self.blocks.len() > self.capacity
            && let Some((_, oldest)) = self.by_time.pop_first()
        {
            self.blocks.remove(&oldest);
        }
    }
}
