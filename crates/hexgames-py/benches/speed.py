"""Times a map of 128 by 128 beside Rust: `cargo xtask python --bench`.

The jobs take turns on one thread, and each one's best round counts.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np

from hexgames import canal

ROUNDS = 5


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
    for name in ("countryside", "waterways", "v0"):
        for read in (packed_cells, cells):
            work = f"`canal.generate` and `{read.__name__}`, {name}"
            compare(work, partial(generate, name, read), "the Rust call", partial(native, name))
