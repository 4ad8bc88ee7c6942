//! A slow, obvious reading of every rule. It reads the JSON that a test wrote and the JSON of a
//! map, and shares no code with the crate, not even hex arithmetic.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::Value;

pub(crate) type Cell = (i64, i64);
/// A cell's index and one of its sides.
pub(crate) type Edge = (usize, usize);

const STEPS: [Cell; 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];
pub(crate) const SIDES: [&str; 6] =
    ["east", "north_east", "north_west", "west", "south_west", "south_east"];

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn cell(value: &Value) -> Cell {
    (value["q"].as_i64().unwrap(), value["r"].as_i64().unwrap())
}

fn has(names: &Value, name: &str) -> bool {
    list(names).iter().any(|item| item == name)
}

/// A tile at a rotation and a level.
pub(crate) struct Piece {
    /// Its id, then each `#tag`.
    names: Vec<String>,
    pub(crate) rotation: usize,
    pub(crate) level: i64,
    pub(crate) sockets: [String; 6],
    pub(crate) wet: [bool; 6],
    pub(crate) heights: [i64; 6],
    levelled: [bool; 6],
    pub(crate) channel: [usize; 6],
    flagged: bool,
}

impl Piece {
    pub(crate) fn id(&self) -> &str {
        &self.names[0]
    }

    /// Whether a name, or any of a list of names, means this tile.
    pub(crate) fn is(&self, names: &Value) -> bool {
        self.names.iter().any(|name| names == name || has(names, name))
    }
}

pub(crate) struct Referee {
    pub(crate) config: Value,
    mates: Value,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) index: BTreeMap<Cell, usize>,
    pub(crate) beside: Vec<[Option<usize>; 6]>,
    /// The edges from which one can walk off to infinity.
    pub(crate) rim: BTreeSet<Edge>,
    /// What may be added to a cell to give the same cell.
    laps: Vec<Cell>,
    /// The cells that the config's one noise covers.
    pub(crate) patches: BTreeSet<Cell>,
}

fn pieces(tiles: &Value, config: &Value) -> Vec<Piece> {
    let is_wet =
        |name: &str| ["water", "lock"].contains(&name) || has(&tiles["extra_wet_sockets"], name);
    let is_levelled =
        |name: &str| tiles.get("levelled_sockets").map_or(is_wet(name), |l| has(l, name));
    let has_rise =
        list(&tiles["tiles"]).iter().any(|tile| list(&tile["rise"]).iter().any(|r| r != 0));
    let levels = config["levels"].as_i64().unwrap_or(if has_rise { 4 } else { 1 });
    let mut pieces = Vec::new();
    for tile in list(&tiles["tiles"]) {
        for (rotation, level) in (0..6).flat_map(|turn| (0..levels).map(move |level| (turn, level)))
        {
            let own: [usize; 6] = std::array::from_fn(|side| (side + 6 - rotation) % 6);
            let sockets = own.map(|side| tile["sockets"][side].as_str().unwrap());
            let heights = own.map(|side| level + tile["rise"][side].as_i64().unwrap_or(0));
            let channel = own.map(|side| {
                list(&tile["channels"])
                    .iter()
                    .position(|group| list(group).contains(&side.into()))
                    .unwrap_or(6)
            });
            let wet = sockets.map(is_wet);
            let built_in = if wet.contains(&true) { "wet" } else { "dry" };
            let tags =
                list(&tile["tags"]).iter().map(|tag| tag.as_str().unwrap()).chain([built_in]);
            let id = tile["id"].as_str().unwrap().to_owned();
            if tile.get("rotations").is_none_or(|turns| list(turns).contains(&rotation.into()))
                && heights.iter().all(|height| (0..levels).contains(height))
            {
                pieces.push(Piece {
                    names: [id].into_iter().chain(tags.map(|tag| format!("#{tag}"))).collect(),
                    rotation,
                    level,
                    sockets: sockets.map(str::to_owned),
                    wet,
                    heights,
                    levelled: sockets.map(is_levelled),
                    channel,
                    flagged: tile["allow_as_boundary_port"] == true,
                });
            }
        }
    }
    pieces
}

impl Referee {
    pub(crate) fn new(tiles: &Value, config: &Value) -> Self {
        let size = |key: &str| config[key].as_i64().unwrap_or(0);
        let (width, height, radius) = (size("width"), size("height"), size("radius"));
        let slant = |r: i64| if config["shape"] == "parallelogram" { 0 } else { r / 2 };
        let outline: Vec<Cell> = if width > 0 {
            (0..height).flat_map(|r| (0..width).map(move |column| (column - slant(r), r))).collect()
        } else {
            let square = (-radius..=radius).flat_map(|r| (-radius..=radius).map(move |q| (q, r)));
            square.filter(|(q, r)| (q + r).abs() <= radius).collect()
        };
        let (across, down) = match config["wrap"].as_str() {
            Some("east_west") => (2, 0),
            Some("both") => (2, 2),
            _ => (0, 0),
        };
        let lap = |x: i64, y: i64| (x * width - y * height / 2, y * height);
        let laps: Vec<Cell> =
            (-across..=across).flat_map(|x| (-down..=down).map(move |y| lap(x, y))).collect();
        let within: BTreeSet<Cell> = outline.iter().copied().collect();
        let step = |(q, r): Cell, side: usize| {
            let copies =
                laps.iter().map(|lap| (q + STEPS[side].0 + lap.0, r + STEPS[side].1 + lap.1));
            copies.into_iter().find(|copy| within.contains(copy))
        };
        let holes: Vec<Cell> = list(&config["holes"]).iter().map(cell).collect();
        let cells: Vec<Cell> = outline.iter().copied().filter(|at| !holes.contains(at)).collect();
        let index: BTreeMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let mut outside = BTreeSet::from([None]);
        for &hole in holes.iter().cycle().take(holes.len().pow(2)) {
            if (0..6).any(|side| outside.contains(&step(hole, side))) {
                outside.insert(Some(hole));
            }
        }
        let edges = (0..cells.len()).flat_map(|at| (0..6).map(move |side| (at, side)));
        let beside = |&at: &Cell| std::array::from_fn(|side| index.get(&step(at, side)?).copied());
        Self {
            config: config.clone(),
            mates: tiles["mates"].clone(),
            pieces: pieces(tiles, config),
            beside: cells.iter().map(beside).collect(),
            rim: edges.filter(|&(at, side)| outside.contains(&step(cells[at], side))).collect(),
            cells,
            index,
            laps,
            patches: BTreeSet::new(),
        }
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        let has_water = || self.pieces.iter().any(|piece| piece.wet.contains(&true));
        self.config[switch].as_bool().unwrap_or_else(has_water)
    }

    pub(crate) fn edge(&self, port: &Value) -> Option<Edge> {
        let side = SIDES.iter().position(|side| port["direction"] == *side)?;
        Some((self.index[&cell(port)], side))
    }

    pub(crate) fn given_ports(&self) -> [Option<Edge>; 2] {
        ["entry_port", "exit_port"].map(|key| self.edge(&self.config[key]))
    }

    pub(crate) fn needs_path(&self) -> bool {
        self.is_on("require_entry_exit_path")
            && (self.config["wrap"] != "both" || !self.given_ports().contains(&None))
    }

    fn distance(&self, a: Cell, b: Cell) -> i64 {
        let steps = |(q, r): Cell| (q.abs() + r.abs() + (q + r).abs()) / 2;
        self.laps.iter().map(|lap| steps((a.0 - b.0 + lap.0, a.1 - b.1 + lap.1))).min().unwrap()
    }

    pub(crate) fn covers(&self, biome: &Value, at: Cell) -> bool {
        if let Some(radius) = biome["radius"].as_i64() {
            return self.distance(cell(&biome["around"]), at) <= radius;
        } else if biome["from"].is_object() {
            let [a, b, at] = [cell(&biome["from"]), cell(&biome["to"]), at]
                .map(|(q, r)| [q + r.div_euclid(2), r]);
            return (0..2).all(|axis| (a[axis] - at[axis]) * (b[axis] - at[axis]) <= 0);
        }
        list(&biome["cells"]).iter().any(|listed| cell(listed) == at)
            || (biome["noise"].is_object() && self.patches.contains(&at))
    }

    /// The rules that concern one cell alone.
    pub(crate) fn may_stand(&self, piece: &Piece, at: usize) -> Result<(), &'static str> {
        for pin in list(&self.config["pins"]).iter().filter(|pin| cell(pin) == self.cells[at]) {
            let turn = &pin["rotation"];
            hold(piece.is(&pin["tile"]) && (turn == "any" || turn == piece.rotation), "pins")?;
        }
        for biome in list(&self.config["biomes"]).iter().filter(|b| self.covers(b, self.cells[at]))
        {
            hold(biome.get("only").is_none_or(|only| piece.is(only)), "only")?;
            hold(!piece.is(&biome["never"]), "never")?;
        }
        for side in (0..6).filter(|&side| self.beside[at][side].is_none() && !piece.wet[side]) {
            hold(self.config.get("rim").is_none_or(|rim| has(rim, &piece.sockets[side])), "rim")?;
        }
        for (key, port) in ["entry_port", "exit_port"].into_iter().zip(self.given_ports()) {
            let Some((_, side)) = port.filter(|port| port.0 == at) else { continue };
            hold(piece.wet[side], "a dry port")?;
            hold(
                self.config[key].get("level").is_none_or(|level| level == piece.heights[side]),
                "a port's level",
            )?;
        }
        let is_waypoint =
            list(&self.config["waypoints"]).iter().any(|stop| cell(stop) == self.cells[at]);
        hold(!is_waypoint || piece.wet.contains(&true), "a dry waypoint")
    }

    /// Whether `b` may stand on `side` of `a`.
    pub(crate) fn may_touch(&self, a: &Piece, side: usize, b: &Piece) -> Result<(), &'static str> {
        let (back, pairs) = ((side + 3) % 6, list(&self.mates));
        let (ours, theirs) = (&a.sockets[side], &b.sockets[back]);
        let is_pair = |pair: &Value| {
            (pair[0] == *ours && pair[1] == *theirs) || (pair[1] == *ours && pair[0] == *theirs)
        };
        let is_mated = pairs.iter().any(|pair| has(pair, ours));
        hold(if is_mated { pairs.iter().any(is_pair) } else { ours == theirs }, "sockets")?;
        hold(
            !(a.levelled[side] && b.levelled[back]) || a.heights[side] == b.heights[back],
            "levels",
        )
    }

    /// Whether the piece at `at` keeps its distance from all others, and they from it.
    pub(crate) fn is_spaced(&self, fill: &[&Piece], at: usize) -> bool {
        list(&self.config["spacing"]).iter().all(|rule| {
            let (tiles, from) = (&rule["tiles"], rule.get("from").unwrap_or(&rule["tiles"]));
            [(tiles, from), (from, tiles)].into_iter().filter(|(ours, _)| fill[at].is(ours)).all(
                |(_, theirs)| {
                    (0..fill.len()).filter(|&other| other != at && fill[other].is(theirs)).all(
                        |other| {
                            self.distance(self.cells[at], self.cells[other])
                                >= rule["min"].as_i64().unwrap()
                        },
                    )
                },
            )
        })
    }

    /// The sides of a piece at which water may cross the boundary only as a port.
    pub(crate) fn leaks(&self, piece: &Piece, at: usize) -> Vec<Edge> {
        let is_held = self.is_on("disallow_unassigned_boundary_water") && !piece.flagged;
        let open =
            (0..6).filter(|&side| is_held && piece.wet[side] && self.beside[at][side].is_none());
        open.map(|side| (at, side)).collect()
    }

    /// The sides by which one may enter the next cell, after entering by `from`.
    fn onward(
        &self,
        fill: &[&Piece],
        from: Edge,
        carries: &dyn Fn(&Piece, usize) -> bool,
    ) -> Vec<Edge> {
        let piece = fill[from.0];
        let exits = (0..6)
            .filter(|&side| carries(piece, side) && piece.channel[side] == piece.channel[from.1]);
        let across = exits.filter_map(|side| Some((self.beside[from.0][side]?, (side + 3) % 6)));
        across.filter(|&(at, side)| carries(fill[at], side)).collect()
    }

    fn is_one_whole(&self, fill: &[&Piece], carries: &dyn Fn(&Piece, usize) -> bool) -> bool {
        let strand = |(at, side): Edge| (at, fill[at].channel[side]);
        let edges = (0..fill.len()).flat_map(|at| (0..6).map(move |side| (at, side)));
        let all: Vec<Edge> = edges.filter(|&(at, side)| carries(fill[at], side)).collect();
        let (mut seen, mut stack) = (BTreeSet::new(), Vec::from_iter(all.first().copied()));
        while let Some(edge) = stack.pop() {
            if seen.insert(strand(edge)) {
                stack.extend(self.onward(fill, edge, carries));
            }
        }
        all.into_iter().all(|edge| seen.contains(&strand(edge)))
    }

    /// The cells in a shortest way by water from the entry, by `stops` in turn, to the exit.
    fn tour(
        &self,
        fill: &[&Piece],
        [entry, exit]: [Option<Edge>; 2],
        stops: &[usize],
    ) -> Option<usize> {
        let starts =
            entry.map_or_else(|| (0..6).map(|side| (stops[0], side)).collect(), |edge| vec![edge]);
        let wet = starts.into_iter().filter(|&(at, side)| fill[at].wet[side]);
        let (mut queue, mut seen) =
            (VecDeque::from_iter(wet.map(|edge| (edge, 0, 1))), BTreeSet::new());
        while let Some(((at, side), mut passed, length)) = queue.pop_front() {
            passed += stops[passed..].iter().take_while(|&&stop| stop == at).count();
            let channel = fill[at].channel;
            if passed == stops.len()
                && exit.is_none_or(|exit| exit.0 == at && channel[exit.1] == channel[side])
            {
                return Some(length);
            } else if seen.insert((at, channel[side], passed)) {
                let onward = self.onward(fill, (at, side), &|piece, side| piece.wet[side]);
                queue.extend(onward.into_iter().map(|edge| (edge, passed, length + 1)));
            }
        }
        None
    }

    /// The rules that concern the whole map, whatever its ports.
    pub(crate) fn judge_whole(&self, fill: &[&Piece]) -> Result<(), &'static str> {
        for count in list(&self.config["counts"]) {
            let found =
                fill.iter().filter(|p| p.is(&count["tile"]) || p.is(&count["tiles"])).count()
                    as u64;
            hold(
                found >= count["min"].as_u64().unwrap_or(0)
                    && count["max"].as_u64().is_none_or(|max| found <= max),
                "counts",
            )?;
        }
        let is_single = self.is_on("require_single_water_component");
        hold(!is_single || self.is_one_whole(fill, &|piece, side| piece.wet[side]), "one water")?;
        list(&self.config["networks"]).iter().try_for_each(|network| {
            hold(
                self.is_one_whole(fill, &|piece, side| {
                    has(&network["sockets"], &piece.sockets[side])
                }),
                "networks",
            )
        })
    }

    /// The rules that depend on the ports. Gives the length of the path, if there is one.
    pub(crate) fn judge_ports(
        &self,
        fill: &[&Piece],
        ports: [Option<Edge>; 2],
    ) -> Result<Option<usize>, &'static str> {
        for (port, given) in ports.into_iter().zip(self.given_ports()) {
            let is_sound = |edge: Edge| self.rim.contains(&edge) && fill[edge.0].wet[edge.1];
            let is_chosen = given.is_none() && self.needs_path();
            hold(if is_chosen { port.is_some_and(is_sound) } else { port == given }, "ports")?;
        }
        hold(ports[0].zip(ports[1]).is_none_or(|(a, b)| a.0 != b.0), "ports on one cell")?;
        let mut leaks = (0..fill.len()).flat_map(|at| self.leaks(fill[at], at));
        hold(leaks.all(|leak| ports.contains(&Some(leak))), "boundary water")?;
        let stops: Vec<usize> =
            list(&self.config["waypoints"]).iter().map(|stop| self.index[&cell(stop)]).collect();
        let has_both = !ports.contains(&None);
        let length =
            if has_both || !stops.is_empty() { self.tour(fill, ports, &stops) } else { None };
        hold(length.is_some() || (stops.is_empty() && !self.needs_path()), "no way by water")?;
        let length = length.filter(|_| has_both);
        hold(
            length.unwrap_or(0) as u64 >= self.config["min_path_length"].as_u64().unwrap_or(0),
            "min_path_length",
        )?;
        Ok(length)
    }

    /// The piece in each cell of a map's file.
    pub(crate) fn read(&self, map: &Value) -> Result<Vec<&Piece>, &'static str> {
        let piece = |variant: &Value| {
            let level = variant["level"].as_i64().unwrap_or(0);
            self.pieces.iter().find(|p| {
                variant["tile"] == p.id() && variant["rotation"] == p.rotation && level == p.level
            })
        };
        let (variants, mut fill) = (
            Vec::from_iter(list(&map["variants"]).iter().map(piece)),
            vec![None; self.cells.len()],
        );
        for row in list(&map["rows"]) {
            for (place, q) in
                list(&row["cells"]).iter().zip(cell(row).0..).filter(|(place, _)| !place.is_null())
            {
                let at = self.index.get(&(q, cell(row).1)).ok_or("a tile off the grid")?;
                fill[*at] = variants[place.as_u64().unwrap() as usize];
            }
        }
        fill.into_iter().collect::<Option<_>>().ok_or("a cell with no tile, or one out of range")
    }

    /// The first rule that a map's file breaks.
    pub(crate) fn judge(&self, map: &Value) -> Result<(), &'static str> {
        let fill = self.read(map)?;
        for (at, piece) in fill.iter().enumerate() {
            self.may_stand(piece, at)?;
            hold(self.is_spaced(&fill, at), "spacing")?;
            for (side, next) in self.beside[at].iter().enumerate() {
                next.map_or(Ok(()), |next| self.may_touch(piece, side, fill[next]))?;
            }
        }
        self.judge_whole(&fill)?;
        let ports = ["entry", "exit"].map(|key| self.edge(&map[key]));
        let length = self.judge_ports(&fill, ports)?;
        hold(length == map["path"].as_array().map(Vec::len), "the path's length")?;
        let path: Vec<usize> = list(&map["path"]).iter().map(|at| self.index[&cell(at)]).collect();
        // If only its own cells can be passed, in their order, the way is as short as before.
        hold(length.is_none() || self.tour(&fill, ports, &path) == length, "the path's cells")
    }
}

fn hold(is_kept: bool, rule: &'static str) -> Result<(), &'static str> {
    if is_kept { Ok(()) } else { Err(rule) }
}
