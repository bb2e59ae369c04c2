"""Puzzles as an editor holds them: a name and a text, which need not parse."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from csp_engine.language import files
from csp_engine.language.parsed import find
from csp_engine.language.reading import notations
from csp_engine.language.reading.decoding import decode
from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.language.syntax import Candidates
from csp_engine.loading import library
from csp_engine.loading.files import PuzzleFile, is_link, read_source
from csp_engine.model.deadline import Deadline
from csp_engine.model.source import Source
from csp_engine.solving.session import Session

__all__ = ["MAX_FILE_SIZE", "Draft", "bundled_drafts", "has_candidates", "starters"]


@dataclass(frozen=True)
class Draft:
    name: str
    text: str
    folder: Path | None = None
    others: dict[str, str] | None = None  # the drafts that it may include, in place of a folder

    @classmethod
    def of_file(cls, path: str, text: str) -> Draft:
        """An editor names a text that it has never saved by no absolute path."""
        return cls(path, text, Path(path).parent if Path(path).is_absolute() else None)

    @classmethod
    def decoded(cls, name: str, data: bytes) -> Draft:
        return cls(name, decode(name, data).text)

    @classmethod
    def read(cls, puzzle: str) -> Draft:
        """A file, a bundled puzzle, a link, or standard input for `-`."""
        if puzzle == "-":
            unnamed = cls("puzzle", read_source(puzzle).text)
            return cls("puzzle.yaml" if unnamed.is_yaml else "puzzle.csp", unnamed.text)
        if is_link(puzzle):
            from csp_engine.loading.links import text_of_link

            return cls("link.csp", text_of_link(puzzle))
        source = files.read(find(puzzle))
        return cls(Path(source.name).name.encode(errors="replace").decode(), source.text)

    @property
    def is_yaml(self) -> bool:
        return notations.is_yaml(Source(self.name, self.text))

    def fitting_name(self) -> str | None:
        """One that has it read in the notation that it is written in, if its own does not."""
        suffix = notations.fitting_suffix(Source(self.name, self.text))
        return suffix and Path(self.name).stem + suffix

    def parsed(self) -> files.File:
        return files.parse_file(Source(self.name, self.text), self.folder)

    def session(self, deadline: Deadline) -> Session:
        file = PuzzleFile.of_text(self.text, self.name, self.folder, self.others)
        return file.session({}, deadline)


def bundled_drafts() -> list[Draft]:
    return [Draft.read(str(path)) for path in library.bundled_paths()]


def starters() -> list[Draft]:
    return [Draft.read(str(path)) for path in sorted(library.STARTERS.iterdir())]


def has_candidates(session: Session) -> bool:
    blocks = () if session.grounded is None else session.grounded.grounder.scopes
    return any(isinstance(block, Candidates) for block in blocks)
