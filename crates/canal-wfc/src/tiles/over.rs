//! Tiles that are drawn over a ground: one entry of a file, and a tile for each of its grounds.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field};
use hexgeo_files::text::quoted;
use serde_json::Value;

use super::file::TileDraft;
use super::{Scenery, Tile};

/// In place of a socket: the one that the ground has on that side.
pub(super) const GROUND_SOCKET: &str = "*";

/// Where a tile with a ground comes from.
#[derive(Clone, Debug)]
pub(crate) struct Over {
    /// The id of the ground.
    pub(super) ground: String,
    /// What stands on the ground.
    pub(super) scenery: Option<Scenery>,
    /// The entry, as it is written back.
    pub(super) entry: Arc<TileDraft>,
}

/// The rest of the entry is compared as part of the tile.
impl PartialEq for Over {
    fn eq(&self, other: &Self) -> bool {
        self.ground == other.ground
    }
}

impl Over {
    /// The id that names the entry's tiles over all of its grounds.
    pub(super) fn plain_id(&self) -> &str {
        self.entry.id.0.as_deref().unwrap_or_default()
    }
}

/// Gives each tile that has an image and a ground the ground's images too.
pub(super) fn underlay(tiles: &mut [Tile]) {
    let places: BTreeMap<String, usize> =
        tiles.iter().map(|tile| tile.id.clone()).zip(0..).collect();
    for index in 0..tiles.len() {
        let ground = tiles[index].ground().and_then(|id| places.get(id)).map(|&at| &tiles[at]);
        let is_shown = |ground: &&Tile| ground.image().and(tiles[index].image()).is_some();
        let under = ground.filter(is_shown).filter(|ground| !ground.rotations.is_empty());
        tiles[index].images.ground =
            under.map(|ground| Box::new(Tile { meta: None, ..ground.clone() }));
    }
}

impl TileDraft {
    /// The tiles that this entry stands for: itself, or one for each ground. `entries` are all of
    /// the set's, by id.
    pub(super) fn over_grounds(
        &self,
        entries: &BTreeMap<&str, &Self>,
        at: &At<'_>,
    ) -> Vec<Option<(Self, Option<Over>)>> {
        let Some(grounds) = &self.over else {
            if let Some(side) = self.sockets.items.iter().position(|name| name == GROUND_SOCKET) {
                let message = r#""*" is the socket of a ground; list the grounds under "over""#;
                at.key("sockets").index(side).error(Code::Missing, self.owner() + message);
                return vec![None];
            }
            return vec![Some((self.clone(), None))];
        };
        if grounds.items.is_empty() {
            let message = "list at least one ground, or leave the key out";
            let is_empty = grounds.is_whole();
            is_empty.then(|| at.key("over").error(Code::Missing, self.owner() + message));
            return vec![None];
        }
        let entry = Arc::new(self.clone());
        let over = |(index, id): (usize, &String)| {
            let at = at.key("over").index(index);
            let Some(ground) = entries.get(&id[..]) else {
                let message = format!("{}the set has no tile {}", self.owner(), quoted(id));
                return at.unknown(message, id, entries.keys().copied());
            };
            if ground.over.is_some() {
                let message =
                    format!("{} is over a ground itself, so it cannot be one", quoted(id));
                return at.fail(Code::Conflict, self.owner() + &message);
            }
            Some((
                self.on(ground)?,
                Some(Over { ground: id.clone(), scenery: ground.scenery, entry: entry.clone() }),
            ))
        };
        grounds.placed().map(over).collect()
    }

    /// `None` if the ground is too faulty to go by, which is reported at the ground.
    fn on(&self, ground: &Self) -> Option<Self> {
        let mut tile = self.clone();
        tile.id = Field(Some(format!("{}@{}", self.id.0.as_ref()?, ground.id.0.as_ref()?)));
        for (side, name) in tile.sockets.items.iter_mut().enumerate().take(6) {
            if name == GROUND_SOCKET {
                name.clone_from(ground.sockets.items.get(side)?);
                tile.rise[side] = (tile.rise[side] + ground.rise[side]).clamp(-15, 15);
            }
        }
        tile.tags.extend(ground.tags.iter().cloned());
        tile.meta = match (ground.meta.clone(), tile.meta) {
            (Some(Value::Object(mut under)), Some(Value::Object(own))) => {
                under.extend(own);
                Some(Value::Object(under))
            }
            (under, own) => own.or(under),
        };
        Some(tile)
    }
}
