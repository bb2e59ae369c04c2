import random
import re

import pytest

from csp_engine.constraints.registry import BUILT_IN
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE, ABOUT_SOLUTIONS
from csp_engine.model.functions.table import FUNCTIONS
from tests.harness import check
from tests.lowering.random_models import FORMS, random_model

EVERY_FORM = [(kind, form) for kind in "NBS" for form in FORMS[kind]]


@pytest.mark.parametrize(("kind", "form"), EVERY_FORM)
def test_each_operator_and_function(kind, form):
    for seed in range(4):
        check(random_model(seed, kind, form), seed, descents=4)


@pytest.mark.parametrize("batch", range(10))
def test_whole_random_models(batch):
    counts = [len(check(random_model(10 * batch + k), k, descents=4)) for k in range(10)]
    assert any(counts), "every model of the batch was unsatisfiable, so little was tested"


# Random models have no logic grid or edge array; these are drawn at random below.
SHAPED = [
    "position(A) - distance(A, A) = K", "pair_up([A, A], [A, A])", "A is A", "A is not A",
    "A is in [A, A]", "A is not in [A, A]", "A at 2", "A left of A", "A right of A", "A next to A",
    "A directly left of A", "A directly right of A", "price of A < price of A + K",
    "pet of A != pet of A", "distinct(A, A, A)", "price of A * seat of A > 5", "pet of A = dog",
]  # fmt: skip
DRAWN = [
    "loop(e)", "connected(e)", "degree(e, (1, 2)) = K", "sum(sides(e, (1, 1))) = K",
    "linked(e, (1, 1), (1, 2))", "count(rows(g)[1]) = K", "any(all(b) for b in boxes(g, 1, 2))",
    "any(not any(w) for w in windows(g, 2, 1))", "sum(g[neighbours(g, (1, 1))]) = K",
    "sum(g[around(g, (2, 2))]) >= K", "any(g[ray(g, (1, 1), (0, 1))])",
    "all(g[p] for p in cells(picture(['a.', '.a']), 'a'))",
    "all(any(g[area]) for area in regions([chars('ab'), chars('ab')]))",
    "g[1, sorted([2, 1])[1]]", "acyclic(e)", "partition(e)", "area(e, (1, 1)) > K",
    "joined(g, (1, 1), (2, 2))", "leading(flatten(g)) >= K", "g[1, len(cell((1, 1))) - 2]",
    "any(all(g[ps]) for ps in placements(polyominoes(2)[1], cells(g)))",
    "all(e[seams([[1, 1], [2, 2]])[1]])",
]  # fmt: skip
GRID = "entities {\n seat: 1..3\n pet: dog, cat, eel\n price: 1.5, 2, 70\n}"
BOARD = "var e[lattice(2, 2)] in bool\nvar g[1..2, 1..2] in bool"


@pytest.mark.parametrize("form", SHAPED + DRAWN)
def test_logic_grids_and_boards(form):
    dice = random.Random(form)
    declarations, others = (GRID, SHAPED) if form in SHAPED else (BOARD, DRAWN)

    def filled(text):
        text = re.sub(r"\bA\b", lambda _: dice.choice(["dog", "cat", "eel", "price[2]"]), text)
        return re.sub(r"\bK\b", lambda _: str(dice.randint(0, 2)), text)

    joint = dice.choice(["or", "xor", "implies"])
    check(f"{declarations}\nrule ({filled(form)}) {joint} ({filled(dice.choice(others))})", 0, 4)


def test_every_function_is_drawn():
    forms = " ".join([*[form for _, form in EVERY_FORM], *SHAPED, *DRAWN, BOARD])
    # The tests of logic grids and of questions draw these.
    elsewhere = {"minutes", "between", "opposite", *ABOUT_KNOWLEDGE, *ABOUT_SOLUTIONS}
    assert {x for x in [*BUILT_IN, *FUNCTIONS] if not re.search(rf"\b{x}\(", forms)} == elsewhere
