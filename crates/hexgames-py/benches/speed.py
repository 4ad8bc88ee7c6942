"""Times the package beside PettingZoo's chess and beside Rust: `cargo xtask python --bench`.

The jobs take turns on one thread, and each one's best round counts.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
from pettingzoo.classic import chess_v6

from hexgames import canal, knights

ROUNDS = 5


def aec_step(env: Any, steps: int) -> float:
    """Seconds for `last()`, a choice from its mask, and `step()`."""
    rng, started = np.random.default_rng(1), perf_counter()
    env.reset(seed=1)
    for _ in range(steps):
        observation, _, is_over, is_cut, _ = env.last()
        if is_over or is_cut:
            env.reset()
            continue
        legal = np.flatnonzero(observation["action_mask"])
        env.step(legal[rng.integers(len(legal))])
    return (perf_counter() - started) / steps


def vector_command(steps: int = 250) -> float:
    """Seconds for one command of either side. The learner's have an observation and a mask."""
    envs, rng = knights.VectorEnv(256, opponent="random"), np.random.default_rng(1)
    masks = envs.reset()[0]["action_mask"]
    started = perf_counter()
    for _ in range(steps):
        legal = np.flatnonzero(masks.view(bool))
        bounds = np.searchsorted(legal, np.arange(envs.num_envs + 1) * masks.shape[1])
        actions = legal[rng.integers(bounds[:-1], bounds[1:])] % masks.shape[1]
        masks = envs.step(actions)[0]["action_mask"]
    seconds = perf_counter() - started
    saves = (json.loads(envs.battle(index).to_json()) for index in range(envs.num_envs))
    return seconds / sum(len(save["log"]) for save in saves)


def generate(tiles: str, read: Callable[[canal.Map], int]) -> float:
    """Seconds for one map with its cells read, from a set's name and a dict."""

    def once(seed: int) -> float:
        started = perf_counter()
        read(canal.generate(tiles, {"width": 128, "height": 128, "seed": seed}))
        return perf_counter() - started

    return sum(min(once(seed) for _ in range(5)) for seed in range(1, 6)) / 5


def packed_cells(made: canal.Map) -> int:
    """The sum of the rotations, through numpy."""
    return int(np.frombuffer(made.packed_cells(), np.int32)[3::5].sum())


def cells(made: canal.Map) -> int:
    """The same through a dict for each cell."""
    return sum(cell["rotation"] for cell in made.cells())


def native(*words: str) -> float:
    """Seconds for the same job in Rust."""
    return float(subprocess.check_output([sys.argv[1], *words]))


def compare(work: str, ours: Callable[[], float], beside: str, theirs: Callable[[], float]) -> None:
    """Prints a row of the table."""
    own, other = np.min([(ours(), theirs()) for _ in range(ROUNDS)], axis=0) * 1e6
    print(f"| {work} | {own:,.1f} µs | {beside} | {other:,.1f} µs | {own / other:.3f} |")


if __name__ == "__main__":
    print("| work | ours | beside | its time | ratio of times |\n|---|--:|---|--:|--:|")
    ours, chess = partial(aec_step, knights.env(), 5000), partial(aec_step, chess_v6.env(), 500)
    compare("a step of `knights.env()`", ours, "a step of `chess_v6`", chess)
    compare("a command in `VectorEnv(256)`", vector_command, "random play in Rust", native)
    for name in ("countryside", "waterways", "v0"):
        for read in (packed_cells, cells):
            work = f"`canal.generate` and `{read.__name__}`, {name}"
            compare(work, partial(generate, name, read), "the Rust call", partial(native, name))
