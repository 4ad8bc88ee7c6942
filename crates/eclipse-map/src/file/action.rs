//! Actions as JSON objects.

use hexgeo::{Hex, Rotation};
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{self, Kind, Node};
use hexgeo_files::{Code, Report, checked};

use super::action_keys::ActionDraft;
use super::piece::{check_piece, piece_keys};
use crate::wormholes::Edges;
use crate::{
    Action, Draw, Orientation, PlayerId, Refit, SheetEdit, Start as Cell, TileId, ZoneId,
    ZoneLayout,
};

/// The keys `rotation` and `wormholes`.
type OrientationKeys = (Field<Option<Rotation>>, Field<Option<Edges>>);

fn orientation_keys(orientation: Option<Orientation>) -> OrientationKeys {
    match orientation {
        None => (None.into(), None.into()),
        Some(Orientation::Rotation(rotation)) => (Some(rotation).into(), None.into()),
        Some(Orientation::Wormholes(edges)) => (None.into(), Some(Edges(edges)).into()),
    }
}

fn check_orientation((rotation, wormholes): OrientationKeys, at: &At<'_>) -> Option<Orientation> {
    let message = r#"expected exactly one of the keys "rotation" and "wormholes""#;
    match (rotation.0?, wormholes.0?) {
        (Some(rotation), None) => Some(Orientation::Rotation(rotation)),
        (None, Some(Edges(edges))) => Some(Orientation::Wormholes(edges)),
        (None, None) => at.fail(Code::Missing, message),
        (Some(_), Some(_)) => at.fail(Code::Conflict, message),
    }
}

fn check_one_tile(tiles: Option<Draw>, at: &At<'_>) -> Option<TileId> {
    match *tiles?.tiles() {
        [tile] => Some(tile),
        _ => at.key("tiles").fail(Code::Conflict, "this draws one tile, so name one, not two"),
    }
}

fn locate(id: ZoneId, layout: Option<&ZoneLayout>, at: &At<'_>) -> Option<Hex> {
    let Some(layout) = layout else {
        let message = format!(r#"expected a cell such as {{"q": 1, "r": 2}}, found "{id}""#);
        return at.fail(Code::WrongType, message);
    };
    layout.cell(id).map_err(|unknown| at.error(Code::UnknownName, unknown)).ok()
}

/// Converts the variants that an action and its draft have in common, with `$cell(key, value)` for
/// each cell. `$others` are the rest.
macro_rules! convert {
    ($value:expr, $from:ident => $to:ident, $cell:ident, { $($others:tt)* }) => {
        match $value {
            $from::Discard { player } => $to::Discard { player },
            $from::PlaceDisc { player, at } => $to::PlaceDisc { player, at: $cell("at", at) },
            $from::MoveDisc { player, from, to } => {
                $to::MoveDisc { player, from: $cell("from", from), to: $cell("to", to) }
            }
            $from::RemoveDisc { player, at } => $to::RemoveDisc { player, at: $cell("at", at) },
            $from::Colonise { player, at, square } => {
                $to::Colonise { player, at: $cell("at", at), square }
            }
            $from::Grant { player, ability } => $to::Grant { player, ability },
            $from::Revoke { player, ability } => $to::Revoke { player, ability },
            $from::TakeBack { at, discard } => $to::TakeBack { at: $cell("at", at), discard },
            $($others)*
        }
    };
}

/// The result counts only if no error was noted.
fn check(draft: ActionDraft, layout: Option<&ZoneLayout>, here: &At<'_>) -> Option<Action> {
    let cell = |key: &'static str, cell| match cell {
        Cell::Cell(cell) => cell,
        Cell::Zone(id) => locate(id, layout, &here.key(key)).unwrap_or(Hex::ORIGIN),
    };
    Some(convert!(draft, ActionDraft => Action, cell, {
        ActionDraft::Explore { player, zone, tiles, one_at_a_time } => {
            let (zone, player) = (cell("zone", zone), player.0?);
            match tiles {
                _ if one_at_a_time => {
                    Action::ExploreFirst { player, zone, tile: check_one_tile(tiles, here) }
                }
                None => Action::Explore { player, zone },
                Some(tiles) => Action::ExploreNamed { player, zone, tiles },
            }
        }
        ActionDraft::DrawSecond { player, tiles } => {
            Action::DrawSecond { player, tile: check_one_tile(tiles, here) }
        }
        ActionDraft::Place { player, tile, rotation, wormholes, disc } => {
            let orientation = check_orientation((rotation, wormholes), here)?;
            let (player, tile) = (player.0?, tile.0?);
            match orientation {
                Orientation::Rotation(rotation) => Action::Place { player, tile, rotation, disc },
                Orientation::Wormholes(wormholes) => {
                    Action::PlaceAsLaid { player, tile, wormholes, disc }
                }
            }
        }
        ActionDraft::Move { player, ship, from, to, jump } => {
            let (from, to) = (cell("from", from), cell("to", to));
            match jump {
                true => Action::Jump { player, ship, from, to },
                false => Action::Move { player, ship, from, to },
            }
        }
        ActionDraft::Add { player, at, piece, square, count } => {
            let piece = check_piece((player, piece, square), here);
            Action::Add { at: cell("at", at.0?), piece, count }
        }
        ActionDraft::Remove { player, at, piece, square, count } => {
            let piece = check_piece((player, piece, square), here);
            Action::Remove { at: cell("at", at.0?), piece, count }
        }
        ActionDraft::Turn { at, rotation, wormholes } => {
            let at = cell("at", at);
            Action::Turn { at, orientation: check_orientation((rotation, wormholes), here)? }
        }
        ActionDraft::Swap { at, tile, rotation, wormholes } => {
            let orientation = match (rotation, wormholes) {
                (Field(Some(None)), Field(Some(None))) => None,
                keys => check_orientation(keys, here),
            };
            Action::Swap { at: cell("at", at), tile, orientation }
        }
        ActionDraft::Blueprint {
            player, class, initiative, hull, computer, shield, cannons, missiles
        } => {
            let refit = Refit { initiative, hull, computer, shield, cannons, missiles };
            Action::Blueprint { player, class, refit }
        }
        ActionDraft::Score {
            player, reputation, ambassadors, discoveries, technologies, traitor, other
        } => {
            let edit =
                SheetEdit { reputation, ambassadors, discoveries, technologies, traitor, other };
            Action::Score { player, edit }
        }
    }))
}

fn to_draft(action: &Action) -> ActionDraft {
    let cell = |_, cell| Cell::Cell(cell);
    let explore = |player: PlayerId, zone: Hex, tiles, one_at_a_time| ActionDraft::Explore {
        player: player.into(),
        zone: zone.into(),
        tiles,
        one_at_a_time,
    };
    let place = |player: PlayerId, tile: TileId, orientation, disc| {
        let (rotation, wormholes) = orientation_keys(Some(orientation));
        ActionDraft::Place { player: player.into(), tile: tile.into(), rotation, wormholes, disc }
    };
    convert!(*action, Action => ActionDraft, cell, {
        Action::Explore { player, zone } => explore(player, zone, None, false),
        Action::ExploreNamed { player, zone, tiles } => explore(player, zone, Some(tiles), false),
        Action::ExploreFirst { player, zone, tile } => {
            explore(player, zone, tile.map(Draw::one), true)
        }
        Action::DrawSecond { player, tile } => {
            ActionDraft::DrawSecond { player, tiles: tile.map(Draw::one) }
        }
        Action::Place { player, tile, rotation, disc } => {
            place(player, tile, Orientation::Rotation(rotation), disc)
        }
        Action::PlaceAsLaid { player, tile, wormholes, disc } => {
            place(player, tile, Orientation::Wormholes(wormholes), disc)
        }
        Action::Move { player, ship, from, to } | Action::Jump { player, ship, from, to } => {
            let jump = matches!(action, Action::Jump { .. });
            ActionDraft::Move { player, ship, from: from.into(), to: to.into(), jump }
        }
        Action::Add { at, piece, count } => {
            let (player, piece, square) = piece_keys(piece);
            ActionDraft::Add { player, at: Cell::Cell(at).into(), piece, square, count }
        }
        Action::Remove { at, piece, count } => {
            let (player, piece, square) = piece_keys(piece);
            ActionDraft::Remove { player, at: Cell::Cell(at).into(), piece, square, count }
        }
        Action::Turn { at, orientation } => {
            let (rotation, wormholes) = orientation_keys(Some(orientation));
            ActionDraft::Turn { at: at.into(), rotation, wormholes }
        }
        Action::Swap { at, tile, orientation } => {
            let (rotation, wormholes) = orientation_keys(orientation);
            ActionDraft::Swap { at: at.into(), tile, rotation, wormholes }
        }
        Action::Blueprint { player, class, refit } => {
            let Refit { initiative, hull, computer, shield, cannons, missiles } = refit;
            ActionDraft::Blueprint {
                player, class, initiative, hull, computer, shield, cannons, missiles
            }
        }
        Action::Score { player, edit } => {
            let SheetEdit { reputation, ambassadors, discoveries, technologies, traitor, other } =
                edit;
            ActionDraft::Score {
                player, reputation, ambassadors, discoveries, technologies, traitor, other
            }
        }
    })
}

checked!(Action as ActionDraft, |draft, at| check(draft, None, at), to_draft);

impl Action {
    /// Reads one action. Zone ids need a layout: see [`Self::list_from_json_in`].
    ///
    /// ```
    /// use eclipse_map::{Action, PlayerId};
    ///
    /// let action = Action::from_json(r#"{"type": "discard", "player": 2}"#)?;
    /// assert_eq!(action, Action::Discard { player: PlayerId::new(2) });
    /// assert_eq!(action.to_json(), r#"{"type":"discard","player":2}"#);
    /// # Ok::<(), eclipse_map::Report>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every problem in it. An unknown key is an error here, not a warning as in a file: to pass
    /// over a misspelt `tiles` or `count` would carry out a different action.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        strictly(json.as_ref(), |node| node.read())
    }

    /// Reads a list of actions, or one action as a list of one.
    ///
    /// # Errors
    ///
    /// As for [`from_json`](Self::from_json).
    pub fn list_from_json(json: impl AsRef<[u8]>) -> Result<Vec<Self>, Report> {
        read_list(json.as_ref(), None)
    }

    /// [`list_from_json`](Self::list_from_json), where a zone id may stand for any cell.
    ///
    /// ```
    /// use eclipse_map::{Action, Hex, ZoneLayout};
    ///
    /// let json = r#"{"type": "take_back", "at": 102}"#;
    /// let actions = Action::list_from_json_in(json, &ZoneLayout::regular())?;
    /// assert_eq!(actions, [Action::TakeBack { at: Hex::new(1, 0), discard: false }]);
    /// # Ok::<(), eclipse_map::Report>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`from_json`](Self::from_json), and each id that the layout lacks.
    pub fn list_from_json_in(
        json: impl AsRef<[u8]>,
        layout: &ZoneLayout,
    ) -> Result<Vec<Self>, Report> {
        read_list(json.as_ref(), Some(layout))
    }

    /// The action on one line.
    pub fn to_json(&self) -> String {
        json::to_line(self)
    }
}

fn read_list(bytes: &[u8], layout: Option<&ZoneLayout>) -> Result<Vec<Action>, Report> {
    let read = |node: Node<'_>| check(node.read()?, layout, &node.into());
    strictly(bytes, |node| match node.kind() {
        Kind::Array => {
            // Each is read, whatever is wrong with those before it.
            let actions: Vec<_> = node.items()?.map(read).collect();
            actions.into_iter().collect()
        }
        _ => read(node).map(|action| vec![action]),
    })
}

fn strictly<T>(bytes: &[u8], read: impl FnOnce(Node<'_>) -> Option<T>) -> Result<T, Report> {
    match json::load(bytes, json::MAX_BYTES, read) {
        Ok((value, warnings)) if warnings.is_empty() => Ok(value),
        Ok((_, report)) | Err(report) => Err(report.into_strict()),
    }
}
