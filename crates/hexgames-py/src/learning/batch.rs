//! Many battles, stepped together.

use hexgames_calls::{Refusal, Within, system_seed};
use hexgeo_files::form::Path;
use hexgeo_files::{Code, json};
use knights_tactics::{AiKind, Player};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyRange, PyTuple};

use super::encoder::{Encoder, masked};
use super::episode::{Change, Episode, Report, Row, Saved, Setup};
use super::workers::share;
use crate::argument::read;
use crate::error::Result;
use crate::handle::Handle;
use crate::values::Value;
use crate::waiting::Watch;

const MAX_BATTLES: u32 = 1 << 16;
const MAX_THREADS: u32 = 256;
/// The most battles that a thread takes at a time.
const MOST_IN_A_JOB: usize = 4;

/// The observation, the rewards, which episodes have ended, and `info`.
type Results<'py> = (Bound<'py, PyDict>, Value<'py>, Value<'py>, Bound<'py, PyDict>);

/// The arguments of the constructor.
type Arguments = (Encoder, usize, u32, Option<String>, Option<u64>, usize);

/// The battles of a `VectorEnv`.
#[pyclass(module = "hexgames._core")]
pub(crate) struct Batch {
    setup: Setup,
    /// The number of battles.
    #[pyo3(get)]
    count: usize,
    threads: usize,
    /// The first seed that was last given, if any has been.
    seed: Option<u64>,
    /// Empty until a reset, and after a step that was interrupted.
    episodes: Vec<Option<Episode>>,
}

/// An array that is yet to be written. Each thread clears its own rows, while they are in its cache.
fn empty<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

fn column<'py, T: Element>(
    py: Python<'py>,
    reports: &[Report],
    value: impl Fn(&Report) -> T,
) -> Value<'py> {
    PyArray1::from_slice(py, &Vec::from_iter(reports.iter().map(value))).into_any()
}

/// With a mask for each key, as Gymnasium's vector wrappers expect.
fn info<'py>(py: Python<'py>, reports: &[Report]) -> PyResult<Bound<'py, PyDict>> {
    let rewards = Vec::from_iter(reports.iter().flat_map(|it| it.rewards));
    let (info, everywhere) = (PyDict::new(py), column(py, reports, |_| true));
    let whole = |value: fn(&Report) -> u32| column(py, reports, |it| i64::from(value(it)));
    macro_rules! entries {
        ($($key:literal => $value:expr),+) => {$(
            info.set_item(pyo3::intern!(py, $key), $value)?;
            info.set_item(pyo3::intern!(py, concat!("_", $key)), &everywhere)?;
        )+};
    }
    entries!(
        "player" => whole(|it| it.side as u32 + 1),
        "rewards" => PyArray1::from_slice(py, &rewards).reshape([reports.len(), 2])?,
        "soldiers_dealt" => whole(|it| it.losses[1 - it.side].soldiers),
        "soldiers_lost" => whole(|it| it.losses[it.side].soldiers),
        "castle_dealt" => whole(|it| it.losses[1 - it.side].castle_health),
        "castle_lost" => whole(|it| it.losses[it.side].castle_health)
    );
    Ok(info)
}

impl Batch {
    /// Changes each episode, and observes it. The episodes are kept only if all goes well.
    fn advance<'py>(&mut self, py: Python<'py>, changes: &[Change]) -> Result<Results<'py>> {
        let mut episodes = std::mem::take(&mut self.episodes);
        episodes.resize_with(self.count, || None);
        let (setup, count, encoder) = (&self.setup, self.count, &self.setup.encoder);
        let ((depth, height, width), actions) = (encoder.shape(), encoder.actions.count());
        let planes = empty::<u8>(py, &[count, depth, height, width])?;
        let masks = empty::<i8>(py, &[count, actions])?;
        let mut reports = vec![Report::default(); count];
        {
            let (mut planes, mut masks) = (planes.readwrite(), masks.readwrite());
            let (bytes, each) = (encoder.plane_bytes(), (count / self.threads).min(MOST_IN_A_JOB));
            let planes = planes.as_slice_mut().expect("it is new").chunks_mut(each * bytes);
            let masks = masks.as_slice_mut().expect("it is new").chunks_mut(each * actions);
            let inputs = episodes.chunks_mut(each).zip(changes.chunks(each));
            let jobs = inputs.zip(planes.zip(masks).zip(reports.chunks_mut(each)));
            Watch::over(py, |watch| {
                share(
                    jobs,
                    self.threads,
                    watch,
                    |(inputs, ((planes, masks), reports)), spare, poll| {
                        let rows =
                            planes.chunks_mut(bytes).zip(masks.chunks_mut(actions)).zip(reports);
                        let mut rows = inputs.0.iter_mut().zip(inputs.1).zip(rows);
                        rows.try_for_each(|((episode, &change), ((planes, mask), report))| {
                            Episode::advance(
                                episode,
                                change,
                                setup,
                                Row { planes, mask, report, spare },
                                poll,
                            )
                        })
                    },
                )
            })??;
        }
        self.episodes = episodes;
        let observation = PyDict::new(py);
        observation.set_item(pyo3::intern!(py, "observation"), planes)?;
        observation.set_item(pyo3::intern!(py, "action_mask"), masks)?;
        let rewards = column(py, &reports, |it| it.rewards[it.side]);
        Ok((observation, rewards, column(py, &reports, |it| it.has_ended), info(py, &reports)?))
    }

    fn episodes(&self) -> Result<impl Iterator<Item = &Episode>> {
        let message = "call reset() for every battle first, and again after an interrupted step";
        (!self.episodes.is_empty())
            .then(|| self.episodes.iter().flatten())
            .ok_or_else(|| Refusal::new("needs_reset", message).into())
    }

    /// The seed of the battle that follows this one in its row.
    fn next_seed(&self, episode: &Episode) -> u64 {
        episode.playout.seed().wrapping_add(self.count as u64)
    }

    fn check_length(&self, name: &str, length: usize) -> Result<()> {
        if length != self.count {
            let message = format_args!("expected {} of them, found {length}", self.count);
            return Err(Refusal::of_argument(name, Code::OutOfRange, message).into());
        }
        Ok(())
    }

    fn read_actions(&self, actions: &Value<'_>) -> Result<Vec<u32>> {
        let array = actions.cast::<PyArray1<i64>>().ok().and_then(|array| array.to_vec().ok());
        let plain = array.and_then(|it| it.into_iter().map(|it| it.try_into().ok()).collect());
        let actions = plain.map_or_else(|| read::<Vec<u32>>("actions", actions), Ok)?;
        self.check_length("actions", actions.len())?;
        Ok(actions)
    }

    /// Each row's seed, where it was given one.
    fn read_seeds(&self, seed: &Value<'_>) -> Result<Vec<Option<u64>>> {
        let is_list = seed.is_instance_of::<PyList>()
            || seed.is_instance_of::<PyTuple>()
            || seed.is_instance_of::<PyRange>()
            || seed.cast::<PyUntypedArray>().is_ok_and(|array| array.ndim() > 0);
        if is_list {
            self.check_length("seed", seed.len().unwrap_or(usize::MAX))?;
            return seed.try_iter()?.map(|seed| read("seed", &seed?)).collect();
        }
        let first = read::<Option<u64>>("seed", seed)?;
        Ok((0..self.count as u64).map(|row| first.map(|it| it.wrapping_add(row))).collect())
    }

    /// The first of the seeds for a reset that is given none.
    fn unplayed_seed(&self) -> Result<u64> {
        let Some(first) = self.seed else { return Ok(system_seed()?) };
        let latest = self.episodes.iter().flatten().map(|it| it.playout.seed()).max();
        Ok(latest.map_or(first, |latest| latest.wrapping_add(1)))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        encoder: &Encoder,
        count: &Value<'_>,
        player: &Value<'_>,
        opponent: &Value<'_>,
        seed: &Value<'_>,
        threads: &Value<'_>,
    ) -> Result<Self> {
        let count = read::<Within<1, MAX_BATTLES>>("num_envs", count)?.0 as usize;
        let threads = count.min(read::<Within<1, MAX_THREADS>>("threads", threads)?.0 as usize);
        let (player, seed) = (read("player", player)?, read("seed", seed)?);
        let opponent = read::<Option<AiKind>>("opponent", opponent)?;
        if opponent.is_none() && player != Player::One {
            let message = "in self-play you play both sides, so leave it out or name an opponent";
            return Err(Refusal::of_argument("player", Code::Unused, message).into());
        }
        encoder.check_room("num_envs", count)?;
        let setup = Setup::new(encoder, opponent.map(|opponent| (player, opponent)))?;
        Ok(Self { setup, count, threads, seed, episodes: Vec::new() })
    }

    /// Starts every battle, or those where `mask` is true.
    fn reset<'py>(&mut self, seed: &Value<'py>, mask: &Value<'py>) -> Result<Results<'py>> {
        let seeds = self.read_seeds(seed)?;
        let mask = read::<Option<Vec<bool>>>("reset_mask", mask)?;
        mask.iter().try_for_each(|mask| self.check_length("reset_mask", mask.len()))?;
        let changes: Vec<Change> = match mask {
            Some(mask) if mask.contains(&false) || !self.episodes.is_empty() => {
                let rows = self.episodes()?.zip(&seeds).zip(mask);
                let change = |((episode, seed), is_reset): ((_, &Option<u64>), _)| match is_reset {
                    true => Change::Start(seed.unwrap_or_else(|| self.next_seed(episode))),
                    false => Change::Nothing,
                };
                rows.map(change).collect()
            }
            _ => {
                let first = self.unplayed_seed()?;
                let seeds =
                    (0..).zip(&seeds).map(|(row, it)| it.unwrap_or(first.wrapping_add(row)));
                seeds.map(Change::Start).collect()
            }
        };
        self.seed = seeds.into_iter().flatten().next().or(self.seed);
        self.advance(seed.py(), &changes)
    }

    /// Carries out one action in each battle, or none if any is masked.
    fn step<'py>(&mut self, actions: &Value<'py>) -> Result<Results<'py>> {
        let rows = self.episodes()?.zip(self.read_actions(actions)?).enumerate();
        let changes = rows.map(|(row, (episode, action))| {
            let refuse = || masked("actions", Path::default().index(row), action as usize);
            episode.change_for(action, self.next_seed(episode)).ok_or_else(refuse)
        });
        let changes = changes.collect::<Result<Vec<_>>>()?;
        self.advance(actions.py(), &changes)
    }

    /// A copy of one battle.
    fn battle<'py>(&self, index: &Value<'py>) -> Result<Value<'py>> {
        let (py, index) = (index.py(), read::<u32>("index", index)?);
        let message =
            format_args!("expected a whole number from 0 to {}, found {index}", self.count - 1);
        let episode = self.episodes()?.nth(index as usize);
        let episode =
            episode.ok_or_else(|| Refusal::of_argument("index", Code::OutOfRange, message))?;
        Ok(Handle::wrap(py, episode.playout.to_battle()?)?)
    }

    fn __getnewargs__(&self) -> Arguments {
        let (player, opponent) = self.setup.seats.unzip();
        let (player, opponent) =
            (player.map_or(1, Player::number), opponent.map(|it| it.to_string()));
        (self.setup.encoder.clone(), self.count, player, opponent, self.seed, self.threads)
    }

    fn __getstate__(&self) -> String {
        json::to_line(&Vec::from_iter(self.episodes.iter().flatten().map(Episode::save)))
    }

    fn __setstate__(&mut self, state: &str) -> Result<()> {
        let saved = serde_json::from_str::<Vec<Saved>>(state).ok();
        let saved = saved.filter(|saved| saved.is_empty() || saved.len() == self.count);
        let saved = saved.ok_or_else(|| Refusal::new("failed", "the pickle is damaged"))?;
        let restored = saved.into_iter().map(|it| Episode::restore(&self.setup, it).map(Some));
        self.episodes = restored.collect::<Result<_>>()?;
        Ok(())
    }
}
