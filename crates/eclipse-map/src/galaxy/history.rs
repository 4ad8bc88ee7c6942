use std::fmt;
use std::sync::Arc;

use hexgeo::DirectionSet;

use super::{Former, Pull};
use crate::{Action, Hand, Refit, Sheet, Squares};

/// What an action lost, and undoing it therefore has to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Nothing,
    /// Where the tiles of a draw came from.
    Pulls(Pull, Option<Pull>),
    /// The hand that a placement or a discard emptied.
    Hand(Hand),
    /// The cubes that left with a disc or an orbital; never none.
    Cubes(Squares),
    /// The sector that a correction changed.
    Sector(Former),
    /// Every figure of the blueprint that an edit changed.
    Blueprint(Refit),
    /// The sheet that an edit changed.
    Sheet(Sheet),
}

impl Record {
    pub(crate) fn of_cubes(cubes: Squares) -> Self {
        if cubes == Squares::NONE { Self::Nothing } else { Self::Cubes(cubes) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) action: Action,
    pub(crate) record: Record,
    /// The wormholes that the tile set gave the action's tile, if the action amended them.
    pub(crate) amended: Option<DirectionSet>,
}

struct Node {
    step: Step,
    earlier: Option<Arc<Node>>,
}

/// The steps so far, as a shared list: a clone costs the same however long the game has been.
#[derive(Clone, Default)]
pub(crate) struct History(Option<Arc<Node>>);

impl History {
    pub(crate) fn push(&mut self, step: Step) {
        let earlier = self.0.take();
        self.0 = Some(Arc::new(Node { step, earlier }));
    }

    pub(crate) fn pop(&mut self) -> Option<Step> {
        let node = self.0.take()?;
        self.0.clone_from(&node.earlier);
        Some(node.step)
    }

    /// The latest step first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Step> {
        std::iter::successors(self.0.as_deref(), |node| node.earlier.as_deref())
            .map(|node| &node.step)
    }
}

// `Drop`, `PartialEq` and `Debug` loop, because the derived ones would recurse once for each step
// and overflow the stack in a long game.
impl Drop for History {
    fn drop(&mut self) {
        while let Some(node) = self.0.take().and_then(Arc::into_inner) {
            self.0 = node.earlier;
        }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for History {}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
