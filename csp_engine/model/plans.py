"""An author's advice on the order of search. It never changes what the solutions are."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import Unknown

# The choices go by their names in FlatZinc.
VARIABLE_CHOICES: Final = (
    "input_order",
    "first_fail",
    "anti_first_fail",
    "smallest",
    "largest",
    "occurrence",
    "most_constrained",
    "max_regret",
    "dom_w_deg",
)
VALUE_CHOICES: Final = (
    "indomain",
    "indomain_min",
    "indomain_max",
    "indomain_middle",
    "indomain_median",
    "indomain_random",
    "indomain_split",
    "indomain_reverse_split",
    "indomain_interval",
    "outdomain_min",
    "outdomain_max",
)


@mypyc_attr(serializable=True)
class Phase:
    """These unknowns are all fixed before the next phase starts. False is less than true."""

    def __init__(
        self,
        unknowns: list[Unknown],
        variable_choice: str,
        value_choice: str,
        is_advice: bool = False,
    ) -> None:
        self.unknowns = unknowns
        self.variable_choice = variable_choice  # one of VARIABLE_CHOICES
        self.value_choice = value_choice  # one of VALUE_CHOICES
        self.is_advice = is_advice  # the search may also go its own way
