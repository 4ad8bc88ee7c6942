"""The render modes that every environment has."""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .._core import Battle, board_pixels, board_text
from .._errors import invalid

RenderMode: TypeAlias = Literal["ansi", "human", "rgb_array", "svg"]
Frame: TypeAlias = str | NDArray[np.uint8] | None

MODES = get_args(RenderMode)
METADATA = {"render_modes": list(MODES), "render_fps": 4}


def checked(mode: RenderMode | None) -> RenderMode | None:
    """The mode, if it is one."""
    if not isinstance(mode, str | None) or mode not in (None, *MODES):
        raise invalid("unknown_name", f"render_mode: expected {', '.join(MODES)} or None")
    return mode


def draw(battle: Battle, mode: str | None) -> Frame:
    """The referee's board. `human` prints its text."""
    match mode:
        case "ansi":
            return board_text(battle)
        case "rgb_array":
            return board_pixels(battle)
        case "svg":
            return battle.to_svg()
        case "human":
            print(board_text(battle))
    return None
