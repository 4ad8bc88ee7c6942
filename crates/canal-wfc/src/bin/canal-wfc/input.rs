//! Loading tile sets, configs and maps.

use std::path::{Path, PathBuf};

use canal_wfc::{
    Code, Config, GenerateError, Map, Orientation, Problem, Report, Shape, Solver, TileSet, World,
    WorldError, Wrap,
};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::{self, MAX_BYTES, MAX_BYTES_LARGE};

use crate::args::{Request, Window};

/// A shipped set by its name, or else a file.
pub(crate) fn tiles(source: &Path, strict: bool) -> Result<TileSet, Failure> {
    let name = source.to_string_lossy();
    if let Some(tiles) = TileSet::shipped(&name) {
        return Ok(tiles);
    }
    if !cli::is_stream(source) && !source.exists() && source.extension().is_none() {
        let near = json::nearest(&name, TileSet::SHIPPED.iter().copied());
        let hint = near.map_or(String::new(), |near| format!("; did you mean \"{near}\"?"));
        let (name, shipped) = (cli::name_of(source), TileSet::SHIPPED.join(", "));
        return Err(Failure::input(format_args!(
            "{name} is neither a file nor a shipped set ({shipped}){hint}"
        )));
    }
    cli::load(source, MAX_BYTES, strict, TileSet::from_json_with_warnings)
}

pub(crate) fn map(path: &Path, strict: bool) -> Result<Map, Failure> {
    cli::load(path, MAX_BYTES_LARGE, strict, Map::from_json_with_warnings)
}

/// The pins and biomes for redoing an area of `map`.
pub(crate) fn patch(path: &Path, map: &Map, strict: bool) -> Result<Config, Failure> {
    let on_map =
        |config: Config| config.with_shape(map.config().shape()).with_wrap(map.config().wrap());
    cli::load(path, MAX_BYTES, strict, |bytes| Config::from_json_for(map.tileset(), bytes, on_map))
}

/// A whole config for the tiles of `map`.
pub(crate) fn whole(path: &Path, map: &Map, strict: bool) -> Result<Config, Failure> {
    cli::load(path, MAX_BYTES, strict, |bytes| Config::from_json_for(map.tileset(), bytes, |it| it))
}

/// Problems that have no line in a file, each under its key.
pub(crate) fn refusal(report: &Report) -> Failure {
    let word = |problem: &Problem| match problem.path().trim_start_matches(['$', '.']) {
        "" => problem.message().to_owned(),
        side @ ("width" | "height") if problem.code() == Code::OutOfRange => {
            format!("expected a {side} from 1 to {} cells", Shape::MAX_SIDE)
        }
        key => format!("{key}: {}", problem.message()),
    };
    Failure::input(report.errors().map(word).collect::<Vec<_>>().join("; "))
}

/// Why there is no map, in the set's own words.
pub(crate) fn failure(error: GenerateError, tiles: &TileSet) -> Failure {
    match error {
        GenerateError::Invalid(report) => refusal(&report),
        error => Failure::input(error.explain(tiles)),
    }
}

/// The tile set's file, unless it is a shipped one.
pub(crate) fn file_of(tiles: &Path) -> Option<&Path> {
    Some(tiles).filter(|name| !TileSet::SHIPPED.contains(&&*name.to_string_lossy()))
}

/// What `--tiles` and `--config` give, before the config is checked against the tiles.
pub(crate) struct Setup {
    /// A shipped set's name, or a file.
    pub(crate) source: PathBuf,
    pub(crate) tiles: TileSet,
    config: Option<(PathBuf, Vec<u8>)>,
    strict: bool,
}

impl Setup {
    /// The tiles are those of the flag, or else of the config, or else the `usual` ones.
    fn read(
        flag: Option<&Path>,
        config: Option<&Path>,
        usual: &str,
        strict: bool,
    ) -> Result<Self, Failure> {
        Files::default().inputs(flag).inputs(config).check()?;
        let read =
            |path: &Path| cli::read_file(path, MAX_BYTES).map(|bytes| (path.to_owned(), bytes));
        let config = config.map(read).transpose()?;
        let named = config.as_ref().and_then(|(path, bytes)| {
            let peek = |root: json::Node<'_>| Some(root.peek("tiles")?.as_text()?.to_owned());
            let (name, _) = json::load(bytes, MAX_BYTES, peek).ok()?;
            let file = file_of(Path::new(&name))
                .map(|_| path.with_file_name(".").join(name.replace('\\', "/")));
            Some(file.map_or(name.into(), |file| file.components().collect()))
        });
        let source = flag.map(Path::to_owned).or(named).unwrap_or(usual.into());
        Ok(Self { tiles: tiles(&source, strict)?, source, config, strict })
    }

    /// The files that were read.
    pub(crate) fn files(&self) -> Files {
        Files::default()
            .inputs(file_of(&self.source))
            .inputs(self.config.iter().map(|(path, _)| path))
    }

    fn config(
        &self,
        load: impl FnOnce(&[u8]) -> Result<(Config, Report), Report>,
    ) -> Result<Option<Config>, Failure> {
        self.config
            .as_ref()
            .map(|(path, bytes)| cli::accept(path, self.strict, load(bytes)))
            .transpose()
    }
}

impl Window {
    pub(crate) fn setup(&self, strict: bool) -> Result<Setup, Failure> {
        Setup::read(self.tiles.as_deref(), self.config.as_deref(), "countryside", strict)
    }

    pub(crate) fn world(&self, setup: &Setup) -> Result<World, Failure> {
        let config = setup.config(|bytes| Config::from_json_for_world(&setup.tiles, bytes))?;
        let config = self.seed.into_iter().fold(config.unwrap_or_default(), Config::with_seed);
        let kept = self.keep.iter().map(|path| map(path, setup.strict));
        World::keeping(&setup.tiles, &config, &kept.collect::<Result<Vec<Map>, Failure>>()?)
            .map_err(|error| match error {
                WorldError::Invalid(report) => refusal(&report),
                error => error.into(),
            })
    }
}

impl Request {
    pub(crate) fn setup(&self, strict: bool) -> Result<Setup, Failure> {
        Setup::read(self.tiles.as_deref(), self.config.as_deref(), "waterways", strict)
    }

    /// `flat` is whether the exports have flat-top hexes.
    pub(crate) fn solver(&self, setup: &Setup, flat: bool) -> Result<Solver, Failure> {
        let flat = flat || setup.tiles.orientation() == Orientation::Flat;
        let (tiles, apply) = (&setup.tiles, |config| self.apply(&setup.tiles, config, flat));
        let config = setup.config(|bytes| Config::from_json_for(tiles, bytes, apply))?;
        // Whatever a file could get wrong has been reported, so these are about the flags.
        Solver::new(tiles, &config.unwrap_or_else(|| apply(Config::default())))
            .map_err(|report| refusal(&report))
    }

    /// Sets only what a flag gives, so that the rest is left to the set's defaults.
    fn apply(&self, tiles: &TileSet, mut config: Config, flat: bool) -> Config {
        let given = config.resolved(tiles);
        let usual = (given.shape().width(), given.shape().height());
        // A config's cells are in its own shape, so only --size may change that.
        let stands_up = flat && self.wrap.unwrap_or(given.wrap()) == Wrap::None;
        let is_free = self.config.is_none() && matches!(given.shape(), Shape::Rectangle { .. });
        if let Some((width, height)) = self.size.or((stands_up && is_free).then_some(usual)) {
            config = config.with_shape(match given.shape() {
                Shape::Parallelogram { .. } => Shape::parallelogram(width, height),
                Shape::FlatRectangle { .. } => Shape::flat_rectangle(width, height),
                _ if stands_up => Shape::flat_rectangle(width, height),
                _ => Shape::rectangle(width, height),
            });
        }
        let config = self.radius.map(Shape::hexagon).into_iter().fold(config, Config::with_shape);
        let config = self.strategy.into_iter().fold(config, Config::with_strategy);
        let config = self.max_attempts.into_iter().fold(config, Config::with_max_attempts);
        let config = self.levels.into_iter().fold(config, Config::with_levels);
        let config = self.wrap.into_iter().fold(config, Config::with_wrap);
        let mut config =
            self.min_path_length.into_iter().fold(config, Config::with_min_path_length);
        if !self.waypoint.is_empty() {
            config = config.with_waypoints(self.waypoint.iter().copied());
        }
        if self.no_path {
            config = config.with_require_entry_exit_path(false);
        }
        if self.no_rules { config.without_rules() } else { config }
    }
}
