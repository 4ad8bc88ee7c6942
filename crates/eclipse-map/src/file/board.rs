//! Blueprints and score sheets in a galaxy file and a view file.

use std::collections::BTreeMap;

use hexgeo_files::{Code, checked, draft};

use crate::{Blueprint, Refit, Reputation, Sheet};

draft! {
    struct SheetDraft {
        /// The value of each reputation tile. A view leaves out those that it hides.
        reputation: Option<Reputation> => [omit],
        /// The number of reputation tiles; that of the values if left out.
        reputation_tiles: Option<u8> => [range = 0..=Reputation::MAX as u8],
        /// The ambassador tiles held.
        ambassadors: u8 = 0,
        /// The discovery tiles kept for their points.
        discoveries: u8 = 0,
        /// The tiles on each of the three technology tracks.
        technologies: [u8; 3] = [0; 3] => [range = Sheet::TRACK],
        /// Whether the player holds the traitor card.
        traitor: bool = false,
        /// Any other points, as from an expansion.
        other: i16 = 0,
    }
}

checked!(
    Sheet as SheetDraft,
    |draft, at| {
        let SheetDraft { ambassadors, discoveries, technologies, traitor, other, .. } = draft;
        let hidden = Reputation::face_down(draft.reputation_tiles.unwrap_or(0));
        let reputation = draft.reputation.unwrap_or(hidden);
        if let Some(tiles) = draft.reputation_tiles.filter(|&tiles| tiles != reputation.tiles()) {
            let listed = reputation.tiles();
            let message = format_args!("expected {listed}, as in \"reputation\", found {tiles}");
            at.key("reputation_tiles").error(Code::Conflict, message);
        }
        Some(Sheet { reputation, ambassadors, discoveries, technologies, traitor, other })
    },
    |&Sheet { reputation, ambassadors, discoveries, technologies, traitor, other }| SheetDraft {
        reputation: reputation.values().map(|_| reputation),
        reputation_tiles: Some(reputation.tiles()),
        ambassadors,
        discoveries,
        technologies,
        traitor,
        other,
    }
);

/// Every figure of each class.
pub(super) fn in_full<C: Ord>(
    blueprints: impl IntoIterator<Item = (C, Blueprint)>,
) -> BTreeMap<C, Refit> {
    blueprints.into_iter().map(|(class, blueprint)| (class, blueprint.into())).collect()
}
