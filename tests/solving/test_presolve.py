"""Lemmas against brute force. `python -m tests.solving.test_presolve SECONDS` tries more seeds."""

import itertools
import random
import sys
import time
from collections import Counter

import pytest

from csp_engine.kernel.branching import AUTO
from csp_engine.kernel.network import STABLE
from csp_engine.kernel.search import Search
from csp_engine.lowering.lower import Lowered
from csp_engine.model.evaluator import Evaluator
from csp_engine.presolve.presolver import Presolver
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Satisfied, Unsatisfiable
from csp_engine.solving.solver import Solver
from csp_engine.testing.reasons import ReasonChecker
from csp_engine.testing.solutions import by_brute_force
from tests.forcing import BUDGET, check_forced, eager, shown
from tests.harness import ground

SHAPES = [
    ["bool"] * 8,
    ["0..2"] * 6,
    ["1..4"] * 4 + ["bool"] * 2,
    ["-31..33", "[-2, 0, 1, 5]", "2..3", "bool"],
    ["-3..3"] * 3 + ["bool"],
    ["[1, 3, 7]", "[-1, 1]", "[0, 3, 6]", "0..3", "[2, 4]"],
    ["0..61", "-1..4", "-1..1"],
]


def model(seed):
    dice = random.Random(seed)
    shape = dice.choice(SHAPES)
    names = [f"x{at}" for at in range(len(shape))]
    terms = [f"({x} + 0)" if kind == "bool" else x for x, kind in zip(names, shape, strict=True)]
    pick, few = dice.choice, lambda: dice.sample(terms, dice.randint(2, min(5, len(terms))))

    def literal():
        return f"({pick(terms)} {pick(['=', '=', '!=', '<'])} {dice.randint(0, 2)})"

    def literals():
        return [literal() for _ in range(dice.randint(2, 5))]

    def total():
        weights = pick([[1], [1], [1, -1], [2, 4, -2, 3], [6, 9, -15, 1]])
        return " + ".join(f"{pick(weights)} * {term}" for term in few())

    same = total()
    kinds = [
        lambda: f"{total()} = {dice.randint(0, 6)}",
        lambda: f"{total()} {pick(['<=', '>=', '!='])} {dice.randint(0, 6)}",
        lambda: f"{same} {pick(['<=', '>=', '!=', '='])} {dice.randint(1, 5)}",
        lambda: f"({total()}) % {pick([2, 2, 3, 4])} = {dice.randint(0, 1)}",
        lambda: " xor ".join(literals()),
        lambda: " or ".join(literals()),
        lambda: f"{pick(['exactly', 'at_most'])}({dice.randint(1, 2)}, [{', '.join(literals())}])",
        lambda: f"distinct({', '.join(few())})",
        lambda: f"{pick(terms)} {pick(['=', '!='])} {pick(terms)} + {dice.randint(-1, 1)}",
        lambda: f"({pick(terms)} + 1) * ({pick(terms)} - 2) + {pick(terms)} = {pick(terms)}",
        lambda: f"({same}) * ({pick([same, f'3 - ({same})', f'{same} - 1'])}) = {total()}",
        lambda: f"abs({pick(terms)} - {pick(terms)}) > {dice.randint(0, 1)}",
        lambda: f"max({', '.join(few())}) <= {total()}",
        lambda: f"[{total()}, 3, {pick(terms)}][{pick(terms)} % 3 + 1] >= {pick(terms)}",
        lambda: f"no_overlap([{', '.join(terms[:3])}], [{pick(terms)} % 3, 1, {pick('012')}])",
    ]
    chosen = dice.sample(kinds, dice.randint(1, 5))
    lines = [f"var {x} in {kind}" for x, kind in zip(names, shape, strict=True)]
    for _ in range(dice.randint(2, 6)):
        guard = pick(["", "", "", f"{literal()} or ", f"{literal()} iff "])
        lines.append(f"clue {guard}({pick(chosen)()})")
    return "\n".join(lines), f"\nminimize {total()}"


def check_questions(puzzle, dice):
    """Lemmas outlive the question that found them, so each must name all the clues it rests on."""
    clues, met = puzzle.constraints, {}
    for values in itertools.product(*[unknown.domain for unknown in puzzle.unknowns]):
        evaluator = Evaluator(values)
        met[values] = {at for at, clue in enumerate(clues) if evaluator.value(clue.condition)}
    solver = eager(Solver(puzzle.under([]), Limits(), clues))
    for _ in range(6):
        places = dice.sample(range(len(clues)), dice.randint(1, len(clues)))
        outcome = solver.solve(solver.select(places), Limits(), BUDGET, core=True)
        is_at_once = isinstance(outcome, Unsatisfiable)
        while not isinstance(outcome, (Satisfied, Unsatisfiable)):
            outcome = solver.next(Limits(), BUDGET)
        if isinstance(outcome, Satisfied):
            assert met[shown(puzzle, outcome)].issuperset(places)
        else:
            core = solver.selected(
                outcome.core if is_at_once else solver._core(solver.select(places))
            )
            assert set(core) <= set(places) and not any(map(set(core).issubset, met.values()))


def check_lemmas(puzzle, dice):
    """Those found at a random node must hold in every solution, and give sound reasons."""
    lowered = Lowered(puzzle, Limits(), long=dice.choice([1, 64]))
    network, search = lowered.network, Search(lowered.network, lowered.variables)
    before = ReasonChecker(lowered, dice)
    network.fuel = 10**9
    search.start(AUTO, dice.randint(1, 99))
    if search.failures or network.propagate() != STABLE:
        return Counter()
    presolver = Presolver(search)
    presolver.fuel_for_relaxing = 0
    objective = lowered.objective if puzzle.objective else None
    for _ in range(3):
        search.floor = network.store.level
        presolver.consult(10**6, objective, True, Limits())
        cell, payload = search.brancher.by_domain()
        if not cell:
            break
        search.decide(cell, payload, True)
        if network.propagate() != STABLE:
            break
    lemmas = list(network.propagators)[network.given :]
    network.reset()
    for lemma in lemmas:
        network.add(lemma)
    network.seal()
    after = ReasonChecker(lowered, dice)
    assert sorted(after.solutions) == sorted(before.solutions)
    for _ in range(8):
        after.descend()
    return Counter(type(lemma.claim).__name__ for lemma in lemmas)


def check_seed(seed):
    text, objective = model(seed)
    dice = random.Random(seed)
    text += objective * (seed % 2)
    try:
        puzzle = ground(text)
        check_forced(puzzle, by_brute_force(puzzle), seed % 3)
        if not puzzle.objective:
            check_questions(puzzle, dice)
        return check_lemmas(puzzle, dice)
    except Exception as error:
        error.add_note(f"seed {seed}:\n{text}")
        raise


@pytest.mark.parametrize("first", [0, 100])
def test_lemmas_keep_every_solution_and_every_core_true(first):
    seen = sum(map(check_seed, range(first, first + 100)), Counter())
    assert seen.keys() == {"NoneType", "Congruence", "Parity", "SeparableSum"}


if __name__ == "__main__":
    totals, ends = Counter(), time.monotonic() + int(sys.argv[1])
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    while time.monotonic() < ends:
        seed += 1
        totals += check_seed(seed)
    print(f"no fault up to seed {seed}: {dict(totals)}")
