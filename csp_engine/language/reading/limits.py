"""How much input is read before it is refused. Each limit is far above real use."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

MAX_FILE_SIZE: Final = 20_000_000
MAX_NESTING: Final = 200
MAX_DIGITS: Final = 4_000
MAX_ALIASED_SIZE: Final = 1_000_000  # characters and values that YAML aliases repeat, in all


def too_deep(span: Span) -> PuzzleError:
    """The error for nesting past the limit."""
    return PuzzleError(
        f"this is nested deeper than the limit of {MAX_NESTING} levels",
        span,
        "name the inner parts with `let`, or use a list",
    )
