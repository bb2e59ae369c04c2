"""What a FlatZinc file says, with every name resolved.

A *value* is an `int`, a `bool`, a `float`, a `VariableItem`, a set (a `range`, or an ascending
tuple), a list of values, an `Annotation`, or a quoted `str`.
"""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.source import Source, Span

# Stands for "no bound". It is so far beyond every real number that arithmetic cannot bring it back.
ENDLESS: Final = 1 << 256


@final
class VariableItem:
    """A Boolean has the bounds 0 and 1. `values` lists the domain if it has holes."""

    def __init__(self, name: str, start: int, is_boolean: bool) -> None:
        self.name = name
        self.start = start
        self.is_boolean = is_boolean
        self.low: int = 0 if is_boolean else -ENDLESS
        self.high: int = 1 if is_boolean else ENDLESS
        self.values: tuple[object, ...] | None = None
        self.definition: ConstraintItem | None = None  # the constraint annotated as defining it
        self.is_output = False
        self.is_searched = False
        self.uses = 0
        self.operand: object = None  # what stands for it in the puzzle, once that is built


@final
class ConstraintItem:
    def __init__(self, name: str, args: list[object], start: int) -> None:
        self.name = name
        self.args = args
        self.start = start
        self.is_built = False


@final
class Annotation:
    def __init__(self, name: str, args: list[object]) -> None:
        self.name = name
        self.args = args


@final
class Program:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.variables: list[VariableItem] = []
        self.items: list[ConstraintItem] = []
        self.outputs: dict[str, object] = {}
        self.index_sets: dict[str, list[range]] = {}  # of the outputs that are arrays
        self.objective: object = None
        self.maximize = False
        self.search: list[Annotation] = []

    def span(self, start: int, name: str) -> Span:
        return Span(self.source, start, start + len(name))


def low_of(value: object) -> int:
    if isinstance(value, VariableItem):
        return value.low
    return value + 0 if isinstance(value, int) else -ENDLESS


def high_of(value: object) -> int:
    if isinstance(value, VariableItem):
        return value.high
    return value + 0 if isinstance(value, int) else ENDLESS


def ends_of(members: object) -> tuple[int, int]:
    """The least and the greatest of a set. They cross if it is empty."""
    if isinstance(members, range):
        return members.start, members.stop - 1
    assert isinstance(members, tuple)
    return members[0], members[-1]


def variables_in(values: list[object]) -> list[VariableItem]:
    """The variables among some values, and in their arrays."""
    found: list[VariableItem] = []
    for value in values:
        if isinstance(value, VariableItem):
            found.append(value)
        elif isinstance(value, list):
            found.extend(variables_in(value))
    return found
