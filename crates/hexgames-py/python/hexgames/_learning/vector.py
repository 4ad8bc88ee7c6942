"""The Gymnasium vector environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .._core import Batch, Battle, Encoding, Scenario
from .._errors import warn_of_options
from .._types import Json, Source
from .arrays import Observation, observation, observation_space


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Battles against a built-in player, as a Gymnasium vector environment that is stepped in Rust.

    A step is one command in each battle. Action 0 ends the learner's turn, and the opponent plays
    its own within that step. A win's reward is 1 and a loss's -1. The step after a battle's end
    ignores its action, and starts another. Battle `i` has the seed `seed + i`, and each that
    follows it `num_envs` more. Until a seed is given, each `reset()` takes one from the system.
    `battle(i).seed` tells it. `scenario` and `max_rounds` are as for `env`.
    """

    __module__ = "hexgames.knights"

    metadata = {  # noqa: RUF012
        "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP
    }

    def __init__(
        self,
        num_envs: int,
        scenario: Scenario | Source | None = None,
        *,
        opponent: str = "greedy",
        player: int = 1,
        seed: int | None = None,
        max_rounds: int | None = None,
    ) -> None:
        self._encoding = Encoding(scenario, max_rounds)
        self._batch = Batch(self._encoding, num_envs, player, opponent, seed)
        self.num_envs = self._batch.count
        actions = self._encoding.action_count
        self.single_observation_space = observation_space(self._encoding)
        self.single_action_space = spaces.Discrete(actions)
        self.observation_space = observation_space(self._encoding, self.num_envs)
        self.action_space = spaces.MultiDiscrete(np.full(self.num_envs, actions))

    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
        return self._encoding.planes

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """Starts every battle: from `seed`, or else with seeds that it has not played yet."""
        warn_of_options(options)
        buffers = self._batch.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return observation(self._encoding, buffers, self.num_envs), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Json]:
        """Carries out one command in each battle. If any is masked it raises, and none is."""
        buffers, rewards, ended = self._batch.step(actions)
        return (
            observation(self._encoding, buffers, self.num_envs),
            np.array(rewards, np.float32),
            np.array(ended),
            np.zeros(self.num_envs, np.bool_),
            {},
        )

    def battle(self, index: int) -> Battle:
        """A copy of one of the battles, to look at or to save."""
        return self._batch.battle(index)
