//! The pages that explain the orders and the board.

use knights_tactics::{Player, Terrain, TerrainType, View, Visibility};

use super::notation::{cased, letter, spaced};
use super::palette::{self, paint};
use super::tell::traits;

const ORDERS: &str = "\
UNIT and TARGET are numbers; with no UNIT, the selected one. X,Y is column, row.

  UNIT                    select it: its reach, its targets and their forecasts
  next                 n  select the next unit that can move or strike
  move [UNIT] X,Y      m  move; a unit may move again while its AP last
  attack [UNIT] TARGET a  attack or shoot, once a turn; TARGET may be a hex
  charge [UNIT] TARGET c  cavalry: a heavy blow that drives the target back
  heal [UNIT] TARGET      a healer: give a friend soldiers back, once a turn
  siege [UNIT] [X,Y]      attack the castle beside it
  breakaway [UNIT]        cavalry: roll to get away from an adjacent enemy
  face [UNIT] WAY         turn to e, ne, nw, w, sw or se; guard your rear
  enter [UNIT] [X,Y]      go into your castle; `leave [UNIT] X,Y` comes out
  end                  e  end your turn

  forecast ORDER       f  what it would do: `f attack 1 9`; the way: `f 9,4`
  look X,Y             l  describe a hex, and scroll to it
  hint                    what the greedy AI would do in your place
  undo                 u  take back an order, unless it revealed something
  units, log, legend      both armies; all that you have seen; the board's key
  board, more             draw the board; show the notes that did not fit
  save [FILE]             save; go on later with `knights-tactics play FILE`
  quit                 q  leave";

pub(super) fn orders(view: &View) -> Vec<String> {
    view.describe_victory().into_iter().chain(ORDERS.lines().map(str::to_owned)).collect()
}

pub(super) fn legend(view: &View, has_colour: bool) -> Vec<String> {
    let key = |sample: &str, style, meaning: &str| {
        format!("{} {meaning}", paint(&format!("{sample:^4}"), style, has_colour))
    };
    let [blue, red] = Player::ALL.map(palette::side);
    let terrains = view.rules().terrain_types();
    let plains = |visibility| palette::ground(&terrains[Terrain::Plains as usize], visibility);
    let reach = palette::reachable(plains(Visibility::Visible), Visibility::Visible);
    let fog = if has_colour { [". ", ". ", "· "] } else { [" . ░", "░. ░", "░░░░"] };
    let mut lines = vec![
        key("W1→", blue, "Blue, in capitals: Warrior, Archer, Cavalry or Mage; number; facing"),
        key("a14←", red, "Red, in small letters"),
        key("??", red, "an enemy at the edge of sight"),
        key("|K2|", blue, "a castle, with two units inside; %% is one that has fallen"),
        key("[7]", reach, "in reach, with AP left to attack; open ground shows its column"),
        key("(7)", reach, "in reach, but with no attack after"),
        key(fog[0], plains(Visibility::Partial), "the edge of sight: units show as ??"),
        key(fog[1], plains(Visibility::Explored), "out of sight: units do not show"),
        key(fog[2], palette::HIDDEN, "unexplored"),
    ];
    for unit_type in view.rules().unit_types().iter().filter(|it| !it.is_built_in()) {
        let sample = format!("{}1→", cased(Player::One, letter(unit_type)));
        lines.push(key(
            &sample,
            blue,
            &format!(
                "{}, a kind of {}{}",
                spaced(unit_type.name()),
                unit_type.class(),
                traits(view, unit_type)
            ),
        ));
    }
    if view.rules().routing().is_some() {
        lines.push(key("W1!", blue, "routed: it flees, and takes no orders until it rallies"));
    }
    if view.objectives().iter().any(|it| !it.hexes().is_empty()) {
        let style = palette::goal(plains(Visibility::Visible), Player::One);
        lines.push(key("<. >", style, "a hex of an objective, which `help` states"));
    }
    if has_colour {
        lines.push(key("W1→", palette::SELECTED, "the selected unit"));
        lines.push(key("w9←", palette::TARGET, "an enemy that it can strike now"));
    }
    lines.push(String::new());
    lines.extend(terrains.chunks(4).map(|row| {
        let entry = |terrain: &TerrainType| {
            let style = palette::ground(terrain, Visibility::Visible);
            key(&palette::glyph(terrain), style, &format!("{:<14}", spaced(terrain.name())))
        };
        row.iter().map(entry).collect::<String>()
    }));
    lines.push(String::new());
    lines
        .push("Each hex touches two in its own row, two above and two below. The top ruler".into());
    lines.push("gives X for the even rows, and the bottom ruler for the odd rows.".into());
    lines
}
