"""The params that `--set` and `--data` give."""

from __future__ import annotations

import os
import re
import unicodedata
from typing import Final

from csp_engine.language.parsed import constant
from csp_engine.language.reading.decoding import clean
from csp_engine.loading.files import PuzzleFile, read_source
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source

TABLES: Final = (".csv", ".tsv")
SUDOKUS: Final = (".sdk", ".sdm", ".ss")
_BOARD: Final = r"[-0-9._\s]{9,}"


class GivenParams:
    """Some can be read in two ways. The `fallbacks` serve if the puzzle refuses the `values`."""

    def __init__(self, file: PuzzleFile) -> None:
        self.values: dict[str, object] = {}
        self.fallbacks: dict[str, object] = {}
        self.warnings: list[str] = []
        self.doubts: list[str] = []  # warnings, unless the fallbacks are needed
        self._file = file

    def add_setting(self, setting: str) -> None:
        """`NAME=EXPR`. A board such as `0035..` may happen to be an expression too."""
        name, equals, text = setting.partition("=")
        name = unicodedata.normalize("NFC", name.strip())
        if not (equals and name):
            raise PuzzleError(f"`--set` takes NAME=EXPR, not `{setting}`", None, "such as `n=8`")
        source, file = clean(f"--set {name}", text), self._file
        is_board = name in file.texts | file.required and re.fullmatch(_BOARD, source.text)
        try:
            self._add({name: constant(source)})
        except PuzzleError:
            if not (is_board or name in file.texts):
                raise
            self._add({name: source.text})
        else:
            self.fallbacks |= {name: source.text} if is_board else {}

    def add_data(self, argument: str) -> None:
        """`FILE` or `NAME=FILE`. The file `-` is standard input."""
        from csp_engine.language.reading import data

        name, path = named_file(argument)
        stem, _, mark = path.rpartition(":")
        has_header = None
        if name and mark in ("header", "no-header") and not os.path.lexists(path):
            path, has_header = stem, mark == "header"
        source, kind = read_source(path), path.lower()
        if name is None:
            try:
                self._add(data.read_data(source))
            except PuzzleError:
                if not kind.endswith((*TABLES, *SUDOKUS)):
                    raise
                hint = f"say which: `--data NAME={path}`. For an instance a line, use `--each`"
                raise PuzzleError(f"`{path}` can give only one param", None, hint) from None
        elif has_header is not None or kind.endswith(TABLES):
            self._add_table(name, source, has_header)
        elif kind.endswith((".json", ".yaml", ".yml")):
            self._add({name: data.read_value(source)})
        else:
            self._add({name: _sudoku(source) if kind.endswith(SUDOKUS) else source.text})
        self.warnings += source.warnings.values()

    def _add_table(self, name: str, source: Source, has_header: bool | None) -> None:
        from csp_engine.loading.tables import read_table, without_margins

        table = read_table(source, has_header)
        self._add({name: table})
        if square := without_margins(table):
            self.fallbacks[name] = square
            if has_header is None:
                doubt = f"{source.name}: its empty rows and columns are read as part of the grid"
                self.doubts.append(f"{doubt}\n  delete them, or write `{source.name}:no-header`")

    def _add(self, values: dict[str, object]) -> None:
        self._file.check_names(values)
        self.values |= values
        self.fallbacks = {name: each for name, each in self.fallbacks.items() if name not in values}


def named_file(argument: str) -> tuple[str | None, str]:
    """The parts of `NAME=FILE`, or just the file. A path that exists as written wins."""
    name, equals, path = argument.partition("=")
    if equals and name.isidentifier() and not os.path.lexists(argument):
        return unicodedata.normalize("NFC", name), os.path.expanduser(path)
    return None, argument


def _sudoku(source: Source) -> str:
    """The board alone: without comments, headings, frames, or the moves that a player has saved."""
    puzzle = re.split(r"(?im)^\[(?!puzzle\])\w+\]", source.text)[0]
    lines = [re.sub(r"(#|//).*|[*!]", " ", line) for line in puzzle.splitlines()]
    kept = [line for line in lines if not re.search(r"[g-wyz]|[^\W -~]|^[IE]\d{4}\s*$", line)]
    return re.sub("[xX]", ".", "\n".join(kept))
