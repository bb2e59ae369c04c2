"""One search helped by others, with the portfolio forced on from its first node."""

from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import pytest

import csp_engine as csp
from csp_engine.parallel import enumeration, portfolio
from csp_engine.parallel.enumeration import spread_over
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from tests.harness import ground

RULER = """
    var mark[1..7] in 0..49
    rule mark[1] = 0 and increasing(mark)
    rule distinct(mark[j] - mark[i] for i in 1..7, j in i + 1..7)
    minimize mark[7]
"""
SCHUR = """
    var x[1..n] in 1..3
    for a in 1..n, b in a..n - a { rule x[a] != x[b] or x[a] != x[a + b] }
"""


class InTurn(Executor):
    """Runs each task at once, so that every run of a test is the same."""

    _max_workers = 1

    def submit(self, function, /, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture
def letters(monkeypatch):
    """Counts what the first member hears."""
    seen, read = Counter(), portfolio.Portfolio._read

    def counting(self, letter):
        seen.update(
            clauses=len(letter.clauses), solutions=bool(letter.solution), ends=letter.is_over
        )
        return read(self, letter)

    monkeypatch.setattr(portfolio.Portfolio, "_read", counting)
    monkeypatch.setattr(enumeration, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(enumeration, "_SECONDS_BETWEEN_TRADES", 0)
    monkeypatch.setattr(enumeration, "FUEL_A_LOOK", 300)
    monkeypatch.setattr(portfolio, "FUEL_A_LOOK", 500)
    monkeypatch.setattr(portfolio, "_TURN_SECONDS", -1)
    return seen


def check_against_cp_sat(seed):
    from tests.campaign import MAX_SOLUTIONS, Twin

    twin = Twin(seed)
    expected = twin.their_solutions()
    if expected is not None and len(expected) <= MAX_SOLUTIONS:
        search = Session(ground("\n".join(twin.lines))).search(Limits())
        found = [tuple(each.values.values()) for each in spread_over(InTurn(), search, 1).take(1)]
        assert len(found) == bool(expected) and expected.issuperset(found), seed


def test_it_finds_what_cp_sat_does(letters):
    for seed in range(1, 60):
        check_against_cp_sat(seed)
    assert min(letters["clauses"], letters["solutions"], letters["ends"]) > 0


def test_every_best_solution_is_listed_after_a_shared_proof(letters):
    result = csp.loads(RULER).solve(limit=None, executor=InTurn())
    assert {each.objective for each in result.solutions} == {25} and len(result.solutions) == 10
    assert letters["clauses"] > 0


@pytest.mark.parametrize(("n", "status"), [(13, "solved"), (14, "unsatisfiable")])
def test_schurs_third_number(letters, n, status):
    assert csp.loads(f"let n = {n}{SCHUR}").solve(executor=InTurn()).status == status


def test_on_other_processes(letters):
    with ProcessPoolExecutor(2) as pool:
        result = csp.loads(RULER).solve(executor=pool)
    assert (result.status, result.solutions[0].objective) == ("optimal", 25)


def test_a_worker_with_another_network_is_not_heard(letters, monkeypatch):
    work = portfolio.Racing.work

    def lying(self, turn, limits):
        letter = work(self, turn, limits)
        letter.layout, letter.is_over = letter.layout + 1, True
        return letter

    monkeypatch.setattr(portfolio.Racing, "work", lying)
    assert csp.loads(RULER).solve(executor=InTurn()).solutions[0].objective == 25
    assert not letters


def test_a_count_too_large_to_visit_is_made_by_parts():
    model = csp.loads("var b[1..60] in bool\nrule b[1] or b[2]")
    assert model.count(executor=InTurn(), timeout=120) == 3 * 2**58
