import copy
import json
import pickle

import numpy as np
import pytest

from hexgames import HexgamesError, HexgamesWarning, canal

CONFIG = {"width": 32, "height": 20, "seed": 1}
LAWN = {"tiles": [{"id": "lawn", "sockets": ["bank"] * 6, "image": "lawn.png"}]}


@pytest.mark.parametrize("tiles", canal.shipped())
def test_a_map_is_the_commands(command, tiles):
    expected = command(f"canal-wfc generate --tiles {tiles} --size 32x20 --seed 1")
    assert canal.generate(tiles, CONFIG).to_json() == expected


def test_a_region_is_the_commands(command):
    expected = command("canal-wfc world --tiles countryside --seed 1 --from -20,-20 --size 40x40")
    world = canal.World("countryside", {"seed": 1})
    for it in (world, pickle.loads(pickle.dumps(world))):
        assert it.region(-20, -20, 40, 40).to_json() == expected


def test_a_world_keeps_stored_regions_through_a_pickle():
    town = canal.World("waterways", {"seed": 1}).region(0, 0, 6, 6)
    world = canal.World("waterways", {"seed": 2}, keep=[town.to_json()])
    assert pickle.loads(pickle.dumps(world)).region(0, 0, 6, 6).cells() == town.cells()


def test_mending_tells_the_cells_that_it_changed():
    old = canal.generate("countryside", CONFIG)
    mended = old.mend({"pins": [{"q": 9, "r": 9, "tile": "windmill", "rotation": "any"}]})
    pairs = zip(old.cells(), mended.map().cells(), strict=True)
    assert mended.changed == [{"q": it["q"], "r": it["r"]} for it, new in pairs if it != new]
    assert mended.map().get({"q": 9, "r": 9})["tile"] == "windmill"


def test_a_redone_patch_is_the_commands(command):
    old = canal.generate("countryside", CONFIG)
    new = old.regenerate({"around": {"q": 10, "r": 8}, "radius": 4}, 2)
    line = "canal-wfc regenerate - --around 10,8 --radius 4 --seed 2"
    assert new != old
    assert new.to_json() == command(line, stdin=old.to_json())


def test_exports_are_the_commands(command, tmp_path):
    small = canal.generate("countryside", {"width": 12, "height": 8})
    svg, png, placements = (tmp_path / name for name in ("a.svg", "a.png", "a.json"))
    exports = ["--svg", svg, "--png", png, "--placements", placements]
    command("canal-wfc render -", *exports, stdin=small.to_json())
    assert small.to_svg() == small._repr_svg_() == svg.read_text(encoding="utf-8")
    assert small.to_png() == png.read_bytes()
    assert small.to_placements() == placements.read_text(encoding="utf-8")
    tiled = small.to_tiled(sheet="art.png")
    assert json.loads(tiled["map"])["tilesets"][0]["image"] == "art.png"
    assert tiled["sheet"].startswith(b"\x89PNG")


def test_cells_are_the_placements():
    made = canal.generate("countryside", CONFIG)
    placed = json.loads(made.to_placements())["cells"]
    assert made.cells() == [{key: it.get(key, 0) for key in made.cells()[0]} for it in placed]
    numbers = np.frombuffer(made.packed_cells(), np.int32).reshape(-1, 5).tolist()
    unpacked = [[q, r, made.tile_ids[tile], *rest] for q, r, tile, *rest in numbers]
    assert unpacked == [list(cell.values()) for cell in made.cells()]
    assert made.path == json.loads(made.to_json())["path"]


def test_a_file_may_be_given_in_any_way(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiles, expected = canal.TileSet("waterways"), canal.generate("waterways", CONFIG)
    text, file = tiles.to_json(), tmp_path / "tiles"
    file.write_text(text, encoding="utf-16", newline="\r\n")
    for it in (tiles, text, text.encode(), json.loads(text), file, str(file), "tiles"):
        assert canal.generate(it, CONFIG) == expected
    numpy = {"width": np.int64(32), "height": np.float32(20), "seed": np.array(1)}
    assert canal.generate(tiles, numpy) == expected
    assert canal.generate(tiles, {"seed": 2**64 - 1}).config["seed"] == str(2**64 - 1)


def test_maps_and_sets_are_copied_and_pickled():
    region = canal.World("waterways").region(-5, -5, 9, 9)
    for it in (canal.generate("countryside", CONFIG), region, canal.TileSet("countryside")):
        assert pickle.loads(pickle.dumps(it)) == copy.copy(it) == copy.deepcopy(it) == it


def test_a_misspelt_key_warns_at_the_callers_line():
    with pytest.warns(HexgamesWarning, match=r'\$\.sede: .* did you mean "seed"') as warned:
        made = canal.generate("waterways", {"sede": 3})
    assert warned[0].filename == __file__
    assert [problem["code"] for problem in made.warnings] == ["unknown_key"]
    for other in (pickle.loads(pickle.dumps(made)), copy.deepcopy(made)):
        assert other.warnings == made.warnings


def test_an_impossible_map_names_its_rule():
    with pytest.raises(HexgamesError) as raised:
        canal.generate(LAWN, {"require_entry_exit_path": True})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.rule) == ("impossible", "require_entry_exit_path")


def test_progress_is_told_and_can_cancel():
    told = []
    assert canal.generate("waterways", CONFIG, told.append) == canal.generate("waterways", CONFIG)
    assert (told[-1]["stage"], told[-1]["cells"]) == ("checking", 640)
    with pytest.raises(HexgamesError, match="cancelled"):
        canal.generate("waterways", CONFIG, lambda progress: progress["filled"] == 0)
    with pytest.raises(ZeroDivisionError):
        canal.generate("waterways", CONFIG, lambda _: 1 / 0)


def test_tiles_show_their_artwork():
    lawn = canal.generate(LAWN, {"width": 2, "height": 2, "require_entry_exit_path": False})
    artwork = canal.Artwork().add("lawn.png", lawn.to_png(legend=False))
    assert "data:image/png" in lawn.to_svg(artwork)
    assert "data:image/png" not in lawn.to_svg()
    with pytest.raises(HexgamesError, match=r'needs the tiles\' images: "lawn\.png"'):
        lawn.to_tiled()
    assert list(lawn.to_tiled(artwork)["sheets"]) == ["tiles.png"]


def test_a_set_tells_its_findings_and_defaults(command):
    tiles = canal.TileSet("v0")
    assert tiles.lint() == json.loads(command("canal-wfc lint v0 --json"))["findings"]
    assert tiles.resolve(CONFIG)["config"] == canal.generate(tiles, CONFIG).config


def test_a_notebook_gets_a_picture_of_bounded_size():
    plain = {"tiles": [{"id": "lawn", "sockets": ["bank"] * 6}]}
    for side in (65, 400):
        made = canal.generate(plain, {"width": side, "height": side})
        width, height = np.frombuffer(made._repr_png_(), ">u4", 2, 16)
        assert made._repr_svg_() is None and 5e5 < width * height < 2.2e6
    made = canal.generate(plain, {"width": 513, "height": 512})
    assert made._repr_svg_() is None and made._repr_png_() is None


def test_a_solver_gives_the_maps_of_generate_through_a_pickle():
    solver = pickle.loads(pickle.dumps(canal.Solver("waterways", CONFIG)))
    assert solver.solve(4) == canal.generate("waterways", {**CONFIG, "seed": 4})
    assert solver.batch(range(3))["solved"] == 3
