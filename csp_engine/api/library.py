"""The bundled puzzles."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from csp_engine import resources
from csp_engine.api.loading import PuzzleFile


@dataclass(frozen=True)
class Bundled:
    name: str
    title: str
    description: str


def bundled_puzzles() -> list[Bundled]:
    """Each one's name, title and opening comment, in order of name."""
    folder = resources.folder("puzzles")
    paths = sorted([*folder.glob("*.csp"), *folder.glob("*.yaml")])
    return [Bundled(p.stem, PuzzleFile.open(p).title or p.stem, _first_comment(p)) for p in paths]


def _first_comment(path: Path) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    start = next((place for place, line in enumerate(lines) if line.startswith("#")), len(lines))
    comment = takewhile(lambda line: line.startswith("# "), lines[start:])
    return " ".join(line.removeprefix("# ") for line in comment)
