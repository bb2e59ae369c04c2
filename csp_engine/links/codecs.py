"""The few ways in which a link packs a list of small values into letters and digits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Final, Protocol

from csp_engine.model.errors import PuzzleError

QUERY: Final = "?"  # a clue whose number is not given
_DIGITS: Final = "0123456789abcdefghijklmnopqrstuvwxyz"
_WIDE: Final = {"-": 2, "+": 3}  # the hexadecimal digits that follow each


class Body:
    """What follows a link's size, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    @property
    def is_over(self) -> bool:
        return self.at == len(self.text)

    def peek(self) -> str:
        if self.is_over:
            hint = "copy the whole of it, and put it in quotes"
            raise PuzzleError("this link is cut off: it ends before its board does", None, hint)
        return self.text[self.at]

    def take(self) -> str:
        character = self.peek()
        self.at += 1
        return character

    def digit(self, base: int) -> int:
        value = _DIGITS.find(self.take())
        if not 0 <= value < base:
            self.at -= 1
            raise self.damaged()
        return value

    def number(self, base: int, length: int) -> int:
        return sum(self.digit(base) * base ** (length - 1 - k) for k in range(length))

    def field(self) -> str:
        """Up to the next slash."""
        text = self.text[self.at :].partition("/")[0]
        self.at = min(self.at + len(text) + 1, len(self.text))
        return text

    def damaged(self) -> PuzzleError:
        rest = self.text[self.at : self.at + 12]
        where = f"at `{rest}`" if rest else "at its end"
        return PuzzleError(f"this link does not fit its genre and size, {where}")


class Codec(Protocol):
    def read(self, body: Body, count: int) -> list[Any]: ...

    def write(self, values: Sequence[Any]) -> str: ...


def digits(value: int, base: int, length: int = 1) -> str:
    if type(value) is not int or not 0 <= value < base**length:
        raise unwritable(value)
    return "".join(_DIGITS[value // base**k % base] for k in reversed(range(length)))


def unwritable(value: object) -> PuzzleError:
    return PuzzleError(f"a link of this genre has no way to write `{value}`")


@dataclass(frozen=True)
class Packed:
    """Every value, as so many digits of a small base to a character."""

    base: int
    width: int

    def read(self, body: Body, count: int) -> list[Any]:
        words = [body.digit(self.base**self.width) for _ in range(0, count, self.width)]
        places = [self.base**k for k in reversed(range(self.width))]
        return [word // place % self.base or None for word in words for place in places][:count]

    def write(self, values: Sequence[Any]) -> str:
        text = "".join(digits(value or 0, self.base) for value in values)
        words = [text[at : at + self.width] for at in range(0, len(text), self.width)]
        return "".join(_DIGITS[int(word.ljust(self.width, "0"), self.base)] for word in words)


@dataclass(frozen=True)
class Sparse:
    """A token for each value, and a letter from `gap` to z for each run of blanks.

    A token may also stand for some blanks after its value: `token` gives how many, and `text`,
    told how many there are, how many it has taken.
    """

    gap: str
    token: Callable[[Body], tuple[Any, int]]
    text: Callable[[Any, int], tuple[str, int]]

    def read(self, body: Body, count: int) -> list[Any]:
        values: list[Any] = []
        while len(values) < count:
            if self.gap <= body.peek() <= "z":
                blanks = ord(body.peek()) - ord(self.gap) + 1
                if len(values) + blanks > count:
                    raise body.damaged()
                body.take()
            else:
                value, blanks = self.token(body)
                values.append(value)
            values += [None] * blanks
        return values[:count]

    def write(self, values: Sequence[Any]) -> str:
        longest, text, taken = ord("z") - ord(self.gap) + 1, "", 0
        runs = [(is_blank, list(run)) for is_blank, run in groupby(values, lambda x: x is None)]
        for at, (is_blank, run) in enumerate(runs):
            if is_blank:
                whole, rest = divmod(max(len(run) - taken, 0), longest)
                text += "z" * whole + (chr(ord(self.gap) + rest - 1) if rest else "")
                continue
            after = len(runs[at + 1][1]) if at + 2 < len(runs) else len(values) + longest
            text += "".join(self.text(value, 0)[0] for value in run[:-1])
            last, taken = self.text(run[-1], after)
            text += last
        return text


def _plain(gap: str, token: Callable[[Body], Any], text: Callable[[Any], str]) -> Sparse:
    return Sparse(gap, lambda body: (token(body), 0), lambda value, _: (text(value), 0))


def _query(body: Body) -> bool:
    return body.peek() == "." and bool(body.take())


def _hexadecimal(body: Body) -> int | str:
    if _query(body):
        return QUERY
    return body.number(16, _WIDE[body.take()] if body.peek() in _WIDE else 1)


def _hexadecimal_text(value: Any) -> str:
    if value == QUERY:
        return "."
    length = 1 if type(value) is not int or value < 16 else 2 if value < 256 else 3
    return ("", "-", "+")[length - 1] + digits(value, 16, length)


def _small(body: Body) -> tuple[int | str, int]:
    if _query(body):
        return QUERY, 0
    blanks, value = divmod(body.digit(15), 5)
    return value, blanks


def _small_text(value: Any, blanks: int) -> tuple[str, int]:
    if value == QUERY:
        return ".", 0
    taken = min(blanks, 2)
    return _DIGITS[int(digits(value, 5)) + 5 * taken], taken


def _dot(body: Body) -> tuple[bool, int]:
    return True, body.digit(16) // 2  # the odd digits are black dots, which mean the same


def _dot_text(_: Any, blanks: int) -> tuple[str, int]:
    return _DIGITS[2 * min(blanks, 7)], min(blanks, 7)


def _arrow(body: Body) -> tuple[int, int | str]:
    """A direction from 0 to 4, and a number."""
    if body.peek() in _WIDE:
        return (0, QUERY) if body.take() == "+" else (body.digit(5), body.number(16, 3))
    length, way = divmod(body.digit(10), 5)
    return way, QUERY if not length and _query(body) else body.number(16, length + 1)


def _arrow_text(arrow: tuple[int, Any]) -> str:
    way, value = arrow
    if value == QUERY or type(value) is not int or value < 16:
        return str(way) + _hexadecimal_text(value)
    return str(way + 5) + digits(value, 16, 2)


def read_sum(body: Body) -> int | None:
    """Kakuro's go on from j for 19 to A for 20."""
    if body.peek() == "-" or "A" <= body.peek() <= "Z":
        letter = body.take()
        return None if letter == "-" else ord(letter) - ord("A") + 20
    return body.digit(20) or None


def sum_text(value: Any) -> str:
    is_large = type(value) is int and 20 <= value <= 45
    return chr(ord("A") + value - 20) if is_large else digits(value or 0, 20)


class _Trees:
    """Each character is a tree or a blank, and then up to 17 more blanks."""

    def read(self, body: Body, count: int) -> list[Any]:
        values: list[Any] = []
        while len(values) < count:
            is_blank, blanks = divmod(body.digit(36), 18)
            values += [None if is_blank else 1, *[None] * blanks]
        return values[:count]

    def write(self, values: Sequence[Any]) -> str:
        text, at = "", 0
        while at < len(values):
            after = [*values[at + 1 : at + 18], 1]
            blanks = next(k for k, value in enumerate(after) if value is not None)
            text += _DIGITS[blanks + 18 * (values[at] is None)]
            at += 1 + blanks
        return text


class _Dense:
    """A number in base 36 for every cell."""

    def read(self, body: Body, count: int) -> list[Any]:
        return [
            body.number(36, 2 if body.peek() == "-" and body.take() else 1) for _ in range(count)
        ]

    def write(self, values: Sequence[Any]) -> str:
        return "".join(
            "-" + digits(x, 36, 2) if type(x) is int and x > 35 else digits(x, 36) for x in values
        )


BITS: Final = Packed(2, 5)
TRITS: Final = Packed(3, 3)
NUMBERS: Final = _plain("g", _hexadecimal, _hexadecimal_text)
DECIMALS: Final = _plain(
    "a", lambda b: QUERY if _query(b) else b.digit(10), lambda x: digits(x, 10)
)
SMALL_NUMBERS: Final = Sparse("g", _small, _small_text)
DOTS: Final = Sparse("g", _dot, _dot_text)
ARROWS: Final = _plain("a", _arrow, _arrow_text)
COLOURED_ARROWS: Final = _plain(
    "a", lambda body: (body.digit(3), *_arrow(body)), lambda x: str(x[0]) + _arrow_text(x[1:])
)
SUM_PAIRS: Final = _plain(
    "k",
    lambda body: (None, None) if _query(body) else (read_sum(body), read_sum(body)),
    lambda sums: "".join(map(sum_text, sums)) if any(sums) else ".",
)
TREES: Final = _Trees()
DENSE_NUMBERS: Final = _Dense()
