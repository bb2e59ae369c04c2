"""Searches with the reasoning that waits for a hard or long puzzle forced on."""

from csp_engine.presolve.presolver import Presolver
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Satisfied, Unsatisfiable
from csp_engine.solving.solver import Solver

BUDGET = 60  # so that the search pauses, and so may stall, at almost every node


def eager(solver, seed=0):
    """Restart it, to presolve, learn and try neighbourhoods at the first chance."""
    solver.restart("auto", seed)
    watch = solver.stall_watch
    watch.patience, watch.fewest_failures = 1, 0
    watch.presolver = Presolver(solver.search)
    watch.presolver.fuel_for_relaxing = 0
    solver.search.policy.patience = solver.search.policy.small_tree = 0
    solver.search.policy.restart_unit = 1
    if improver := solver.search.improver:
        improver.wait, improver.most_conflicts, improver.most_refusals = 0, 2, 1
    return solver


def shown(puzzle, solution):
    values = solution.assignment()
    return tuple(values[unknown.number] for unknown in puzzle.unknowns if not unknown.hidden)


def all_solutions(puzzle, solver):
    found, limits = [], Limits()
    while not isinstance(outcome := solver.next(limits, BUDGET).decided(), Unsatisfiable):
        if isinstance(outcome, Satisfied) and not outcome.is_improvement:
            found.append(shown(puzzle, outcome))
    return found


def count_by_parts(puzzle, optimum):
    solver = Solver(puzzle, Limits(), long=1)
    solver.divide(optimum, Limits())
    solver.counter.most_words = 10_000
    while solver.counter.total is None:
        solver.count_by_parts(Limits(), BUDGET)
    return solver.counter.total


def check_forced(puzzle, expected, seed=0):
    """Assert that it finds and counts just these solutions. Gives how many lemmas it had."""
    solver = eager(Solver(puzzle, Limits(), long=1), seed)
    found = all_solutions(puzzle, solver)
    assert len(found) == len(expected) and set(found) == set(expected)
    if expected and not solver.runs_user_code:
        assert count_by_parts(puzzle, solver.optimum()) == len(expected)
    return len(solver.network.propagators) - solver.network.given
