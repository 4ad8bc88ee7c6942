//! `eclipse_view`.

use hexgeo_files::form::{At, Field};
use hexgeo_files::json::Format;
use hexgeo_files::{Code, checked, draft, file_type};

use super::tiles::Embedded;
use super::{board, species, state};
use crate::validate::DraftStack;
use crate::word::listed;
use crate::{Draft, Module, Ring, TileId, TileSet, View};

pub(super) const VIEW: Format = Format::written("eclipse_view").up_to(3);

state::state_draft! {
    /// What the players of a game of Eclipse know.
    struct ViewDraft: VIEW, KnownStackDraft {}
}

draft! {
    struct KnownStackDraft {
        /// The number of face-down tiles.
        size: Field<u16> => [optional, range = 0..=TileSet::MAX_TILES as u16],
        /// The tiles that they may be, in order of id.
        candidates: Field<Vec<TileId>> => [optional, most = TileSet::MAX_TILES],
        /// The discarded tiles, in any order.
        discard: Field<Vec<TileId>> => [optional, most = TileSet::MAX_TILES],
        /// How often the discards have become the stack.
        reshuffles: Field<u32> => [optional],
    }
}

impl KnownStackDraft {
    fn check(self, at: &At<'_>) -> Option<DraftStack> {
        let (size, draw, reshuffles) = (self.size.0?, self.candidates.0?, self.reshuffles.0?);
        // Only a stack as first dealt, and not yet used up, hides among more tiles than it has.
        let (candidates, may_hide) = (draw.len(), size > 0 && reshuffles == 0);
        if usize::from(size) > candidates || (usize::from(size) < candidates && !may_hide) {
            let message = format!("a stack of {size} cannot have {candidates} candidates here");
            return at.fail(Code::Conflict, message);
        }
        Some(DraftStack { draw, discard: self.discard.0?, reshuffles, size: Some(size) })
    }
}

fn check(file: ViewDraft, at: &At<'_>) -> Option<View> {
    let draft = file.into_draft(at)?;
    let galaxy = draft.build_if_valid(draft.validate(), at)?;
    let view = galaxy.showing(galaxy.player_ids());
    for (ring, stack) in Ring::EACH.into_iter().zip(draft.stacks?) {
        let left_out: Vec<_> =
            view.stack(ring).candidates().filter(|tile| !stack.draw.contains(tile)).collect();
        if !left_out.is_empty() {
            let message = format!("these unseen tiles are candidates too: {}", listed(left_out));
            at.key("stacks").key(ring.name()).key("candidates").error(Code::Missing, message);
        }
    }
    Some(view)
}

checked!(View as ViewDraft, check, |view| ViewDraft::of(view, |ring| {
    let stack = view.stack(ring);
    KnownStackDraft {
        size: stack.counts().draw.into(),
        candidates: Field(Some(stack.candidates().collect())),
        discard: Field(Some(stack.discards().collect())),
        reshuffles: stack.reshuffles().into(),
    }
}));
file_type!(View, VIEW);
