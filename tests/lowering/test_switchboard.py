import copy
import random

import pytest

from csp_engine.lowering.switchboard import Switchboard
from csp_engine.model.deadline import Deadline
from csp_engine.testing.solutions import by_brute_force
from tests.harness import ground
from tests.lowering.random_models import declarations, expand


@pytest.mark.parametrize("seed", range(15))
def test_each_subset_of_constraints_has_its_own_solutions(seed):
    dice = random.Random(seed)
    rules = [f"rule {expand(dice, 'B', 1)}" for _ in range(6)]
    puzzle = ground("\n".join(declarations(dice) + rules))
    optional, puzzle.constraints = puzzle.constraints, []
    board = Switchboard(puzzle, optional, Deadline())
    board.search.patience = board.search.small_tree = seed % 2 * 50
    for _ in range(6):
        chosen = dice.sample(range(6), 3)
        for switch in range(6):
            board.turn(switch, switch in chosen)
        found = []
        more = board.has_solution([])
        while more:
            values = board.assignment()
            found.append(tuple(values[x.number] for x in puzzle.unknowns if not x.hidden))
            more = board.has_another()
        subset = copy.copy(puzzle)
        subset.constraints = [optional[switch] for switch in chosen]
        assert sorted(found) == sorted(by_brute_force(subset))
