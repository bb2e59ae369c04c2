"""A plan of search in the kernel's terms: runs of variables, each with its way of branching."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

# How to choose the variable. Ties go to the earliest.
IN_ORDER: Final = 0
FEWEST_VALUES: Final = 1
MOST_VALUES: Final = 2
LOWEST_VALUE: Final = 3
HIGHEST_VALUE: Final = 4
MOST_CONSTRAINTS: Final = 5
FEWEST_VALUES_THEN_MOST_CONSTRAINTS: Final = 6
WIDEST_FIRST_GAP: Final = 7
FEWEST_VALUES_A_FAILURE: Final = 8

# What to try first.
LEAST: Final = 0
GREATEST: Final = 1
MIDDLE: Final = 2  # the value nearest to the mean of the bounds
MEDIAN: Final = 3
RANDOM: Final = 4
LOWER_HALF: Final = 5
UPPER_HALF: Final = 6
FIRST_INTERVAL: Final = 7  # or the lower half, if there is no hole
NOT_LEAST: Final = 8
NOT_GREATEST: Final = 9


@final
class BranchGroup:
    def __init__(self, xs: vec[i64], variable_choice: i64, value_choice: i64) -> None:
        self.xs = xs
        self.variable_choice = variable_choice
        self.value_choice = value_choice
        # For a variable that only numbers its unknown's values: those values, rising.
        self.tables: dict[int, vec[i64]] = {}
