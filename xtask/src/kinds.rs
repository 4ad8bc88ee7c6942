//! Tells a file's kind by its content, and loads it with its crate's own loader.

use hexgeo_files::form::Path;
use hexgeo_files::json::{self, Node, Outline};
use hexgeo_files::{Code, Problem, Report, Severity};

/// A kind of file.
pub(crate) struct Kind {
    pub(crate) format: &'static str,
    /// Gives every problem.
    pub(crate) load: fn(&[u8]) -> Report,
}

/// The one format that is written for other programs and never read back.
pub(crate) const EXPORT: &str = "canal_placements";

macro_rules! kinds {
    (@name $file:ty) => { <$file>::FORMAT };
    (@name $file:ty, $name:ident) => { <$file>::$name };
    ($($file:ty $(as $name:ident)? $(=> $more:ident)?),+ $(,)?) => {
        &[$(Kind {
            format: kinds!(@name $file $(, $name)?),
            load: |bytes| match <$file>::from_json_with_warnings(bytes) {
                Ok((_file, report)) => report.into_iter()$(.chain($more(&_file)))?.collect(),
                Err(report) => report,
            },
        }),+]
    };
}

/// What fails `knights-tactics check`, though the scenario loads.
fn unwinnable(scenario: &knights_tactics::Scenario) -> Vec<Problem> {
    scenario.lint().errors().cloned().collect()
}

pub(crate) const KINDS: &[Kind] = kinds![
    canal_wfc::TileSet,
    canal_wfc::Config,
    canal_wfc::Map,
    canal_wfc::Map as REGION_FORMAT,
    eclipse_map::TileSet,
    eclipse_map::SpeciesSet,
    eclipse_map::ZoneLayout,
    eclipse_map::Setup,
    eclipse_map::Galaxy,
    eclipse_map::View,
    eclipse_map::Battle,
    knights_tactics::Rules,
    knights_tactics::Scenario => unwinnable,
    knights_tactics::Battle,
];

/// The kind that the `format` key names, or else the one whose keys the file has. The error is for
/// JSON that is of no known kind.
pub(crate) fn identify(outline: &Outline, bytes: &[u8]) -> Result<&'static Kind, Problem> {
    let formats = || KINDS.iter().map(|kind| kind.format);
    let known = formats().collect::<Vec<_>>().join(", ");
    let Some(format) = outline.format() else {
        let message =
            format!("cannot tell what kind of file this is; add a \"format\" key: one of {known}");
        return guess(bytes)
            .ok_or_else(|| Problem::at(Severity::Error, Code::Missing, Path::default(), message));
    };
    KINDS.iter().find(|kind| outline.is(kind.format)).ok_or_else(|| {
        let message =
            format!("expected one of {known}, found {}", hexgeo_files::text::quoted(format));
        let problem =
            Problem::at(Severity::Error, Code::WrongFormat, Path::default().key("format"), message);
        json::nearest(format, formats()).into_iter().fold(problem, Problem::with_suggestion)
    })
}

/// Keys that mark a file without a header, by path; `*` is any item of a list, and `$` any text.
/// They are common enough in their own kind, and rare enough elsewhere, to tell it with a key or two
/// misspelt.
const SIGNS: &[(&str, &str)] = &[
    (
        canal_wfc::TileSet::FORMAT,
        "tiles tiles.*.sockets tiles.*.weight tiles.*.TileId *.TileId *.sockets extra_sockets \
         extra_wet_sockets mates levelled_sockets defaults",
    ),
    (
        canal_wfc::Config::FORMAT,
        "shape width height radius seed strategy max_attempts require_entry_exit_path \
         auto_select_boundary_ports require_single_water_component \
         disallow_unassigned_boundary_water entry_port exit_port holes pins biomes counts levels \
         wrap rim spacing networks waypoints min_path_length max_path_length path_counts \
         path_sockets fields relief symmetry use_defaults tiles tiles.$",
    ),
    (canal_wfc::Map::FORMAT, "tileset config variants rows"),
    (canal_wfc::Map::REGION_FORMAT, "tileset config variants rows from"),
    (eclipse_map::TileSet::FORMAT, "tiles tiles.*.wormholes tiles.*.kind outer_stack"),
    (eclipse_map::SpeciesSet::FORMAT, "species.*.id species.*.homes"),
    (eclipse_map::Battle::FORMAT, "attacker defender attacker.ships defender.ships"),
    (eclipse_map::ZoneLayout::FORMAT, "zones known_defects"),
    (eclipse_map::Setup::FORMAT, "players seats edition guardians modules"),
    (eclipse_map::Galaxy::FORMAT, "sectors stacks players.*.id players.*.species edition"),
    (
        knights_tactics::Scenario::FORMAT,
        "units board_size castles victory_conditions objectives triggers terrain.base \
         terrain.tiles terrain.rows",
    ),
    (
        knights_tactics::Rules::FORMAT,
        "classes terrain.plains combat morale will charge breakaway castle costs generals \
         unit_types terrain_types routing",
    ),
    (knights_tactics::Battle::FORMAT, "checksum scenario rules"),
];

/// The kind with the most signs; the first listed wins a tie.
fn guess(bytes: &[u8]) -> Option<&'static Kind> {
    let mut best = None;
    // Its problems are for the kind's own loader to report.
    let _ = json::load(bytes, json::MAX_BYTES_LARGE, |root| {
        let count = |signs: &str| signs.split(' ').filter(|path| has(root, path)).count();
        let scores = SIGNS.iter().rev().map(|(format, signs)| (*format, count(signs)));
        best = scores.filter(|(_, score)| *score > 0).max_by_key(|(_, score)| *score);
        Some(())
    });
    KINDS.iter().find(|kind| best.is_some_and(|(format, _)| format == kind.format))
}

fn has(node: Node<'_>, path: &str) -> bool {
    match path.split_once('.') {
        None if path == "$" => node.as_text().is_some(),
        None => node.peek(path).is_some(),
        Some(("*", rest)) => node.items().into_iter().flatten().any(|item| has(item, rest)),
        Some((key, rest)) => node.peek(key).is_some_and(|child| has(child, rest)),
    }
}
