//! The referee's board, for the environments' render modes.

use hexgames_calls::Refusal;
use knights_tactics::{Battle, Player, Pos, View, Viewpoint};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::error::Result;
use crate::handle::Handle;

/// From a hex's centre to its corner in `View::to_svg`, which puts hex (0, 0) at the origin.
const HEX_SIZE: f64 = 32.0;
/// The longer side of a frame, at most.
const MOST_PIXELS: f64 = 2048.0;

fn referees_view(battle: &Handle) -> Result<View> {
    Ok(battle.0.read::<Battle>()?.view(Viewpoint::Referee))
}

/// A unit's initial and id, a castle, or the terrain's letter. Player 1 writes in capitals.
fn label(view: &View, pos: Pos) -> String {
    let cased = |player, label: String| match player {
        Player::One => label.to_ascii_uppercase(),
        Player::Two => label.to_ascii_lowercase(),
    };
    if let Some(unit) = view.unit_at(pos) {
        let initial = unit.unit_type().name().chars().find(char::is_ascii_alphabetic);
        return cased(unit.player(), format!("{}{}", initial.unwrap_or('u'), unit.id()));
    }
    if let Some(castle) = view.castles().find(|it| it.pos() == pos && !it.has_fallen()) {
        return cased(castle.player(), "|k|".to_owned());
    }
    let letter = view.terrain_type(pos).map(|terrain| terrain.letter());
    letter.filter(char::is_ascii_graphic).unwrap_or('?').into()
}

/// The board as lines of text, under a line that says how the battle stands.
#[pyfunction]
pub(crate) fn board_text(battle: &Handle) -> Result<String> {
    let (view, mut text) = (referees_view(battle)?, battle.0.describe()?);
    let size = view.board_size();
    for y in 0..size.height() as i32 {
        let hexes =
            (0..size.width() as i32).map(|x| format!("{:^4}", label(&view, Pos::new(x, y))));
        text += if y % 2 == 0 { "\n" } else { "\n  " };
        text += hexes.collect::<String>().trim_end();
    }
    Ok(text + "\n")
}

/// The board as RGB pixels. The heading and the legend are cut off, since their size changes as a
/// battle goes on, and a video's frames must not.
#[pyfunction]
pub(crate) fn board_pixels<'py>(
    py: Python<'py>,
    battle: &Handle,
) -> Result<Bound<'py, PyArray3<u8>>> {
    let view = referees_view(battle)?;
    let (size, across) = (view.board_size(), HEX_SIZE * 3_f64.sqrt());
    let wide = across * (f64::from(size.width()) + 0.5);
    let high = HEX_SIZE * (1.5 * f64::from(size.height()) + 0.5);
    // Video encoders want even sides.
    let scale = (MOST_PIXELS / wide.max(high)).min(1.0);
    let [width, height] = [wide, high].map(|side| 2 * (side * scale / 2.0).ceil() as usize);
    let rgba = py.detach(|| {
        let svg = view.to_svg();
        let body = svg.split_once('>').map_or("", |(_, body)| body);
        canal_wfc::rasterise(&format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='{} {} {wide} {high}'>{body}",
            -across / 2.0,
            -HEX_SIZE,
        ))
    });
    let rgba = rgba.map_err(|error| Refusal::new("failed", error))?;
    let rgb = rgba.as_chunks::<4>().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    Ok(PyArray1::from_vec(py, rgb.collect()).reshape([height, width, 3])?)
}
