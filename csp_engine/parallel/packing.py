"""Pickling for the engine's objects. Compiled classes cannot be made without their `__init__`."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.automaton import Automaton, ValueSet
from csp_engine.constraints.bridge import BridgedType
from csp_engine.constraints.call_shape import CallShape
from csp_engine.constraints.graph import Graph
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.language.files import Texts
from csp_engine.model.expressions import Call, Expr, Relation, Sum, Unknown
from csp_engine.model.plans import Phase
from csp_engine.model.puzzle import Constraint, Label, Objective, Puzzle
from csp_engine.model.source import Source, Span
from csp_engine.model.values import Array, Axis, Item

_NO_SOURCE: Final = Source("", "")
_NO_LABEL: Final = Label("")
_VECTOR: Final = type(vec[i64]())

# Arguments for a blank of each class, whose attributes are then all replaced.
_BLANKS: Final[dict[type, tuple[object, ...]]] = {
    Array: (Axis([], False), []),
    Automaton: (ValueSet(frozenset(), False),),
    Axis: ([], False),
    Call: (Relation(""), [], None),
    CallShape: ([],),
    Constraint: (True, 0, _NO_LABEL, None),
    Expr: (0, [], 0),
    Graph: (0, vec[i64]()),
    Item: (None, None, None),
    Objective: (0, False, None),
    Phase: ([], "", ""),
    Puzzle: (),
    Source: ("", ""),
    Span: (_NO_SOURCE, 0, 0),
    Sum: ([], [], 0),
    Texts: (_NO_SOURCE, []),
    Unknown: (0, "", (), (), 0, False),
    ValueSet: (frozenset(), False),
}


def pack(value: object) -> bytes:
    """`pickle.loads` gives it back."""
    stream = io.BytesIO()
    _Packer(stream, pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getvalue()


def pack_code(function: object) -> bytes:
    """With cloudpickle, which Dask brings, even a lambda or a notebook's function can be sent."""
    if find_spec("cloudpickle") is None:
        return pickle.dumps(function)
    import cloudpickle  # type: ignore[import-untyped, import-not-found, unused-ignore]

    return bytes(cloudpickle.dumps(function))


class Searchable:
    """As much of a puzzle as a search needs, in a form that packs without deep recursion."""

    def __init__(self, whole: Puzzle) -> None:
        puzzle = whole.extended([])
        puzzle.shown, puzzle.named, puzzle.asks, puzzle.entities = {}, {}, [], None
        roots = [constraint.condition for constraint in puzzle.constraints]
        roots.append(puzzle.objective.value if puzzle.objective else None)
        self._expressions = _shallowest_first(roots)  # so each finds its operands already packed
        self.puzzle = puzzle


def _shallowest_first(waiting: list[object]) -> list[Expr]:
    seen: dict[Expr, None] = {}
    while waiting:
        current = waiting.pop()
        if isinstance(current, Expr) and current not in seen:
            seen[current] = None
            waiting += current.args
    return sorted(seen, key=lambda expression: expression.depth)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind in _BLANKS:
            return _blank, (kind,), value.__getstate__()
        if kind is _VECTOR:
            return _vector, (list(value),)
        if isinstance(value, Label):
            return Label, ("",)  # its text may need the whole file's scope, and no worker reads it
        if isinstance(value, BridgedType):
            return getattr, (value.definition, "relation")
        if isinstance(value, Relation):
            return (_built_in if BUILT_IN.get(value.name) is value else kind), (value.name,)
        return NotImplemented


def _blank(kind: Callable[..., object]) -> object:
    assert isinstance(kind, type)
    return kind(*_BLANKS[kind])


def _vector(words: list[int]) -> object:
    return vec[i64](words)


def _built_in(name: str) -> Relation:
    return BUILT_IN[name]
