"""Arrays and data frames by their contents. Their libraries are never imported."""

from __future__ import annotations

from datetime import datetime, time
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.printing import quote

LIBRARIES: Final = frozenset(["numpy", "pandas", "polars"])
_BLANKS: Final = ("NAType", "NaTType", "MaskedConstant")


def contents(given: Any) -> Any:
    """One of their objects as Python's own. What it holds may still be theirs."""
    if type(given).__name__ in _BLANKS:
        return None
    if hasattr(given, "to_dicts"):
        return given.to_dicts()
    if hasattr(given, "columns"):
        return _frame(given)
    if hasattr(given, "iloc"):
        values = list(given.array)
        return values if _is_default(given.index) else _by_label(given.index, values)
    if isinstance(given, datetime):
        return str(given.date() if given.time() == time() else given)
    if getattr(given, "ndim", None) == 0:
        scalar = given[()]
        # Widened, a float32 of 0.1 would print as 0.10000000149.
        return float(str(scalar)) if given.dtype.kind == "f" else given.item()
    return getattr(given, "A", given)  # a matrix's rows are matrices, without end


def _frame(frame: Any) -> object:
    """A grid if its columns have no names, and else a map for each row."""
    index = frame.index
    is_labelled = any(index.names) or index.dtype.kind not in "iu"
    if _is_default(frame.columns):
        rows = _rows(frame)
        return _by_label(index, rows) if is_labelled and len(index) else rows
    if is_labelled:
        frame = frame.reset_index(drop=all(name in frame.columns for name in index.names))
    return [_by_label(frame.columns, row) for row in _rows(frame)]


def _rows(frame: Any) -> list[list[object]]:
    """Read by column, as a row of mixed types would be made all floats."""
    return [list(row) for row in zip(*[each.array for _, each in frame.items()], strict=True)]


def _is_default(labels: Any) -> bool:
    return labels.name is None and list(labels) == list(range(len(labels)))


def _by_label(labels: Any, values: list[Any]) -> dict[object, object]:
    if not labels.is_unique:
        raise PuzzleError(f"the label {quote(str(labels[labels.duplicated()][0]))} appears twice")
    return dict(zip(labels, values, strict=True))
