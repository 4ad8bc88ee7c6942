//! The steps of a galaxy's `history`.

use hexgeo_files::form::At;
use hexgeo_files::{Code, checked, draft, json};

use crate::galaxy::{Former, History, Origin, Pull, Record, Step};
use crate::wormholes::Edges;
use crate::{Action, Hand, Refit, Sheet, Squares, TileId};

draft! {
    struct StepDraft {
        /// What was done.
        action: Action,
        /// Where the tiles of a draw came from.
        drawn: Vec<Pull> => [omit, most = 2],
        /// The hand that a placement or a discard emptied.
        hand: Option<Hand> => [omit],
        /// The cubes that left with a disc or an orbital.
        cubes: Option<Squares> => [omit],
        /// The sector as it was before a correction.
        sector: Option<Former> => [omit],
        /// The blueprint as it was before an edit.
        blueprint: Option<Refit> => [omit],
        /// The score sheet as it was before an edit.
        score: Option<Sheet> => [omit],
        /// The wormholes that the tile set gave the action's tile, if the action amended them.
        amended: Option<Edges> => [omit],
    }
}

fn check(draft: StepDraft, at: &At<'_>) -> Option<Step> {
    let records = [
        draft.drawn.first().map(|&first| Record::Pulls(first, draft.drawn.get(1).copied())),
        draft.hand.map(Record::Hand),
        draft.cubes.map(Record::of_cubes),
        draft.sector.map(Record::Sector),
        draft.blueprint.map(Record::Blueprint),
        draft.score.map(Record::Sheet),
    ];
    let mut records = records.into_iter().flatten();
    let record = records.next().unwrap_or(Record::Nothing);
    if records.next().is_some() {
        let keys = r#""drawn", "hand", "cubes", "sector", "blueprint" and "score""#;
        return at.fail(Code::Conflict, format_args!("a step has at most one of {keys}"));
    }
    Some(Step { action: draft.action, record, amended: draft.amended.map(|Edges(edges)| edges) })
}

checked!(Step as StepDraft, check, |&Step { action, record, amended }| {
    let ((drawn, hand, cubes, sector, blueprint, score), amended) =
        (Default::default(), amended.map(Edges));
    let mut draft = StepDraft { action, drawn, hand, cubes, sector, blueprint, score, amended };
    match record {
        Record::Nothing => {}
        Record::Pulls(first, second) => draft.drawn.extend(std::iter::once(first).chain(second)),
        Record::Hand(hand) => draft.hand = Some(hand),
        Record::Cubes(cubes) => draft.cubes = Some(cubes),
        Record::Sector(former) => draft.sector = Some(former),
        Record::Blueprint(former) => draft.blueprint = Some(former),
        Record::Sheet(former) => draft.score = Some(former),
    }
    draft
});

draft! {
    struct PullDraft {
        /// The tile that was drawn.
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
