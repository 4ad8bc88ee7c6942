//! Learning a tile set from Tiled maps, by the overlapping model of Wave Function Collapse.

mod likeness;
mod patterns;
mod sample;
mod tiles;

use std::collections::BTreeSet;

use hexgeo_files::form::{At, collect};
use hexgeo_files::text::{quoted, shortened};
use hexgeo_files::tiled::Gid;
use hexgeo_files::{Code, Report, TiledMap, draft, words};
use indexmap::IndexSet;

use self::likeness::Make;
use self::patterns::Model;
use self::sample::Samples;
pub(crate) use self::tiles::stack_tag;
use self::tiles::{Faces, larger_than};
use crate::TileSet;

/// The most cells along a side of the map with which a pattern is tried.
const TRIAL_SIDE: usize = 128;
/// Beyond this distance from its samples, a map is plainly unlike them.
const FAIR: f64 = 2.0;

words! {
    /// The cells of a sample that one learned tile stands for, from the most to the fewest.
    #[non_exhaustive]
    pub enum Pattern {
        /// A cell and its six neighbours.
        Hexagon = "hexagon" | "7",
        /// Four cells. Any three that meet at a corner in a map then meet so in a sample.
        Rhombus = "rhombus" | "4",
        /// Three cells, which holds that for every other corner.
        Triangle = "triangle" | "3",
        /// Two neighbours.
        Pair = "pair" | "2",
    }
}

draft! {
    /// How to [`learn`].
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[must_use]
    pub struct LearnOptions {
        /// The set's name.
        name: String => [omit],
        /// The pattern; by default, the largest that fills a large map like the samples.
        pattern: Option<Pattern> => [omit],
        /// Whether to add each pattern at its five other rotations.
        turns: bool => [omit],
    }
}

impl LearnOptions {
    /// The largest pattern that fills a large map like the samples, unturned.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the set.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Chooses the pattern.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Sets whether to add each pattern at its five other rotations. A tile that the samples show
    /// turned anywhere turns with its pattern, and any other stays upright.
    pub fn with_turns(self, turns: bool) -> Self {
        Self { turns, ..self }
    }
}

/// What [`learn`] gives.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Learned {
    /// The set. Its paths are those of the samples, and its default map is twice their size.
    pub tiles: TileSet,
    /// What each of its tiles stands for.
    pub pattern: Pattern,
    /// What of the samples it does not keep.
    pub warnings: Report,
}

/// Makes a tile set whose maps are like `samples`, and in their art.
///
/// A tile stands for a small [`Pattern`] of a sample, and shows one cell of it. Its sockets are the
/// cells that it shares with its neighbours' patterns, and its weight is how often it occurs.
///
/// ```
/// use canal_wfc::{Config, LearnOptions, TiledMap};
///
/// let stripes = r#"<map orientation="hexagonal" width="4" height="6" tilewidth="14" tileheight="12"
///     hexsidelength="6">
///   <tileset firstgid="1" name="art" tilewidth="14" tileheight="12">
///     <image source="art.png" width="28" height="12"/>
///   </tileset>
///   <layer><data encoding="csv">1,1,1,1, 2,2,2,2, 1,1,1,1, 2,2,2,2, 1,1,1,1, 2,2,2,2</data></layer>
/// </map>"#;
/// let sample = TiledMap::read(stripes, |_| Err("there are no other files".into()))?;
/// let learned = canal_wfc::learn(&[sample], &LearnOptions::new())?;
/// assert_eq!(learned.tiles.tiles().len(), 2);
/// let map = canal_wfc::generate(&learned.tiles, &Config::default())?;
/// assert_eq!(map.tile_counts()[0].1, map.cell_count() / 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the samples' hexes differ, a tile has no image, or the pattern fills no large map.
pub fn learn(samples: &[TiledMap], options: &LearnOptions) -> Result<Learned, Report> {
    match collect(|at| learn_at(samples, options, at)) {
        (Some((tiles, pattern)), warnings) => Ok(Learned { tiles, pattern, warnings }),
        (None, problems) => Err(problems),
    }
}

/// A pattern that fills a large map.
struct Trial {
    pattern: Pattern,
    model: Model,
    make: Make,
}

fn learn_at(maps: &[TiledMap], options: &LearnOptions, at: &At<'_>) -> Option<(TileSet, Pattern)> {
    let mut samples = Samples::new(maps, at)?;
    let turns = options.turns.then(|| samples.add_turns());
    let faces = Faces::new(&samples, at)?;
    let mut distinct: IndexSet<Vec<u32>> = IndexSet::new();
    let kind = |gids: &Vec<Gid>| distinct.insert_full(gids.iter().map(|gid| gid.id()).collect()).0;
    let kinds: Vec<usize> = samples.symbols.iter().map(kind).collect();
    let aim = Make::of_samples(&samples, &kinds);

    let request = larger_than(&samples, TRIAL_SIDE).with_max_attempts(1);
    let trial = |&pattern: &Pattern| {
        let model = Model::new(&samples, pattern, turns.as_deref());
        // What is left of such a model seldom fits together, and takes long to fail.
        if model.is_cut && options.pattern.is_none() {
            return None;
        }
        let map = crate::generate(&faces.tileset(&model, "", None).ok()?, &request).ok()?;
        Some(Trial { pattern, make: Make::of_map(&map, &model, &kinds), model })
    };
    let mut best: Option<Trial> = None;
    let patterns = options.pattern.as_ref().map_or(Pattern::ALL, std::slice::from_ref);
    for pattern in patterns {
        // Only the larger patterns keep every corner, which is worth a little likeness.
        let is_fair = best.as_ref().is_some_and(|best| best.make.distance(&aim) <= FAIR);
        if is_fair && *pattern == Pattern::Triangle {
            break;
        }
        let Some(trial) = trial(pattern) else { continue };
        let distance = trial.make.distance(&aim);
        if best.as_ref().is_none_or(|best| distance < best.make.distance(&aim)) {
            best = Some(trial);
        }
        if distance <= 1.0 {
            break;
        }
    }
    let Some(Trial { pattern, model, make }) = best else {
        let (shape, tried) = (request.shape(), options.pattern.map_or("any size", Pattern::name));
        let advice = if options.pattern.is_some() { "choose a smaller pattern, or " } else { "" };
        let message = format!(
            "no {shape} could be filled with the samples' patterns ({tried}); {advice}paint a larger sample, in which tiles repeat"
        );
        return at.fail(Code::Conflict, message);
    };
    if make.distance(&aim) > FAIR {
        let [shares, alike] = make.gaps(&aim).map(|gap| (100.0 * gap).round());
        let message = format!(
            "a trial map is unlike the samples: its shares of tiles are {shares} points off, and that of like neighbours {alike}"
        );
        at.warn(Code::Conflict, message);
    }
    warn_of_lost_tiles(&samples, &model, at);
    let tiles = faces.tileset(&model, &shortened(&options.name, 60), Some(&samples));
    Some((tiles.map_err(|problems| at.adopt(problems)).ok()?, pattern))
}

fn warn_of_lost_tiles(samples: &Samples<'_>, model: &Model, at: &At<'_>) {
    let shown = model.tiles.iter().flat_map(|tile| &samples.symbols[tile.symbol as usize]);
    let kept: BTreeSet<u32> = shown.map(|gid| gid.id()).collect();
    let all: BTreeSet<u32> = samples.symbols.iter().flatten().map(|gid| gid.id()).collect();
    let lost = all.difference(&kept).filter_map(|&id| samples.tile(Gid(id)));
    let lost: Vec<String> =
        lost.map(|tile| format!("{} of {}", tile.id, quoted(tile.tileset.name()))).collect();
    if !lost.is_empty() {
        let lost = shortened(&lost.join(", "), 300).into_owned();
        at.warn(
            Code::Unused,
            format_args!(
                "these tiles are too rare, or too near a sample's rim, to be kept: {lost}"
            ),
        );
    }
}
