"""The benchmark's models on small data: the same solutions and optima as Gecode finds."""

import re
import sys
from pathlib import Path

import pytest

from tests.minizinc.tools import (
    COMPLETE,
    UNSATISFIABLE,
    minizinc,
    needs_gecode,
    needs_minizinc,
    parsed,
    solve,
)

sys.path.append(str(Path(__file__).parent.parent.parent / "benchmarks"))

from minizinc_models import FOLDER, GECODE, INSTANCES

pytestmark = [needs_minizinc, needs_gecode]


@pytest.mark.parametrize("model", INSTANCES)
def test_as_gecode_answers(model, env):
    path, data = FOLDER / f"{model}.mzn", INSTANCES[model]["small"]
    text = path.read_text()
    expected, status = parsed(GECODE.minizinc(model, data, "-a"))
    assert status == (COMPLETE if expected else UNSATISFIABLE)
    options = ["-a", "--output-mode", "dzn", "--output-objective", path, "-D", data]
    for flags in [[], ["-f"]] if "solve ::" in text else [[]]:
        found, our_status = parsed(minizinc(env, *flags, *options))
        assert our_status == status
        if "satisfy;" in text:
            assert sorted(found) == sorted(expected)
        else:
            assert optimum(found) == optimum(expected)
        if not flags and re.search(r"solve :: (int|bool)_search\(.*input_order", text):
            assert found[-1] == expected[-1]


@pytest.mark.parametrize("model", INSTANCES)
def test_the_current_minizinc_compiles_it_to_the_same_answer(model, newest):
    text, data = (FOLDER / f"{model}.mzn").read_text(), INSTANCES[model]["small"]
    expected, status = parsed(GECODE.minizinc(model, data, "-a"))
    draw = (FOLDER / "draw.mzn").read_text()
    flat = newest.flattened(text.replace('include "draw.mzn";', draw) + data)
    if "satisfy;" in text:
        found, our_status = parsed(solve(flat, "-a"))
        assert (len(found), our_status) == (len(expected), status)
    else:
        best = re.findall(r"objective=(-?\d+)", solve(flat, "-s"))[-1]
        assert optimum(expected) == f"_objective = {best};"


def optimum(solutions):
    (line,) = [line for line in solutions[-1] if line.startswith("_objective")]
    return line


def test_every_model_has_data():
    assert {path.stem for path in FOLDER.glob("*.mzn")} == {*INSTANCES, "draw"}
