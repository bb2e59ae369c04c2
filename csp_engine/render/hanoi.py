"""The table that compares the methods for the Towers of Hanoi."""

from __future__ import annotations

from typing import Final

from csp_engine.hanoi import Comparison
from csp_engine.model.printing import show
from csp_engine.render.style import Style
from csp_engine.render.text import table

_HEADINGS: Final = ("disks", "method", "pegs", "length", "excess", "states", "seconds", "legal")


def comparison_lines(comparisons: list[Comparison], style: Style) -> list[str]:
    """A row for each size and method, and then where each method first falls behind."""
    rows = [row for comparison in comparisons for row in _rows(comparison)]
    # Padded here, as a table aligns text to the left, and some of these figures are dashes.
    for column, heading in enumerate(_HEADINGS):
        if heading not in ("method", "legal"):
            width = max(len(heading), *(len(row[column]) for row in rows))
            for row in rows:
                row[column] = row[column].rjust(width)
    lines = table([[*_HEADINGS, "note"], *rows], style, headed=True)
    losses = _first_losses(comparisons) if len(comparisons) > 1 else []
    return [*(line.rstrip() for line in lines), "", _yardstick(comparisons), *losses]


def _rows(comparison: Comparison) -> list[list[str]]:
    return [
        [
            str(comparison.disks),
            method,
            *map(_figure, (trial.pegs, trial.length, trial.excess, trial.states)),
            f"{trial.seconds:.4f}",
            {True: "yes", False: "NO", None: "-"}[trial.legal],
            trial.skipped or "",
        ]
        for method, trial in comparison.methods.items()
    ]


def _figure(value: int | None) -> str:
    return "-" if value is None else show(value)


def _yardstick(comparisons: list[Comparison]) -> str:
    unproved = [str(each.disks) for each in comparisons if not each.proved]
    if not unproved:
        return "Excess is over the optimum."
    return (
        f"Excess is over the best length known, not proved least for {', '.join(unproved)} disks."
    )


def _first_losses(comparisons: list[Comparison]) -> list[str]:
    lines = []
    for method, first in comparisons[0].methods.items():
        lost = next((each for each in comparisons if each.methods[method].excess), None)
        if lost is not None:
            when = "already" if first.excess else "first"
            lengths = f"{_figure(lost.methods[method].length)} moves against {show(lost.best)}"
            lines.append(f"{method} {when} loses at {lost.disks} disks: {lengths}.")
    return lines
