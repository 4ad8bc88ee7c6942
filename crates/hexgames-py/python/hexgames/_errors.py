"""Refusals and doubts."""

import warnings
from typing import Any, Literal, TypedDict


class _Problem(TypedDict):
    severity: Literal["error", "warning"]
    code: str
    path: str
    message: str


class Problem(_Problem, total=False):
    """One thing that is wrong with a file or an argument. Match on `code` and `path`.

    A path is such as `$.units[3].morale`, and `$` is the whole value. Text has lines and columns.
    `suggestion` is the nearest valid spelling.
    """

    line: int
    column: int
    suggestion: str


class HexgamesError(ValueError):
    """Why a call was refused."""

    __module__ = "hexgames"

    code: str
    """`invalid` for bad input; otherwise such as `impossible`, `cancelled` or `too_far`."""
    problems: list[Problem]
    """With `invalid`, everything that is wrong with the input."""
    rule: str | None
    """The config key of the rule that a canal map could not keep."""
    cells: list[dict[str, int]]
    """The cells at which it could not."""


class HexgamesWarning(UserWarning):
    """Input was doubtful, as a misspelt key is, or a solver gave something up."""

    __module__ = "hexgames"


def refuse(fields: dict[str, Any]) -> HexgamesError:
    """The error for one of the compiled module's refusals."""
    error = HexgamesError(fields.pop("message"))
    vars(error).update(fields)
    return error


def invalid(code: str, message: str) -> HexgamesError:
    """The error for an argument that is bad as a whole."""
    problem = Problem(severity="error", code=code, path="$", message=message)
    fields = {"code": "invalid", "problems": [problem], "rule": None, "cells": []}
    return refuse({"message": f"error: $: {message}", **fields})


def warn_of_options(options: object) -> None:
    """Warns at the line that called `reset`, which has no options."""
    if options:
        found = ", ".join(map(repr, options)) if isinstance(options, dict) else repr(options)
        message = f"options: there are none, so reset() ignores {found}"
        warnings.warn(message, HexgamesWarning, stacklevel=3)


def warn(problems: list[Problem]) -> None:
    """Issues each problem at the line that called the compiled module."""
    for problem in problems:
        line = f" (line {problem['line']})" if "line" in problem else ""
        hint = f'; did you mean "{problem["suggestion"]}"?' if "suggestion" in problem else ""
        message = f"{problem['path']}{line}: {problem['message']}{hint}"
        warnings.warn(message, HexgamesWarning, stacklevel=2)
