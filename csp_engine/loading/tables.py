"""CSV and TSV files as spreadsheets save them."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any, Final, NamedTuple

from csp_engine.language.reading import literals
from csp_engine.model.errors import PuzzleError
from csp_engine.model.printing import quote
from csp_engine.model.source import Source

_SEPARATORS: Final = "\t;,|"
_LINES_SAMPLED: Final = 30
_NUMBER: Final = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_GROUPED: Final = re.compile(
    r"[-+]?[1-9][0-9]{0,2}([,. '\u2019])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?"
)
_DECIMAL_COMMA: Final = re.compile(r"[-+]?[0-9]+,[0-9]+")
_WORD: Final = re.compile(r"[^\W\d_]{2}")
_BLANKS: Final = ("", ".", "_", "\u00b7", "NaN", "nan")
_WIDE_DIGITS: Final = {0x2212: "-"} | {ord(each) + 0xFEE0: each for each in "+-.0123456789"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet:
    """A file's rows as they come, from the first one under any title."""

    def __init__(self, name: str, lines: Iterable[str]) -> None:
        self.name = name
        lines = iter(lines)
        sample = list(islice(lines, _LINES_SAMPLED))
        stated = re.fullmatch(r'"?sep=(.)"?\n?', sample[0]) if sample else None  # as Excel reads
        if stated:
            sample[0] = "\n"
        self.separator = stated[1] if stated else max(_SEPARATORS, key=lambda s: _fit(sample, s))
        rows = self._rows(chain(sample, lines))
        top = list(islice(rows, _LINES_SAMPLED))
        has_columns = any(any(row.cells[1:]) for row in top)
        titles = [at for at, row in enumerate(top) if has_columns and _is_title(row.cells)]
        start = 0
        for at in titles:
            if any(any(row.cells) for row in top[start:at]):
                break
            start = at + 1
        self.rows = chain(top[start:], rows)

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        try:
            for cells in reader:
                if len(cells) > 1 or "".join(cells).strip():
                    yield Row(reader.line_num, [cell.strip() for cell in cells])
        except csv.Error as error:
            raise PuzzleError(f"{self.name}:{reader.line_num}: this is not CSV: {error}") from None

    def error(self, row: Row, message: str, hint: str | None = None) -> PuzzleError:
        return PuzzleError(f"{self.name}:{row.line}: {message}", None, hint)

    def names(self, header: Row) -> list[str]:
        """pandas leaves the name over its index blank."""
        names = [header.cells[0] or "index", *header.cells[1:]]
        for at, name in enumerate(names):
            if name and name in names[:at]:
                raise self.error(header, f"two columns are called {quote(name)}", "rename one")
        return names

    def record(self, names: list[str], row: Row, texts: Collection[str] = ()) -> dict[str, object]:
        """The columns of the `texts` stay as typed."""
        for at, cell in enumerate(row.cells):
            if cell and not (at < len(names) and names[at]):
                hint = f"name its column, or quote a value that holds `{self.separator}`"
                raise self.error(row, f"{quote(cell)} stands under no heading", hint)
        cells = row.cells + [""] * len(names)  # spreadsheets leave out empty cells at the end
        return {
            name: cell if name in texts and cell else self.value(row, cell)
            for name, cell in zip(names, cells, strict=False)
            if name
        }

    def value(self, row: Row, cell: str) -> object:
        """With a leading zero, digits are a code or a row of a grid, and stay text."""
        if cell in _BLANKS:
            return None
        if cell.lower() in ("true", "false"):
            return cell.lower() == "true"
        numeral = self._numeral(row, cell.translate(_WIDE_DIGITS))
        if not _NUMBER.fullmatch(numeral):
            return cell
        try:
            return literals.number(numeral, None)
        except PuzzleError as error:
            raise self.error(row, error.message) from None

    def _numeral(self, row: Row, cell: str) -> str:
        """Without its marks of thousands, and with a decimal point."""
        grouped = _GROUPED.fullmatch(cell)
        if grouped and (grouped[2] or grouped[3] or grouped[1] not in ",."):
            return cell.replace(grouped[1], "").replace(",", ".")
        if grouped and (grouped[1] == "," or self.separator == ";"):
            whole, decimal = cell.replace(grouped[1], ""), cell.replace(",", ".") + "0"
            message = f"{quote(cell)} may be a whole number or a decimal"
            raise self.error(row, message, f"write `{whole}` or `{decimal}`")
        is_decimal = self.separator != "," and _DECIMAL_COMMA.fullmatch(cell)
        return cell.replace(",", ".") if is_decimal else cell


def read_table(source: Source, has_header: bool | None) -> list[object]:
    """A map for each row under a header, or else a grid."""
    sheet = Sheet(source.name, source.text.splitlines(keepends=True))
    rows = list(sheet.rows)
    filled = [row for row in rows if any(row.cells)]
    if not rows or (has_header and not filled):
        raise PuzzleError(f"`{source.name}` has no rows")
    if has_header is None:
        has_header = bool(filled) and _has_header(sheet, filled)
    if not has_header:
        return _grid(sheet, rows)
    names, last = sheet.names(filled[0]), filled[-1]
    if re.fullmatch(r"(?i)(grand )?(totals?|sum):?", last.cells[0]):
        warning = f"{source.name}:{last.line}: the row {quote(last.cells[0])} is read as data"
        source.warnings["total"] = f"{warning}\n  delete it if it adds up the others"
    return [sheet.record(names, row) for row in filled[1:]]


def from_header(sheet: Sheet, params: Collection[str]) -> Iterator[Row]:
    """The rows with something in them, from the one that names a param if that is near the top."""
    rows = (row for row in sheet.rows if any(row.cells))
    top = list(islice(rows, _LINES_SAMPLED))
    headed = list(dropwhile(lambda row: not any(cell in params for cell in row.cells), top))
    return chain(headed or top, rows)


def _fit(sample: list[str], separator: str) -> int:
    """How many lines it cuts into the commonest number of cells."""
    try:
        widths = [len(cells) for cells in csv.reader(sample, delimiter=separator) if len(cells) > 1]
    except csv.Error:
        return 0
    return max(map(widths.count, widths), default=0)


def _is_title(cells: list[str]) -> bool:
    """Words in the first cell alone."""
    return not any(cells[1:]) and _WORD.search(cells[0]) is not None


def _has_header(sheet: Sheet, rows: list[Row]) -> bool:
    """A header is of names, and some column has none of those under it."""
    first, body = rows[0].cells, rows[1:]
    names = [cell for cell in first if cell]
    has_no_gap = names in (first[: len(names)], first[1 : len(names) + 1])
    are_names = has_no_gap and all(map(_is_name, names)) and len(set(names)) == len(names)
    has_words = any(_WORD.search(name) and _is_name(name) for name in names)
    recurs = any(cell in names for row in body for cell in row.cells)
    if not has_words and (not are_names or recurs or len(names) < len(first) - 1):
        return False
    for at, name in enumerate(first if are_names else []):
        under = [row.cells[at] for row in body if at < len(row.cells) and row.cells[at]]
        if name and under and not any(map(_is_name, under)):
            return True
    hint = f"write `{sheet.name}:header` if it is, and `{sheet.name}:no-header` for a grid"
    raise sheet.error(rows[0], "cannot tell whether this row is a header", hint)


def _is_name(cell: str) -> bool:
    return (
        any(map(str.isalpha, cell))
        and cell.lower() not in ("true", "false")
        and not _NUMBER.fullmatch(cell)
    )


def _grid(sheet: Sheet, rows: list[Row]) -> list[object]:
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) != width:
            message = f"this row has {len(row.cells)} cells, but the first has {width}"
            raise sheet.error(row, message)
    return [[sheet.value(row, cell) for cell in row.cells] for row in rows]


def without_margins(table: list[Any]) -> list[Any] | None:
    """The square that is left of a grid without its empty rows and last columns, if it has any."""
    if not table or not isinstance(table[0], list):
        return None
    filled = [row for row in table if any(cell is not None for cell in row)]
    rows = table if len(table) < len(table[0]) else filled
    size = len(rows)
    is_square = size <= len(table[0]) and all(cell is None for row in rows for cell in row[size:])
    return (
        [row[:size] for row in rows]
        if filled and is_square and len(table) != len(table[0])
        else None
    )
