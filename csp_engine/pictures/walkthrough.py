"""An explanation with a picture for each step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from csp_engine.model.errors import PuzzleError
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.reasoning.explaining.explainer import Explainer, Explanation
from csp_engine.solving.citing import Cited


@dataclass(frozen=True)
class Slide:
    text: str
    uses: list[Cited]
    draw: Callable[[], str]

    @property
    def svg(self) -> str:
        """Drawn when asked for. Empty if the puzzle is too large to draw."""
        try:
            return self.draw()
        except PuzzleError:
            return ""


def walk_through(explainer: Explainer, explanation: Explanation) -> list[Slide]:
    """A frame for each step of the explanation that this explainer has just given."""
    illustrator = Illustrator(explainer.session.puzzle)
    return [
        Slide(step.text, step.uses, partial(illustrator.progress_svg, notes))
        for step, notes in zip(explanation.steps, explainer.notes, strict=True)
    ]
