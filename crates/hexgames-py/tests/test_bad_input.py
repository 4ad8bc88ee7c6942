import inspect
import math
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from hexgames import HexgamesError, canal, eclipse, knights

SMALL = {"width": 8, "height": 6}
CELL, POS, END = {"q": 2, "r": 2}, {"x": 1, "y": 1}, {"type": "end_turn"}
LOOP = []
LOOP.append(LOOP)
JUNK = [
    object(),
    {1, 2},
    LOOP,
    [[]],
    -(2**70),
    10**5000,
    math.nan,
    "no such \0 thing",
    "\ud800",
    '{"cut": ',
    b"\xff\xfe\xfd",
    {(): 1},
    np.zeros((2, 2)),
    Path("no/such/file.json"),
    Path("."),
]


def reset(env):
    env.reset()
    return env


def calls():
    """Each call that takes an argument, with sound values for those that it needs."""
    made, tiles = canal.generate("waterways", SMALL), canal.TileSet("v0")
    galaxy, battle, ai = eclipse.Galaxy(), knights.Battle(), knights.Ai("random")
    env, envs, view = knights.env(), reset(knights.VectorEnv(1)), battle.view(1)
    sound = {
        **dict.fromkeys(["tiles", "source"], "waterways"),
        **dict.fromkeys(["seed", "player", "unit", "x", "y", "width", "height", "num_envs"], 1),
        **dict.fromkeys(["a", "b", "kind"], "random"),
        **dict.fromkeys(["zone", "start"], CELL),
        "area": {"cells": [CELL]},
        "to": POS,
        "seeds": range(1),
    }
    functions = [
        *(canal.generate, canal.TileSet, canal.World, canal.World("waterways").region),
        *(eclipse.Galaxy, knights.Ai, knights.Battle, knights.tournament),
        *(knights.env, knights.VectorEnv, battle.imagine(1).apply),
        *(env.step, env.observe, env.command, env.action, env.action_space),
        *(envs.step, envs.battle, knights.Env, reset(knights.Env()).step, knights.Encoder),
        *(env.encoder.observe, env.encoder.legal_actions),
    ]
    for it in (made, tiles, galaxy, battle, ai, view):
        methods = (getattr(it, name) for name in vars(type(it)) if not name.startswith("_"))
        functions += filter(callable, methods)
    for function in functions:
        parameters = inspect.signature(function).parameters.values()
        needed = {it.name: sound.get(it.name) for it in parameters if it.default is it.empty}
        for it in parameters:
            if it.name not in ("args", "kwargs", "options"):
                others = {k: v for k, v in needed.items() if k not in (it.name, "options")}
                yield partial(function, **others), it.name
    yield partial(knights.Scenario, "siege"), "rules"
    yield knights.Scenario, "source"
    yield ai, "view"
    yield env.reset, "seed"
    yield envs.reset, "seed"
    yield envs.reset, "reset_mask"
    yield knights.Env().reset, "seed"
    yield partial(env.encoder.observe, view), "player"
    yield partial(env.encoder.command, view), "action"
    yield partial(env.encoder.action, view), "command"
    yield partial(env.encoder.apply, action=0), "state"
    yield partial(canal.Artwork().add, png=made.to_png()), "image"
    for export in (made.to_svg, made.to_png, made.to_placements, made.to_tiled):
        yield export, "flat"


def test_junk_in_any_argument_is_an_error_with_paths():
    tried = 0
    for call, name in calls():
        for junk in JUNK:
            if name in ("image", "sheet") and isinstance(junk, str):
                continue
            with pytest.raises(HexgamesError) as raised:
                call(**{name: junk})
                pytest.fail(f"{call} took junk number {tried % len(JUNK)} as {name}")
            assert raised.value.code == "invalid", (call, name)
            assert raised.value.problems[0]["path"].startswith("$")
            tried += 1
    assert tried > 1000


def problems(call, *args, **kwargs):
    with pytest.raises(HexgamesError) as raised:
        call(*args, **kwargs)
    return [(it["path"], it["code"]) for it in raised.value.problems]


def test_every_problem_of_a_value_has_its_path():
    assert problems(canal.generate, "v0", {"width": 0, "seed": "many"}) == [
        ("$.width", "out_of_range"),
        ("$.seed", "wrong_type"),
    ]
    pins = {"pins": [{"q": 1, "r": math.inf}]}
    assert problems(canal.generate, "v0", pins) == [("$.pins[0].r", "out_of_range")]
    assert problems(eclipse.Galaxy, {"seats": ["planta", print]}) == [("$.seats[1]", "wrong_type")]
    move = {"type": "move", "unit": 1, "to": {"x": 1}}
    assert problems(knights.Battle().submit, move) == [("$.to", "missing")]
    assert problems(canal.generate("v0", SMALL).to_svg, hex_size=1) == [("$", "out_of_range")]


def test_only_text_has_lines():
    for config, line in (({"width": 0}, None), ('{\n"width": 0}', 2)):
        with pytest.raises(HexgamesError) as raised:
            canal.generate("v0", config)
        assert raised.value.problems[0].get("line") == line


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(HexgamesError, match='did you mean "countryside"'):
        canal.generate("contryside")
    with pytest.raises(HexgamesError, match=r"cannot read the file sige\.json"):
        knights.Battle("sige.json")


def test_a_command_is_never_a_path(tmp_path):
    file = tmp_path / "command.json"
    file.write_text('{"type": "end_turn"}')
    assert problems(knights.Battle().submit, str(file)) == [("$", "syntax")]


def test_what_is_past_a_limit_is_refused():
    wide = "x" * 1000
    for _ in range(40):
        wide = [wide, wide]
    assert problems(canal.generate, "v0", {"pins": wide}) == [("$", "too_large")]
    assert problems(canal.World("waterways").region, 0, 0, 5000, 1) == [("$", "out_of_range")]
    assert problems(knights.VectorEnv, 10**9) == [("$", "out_of_range")]
    assert problems(knights.VectorEnv, 60_000) == [("$", "too_large")]
    assert problems(knights.tournament, "random", "random", range(2**60)) == [("$", "out_of_range")]


def test_a_bot_that_reaches_for_its_busy_battle_gets_an_error():
    battle = knights.Battle()
    with pytest.raises(HexgamesError, match="another call is using this Battle"):
        battle.play_turn(lambda _: battle.legal_commands()[0])
    assert battle.submit(END)
