"""Constraint types of your own: a decorated predicate, or a class that also prunes."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar

from csp_engine.api.conversion import Wrapped
from csp_engine.api.terms import apply
from csp_engine.model.errors import PuzzleError
from csp_engine.model.limits import MAX_NESTING
from csp_engine.plugins import shipping  # noqa: F401 (it lets a definition be pickled)
from csp_engine.plugins.definitions import Definition, Function
from csp_engine.plugins.registry import register


def constraint(predicate: Function | None = None, *, name: str | None = None) -> Callable[..., Any]:
    """Make a predicate a constraint type, for Python and for puzzle files.

    On terms it then gives a Boolean term; on constants it is the plain predicate.
    """
    if predicate is None:
        return functools.partial(constraint, name=name)
    if not callable(predicate):
        raise TypeError('`constraint` takes a function; name one with `constraint(name="...")`')
    definition = Definition(name or getattr(predicate, "__name__", repr(predicate)), predicate)
    register(definition.relation)

    @functools.wraps(predicate)
    def call(*arguments: Any, **named: Any) -> Any:
        return _call(definition, arguments, named)

    return call


class Propagator:
    """A constraint type that does its own pruning. Give `holds` and `prune`.

    `class NoTouch(Propagator)` is called as `NoTouch(...)` from Python and as `no_touch(...)` in
    puzzles; `class NoTouch(Propagator, name="apart")` chooses the second name.
    """

    _definition: ClassVar[Definition | None] = None

    holds: Callable[..., bool]
    """The meaning: takes the call's arguments as plain values."""

    prune: Callable[..., bool | None]
    """Takes them with a `Domain` for each scalar, and narrows those. False means a dead end."""

    def __init_subclass__(cls, name: str | None = None, **rest: Any) -> None:
        super().__init_subclass__(**rest)
        if "__init__" in vars(cls):
            hint = "`holds` and `prune` are given the call's arguments"
            raise PuzzleError(f"the propagator `{cls.__name__}` takes no `__init__`", None, hint)
        if hasattr(cls, "holds"):
            own = _instance(cls)
            name = name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
            cls._definition = Definition(name, own.holds, getattr(own, "prune", None))
            register(cls._definition.relation)
        elif hasattr(cls, "prune"):
            hint = "add a method `holds`, which says whether plain values meet the constraint"
            raise PuzzleError(f"the propagator `{cls.__name__}` has no meaning", None, hint)

    def __new__(cls, *arguments: Any, **named: Any) -> Any:
        return _call(definition_of(cls), arguments, named)

    def __reduce__(self) -> tuple[Any, ...]:
        return _instance, (type(self),), vars(self)


def _instance(propagator: type[Propagator]) -> Propagator:
    return object.__new__(propagator)


def definition_of(propagator: type[Propagator]) -> Definition:
    definition: Definition | None = getattr(propagator, "_definition", None)
    if definition is None:
        raise TypeError(f"{propagator!r} is no subclass of `Propagator` with a method `holds`")
    return definition


def _call(definition: Definition, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    arguments = tuple(map(_rereadable, arguments))
    named = {key: _rereadable(value) for key, value in named.items()}
    if not _has_term([*arguments, *named.values()], 0):
        return definition.meaning(*arguments, **named)
    return apply(definition.build, list(definition.positional(arguments, named)))


def _rereadable(argument: object) -> object:
    return list(map(_rereadable, argument)) if isinstance(argument, Iterator) else argument


def _has_term(value: object, depth: int) -> bool:
    if isinstance(value, Wrapped):
        return True
    if isinstance(value, (int, str, range)) or depth > MAX_NESTING:
        return False
    inside = value.values() if isinstance(value, Mapping) else value
    return isinstance(inside, Collection) and any(_has_term(part, depth + 1) for part in inside)
