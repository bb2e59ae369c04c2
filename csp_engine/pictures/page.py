"""An explanation as one page of HTML that needs no other file."""

from __future__ import annotations

import json
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import Final

from csp_engine.model.puzzle import CLUE
from csp_engine.pictures.walkthrough import walk_through
from csp_engine.reasoning.explaining.explainer import Explainer, Explanation
from csp_engine.render.explanations import closing_text, opening_text
from csp_engine.render.scalars import harmless
from csp_engine.solving.citing import Cited, cite

_RUNGS: Final = {
    "alone": "one clue or rule",
    "together": "a few together",
    "contradiction": "by contradiction",
    "cases": "by cases",
}


def explanation_page(
    explainer: Explainer, explanation: Explanation, hint: bool, why: str | None
) -> str:
    frames = walk_through(explainer, explanation)
    used = [cited for frame in frames for cited in frame.uses]
    puzzle = explainer.session.puzzle
    listed = sorted(dict.fromkeys(cite(puzzle, puzzle.with_role(CLUE)) + used), key=_order)
    places = {cited: place for place, cited in enumerate(listed)}
    lines, pictures = _pooled(frame.svg for frame in frames)
    data = {
        "lines": lines,
        "pictures": pictures,
        "uses": [[places[cited] for cited in frame.uses] for frame in frames],
    }
    template = files(__package__).joinpath("page.html").read_text("utf-8")
    return Template(template).substitute(
        title=_text(puzzle.title or "Explanation"),
        opening=_text(opening_text(explanation)),
        ending=_text(closing_text(explanation, explainer.session.questions, hint, why)),
        cited="\n".join(f'<li class="{each.kind}">{_text(each.label)}</li>' for each in listed),
        steps="\n".join(
            f'<li data-rung="{step.technique or _RUNGS[step.rung]}">{_text(step.text)}</li>'
            for step in explanation.steps
        ),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _order(cited: Cited) -> tuple[bool, int]:
    return cited.kind != "clue", cited.line or 0


def _text(text: str) -> str:
    return escape(harmless(text))


def _pooled(pictures: Iterable[str]) -> tuple[list[str], list[list[list[int]]]]:
    """The pictures' distinct lines, and each picture as slices of them: steps change little."""
    places: dict[str, int] = {}
    sliced = []
    for picture in pictures:
        slices: list[list[int]] = []
        for line in picture.split("\n"):
            place = places.setdefault(line, len(places))
            if slices and slices[-1][1] == place:
                slices[-1][1] += 1
            else:
                slices.append([place, place + 1])
        sliced.append(slices)
    return list(places), sliced
