"""A book of puzzles: each kind's rules once, numbered blanks, and the solutions at the back."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.pictures.canvas import safe_text
from csp_engine.pictures.panels import Panel, page, page_size
from csp_engine.pictures.puzzles import Blank, Illustrator
from csp_engine.publishing.typesetting import typeset
from csp_engine.reasoning.explaining.grading import grade
from csp_engine.render.text import colon_after, labelled_answers
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment

PAPERS: Final = {"a4": "a4", "letter": "us-letter"}
_MOST_LINES_BY_A_BOARD: Final = 3


@dataclass
class Entry:
    """A solved puzzle. One with several solutions, an objective or moves has no grade."""

    title: str
    blank: Blank
    solution: list[Panel]
    answers: list[str]
    difficulty: str | None
    is_unique: bool


def entry_of(session: Session, limits: Limits) -> Entry:
    puzzle, illustrator = session.puzzle, Illustrator(session.puzzle)
    blank, search = illustrator.blank(), session.search(limits)
    solutions = search.take(2 if puzzle.system is None else 1)
    limits.raise_if_reached()
    if not solutions:
        raise PuzzleError("this puzzle has no solution", None, "`csp check` shows why")
    first, difficulty = solutions[0], None
    if isinstance(first, Assignment):
        panels, answers = illustrator.solved(first)
        if len(solutions) == 1 and not puzzle.optimises:
            difficulty = grade(announced(session.frozen(), limits), limits)[0]
    else:
        panels, answers = [], labelled_answers(first, map(safe_text, session.questions))
        answers.insert(0, ("Moves", "; ".join(first.moves)))
    lines = [f"{label}{colon_after(label)} {safe_text(answer)}" for label, answer in answers]
    # A logic grid's table says all that its staircase does.
    panels = [panel for panel in panels if panel.kind != "staircase"]
    title = safe_text(puzzle.title or "Puzzles")
    return Entry(title, blank, panels, lines, difficulty, len(solutions) == 1)


def book_pdf(entries: list[Entry], title: str, paper: str, per_page: int) -> bytes:
    """Puzzles with one title are of one kind."""
    kinds: dict[str, list[Entry]] = {}
    for entry in entries:
        kinds.setdefault(entry.title, []).append(entry)
    chapters: list[dict[str, Any]] = []
    for alike in kinds.values():
        chapters.append(_chapter(alike, 1 + sum(len(each["puzzles"]) for each in chapters)))
    data = {"title": safe_text(title), "paper": PAPERS[paper], "per_page": per_page}
    template = files(__package__).joinpath("book.typ").read_text("utf-8")
    return typeset(template, data | {"kinds": chapters})


def _chapter(entries: list[Entry], first: int) -> dict[str, Any]:
    said = [entry.blank.statements for entry in entries]
    rules = [text for text in said[0] if all(each.get(text) for each in said)]
    puzzles = [_puzzle(entry, rules, number) for number, entry in enumerate(entries, first)]
    last = first + len(entries) - 1
    return {
        "title": entries[0].title,
        "range": f"no. {first}" if first == last else f"nos. {first} to {last}",
        "rules": [text[:1].upper() + text[1:] for text in rules],
        "puzzles": puzzles,
        "is_wordy": any(len(p["clues"] + p["lines"]) > _MOST_LINES_BY_A_BOARD for p in puzzles),
    }


def _puzzle(entry: Entry, rules: list[str], number: int) -> dict[str, Any]:
    blank = entry.blank
    clues = [text for text in blank.statements if text not in rules]
    if all(text.startswith(f"{k}. ") for k, text in enumerate(clues, 1)):
        clues = [re.sub(r"\d+\. ", "", text, count=1) for text in clues]
    lines = blank.aims()
    lines += [f"{question}{colon_after(question)} {'_' * 14}" for question in blank.questions]
    return {
        "number": number,
        "difficulty": entry.difficulty or "",
        "clues": clues,
        "lines": lines,
        "blank": _drawing(blank.panels),
        "solution": _drawing(entry.solution) if entry.solution else None,
        "answers": entry.answers,
    }


def _drawing(panels: list[Panel]) -> dict[str, object]:
    width, height = page_size(panels)
    return {"svg": page(panels), "width": width, "height": height}
