"""The first seeds of the campaign against CP-SAT."""

from collections import Counter

import pytest


@pytest.mark.parametrize("first", range(1, 121, 30))
def test_whole_sets_of_solutions_agree(first):
    from tests.campaign import compare  # OR-Tools is slow to import

    seen = sum(map(compare, range(first, first + 30)), Counter())
    assert seen["models"] >= 15 and seen["solutions"] > 50 and seen["failures met"] > 500
