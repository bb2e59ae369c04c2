"""Deleting learned clauses keeps their number down, and changes no answer."""

import itertools

import pytest

from csp_engine.kernel.clauses import END, FIRST, LBD, USED
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET
from csp_engine.solving.solver import Solver
from tests.harness import ground

# Written so that no pass makes a `distinct` of it, which would leave little to learn.
QUEENS = """
    var q[1..8] in 1..8
    for i in 1..8, j in i + 1..8 { rule abs(q[i] - q[j]) not in [0, j - i] }
"""
PIGEONS = "var p[1..8] in 1..7\nfor (a, b) in pairs(p) { rule abs(a - b) > 0 }"


def learning(text):
    solver = Solver(ground(text), Limits())
    policy = solver.search.policy
    policy.patience = policy.patience_per_solution = policy.small_tree = 0
    solver.restart()
    solver.search.start_learning()
    return solver, solver.search.learner


def clauses_of(solver, learned=True):
    """Each as its set of literals, its LBD and the conflict that last used it."""
    clauses, found = solver.network.clauses, []
    at, end = (clauses.first_learned, clauses.top) if learned else (0, clauses.first_learned)
    while at < end:
        words = [clauses.arena[word] for word in range(at + FIRST, clauses.arena[at + END])]
        literals = frozenset(zip(words[::2], words[1::2], strict=True))
        found.append((literals, clauses.arena[at + LBD], clauses.arena[at + USED]))
        at = clauses.arena[at + END]
    return found


def paused_at_the_root(text, conflicts):
    solver, learner = learning(text)
    while learner.analysis.conflicts < conflicts or not solver.search.is_between_nodes():
        assert solver.next(Limits(), 50) is OUT_OF_BUDGET
    solver.network.undo_to(0)
    return solver, learner


def test_idle_clauses_go_unless_their_lbd_is_low():
    solver, learner = paused_at_the_root(PIGEONS, 900)
    before, now = clauses_of(solver), learner.analysis.conflicts
    learner.reduction_gap = 100
    learner.reduce_db(False)
    due = [(lbd, now - used) for _, lbd, used in before]
    kept = [lbd <= 2 or idle <= (400 if lbd <= 5 else 50) for lbd, idle in due]
    assert clauses_of(solver) == list(itertools.compress(before, kept))
    assert 0 < sum(kept) < len(before)
    assert any(lbd <= 5 and 50 < idle <= 400 for lbd, idle in due)


def test_the_puzzles_own_clauses_are_never_deleted():
    rules = "for i in 1..6 { rule p[i] < p[i + 1] or p[i + 1] < p[i + 2] or p[i] = 7 }"
    solver, learner = paused_at_the_root(f"{PIGEONS}\n{rules}", 100)
    given = clauses_of(solver, learned=False)
    learner.reduce_db(True)
    assert clauses_of(solver, learned=False) == given != []
    assert clauses_of(solver) == []


@pytest.mark.parametrize("gap", [1, 30])
def test_deleting_at_every_restart_loses_and_repeats_no_solution(gap):
    solver, learner = learning(QUEENS)
    found, reductions = [], set()
    while True:
        learner.reduction_gap = gap
        learner.restart_at = min(learner.restart_at, learner.reduced_at + gap)
        outcome = solver.next(Limits(), 200)
        reductions.add(learner.reduced_at)
        if outcome.has_solution():
            found.append(tuple(outcome.assignment()))
        elif outcome is not OUT_OF_BUDGET:
            break
    assert sorted(found) == [
        rows
        for rows in itertools.permutations(range(1, 9))
        if all(abs(rows[a] - rows[b]) != b - a for b in range(8) for a in range(b))
    ]
    assert len(reductions) > 5
