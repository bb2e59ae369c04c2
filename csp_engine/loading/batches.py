"""The instances in a file of `--each`: JSON Lines, a table, or one param a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from csp_engine.language.reading.decoding import stream_lines, tidy
from csp_engine.loading.files import PuzzleFile
from csp_engine.loading.params import SUDOKUS, TABLES, named_file
from csp_engine.model.errors import PuzzleError

# JSON is left unread, so that workers share that work.
Entry = bytes | dict[str, object] | PuzzleError


class Batch:
    def __init__(self, argument: str, file: PuzzleFile) -> None:
        self._param, self._path = named_file(argument)
        self._file = file
        if self._param is not None:
            file.check_names([self._param])

    def entries(self, stream: IO[Any]) -> Iterator[tuple[int, Entry]]:
        """Each with the number of its line, as it comes."""
        lines, kind = stream_lines(stream), self._path.lower()
        if self._param is not None:
            yield from self._texts(self._param, lines)
            return
        if kind.endswith((*TABLES, *SUDOKUS)):
            first = next(lines, b"")
            lines = chain([first], lines)
            if kind.endswith(TABLES) and not first.lstrip().startswith(b"{"):
                yield from self._rows(lines)
                return
            if not first.lstrip().startswith(b"{"):
                hint = f"say which: `--each NAME={self._path}`"
                raise PuzzleError(f"each line of `{self._path}` gives one param", None, hint)
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())

    def fields(self, number: int, entry: Entry) -> dict[str, object]:
        if isinstance(entry, PuzzleError):
            raise entry
        if isinstance(entry, dict):
            return entry
        from csp_engine.language.reading.data import read_line

        return read_line(self._path, number, self._decoded(number, entry))

    def _decoded(self, number: int, line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            raise PuzzleError(f"{self._path}:{number}: this line is not UTF-8 text") from None

    def _texts(self, param: str, lines: Iterator[bytes]) -> Iterator[tuple[int, Entry]]:
        """In a list of sudokus, a rating or a name may follow each, and a title stand above."""
        is_sudoku = self._path.lower().endswith(SUDOKUS)
        comment = r"#|//|\D*[g-wyz]" if is_sudoku else r"(#|//) .*\w\w"
        for number, line in enumerate(lines, 1):
            try:
                text = tidy(self._decoded(number, line)).strip()
            except PuzzleError as error:
                yield number, error
                continue
            board = re.match(r"([0-9.]{81})[\s,;#]", text) if is_sudoku else None
            if text and (board or not re.match(comment, text)):
                yield number, {param: board[1] if board else text}

    def _rows(self, lines: Iterator[bytes]) -> Iterator[tuple[int, Entry]]:
        """An empty cell leaves its param as it is."""
        from csp_engine.loading.tables import Sheet, from_header

        texts = (tidy(self._decoded(number, line)) for number, line in enumerate(lines, 1))
        sheet = Sheet(self._path, texts)
        rows = from_header(sheet, self._file.params)
        header = next(rows, None)
        names = [] if header is None else sheet.names(header)
        own = [name for name in names if name in self._file.params]
        as_typed = {
            name for name in names if name not in self._file.params or name in self._file.texts
        }
        for row in rows:
            try:
                fields = sheet.record(names, row, as_typed)
                if own and all(fields[name] is None for name in own):
                    raise sheet.error(row, f"this row has no value for `{own[0]}`")
                if re.fullmatch(r"[1-9][0-9]{0,14}|0", str(fields.get("id"))):
                    fields["id"] = int(str(fields["id"]))
                yield row.line, {name: value for name, value in fields.items() if value is not None}
            except PuzzleError as error:
                yield row.line, error
