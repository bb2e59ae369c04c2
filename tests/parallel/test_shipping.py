"""What reaches workers that have none of the user's files, and what comes back."""

import itertools
import pickle
import threading
from pathlib import Path

import pytest

import csp_engine as csp
from csp_engine.loading.library import bundled_puzzles
from csp_engine.model.deadline import Deadline
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

PLUGIN = "import csp_engine as csp\n@csp.constraint\ndef fits(x): return x % {} == 0"


def test_every_bundled_puzzle_packs():
    for bundled in bundled_puzzles():
        model = csp.load(bundled.name)
        if model._puzzle.system is None:
            copy = pickle.loads(pickle.dumps(model._puzzle))
            solvers = [Solver(announced(x, Limits()), Deadline()) for x in (model._puzzle, copy)]
            assert list(solvers[0].network.initial) == list(solvers[1].network.initial)


def test_includes_are_sent(spawned):
    Path("part.csp").write_text('include "queens"\nparam first = 1')
    Path("whole.csp").write_text('include "part"\nrule column[1] = first')
    rows = [{"n": 5, "first": 2, "note": object()}, {"n": 4}]
    results = csp.each("whole.csp", rows, csp.Model.count, executor=spawned)
    Path("part.csp").unlink()
    Path("whole.csp").unlink()
    assert list(results) == [2, 0]


@pytest.mark.parametrize(("step", "count"), [(2, 6), (3, 4)])
def test_a_plugin_is_sent_as_it_now_stands(step, count, spawned):
    Path("mine.py").write_text(PLUGIN.format(step))
    Path("p.csp").write_text("var x in 1..12\nrule fits(x)")
    csp.load_plugin("mine.py")
    assert csp.load("p.csp").count(executor=spawned) == count
    assert list(csp.each("p.csp", [{}], csp.Model.count, executor=spawned)) == [count]


def test_constraints_from_a_notebook(spawned):
    pytest.importorskip("cloudpickle")
    least = 3

    @csp.constraint
    def large(x):
        return x >= least

    class Odd(csp.Propagator):
        def holds(self, x):
            return x % 2 == 1

        def prune(self, x):
            x.keep(range(1, 100, 2))

    assert csp.loads("var x in 1..9\nrule large(x) and odd(x)").count(executor=spawned) == 4


def test_a_constraint_that_cannot_be_sent(spawned):
    lock = threading.Lock()

    @csp.constraint
    def guarded(x):
        return not lock.locked()

    with pytest.raises(csp.PuzzleError, match="`guarded` cannot be sent"):
        csp.loads("var x in 1..9\nrule guarded(x)").count(executor=spawned)
    assert list(csp.each("queens", [{"n": 4}], csp.Model.count, executor=spawned)) == [2]


def test_each_is_lazy_and_raises_in_turn(spawned):
    rows = itertools.chain([{"n": 4}, {"n": 5}, {"n": "x"}], itertools.repeat({"n": 1}))
    results = csp.each("queens", rows, executor=spawned)
    for n in (4, 5):
        assert next(results).solutions == csp.load("queens", n=n).solve().solutions
    with pytest.raises(csp.PuzzleError, match=r"queens\.csp:7:"):
        next(results)


def test_results_of_every_kind_come_back(spawned):
    (route,) = csp.each("hanoi", [{"disks": 2}], executor=spawned)
    assert route.solutions[0].moves == csp.load("hanoi", disks=2).solve().solutions[0].moves
    (check,) = csp.each("queens", [{"n": 4}], csp.Model.check, executor=spawned)
    assert check.verdict == "multiple"
    small = {"houses": 3, "categories": 2}
    (made,) = csp.each("zebra-generator", [small], csp.Model.generate, executor=spawned)
    alone = csp.load("zebra-generator", **small).generate()
    assert (made.source, made.difficulty) == (alone.source, alone.difficulty)
    (explained,) = csp.each("queens", [{"n": 1}], csp.Model.explain, executor=spawned)
    assert explained.solved


def test_generated_puzzles_are_those_of_one_job(spawned):
    model = csp.load("zebra-generator", houses=3, categories=2)
    model.assume("1 < 2")
    spread = list(model.generate_many(4, seed=7, executor=spawned))
    alone = [model.generate(seed=7, number=number) for number in (1, 2, 3, 4)]
    assert [(p.source, p.clues, p.solution, p.difficulty) for p in spread] == [
        (p.source, p.clues, p.solution, p.difficulty) for p in alone
    ]
