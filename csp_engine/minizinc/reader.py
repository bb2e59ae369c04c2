"""From FlatZinc text to a `Program`."""

from __future__ import annotations

import json
from typing import Final, final

from csp_engine.minizinc.items import (
    Annotation,
    ConstraintItem,
    Program,
    VariableItem,
    ends_of,
    variables_in,
)
from csp_engine.minizinc.signatures import NO_FLOATS, NO_SETS, fits
from csp_engine.minizinc.tokens import Tokens
from csp_engine.model.deadline import Deadline
from csp_engine.model.limits import MAX_NESTING
from csp_engine.model.source import Source

_LARGEST: Final = 1 << 63
_ITEMS_BETWEEN_CHECKS: Final = 256
_NO_ARGUMENTS: Final[list[object]] = []
_COMPILE_FIRST: Final = "this must be FlatZinc; run a model with `minizinc --solver csp`"


def read(source: Source, deadline: Deadline) -> Program:
    reader = _Reader(source)
    tokens = reader.tokens
    count = 0
    while tokens.next_item():
        if count % _ITEMS_BETWEEN_CHECKS == 0:
            deadline.check()
        count += 1
        if reader.item():
            if tokens.next_item():
                raise tokens.expected("nothing after the `solve` item")
            return reader.program
    raise tokens.expected("a `solve` item")


@final
class _Reader:
    def __init__(self, source: Source) -> None:
        self.tokens = Tokens(source)
        self.program = Program(source)
        self.names: dict[str, object] = {"true": True, "false": False}
        self.predicates: dict[str, str] = {}  # so that items share one copy of each name

    def item(self) -> bool:
        """Read one item. True if it is the last, `solve`."""
        tokens = self.tokens
        is_last = tokens.accept("solve")
        if is_last:
            self._solve()
        elif tokens.accept("constraint"):
            self._constraint()
        elif tokens.accept("predicate"):
            tokens.at = len(tokens.words) - 2
        else:
            self._declaration()
        tokens.expect(";")
        return is_last

    def _solve(self) -> None:
        tokens, program = self.tokens, self.program
        program.search = self._annotations()
        if tokens.accept("satisfy"):
            return
        program.maximize = tokens.accept("maximize")
        if not program.maximize and not tokens.accept("minimize"):
            raise tokens.expected("`satisfy`, `minimize` or `maximize`")
        at = tokens.at
        program.objective = self._value(False, 0)
        if not (fits(program.objective, "i") or fits(program.objective, "b")):
            raise tokens.error(at, "the objective must be an integer, not a float, set or array")

    def _constraint(self) -> None:
        tokens = self.tokens
        name = tokens.name()
        tokens.expect("(")
        args = self._values(")", False, 0)
        item = ConstraintItem(
            self.predicates.setdefault(name, name), args, tokens.offset_after("constraint", name)
        )
        self.program.items.append(item)
        for annotation in self._annotations():
            if annotation.name == "defines_var":
                for variable in variables_in(annotation.args[:1]):
                    variable.definition = item

    def _declaration(self) -> None:
        tokens = self.tokens
        size = self._array_size() if tokens.accept("array") else -1
        is_variable = tokens.accept("var")
        is_set = tokens.accept("set")
        if is_set:
            tokens.expect("of")
        kind, domain = self._type()
        tokens.expect(":")
        at = tokens.at
        name = tokens.name()
        if name in self.names:
            raise tokens.error(at, f"`{name}` is already declared")
        if is_variable and kind == "f":
            raise tokens.error(at, f"`{name}` is a float variable", NO_FLOATS)
        if is_variable and is_set:
            raise tokens.error(at, f"`{name}` is a set variable", NO_SETS)
        annotations = self._annotations()
        value: object
        if is_variable and size < 0 and tokens.peek() != "=":
            value = self._variable(name, tokens.offset_after(":", name), kind, domain)
        else:
            tokens.expect("=")
            value = self._assigned(at, size, "s" if is_set else kind, None if is_set else domain)
        self.names[name] = value
        for annotation in annotations:
            if annotation.name in ("output_var", "output_array"):
                self._output(at, value, annotation)

    def _array_size(self) -> int:
        tokens = self.tokens
        tokens.expect("[")
        at = tokens.at
        indexes = self._value(False, 0)
        if not isinstance(indexes, range) or indexes.start != 1:
            raise tokens.error(at, "an array's indexes must be `1..n`", _COMPILE_FIRST)
        tokens.expect("]")
        tokens.expect("of")
        return max(0, indexes.stop - 1)

    def _type(self) -> tuple[str, object]:
        """The type's first letter, and its domain if it has one."""
        tokens = self.tokens
        word = tokens.peek()
        if word in ("int", "bool", "float"):
            return tokens.take()[0], None
        at = tokens.at
        domain = self._value(False, 0) if word and word[0] in "{-0123456789" else None
        if isinstance(domain, float):
            return "f", None
        if not fits(domain, "s"):
            message = "expected a type" if at else "expected a declaration, `constraint` or `solve`"
            raise tokens.error(at, message, _COMPILE_FIRST)
        return "i", domain

    def _variable(self, name: str, start: int, kind: str, domain: object) -> VariableItem:
        variable = VariableItem(name, start, kind == "b")
        if domain is not None:
            variable.low, variable.high = ends_of(domain)
            if isinstance(domain, tuple):
                variable.values = domain
        self.program.variables.append(variable)
        return variable

    def _assigned(self, at: int, size: int, kind: str, domain: object) -> object:
        """The value after `=`. A variable that has one is just another name for it."""
        tokens = self.tokens
        name = tokens.words[at]
        value = self._value(False, 0)
        if size >= 0 and not (isinstance(value, list) and len(value) == size):
            raise tokens.error(at, f"`{name}` must be given an array of {size:,} values")
        start = -1 if domain is None else tokens.offset_after(":", name)
        for entry in value if size >= 0 and isinstance(value, list) else [value]:
            if kind != "f" and not fits(entry, kind):
                raise tokens.error(at, f"`{name}` is given a value of another type")
            if domain is not None:
                self.program.items.append(ConstraintItem("set_in", [entry, domain], start))
        return value

    def _output(self, at: int, value: object, annotation: Annotation) -> None:
        name = self.tokens.words[at]
        if not any(fits(value, letter) for letter in "ibIB"):
            raise self.tokens.error(at, f"`{name}` is no integer or Boolean, so it is not output")
        if isinstance(value, list):
            listed = annotation.args[0] if annotation.args else None
            axes = listed if isinstance(listed, list) else []
            ranges = [axis for axis in axes if isinstance(axis, range)]
            if not ranges or len(ranges) < len(axes):
                raise self.tokens.error(at, f"`{name}` needs `output_array` with a list of ranges")
            self.program.index_sets[name] = ranges
        self.program.outputs[name] = value
        for variable in variables_in([value]):
            variable.is_output = True

    def _annotations(self) -> list[Annotation]:
        found: list[Annotation] = []
        while self.tokens.accept("::"):
            value = self._value(True, 0)
            if isinstance(value, Annotation):
                found.append(value)
        return found

    def _values(self, closing: str, in_annotation: bool, depth: int) -> list[object]:
        tokens = self.tokens
        if depth > MAX_NESTING:
            raise tokens.error(tokens.at, f"this is nested past the limit of {MAX_NESTING} levels")
        values: list[object] = []
        while not tokens.accept(closing):
            at = tokens.at
            value = self._value(in_annotation, depth + 1)
            if isinstance(value, list) and closing == "]":
                raise tokens.error(at, "an array cannot hold an array")
            values.append(value)
            if not tokens.accept(",") and tokens.peek() != closing:
                raise tokens.expected(f"`,` or `{closing}`")
        return values

    def _value(self, in_annotation: bool, depth: int) -> object:
        tokens = self.tokens
        word = tokens.peek()
        known = self.names.get(word)
        if known is not None:
            tokens.at += 1
            if in_annotation and tokens.accept("("):
                return Annotation(word, self._values(")", True, depth))
            return self._entry(known) if tokens.peek() == "[" else known
        if tokens.accept("["):
            return self._values("]", in_annotation, depth)
        if word.startswith("["):
            return json.loads(tokens.take())
        if tokens.accept("{"):
            return self._set(depth)
        if word and word[0] in "-0123456789":
            return self._number_or_range()
        if in_annotation and len(word) > 1 and word[0] == '"':
            return tokens.take()
        if not word.isidentifier():
            raise tokens.expected("a value")
        if not in_annotation:
            raise tokens.error(tokens.at, f"`{word}` is not declared")
        tokens.at += 1
        args = self._values(")", True, depth) if tokens.accept("(") else _NO_ARGUMENTS
        return Annotation(word, args)

    def _entry(self, array: object) -> object:
        tokens = self.tokens
        tokens.expect("[")
        index = self._number()
        if not (isinstance(array, list) and isinstance(index, int) and 1 <= index <= len(array)):
            raise tokens.error(tokens.at - 1, "there is no entry at this index")
        tokens.expect("]")
        return array[index - 1]

    def _set(self, depth: int) -> object:
        """A set of floats is read as one float, which nothing accepts."""
        at = self.tokens.at - 1
        members = self._values("}", False, depth)
        if members and isinstance(members[0], float):
            return members[0]
        if not fits(members, "K"):
            raise self.tokens.error(at, "a set must hold only integers")
        ordered = sorted({member for member in members if isinstance(member, int)})
        if not ordered:
            return range(1, 1)
        has_holes = ordered[-1] - ordered[0] >= len(ordered)
        return tuple(ordered) if has_holes else range(ordered[0], ordered[-1] + 1)

    def _number_or_range(self) -> object:
        low = self._number()
        if not self.tokens.accept(".."):
            return low
        high = self._number()
        if isinstance(low, int) and isinstance(high, int):
            return range(low, high + 1)
        return low if isinstance(low, float) else high

    def _number(self) -> object:
        tokens = self.tokens
        word = tokens.peek()
        try:
            if "x" in word or "o" in word:
                number = int(word, 0)
            elif "." in word or "e" in word or "E" in word:
                real = float(word)
                tokens.at += 1
                return real
            else:
                number = int(word)
        except ValueError:
            raise tokens.expected("a number") from None
        if not -_LARGEST <= number <= _LARGEST:
            raise tokens.error(tokens.at, "this integer is past the limit of 64 bits")
        tokens.at += 1
        return number
