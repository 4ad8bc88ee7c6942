//! Opening rules, scenarios and saves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json::{self, Outline};
use knights_tactics::{Battle, Battlefield, Deployment, Rules, Scenario};

use crate::showcase::Showcase;

/// The seed of a battle between AIs, when none is given.
const DEFAULT_SEED: u64 = 1;
/// What messages call a scenario that has no file.
pub(crate) const BUILT_IN: &str = "<built-in>";

/// The flags of every command.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// Play by these rules; keys that the file leaves out keep their standard values
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,
    /// Treat warnings, such as an unknown key, as errors
    #[arg(long)]
    pub(crate) strict: bool,
}

/// What a file says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Scenario,
    Save,
    Rules,
}

impl Kind {
    /// A file that is not JSON counts as a scenario, whose loader will say what is wrong, unless it
    /// starts as a save does: a cut-off save may be too large for that loader.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]);
        match Outline::of(bytes) {
            Ok(outline) if outline.is(Battle::FORMAT) => Self::Save,
            Ok(outline) if outline.is(Rules::FORMAT) => Self::Rules,
            Ok(outline) if outline.format().is_none() && outline.has("checksum") => Self::Save,
            Ok(outline) if outline.format().is_none() && is_all_rules(&outline, bytes) => {
                Self::Rules
            }
            Err(_) if head.contains(Battle::FORMAT) => Self::Save,
            _ => Self::Scenario,
        }
    }
}

/// A rules file need not name its format, but it has no units.
fn is_all_rules(outline: &Outline, bytes: &[u8]) -> bool {
    let sections = serde_json::to_value(Rules::standard()).unwrap_or_default();
    let keys = sections.as_object().into_iter().flat_map(|sections| sections.keys());
    let mut keys = keys.map(String::as_str).chain(["unit_types", "terrain_types", "routing"]);
    // A scenario has these too, but the keys of its "terrain" are not terrains.
    let is_shared = |key: &str| matches!(key, "terrain" | "version");
    let names_a_terrain = |root: json::Node<'_>| {
        let mut keys = root.peek("terrain")?.entries()?;
        Some(keys.any(|(key, _)| Rules::standard().terrain_type(key).is_some()))
    };
    // A tournament's standings have "unit_types".
    !outline.has("units")
        && !outline.has("a_wins")
        && (keys.any(|key| !is_shared(key) && outline.has(key))
            || json::load(bytes, json::MAX_BYTES, names_a_terrain).is_ok_and(|(does, _)| does))
}

pub(crate) enum Opened {
    Scenario(Scenario),
    Save(Box<Battle>),
}

impl Reading {
    /// The rules of `--rules`, or the standard ones.
    pub(crate) fn rules(&self) -> Result<Rules, Failure> {
        match &self.rules {
            Some(path) => {
                cli::load(path, json::MAX_BYTES, self.strict, Rules::from_json_with_warnings)
            }
            None => Ok(Rules::standard()),
        }
    }

    /// The files that the command reads.
    pub(crate) fn sources<'a>(&'a self, file: Option<&'a Path>) -> Vec<&'a Path> {
        file.into_iter().chain(self.rules.as_deref()).collect()
    }

    /// The bytes of a file that may be as large as a save, or else of the shipped scenario of that name.
    pub(crate) fn read(&self, file: &Path) -> Result<Vec<u8>, Failure> {
        if cli::is_stream(file) && self.rules.as_deref().is_some_and(cli::is_stream) {
            return Err(Failure::usage("only one file can come from standard input"));
        }
        let name = file.to_str().filter(|_| !file.is_file()).unwrap_or_default();
        if let Some(scenario) = Scenario::shipped(name) {
            return Ok(scenario.to_json().into_bytes());
        }
        match json::nearest(name, Scenario::SHIPPED.iter().copied()) {
            Some(near) if !name.is_empty() && !name.contains(['.', '/']) && !file.exists() => {
                Err(Failure::input(format_args!(
                    "cannot read {}: no file or shipped scenario has that name; did you mean {near}?",
                    cli::name_of(file)
                )))
            }
            _ => cli::read_file(file, json::MAX_BYTES_LARGE),
        }
    }

    fn built_in(&self, json: &str) -> Result<Opened, Failure> {
        let loaded = Scenario::from_json_with_rules(json, &self.rules()?);
        cli::accept(Path::new(BUILT_IN), self.strict, loaded).map(Opened::Scenario)
    }

    /// A scenario or a save.
    pub(crate) fn open(&self, path: &Path) -> Result<Opened, Failure> {
        let bytes = self.read(path)?;
        match Kind::of(&bytes) {
            Kind::Save => self.save(path, &bytes).map(|battle| Opened::Save(Box::new(battle))),
            Kind::Rules => Err(Failure::input(format_args!(
                "{} holds rules, not a battle; give it with --rules",
                cli::name_of(path)
            ))),
            Kind::Scenario => {
                let loaded = Scenario::from_json_with_rules(bytes, &self.rules()?);
                cli::accept(path, self.strict, loaded).map(Opened::Scenario)
            }
        }
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> Result<Battle, Failure> {
        let battle = cli::accept(path, self.strict, Battle::from_json_with_warnings(bytes))?;
        self.agree(&battle, &self.rules()?).map(|()| battle)
    }

    /// Refuses `--rules` that a save would have to ignore.
    pub(crate) fn agree(&self, save: &Battle, rules: &Rules) -> Result<(), Failure> {
        let scenario = save.scenario();
        // The scenario's own changes lay over them.
        let lay_below =
            || scenario.with_rules(rules).is_ok_and(|it| it.rules() == scenario.rules());
        if self.rules.is_some() && rules != scenario.rules() && !lay_below() {
            return Err(Failure::usage(
                "a save keeps the rules that it was played by, and these differ; drop --rules",
            ));
        }
        Ok(())
    }
}

/// Where a battle comes from.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// A scenario, a shipped one by name (convoy, bridge, relief, campaign-1), or a save to go on from [default: the built-in battle]
    #[arg(value_name = "SCENARIO|SAVE")]
    pub(crate) file: Option<PathBuf>,
    /// Use one of the built-in scenarios that each show a mechanic
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "mirrored"])]
    showcase: Option<Showcase>,
    /// Use the mirrored battlefield of this seed, as a tournament does
    #[arg(long, value_name = "SEED", conflicts_with = "file")]
    mirrored: Option<u64>,
    #[command(flatten)]
    carry: Carry,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// The flag of a campaign.
#[derive(clap::Args)]
pub(crate) struct Carry {
    /// Bring in the survivors of this earlier battle, by their units' keys; with several, the oldest first
    #[arg(long = "carry", value_name = "SAVE")]
    pub(crate) saves: Vec<PathBuf>,
}

impl Carry {
    /// The scenario with the survivors in it.
    pub(crate) fn bring_into(&self, opened: Opened, strict: bool) -> Result<Opened, Failure> {
        self.saves.iter().try_fold(opened, |opened, path| {
            let Opened::Scenario(scenario) = opened else {
                return Err(Failure::usage("a save has its armies already; drop --carry"));
            };
            let earlier =
                cli::load(path, json::MAX_BYTES_LARGE, strict, Battle::from_json_with_warnings)?;
            let name = cli::name_of(path);
            let keys = |it: &Scenario| {
                BTreeSet::from_iter(
                    it.units().iter().filter_map(Deployment::key).map(str::to_owned),
                )
            };
            let doubts = [
                (earlier.outcome().is_none(), "is not over; its units are carried as they stand"),
                (
                    keys(&scenario).is_disjoint(&keys(earlier.scenario())),
                    "has no unit with a \"key\" of this scenario's",
                ),
            ];
            for (_, doubt) in doubts.into_iter().filter(|&(holds, _)| holds) {
                if strict {
                    return Err(Failure::input(format_args!("the battle in {name} {doubt}")));
                }
                cli::message(format_args!("warning: the battle in {name} {doubt}"));
            }
            scenario.carrying(&earlier).map(Opened::Scenario).map_err(|report| {
                Failure::input(format_args!(
                    "the survivors of {name} cannot fight this battle:\n{report}"
                ))
            })
        })
    }
}

impl Source {
    pub(crate) fn open(&self) -> Result<Opened, Failure> {
        self.carry.bring_into(self.open_as_written()?, self.reading.strict)
    }

    fn open_as_written(&self) -> Result<Opened, Failure> {
        match (&self.file, self.showcase, self.mirrored) {
            (Some(path), ..) => self.reading.open(path),
            (_, Some(showcase), _) => self.reading.built_in(&showcase.json()),
            (.., Some(seed)) => {
                let battlefield = Battlefield::new().with_rules(&self.reading.rules()?);
                Ok(Opened::Scenario(battlefield.generate(seed)))
            }
            _ => self.reading.built_in(&Scenario::standard().to_json()),
        }
    }

    pub(crate) fn files(&self) -> Vec<&Path> {
        let carried = self.carry.saves.iter().map(PathBuf::as_path);
        self.reading.sources(self.file.as_deref()).into_iter().chain(carried).collect()
    }
}

/// The flags of the commands that play one battle.
#[derive(clap::Args)]
pub(crate) struct Setup {
    /// Seeds the dice and the AIs; a save keeps its own [default: 1 between AIs, or else a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// After this round, the greater share of soldiers left wins; no battle lasts over 10000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_rounds: Option<u32>,
    #[command(flatten)]
    pub(crate) source: Source,
}

/// A battle that is ready to play.
pub(crate) struct Started<'a> {
    pub(crate) battle: Battle,
    /// The save that it came from, which may be written over.
    pub(crate) save: Option<&'a Path>,
}

impl Setup {
    /// A new battle with a person in it gets dice that nobody can know, unless `--seed` says otherwise.
    pub(crate) fn start(&self, is_for_person: bool) -> Result<Started<'_>, Failure> {
        let (mut battle, save) = match self.source.open()? {
            Opened::Scenario(scenario) => {
                let seed = match self.seed {
                    Some(seed) => seed,
                    None if is_for_person => cli::system_seed()?,
                    None => DEFAULT_SEED,
                };
                (Battle::new(&scenario, seed), None)
            }
            Opened::Save(battle) if self.seed.is_some_and(|seed| seed != battle.seed()) => {
                return Err(Failure::usage(
                    "a save keeps its own seed, which differs; drop --seed",
                ));
            }
            Opened::Save(battle) => (*battle, self.source.file.as_deref()),
        };
        if let Some(rounds) = self.max_rounds
            && Some(rounds) != battle.scenario().round_limit()
        {
            battle.set_round_limit(rounds).map_err(|error| {
                Failure::input(format_args!("cannot apply --max-rounds {rounds}: {error}"))
            })?;
        }
        Ok(Started { battle, save })
    }

    /// [`start`](Self::start) for a command whose standard input carries orders.
    pub(crate) fn start_dialogue(&self, is_for_person: bool) -> Result<Started<'_>, Failure> {
        if self.source.files().into_iter().any(cli::is_stream) {
            return Err(Failure::usage("standard input carries the orders, so name a file, not -"));
        }
        self.start(is_for_person)
    }
}

/// The battle as it stands, or at its start.
impl From<Opened> for Battle {
    fn from(opened: Opened) -> Self {
        match opened {
            Opened::Scenario(scenario) => Self::new(&scenario, DEFAULT_SEED),
            Opened::Save(battle) => *battle,
        }
    }
}
