"""Prints the cells of a Tiled map as pytiled_parser reads them, and for TMX as pytmx does.

Each cell is null, or its tile's id and rotation, with the sheet and the corner of its picture.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import pytiled_parser
import pytmx  # type: ignore[import-untyped]

Cell = tuple[str, int, str, int, int] | None
Rect = tuple[int, int, int, int]


def by_pytiled_parser(path: Path) -> list[Cell]:
    """The cells as Arcade finds them."""
    tiled = pytiled_parser.parse_map(path)
    layer = tiled.layers[0]
    assert isinstance(layer, pytiled_parser.TileLayer) and layer.data is not None

    def cell(gid: int) -> Cell:
        if gid == 0:
            return None
        first = max(first for first in tiled.tilesets if first <= gid)
        tileset = tiled.tilesets[first]
        properties = (tileset.tiles or {})[gid - first].properties
        assert properties is not None and tileset.image is not None
        row, column = divmod(gid - first, tileset.columns)
        x = tileset.margin + column * (tileset.tile_width + tileset.spacing)
        y = tileset.margin + row * (tileset.tile_height + tileset.spacing)
        rotation = properties["rotation"]
        assert isinstance(rotation, int | float)
        return str(properties["tile"]), int(rotation), tileset.image.name, x, y

    return [cell(gid) for row in layer.data for gid in row]


def by_pytmx(path: Path) -> list[Cell]:
    """The cells as a pygame program finds them."""

    def loader(sheet: str, *_: object, **__: object) -> Callable[..., object]:
        def picture(rect: Rect, flags: tuple[bool, ...]) -> tuple[str, int, int]:
            assert not any(flags)
            return Path(sheet).name, rect[0], rect[1]

        return picture

    tiled = pytmx.TiledMap(str(path), image_loader=loader)

    def cell(gid: int) -> Cell:
        if gid == 0:
            return None
        properties = tiled.get_tile_properties_by_gid(gid)
        sheet, x, y = tiled.get_tile_image_by_gid(gid)
        return properties["tile"], properties["rotation"], sheet, x, y

    return [cell(gid) for _, _, gid in tiled.layers[0].iter_data()]


def main(path: Path) -> None:
    """Prints a list of cells for each importer."""
    cells = {"pytiled_parser": by_pytiled_parser(path)}
    if path.suffix == ".tmx":
        cells["pytmx"] = by_pytmx(path)
    print(json.dumps(cells))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
