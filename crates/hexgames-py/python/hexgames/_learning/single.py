"""The Gymnasium environment of one battle."""

import warnings
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core import Batch, Battle, Encoder, Scenarios
from .._errors import HexgamesWarning, invalid, warn_of_options
from .._types import Json
from .arrays import Observation, Played
from .rendering import METADATA, RenderMode, checked, draw


class Env(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """One battle as a Gymnasium environment, registered as `hexgames/Knights-v0`.

    Its arguments are those of `VectorEnv`. An observation is the planes alone, divided by 255, so
    that no library takes them for a photograph. The mask is `action_masks()`, and
    `info["action_mask"]`. Gymnasium lets any action of the space be taken, so a masked one warns,
    and ends the turn.
    """

    __module__ = "hexgames.knights"

    metadata = METADATA

    def __init__(
        self,
        scenario: Played = None,
        *,
        opponent: str | None = "greedy",
        player: int = 1,
        seed: int | None = None,
        max_rounds: int | None = None,
        turn_board: bool = False,
        slots: int | None = None,
        render_mode: RenderMode | None = None,
    ) -> None:
        self.render_mode = checked(render_mode)
        self.encoder = Encoder(Scenarios(scenario, max_rounds), turn_board=turn_board, slots=slots)
        self._batch = Batch(self.encoder, 1, player, opponent, seed, 1)
        self.observation_space = spaces.Box(0, 1, self.encoder.shape, np.float32)
        self.action_space = spaces.Discrete(self.encoder.action_count)
        self._mask = np.zeros(self.encoder.action_count, np.int8)
        self._is_under_way = False

    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
        return self.encoder.planes

    @property
    def battle(self) -> Battle:
        """A copy of the battle, to look at or to save."""
        return self._batch.battle(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, under the name that sb3-contrib looks for."""
        return self._mask.astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[NDArray[np.float32], Json]:
        """Starts the battle of `seed`, or else the next one."""
        warn_of_options(options)
        observation, _, _, info = self._batch.reset([seed], None)
        super().reset(seed=None if seed is None else int(seed))
        self._is_under_way = True
        return self._only_row(observation, info)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        """Carries out one command. After action 0 the opponent plays its whole turn."""
        if not self._is_under_way:
            raise invalid("unused", "action: no battle is under way; call reset()")
        index = (
            action.item()
            if isinstance(action, np.generic | np.ndarray) and action.size == 1
            else action
        )
        if type(index) is not int or not 0 <= index < len(self._mask):
            last = len(self._mask) - 1
            raise invalid("out_of_range", f"action: expected a whole number from 0 to {last}")
        if not self._mask[index]:
            message = "action: it is masked, so the turn ends; choose where action_masks() is true"
            warnings.warn(message, HexgamesWarning, stacklevel=2)
            index = 0
        observation, rewards, ended, info = self._batch.step(np.array([index], np.int64))
        self._is_under_way = not ended[0]
        planes, info = self._only_row(observation, info)
        return planes, rewards.item(), ended.item(), False, info

    def render(self) -> Any:
        """The whole board, with no fog."""
        return draw(self.battle, self.render_mode) if self.render_mode else None

    def _only_row(self, observation: Observation, info: Json) -> tuple[NDArray[np.float32], Json]:
        self._mask = observation["action_mask"][0]
        row = {key: values[0].tolist() for key, values in info.items() if key[0] != "_"}
        if self.render_mode == "human":
            self.render()
        planes = np.divide(observation["observation"][0], 255, dtype=np.float32)
        return planes, {**row, "action_mask": self._mask.copy()}
