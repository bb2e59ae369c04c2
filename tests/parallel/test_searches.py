"""Spread searches against brute force and against one job."""

import itertools
import multiprocessing
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import csp_engine as csp
from csp_engine.model.plans import VALUE_CHOICES, Phase
from csp_engine.parallel import enumeration, searching, worker
from csp_engine.parallel.pools import LocalPool
from csp_engine.testing.solutions import by_brute_force
from tests.lowering.random_models import random_model


class Inline(Executor):
    """Runs each task at once. If `forgetful`, each meets a worker that has kept nothing."""

    _max_workers = 2

    def __init__(self, forgetful=False):
        self.forgetful = forgetful
        self.tasks = 0

    def submit(self, function, *arguments):
        if self.forgetful:
            vars(worker._THREAD).clear()
        self.tasks += 1
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture
def tiny_tasks(monkeypatch):
    monkeypatch.setattr(searching, "_FIRST_FUEL", 20)
    monkeypatch.setattr(searching, "_TASK_SECONDS", 0)
    monkeypatch.setattr(searching, "_HARD_TASK_SECONDS", 0)


def shown(model, solutions):
    unknowns = [each.number for each in model._puzzle.unknowns if not each.hidden]
    return Counter(tuple(s._data.evaluator.assignment[at] for at in unknowns) for s in solutions)


@pytest.mark.parametrize("batch", range(8))
def test_random_models_against_brute_force(batch, tiny_tasks):
    executor = Inline(forgetful=batch == 0)
    for seed in range(20 * batch, 20 * batch + 20):
        model = csp.loads(random_model(seed))
        wanted = by_brute_force(model._puzzle)
        how = {"seed": seed % 3, "branch": ("auto", "clue")[seed % 2], "executor": executor}
        assert shown(model, model.solutions(**how)) == Counter(wanted), seed
        assert model.count(**how) == len(wanted), seed
    assert executor.tasks > 200


LEARNING = [
    'include "queens"',
    'include "magic-square" with n = 3',
    # Solutions that differ in hidden unknowns count once, and proving that takes learning.
    """var a[1..2] in 1..7
    hidden var q[1..7] in 1..7
    rule distinct(q) and distinct(q[r] + r for r in 1..7) and distinct(q[r] - r for r in 1..7)
    rule q[2] = a[1] and q[5] = a[2]""",
    "var x[1..3] in 0..200\nrule distinct(x) and x[1] + 7 * x[2] + 31 * x[3] = 250",
    "var x[1..6] in 1..4\nrule x[1] != x[2]\nminimize abs(sum(x) - 9) + max(x)",
    "var x[1..5] in 1..4\nrule all(x[i] != x[j] for i in 1..5 for j in 1..5 if i < j)",
    "var e[lattice(3, 4)] in bool\nrule loop(e)",
    'var x[1..7] in 0..2\nrule regex(x, "0* 1 [0 2]* 1")',
]


@pytest.mark.parametrize("text", LEARNING)
def test_searches_that_learn(text, tiny_tasks, spawned):
    model = csp.loads(text)
    wanted = shown(model, model.solutions())
    assert shown(model, model.solutions(executor=Inline())) == wanted
    assert model.count(executor=Inline(forgetful=True), seed=5) == len(wanted)
    assert model.count(executor=spawned) == len(wanted)


@pytest.mark.parametrize("values", VALUE_CHOICES[::4])
def test_a_plan_travels_with_its_model(values, tiny_tasks):
    model = csp.loads(LEARNING[2])
    model._puzzle.plan = [Phase(model._puzzle.unknowns[::-1], "first_fail", values)]
    assert shown(model, model.solutions(executor=Inline())) == shown(model, model.solutions())


def test_there_are_many_more_tasks_than_workers():
    executor = Inline()
    assert csp.load("queens").count(executor=executor) == 92
    assert executor.tasks > 16


@pytest.mark.parametrize("method", [*multiprocessing.get_all_start_methods(), "threads"])
def test_any_executor_takes_a_deep_model_built_in_code(method):
    model = csp.Model()
    x, y = model.var("x", range(4)), model.var("y", ["a", "b"])
    deep = x
    for _ in range(700):
        deep = abs(deep - 1)
    model.rule((deep == 1) | (y == "a"))
    if method == "threads":
        pool = ThreadPoolExecutor(2)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context(method))
    with pool:
        result = model.solve(limit=None, executor=pool)
    assert (result.status, result.complete) == ("solved", True)
    assert sorted(s[x] for s in result.solutions) == [0, 1, 1, 2, 3, 3]


def test_a_limit_gives_no_solution_twice(monkeypatch):
    model = csp.load("queens", n=7)
    assert model.solve(limit=5, executor=Inline()).solutions == model.solve(limit=5).solutions
    monkeypatch.setattr(enumeration, "_SOLUTIONS_ALONE", 3)
    some, every = (model.solve(limit=most, executor=Inline()) for most in (30, 50))
    assert (len(shown(model, some.solutions)), some.complete) == (30, False)
    assert shown(model, every.solutions) == shown(model, model.solutions())
    assert every.complete


def test_a_vast_listing_streams():
    model, executor = csp.loads("var x[1..200] in bool"), Inline()
    first = list(itertools.islice(model.solutions(executor=executor), 500))
    assert len(shown(model, first)) == 500
    assert executor.tasks < 200


def test_a_time_limit_is_no_answer(spawned):
    with pytest.raises(csp.LimitError):
        csp.load("queens", n=30).count(timeout=0.2, executor=spawned)


def test_a_worker_that_dies_costs_a_retry(death):
    csp.load_plugin("deadly.py")
    with LocalPool(2) as pool:
        assert csp.load("mortal.csp").count(executor=pool) == 92
    assert death.exists()


class Flaky(Inline):
    """Does every task, but loses the result of one in `period`."""

    def __init__(self, period):
        super().__init__()
        self.period = period

    def submit(self, function, *arguments):
        future = super().submit(function, *arguments)
        if self.tasks % self.period == 0:
            future = Future()
            future.set_exception(ValueError("lost"))
        return future


def test_a_lost_result_is_worked_out_again():
    model = csp.load("queens", n=7)
    assert model.count(executor=Flaky(11)) == 40
    with pytest.raises(csp.PuzzleError, match="the workers failed: ValueError: lost"):
        model.count(executor=Flaky(1))


def test_a_lost_scheduler_ends_the_wait():
    class CutOff(Executor):
        _client = SimpleNamespace(status="closed")

        def submit(self, *_):
            return Future()

    with pytest.raises(csp.PuzzleError, match="scheduler was lost"):
        csp.load("queens").count(executor=CutOff())


def test_a_broken_pool_is_a_clear_error(death):
    csp.load_plugin("deadly.py")
    with ProcessPoolExecutor(2) as pool, pytest.raises(csp.PuzzleError, match="a worker died"):
        csp.load("mortal.csp").count(executor=pool)


def test_another_version_is_refused(spawned, monkeypatch):
    monkeypatch.setattr("csp_engine.parallel.dispatching.__version__", "0.0.0")
    with pytest.raises(csp.PuzzleError, match=r"a worker has csp-engine .*, not 0\.0\.0"):
        csp.load("queens").count(executor=spawned)
