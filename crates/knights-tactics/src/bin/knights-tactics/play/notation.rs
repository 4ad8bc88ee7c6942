//! How the terminal names sides, units, hexes and directions.

use hexgeo_files::text::{printable, shortened};
use knights_tactics::{Direction, Player, Pos, Unit, UnitType};

pub(super) fn side(player: Player) -> &'static str {
    match player {
        Player::One => "Blue",
        Player::Two => "Red",
    }
}

/// Blue writes in capitals and Red does not, so that the sides differ without colour.
pub(super) fn cased(player: Player, letter: char) -> char {
    match player {
        Player::One => letter.to_ascii_uppercase(),
        Player::Two => letter.to_ascii_lowercase(),
    }
}

/// The first plain letter of its symbol or its name, which is sure to take one column.
pub(super) fn letter(unit_type: &UnitType) -> char {
    let names =
        [unit_type.symbol().unwrap_or_default(), unit_type.name(), unit_type.class().name()];
    names.into_iter().flat_map(str::chars).find(char::is_ascii_alphabetic).unwrap_or('?')
}

/// The letter of the type and the id: `W1`, `a14`.
pub(super) fn tag(unit: Unit<'_>) -> String {
    format!("{}{}", cased(unit.player(), letter(unit.unit_type())), unit.id())
}

/// A name from a file, safe to print.
pub(super) fn name(text: &str) -> String {
    printable(&shortened(text, 40)).into_owned()
}

pub(super) fn place(pos: Pos) -> String {
    format!("{},{}", pos.x, pos.y)
}

pub(super) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::East => '→',
        Direction::NorthEast => '↗',
        Direction::NorthWest => '↖',
        Direction::West => '←',
        Direction::SouthWest => '↙',
        Direction::SouthEast => '↘',
    }
}

/// A word of the files, for people.
pub(super) fn spaced(word: &str) -> String {
    printable(word).replace('_', " ")
}
