//! The steps of a galaxy's `history`.

use hexgeo_files::form::At;
use hexgeo_files::{Code, checked, draft, json};

use crate::galaxy::{Former, History, Origin, Pull, Record, Step};
use crate::wormholes::Edges;
use crate::{Action, Hand, Squares, TileId};

draft! {
    struct StepDraft {
        action: Action,
        /// Where the tiles of a draw came from.
        drawn: Vec<Pull> => [omit, most = 2],
        /// The hand that a placement or a discard emptied.
        hand: Option<Hand> => [omit],
        /// The cubes that left with a disc or an orbital.
        cubes: Option<Squares> => [omit],
        /// The sector as it was before a correction.
        sector: Option<Former> => [omit],
        /// The wormholes that the tile set gave the action's tile, if the action amended them.
        amended: Option<Edges> => [omit],
    }
}

fn check(draft: StepDraft, at: &At<'_>) -> Option<Step> {
    let record = match (draft.drawn.as_slice(), draft.hand, draft.cubes, draft.sector) {
        ([], None, None, None) => Record::Nothing,
        ([first, rest @ ..], None, None, None) => Record::Pulls(*first, rest.first().copied()),
        ([], Some(hand), None, None) => Record::Hand(hand),
        ([], None, Some(cubes), None) => Record::of_cubes(cubes),
        ([], None, None, Some(former)) => Record::Sector(former),
        _ => {
            let message = r#"a step has at most one of "drawn", "hand", "cubes" and "sector""#;
            return at.fail(Code::Conflict, message);
        }
    };
    Some(Step { action: draft.action, record, amended: draft.amended.map(|Edges(edges)| edges) })
}

checked!(Step as StepDraft, check, |&Step { action, record, amended }| {
    let (drawn, hand, cubes, sector) = Default::default();
    let mut draft = StepDraft { action, drawn, hand, cubes, sector, amended: amended.map(Edges) };
    match record {
        Record::Nothing => {}
        Record::Pulls(first, second) => draft.drawn.extend(std::iter::once(first).chain(second)),
        Record::Hand(hand) => draft.hand = Some(hand),
        Record::Cubes(cubes) => draft.cubes = Some(cubes),
        Record::Sector(former) => draft.sector = Some(former),
    }
    draft
});

draft! {
    struct PullDraft {
        tile: TileId,
        /// How many tiles lay above it in the stack.
        depth: u16 => [omit],
        /// It came from the box, and this tile went there from the top of the stack.
        boxed: Option<TileId> => [omit],
        /// The discards became the stack just before.
        reshuffled: bool => [omit],
    }
}

checked!(
    Pull as PullDraft,
    |PullDraft { tile, depth, boxed, reshuffled }, at| {
        if boxed.is_some() && depth > 0 {
            at.error(Code::Conflict, "a tile from the box has no depth in the stack");
        }
        Some(Pull { tile, origin: boxed.map_or(Origin::Stack(depth), Origin::Box), reshuffled })
    },
    |&Pull { tile, origin, reshuffled }| match origin {
        Origin::Stack(depth) => PullDraft { tile, depth, boxed: None, reshuffled },
        Origin::Box(boxed) => PullDraft { tile, depth: 0, boxed: Some(boxed), reshuffled },
    }
);

/// So few steps fit beside even the largest galaxy that measuring them would be wasted.
const SURELY_FIT: usize = 2000;

/// The latest steps that fit in `room()` bytes, the earliest first.
pub(super) fn latest_within(history: &History, room: impl FnOnce() -> usize) -> Vec<Step> {
    let mut room = history.iter().nth(SURELY_FIT).map(|_| room());
    let fits = |step: &Step| {
        let Some(room) = &mut room else { return true };
        // In the file, each line is indented twice more.
        let text = json::to_string(step);
        let size = text.len() + 4 * text.lines().count() + 4;
        room.checked_sub(size).map(|left| *room = left).is_some()
    };
    let mut steps: Vec<Step> = history.iter().copied().take_while(fits).collect();
    steps.reverse();
    steps
}
