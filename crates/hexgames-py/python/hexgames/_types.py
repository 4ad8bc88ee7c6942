"""What the arguments and results of calls are."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeAlias, TypedDict

Json: TypeAlias = dict[str, Any]
"""An object of one of the JSON formats."""

Contents: TypeAlias = Mapping[str, Any] | str | bytes | bytearray
"""A JSON object, as its value, its text or its bytes."""

Source: TypeAlias = Contents | PathLike[str]
"""A file: its contents or its path. A `str` is text if it has a `{`."""

Binary: TypeAlias = bytes | bytearray | str | PathLike[str]
"""A file that is not JSON: its bytes or its path."""


class Progress(TypedDict):
    """How far a solve has come."""

    attempt: int
    stage: str
    filled: int
    cells: int


class MapCell(TypedDict):
    """A cell of a map, with what stands on it."""

    q: int
    r: int
    tile: str
    rotation: int
    level: int


class TiledExport(TypedDict):
    """The files of a Tiled map."""

    map: str
    sheets: dict[str, bytes]
    """Each PNG file, by the path that the map gives it. Only a large set has more than one."""
    sheet: bytes | None
    """The first of them."""
