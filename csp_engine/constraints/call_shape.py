"""The arguments of a call to a user's constraint: their nesting, constants and unknowns."""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import MIXED, Call, Expr
from csp_engine.model.kinds import expected
from csp_engine.model.values import Array, check_size, is_range, key_of, plain


@final
@mypyc_attr(serializable=True)
class CallShape:
    """`nesting` is the arguments with each scalar replaced by its place in `scalars`."""

    def __init__(self, arguments: list[object]) -> None:
        check_size([argument for argument in arguments if not is_range(argument)])
        self.scalars: list[object] = []
        self.open: list[int] = []  # the places of the scalars that are not constant
        self.call: Call | None = None
        self.nesting: list[object] = []
        for argument in arguments:
            self.nesting.append(self._take_apart(argument))

    def _take_apart(self, value: object) -> object:
        if isinstance(value, Array):
            entries = [self._take_apart(entry) for entry in value.entries]
            if value.axis.is_range:
                return entries
            return {key_of(key): entries[at] for at, key in enumerate(value.axis.keys)}
        if isinstance(value, list):
            return [self._take_apart(entry) for entry in value]
        if isinstance(value, tuple):
            return tuple([self._take_apart(entry) for entry in value])
        if isinstance(value, dict):
            return {key: self._take_apart(entry) for key, entry in value.items()}
        if is_range(value):
            return value
        scalar = plain(value)
        if isinstance(scalar, Expr):
            if scalar.kind == MIXED:
                raise expected("a number, a Boolean or a symbol", scalar)
            self.open.append(len(self.scalars))
        self.scalars.append(scalar)
        return len(self.scalars) - 1

    def operands(self) -> list[object]:
        return [self.scalars[place] for place in self.open]

    def filled(self, values: list[object]) -> list[object]:
        """The arguments where the operands have these values. They are new, so free to change."""
        scalars = self.scalars.copy()
        for at, place in enumerate(self.open):
            scalars[place] = values[at]
        return self.arranged(scalars)

    def arranged(self, scalars: list[object]) -> list[object]:
        """The arguments with these in place of all the scalars."""
        return [_put_together(part, scalars) for part in self.nesting]

    def key(self) -> object:
        """Equal for calls that differ only in their operands. `True` is not 1 here."""
        constants = [None if isinstance(x, Expr) else (type(x), x) for x in self.scalars]
        return repr(self.nesting), tuple(constants)


def _put_together(part: object, scalars: list[object]) -> object:
    if isinstance(part, int):
        return scalars[part]
    if isinstance(part, list):
        return [_put_together(entry, scalars) for entry in part]
    if isinstance(part, tuple):
        return tuple([_put_together(entry, scalars) for entry in part])
    if isinstance(part, dict):
        return {key: _put_together(entry, scalars) for key, entry in part.items()}
    return part
