"""A link as a puzzle file, and a puzzle as a link."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from csp_engine.language import files
from csp_engine.language.parsed import ParsedPuzzle
from csp_engine.language.syntax import Param
from csp_engine.links.genres import GENRES
from csp_engine.links.sections import Params
from csp_engine.links.urls import read_link, write_link
from csp_engine.model.constants import to_python
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.functions.pictures import picture
from csp_engine.model.marks import Mark
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.resolve import resolve
from csp_engine.model.source import Source
from csp_engine.model.values import has_unknown, key_of
from csp_engine.model.walking import given_value
from csp_engine.plugins.registry import Relations
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session

_PICTURES: Final = ("grid", "rooms", "givens", "arrows", "colours")
_PEARLS: Final = {"white circle": "W", "black circle": "B"}


def text_of_link(link: str) -> str:
    """An `include` with its params."""
    name, params = read_link(link)
    settings = [f"{param} = {_written(name, param, value)}" for param, value in params.items()]
    return f'include "{name}" with {", ".join(settings)}\n'


def _is_picture(name: str, param: str) -> bool:
    return param in _PICTURES or name == "kakuro"


def _written(name: str, param: str, value: Any) -> str:
    if not _is_picture(name, param) or len(value[0]) == 1:
        return json.dumps(value).replace("null", "none")
    marks = [["." if mark is None else str(mark) for mark in row] for row in value]
    width = max(len(mark) for row in marks for mark in row)
    lines = "".join(f"  {' '.join(mark.rjust(width) for mark in row)}\n" for row in marks)
    return f'"""\n{lines}"""'


def link_of(session: Session, limits: Limits) -> str:
    """Unless the puzzle is a bundled genre and no more, both must have the same one solution."""
    name, puzzle = _genre_of(session), session.puzzle
    try:
        link = write_link(name, _stated_params(name, session) or _drawn_params(name, puzzle))
    except (KeyError, IndexError, TypeError, ValueError):  # the params are not the genre's
        raise _differs(name) from None
    if not _is_just(name, session):
        parsed = ParsedPuzzle(Source("<link>", text_of_link(link)), None)
        theirs = Session(parsed.ground({}, Relations(limits, {}), limits).puzzle)
        ours, others = ([x.values for x in s.search(limits).take(2)] for s in (session, theirs))
        limits.raise_if_reached()
        if ours != others or len(ours) != 1:
            raise _differs(name)
    return link


def _differs(name: str) -> PuzzleError:
    hint = "a link holds only a genre's usual clues, and no other rules"
    return PuzzleError(f"as a link, this would be another puzzle of {name}", None, hint)


def _sources(session: Session) -> set[str]:
    statements = () if session.grounded is None else session.grounded.grounder.scopes
    return {statement.span.source.name for statement in statements}


def _genre_of(session: Session) -> str:
    """The one that it includes, or else the one whose title it has."""
    paths = {name: files.bundled(name) or Path() for name in GENRES}
    included = [name for name, path in paths.items() if str(path) in _sources(session)]
    for name in included or GENRES:
        if included or ParsedPuzzle(files.read(paths[name]), None).title == session.puzzle.title:
            return name
    hint = f"those are {', '.join(GENRES)}"
    raise PuzzleError("this puzzle is of no genre that has links", None, hint)


def _is_just(name: str, session: Session) -> bool:
    puzzle, path = session.puzzle, str(files.bundled(name))
    if session.grounded is None or puzzle.optimises:
        return False
    spans = [each.span for each in puzzle.constraints] + [each.span for each in puzzle.unknowns]
    is_own = all(span is not None and span.source.name == path for span in spans)
    return is_own and puzzle.constraints == session.grounded.grounder.stated


def _stated_params(name: str, session: Session) -> Params:
    """Empty if its clues are written out one by one, as in a generated file."""
    scopes = {} if session.grounded is None else session.grounded.grounder.scopes
    path = files.bundled(name) or Path()
    own = [(each, scope) for each, scope in scopes.items() if isinstance(each, Param)]
    own = [pair for pair in own if pair[0].span.source.name == str(path)] or own
    params: dict[str, Any] = {p.name.name: scope.namespace.values[p.name.name] for p, scope in own}
    wanted = ParsedPuzzle(files.read(path), None).params
    if any(params.get(param) is None for param in wanted):
        return {}
    width = params["box"] ** 2 if name == "sudoku" else None
    drawn = {p: picture(params[p], width) if _is_picture(name, p) else params[p] for p in wanted}
    values: Params = {p: to_python(resolve(value, Evaluator([]))) for p, value in drawn.items()}
    if name == "sudoku":
        values["givens"] = [[digit or None for digit in row] for row in values["givens"]]
    return values


def _drawn_params(name: str, puzzle: Puzzle) -> Params:
    """A grid of what its blank shows in each cell."""
    clues: dict[object, object] = {}
    for constraint in puzzle.constraints:
        if (given := given_value(constraint.condition)) and constraint.drawing is None:
            clues[key_of(given[0].index)] = given[1]
        for mark in constraint.drawing.marks() if constraint.drawing else []:
            clues |= _clues_of(mark)
    genre, shown = GENRES[name], [x for x in puzzle.unknowns if not x.hidden]
    keys: list[Any] = [key_of(x.index[0]) if len(x.index) == 1 else x.index for x in shown]
    last = max(keys)
    height, width = last[1] if isinstance(last[1], tuple) else last
    shrink = name == "slitherlink"  # its edges join corners
    first = 0 if genre.margin == 2 else 1
    rows, columns = (range(first, first + side - shrink + genre.margin) for side in (height, width))
    return {
        "givens" if name == "sudoku" else "grid": [
            [clues.get((r, c)) for c in columns] for r in rows
        ]
    }


def _clues_of(mark: Mark) -> Mapping[object, object]:
    if len(mark.arguments) != 2 or has_unknown(mark.arguments):
        return {}
    value, place = mark.arguments
    if mark.name == "symbol":
        return {key_of(place): _PEARLS.get(str(value))}
    return {key_of(place): value} if mark.name == "text" else {}
