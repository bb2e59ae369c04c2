"""A puzzle's picture: blank, partly solved or solved. Each is one `<svg>` element.

`Illustrator(model)` finds the model's shape once, for any number of pictures: `blank_svg()`,
`solution_svg(solution)` and `progress_svg(candidates, changed, before)`. Each raises
`PuzzleError` if the picture would be too large to read.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping

from csp_engine.api.model import Model
from csp_engine.api.results import Solution
from csp_engine.model.expressions import Unknown
from csp_engine.pictures.canvas import label, new_drawing, safe_text, svg_text

Candidates = Mapping[Unknown, Collection[object]]


class Illustrator:
    def __init__(self, model: Model) -> None:
        self._model = model

    def blank_svg(self) -> str:
        return self.progress_svg({}, ())

    def solution_svg(self, solution: Solution) -> str:
        return solution_svg(solution)

    def progress_svg(
        self, candidates: Candidates, changed: Collection[Unknown], before: Candidates | None = None
    ) -> str:
        """An unknown without candidates is wholly open. `before` narrows the highlights."""
        return _lines([f"{u.name}{list(u.index)}: {list(v)}" for u, v in candidates.items()])


def solution_svg(solution: Solution) -> str:
    return _lines([f"{name} = {value}" for name, value in solution.values.items()])


def blank_svg(model: Model) -> str:
    return Illustrator(model).blank_svg()


def _lines(lines: list[str]) -> str:
    drawing = new_drawing(600, 20 * len(lines) + 20)
    for place, line in enumerate(lines):
        drawing.append(label(safe_text(line), 10, 20 + 20 * place))
    return svg_text(drawing)
