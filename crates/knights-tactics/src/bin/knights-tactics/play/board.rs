//! The board as lines of text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anstyle::Style;
use knights_tactics::{
    Behaviour, Castle, Command, Player, Pos, Terrain, Unit, UnitId, View, Visibility,
};

use super::console::Size;
use super::notation::{arrow, cased, letter, place, tag};
use super::palette;

/// The characters that one hex takes.
const SMALL: Size = Size { columns: 4, rows: 1 };
/// With a second line, for its coordinates or its unit's soldiers.
const LARGE: Size = Size { columns: 6, rows: 2 };

/// The part of a board that is drawn, and how large.
pub(super) struct Window {
    hex: Size,
    /// The width of the row numbers and the space after them.
    margin: usize,
    pub(super) xs: Range<i32>,
    pub(super) ys: Range<i32>,
}

impl Window {
    /// Large hexes if the whole board fits so; otherwise as many small ones as fit, around `focus`.
    pub(super) fn fit(view: &View, room: Size, focus: Pos, allows_large: bool) -> Self {
        let size = view.board_size();
        let (width, height) = (size.width() as usize, size.height() as usize);
        let margin = if height > 100 { 4 } else { 3 };
        let capacity = |hex: Size| {
            let across = room.columns.saturating_sub(margin + hex.columns / 2) / hex.columns;
            (across.max(1), (room.rows.saturating_sub(2) / hex.rows).max(1))
        };
        let is_roomy = capacity(LARGE).0 >= width && capacity(LARGE).1 >= height;
        let hex = if allows_large && is_roomy { LARGE } else { SMALL };
        let span = |centre: i32, fits: usize, all: usize| {
            let (shown, all) = (fits.min(all) as i32, all as i32);
            let first = centre.saturating_sub(shown / 2).clamp(0, all - shown);
            first..first + shown
        };
        let (across, down) = capacity(hex);
        Self { hex, margin, xs: span(focus.x, across, width), ys: span(focus.y, down, height) }
    }

    pub(super) fn columns(&self) -> usize {
        self.margin + self.xs.len() * self.hex.columns + self.hex.columns / 2
    }

    pub(super) fn contains(&self, pos: Pos) -> bool {
        self.xs.contains(&pos.x) && self.ys.contains(&pos.y)
    }
}

/// Draws one view, with what a selected unit can do.
pub(super) struct Board<'a> {
    view: &'a View,
    has_colour: bool,
    selected: Option<UnitId>,
    /// Each hex that it can go to, and whether it could still pay for an attack there.
    reach: BTreeMap<Pos, bool>,
    targets: BTreeSet<Pos>,
    contacts: BTreeSet<Pos>,
    /// The hexes of the objectives, and whose each is; the viewer's, if it is both sides'.
    goals: BTreeMap<Pos, Player>,
    castles: BTreeMap<Pos, Castle<'a>>,
}

impl<'a> Board<'a> {
    pub(super) fn new(view: &'a View, selected: Option<UnitId>, has_colour: bool) -> Self {
        let castles: BTreeMap<_, _> = view.castles().map(|castle| (castle.pos(), castle)).collect();
        let (mut reach, mut targets) = (BTreeMap::new(), BTreeSet::new());
        if let Some(unit) = selected.and_then(|id| view.unit(id)) {
            let attack = unit.unit_type().figures().attack_cost;
            let is_armed = unit.behaviours().contains(&Behaviour::Attack);
            for step in view.reach(unit.id()).unwrap_or_default() {
                let can_attack =
                    is_armed && !unit.has_acted() && step.cost + attack <= unit.action_points();
                reach.insert(step.to, can_attack);
            }
            for command in view.legal_commands_for(unit.id()) {
                match command {
                    Command::ExitGarrison { to, .. } => reach.extend([(to, false)]),
                    Command::Attack { target, .. }
                    | Command::Charge { target, .. }
                    | Command::Heal { target, .. } => {
                        targets.extend(view.unit(target).map(Unit::pos));
                    }
                    Command::Siege { castle, .. } => {
                        targets.extend(view.castles().find(|c| c.id() == castle).map(Castle::pos));
                    }
                    _ => {}
                }
            }
        }
        let contacts = view.contacts().collect();
        let mut objectives: Vec<_> = view.objectives().iter().collect();
        objectives.sort_by_key(|it| view.player() == Some(it.player()));
        let goals =
            objectives.iter().flat_map(|it| it.hexes().iter().map(|&pos| (pos, it.player())));
        Self {
            view,
            has_colour,
            selected,
            reach,
            targets,
            contacts,
            goals: goals.collect(),
            castles,
        }
    }

    /// Lines of [`Window::columns`] characters. The ruler above numbers the columns of the even rows,
    /// and the one below those of the odd rows.
    pub(super) fn lines(&self, window: &Window) -> Vec<String> {
        let Window { hex, margin, .. } = *window;
        let half = " ".repeat(hex.columns / 2);
        let row = |label: String, cells: String, is_odd: bool| {
            let label = self.paint(&format!("{label:>0$} ", margin - 1), palette::RULER);
            if is_odd { format!("{label}{half}{cells}") } else { format!("{label}{cells}{half}") }
        };
        let numbers: String = window.xs.clone().map(|x| format!("{x:^0$}", hex.columns)).collect();
        let ruler = |is_odd| row(String::new(), self.paint(&numbers, palette::RULER), is_odd);
        let mut lines = vec![ruler(false)];
        for y in window.ys.clone() {
            let cells: Vec<_> = window.xs.clone().map(|x| self.hex(Pos::new(x, y), hex)).collect();
            for line in 0..hex.rows {
                let label = if line == 0 { y.to_string() } else { String::new() };
                let text = cells.iter().map(|(texts, style)| self.paint(&texts[line], *style));
                lines.push(row(label, text.collect(), y % 2 == 1));
            }
        }
        lines.push(ruler(true));
        lines
    }

    fn paint(&self, text: &str, style: Style) -> String {
        palette::paint(text, style, self.has_colour)
    }

    /// A hex's two lines, each of the hex's width, and their style.
    fn hex(&self, pos: Pos, size: Size) -> ([String; 2], Style) {
        let (top, bottom, style) = self.figure(pos).unwrap_or_else(|| self.ground(pos, size));
        let style = if self.targets.contains(&pos) { palette::TARGET } else { style };
        ([top, bottom].map(|text| format!("{text:^0$.0$}", size.columns)), style)
    }

    fn figure(&self, pos: Pos) -> Option<(String, String, Style)> {
        if let Some(unit) = self.view.unit_at(pos) {
            let (mut label, player) = (tag(unit), unit.player());
            if label.len() > 3 {
                // No room for the id; pointing at the hex gives it.
                label = cased(player, letter(unit.unit_type())).into();
            }
            label.push(if unit.is_routed() { '!' } else { arrow(unit.facing()) });
            let is_selected = self.selected == Some(unit.id());
            let style = if is_selected { palette::SELECTED } else { palette::side(player) };
            return Some((label, unit.soldiers().to_string(), style));
        }
        if self.contacts.contains(&pos) {
            return Some(("??".into(), place(pos), palette::side(self.view.player()?.opponent())));
        }
        let castle = self.castles.get(&pos).filter(|castle| !castle.has_fallen())?;
        let inside = castle.garrison().map(|units| units.len()).filter(|&units| units > 0);
        let inside = inside.map_or_else(String::new, |units| units.min(9).to_string());
        let label = format!("|{}{inside}|", cased(castle.player(), 'k'));
        Some((label, castle.health().to_string(), palette::side(castle.player())))
    }

    fn ground(&self, pos: Pos, size: Size) -> (String, String, Style) {
        let (visibility, terrain) = (self.view.visibility(pos), self.view.terrain_type(pos));
        let style = terrain.map_or(palette::HIDDEN, |terrain| palette::ground(terrain, visibility));
        let glyph = match terrain {
            Some(_) if self.castles.contains_key(&pos) => "%%".to_owned(),
            Some(terrain) => palette::glyph(terrain),
            None if self.has_colour => "· ".to_owned(),
            None => "░░".to_owned(),
        };
        if let Some(&can_attack) = self.reach.get(&pos) {
            // A small hex has no line for the coordinates that the player is about to type, so open
            // ground gives up its glyph for the column.
            let is_open = terrain.map_or(self.has_colour, |it| it.name() == Terrain::Plains.name());
            let is_goal = self.goals.contains_key(&pos);
            let mark = match is_open && size.rows == 1 {
                _ if is_goal => "<>".to_owned(),
                true => (pos.x % 100).to_string(),
                false => glyph,
            };
            let label = if can_attack { format!("[{mark}]") } else { format!("({mark})") };
            return (label, place(pos), palette::reachable(style, visibility));
        }
        if let Some(&player) = self.goals.get(&pos) {
            return (format!("<{glyph}>"), place(pos), palette::goal(style, player));
        }
        let label = match visibility {
            _ if self.has_colour => glyph,
            Visibility::Visible => glyph,
            Visibility::Partial => format!(" {glyph}░"),
            Visibility::Explored | Visibility::Hidden => format!("░{glyph}░"),
        };
        (label, place(pos), style)
    }
}
