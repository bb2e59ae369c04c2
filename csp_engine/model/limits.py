"""How large a puzzle may be. Each limit is far above real use."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError

MAX_UNKNOWNS: Final = 1_000_000
MAX_LENGTH: Final = 4_000_000  # entries of a list, nested ones included; characters of a text
MAX_NESTING: Final = 100  # lists in lists; also the axes of an array
MAX_NUMBER_BITS: Final = 100_000
MAX_STEPS: Final = 50_000_000  # expressions read and entries made while unrolling a puzzle
STEPS_PER_CONSTRAINT: Final = 25  # so there are fewer than two million
MAX_RECURSION: Final = 1_000  # calls of a `define` inside one another
MAX_OPEN_EXPRESSIONS: Final = 6_000  # begun and not finished, over all those calls
MAX_WORLDS: Final = 2_000_000  # of one `knows`, by the unknowns that it reads
MAX_WORLD_VALUES: Final = 50_000_000
MAX_INCLUDE_DEPTH: Final = 20
MAX_INCLUDES: Final = 1_000


def past_limit(what: str, limit: int, unit: str) -> PuzzleError:
    return PuzzleError(f"{what} is past the limit of {limit:,} {unit}")


def check_length(length: int) -> None:
    """Call before making a list."""
    if length > MAX_LENGTH:
        raise past_limit("this list", MAX_LENGTH, "entries")
