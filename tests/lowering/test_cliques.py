import itertools
import random

import pytest

import csp_engine as csp
from tests.harness import check


def test_pigeons_written_pair_by_pair_need_no_search():
    result = csp.loads("var p[1..20] in 1..19\nfor (a, b) in pairs(p) { rule a != b }").solve()
    assert (result.status, result.stats.failures) == ("unsatisfiable", 1)


def test_cliques_with_offsets_are_found():
    text = "var p[1..12] in 0..30\nfor (i, j) in pairs(1..12) { rule p[i] + i != p[j] + j }\n"
    result = csp.loads(text + "for i in 1..12 { rule p[i] + i in 15..25 }").solve()
    assert (result.status, result.stats.failures) == ("unsatisfiable", 1)


@pytest.mark.parametrize("seed", range(8))
def test_random_clashes_against_brute_force(seed):
    dice = random.Random(seed)
    lows = [dice.randint(-1, 1) for _ in range(5)]
    lines = [f"var x{at} in {low}..{low + 3}" for at, low in enumerate(lows)]
    for (i, j), slope in itertools.product(itertools.combinations(range(5), 2), (0, 1, -2)):
        if dice.random() < 0.85:
            i, j = dice.sample([i, j], 2)
            lines.append(f"rule x{i} + {slope * i} != x{j} + {slope * j}")
    check("\n".join(lines), seed)
