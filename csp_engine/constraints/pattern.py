"""From a `regex` pattern to its position automaton, by Glushkov's construction."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Final, final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import whole
from csp_engine.model.limits import MAX_NESTING, past_limit
from csp_engine.propagators.extensional.automaton import Automaton, ValueSet, members

MAX_STATES: Final = 1_000
_MAX_TOKENS_READ: Final = 100 * MAX_STATES
_TOKEN: Final = re.compile(r"\{[^{}]*\}|\[\^?|-?\d+\.\d+|[^\s\[\](){}|*+?.]+|\S")
_NUMBER: Final = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")
_RANGE: Final = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")
_COUNT: Final = re.compile(r"\{ *([0-9]{1,9}) *(?:(,) *([0-9]{1,9})? *)?\}")
_END: Final = ""
_ANY_NUMBER: Final = -1


@final
class _Piece:
    """Part of a pattern: the states that it can start and end in, and whether it can be empty."""

    def __init__(self, first: int, last: int, optional: bool) -> None:
        self.first = first
        self.last = last
        self.optional = optional


def compile_pattern(pattern: str) -> Automaton:
    return _Compiler(pattern).compile()


@final
class _Compiler:
    def __init__(self, pattern: str) -> None:
        self.tokens: list[str] = [*_TOKEN.findall(pattern), _END]
        self.at = 0
        self.read = 0
        self.automaton = Automaton(ValueSet(frozenset(), False))

    def compile(self) -> Automaton:
        piece = self._alternatives(0)
        if self.tokens[self.at] != _END:
            raise _mistake("a `)` closes nothing")
        self.automaton.final = self._joined(_Piece(1, 1, False), piece).last
        return self.automaton

    def _take(self) -> str:
        self.read += 1
        if self.read > _MAX_TOKENS_READ:
            raise past_limit("this pattern, written out,", _MAX_TOKENS_READ, "parts")
        self.at += 1
        return self.tokens[self.at - 1]

    def _alternatives(self, depth: int) -> _Piece:
        if depth > MAX_NESTING:
            raise past_limit("this pattern", MAX_NESTING, "levels")
        piece = self._sequence(depth)
        while self.tokens[self.at] == "|":
            self._take()
            other = self._sequence(depth)
            optional = piece.optional or other.optional
            piece = _Piece(piece.first | other.first, piece.last | other.last, optional)
        return piece

    def _sequence(self, depth: int) -> _Piece:
        piece = _Piece(0, 0, True)
        while self.tokens[self.at] not in (_END, "|", ")"):
            piece = self._joined(piece, self._repeated(depth))
        return piece

    def _joined(self, a: _Piece, b: _Piece) -> _Piece:
        self.automaton.link(a.last, b.first)
        first = a.first | b.first if a.optional else a.first
        return _Piece(first, a.last | b.last if b.optional else b.last, a.optional and b.optional)

    def _repeated(self, depth: int) -> _Piece:
        """An atom and its count. Each copy needs states of its own, so the atom is read again."""
        start = self.at
        copy = self._atom(depth)
        least, most = self._count()
        end = self.at
        piece = _Piece(0, 0, True)
        for made in range(max(least, 1) if most == _ANY_NUMBER else most):
            if made:
                self.at = start
                copy = self._atom(depth)
            optional = copy.optional or made >= least
            piece = self._joined(piece, _Piece(copy.first, copy.last, optional))
        if most == _ANY_NUMBER:
            self.automaton.link(copy.last, copy.first)
        self.at = end
        return piece

    def _count(self) -> tuple[int, int]:
        token = self.tokens[self.at]
        if token in ("*", "+", "?"):
            self._take()
            return (1 if token == "+" else 0, 1 if token == "?" else _ANY_NUMBER)
        if not token.startswith("{"):
            return 1, 1
        found = _COUNT.fullmatch(self._take())
        if found is None or (found[3] and int(found[3]) < int(found[1])):
            raise _mistake(f"`{token}` is no count; write `{{2}}`, `{{2,}}` or `{{2,4}}`")
        least = int(found[1])
        return least, int(found[3]) if found[3] else _ANY_NUMBER if found[2] else least

    def _atom(self, depth: int) -> _Piece:
        token = self._take()
        if token == "(":
            piece = self._alternatives(depth + 1)
            if self.tokens[self.at] != ")":
                raise _mistake("a `(` is never closed")
            self._take()
            return piece
        if token == ".":
            values = ValueSet(frozenset(), True)
        elif token.startswith("["):
            values = ValueSet(self._listed(), token == "[^")
        else:
            values = ValueSet(frozenset([_value(token)]), False)
        state = self.automaton.new_state(values)
        if state > MAX_STATES:
            raise past_limit("this pattern, written out,", MAX_STATES, "values")
        return _Piece(1 << state, 1 << state, False)

    def _listed(self) -> frozenset[object]:
        values: list[object] = []
        spanned = 0  # a bit set, as ranges may overlap any number of times
        while (token := self._take()) != "]":
            if token == _END:
                raise _mistake("a `[` is never closed")
            span = _RANGE.fullmatch(token)
            if span is None:
                values.append(_value(token))
                continue
            low, high = int(span[1]), int(span[2])
            if low > high:
                raise _mistake(f"`{token}` runs backwards; write `{high}-{low}`")
            spanned |= (2 << high) - (1 << low)
        values.extend(members(spanned))
        return frozenset(values)


def _value(token: str) -> object:
    if token[0] in "[](){}|*+?.":
        raise _mistake(f"expected a value, but found `{token}`")
    if token in ("true", "false"):
        return 1 if token == "true" else 0
    return whole(Fraction(token)) if _NUMBER.fullmatch(token) else token


def _mistake(what: str) -> PuzzleError:
    return PuzzleError(f"in this pattern, {what}", None, 'a pattern looks like "1 0* (2|3){2}"')
