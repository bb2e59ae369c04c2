"""The puzzle that `csp serve` was started with."""

from __future__ import annotations

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from csp_engine.language import files
from csp_engine.language.parsed import find
from csp_engine.loading.drafts import Draft
from csp_engine.loading.files import is_link
from csp_engine.model.errors import PuzzleError


class Served:
    def __init__(self, puzzle: str) -> None:
        self._draft = Draft.read(puzzle)
        path = None if puzzle == "-" or is_link(puzzle) else find(puzzle)
        self._file = path.absolute() if path is not None and path.is_file() else None

    def described(self) -> dict[str, object]:
        """As it is now. By `source`, the page knows the draft that it made of it before."""
        if self._file is not None:
            with suppress(PuzzleError):  # it may have gone since
                self._draft = Draft.read(str(self._file))
        name, text = self._draft.name, self._draft.text
        source = sha256(text.encode() if self._file is None else bytes(self._file.resolve()))
        return {"name": name, "text": text, "source": source.hexdigest(), "hidden": self._hidden()}

    def _hidden(self) -> list[str]:
        """The files beside it that it includes, and that have the names of bundled puzzles."""
        if self._file is not None:
            with suppress(PuzzleError):
                file = Draft.of_file(str(self._file), self._draft.text).parsed()
                paths = [Path(each.source.name) for each in file.included]
                return [path.name for path in paths if files.bundled(path.stem) not in (None, path)]
        return []
