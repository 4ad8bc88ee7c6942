"""The Gymnasium vector environment."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .._core import Batch, Battle, Encoder, Scenarios
from .._errors import warn_of_options
from .._types import Json
from .arrays import Observation, Played, observation_space
from .rendering import METADATA, RenderMode, checked, draw


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many battles as a Gymnasium vector environment, stepped in Rust on `threads` threads.

    A step is one command in each battle. Action 0 ends the turn, and a built-in `opponent` plays
    its own within that step. With `opponent=None` you play both sides, and each row is for the
    player that `info["player"]` names. A win's reward is 1 and a loss's -1. The step after a
    battle's end ignores its action, and starts another.

    `scenario` is one scenario, a list of one size, or `"mirrored"` for a new battlefield each
    episode. A battle is decided after `max_rounds`, which by default is the scenario's limit, or
    100. `turn_board` shows player 2 the board and the actions turned 180°. `slots` is how many
    units have actions, by default the larger army without its reserves.

    Battle `i` has the seed `seed + i`, and each that follows it `num_envs` more. Until a seed is
    given, each `reset()` takes one from the system. `battle(i).seed` tells it.
    """

    __module__ = "hexgames.knights"

    metadata = {  # noqa: RUF012
        **METADATA,
        "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        scenario: Played = None,
        *,
        opponent: str | None = "greedy",
        player: int = 1,
        seed: int | None = None,
        max_rounds: int | None = None,
        turn_board: bool = False,
        slots: int | None = None,
        threads: int = 1,
        render_mode: RenderMode | None = None,
    ) -> None:
        self.render_mode = checked(render_mode)
        self.encoder = Encoder(Scenarios(scenario, max_rounds), turn_board=turn_board, slots=slots)
        self._batch = Batch(self.encoder, num_envs, player, opponent, seed, threads)
        self.num_envs = self._batch.count
        actions = self.encoder.action_count
        self.single_observation_space = observation_space(self.encoder)
        self.single_action_space = spaces.Discrete(actions)
        self.observation_space = observation_space(self.encoder, self.num_envs)
        self.action_space = spaces.MultiDiscrete(np.full(self.num_envs, actions))

    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
        return self.encoder.planes

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Json | None = None,
        reset_mask: ArrayLike | None = None,
    ) -> tuple[Observation, Json]:
        """Starts battles from a first seed, from a seed for each, or with seeds not yet played.

        It starts them all, or those where `reset_mask` is true. Gymnasium's wrappers pass the mask
        as `options["reset_mask"]`.
        """
        if isinstance(options, dict) and reset_mask is None:
            options = dict(options)
            reset_mask = options.pop("reset_mask", None)
        warn_of_options(options)
        observation, _, _, info = self._batch.reset(seed, reset_mask)
        super().reset(seed=int(seed) if isinstance(seed, Integral) else None)
        if self.render_mode == "human":
            self.render()
        return observation, info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Json]:
        """Carries out one command in each battle. If any is masked it raises, and none is."""
        observation, rewards, ended, info = self._batch.step(actions)
        if self.render_mode == "human":
            self.render()
        return observation, rewards, ended, np.zeros(self.num_envs, np.bool_), info

    def render(self) -> tuple[Any, ...] | None:
        """Each battle's whole board, with no fog."""
        if self.render_mode is None:
            return None
        return tuple(draw(self.battle(index), self.render_mode) for index in range(self.num_envs))

    def battle(self, index: int) -> Battle:
        """A copy of one of the battles, to look at or to save."""
        return self._batch.battle(index)
