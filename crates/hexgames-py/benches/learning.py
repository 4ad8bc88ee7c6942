"""Times the learning environments beside Rust, an earlier release, pgx and PettingZoo's chess.

Python on one thread is timed in processor time. Rust and two threads are timed by the clock, which
needs an idle machine. The jobs of a row take turns, and each one's best round counts.
"""

import argparse
import os
import subprocess
import sys
import timeit
import zlib
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from time import perf_counter, process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexgames import knights

BATTLES, STEPS = 256, 250

Job = Callable[[], float]


def any_legal(masks: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int64]:
    """A random action for each row."""
    legal = np.flatnonzero(masks.view(bool))
    bounds = np.searchsorted(legal, np.arange(len(masks) + 1) * masks.shape[1])
    return legal[rng.integers(bounds[:-1], bounds[1:])] % masks.shape[1]


def vector_step(scenario: str = "default", clock: Job = process_time, **options: Any) -> float:
    """Seconds in `step` for one battle, with its observation and mask. The choice is not timed."""
    envs, rng = knights.VectorEnv(BATTLES, scenario, seed=1, **options), np.random.default_rng(1)
    observation, seconds = envs.reset()[0], 0.0
    for _ in range(STEPS):
        actions = any_legal(observation["action_mask"], rng)
        started = clock()
        observation = envs.step(actions)[0]
        seconds += clock() - started
    return seconds / STEPS / BATTLES


def checksum(threads: int) -> int:
    """Of all that some steps give, episodes' ends included."""
    envs = knights.VectorEnv(BATTLES, opponent="random", seed=1, max_rounds=2, threads=threads)
    observation, rng, total = envs.reset()[0], np.random.default_rng(1), 0
    for _ in range(50):
        observation, *arrays, info = envs.step(any_legal(observation["action_mask"], rng))
        for array in (*observation.values(), *arrays, *info.values()):
            total = zlib.crc32(array, total)
    return total


def pgx_step(game: str, steps: int = 40) -> float:
    """The same as `vector_step` for one of pgx's games, compiled for a batch, on one core."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    import jax
    import pgx

    env, rng = pgx.make(game), np.random.default_rng(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(1), BATTLES))
    step, times = jax.jit(jax.vmap(env.step)), []
    for _ in range(steps):
        actions = any_legal(np.asarray(state.legal_action_mask), rng).astype(np.int32)
        started = process_time()
        state = jax.block_until_ready(step(state, actions))
        times.append(process_time() - started)
    # The first step compiles.
    return float(np.median(times[1:])) / BATTLES


def aec_step(env: Any, steps: int) -> float:
    """Seconds for `last()`, a choice from its mask, and `step()`."""
    rng, started = np.random.default_rng(1), process_time()
    env.reset(seed=1)
    for _ in range(steps):
        observation, _, is_over, is_cut, _ = env.last()
        if is_over or is_cut:
            env.reset()
            continue
        legal = np.flatnonzero(observation["action_mask"])
        env.step(legal[rng.integers(len(legal))])
    return (process_time() - started) / steps


def legal_actions() -> float:
    """Seconds to list those of a state that is imagined from the default battle's opening."""
    call = partial(knights.Encoder().legal_actions, knights.Battle(seed=1).imagine(1, seed=1))
    return min(timeit.repeat(call, timer=process_time, number=1000, repeat=20)) / 1000


def printed(*command: str, **environment: str) -> float:
    """The number that another process prints."""
    return float(subprocess.check_output(command, env=os.environ | environment))


def compare(work: str, ours: Job, beside: str, theirs: Job, rounds: int = 3) -> None:
    """Prints a row of the table."""
    own, other = np.min([(ours(), theirs()) for _ in range(rounds)], axis=0) * 1e6
    row = f"| {work} | {own:,.2f} µs | {beside} | {other:,.2f} µs | {other / own:.2f}× |"  # noqa: RUF001
    print(row, flush=True)


def table(rust: str | None, release: str | None, has_peers: bool) -> None:
    """Prints the rows whose other side is at hand."""
    print("| work | ours | beside | its time | our speed |\n|---|--:|---|--:|--:|")
    against_random = partial(vector_step, opponent="random")
    self_play = partial(vector_step, opponent=None)
    alone = (sys.executable, __file__, "--job")
    if release:
        old = partial(printed, *alone, "random", PYTHONPATH=release)
        compare("a step against `random`", against_random, "the same in the release", old)
        compare("a step of self-play", self_play, "the release against `random`", old)
    compare("self-play on `mirrored`", partial(self_play, "mirrored"), "on `default`", self_play)
    if checksum(threads=1) != checksum(threads=2):
        sys.exit("two threads gave other results than one")
    for work, job in (("against `random`", against_random), ("self-play", self_play)):
        one, two = (partial(job, clock=perf_counter, threads=threads) for threads in (1, 2))
        compare(f"{work}, two threads", two, "one thread", one)
    if rust:
        compare(
            "a step of self-play",
            self_play,
            "random play in Rust",
            partial(printed, rust, "random"),
        )
        compare(
            "`legal_actions(state)`",
            legal_actions,
            "the Rust call",
            partial(printed, rust, "legal"),
        )
    if has_peers and find_spec("pgx"):
        for game in ("chess", "go_9x9"):
            theirs = partial(printed, *alone, game)
            compare("a step of self-play", self_play, f"pgx's `{game}`", theirs, rounds=1)
    if has_peers and find_spec("chess") and find_spec("pygame"):
        from pettingzoo.classic import chess_v6

        ours, chess = partial(aec_step, knights.env(), 5000), partial(aec_step, chess_v6.env(), 500)
        compare("a step of `knights.env()`", ours, "PettingZoo's `chess_v6`", chess)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rust", help="the built example `play` of hexgames-calls")
    parser.add_argument("--release", help="a folder where an earlier release's wheel is installed")
    parser.add_argument("--no-peers", action="store_true", help="leave out pgx and PettingZoo")
    parser.add_argument("--job", help="print only the seconds of `random`, or of a game of pgx")
    given = parser.parse_args()
    if given.job:
        print(vector_step(opponent="random") if given.job == "random" else pgx_step(given.job))
    else:
        table(given.rust, given.release, not given.no_peers)
