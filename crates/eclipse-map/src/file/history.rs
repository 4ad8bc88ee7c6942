//! The steps of a galaxy's `history`.

use hexgeo::json::{self, Decode, Node};
use serde::Serialize;

use super::values::is_default;
use crate::galaxy::{History, Origin, Pull, Record, Step};
use crate::{Action, Hand, Squares, TileId};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct StepForm {
    action: Action,
    /// Where the tiles of a draw came from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drawn: Vec<PullForm>,
    /// The hand that a placement or a discard emptied.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Hand>,
    /// The cubes that left with a disc or an orbital.
    #[serde(skip_serializing_if = "Option::is_none")]
    cubes: Option<Squares>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PullForm {
    tile: TileId,
    /// How many tiles lay above it in the stack.
    #[serde(default, skip_serializing_if = "is_default")]
    depth: u16,
    /// It came from the box, and this tile went there from the top of the stack.
    #[serde(skip_serializing_if = "Option::is_none")]
    boxed: Option<TileId>,
    /// The discards became the stack just before.
    #[serde(default, skip_serializing_if = "is_default")]
    reshuffled: bool,
}

impl StepForm {
    fn of(&Step { action, record }: &Step) -> Self {
        let pull = |Pull { tile, origin, reshuffled }| match origin {
            Origin::Stack(depth) => PullForm { tile, depth, boxed: None, reshuffled },
            Origin::Box(boxed) => PullForm { tile, depth: 0, boxed: Some(boxed), reshuffled },
        };
        let mut form = Self { action, drawn: Vec::new(), hand: None, cubes: None };
        match record {
            Record::Nothing => {}
            Record::Pulls(first, second) => {
                form.drawn = std::iter::once(first).chain(second).map(pull).collect();
            }
            Record::Hand(hand) => form.hand = Some(hand),
            Record::Cubes(cubes) => form.cubes = Some(cubes),
        }
        form
    }

    /// At least the bytes that the step takes in a file, where each line is indented twice more.
    fn size(&self) -> usize {
        let text = json::to_string(self);
        text.len() + 4 * text.lines().count() + 4
    }
}

/// So few steps fit beside even the largest galaxy that measuring them would be wasted.
const SURELY_FIT: usize = 2000;

/// The latest steps that fit in `room()` bytes, the earliest first.
pub(super) fn latest_within(history: &History, room: impl FnOnce() -> usize) -> Vec<StepForm> {
    let mut room = history.iter().nth(SURELY_FIT).map(|_| room());
    let fits = |step: &StepForm| match &mut room {
        Some(room) => room.checked_sub(step.size()).map(|left| *room = left).is_some(),
        None => true,
    };
    let mut steps: Vec<StepForm> = history.iter().map(StepForm::of).take_while(fits).collect();
    steps.reverse();
    steps
}

impl Decode for Step {
    fn decode(node: Node<'_>) -> Option<Self> {
        let object = node.object(&["action", "drawn", "hand", "cubes"])?;
        let action = object.read("action");
        let drawn = object.map_or("drawn", Vec::new(), |node| node.list(2, pull));
        let (hand, cubes) = (object.read_or("hand", None), object.read_or("cubes", None));
        let record = match (drawn?.as_slice(), hand?, cubes?) {
            ([], None, None) => Record::Nothing,
            ([first, rest @ ..], None, None) => Record::Pulls(*first, rest.first().copied()),
            ([], Some(hand), None) => Record::Hand(hand),
            ([], None, Some(cubes)) => Record::of_cubes(cubes),
            _ => return node.fail("a step has at most one of \"drawn\", \"hand\" and \"cubes\""),
        };
        Some(Self { action: action?, record })
    }
}

fn pull(node: Node<'_>) -> Option<Pull> {
    let object = node.object(&["tile", "depth", "boxed", "reshuffled"])?;
    let (tile, reshuffled) = (object.read("tile"), object.read_or("reshuffled", false));
    let origin = match (object.read_or("depth", 0), object.read_or("boxed", None)?) {
        (depth, None) => Origin::Stack(depth?),
        (Some(0), Some(boxed)) => Origin::Box(boxed),
        _ => return node.fail("a tile from the box has no depth in the stack"),
    };
    Some(Pull { tile: tile?, origin, reshuffled: reshuffled? })
}
