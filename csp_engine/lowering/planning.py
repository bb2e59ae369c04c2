"""A puzzle's plan of search, in terms of variables."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel import plan
from csp_engine.kernel.plan import BranchGroup
from csp_engine.kernel.store import MAX_MAGNITUDE
from csp_engine.lowering.unknowns import Unknowns
from csp_engine.model.plans import Phase

_VARIABLE_CHOICES: Final = {
    "input_order": plan.IN_ORDER,
    "first_fail": plan.FEWEST_VALUES,
    "anti_first_fail": plan.MOST_VALUES,
    "smallest": plan.LOWEST_VALUE,
    "largest": plan.HIGHEST_VALUE,
    "occurrence": plan.MOST_CONSTRAINTS,
    "most_constrained": plan.FEWEST_VALUES_THEN_MOST_CONSTRAINTS,
    "max_regret": plan.WIDEST_FIRST_GAP,
    "dom_w_deg": plan.FEWEST_VALUES_A_FAILURE,
}
_VALUE_CHOICES: Final = {
    "indomain": plan.LEAST,
    "indomain_min": plan.LEAST,
    "indomain_max": plan.GREATEST,
    "indomain_middle": plan.MIDDLE,
    "indomain_median": plan.MEDIAN,
    "indomain_random": plan.RANDOM,
    "indomain_split": plan.LOWER_HALF,
    "indomain_reverse_split": plan.UPPER_HALF,
    "indomain_interval": plan.FIRST_INTERVAL,
    "outdomain_min": plan.NOT_LEAST,
    "outdomain_max": plan.NOT_GREATEST,
}


def lower_plan(unknowns: Unknowns, phases: list[Phase]) -> None:
    """Call last, when it is known which wide variables can have holes."""
    decoder, wide, variables = unknowns.decoder, unknowns.sums.wide, unknowns.gates.variables
    for phase in phases:
        xs = vec[i64]([decoder.xs[unknown.number] for unknown in phase.unknowns])
        choice = _VARIABLE_CHOICES[phase.variable_choice]
        group = BranchGroup(xs, choice, _VALUE_CHOICES[phase.value_choice])
        reads_holes = choice != plan.IN_ORDER or group.value_choice > plan.GREATEST
        for unknown in phase.unknowns:
            x, table = decoder.xs[unknown.number], decoder.tables.get(unknown.number)
            if table is not None and max(-table[0], table[-1]) < MAX_MAGNITUDE:
                group.tables[x] = vec[i64](table)
            elif reads_holes and x in wide.paged:
                wide.all_pages(x)
        variables.plan = append(variables.plan, group)
