"""The states of a state puzzle, as its `draw`s show them."""

from __future__ import annotations

from collections.abc import Hashable

from csp_engine.model.evaluator import Evaluator
from csp_engine.model.states import System
from csp_engine.pictures.boards import Board
from csp_engine.pictures.figures import figures_of
from csp_engine.pictures.painting import Shown
from csp_engine.pictures.panels import Panel, check_size
from csp_engine.pictures.places import by_cell, extent_of
from csp_engine.pictures.shapes import board_around, grid_extents
from csp_engine.solving.routes import Route, shown_state
from csp_engine.solving.solutions import SolutionData

_MOST_MARKS = 100_000


def scene(system: System, state: Hashable) -> tuple[Board, list[Shown]]:
    marks = system.marks(state)
    grids = [cells for value in system.values(state).values() if (cells := by_cell(value))]
    extents = grid_extents(marks) + [extent_of(cells) for cells in grids if marks]
    board = Board(figures_of(marks), board_around(extents))
    return board, board.shown(Evaluator([]))


def scenes_of(solution: SolutionData, scale: float) -> list[Panel]:
    """One for each state, all of one size, with the boxes that moved lit. None without marks."""
    if not isinstance(solution, Route):
        return []
    system = solution.system
    if not any(system.marks(state) for state in (system.start, solution.end)):
        return []
    drawn, before, total = [], None, 0
    for state in _states(system, solution):
        board, shown = scene(system, state)
        total += len(shown)
        check_size(total, _MOST_MARKS, "marks")
        for each in shown:
            each.is_lit = each.figure.kind == "box" and each.key not in (before or [each.key])
        before = {each.key for each in shown}
        drawn.append(board.layers(shown))
    lefts, tops, rights, bottoms = zip(*(layers.bounds() for layers in drawn), strict=True)
    bounds = min(lefts), min(tops), max(rights), max(bottoms)
    return [layers.panel(bounds, scale) for layers in drawn]


def _states(system: System, route: Route) -> list[Hashable]:
    """The system's own form of the states along a route."""
    states = [system.start]
    for move in route.moves:
        found = {x.state for x in system.successors(states[-1]) if x.label.text() == move}
        if len(found) > 1:  # only then are the route's own states worth their search
            return _matched(system, route, states)
        states.append(found.pop())
    return states


def _matched(system: System, route: Route, states: list[Hashable]) -> list[Hashable]:
    for after in route.states[len(states) :]:
        steps = system.successors(states[-1])
        states.append(next(x.state for x in steps if shown_state(system, x.state) == after))
    return states
