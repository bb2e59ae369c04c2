"""The package among other Python code: threads, copies, pickles, numpy and pandas."""

import copy
import gc
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import csp_engine as csp
from csp_engine import fn, hanoi
from csp_engine.model.interpreter import CollectorPause
from csp_engine.plugins import registry
from csp_engine.solving.build import BUILD

DEEP = "var x in 1..2\ndefine f(n) = if n = 0 then x else abs(f(n - 1))\nrule f(900) = 2"


def pickled(value):
    return pickle.loads(pickle.dumps(value))


COPIERS = pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, pickled])


def test_threads_leave_the_interpreter_as_it_was():
    before = sys.getrecursionlimit(), gc.isenabled(), gc.get_threshold()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            counts = list(
                pool.map(lambda text: csp.loads(text).count(), [DEEP, "var x in 1..1"] * 15)
            )
    finally:
        sys.setswitchinterval(interval)
    assert counts == [1] * 30
    assert (sys.getrecursionlimit(), gc.isenabled(), gc.get_threshold()) == before


@pytest.mark.skipif(BUILD != "compiled", reason="uncompiled code needs Python's frames")
def test_the_recursion_limit_is_never_touched(monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")
    model = csp.loads(DEEP)
    assert (model.check().verdict, model.explain().verdict) == ("unique", "unique")


def test_the_collector_runs_on_for_other_threads():
    seen = []

    def look():
        with CollectorPause():
            seen.append(gc.isenabled())

    thread = threading.Thread(target=look)
    thread.start()
    thread.join()
    assert seen == [True]


@pytest.fixture(autouse=True)
def no_types_left_behind(monkeypatch):
    monkeypatch.setattr(registry._REGISTRY, "types", {})


def is_odd(number):
    return number % 2 == 1


def built():
    model = csp.Model("Built")
    x, cells = model.var("x", range(1, 10)), model.array("cells", bool, range(2), range(2))
    _, pet = model.entities({"seat": [1, 2], "pet": ["cat", "dog"]})
    deep = x
    for _ in range(1500):
        deep = abs(deep)
    model.rule(
        fn.connected(cells) & csp.constraint(is_odd)(x) & (deep > 2) & pet["cat"].at(1), "all"
    )
    model.rule(fn.regex(cells[0], "true .") | (x == 3))
    model.ask(pet.of(pet["dog"]))
    model.maximize(sum(cells[1]))
    return model


def loaded():
    model = csp.loads("param n\nvar x in 1..n\nrule x > 1\nrule x != 4\nask x", n=9)
    model.drop("x != 4")
    model.assume("x != 7")
    model.clue(model.var("y", range(3)) < model["x"], "small")
    return model


@COPIERS
@pytest.mark.parametrize("make", [built, loaded])
def test_a_copy_is_the_same_and_independent(make, copier):
    model = make()
    solutions, x = model.solve(limit=None).solutions, model["x"]
    twin = copier(model)
    assert twin.solve(limit=None).solutions == solutions
    assert (twin.title, twin.questions) == (model.title, model.questions)
    twin.clue(x == 3)
    twin.clue(twin.var("z", range(9)) == x + twin["x"])
    model.clue(x != 3)
    assert {(each["x"], each["z"]) for each in twin.solutions()} == {(3, 6)}
    assert twin.count() + model.count() == len(solutions)
    assert twin.check().verdict == "multiple" and twin.to_svg()
    with pytest.raises(csp.PuzzleError, match="another model"):
        twin.clue(model.var("w", range(9)) == 1)


@COPIERS
def test_a_copy_keeps_what_its_file_gave(copier):
    einstein = copier(csp.load("einstein"))
    assert einstein.explain().steps == csp.load("einstein").explain().steps
    einstein.assume("Brit at 1")
    assert einstein.check().conflict
    assert copier(csp.load("hanoi")).count() == 1
    generator = csp.load("zebra-generator")
    assert copier(generator).generate(seed=2).source == generator.generate(seed=2).source


def test_terms_travel_with_their_model():
    model = built()
    model, x = pickled((model, model["x"]))
    model.clue(x == 5)
    assert model.solve().solutions[0][x] == 5


@COPIERS
def test_results_survive(copier):
    model = csp.load("einstein")
    for result in (model.solve(), model.check(), model.explain(), csp.load("hanoi").solve()):
        assert copier(result) == result
    made = csp.load("zebra-generator").generate()
    assert vars(copier(made)) == vars(made)
    assert list(copier(hanoi.plan(hanoi.Towers(3)))) == list(hanoi.plan(hanoi.Towers(3)))


def test_a_copied_solution_keeps_its_puzzle():
    model = csp.load("queens", n=4)
    solution = model.solve().solutions[0]
    first = solution["column"][0]
    twin = copy.deepcopy(solution)
    twin["column"].clear()
    assert solution["column"][0] == twin[model["column"][1]] == first
    assert copy.copy(solution).to_svg() == solution.to_svg()


@COPIERS
def test_errors_survive(copier):
    with pytest.raises(csp.PuzzleError) as raised:
        csp.loads("var total in 1..9\nrule totl > 3")
    for error in (raised.value, csp.LimitError("time", 3)):
        assert (type(copier(error)), str(copier(error))) == (type(error), str(error))


def test_a_process_pool_takes_models_and_gives_errors():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        with pytest.raises(csp.PuzzleError, match="<text>:1:6"):
            pool.submit(csp.loads, "rule nobody").result()
        assert pool.submit(csp.Model.count, loaded()).result() == loaded().count()
        assert pool.submit(csp.load, "queens", n=6).result().count() == 4


FRAME = pd.DataFrame({"name": ["tent", None], "weight": [12, 3], "price": [0.1, np.nan]})
RECORDS = [
    {"name": "tent", "weight": 12, "price": Fraction(1, 10)},
    {"name": None, "weight": 3, "price": None},
]


@pytest.mark.parametrize(
    ("given", "value"),
    [
        (FRAME, RECORDS),
        (FRAME.astype({"price": "float32", "weight": "Int64"}), RECORDS),
        (FRAME[FRAME.weight < 5], RECORDS[1:]),
        (FRAME.set_index("weight")[:1], [{"weight": 12, "name": "tent", "price": Fraction(1, 10)}]),
        (pd.DataFrame({"day": pd.to_datetime(["2024-01-05"])}), [{"day": "2024-01-05"}]),
        (pd.DataFrame([[1, None], [None, 2]]), [[1, None], [None, 2]]),
        (pd.Series({"a": 1, "b": 2}), {"a": 1, "b": 2}),
        (pd.Series([5, 6], index=[2, 1]), {2: 5, 1: 6}),
        (pd.Series([5, pd.NA]), [5, None]),
        (np.array([[1, np.nan]], dtype=np.float32), [[1, None]]),
        (np.ma.masked_equal([1, 0], 0), [1, None]),
        (np.array(["a", "e\u0301"]), ["a", "\xe9"]),
        (
            [np.bool_(True), np.float32(0.1), np.uint8(7), np.array(3)],
            [True, Fraction(1, 10), 7, 3],
        ),
        (float("nan"), None),
    ],
)
def test_arrays_and_frames_are_read_by_their_contents(given, value):
    assert repr(csp.loads("param a\nask a", a=given).solve().solutions[0].answers[0]) == repr(value)


def test_a_repeated_label_is_refused():
    with pytest.raises(csp.PuzzleError, match="`a` appears twice"):
        csp.loads("param a", a=pd.Series([1, 2], index=["a", "a"]))


def test_numpy_numbers_serve_as_options():
    one, model = np.int64(1), csp.load("queens", n=np.int32(6))
    result = model.solve(seed=one, limit=one + 1, timeout=np.float32(60))
    assert result.solutions == model.solve(seed=1, limit=2).solutions
    generator = csp.load("zebra-generator")
    assert generator.generate(seed=one, number=one).source == generator.generate(seed=1).source
    assert csp.load("hanoi").count(memory=one * 100) == 1
    assert hanoi.plan(hanoi.Towers(one * 3, one * 3)).length == 7


def test_each_takes_a_frame_and_warns_of_slips():
    assert list(csp.each("queens", pd.DataFrame({"n": [4, 6]}), csp.Model.count)) == [2, 4]
    with pytest.warns(UserWarning, match="only `N`: its params are `n`"):
        assert list(csp.each("queens", [{"N": 4}], csp.Model.count)) == [92]


def test_a_truth_that_misleads_is_warned_of(recwarn):
    assert csp.load("einstein").solve() and csp.load("einstein").check() and not recwarn
    with pytest.warns(UserWarning, match="test its `solutions`"):
        assert csp.load("queens", n=3).solve()
    with pytest.warns(UserWarning, match="test its `verdict`"):
        assert csp.load("queens", n=4).check()


@pytest.mark.parametrize("high", [9, 9000])
def test_a_seed_picks_among_the_optimal_solutions(high):
    model = csp.loads(f"var x[1..3] in 0..{high}\nrule sum(x) >= 7\nminimize sum(x)")
    firsts = [model.solve(seed=seed).solutions[0] for seed in range(1, 21)]
    assert {each.objective for each in firsts} == {7}
    assert len({str(each) for each in firsts}) > 5
    assert firsts[4] == model.solve(seed=5).solutions[0]
    assert len({str(each) for each in model.solutions(seed=3)}) == model.count(seed=3) == 36
