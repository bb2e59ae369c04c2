"""Tables for unknowns that lie on no board, and panels for the answers to questions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from csp_engine.model.expressions import Unknown
from csp_engine.pictures.boards import Board
from csp_engine.pictures.canvas import safe_text, text_width
from csp_engine.pictures.figures import Figure
from csp_engine.pictures.painting import Shown
from csp_engine.pictures.panels import MOST_ROWS, Panel, check_size, table
from csp_engine.pictures.pencilling import Pencilling
from csp_engine.pictures.places import index_of
from csp_engine.render.text import is_grid

_MOST_CANDIDATES: Final = 10
_WIDEST_ROW: Final = 420  # a list that is any wider runs down the page
_MOST_COLUMNS: Final = 30
_MOST_VALUES_MEASURED: Final = 50
_MOST_ANSWER_CELLS: Final = 10_000
_WIDEST_BOARD_TEXT: Final = 48


def widest_value(unknown: Unknown) -> float:
    domain = unknown.domain
    values = [*domain[: 1 if isinstance(domain, range) else _MOST_VALUES_MEASURED], *domain[-1:]]
    return max((text_width(safe_text(value)) for value in values), default=0)


def fits_a_cell(unknown: Unknown) -> bool:
    return widest_value(unknown) <= _WIDEST_BOARD_TEXT


def scalar_table(unknowns: Sequence[Unknown], known: Pencilling) -> Panel:
    return _list_table([], {safe_text(unknown.name): unknown for unknown in unknowns}, known)


def array_table(name: str, unknowns: Sequence[Unknown], known: Pencilling) -> Panel:
    entries = {index_of(unknown): unknown for unknown in unknowns}
    if len(unknowns[0].index) == 2:
        rows, columns = (list(dict.fromkeys(axis)) for axis in zip(*entries, strict=True))
        if len(columns) <= _MOST_COLUMNS:
            head = [name, *map(safe_text, columns)]
            body = [[safe_text(r), *(entries[r, c] for c in columns)] for r in rows]
            return _filled([head, *body], True, known)
    return _list_table([name], {safe_text(key): entry for key, entry in entries.items()}, known)


def answer_board(answer: Any) -> Panel | None:
    """An answer that is a grid of Booleans or of short values."""
    if not is_grid(answer) or len(answer) * len(answer[0]) > _MOST_ANSWER_CELLS:
        return None
    values = {(r, c): value for r, row in enumerate(answer) for c, value in enumerate(row)}
    if any(text_width(safe_text(value)) > _WIDEST_BOARD_TEXT for value in values.values()):
        return None
    kind = "shade" if all(isinstance(value, bool) for value in values.values()) else "text"
    shown = [Shown(Figure(kind, [], []), [at], [value], True) for at, value in values.items()]
    layers = Board([], (range(len(answer)), range(len(answer[0])))).layers(shown)
    return layers.panel(scale=0.6 if kind == "shade" else 1)


def _list_table(name: list[str], entries: dict[str, Unknown], known: Pencilling) -> Panel:
    check_size(len(entries), MOST_ROWS, "values to list")
    if 1 < len(entries) <= _MOST_COLUMNS and not known.in_progress:  # candidates need more room
        across: list[list[object]] = [[*[""] * len(name), *entries], [*name, *entries.values()]]
        if _filled(across, True, Pencilling({})).width <= _WIDEST_ROW:
            return _filled(across, True, known)
    rows: list[list[object]] = [[key, unknown] for key, unknown in entries.items()]
    return _filled([["", *name], *rows] if name else rows, bool(name), known)


def _filled(rows: Sequence[Sequence[object]], headed: bool, known: Pencilling) -> Panel:
    """A table of texts and unknowns. Each column has room for any value, so shows none early."""
    texts = [[_text(cell, known) for cell in row] for row in rows]
    changed = [
        (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell in known.changed
    ]
    widths = [
        max(
            map(widest_value, {id(c.domain): c for c in column if isinstance(c, Unknown)}.values()),
            default=0,
        )
        for column in zip(*rows, strict=True)
    ]
    keyed = not any(isinstance(row[0], Unknown) for row in rows)
    return table(texts, headed, changed, [width and max(width, 14) for width in widths], keyed)


def _text(cell: object, known: Pencilling) -> str:
    if not isinstance(cell, Unknown):
        return str(cell)
    value = known.value(cell)
    if value is not None:
        return safe_text(value)
    left = known.in_brief(cell, known.narrowed(cell))
    text = " | ".join(left[:_MOST_CANDIDATES]) + " \u2026" * (len(left) > _MOST_CANDIDATES)
    return f"{text}?" if len(left) == 1 and "\u2013" not in text else text
