"""A whole puzzle as a kernel network."""

from __future__ import annotations

from typing import final

from csp_engine.constraints.base import Builder
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.cliques import merge_cliques
from csp_engine.lowering.conditions import Conditions
from csp_engine.lowering.equations import pair_up_bounds
from csp_engine.lowering.gates import Gates
from csp_engine.lowering.lengths import make_incremental, settle_chains
from csp_engine.lowering.objective import lower_objective
from csp_engine.lowering.planning import lower_plan
from csp_engine.lowering.sums import Sums
from csp_engine.lowering.unknowns import Unknowns
from csp_engine.model import expressions as ops
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.logic import defined
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.model.walking import scope_of
from csp_engine.propagators.arithmetic.positive_cycles import detect_positive_cycles
from csp_engine.propagators.reversible import LONG


@final
class Lowered:
    """Each of the `optional` constraints holds only where its selector, a new Boolean, is true.

    With a `projection`, solutions count as different only if they may differ in those operands.
    Tests lower `long`, to have short constraints treated as long ones are.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline,
        optional: list[Constraint] | None = None,
        projection: list[object] | None = None,
        long: int = LONG,
    ) -> None:
        gates = Gates(deadline)
        certain = [constraint.condition for constraint in puzzle.constraints]
        unknowns = Unknowns(puzzle, Sums(gates), certain)
        conditions = Conditions(unknowns)
        # Conditions on one unknown go first: what they rule out then costs the others nothing.
        later: list[Constraint] = []
        for constraint in puzzle.constraints:
            if _is_unary(constraint.condition):
                _enforce(conditions, constraint, [])
            else:
                later.append(constraint)
        conditions.numbers.refresh()
        for constraint in later:
            _enforce(conditions, constraint, [])
        self.selectors: list[int] = []
        for constraint in optional or []:
            self.selectors.append(gates.store.new_small(0, 3))
            _enforce(conditions, constraint, [Lit(self.selectors[-1], 1)])
        self.objective = CONSTANT  # the variable to minimise
        if puzzle.objective is not None:
            self.objective = lower_objective(conditions.numbers, puzzle.objective)
        projected = [x for each in projection or [] for x in _held_in(conditions, each)]
        conditions.numbers.boards.post(conditions)
        if projection is not None:
            gates.variables.show_only(projected)
        if optional is None:  # else the caller may ask what each constraint does by itself
            merge_cliques(gates)
            settle_chains(gates.network, long)
        detect_positive_cycles(gates.network)
        make_incremental(gates.network, long)
        if optional is None:
            pair_up_bounds(gates.network)
        if puzzle.plan:
            lower_plan(unknowns, puzzle.plan)
            gates.variables.is_plan_advice = puzzle.plan[0].is_advice
        # Without this cycle the scaffolding is freed at once, and the collector never walks it.
        conditions.numbers.builder = Builder(gates.store)
        self.runs_user_code = conditions.runs_user_code
        self.network = gates.network
        self.variables = gates.variables
        self.decoder = unknowns.decoder
        self.network.seal()
        self.variables.seal(self.network.initial)


def _enforce(conditions: Conditions, constraint: Constraint, unless: list[Lit]) -> None:
    try:
        conditions.enforce(constraint.condition, True, unless)
    except PuzzleError as error:
        error.span = error.span or constraint.span
        raise


def _held_in(conditions: Conditions, operand: object) -> list[int]:
    """Variables whose values decide an operand's."""
    if not isinstance(operand, Expr):
        return []
    if isinstance(operand, Unknown) or operand.kind == ops.MIXED:
        return [conditions.decoder.xs[number] for number in scope_of(operand)]
    reader, is_defined = conditions.reader(operand), conditions.literal(defined([operand]))
    xs = [reader.x, reader.bottom.x, is_defined.cell]
    return [x & ~1 if conditions.store.is_wide(x) else x for x in xs]


def _is_unary(condition: object) -> bool:
    if not isinstance(condition, Expr) or condition.op == ops.UNKNOWN:
        return True
    if condition.op == ops.NOT:
        return _is_unary(condition.args[0])
    if condition.depth > 2 or not ops.EQUAL <= condition.op <= ops.NOT_MEMBER:
        return False
    return isinstance(condition.args[0], Unknown) != isinstance(condition.args[1], Unknown)
