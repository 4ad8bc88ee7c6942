"""The jobs of benches/features/jobs.rs, from Python."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from hexgames import canal, eclipse, knights


def time(name: str, job: Callable[[], object]) -> None:
    """Prints the least seconds that a job takes."""
    began = perf_counter()
    runs: list[float] = []
    while len(runs) < 3 or perf_counter() - began < 0.2:
        started = perf_counter()
        job()
        runs.append(perf_counter() - started)
    print(f"{name}\t{min(runs)}")


def read(name: str) -> str:
    """The text of an input."""
    return (Path(sys.argv[1]) / name).read_text(encoding="utf-8")


def time_canal() -> None:
    """The jobs of canal maps."""
    tiles, config, text = read("tiles.json"), read("config.json"), read("map.json")
    pins, sample = read("pins.json"), read("sample.tmx")
    width, height = map(int, read("window.txt").split())
    area, load = {"around": {"q": 8, "r": 9}, "radius": 5}, canal.Map.from_json
    time("make a map", lambda: canal.generate(tiles, config).to_json())
    time(
        "make a map and read its cells",
        lambda: sum(cell["rotation"] for cell in canal.generate(tiles, config).cells()),
    )
    time("read a map", lambda: load(text))
    time("draw a map as SVG", lambda: load(text).to_svg())
    time("draw a map as PNG", lambda: load(text).to_png())
    time("export to Tiled", lambda: load(text).to_tiled())
    time("export placements", lambda: load(text).to_placements())
    time("mend a map", lambda: load(text).mend(pins).map().to_json())
    time("regenerate an area", lambda: load(text).regenerate(area, 2).to_json())
    time(
        "make a world's window",
        lambda: canal.World(tiles, {"seed": 41}).region(0, 0, width, height).to_json(),
    )
    time("solve a batch of 3", lambda: canal.Solver(tiles, config).batch(range(1, 4)))
    time("lint a tile set", lambda: canal.TileSet(tiles).lint())
    time("learn a tile set", lambda: canal.learn([sample]).to_json())


def time_eclipse() -> None:
    """The jobs of Eclipse."""
    setup, opening = read("setup.json"), read("opening.json")
    text, fight, load = read("galaxy.json"), read("fight.json"), eclipse.Galaxy.from_json

    def explore() -> str:
        galaxy = eclipse.Galaxy(setup, 41)
        galaxy.simulate(41)
        return galaxy.to_json()

    time("explore a galaxy", explore)
    time("read a galaxy", lambda: load(text))
    time("list legal actions", lambda: load(text).legal_actions(1))
    time("give the odds of exploring", lambda: load(opening).prospects({"player": 1}))
    time("draw a galaxy", lambda: load(text).to_svg())
    time("give the odds of a battle", lambda: eclipse.battle_odds(fight))


def time_knights() -> None:
    """The jobs of knights."""
    scenario, save, sample = read("scenario.json"), read("save.json"), read("sample.tmx")
    load = knights.Battle.from_json

    def play_out() -> str:
        battle = knights.Battle(scenario, 41)
        battle.play_out()
        return battle.to_json()

    time("play a battle out", play_out)
    time(
        "start a battle and list its commands",
        lambda: knights.Battle(scenario, 41).legal_commands(),
    )
    time("read a save", lambda: load(save))
    time("draw a battle", lambda: load(save).to_svg())
    time("write a replay page", lambda: load(save).to_html())
    time(
        "play a tournament of 2",
        lambda: knights.tournament("greedy", "greedy", range(1, 2), scenario),
    )
    time("import a board from Tiled", lambda: knights.Scenario.from_tiled(sample).to_json())


if sys.argv[1:]:
    time_canal()
    time_eclipse()
    time_knights()
else:
    canal.TileSet("v0").lint()
