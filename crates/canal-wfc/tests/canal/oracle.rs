//! A slow, obvious checker and a brute-force solver. They read only JSON, and share no code with
//! the crate, not even hex arithmetic.

use std::collections::{HashMap, HashSet, VecDeque};

use canal_wfc::{Config, Map, TileSet};
use serde_json::Value;

type Cell = (i64, i64);
type Edge = (Cell, usize);

const OFFSETS: [Cell; 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];
const SIDES: [&str; 6] = ["east", "north_east", "north_west", "west", "south_west", "south_east"];

fn beside((q, r): Cell, side: usize) -> Cell {
    (q + OFFSETS[side].0, r + OFFSETS[side].1)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn cell(value: &Value) -> Cell {
    (value["q"].as_i64().unwrap(), value["r"].as_i64().unwrap())
}

fn port(value: &Value) -> Option<Edge> {
    Some((SIDES.iter().position(|side| value["direction"] == *side)?, value))
        .map(|(side, at)| (cell(at), side))
}

struct Piece {
    id: String,
    rotation: usize,
    sockets: [String; 6],
    wet: [bool; 6],
    flagged: bool,
}

type Filling<'w> = HashMap<Cell, &'w Piece>;

struct World {
    config: Value,
    mates: Vec<(String, String)>,
    pieces: Vec<Piece>,
    cells: Vec<Cell>,
    inside: HashSet<Cell>,
    /// The edges from which one can walk off to infinity.
    rim: HashSet<Edge>,
}

impl World {
    fn new(tiles: &Value, config: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let is_wet = |name: &String| {
            name == "water"
                || name == "lock"
                || list(&tiles["extra_wet_sockets"]).contains(&name[..].into())
        };
        let mut pieces = Vec::new();
        for tile in list(&tiles["tiles"]) {
            for rotation in (0..6).filter(|&r| {
                tile["rotations"].is_null() || list(&tile["rotations"]).contains(&r.into())
            }) {
                let sockets =
                    std::array::from_fn(|side| text(&tile["sockets"][(side + 6 - rotation) % 6]));
                let (id, flagged) = (text(&tile["id"]), tile["allow_as_boundary_port"] == true);
                pieces.push(Piece {
                    id,
                    rotation,
                    wet: sockets.each_ref().map(is_wet),
                    sockets,
                    flagged,
                });
            }
        }
        let [width, height, radius] =
            ["width", "height", "radius"].map(|key| config[key].as_i64().unwrap_or(0));
        let in_shape = |&(q, r): &Cell| match config["shape"].as_str().unwrap() {
            "hexagon" => q.abs() <= radius && r.abs() <= radius && (q + r).abs() <= radius,
            "rectangle" => (0..height).contains(&r) && (0..width).contains(&(q + r / 2)),
            _ => (0..height).contains(&r) && (0..width).contains(&q),
        };
        let holes: HashSet<Cell> = list(&config["holes"]).iter().map(cell).collect();
        let all = (-radius..=height + radius)
            .flat_map(|r| (-radius - height..=width + radius).map(move |q| (q, r)));
        let cells: Vec<Cell> = all.filter(|at| in_shape(at) && !holes.contains(at)).collect();
        let mut open: HashSet<Cell> = HashSet::new();
        let is_out = |at: Cell, open: &HashSet<Cell>| !in_shape(&at) || open.contains(&at);
        while let Some(&hole) = holes
            .iter()
            .find(|&&h| !open.contains(&h) && (0..6).any(|s| is_out(beside(h, s), &open)))
        {
            open.insert(hole);
        }
        let edges = cells.iter().flat_map(|&at| (0..6).map(move |side| (at, side)));
        Self {
            rim: edges.filter(|&(at, side)| is_out(beside(at, side), &open)).collect(),
            mates: list(&tiles["mates"])
                .iter()
                .map(|pair| (text(&pair[0]), text(&pair[1])))
                .collect(),
            inside: cells.iter().copied().collect(),
            config: config.clone(),
            pieces,
            cells,
        }
    }

    fn on(&self, rule: &str) -> bool {
        self.config[rule] != false
    }

    fn meet(&self, a: &str, b: &str) -> bool {
        let is_paired = self.mates.iter().any(|(x, y)| x == a || y == a);
        if is_paired {
            self.mates.iter().any(|(x, y)| (x == a && y == b) || (x == b && y == a))
        } else {
            a == b
        }
    }

    /// Whether a piece suits its pin and the neighbours placed so far.
    fn fits(&self, filling: &Filling<'_>, at: Cell, piece: &Piece) -> bool {
        let suits = |pin: &Value| {
            pin["tile"] == piece.id
                && (pin["rotation"] == "any" || pin["rotation"] == piece.rotation)
        };
        let meets = |side: usize| {
            filling
                .get(&beside(at, side))
                .is_none_or(|other| self.meet(&piece.sockets[side], &other.sockets[(side + 3) % 6]))
        };
        list(&self.config["pins"]).iter().all(|pin| cell(pin) != at || suits(pin))
            && (0..6).all(meets)
    }

    fn outflows(&self, at: Cell, piece: &Piece) -> Vec<Edge> {
        (0..6)
            .filter(|&side| piece.wet[side] && !self.inside.contains(&beside(at, side)))
            .map(|side| (at, side))
            .collect()
    }

    /// The steps by water from `start` to each cell that it reaches.
    fn distances(&self, filling: &Filling<'_>, start: Cell) -> HashMap<Cell, usize> {
        let (mut steps, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
        while let Some(at) = queue.pop_front() {
            for next in (0..6).filter(|&side| filling[&at].wet[side]).map(|side| beside(at, side)) {
                if self.inside.contains(&next) && !steps.contains_key(&next) {
                    steps.insert(next, steps[&at] + 1);
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// The rules that do not depend on the ports.
    fn broken_anyhow(&self, filling: &Filling<'_>) -> Option<&'static str> {
        let wet: Vec<Cell> =
            self.cells.iter().copied().filter(|at| filling[at].wet.contains(&true)).collect();
        if self.on("require_single_water_component")
            && wet.first().is_some_and(|&at| self.distances(filling, at).len() < wet.len())
        {
            return Some("single body");
        }
        let is_met = |count: &Value| {
            let is_counted = |piece: &&&Piece| {
                count["tile"] == piece.id || list(&count["tiles"]).contains(&piece.id[..].into())
            };
            let found = filling.values().filter(is_counted).count() as u64;
            (count["min"].as_u64().unwrap()..=count["max"].as_u64().unwrap_or(u64::MAX))
                .contains(&found)
        };
        (!list(&self.config["counts"]).iter().all(is_met)).then_some("counts")
    }

    fn broken_by_ports(
        &self,
        filling: &Filling<'_>,
        outflows: &[Edge],
        ports: [Option<Edge>; 2],
    ) -> Option<&'static str> {
        let needed = self.on("require_entry_exit_path");
        for (key, found) in ["entry_port", "exit_port"].into_iter().zip(ports) {
            let is_right = match port(&self.config[key]) {
                Some(given) => found == Some(given),
                None => found.map_or(!needed, |edge| needed && self.rim.contains(&edge)),
            };
            if !is_right || found.is_some_and(|edge| !outflows.contains(&edge)) {
                return Some(key);
            }
        }
        let is_leak = |edge: &Edge| !filling[&edge.0].flagged && !ports.contains(&Some(*edge));
        if self.on("disallow_unassigned_boundary_water") && outflows.iter().any(is_leak) {
            return Some("boundary");
        }
        let [Some((from, _)), Some((to, _))] = ports else { return None };
        (from == to || (needed && !self.distances(filling, from).contains_key(&to)))
            .then_some("path")
    }

    /// Tries every piece in every cell. `None` if that takes more than `budget` placements.
    fn extend<'w>(
        &'w self,
        filling: &mut Filling<'w>,
        leaks: usize,
        budget: &mut u32,
    ) -> Option<bool> {
        *budget = budget.checked_sub(1)?;
        let Some(&at) = self.cells.get(filling.len()) else {
            let outflows: Vec<Edge> =
                self.cells.iter().flat_map(|&at| self.outflows(at, filling[&at])).collect();
            let choices = || outflows.iter().copied().map(Some).chain([None]);
            let works = |entry| {
                choices()
                    .any(|exit| self.broken_by_ports(filling, &outflows, [entry, exit]).is_none())
            };
            return Some(self.broken_anyhow(filling).is_none() && choices().any(works));
        };
        for piece in &self.pieces {
            let is_leaky = self.on("disallow_unassigned_boundary_water") && !piece.flagged;
            let leaks = leaks + if is_leaky { self.outflows(at, piece).len() } else { 0 };
            if leaks <= 2 && self.fits(filling, at, piece) {
                filling.insert(at, piece);
                if self.extend(filling, leaks, budget)? {
                    return Some(true);
                }
                filling.remove(&at);
            }
        }
        Some(false)
    }
}

/// Whether any map exists; `None` if there are too many fillings to try.
pub(crate) fn exists(tiles: &TileSet, config: &Config, mut budget: u32) -> Option<bool> {
    let mut world =
        World::new(&serde_json::to_value(tiles).unwrap(), &serde_json::to_value(config).unwrap());
    if list(&world.config["pins"]).is_empty() {
        let mut seen = HashSet::new();
        world.pieces.retain(|piece| seen.insert((piece.id.clone(), piece.sockets.clone())));
    }
    world.extend(&mut Filling::new(), 0, &mut budget)
}

/// The first rule that a map's file breaks.
pub(crate) fn broken(map: &Value) -> Option<&'static str> {
    let world = World::new(&map["tileset"], &map["config"]);
    let find = |v: &Value| {
        world.pieces.iter().find(|piece| v["tile"] == piece.id && v["rotation"] == piece.rotation)
    };
    let variants: Vec<&Piece> =
        list(&map["variants"]).iter().map(|variant| find(variant).unwrap()).collect();
    let mut filling = Filling::new();
    for row in list(&map["rows"]) {
        let (first, r) = cell(row);
        let placed =
            (first..).zip(list(&row["cells"])).filter_map(|(q, index)| Some((q, index.as_u64()?)));
        filling.extend(placed.map(|(q, index)| ((q, r), variants[index as usize])));
    }
    if filling.keys().copied().collect::<HashSet<Cell>>() != world.inside {
        return Some("shape");
    }
    if !filling.iter().all(|(&at, piece)| world.fits(&filling, at, piece)) {
        return Some("sockets");
    }
    let outflows: Vec<Edge> =
        world.cells.iter().flat_map(|&at| world.outflows(at, filling[&at])).collect();
    let ports = [port(&map["entry"]), port(&map["exit"])];
    let path: Vec<Cell> = list(&map["path"]).iter().map(cell).collect();
    let is_step = |pair: &[Cell]| {
        (0..6).any(|side| beside(pair[0], side) == pair[1] && filling[&pair[0]].wet[side])
    };
    let shortest = ports[0].zip(ports[1]).and_then(|((from, _), (to, _))| {
        Some((Some(from), Some(to), world.distances(&filling, from).get(&to)? + 1))
    });
    let is_path_right = shortest.unwrap_or((None, None, 0))
        == (path.first().copied(), path.last().copied(), path.len())
        && path.windows(2).all(is_step);
    let rule =
        world.broken_anyhow(&filling).or_else(|| world.broken_by_ports(&filling, &outflows, ports));
    rule.or((!is_path_right).then_some("stored path"))
}

#[track_caller]
pub(crate) fn assert_valid(map: &Map) {
    assert_eq!(broken(&serde_json::to_value(map).unwrap()), None, "{map}");
}
