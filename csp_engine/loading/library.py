"""The bundled puzzles, and new files that start from them."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from csp_engine import resources
from csp_engine.language import files
from csp_engine.language.parsed import ParsedPuzzle
from csp_engine.language.reading.notations import SUFFIXES
from csp_engine.language.writing.comments import KIND, opening_comment
from csp_engine.loading.files import is_link
from csp_engine.model.errors import PuzzleError, did_you_mean

KINDS: Final = (
    *("Logic", "Numbers", "Shading and objects", "Loops and paths"),
    *("Regions", "Planning", "Moves", "Generators"),
)
STARTERS: Final = Path(__file__).with_name("starters")


@dataclass(frozen=True)
class Bundled:
    name: str
    title: str
    description: str
    params: list[str]
    kind: str


def bundled_puzzles() -> list[Bundled]:
    """Each one's name, title, opening comment, params and kind, in order of name."""
    return [_described(path) for path in bundled_paths()]


def by_kind(puzzles: list[Bundled]) -> dict[str, list[Bundled]]:
    """The kinds in their order, and then any others."""
    kinds = dict.fromkeys([*KINDS, *(puzzle.kind for puzzle in puzzles)])
    groups = {kind: [puzzle for puzzle in puzzles if puzzle.kind == kind] for kind in kinds}
    return {kind: group for kind, group in groups.items() if group}


def new_file(name: str, original: str | None = None) -> tuple[Path, str]:
    """A path that is free, and its text: a small puzzle, a copy of a bundled one, or a link's."""
    if Path(name).name in ("", "..") or name.endswith(("/", "\\")):
        raise PuzzleError(f"`{name}` is not a name for a file", None, "try `csp new my-puzzle`")
    link = original if original is not None and is_link(original) else None
    source = None if original is None or link else _bundled_path(original)
    suffix = ".csp" if source is None else source.suffix
    path = Path(name if name.lower().endswith(SUFFIXES) else name + suffix)
    is_text = path.name.lower().endswith(".csp")
    if link is not None and is_text:
        from csp_engine.loading.links import text_of_link

        content = text_of_link(link)
    elif link is not None:
        raise PuzzleError(
            "a link is written as a .csp file", None, f"call it `{path.with_suffix(suffix)}`"
        )
    elif source is None:
        content = (STARTERS / ("new.csp" if is_text else "new.yaml")).read_text("utf-8")
    elif is_text == (suffix == ".csp"):
        content = source.read_text(encoding="utf-8")
    else:
        hint = f"call the copy `{path.with_suffix(suffix)}`"
        raise PuzzleError(f"`{original}` is a {suffix} file", None, hint)
    if os.path.lexists(path):
        raise PuzzleError(f"`{path}` already exists", None, "choose another name")
    return path, content


def bundled_paths() -> list[Path]:
    folder = resources.folder("puzzles")
    return sorted([folder / name for name in files.puzzle_files(folder)], key=lambda p: p.stem)


def _bundled_path(name: str) -> Path:
    path = files.bundled(name)
    if path is None:
        hint = (
            did_you_mean(name, [each.stem for each in bundled_paths()]) or "`csp list` shows them"
        )
        raise PuzzleError(f"there is no bundled puzzle `{name}`", None, hint)
    return path


def _described(path: Path) -> Bundled:
    template = ParsedPuzzle(files.read(path), path.parent)
    opening = opening_comment(template.source)
    after = template.source.text.split("\n")[len(opening)]
    kind = after.removeprefix(KIND) if after.startswith(KIND) else "Other"
    description = " ".join(line.removeprefix("# ") for line in opening)
    return Bundled(path.stem, template.title or path.stem, description, template.params, kind)
