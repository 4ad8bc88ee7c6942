//! Naming tiles by id or by tag, and sockets by name.

use std::collections::BTreeMap;

use hexgeo_files::form::At;
use hexgeo_files::json::{nearest, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Severity};

use super::{Socket, SocketSet, Tile, TileSet};
use crate::list::List;

/// The tiles that each id and each `#tag` stands for.
pub(super) fn selections(tiles: &[Tile]) -> BTreeMap<String, Vec<usize>> {
    let mut found = BTreeMap::from(["#wet", "#dry"].map(|tag| (tag.to_owned(), Vec::new())));
    for (index, tile) in tiles.iter().enumerate() {
        let built_in = if tile.is_wet() { "wet" } else { "dry" };
        for tag in tile.tags.iter().map(String::as_str).chain([built_in]) {
            found.entry(format!("#{tag}")).or_default().push(index);
        }
        found.entry(tile.plain_id().to_owned()).or_default().push(index);
    }
    found.extend(tiles.iter().enumerate().map(|(index, tile)| (tile.id.clone(), vec![index])));
    found
}

impl TileSet {
    /// The tiles that a config means by `name`: the one with that id, or else for `#works` all with
    /// the tag `works`. `#wet` and `#dry` are built in. `river` means `river@plains` and each other
    /// tile made by `over`.
    ///
    /// ```
    /// let tiles = canal_wfc::TileSet::v0();
    /// assert!(tiles.select("#wet").all(|tile| tile.is_wet()));
    /// assert_eq!(tiles.select("lock_gate").count(), 1);
    /// ```
    pub fn select<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Tile> + use<'a> {
        self.selection(name).unwrap_or_default().iter().map(|&index| &self.tiles()[index])
    }

    /// The indexes of the tiles that `name` selects; `None` if it is neither an id nor a tag.
    pub(crate) fn selection(&self, name: &str) -> Option<&[usize]> {
        self.0.selections.get(name).map(Vec::as_slice)
    }

    /// For each tile, whether any of `names` selects it.
    pub(crate) fn selected(&self, names: &[String]) -> Vec<bool> {
        let mut flags = vec![false; self.tiles().len()];
        for &tile in names.iter().filter_map(|name| self.selection(name)).flatten() {
            flags[tile] = true;
        }
        flags
    }

    /// Every `#tag`.
    pub(crate) fn tags(&self) -> impl Iterator<Item = &str> {
        self.0.selections.keys().map(String::as_str).filter(|name| name.starts_with('#'))
    }

    /// The socket of this name, however it is spelt.
    pub(crate) fn socket(&self, name: &str) -> Option<&Socket> {
        socket_named(self.sockets(), name)
    }

    /// The sockets that pass `test`.
    pub(crate) fn socket_set(&self, test: impl Fn(&Socket) -> bool) -> SocketSet {
        self.sockets().iter().filter(|socket| test(socket)).map(|socket| socket.index).collect()
    }

    /// The sockets with these names.
    pub(crate) fn sockets_named(&self, names: &[String]) -> SocketSet {
        names.iter().filter_map(|name| self.socket(name)).map(|socket| socket.index).collect()
    }
}

pub(super) fn socket_named<'s>(sockets: &'s [Socket], name: &str) -> Option<&'s Socket> {
    // Unreal writes enum values with their type.
    let bare = name.split_once("::").filter(|(kind, _)| same_word(kind, "ECanalSocketType"));
    let name = bare.map_or(name, |(_, bare)| bare);
    let exact = sockets.iter().find(|socket| &*socket.name == name);
    exact.or_else(|| sockets.iter().find(|socket| same_word(&socket.name, name)))
}

/// Looks up a socket, noting an unknown one in a message that starts with `owner`.
pub(super) fn find_socket<'s>(
    sockets: &'s [Socket],
    name: &str,
    owner: &str,
    at: &At<'_>,
) -> Option<&'s Socket> {
    socket_named(sockets, name).or_else(|| {
        // Each suggestion reads every name, so a flood of mistakes goes without.
        let known = sockets.iter().take(if at.error_count() < 100 { usize::MAX } else { 0 });
        let near = nearest(name.rsplit("::").next()?, known.map(Socket::name));
        let advice = "; use water, bank, towpath_l, towpath_r, lock or road, or declare it in \
                      extra_sockets or extra_wet_sockets";
        let advice = if near.is_some() { "" } else { advice };
        let message = format!("{owner}unknown socket {}{advice}", quoted(name));
        at.note(Severity::Error, Code::UnknownName, || (message, near));
        None
    })
}

/// The sockets of a list, noting the unknown ones.
pub(crate) fn socket_set(sockets: &[Socket], names: &List<String>, at: &At<'_>) -> SocketSet {
    let found =
        names.placed().filter_map(|(nth, name)| find_socket(sockets, name, "", &at.index(nth)));
    found.map(|socket| socket.index).collect()
}
