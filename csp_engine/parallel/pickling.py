"""Pickling for a search's puzzle, which leaves out what no worker reads."""

from __future__ import annotations

import io
import pickle
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.registry import BUILT_IN
from csp_engine.constraints.user_defined import UserType
from csp_engine.model.expressions import Relation
from csp_engine.model.labels import Label
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.walking import subexpressions

_VECTOR: Final = type(vec[i64]())


def pack(value: object) -> bytes:
    """`pickle.loads` gives it back."""
    stream = io.BytesIO()
    _Packer(stream, pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getvalue()


class Searchable:
    """As much of a puzzle as a search needs, in a form that packs without deep recursion."""

    def __init__(self, whole: Puzzle) -> None:
        puzzle = whole.extended([])
        puzzle.shown, puzzle.named, puzzle.asks, puzzle.entities = {}, {}, [], None
        roots = [constraint.condition for constraint in puzzle.constraints]
        roots.append(puzzle.objective.value if puzzle.objective else None)
        # Shallowest first, so that each finds its operands already packed.
        self._expressions = sorted(subexpressions(roots), key=lambda part: part.depth)
        self.puzzle = puzzle


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is _VECTOR:
            return _vector, (list(value),)
        if isinstance(value, Label):
            return Label, ("",)  # its text may need the whole file's scope, and no worker reads it
        if isinstance(value, UserType):
            return getattr, (value.definition, "relation")
        if isinstance(value, Relation):
            return (_built_in if BUILT_IN.get(value.name) is value else kind), (value.name,)
        return NotImplemented


def _vector(words: list[int]) -> object:
    return vec[i64](words)


def _built_in(name: str) -> Relation:
    return BUILT_IN[name]
