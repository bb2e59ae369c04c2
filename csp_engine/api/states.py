"""State puzzles written as Python functions."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable

from csp_engine.api.model import Model, model_of
from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.session import Session
from csp_engine.statespace.functions import Cost, Estimate, FunctionSystem, Successors, check_state


def state_puzzle(
    start: Hashable,
    successors: Successors,
    goal: object,
    *,
    cost: Cost | None = None,
    estimate: Estimate | None = None,
    title: str | None = None,
) -> Model:
    """The model of a search from `start` to `goal`, which is a state or a predicate on states.

    `successors(state)` gives the next states, or a mapping from each move to the state it leads
    to. A move's label is its `str`; without a mapping, the move is the next state itself.
    `cost(state, move)` is 1 by default. `estimate(state)` is a lower bound on the remaining cost.
    """
    for name, given in (("successors", successors), ("cost", cost), ("estimate", estimate)):
        if not callable(given) and (given is not None or name == "successors"):
            raise TypeError(f"`{name}` must be a function, not {reprlib.repr(given)}")
    check_state(start, "the start")
    if not callable(goal):
        check_state(goal, "the goal")
    puzzle = Puzzle()
    puzzle.title = title
    puzzle.system = FunctionSystem(start, successors, goal, cost, estimate)
    return model_of(Session(puzzle))
