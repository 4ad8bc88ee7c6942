//! A battle as one HTML page.

use hexgeo::Hex;
use hexgeo_files::json;
use hexgeo_files::svg::Element;
use hexgeo_files::text::{escape, printable, shortened};
use serde::Serialize;

use super::LAYOUT;
use super::narrate::spaced;
use super::picture::{Stock, frame};
use super::timeline::Timeline;
use crate::{Battle, BoardSize, Player, State, Viewpoint};

/// What `page.js` reads.
#[derive(Serialize)]
struct Data<'a> {
    size: BoardSize,
    /// The pixels from one column to the next, and from one row to the next.
    pitch: [f64; 2],
    sprites: Vec<Drawing>,
    phrases: Vec<&'a str>,
    units: Vec<Member>,
    tracks: [&'a str; 3],
}

/// A sprite's layer, its place in the order of drawing, its markup and its caption.
#[derive(Serialize)]
struct Drawing(u8, usize, String, Option<String>);

#[derive(Serialize)]
struct Member {
    name: String,
    player: Player,
    #[serde(rename = "type")]
    unit_type: String,
    full: u32,
}

impl Battle {
    /// One self-contained HTML page that steps through the battle so far, event by event, as either
    /// player saw it or as the referee did. It loads nothing from elsewhere.
    ///
    /// The page holds all three viewpoints, so do not give it to a player of a battle under way. The
    /// time taken grows with the number of events plus the area of the board.
    ///
    /// ```
    /// use knights_tactics::{Battle, RandomAi, Scenario};
    ///
    /// let mut battle = Battle::new(&Scenario::standard().with_round_limit(2), 7);
    /// battle.play_out(&mut RandomAi::new(7), &mut RandomAi::new(7))?;
    /// assert!(battle.to_html().starts_with("<!doctype html>"));
    /// # Ok::<(), knights_tactics::AiError>(())
    /// ```
    pub fn to_html(&self) -> String {
        let (scenario, view) = (self.scenario(), self.view(Viewpoint::Referee));
        let title = if scenario.name().is_empty() { "A battle" } else { scenario.name() };
        let timeline = Timeline::of(self);
        let sprites = timeline.sprite_set();
        let stock = Stock::of(&sprites, view.rules());
        let mut board = frame(&view, title, false, &stock, &sprites);
        board.add(Element::new("g").attr("id", "hexes"));

        let drawings = timeline.sprites.ranked().map(|(rank, &sprite)| {
            // Single quotes need no backslash in JSON, and `escape` leaves neither kind in a text.
            let markup = stock.element(sprite).to_string().replace('"', "'");
            Drawing(sprite.layer() as u8, rank, markup, sprite.caption(&view))
        });
        let units = view.roster().map(|entry| Member {
            name: printable(&shortened(entry.name, 60)).into_owned(),
            player: entry.player,
            unit_type: spaced(entry.unit_type.name()),
            full: entry.max_soldiers,
        });
        let data = Data {
            size: scenario.board_size(),
            pitch: [LAYOUT.centre(Hex::new(1, 0)).x, LAYOUT.centre(Hex::new(0, 1)).y],
            sprites: drawings.collect(),
            phrases: timeline.phrases.ranked().map(|(_, phrase)| phrase.as_str()).collect(),
            units: units.collect(),
            tracks: timeline.tracks.each_ref().map(|track| track.digits.as_str()),
        };
        let brief = [scenario.description(), scenario.victory_description()].join(" ");
        // As the battle opens, when nobody has made progress out of the other's sight.
        let aims = State::new(scenario, 0).view(Player::Two).describe_victory();
        let aims: String = aims.iter().map(|aim| format!("<li>{}</li>", escape(aim))).collect();
        format!(
            include_str!("page.html"),
            title = escape(title),
            brief = escape(brief.replace(['\n', '\r', '\t'], " ").trim()),
            aims = aims,
            board = board.finish(),
            // With no `<`, no name can end the script element or open a comment in it.
            data = json::to_line(&data).replace('<', "\\u003c"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
        )
    }
}
