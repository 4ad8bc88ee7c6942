//! Laying out the heading, the board, the list of units and the notes.

use knights_tactics::{Pos, Unit, UnitId, View};
use textwrap::core::display_width;

use super::board::{Board, Window};
use super::console::{Size, wrapped};
use super::notation::{name, side, tag};
use super::palette;

/// The least width of the list of units.
const LIST_COLUMNS: usize = 10;
/// The least height of the notes.
const NOTE_ROWS: usize = 5;
/// A transcript has no edges, but a board of 512×512 would drown it.
const TRANSCRIPT: Size = Size { columns: 200, rows: 56 };

/// What to say below the board.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) lines: Vec<String>,
    /// Whether the last lines matter most, if not all fit.
    pub(super) is_news: bool,
}

pub(super) struct Screen<'a> {
    pub(super) view: &'a View,
    pub(super) selected: Option<UnitId>,
    /// The hex to centre on, if the board does not fit.
    pub(super) focus: Pos,
    pub(super) notes: &'a Notes,
    pub(super) has_colour: bool,
}

impl Screen<'_> {
    /// Everything above the prompt, for a screen of this size or else for a transcript.
    pub(super) fn lines(&self, screen: Option<Size>) -> Vec<String> {
        let size = screen.unwrap_or(TRANSCRIPT);
        let room = Size {
            columns: size.columns.saturating_sub(LIST_COLUMNS + 1),
            // The heading and the prompt take a line each.
            rows: size.rows.saturating_sub(NOTE_ROWS + 2),
        };
        let window = Window::fit(self.view, room, self.focus, screen.is_some());
        let mut board = Board::new(self.view, self.selected, self.has_colour).lines(&window);
        let list_columns = match screen {
            Some(size) => size.columns.saturating_sub(window.columns() + 1),
            None => LIST_COLUMNS,
        };
        // A long list may hang below a short board.
        let list = self.list(&window, list_columns, room.rows.min(board.len().max(14)));
        board.resize(board.len().max(list.len()), " ".repeat(window.columns()));
        board.iter_mut().zip(list).for_each(|(line, entry)| *line += &format!(" {entry}"));

        let mut lines = vec![self.heading(&window, size.columns)];
        lines.extend(board);
        match screen {
            Some(size) => {
                let rows = size.rows.saturating_sub(lines.len() + 1).max(2);
                lines.extend(self.fitted_notes(Size { rows, ..size }));
            }
            None => lines.extend(self.notes.lines.iter().cloned()),
        }
        lines
    }

    fn heading(&self, window: &Window, columns: usize) -> String {
        let view = self.view;
        let last = view.round_limit().into_iter().chain(view.survival_rounds()).min();
        let of = last.map_or_else(String::new, |last| format!(" of {last}"));
        let mut text = format!(" Round {}{of}", view.turn());
        let size = view.board_size();
        if window.xs.len() < size.width() as usize || window.ys.len() < size.height() as usize {
            text += &format!(" · part of {size}; `look X,Y` scrolls");
        }
        text += " · `help` lists the orders";
        let text: String = text.chars().take(columns.saturating_sub(7)).collect();
        let badge = match view.player() {
            Some(player) => self.paint(&format!(" {} ", side(player)), palette::side(player)),
            None => " Over ".to_owned(),
        };
        badge + &text
    }

    fn paint(&self, text: &str, style: anstyle::Style) -> String {
        palette::paint(text, style, self.has_colour)
    }

    /// The player's units, then the enemies in sight. If not all fit, those in the window come first.
    fn list(&self, window: &Window, columns: usize, rows: usize) -> Vec<String> {
        let mut units: Vec<Unit<'_>> = self.view.units().collect();
        let (is_crowded, own) = (units.len() >= rows, self.view.player());
        units.sort_by_key(|unit| {
            (is_crowded && !window.contains(unit.pos()), Some(unit.player()) != own, unit.player())
        });
        let shown = if is_crowded { rows.saturating_sub(2) } else { units.len() };
        let mut lines = vec![self.paint("    men AP", palette::RULER)];
        lines.extend(units.iter().take(shown).map(|&unit| self.entry(unit, columns)));
        if is_crowded {
            lines.push(format!("+{} more", units.len() - shown));
        }
        lines
    }

    fn entry(&self, unit: Unit<'_>, columns: usize) -> String {
        let is_own = self.view.player() == Some(unit.player());
        let points = if is_own { unit.action_points().to_string() } else { String::new() };
        let is_selected = self.selected == Some(unit.id());
        let style = if is_selected { palette::SELECTED } else { palette::side(unit.player()) };
        let mut line = self.paint(&format!("{:<3}", tag(unit)), style);
        let mut rest = format!("{:>4}{points:>3}", unit.soldiers());
        if columns >= LIST_COLUMNS + 8 {
            rest += &format!(" {}", name(unit.name()));
        }
        while display_width(&line) + display_width(&rest) > columns && rest.pop().is_some() {}
        line += &rest;
        line
    }

    fn fitted_notes(&self, room: Size) -> Vec<String> {
        let mut lines = wrapped(&self.notes.lines, room.columns);
        if lines.len() > room.rows {
            let cut = lines.len() + 1 - room.rows;
            let sign = self.paint(&format!("… `more` shows {cut} more lines"), palette::RULER);
            let gap = if self.notes.is_news { 0..cut } else { room.rows - 1..lines.len() };
            lines.splice(gap, [sign]);
        }
        lines
    }
}
