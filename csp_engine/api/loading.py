"""From files, text and params to models."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from csp_engine.api.conversion import Converter
from csp_engine.api.custom.plugins import Relations
from csp_engine.api.model import Model, from_grounded
from csp_engine.language import files
from csp_engine.language.loading import Template, constant, find
from csp_engine.language.reading.decoding import clean, decode, stream_lines
from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Relation
from csp_engine.model.source import Source

__all__ = [
    "Deadline",
    "OutOfTimeError",
    "PuzzleError",
    "PuzzleFile",
    "load",
    "loads",
    "read_data",
    "read_line",
    "read_settings",
    "stream_lines",
]


def load(puzzle: str | os.PathLike[str], /, **params: object) -> Model:
    """The model of a `.csp` or YAML file, or of the bundled puzzle of this name."""
    return PuzzleFile(find(puzzle)).model(converted(params))


def loads(text: str, /, **params: object) -> Model:
    """The model of a text in the puzzle language or in YAML. It may include bundled puzzles."""
    return PuzzleFile(Template(clean("<text>", text), None)).model(converted(params))


class PuzzleFile:
    """A puzzle parsed once, which gives a model for each set of params."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self.title = template.title
        self.params = frozenset(template.params)
        self._sent: dict[str, Callable[[], Relation]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels with the files that it includes, and the types that it may call."""
        from csp_engine.api.custom.shipping import registered, ship

        template = self._template
        sent = {name: ship(definition).relation for name, definition in registered().items()}
        return _parsed, (template.source, template.file.included), {"_sent": sent}

    @classmethod
    def open(cls, name: str | os.PathLike[str]) -> PuzzleFile:
        """A file, a bundled puzzle, or standard input for `-`."""
        return cls(Template(_standard_input(), Path()) if name == "-" else find(name))

    def check_names(self, names: Iterable[str]) -> None:
        for name in names:
            files.check_param(self._template.file, name, None)

    def model(self, params: Mapping[str, object], deadline: Deadline | None = None) -> Model:
        relations = Relations(deadline, self._sent)
        model = from_grounded(self._template.ground(params, relations, deadline))
        model._recipe = self, params, []
        model._file_name = self._template.source.name
        return model


def _parsed(source: Source, included: list[files.Texts]) -> PuzzleFile:
    return PuzzleFile(Template(source, None, included))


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


def read_source(name: str) -> Source:
    """The text of a file, or of standard input for `-`."""
    return _standard_input() if name == "-" else files.read(Path(name))


def read_line(name: str, number: int, line: bytes) -> dict[str, object]:
    """The mapping on a line of a JSON Lines file."""
    from csp_engine.language.reading import data

    try:
        return data.read_line(name, number, line.decode())
    except UnicodeDecodeError:
        raise PuzzleError(f"{name}:{number}: this line is not UTF-8 text") from None


def _standard_input() -> Source:
    return decode("<stdin>", sys.stdin.buffer.read(MAX_FILE_SIZE + 1))


def converted(params: Mapping[str, object]) -> dict[str, object]:
    converter = Converter()
    values = {name: converter.value(value) for name, value in params.items()}
    if converter.puzzle is not None:
        raise PuzzleError("a param must be a constant, not a term of a model")
    return values
