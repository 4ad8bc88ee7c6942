//! The commands that turn one file into another: `apply`, `undo`, `view`, `deal` and `render`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use eclipse_map::{Action, ActionError, Galaxy, Outcome, SvgOptions};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::{self, MAX_BYTES};
use serde::Serialize;

use crate::io::{self, Done, Input, Output};
use crate::spare::Force;

const ACTIONS_HELP: &str = r#"CELL is {"q":1,"r":0}, or a zone id such as 102 or "GC".
`eclipse-map actions` lists these plays:
  {"type":"explore","player":1,"zone":CELL}
  {"type":"place","player":1,"tile":104,"rotation":2,"disc":true}
  {"type":"discard","player":1}
  {"type":"place_disc","player":1,"at":CELL}            and "remove_disc"
  {"type":"move_disc","player":1,"from":CELL,"to":CELL}
  {"type":"colonise","player":1,"at":CELL,"square":"money"}
  {"type":"move","player":1,"ship":"cruiser","from":CELL,"to":CELL}     "jump":true needs jump_drive
Draco may see one tile before they draw the other:
  {"type":"explore","player":1,"zone":CELL,"one_at_a_time":true}
  {"type":"draw_second","player":1}
To follow a table, name the tiles drawn, and give the wormholes as they lie:
  {"type":"explore","player":1,"zone":CELL,"tiles":[104]}
  {"type":"place","player":1,"tile":104,"wormholes":["E","NW","W","SE"]}
Edits report combat, building and research:
  {"type":"add","at":CELL,"piece":"cruiser","player":1,"count":2}     and "remove"
  {"type":"grant","player":1,"ability":"wormhole_generator"}          and "revoke"
Blueprints and score sheets change only in the keys that are given:
  {"type":"blueprint","player":1,"class":"cruiser","initiative":3,"hull":2,"computer":1,"shield":0,
   "cannons":[1,2],"missiles":[2,2]}             without "player" for ancient, guardian and defender
  {"type":"score","player":1,"reputation":[3,4],"ambassadors":1,"discoveries":2,
   "technologies":[4,7,0],"traitor":false,"other":0}
Corrections put right a tile that was entered wrongly:
  {"type":"turn","at":CELL,"rotation":4}
  {"type":"swap","at":CELL,"tile":108,"wormholes":[0,2,3,5]}
  {"type":"take_back","at":CELL}                 into its stack; with "discard":true, the discards
Pieces: interceptor, cruiser, dreadnought, starbase, disc (each with "player"), cube (with "square"),
  ancient, guardian, defender, discovery, orbital, warp_portal, monolith.
Squares: money, science, materials, wild (each also with _adv), orbital.
Abilities: wormhole_generator, cloaking_device, draw_two, ancient_truce, jump_drive,
  antimatter_splitter.

Example:
  eclipse-map apply game.json --out game.json --action '{"type":"explore","player":1,"zone":{"q":1,"r":0}}'"#;

/// Carry out actions and print the new galaxy; if one is refused, nothing is written
#[derive(Args)]
#[command(after_help = ACTIONS_HELP, group(ArgGroup::new("source").required(true)))]
pub(crate) struct Apply {
    #[command(flatten)]
    input: Input,
    /// An action, or a list of them; may be repeated
    #[arg(long, value_name = "JSON", group = "source")]
    action: Vec<String>,
    /// A file with an action or a list of them, or - for standard input
    #[arg(long, value_name = "FILE", group = "source")]
    actions: Option<PathBuf>,
    /// The layout of the zone ids in the actions: regular, legacy or a file
    #[arg(long, value_name = "LAYOUT", default_value = "regular")]
    layout: PathBuf,
    /// Print JSON: {"outcomes", "galaxy"}, without the galaxy if that goes to --out; or {"refused"}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Applied {
        outcomes: &'a [Outcome],
        #[serde(skip_serializing_if = "Option::is_none")]
        galaxy: Option<&'a Galaxy>,
    },
    Refused {
        refused: Refusal<'a>,
    },
}

#[derive(Serialize)]
struct Refusal<'a> {
    index: usize,
    #[serde(flatten)]
    error: &'a ActionError,
}

impl Apply {
    pub(crate) fn run(&self) -> Done {
        let files = Files::default().inputs(&self.actions).inputs([&self.layout]);
        files.update(&self.input.path, self.output.path()).check()?;
        let mut galaxy = self.input.galaxy()?;
        let actions = self.actions()?;
        let mut outcomes = Vec::new();
        for (index, &action) in actions.iter().enumerate() {
            let outcome = galaxy.apply(action);
            outcomes.push(outcome.map_err(|error| self.refuse(index, actions.len(), &error))?);
        }
        if !self.json {
            self.output.update(&self.input, &galaxy)?;
            outcomes.into_iter().flat_map(describe).for_each(cli::message);
            return Ok(());
        }
        let to_file = self.output.out.as_deref().is_some_and(|out| !cli::is_stream(out));
        if to_file {
            self.output.update(&self.input, &galaxy)?;
        }
        let galaxy = (!to_file).then_some(&galaxy);
        cli::print(json::to_string(&Answer::Applied { outcomes: &outcomes, galaxy }))
    }

    fn actions(&self) -> Result<Vec<Action>, Failure> {
        let layout = io::layout(&self.layout, self.input.strict)?;
        let parse = |json: Vec<u8>| {
            Action::list_from_json_in(json, &layout).map(|list| (list, Default::default()))
        };
        let mut actions = Vec::new();
        for json in &self.action {
            actions.extend(cli::accept("--action".as_ref(), true, parse(json.clone().into()))?);
        }
        if let Some(path) = &self.actions {
            actions.extend(cli::load(path, MAX_BYTES, true, parse)?);
        }
        Ok(actions)
    }

    fn refuse(&self, index: usize, all: usize, error: &ActionError) -> Failure {
        if self.json {
            let refused = Refusal { index, error };
            // The refusal is the failure to report, whether or not it could be printed too.
            let _ = cli::print(json::to_string(&Answer::Refused { refused }));
        }
        match all {
            1 => Failure::input(error),
            _ => Failure::input(format_args!(
                "action {} of {all}: {error}; none was applied",
                index + 1
            )),
        }
    }
}

fn describe(outcome: Outcome) -> impl Iterator<Item = String> {
    let cubes = outcome.returned_cubes.iter();
    let cubes = cubes.map(|(square, count)| format!("cubes returned from {square}: {count}"));
    let lines = [
        outcome.reshuffled.then(|| "reshuffled the discards".to_owned()),
        outcome.drawn.map(|draw| format!("drew {draw}")),
        outcome.took_discovery.then(|| "the explorer takes the discovery".to_owned()),
        outcome
            .amended
            .map(|tile| format!("in this galaxy, tile {tile} now has the wormholes given")),
    ];
    lines.into_iter().flatten().chain(cubes)
}

/// Take back the latest actions and print the galaxy as it was
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map undo game.json --steps 2 --out game.json")]
pub(crate) struct Undo {
    #[command(flatten)]
    input: Input,
    /// How many actions to take back
    #[arg(long, value_name = "N", default_value_t = 1)]
    steps: usize,
    #[command(flatten)]
    output: Output,
}

impl Undo {
    pub(crate) fn run(&self) -> Done {
        Files::default().update(&self.input.path, self.output.path()).check()?;
        let mut galaxy = self.input.galaxy()?;
        match std::iter::from_fn(|| galaxy.undo()).take(self.steps).count() {
            undone if undone == self.steps => self.output.update(&self.input, &galaxy),
            0 => Err(Failure::input("there is nothing to undo")),
            undone => Err(Failure::input(format_args!(
                "cannot undo {} actions: the history has {undone}",
                self.steps
            ))),
        }
    }
}

/// Print what the players know: no stack order, reputation values, random state or history
///
/// `actions`, `odds`, `reach`, `battle`, `tally`, `render`, `check` and `deal` take a view in place of
/// a galaxy.
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map view game.json --out view.json")]
pub(crate) struct Show {
    #[command(flatten)]
    input: Input,
    /// Show the values of this player's own reputation tiles
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    player: Option<i64>,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        self.output.text(self.input.state()?.seen_by(self.player)?.to_json())
    }
}

/// Deal a whole galaxy from a view, or from a galaxy's view, with the hidden tiles shuffled anew
#[derive(Args)]
#[command(
    after_help = "Example:\n  eclipse-map view game.json | eclipse-map deal - --seed 99 --out guess.json"
)]
pub(crate) struct Deal {
    #[command(flatten)]
    input: Input,
    /// The same seed gives the same galaxy [default: one from the system, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    output: Output,
}

impl Deal {
    pub(crate) fn run(&self) -> Done {
        Files::default().inputs([&self.input.path]).outputs([self.output.path()]).check()?;
        // An earlier deal that nobody has played in is only a guess.
        self.output.force.spare(self.output.path(), |old| old.history().next().is_none())?;
        let (view, seed) = (self.input.view()?, self.seed.map_or_else(cli::system_seed, Ok)?);
        if self.seed.is_none() {
            cli::message(format_args!("dealt with --seed {seed}"));
        }
        self.output.text(view.deal(seed).to_json())
    }
}

/// Draw a galaxy or a view as SVG
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map render game.json --svg game.svg --player 1")]
pub(crate) struct Render {
    #[command(flatten)]
    input: Input,
    /// Write the picture to this file instead of standard output
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Outline the zones that this player can explore
    #[arg(long, visible_alias = "zones", value_name = "N", allow_negative_numbers = true)]
    player: Option<i64>,
    #[command(flatten)]
    force: Force,
}

impl Render {
    pub(crate) fn run(&self) -> Done {
        Files::default().inputs([&self.input.path]).outputs(&self.svg).check()?;
        self.svg.iter().try_for_each(|svg| self.force.spare(svg, |_| false))?;
        let view = self.input.view()?;
        let mut options = SvgOptions::new().with_ids();
        if let Some(number) = self.player {
            options = options.with_explorable_zones(io::player(&view, number)?);
        }
        cli::output(self.svg.as_deref(), view.to_svg_with(&options))
    }
}
