"""The script of hexgames-calls, which `cargo xtask python` writes as Python."""

import json
import os
from pathlib import Path

import pytest

from hexgames import HexgamesError, canal, eclipse, knights


def same(line, found, expected):
    # As text, so that True is not 1.
    assert json.dumps(found, sort_keys=True) == json.dumps(json.loads(expected), sort_keys=True), (
        line
    )
    return found


def as_bytes(value):
    if isinstance(value, dict):
        sheets = (path.encode() + png for path, png in value["sheets"].items())
        return value["map"].encode() + b"".join(sheets)
    return value.encode() if isinstance(value, str) else value


def digested(line, found, expected):
    digest = 2166136261
    for byte in as_bytes(found):
        digest = (digest ^ byte) * 16777619 % 2**32
    assert digest == expected, line
    return found


def refused(line, call, code):
    with pytest.raises(HexgamesError) as raised:
        call()
    assert raised.value.code == code, line


def test_every_call_gives_what_it_does_in_rust():
    names = {
        **{it.__name__: it for it in (same, digested, refused, json.loads)},
        "canal": canal,
        "eclipse": eclipse,
        "knights": knights,
        "go_on": lambda _: None,
        "cancel": lambda _: False,
        "bot": lambda view: view.legal_commands()[-1],
    }
    script = Path(os.environ["HEXGAMES_SCRIPT"]) / "script.py"
    exec(script.read_text(encoding="utf-8"), names)  # noqa: S102
    assert isinstance(names["battle"], knights.Battle)
