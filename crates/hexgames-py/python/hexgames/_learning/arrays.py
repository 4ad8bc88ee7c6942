"""Observations and their spaces."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core import Encoder, Scenario
from .._types import Source

Observation: TypeAlias = dict[str, NDArray[Any]]

Played: TypeAlias = Scenario | Source | Sequence[Scenario | Source] | None
"""A scenario, a list of scenarios of one size, or `"mirrored"`."""


def observation_space(encoder: Encoder, *batch: int) -> spaces.Space[Any]:
    """The space of one battle's observations, or of a batch's."""
    return spaces.Dict(
        observation=spaces.Box(0, 255, (*batch, *encoder.shape), np.uint8),
        action_mask=spaces.Box(0, 1, (*batch, encoder.action_count), np.int8),
    )
