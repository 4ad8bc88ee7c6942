"""Another thread can send the signal only if the call lets go of the interpreter lock."""

import subprocess
import sys

import pytest

PROGRAM = """
import itertools, signal, threading
from hexgames import canal, knights

world, envs = canal.World("countryside"), knights.VectorEnv(1024, opponent="search", player=2)
threaded = knights.VectorEnv(1024, opponent="search", player=2, threads=2)
# A shell's background jobs start with the signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
results = []
try:
    # `extend` keeps a result even if the signal is noticed only once the call has returned.
    results.extend(itertools.starmap({}, [({})]))
except KeyboardInterrupt:
    print("interrupted", results)
"""


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("canal.generate", '"countryside", {"width": 1024, "height": 1024}'),
        ("world.region", "0, 0, 4096, 4096"),
        ("knights.tournament", '"greedy", "random", range(10**9)'),
        ("knights.Battle().play_out", '"search", "search"'),
        ("knights.VectorEnv.reset", "envs,"),
        ("knights.VectorEnv.reset", "threaded,"),
    ],
)
def test_ctrl_c_ends_a_long_call(call, arguments):
    program = PROGRAM.format(call, arguments)
    done = subprocess.run(
        [sys.executable, "-c", program], check=False, capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.returncode) == ("interrupted []\n", 0), done.stderr
