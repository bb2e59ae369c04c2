"""An explanation with a picture for each step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from csp_engine.api.checking import Cited
from csp_engine.api.explaining import Explainer, Explanation
from csp_engine.api.loading import PuzzleError
from csp_engine.pictures.puzzles import Illustrator


@dataclass(frozen=True)
class Frame:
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


def walk_through(explainer: Explainer, explanation: Explanation) -> list[Frame]:
    """A frame for each step of the explanation that this explainer has just given."""
    illustrator = Illustrator(explainer.model)
    return [
        Frame(step.text, step.uses, partial(illustrator.progress_svg, after, changed, before))
        for step, (before, after, changed) in zip(
            explanation.steps, explainer.changes(), strict=True
        )
    ]
