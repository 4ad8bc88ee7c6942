//! `eclipse_view`.

use hexgeo::Report;
use hexgeo::json::{Decode, Format, Node};
use serde::Serialize;

use super::state::{self, StateForm};
use super::{file_type, serialize_as};
use crate::validate::DraftStack;
use crate::word::listed;
use crate::{Ring, TileId, TileSet, View};

pub(super) const VIEW: Format = Format::written("eclipse_view");

/// What the players of a game of Eclipse know.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ViewForm<'a> {
    #[serde(flatten)]
    state: StateForm<'a, StackForm>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StackForm {
    /// The number of face-down tiles.
    size: usize,
    /// The tiles that they may be, in order of id.
    candidates: Vec<TileId>,
    discard: Vec<TileId>,
    reshuffles: u32,
}

file_type!(View, VIEW);
serialize_as!(View, |view| VIEW.tag(ViewForm {
    state: StateForm::of(view, |ring| {
        let stack = view.stack(ring);
        StackForm {
            size: stack.len(),
            candidates: stack.candidates().collect(),
            discard: stack.discards().collect(),
            reshuffles: stack.reshuffles(),
        }
    })
}));

impl Decode for View {
    fn decode(node: Node<'_>) -> Option<Self> {
        let keys =
            &["edition", "modules", "players", "sectors", "stacks", "hand", "species", "tile_set"];
        let errors = node.error_count();
        let draft = state::draft(VIEW.open(node, keys)?, stack)?;
        node.attach(draft.validate().into_iter().map(|finding| finding.problem).collect());
        if node.error_count() > errors {
            return None;
        }
        let view = draft.build()?.view;
        let mut report = Report::new();
        for (ring, stack) in Ring::EACH.into_iter().zip(draft.stacks?) {
            let left_out: Vec<_> =
                view.stack(ring).candidates().filter(|tile| !stack.draw.contains(tile)).collect();
            if !left_out.is_empty() {
                let message =
                    format!("these unseen tiles are candidates too: {}", listed(left_out));
                report.error(format_args!("$.stacks.{ring}.candidates"), message);
            }
        }
        node.attach(report);
        Some(view)
    }
}

fn stack(node: Node<'_>) -> Option<DraftStack> {
    let object = node.object(&["size", "candidates", "discard", "reshuffles"])?;
    let stack = state::stack(object, "candidates");
    let size = object.map_or("size", 0, |node| node.int_in(0..=TileSet::MAX_TILES as u16));
    let (stack, size) = (stack?, size?);
    let candidates = stack.draw.len();
    // Only a stack as first dealt, and not yet used up, hides among more tiles than it has.
    let may_hide = size > 0 && stack.reshuffles == 0;
    if usize::from(size) > candidates || (usize::from(size) < candidates && !may_hide) {
        return node
            .fail(format_args!("a stack of {size} cannot have {candidates} candidates here"));
    }
    Some(DraftStack { size: Some(size), ..stack })
}
