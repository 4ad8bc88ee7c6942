//! A slow, obvious reading of the rules of terrain, on top of the referee's. It reads the JSON of a
//! map and of its placements, and shares no code with the crate.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::referee::{Cell, Piece, Referee, SIDES, cell, list};

/// A cell's index and one of its channels.
type Node = (usize, usize);

pub(crate) struct Survey {
    referee: Referee,
    /// The whole config, of which the referee has the part that it knows.
    config: Value,
    map: Value,
    /// The placement of each cell.
    pub(crate) placed: BTreeMap<Cell, Value>,
}

/// The set with a tile of its own for each ground of each `over`.
fn spelt_out(set: &Value) -> Value {
    let on = |tile: &Value, id: &Value| {
        let ground = list(&set["tiles"]).iter().find(|ground| ground["id"] == *id).unwrap();
        let mut tile = tile.clone();
        tile["id"] = format!("{}@{}", tile["id"].as_str().unwrap(), id.as_str().unwrap()).into();
        tile["tags"] = [list(&tile["tags"]), list(&ground["tags"])].concat().into();
        for side in 0..6 {
            if tile["sockets"][side] == "*" {
                tile["sockets"][side] = ground["sockets"][side].clone();
            }
        }
        tile
    };
    let each = |tile: &Value| match list(&tile["over"]) {
        [] => vec![tile.clone()],
        grounds => grounds.iter().map(|id| on(tile, id)).collect(),
    };
    let mut spelt = set.clone();
    spelt["tiles"] = list(&set["tiles"]).iter().flat_map(each).collect();
    spelt
}

fn hold(is_kept: bool, rule: &'static str) -> Result<(), &'static str> {
    if is_kept { Ok(()) } else { Err(rule) }
}

impl Survey {
    pub(crate) fn new(map: &Value, placements: &Value) -> Self {
        let placed: BTreeMap<Cell, Value> =
            list(&placements["cells"]).iter().map(|it| (cell(it), it.clone())).collect();
        let (mut tiles, mut config) = (spelt_out(&map["tileset"]), map["config"].clone());
        for biome in config["biomes"].as_array_mut().unwrap() {
            let Some(bands) = biome["where"].as_object().cloned() else { continue };
            let is_within = |it: &&Value| {
                bands.iter().all(|(name, band)| {
                    let [value, from, to] =
                        [&it["fields"][name], &band[0], &band[1]].map(|n| n.as_f64().unwrap());
                    from <= value && (value < to || to == 1.0)
                })
            };
            let cells = placed.values().filter(is_within);
            biome["cells"] = cells.map(|it| json!({"q": it["q"], "r": it["r"]})).collect();
        }
        let whole = list(&config["networks"]).iter().filter(|it| it["drains_to"].is_null());
        config["networks"] = whole.cloned().collect();
        // The sets that are tried with path_sockets have no water, so their path can stand for it.
        if config["path_sockets"].is_array() {
            tiles["extra_wet_sockets"] = config["path_sockets"].clone();
            tiles["levelled_sockets"] = json!([]);
        }
        let referee = Referee::new(&tiles, &config);
        Self { referee, config: map["config"].clone(), map: map.clone(), placed }
    }

    /// The first rule that the map breaks.
    pub(crate) fn judge(&self) -> Result<(), &'static str> {
        self.referee.judge(&self.map)?;
        let fill = self.referee.read(&self.map)?;
        list(&self.config["networks"]).iter().try_for_each(|it| self.judge_network(it, &fill))?;
        let path = list(&self.map["path"]);
        let most = self.config["max_path_length"].as_u64().unwrap_or(u64::MAX);
        hold(path.len() as u64 <= most, "max_path_length")?;
        let passed: BTreeSet<usize> = path.iter().map(|at| self.referee.index[&cell(at)]).collect();
        for count in list(&self.config["path_counts"]) {
            let is_counted =
                |&&at: &&usize| fill[at].is(&count["tile"]) || fill[at].is(&count["tiles"]);
            let bounds =
                count["min"].as_u64().unwrap_or(0)..=count["max"].as_u64().unwrap_or(u64::MAX);
            hold(
                bounds.contains(&(passed.iter().filter(is_counted).count() as u64)),
                "path_counts",
            )?;
        }
        if self.config["symmetry"] == "half_turn" { self.judge_symmetry(&fill) } else { Ok(()) }
    }

    /// For each node of a network, the nodes that it is joined to.
    fn graph(&self, network: &Value, fill: &[&Piece]) -> BTreeMap<Node, Vec<Node>> {
        let carries = |at: usize, side: usize| {
            list(&network["sockets"]).contains(&json!(fill[at].sockets[side]))
        };
        let mut graph: BTreeMap<Node, Vec<Node>> = BTreeMap::new();
        for (at, side) in (0..fill.len()).flat_map(|at| (0..6).map(move |side| (at, side))) {
            if carries(at, side) {
                let back = (side + 3) % 6;
                let next = self.referee.beside[at][side].filter(|&next| carries(next, back));
                let links = graph.entry((at, fill[at].channel[side])).or_default();
                links.extend(next.map(|next| (next, fill[next].channel[back])));
            }
        }
        graph
    }

    fn judge_network(&self, network: &Value, fill: &[&Piece]) -> Result<(), &'static str> {
        let mut graph = self.graph(network, fill);
        let value = |(at, _): Node| match network["downhill"].as_str() {
            Some(name) => (self.placed[&self.referee.cells[at]]["fields"][name].as_f64().unwrap()
                * 1e3)
                .round() as i64,
            None => 0,
        };
        for &start in graph.keys().filter(|_| network["drains_to"].is_array()) {
            let (mut stack, mut seen, mut drains) =
                (vec![(start, value(start))], BTreeSet::new(), false);
            while let Some((node, lowest)) = stack.pop() {
                if value(node) <= lowest + 20 && seen.insert((node, lowest)) {
                    drains |= fill[node.0].is(&network["drains_to"]);
                    stack.extend(graph[&node].iter().map(|&next| (next, lowest.min(value(node)))));
                }
            }
            hold(drains, "drains_to or downhill")?;
        }
        // Only a forest can be taken apart leaf by leaf.
        while let Some((&leaf, _)) = graph.iter().find(|(_, links)| links.len() < 2) {
            for next in graph.remove(&leaf).unwrap() {
                graph.get_mut(&next).unwrap().retain(|&other| other != leaf);
            }
        }
        hold(network["loops"] != false || graph.is_empty(), "loops")
    }

    fn judge_symmetry(&self, fill: &[&Piece]) -> Result<(), &'static str> {
        // Turned by half, the cells come in the opposite order.
        let (cells, twin) = (&self.referee.cells, |at: usize| fill.len() - 1 - at);
        for (at, piece) in fill.iter().enumerate() {
            let other = fill[twin(at)];
            let faces_back = |side: usize| {
                let back = (side + 3) % 6;
                piece.sockets[side] == other.sockets[back]
                    && piece.heights[side] == other.heights[back]
            };
            let fields = |at: usize| &self.placed[&cells[at]]["fields"];
            hold(piece.id() == other.id() && (0..6).all(faces_back), "symmetry")?;
            hold(fields(at) == fields(twin(at)), "symmetry of fields")?;
        }
        let [entry, exit] = ["entry", "exit"].map(|key| self.referee.edge(&self.map[key]));
        hold(
            entry.map(|(at, side)| (twin(at), (side + 3) % SIDES.len())) == exit,
            "symmetry of ports",
        )
    }

    /// The steps along a network, over those of the shortest tree of straight lines between the
    /// cells with a tag.
    pub(crate) fn detour(&self, socket: &str, tag: &str) -> f64 {
        let fill = self.referee.read(&self.map).unwrap();
        let graph = self.graph(&json!({"sockets": [socket]}), &fill);
        let tagged = self.placed.iter().filter(|(_, it)| list(&it["tags"]).contains(&tag.into()));
        let mut apart: Vec<Cell> = tagged.map(|(&cell, _)| cell).collect();
        let (mut joined, mut length) = (Vec::from_iter(apart.pop()), 0);
        let steps = |a: Cell, b: Cell| {
            let (q, r) = (a.0 - b.0, a.1 - b.1);
            (q.abs() + r.abs() + (q + r).abs()) / 2
        };
        let gap = |at: Cell, joined: &[Cell]| joined.iter().map(|&other| steps(at, other)).min();
        while let Some(next) = (0..apart.len()).min_by_key(|&nth| gap(apart[nth], &joined)) {
            length += gap(apart[next], &joined).unwrap();
            joined.push(apart.swap_remove(next));
        }
        graph.values().map(Vec::len).sum::<usize>() as f64 / 2.0 / length as f64
    }
}
