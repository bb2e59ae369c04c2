"""Params as the command line gets them: from settings, data files and lines."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from csp_engine.language.parsed import constant
from csp_engine.language.reading.decoding import clean, stream_lines
from csp_engine.loading.files import read_source
from csp_engine.model.errors import PuzzleError

__all__ = ["read_data", "read_line", "read_settings", "stream_lines"]


def read_settings(settings: Iterable[str]) -> dict[str, object]:
    """The params that texts of the form `NAME=EXPR` give."""
    params = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        name = unicodedata.normalize("NFC", name.strip())
        if not (equals and name):
            raise PuzzleError(f"`--set` takes NAME=EXPR, not `{setting}`", None, "such as `n=8`")
        params[name] = constant(clean(f"--set {name}", text))
    return params


def read_data(name: str) -> dict[str, object]:
    """The params in a JSON or YAML file, or in standard input for `-`."""
    from csp_engine.language.reading import data

    return data.read_data(read_source(name))


def read_line(name: str, number: int, line: bytes) -> dict[str, object]:
    """The mapping on a line of a JSON Lines file."""
    from csp_engine.language.reading import data

    try:
        return data.read_line(name, number, line.decode())
    except UnicodeDecodeError:
        raise PuzzleError(f"{name}:{number}: this line is not UTF-8 text") from None
