//! Finding the traps in a tile set by analysing its sockets.

mod heights;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use hexgeo::{Direction, Hex, Rotation};
use hexgeo_files::text::quoted;
use serde::Serialize;

use crate::disjoint::DisjointSets;
use crate::lattice::opposite;
use crate::tiles::SocketSet;
use crate::{Config, GenerateError, Pin, Shape, Socket, Tile, TileSet, Variant, generate};

/// The kinds of trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LintKind {
    /// The set makes no map under its default rules, at 16 by 16 unless its defaults give a shape.
    NoMap,
    /// A socket that no tile can meet.
    UnmetSocket,
    /// Tiles that the sockets or the default rules keep off a map, or confine to its edge.
    NeverAppears,
    /// A canal, road or other line that no tile brings to an end.
    EndlessLine,
    /// Tiles that are rotations of each other, and do not differ in image, scenery, tags or meta.
    Duplicate,
    /// A tile whose mirror image is missing, which gives maps a handedness.
    NoMirror,
    /// A tile's image cannot be read. From [`TileSet::lint_images`].
    MissingImage,
    /// A tile's image differs in size from the others. From [`TileSet::lint_images`].
    ImageSize,
    /// A rise on a side whose socket carries no height.
    IdleRise,
}

impl LintKind {
    /// The kind's name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMap => "no_map",
            Self::UnmetSocket => "unmet_socket",
            Self::NeverAppears => "never_appears",
            Self::EndlessLine => "endless_line",
            Self::Duplicate => "duplicate",
            Self::NoMirror => "no_mirror",
            Self::IdleRise => "idle_rise",
            Self::MissingImage => "missing_image",
            Self::ImageSize => "image_size",
        }
    }
}

impl Serialize for LintKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Something in a valid tile set that its designer probably did not intend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lint {
    /// The kind of trap.
    pub kind: LintKind,
    /// The ids of the tiles concerned.
    pub tiles: Vec<String>,
    /// The names of the sockets concerned.
    pub sockets: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub advice: String,
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}\n  fix: {}", self.kind.name(), self.message, self.advice)
    }
}

impl TileSet {
    /// Looks for traps, and says how to mend each. The gravest kinds come first.
    pub fn lint(&self) -> Vec<Lint> {
        let mut linter = Linter { set: self, lints: Vec::new(), explained: BTreeSet::new() };
        linter.unmet_sockets();
        linter.cut_off_water();
        linter.rises();
        linter.stranded_channels();
        linter.hemmed_in();
        // The sockets of a learned set stand for overlaps, which are neither lines nor handed.
        if !self.is_learned() {
            linter.endless_lines();
            linter.duplicates();
            linter.mirrors();
        }
        let own = self.defaults().filter(|defaults| defaults.0.has_shape());
        let shape = own.map_or(Shape::rectangle(16, 16), Config::shape);
        if let Err(error) = generate(self, &Config::new(shape)) {
            let (width, height) = (shape.width(), shape.height());
            let message = format!(
                "no {width}x{height} map comes of the default rules: {}",
                error.explain(self)
            );
            linter.note(
                LintKind::NoMap,
                &[],
                SocketSet::NONE,
                message,
                "mend the other findings, or add a dry tile, a straight and a bend".into(),
            );
        }
        linter.lints.sort_by_key(|lint| lint.kind);
        linter.lints
    }
}

/// The ends of the names of sockets that are each other's mirror images.
const HANDS: [[&str; 2]; 2] = [["_l", "_r"], ["left", "right"]];

struct Linter<'a> {
    set: &'a TileSet,
    lints: Vec<Lint>,
    /// The tiles whose absence from maps has been accounted for.
    explained: BTreeSet<&'a str>,
}

/// `"a", "b" and "c"`, cut short if there are many.
fn listed<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let mut names: Vec<String> = names.map(quoted).collect();
    let last = if names.len() > 8 {
        Some(format!("{} more", names.split_off(6).len()))
    } else {
        names.pop()
    };
    let last = last.unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn ids(tiles: &[&Tile]) -> String {
    listed(tiles.iter().map(|tile| tile.id()))
}

/// The sides of a tile that have one of `sockets`.
fn sides_with(tile: &Tile, sockets: SocketSet) -> u8 {
    let having = tile.sockets().iter().filter(|(_, socket)| sockets.contains(socket.index));
    having.fold(0, |sides, (side, _)| sides | 1 << side.index())
}

/// The least of a ring's six rotations.
fn least_rotation(ring: [u16; 6]) -> [u16; 6] {
    (0..6).map(|turn| std::array::from_fn(|side| ring[(side + turn) % 6])).min().unwrap_or(ring)
}

fn ring(tile: &Tile) -> [u16; 6] {
    tile.sockets().as_array().each_ref().map(|socket| socket.index)
}

impl<'a> Linter<'a> {
    fn note(
        &mut self,
        kind: LintKind,
        tiles: &[&'a Tile],
        sockets: SocketSet,
        message: String,
        advice: String,
    ) {
        if kind == LintKind::NeverAppears {
            self.explained.extend(tiles.iter().map(|tile| tile.id()));
        }
        let tiles = tiles.iter().map(|tile| tile.id().to_owned()).collect();
        let sockets = self.sockets(sockets).map(|socket| socket.name().to_owned()).collect();
        self.lints.push(Lint { kind, tiles, sockets, message, advice });
    }

    fn sockets(&self, mask: SocketSet) -> impl Iterator<Item = &'a Socket> + use<'a> {
        self.set.sockets().iter().filter(move |socket| mask.contains(socket.index))
    }

    fn names(&self, mask: SocketSet) -> String {
        listed(self.sockets(mask).map(Socket::name))
    }

    fn tiles_with(&self, sockets: SocketSet) -> Vec<&'a Tile> {
        self.set.tiles().iter().filter(|tile| sides_with(tile, sockets) != 0).collect()
    }

    /// For each side, the sockets that some of the `alive` variants show there.
    fn shown(&self, alive: &[bool]) -> [SocketSet; 6] {
        let entries = || self.set.table().iter().zip(alive).filter(|(_, alive)| **alive);
        std::array::from_fn(|side| entries().map(|(entry, _)| entry.sockets[side]).collect())
    }

    fn unmet_sockets(&mut self) {
        let shown = self.shown(&vec![true; self.set.table().len()]);
        for socket in 0..self.set.sockets().len() {
            let (own, mates) = (SocketSet::from_iter([socket]), *self.set.met_by(socket));
            let is_unmet = |side: &Direction| {
                shown[side.index()].contains(socket)
                    && (shown[side.opposite().index()] & mates).is_empty()
            };
            let unmet: Vec<&str> =
                Direction::ALL.into_iter().filter(is_unmet).map(Direction::name).collect();
            if unmet.is_empty() {
                continue;
            }
            let (tiles, name, mates) =
                (self.tiles_with(own), self.names(own), (self.names(mates), mates));
            let (place, advice) = if self.tiles_with(mates.1).is_empty() {
                (
                    String::new(),
                    format!(
                        "add a tile with {}, or pair {name} with another socket in mates",
                        mates.0
                    ),
                )
            } else {
                (
                    format!(" when it faces {}", unmet.join(" or ")),
                    format!("allow more rotations of a tile with {}", mates.0),
                )
            };
            let message = format!(
                "nothing meets {name}{place}, so on {} it can face only the boundary",
                ids(&tiles)
            );
            self.note(LintKind::UnmetSocket, &tiles, own, message, advice);
        }
    }

    /// Wet tiles that the single-body rule keeps out.
    fn cut_off_water(&mut self) {
        if !Config::default().resolved(self.set).require_single_water_component() {
            return;
        }
        let networks = self.set.water_families();
        let Some((&main, others)) = networks.split_first() else { return };
        for &other in others {
            let (tiles, theirs, ours) =
                (self.tiles_with(other), self.names(other), self.names(main));
            let message = format!(
                "{} cannot join the network, and so will not appear under require_single_water_component: \
                 {theirs} never meets {ours}",
                ids(&tiles)
            );
            let advice =
                format!("add a tile that has both {theirs} and {ours}, or pair them in mates");
            self.note(LintKind::NeverAppears, &tiles, other, message, advice);
        }
        let degree = |tile: &Tile| {
            let variant = Variant { tile, rotation: Rotation::ZERO };
            let joined =
                |side| (variant.channel(side).bits() & sides_with(tile, main)).count_ones();
            Direction::ALL.into_iter().map(joined).max().unwrap_or(0)
        };
        let mut ends = self.tiles_with(main);
        if ends.iter().all(|tile| degree(tile) <= 2) && !self.has_shore(main) {
            ends.retain(|tile| degree(tile) == 1);
            if !ends.is_empty() {
                let message = format!(
                    "{} can never appear under the default rules: with no junction, the water is one line from port to port",
                    ids(&ends)
                );
                self.note(
                    LintKind::NeverAppears,
                    &ends,
                    SocketSet::NONE,
                    message,
                    "add a tile with three wet sockets".into(),
                );
            }
        }
    }

    /// Whether any of these sockets is wet and meets a dry one, so that its water can end anywhere.
    fn has_shore(&self, sockets: SocketSet) -> bool {
        let dry = self.set.socket_set(|socket| !socket.is_wet());
        self.sockets(sockets)
            .any(|kind| kind.is_wet() && !(*self.set.met_by(kind.index) & dry).is_empty())
    }

    /// Tiles that cannot be surrounded.
    fn hemmed_in(&mut self) {
        let (set, mut alive) = (self.set, vec![true; self.set.table().len()]);
        loop {
            let (shown, before) = (self.shown(&alive), alive.clone());
            for (entry, alive) in set.table().iter().zip(&mut alive) {
                let is_met = |side: usize| {
                    !(shown[opposite(side)] & *set.met_by(entry.sockets[side])).is_empty()
                };
                *alive &= (0..6).all(is_met);
            }
            if alive == before {
                break;
            }
        }
        // Sockets can all have partners while no ring of six closes around the tile.
        let (mut known, bare) = (BTreeMap::new(), set.without_defaults());
        let mut config = Config::new(Shape::hexagon(1)).without_rules();
        if set.has_rise() {
            config = config.with_levels(self.levels());
        }
        let spacing = set.defaults().map_or(&[][..], Config::spacing);
        if !spacing.is_empty() {
            config = config.with_spacing(spacing.iter().cloned());
        }
        let spaced = spacing.iter().flat_map(|rule| [rule.tiles(), rule.from()]);
        let spaced: Vec<Vec<bool>> = spaced.map(|names| set.selected(names)).collect();
        let mut is_hemmed = |index: usize, tile: &Tile| {
            let turns: Vec<_> = tile.rotations().iter().map(|r| r.steps()).collect();
            let roles: Vec<bool> = spaced.iter().map(|flags| flags[index]).collect();
            let key = (ring(tile), tile.rise().into_array(), turns, roles);
            !alive[set.variants_of(index)].contains(&true)
                || *known.entry(key).or_insert_with(|| {
                    let result = generate(
                        &bare,
                        &config.clone().with_pin(Pin::any_rotation(Hex::ORIGIN, tile.id())),
                    );
                    matches!(result, Err(GenerateError::Impossible(_)))
                })
        };
        let open =
            set.tiles().iter().enumerate().filter(|(_, tile)| !self.explained.contains(tile.id()));
        let tiles: Vec<&Tile> =
            open.filter(|&(index, tile)| is_hemmed(index, tile)).map(|(_, tile)| tile).collect();
        if !tiles.is_empty() {
            let message = format!(
                "{} can never appear away from the boundary, since no tiles fit all the way round",
                ids(&tiles)
            );
            let advice = format!(
                "mend any unmet socket, {}or add tiles that can stand side by side next to these",
                if spacing.is_empty() { "" } else { "ease the spacing in defaults, " }
            );
            self.note(LintKind::NeverAppears, &tiles, SocketSet::NONE, message, advice);
        }
    }

    fn endless_lines(&mut self) {
        let sockets = self.set.sockets();
        let mut classes = DisjointSets::new(sockets.len());
        for socket in sockets {
            for mate in self.sockets(*self.set.met_by(socket.index)) {
                classes.join(socket.index.into(), mate.index.into());
            }
        }
        let mut dry = vec![SocketSet::NONE; sockets.len()];
        for socket in sockets.iter().filter(|socket| !socket.is_wet()) {
            dry[classes.find(socket.index.into())].insert(socket.index);
        }
        // A dry kind that fills three sides in a row is ground, not a line, and so is the bank.
        let is_ground = |class: SocketSet| {
            let fills_three = |tile: &Tile| {
                let twice = u16::from(sides_with(tile, class)) * 0b100_0001;
                twice & twice >> 1 & twice >> 2 != 0
            };
            self.sockets(class).any(|socket| socket.name() == "bank" || self.set.is_ground(socket))
                || self.set.tiles().iter().any(fills_three)
        };
        dry.retain(|&class| !class.is_empty() && !is_ground(class));
        for class in self.set.water_families().into_iter().chain(dry) {
            let tiles = self.tiles_with(class);
            let patterns = || tiles.iter().map(|tile| sides_with(tile, class));
            if tiles.is_empty()
                || self.has_shore(class)
                || patterns().any(|sides| sides.count_ones() == 1)
            {
                continue;
            }
            let name = self.names(class);
            let (fate, more) = if patterns()
                .all(|sides| matches!(sides, 0b001_001 | 0b010_010 | 0b100_100))
            {
                (
                    "can neither turn nor end, so each crosses the whole map or does not appear",
                    ", and a bend",
                )
            } else {
                ("can never end, so each runs to the boundary or closes in a loop", "")
            };
            let message = format!("lines of {name} (on {}) {fate}", ids(&tiles));
            let advice = format!("add a tile with {name} on one side only{more}");
            self.note(LintKind::EndlessLine, &tiles, class, message, advice);
        }
    }

    fn duplicates(&mut self) {
        let (set, count) = (self.set, self.set.tiles().len());
        let looks: Vec<String> = set
            .tiles()
            .iter()
            .map(|tile| {
                format!(
                    "{:?}",
                    (
                        tile.allow_as_boundary_port(),
                        &tile.images,
                        tile.sceneries().collect::<Vec<_>>(),
                        tile.meta(),
                        tile.tags()
                    )
                )
            })
            .collect();
        let (mut first, mut same) = (BTreeMap::new(), DisjointSets::new(count));
        for entry in set.table() {
            let tile = usize::from(entry.tile);
            same.join(
                tile,
                *first
                    .entry((entry.sockets, entry.rise, entry.joined, &looks[tile]))
                    .or_insert(tile),
            );
        }
        let mut groups = vec![Vec::new(); count];
        set.tiles()
            .iter()
            .enumerate()
            .for_each(|(index, tile)| groups[same.find(index)].push(tile));
        for tiles in groups.into_iter().filter(|tiles| tiles.len() > 1) {
            let weight = tiles.iter().map(|tile| f64::from(tile.thousandths)).sum::<f64>() / 1000.0;
            let message =
                format!("{} are one tile under rotation, so their weights add up", ids(&tiles));
            let advice = format!(
                "keep {} with weight {weight}, or give each its own image or rotations",
                quoted(tiles[0].id())
            );
            self.note(LintKind::Duplicate, &tiles, SocketSet::NONE, message, advice);
        }
    }

    fn mirrors(&mut self) {
        let set = self.set;
        let mut seen: BTreeSet<[u16; 6]> =
            set.tiles().iter().map(|tile| least_rotation(ring(tile))).collect();
        // A mirror swaps left and right, but not a door and its porch, or in and out. Mates are
        // taken for left and right if their names say so, or if the set mirrors a tile that way.
        let mate = |socket: u16| match set.met_by(socket).iter().take(2).collect::<Vec<_>>()[..] {
            [only] => only as u16,
            _ => socket,
        };
        let flip =
            |tile: &Tile| -> [u16; 6] { std::array::from_fn(|side| ring(tile)[(6 - side) % 6]) };
        let is_swapped = |tile: &&Tile| {
            !seen.contains(&least_rotation(flip(tile)))
                && seen.contains(&least_rotation(flip(tile).map(mate)))
        };
        let swapped: BTreeSet<u16> = set.tiles().iter().filter(is_swapped).flat_map(ring).collect();
        let other_hand = |socket: u16| {
            let name = set.sockets()[usize::from(socket)].name();
            let named =
                HANDS.iter().flat_map(|&[l, r]| [(l, r), (r, l)]).find_map(|(own, other)| {
                    set.socket(&format!("{}{other}", name.strip_suffix(own)?))
                        .map(|found| found.index)
                });
            named.unwrap_or(if swapped.contains(&socket) { mate(socket) } else { socket })
        };
        for tile in set.tiles() {
            let flipped = flip(tile);
            let mirrored = flipped.map(other_hand);
            if !seen.contains(&least_rotation(flipped)) && seen.insert(least_rotation(mirrored)) {
                let names =
                    mirrored.map(|socket| quoted(set.sockets()[usize::from(socket)].name()));
                let message = format!(
                    "{} has no mirror image, so it is always of the same hand",
                    quoted(tile.id())
                );
                self.note(
                    LintKind::NoMirror,
                    &[tile],
                    SocketSet::NONE,
                    message,
                    format!("add a tile with the sockets [{}]", names.join(", ")),
                );
            }
        }
    }
}
