"""From files, text and params to models."""

from __future__ import annotations

import os
from collections.abc import Mapping

from csp_engine.api.conversion import Converter
from csp_engine.api.model import Model, model_of
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.errors import PuzzleError


def load(puzzle: str | os.PathLike[str], /, **params: object) -> Model:
    """The model of a `.csp` or YAML file, of a bundled puzzle, or of a puzz.link URL."""
    return model_of(PuzzleFile.named(puzzle).session(converted(params)))


def loads(text: str, /, **params: object) -> Model:
    """The model of a text in the puzzle language or in YAML. It may include bundled puzzles."""
    return model_of(PuzzleFile.of_text(text).session(converted(params)))


def converted(params: Mapping[str, object]) -> dict[str, object]:
    converter = Converter()
    values = {name: converter.value(value) for name, value in params.items()}
    if converter.puzzle is not None:
        raise PuzzleError("a param must be a constant, not a term of a model")
    return values
