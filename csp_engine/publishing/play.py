"""One page on which a person solves a puzzle. It holds the solution and the hints."""

from __future__ import annotations

import json
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.sayings import Phrasebook
from csp_engine.pictures.canvas import safe_text
from csp_engine.pictures.panels import page
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.publishing.slots import Worksheet, board_sheet, grid_sheet
from csp_engine.reasoning.explaining.explainer import Explainer, Explanation
from csp_engine.render.scalars import harmless
from csp_engine.render.text import colon_after
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment

_WHAT_PLAYS: Final = (
    "play takes a logic grid, or a board whose cells or edges each `draw` one unknown"
)


def play_page(session: Session, limits: Limits) -> str:
    puzzle, illustrator = session.puzzle, Illustrator(session.puzzle)
    if puzzle.system is not None:
        raise PuzzleError("a state puzzle cannot be played on a page", None, _WHAT_PLAYS)
    sheet, explainer = _sheet(session, illustrator), Explainer(session, limits)
    solutions = session.assignments(limits).take(2)
    limits.raise_if_reached()
    if len(solutions) != 1 or not isinstance(solution := solutions[0], Assignment):
        count = "several solutions" if solutions else "no solution"
        raise PuzzleError(
            f"this puzzle has {count}, so it cannot be played", None, "`csp check` shows why"
        )
    explanation = explainer.run(False, None)
    limits.raise_if_reached()
    answers = sheet.entered({x: (solution.by_number[x.number],) for x in puzzle.unknowns})
    blank, (panels, asked) = illustrator.blank(), illustrator.solved(solution)
    choices = list(dict.fromkeys(slot.choices for slot in sheet.slots))
    places = {each: place for place, each in enumerate(choices)}
    slots = [
        [slot.kind, slot.name, *slot.middle, places[slot.choices], answer, slot.is_needed]
        for slot, answer in zip(sheet.slots, answers, strict=True)
    ]
    board = page([sheet.panel])
    data = {
        "key": sha256(json.dumps([board, slots, list(blank.statements)]).encode()).hexdigest()[:24],
        "choices": [[[c.name, c.art, c.is_blank] for c in each] for each in choices],
        "slots": slots,
        "steps": _steps(explanation, explainer, sheet),
        "solved": page([panel for panel in panels if panel.kind != "staircase"]),
        "answers": [f"{label}{colon_after(label)} {safe_text(value)}" for label, value in asked],
    }
    folder = files(__package__)
    return Template(folder.joinpath("play.html").read_text("utf-8")).substitute(
        title=escape(harmless(puzzle.title or "A puzzle")),
        board=board,
        clues="\n".join(f"<li>{escape(text)}</li>" for text in blank.statements),
        aims="\n".join(f"<p>{escape(text)}</p>" for text in [*blank.aims(), *blank.questions]),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=folder.joinpath("play.js").read_text("utf-8"),
    )


def _sheet(session: Session, illustrator: Illustrator) -> Worksheet:
    puzzle, shape = session.puzzle, illustrator.shape
    if puzzle.entities is not None:
        sheet, missing = grid_sheet(puzzle.entities), list(puzzle.shown)
    else:
        board = next(iter(shape.boards.values()), shape.board)
        sheet = board_sheet(shape, board, Phrasebook(puzzle.sayings))
        entered = {unknown.name for slot in sheet.slots for unknown in slot.reads}
        missing = [
            x.name for x in shape.shown if x.name not in entered and shape.start[x.number] is None
        ]
    if missing or not sheet.slots:
        what = f"`{missing[0]}`" if missing else "anything"
        raise PuzzleError(f"the page has no place to enter {what}", None, _WHAT_PLAYS)
    return sheet


def _steps(
    explanation: Explanation, explainer: Explainer, sheet: Worksheet
) -> list[dict[str, Any]]:
    """Each with the entries that it makes, the slots to light, and the steps that it needs."""
    steps: list[dict[str, Any]] = []
    sources, before = dict[str, int](), sheet.entered({})
    for at, (step, notes) in enumerate(zip(explanation.steps, explainer.notes, strict=True)):
        now, reads = sheet.entered(notes.said), [set(slot.reads) for slot in sheet.slots]
        made = [k for k, value in enumerate(now) if value != before[k]]
        changed = [
            k for k, own in enumerate(reads) if len(own) == 1 and own <= notes.changed.keys()
        ]
        steps.append(
            {
                "text": harmless(step.text),
                "entries": [[k, now[k]] for k in made],
                "changed": sorted({*changed, *made}),
                "used": [k for k, own in enumerate(reads) if own and own <= notes.used],
                "needs": sorted({sources[need] for need in step.needs if need in sources}),
            }
        )
        sources |= dict.fromkeys(step.facts, at)
        before = now
    return steps
