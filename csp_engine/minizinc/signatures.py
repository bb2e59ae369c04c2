"""The types of a predicate's arguments, a letter each, and the arguments as a meaning sees them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from csp_engine.minizinc.items import VariableItem, high_of, low_of
from csp_engine.model.errors import PuzzleError

NO_FLOATS: Final = "floats are not supported: scale them to integers"
NO_SETS: Final = "compile the model with `minizinc --solver csp`, which turns sets into Booleans"

_IN_WORDS: Final = {
    "i": "an integer",
    "b": "a Boolean",
    "k": "a constant integer",
    "s": "a constant set of integers",
    "I": "an array of integers",
    "B": "an array of Booleans",
    "K": "an array of constant integers",
}


def fits(value: object, letter: str) -> bool:
    if isinstance(value, VariableItem):
        return letter == ("b" if value.is_boolean else "i")
    if isinstance(value, bool):
        return letter == "b"
    if isinstance(value, int):
        return letter in ("i", "k")
    if isinstance(value, list):
        inner = letter.lower()
        return inner != letter and all(fits(entry, inner) for entry in value)
    return letter == "s" and isinstance(value, (range, tuple))


def check_arguments(name: str, args: list[object], signature: str) -> None:
    if len(args) != len(signature):
        raise PuzzleError(f"`{name}` takes {len(signature)} arguments, not {len(args)}")
    for place, value in enumerate(args):
        if not fits(value, signature[place]):
            wanted = _IN_WORDS[signature[place]]
            raise PuzzleError(f"argument {place + 1} of `{name}` must be {wanted}")


@final
class Arguments:
    """Checked values, and the operands that stand for them."""

    def __init__(
        self, values: list[object], operands: list[Any], shared: dict[object, object]
    ) -> None:
        self.values = values
        self.shared = shared  # by all the items of a program
        self.operands = operands

    def __getitem__(self, place: int) -> Any:
        return self.operands[place]

    def low(self, place: int) -> int:
        return low_of(self.values[place])

    def high(self, place: int) -> int:
        return high_of(self.values[place])


@final
class Predicate:
    """`meaning` gives a condition or, for a function, the value of the argument at `result`.

    A function holds only where its value is defined and `needs` gives a true condition.
    """

    def __init__(
        self,
        signature: str,
        meaning: Callable[[Arguments], object],
        result: int = -1,
        needs: Callable[[Arguments], object] | None = None,
    ) -> None:
        self.signature = signature
        self.meaning = meaning
        self.result = result
        self.needs = needs


def check_lengths(arrays: list[Any]) -> None:
    for array in arrays:
        if len(array) != len(arrays[0]):
            raise PuzzleError(f"these arrays have {len(arrays[0])} and {len(array)} entries")
