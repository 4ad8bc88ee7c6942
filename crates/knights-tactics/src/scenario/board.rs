//! Checking a scenario's terrain, castles and units against each other.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field, Form, Key, Value};
use hexgeo_files::json::{self, list, same_word};
use hexgeo_files::text::{printable, quoted};

use super::Deployment;
use super::draft::{CastleDraft, GroundDraft, MAX_NAME, UnitDraft};
use crate::ground::TerrainKind;
use crate::type_name::TypeName;
use crate::{Behaviour, BoardSize, Player, Pos, Rules, Terrain, TerrainType, UnitType};

/// The most bytes in a unit's `meta`, on one line, and the deepest that it may nest.
const MAX_META: usize = 4096;
const MAX_META_DEPTH: usize = 8;

/// Checks every item of a list, going on after a bad one.
pub(super) fn each<'a, D, T>(
    items: Vec<Field<D>>,
    at: &At<'a>,
    mut check: impl FnMut(D, At<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    let checked = items.into_iter().enumerate().map(|(index, it)| check(it.0?, at.index(index)));
    Vec::from_iter(checked).into_iter().collect()
}

pub(super) fn letters(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|letter| !letter.is_whitespace())
}

/// Notes that a text is none of `names`.
fn none_of<'n, T>(
    names: impl Iterator<Item = &'n str> + Clone,
    text: &str,
    at: &At<'_>,
) -> Option<T> {
    at.unknown(
        format_args!("expected {}, found {}", list(names.clone()), quoted(text)),
        text,
        names,
    )
}

struct Castle<'a> {
    at: At<'a>,
    player: Option<Player>,
    garrison: u32,
}

/// What has been checked so far. `None` stands for something that was wrong and has been reported.
pub(super) struct Board<'a> {
    pub(super) rules: &'a Rules,
    /// The hexes whose terrain a trigger changes.
    pub(super) changing: BTreeSet<Pos>,
    keys: BTreeMap<String, At<'a>>,
    pub(super) size: Option<BoardSize>,
    /// Width and height, of which one may be right when the size is not.
    sides: [Option<u32>; 2],
    base: Option<TerrainKind>,
    rows: Vec<Vec<Option<TerrainKind>>>,
    tiles: BTreeMap<Pos, Option<TerrainKind>>,
    castles: BTreeMap<Pos, Castle<'a>>,
    units: BTreeMap<Pos, At<'a>>,
}

impl<'a> Board<'a> {
    /// An empty board of plains.
    pub(super) fn new(rules: &'a Rules, sides: [Option<u32>; 2]) -> Self {
        let size = sides[0].zip(sides[1]).and_then(|(width, height)| BoardSize::new(width, height));
        let (rows, tiles, castles, units, changing, keys) = Default::default();
        Self {
            rules,
            changing,
            keys,
            size,
            sides,
            base: Some(Terrain::Plains.into()),
            rows,
            tiles,
            castles,
            units,
        }
    }

    /// Each castle's hex, and its owner if that did read.
    pub(super) fn castles(&self) -> impl Iterator<Item = (Pos, Option<Player>)> {
        self.castles.iter().map(|(&pos, castle)| (pos, castle.player))
    }

    pub(super) fn terrain(&self, name: &TypeName<Terrain>, at: &At<'_>) -> Option<TerrainKind> {
        let names = self.rules.terrain_types().iter().map(TerrainType::name);
        let found = self.rules.terrain_type(&name.text).or_else(|| none_of(names, &name.text, at));
        found.map(|terrain| terrain.kind)
    }

    fn name_of(&self, kind: TerrainKind) -> &'a str {
        self.rules.terrain_kind(kind).name()
    }

    pub(super) fn terrain_at(&self, pos: Pos) -> Option<TerrainKind> {
        let lettered = || self.rows.get(pos.y as usize)?.get(pos.x as usize);
        *self.tiles.get(&pos).or_else(lettered).unwrap_or(&self.base)
    }

    /// The hex of the object at `at`, if it is on the board.
    pub(super) fn hex(&self, x: Field<i32>, y: Field<i32>, at: &At<'_>) -> Option<Pos> {
        let [x, y] =
            [("x", x, self.sides[0]), ("y", y, self.sides[1])].map(|(key, found, side)| {
                let (found, last) = (found.0?, side.unwrap_or(BoardSize::MAX_SIDE) as i32 - 1);
                (0..=last).contains(&found).then_some(found).or_else(|| {
                    let size = self.size.map_or(String::new(), |size| format!("{size} "));
                    let message = format!("{found} is off the {size}board; expected 0 to {last}");
                    at.key(key).fail(Code::OutOfRange, message)
                })
            });
        Some(Pos::new(x?, y?))
    }

    pub(super) fn lay_terrain(&mut self, draft: GroundDraft, at: &At<'_>) {
        self.base = draft
            .base
            .0
            .and_then(|base| base.map_or(self.base, |it| self.terrain(&it, &at.key("base"))));
        if let Some(rows) = draft.rows.0.flatten() {
            self.lay_rows(rows, &at.key("rows"));
        }
        each(draft.tiles, &at.key("tiles"), |tile, at| {
            let kind = tile.terrain.0.and_then(|name| self.terrain(&name, &at.key("type")));
            let pos = self.hex(tile.x, tile.y, &at)?;
            let [earlier, terrain] =
                [self.tiles.insert(pos, kind)??, kind?].map(|it| self.name_of(it));
            let message = format_args!("{pos} was already given as {earlier}; it is now {terrain}");
            (earlier != terrain).then(|| at.warn(Code::Repeated, message))
        });
    }

    fn lay_rows(&mut self, rows: Vec<Field<String>>, at: &At<'_>) {
        let count = |at: &At<'_>, side: fn(BoardSize) -> u32, what: &str, found: usize| {
            if let Some(size) = self.size.filter(|&size| side(size) as usize != found) {
                let message = format!("expected {} {what} for the {size} board", side(size));
                at.error(Code::Conflict, format_args!("{message}, found {found}"));
            }
        };
        count(at, BoardSize::height, "rows", rows.len());
        let types = self.rules.terrain_types();
        let lettered =
            |letter: char| types.iter().find(|it| it.letter() == letter).map(|it| it.kind);
        for (y, Field(row)) in rows.iter().enumerate() {
            row.iter().for_each(|row| {
                count(&at.index(y), BoardSize::width, "letters", letters(row).count());
            });
            let row = || letters(row.as_deref().unwrap_or("")).take(BoardSize::MAX_SIDE as usize);
            if let Some((x, letter)) = row().enumerate().find(|(_, l)| lettered(*l).is_none()) {
                let known = types.iter().map(|it| format!("{} ({})", it.letter(), it.name()));
                let (letter, known) = (
                    quoted(&letter.to_string()),
                    printable(&Vec::from_iter(known).join(", ")).into_owned(),
                );
                let message =
                    format!("unknown terrain letter {letter} at x = {x}; expected {known}");
                at.index(y).error(Code::UnknownName, message);
            }
            self.rows.push(row().map(lettered).collect());
        }
    }

    /// Checks that a unit of this type, or with none anything, can be on a hex.
    pub(super) fn check_ground(
        &self,
        what: &str,
        pos: Pos,
        unit_type: Option<&UnitType>,
        at: &At<'_>,
    ) {
        // With a side of the board unknown, a piece that the default board would not hold is suspect.
        let size = BoardSize::default();
        let [x, y] = [(pos.x, self.sides[0]), (pos.y, self.sides[1])]
            .map(|(at, side)| if side.is_some() { 0 } else { at });
        if !size.contains(Pos::new(x, y)) {
            let message = format!("{pos} may be off the board, whose size is unknown");
            at.warn(Code::OutOfRange, format_args!("{message}; it is off the default {size}"));
        }
        let Some(terrain) = self.terrain_at(pos).map(|kind| self.rules.terrain_kind(kind)) else {
            return;
        };
        let is_passable = terrain.base().is_passable();
        if !unit_type.map_or(is_passable, |it| it.can_enter(terrain)) {
            let why = if is_passable { "its type cannot enter" } else { "is impassable" };
            let message = format!("the {what} at {pos} is on {}, which {why}", terrain.name());
            at.error(Code::BrokenRule, message);
        }
    }

    pub(super) fn add_castle(&mut self, draft: CastleDraft, at: At<'a>) -> Option<(Pos, Player)> {
        let (pos, player) = (self.hex(draft.x, draft.y, &at)?, draft.player.0);
        self.check_ground("castle", pos, None, &at);
        if let Some(other) = self.castles.get(&pos) {
            return at.fail(Code::Conflict, format!("the castle at {pos} overlaps {}", other.at));
        }
        self.castles.insert(pos, Castle { at, player, garrison: 0 });
        Some((pos, player?))
    }

    pub(super) fn add_units(
        &mut self,
        units: Vec<Field<UnitDraft>>,
        at: &At<'a>,
    ) -> Option<Vec<Deployment>> {
        for player in Player::ALL {
            // A unit whose player did not read may be the missing one.
            let is_enemy = |unit: &UnitDraft| unit.player.0 == Some(player.opponent());
            let all = |holds: &dyn Fn(&UnitDraft) -> bool| {
                units.iter().all(|it| it.0.as_ref().is_some_and(holds))
            };
            if all(&is_enemy) {
                at.error(Code::Missing, format_args!("player {player} has no unit"));
            } else if all(&|unit| {
                is_enemy(unit) || unit.arrives.0.flatten().is_some() || unit.reserve.0 == Some(true)
            }) {
                let key = if all(&|unit| is_enemy(unit) || unit.reserve.0 != Some(true)) {
                    "\"arrives\""
                } else {
                    "\"reserve\" or \"arrives\""
                };
                let message =
                    format!("player {player} would lose at once: all its units have {key}");
                at.error(Code::Missing, message);
            }
        }
        each(units, at, |unit, at| self.add_unit(unit, at))
    }

    fn add_unit(&mut self, unit: UnitDraft, at: At<'a>) -> Option<Deployment> {
        let name = unit.name.0.and_then(|mut name| {
            if name.trim().is_empty() {
                let message = format!("expected a name that is not empty, found {}", quoted(&name));
                return at.key("name").fail(Code::OutOfRange, message);
            }
            name.vet(&Key::ANY.chars(0..=MAX_NAME), &at.key("name")).then_some(name)
        });
        let generals = self.generals(unit.generals, &at.key("generals"));
        let unit_type = unit.unit_type.0.and_then(|TypeName { text, .. }| {
            let names = self.rules.unit_types().iter().map(UnitType::name);
            self.rules.unit_type(&text).or_else(|| none_of(names, &text, &at.key("type")))
        });
        if let Some(soldiers) = unit.soldiers {
            check_soldiers(soldiers, unit.health, unit_type, &at.key("soldiers"));
        }
        if let Some(key) = &unit.key
            && let Some(other) = self.keys.insert(key.clone(), at.clone())
        {
            at.key("key")
                .error(Code::Repeated, format_args!("{other} has the key {} too", quoted(key)));
        }
        unit.meta.iter().for_each(|meta| check_meta(meta, &at.key("meta")));
        unit.orders
            .iter()
            .for_each(|it| _ = self.on_board(it.guard, &at.key("orders").key("guard")));
        let (pos, garrison, arrives, reserve) =
            (self.hex(unit.x, unit.y, &at)?, unit.garrison.0?, unit.arrives.0?, unit.reserve.0?);
        if reserve && arrives.is_some() {
            at.error(
                Code::Conflict,
                "a reserve waits for an edit, not for a round; drop \"arrives\"",
            );
        }
        match (garrison, reserve || arrives.is_some()) {
            (true, false) => self.house(pos, unit.player.0, unit_type, &at),
            (false, false) => self.place(pos, unit_type, at),
            (false, true) if self.changing.contains(&pos) => {}
            (false, true) => self.check_ground("unit", pos, unit_type, &at),
            (true, true) => at.error(
                Code::Conflict,
                "a unit that arrives enters in the field; drop \"garrison\"",
            ),
        }
        let unit_type = unit_type?;
        Some(Deployment {
            name: name?,
            type_name: unit_type.name().to_owned(),
            arrives,
            player: unit.player.0?,
            pos,
            facing: unit.facing.map(|facing| facing.0),
            health: unit.health,
            morale: unit.morale,
            generals: generals?,
            key: unit.key,
            soldiers: unit.soldiers,
            reserve,
            orders: unit.orders,
            meta: unit.meta.map(with_whole_numbers),
            garrison,
        })
    }

    fn generals(&self, given: Vec<Field<String>>, at: &At<'_>) -> Option<Vec<String>> {
        let (count, most) = (given.len(), self.rules.max_generals() as usize);
        if count > most {
            return at
                .fail(Code::TooLarge, format!("{count} entries are over the limit of {most}"));
        }
        let names = || self.rules.generals().map(|(name, _)| name);
        let mut seen = Vec::new();
        each(given, at, |text, at| {
            let exact = names().find(|name| *name == text);
            let Some(name) = exact.or_else(|| names().find(|name| same_word(name, &text))) else {
                let message = match names().next() {
                    Some(_) => format!("expected {}, found {}", list(names()), quoted(&text)),
                    None => "the rules define no generals".to_owned(),
                };
                return at.unknown(message, &text, names());
            };
            if seen.contains(&name) {
                return at.fail(Code::Repeated, format_args!("{} is listed twice", quoted(&text)));
            }
            seen.push(name);
            Some(name.to_owned())
        })
    }

    /// Checks the hex of a unit in the field.
    fn place(&mut self, pos: Pos, unit_type: Option<&UnitType>, at: At<'a>) {
        self.check_ground("unit", pos, unit_type, &at);
        let fault = match (self.castles.get(&pos), self.units.get(&pos)) {
            (Some(castle), _) => format!("{}; to start inside, add \"garrison\": true", castle.at),
            (_, Some(other)) => format!("the same hex as {other}"),
            _ => return drop(self.units.insert(pos, at)),
        };
        at.error(Code::Conflict, format_args!("the unit at {pos} is on {fault}"));
    }

    /// Checks the castle of a unit that starts inside one.
    fn house(
        &mut self,
        pos: Pos,
        player: Option<Player>,
        unit_type: Option<&UnitType>,
        at: &At<'_>,
    ) {
        let refuse = |message: String| at.error(Code::BrokenRule, message);
        if let Some(name) = unit_type.filter(|it| !it.can(Behaviour::Garrison)).map(UnitType::name)
        {
            refuse(format!("the rules do not let {name} units garrison"));
        }
        if self
            .terrain_at(pos)
            .is_some_and(|kind| self.rules.terrain_kind(kind).base().is_passable())
        {
            self.check_ground("castle", pos, unit_type, at);
        }
        let Some(castle) = self.castles.get_mut(&pos) else {
            return refuse(format!("the unit starts in a garrison, but no castle is at {pos}"));
        };
        castle.garrison += 1;
        let capacity = self.rules.castle().garrison;
        if player.zip(castle.player).is_some_and(|(own, owner)| own != owner) {
            refuse(format!("the castle at {pos} is the other player's"));
        } else if castle.garrison > capacity {
            refuse(format!("the castle at {pos} is full: it holds {capacity} units"));
        }
    }
}

fn check_soldiers(soldiers: u32, health: u32, unit_type: Option<&UnitType>, at: &At<'_>) {
    if health != 100 {
        at.error(Code::Conflict, "give \"soldiers\" or \"health\", not both");
    }
    if let Some(full) = unit_type.map(|it| it.figures.soldiers).filter(|&full| soldiers > full) {
        let message = format!("expected 1 to {full}, its type's full strength, found {soldiers}");
        at.error(Code::OutOfRange, message);
    }
}

/// Many JSON tools write `1.0` back as `1`, which must not spoil a save's checksum.
fn with_whole_numbers(value: Value) -> Value {
    const EXACT: f64 = (1u64 << 53) as f64;
    match (value.as_f64(), value) {
        (Some(number), _) if number.fract() == 0.0 && number.abs() < EXACT => {
            (number as i64).into()
        }
        (_, Value::Array(items)) => items.into_iter().map(with_whole_numbers).collect(),
        (_, Value::Object(keys)) => {
            keys.into_iter().map(|(key, it)| (key, with_whole_numbers(it))).collect()
        }
        (_, value) => value,
    }
}

/// A save holds every unit's, some levels deeper than here, and must still open.
fn check_meta(meta: &Value, at: &At<'_>) {
    fn nests_over(value: &Value, depth: usize) -> bool {
        let items = value.as_array().into_iter().flatten();
        let mut inner = items.chain(value.as_object().into_iter().flat_map(|it| it.values()));
        inner.any(|value| depth == 0 || nests_over(value, depth - 1))
    }
    if nests_over(meta, MAX_META_DEPTH) || json::to_line(meta).len() > MAX_META {
        let message = format!("meta may have {MAX_META} bytes, and nest {MAX_META_DEPTH} deep");
        at.error(Code::TooLarge, message);
    }
}
