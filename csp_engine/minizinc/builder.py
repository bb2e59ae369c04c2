"""From a `Program` to a `Puzzle`.

MiniZinc names every subexpression. Where that helps the lowering, the names are folded away again.
"""

from __future__ import annotations

from typing import Any, Final, TypeGuard, final

from csp_engine.minizinc.bounds import bounds_from
from csp_engine.minizinc.items import ConstraintItem, Program, VariableItem, variables_in
from csp_engine.minizinc.predicates import PLAIN, REIFIED, form_of
from csp_engine.minizinc.searches import stages_of
from csp_engine.minizinc.signatures import (
    Arguments,
    Predicate,
    check_arguments,
    check_lengths,
    fits,
)
from csp_engine.minizinc.standard import within
from csp_engine.minizinc.unbounded import Unbounded
from csp_engine.model.arithmetic import weighted_sum
from csp_engine.model.comparisons import match
from csp_engine.model.deadline import Deadline
from csp_engine.model.declarations import BOOL
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import BOOLEAN, NUMBER, Expr, Sum, Unknown
from csp_engine.model.labels import Label
from csp_engine.model.logic import all_of, defined, iff, implies
from csp_engine.model.plans import Phase
from csp_engine.model.puzzle import RULE, Constraint, Objective, Puzzle

_DEEPEST_FOLD: Final = 40
_LONG_ARRAY: Final = 1000
_ITEMS_BETWEEN_CHECKS: Final = 64
_LABEL: Final = Label("a FlatZinc constraint")


@final
class PuzzleBuilder:
    """If solutions are to be `listed`, those that agree on the outputs count once."""

    def __init__(self, program: Program, deadline: Deadline, listed: bool, free: bool) -> None:
        self.program = program
        self.deadline = deadline
        self.listed = listed
        self.puzzle = Puzzle()
        self.depth = 0
        self.steps = 0
        self.shared: dict[object, object] = {}
        self.constants: set[int] = set()  # the `id` of each array that is known to hold integers
        for item in program.items:
            self._survey(item)
        self.unbounded = Unbounded(program, deadline)
        self.is_free = free
        self.stages = stages_of(program.search, [] if free else self.puzzle.warnings)

    def build(self) -> Puzzle:
        program, puzzle = self.program, self.puzzle
        for stage in self.stages:
            for variable in stage.variables:
                variable.is_searched = True
        for variable in variables_in([program.objective]):
            variable.uses += 1
        for variable in program.variables:
            if not _may_fold(variable):
                self._declare(variable)
        for variable in program.variables:
            self._operand(variable)
        for item in program.items:
            if not item.is_built:
                self._post(item)
        puzzle.shown = {name: self._operand(value) for name, value in program.outputs.items()}
        if program.objective is not None:
            puzzle.objective = Objective(self._operand(program.objective), program.maximize, None)
        for stage in self.stages:
            operands = [variable.operand for variable in stage.variables]
            unknowns = [operand for operand in operands if isinstance(operand, Unknown)]
            puzzle.plan.append(
                Phase(unknowns, stage.variable_choice, stage.value_choice, self.is_free)
            )
        for variable in program.variables:
            variable.definition = None  # without these cycles, the program is freed at once
        return puzzle

    def _step(self) -> None:
        self.steps += 1
        if self.steps % _ITEMS_BETWEEN_CHECKS == 0:
            self.deadline.check()

    def _survey(self, item: ConstraintItem) -> None:
        self._step()
        args = [value[:1] if self._is_constant(value) else value for value in item.args]
        try:
            check_arguments(item.name, args, form_of(item).signature)
        except PuzzleError as error:
            raise self._located(error, item) from None
        for variable in variables_in(args):
            variable.uses += 1

    def _is_constant(self, value: object) -> TypeGuard[list[object]]:
        """Whether it is a long array of integers. Such a one is read only once."""
        if not isinstance(value, list) or len(value) < _LONG_ARRAY:
            return False
        if id(value) not in self.constants and fits(value, "K"):
            self.constants.add(id(value))
        return id(value) in self.constants

    def _located(self, error: PuzzleError, item: ConstraintItem) -> PuzzleError:
        return error.locate(self.program.span(item.start, item.name))

    def _require(self, condition: object, start: int, name: str) -> None:
        if condition is not True:
            span = self.program.span(start, name)
            self.puzzle.constraints.append(Constraint(condition, RULE, _LABEL, span))

    def _declare(self, variable: VariableItem) -> Unknown:
        self._step()
        domain: range | tuple[object, ...] = BOOL
        if variable.low > variable.high:
            self._require(False, variable.start, variable.name)
            domain = range(1)
        elif not variable.is_boolean:
            domain = (
                variable.values or _entries_for(variable) or range(variable.low, variable.high + 1)
            )
        kind = BOOLEAN if variable.is_boolean else NUMBER
        hidden = not variable.is_output if self.listed else _may_fold(variable)
        unknowns = self.puzzle.unknowns
        unknown = Unknown(len(unknowns), variable.name, (), domain, kind, hidden)
        unknown.span = self.program.span(variable.start, variable.name)
        unknowns.append(unknown)
        variable.operand = unknown
        return unknown

    def _operand(self, value: object) -> object:
        if isinstance(value, list) and not self._is_constant(value):
            return [self._operand(entry) for entry in value]
        if not isinstance(value, VariableItem):
            return value
        operand = value.operand
        return self._define(value) if operand is None else operand

    def _define(self, variable: VariableItem) -> object:
        item = variable.definition
        # A definition that is being built already is part of a cycle.
        if item is not None and not item.is_built and self.depth < _DEEPEST_FOLD:
            self.depth += 1
            self._fold(variable, item)
            self.depth -= 1
        if variable.operand is None:
            return self._declare(variable)
        return variable.operand

    def _arguments(self, item: ConstraintItem, skipped: int) -> Arguments:
        operands = [None if at == skipped else self._operand(v) for at, v in enumerate(item.args)]
        return Arguments(item.args, operands, self.shared)

    def _post(self, item: ConstraintItem) -> None:
        self._step()
        form, arguments = form_of(item), self._arguments(item, -1)
        try:
            condition = _condition(form.predicate, arguments)
        except PuzzleError as error:
            raise self._located(error, item) from None
        if form.mode != PLAIN:
            switch = arguments[len(item.args) - 1]
            condition = (
                iff(switch, condition) if form.mode == REIFIED else implies(switch, condition)
            )
        self._require(condition, item.start, item.name)

    def _fold(self, variable: VariableItem, item: ConstraintItem) -> None:
        """Put an expression in the variable's place, if its definition gives one that will do."""
        self._step()
        if not (variable.is_boolean or _keeps_within_bounds(variable, item)):
            return
        item.is_built = True
        try:
            value = self._definition(variable, item)
        except UndefinedError:
            value = None
        except PuzzleError as error:
            raise self._located(error, item) from None
        if value is None or variable.operand is not None or not _is_worth_folding(variable, value):
            item.is_built = False
            return
        variable.operand = (
            value + 0 if isinstance(value, bool) and not variable.is_boolean else value
        )
        self._require(defined([value]), item.start, item.name)
        if variable.values is not None:
            self._require(within(value, variable.values), variable.start, variable.name)

    def _definition(self, variable: VariableItem, item: ConstraintItem) -> object:
        """What the constraint says that the variable equals, or None."""
        form = form_of(item)
        predicate, last = form.predicate, len(item.args) - 1
        if form.mode == REIFIED and item.args[last] is variable:
            return _condition(predicate, self._arguments(item, last))
        if item.name == "int_lin_eq" and not variable.is_boolean:
            return self._solved_for(variable, item.args)
        if (
            form.mode != PLAIN
            or predicate.result < 0
            or item.args[predicate.result] is not variable
        ):
            return None
        arguments = self._arguments(item, predicate.result)
        if predicate.needs is not None:
            self._require(predicate.needs(arguments), item.start, item.name)
        return predicate.meaning(arguments)

    def _solved_for(self, variable: VariableItem, args: list[Any]) -> object:
        weights, values = list(args[0]), list(args[1])
        check_lengths([weights, values])
        place = values.index(variable)
        values.pop(place)
        sign = weights.pop(place)
        if abs(sign) != 1:
            return None
        operands = [self._operand(value) for value in values]
        return weighted_sum([args[2], *operands], [sign, *[-sign * weight for weight in weights]])


def _may_fold(variable: VariableItem) -> bool:
    return variable.definition is not None and not (variable.is_output or variable.is_searched)


def _entries_for(variable: VariableItem) -> tuple[object, ...]:
    """The constants that it is looked up among, if it is searched: choices depend on its holes."""
    item = variable.definition
    if not variable.is_searched or item is None or item.name != "array_int_element":
        return ()
    entries: Any = item.args[1]
    if item.args[2] is not variable:
        return ()
    return tuple(sorted({entry for entry in entries if variable.low <= entry <= variable.high}))


def _keeps_within_bounds(variable: VariableItem, item: ConstraintItem) -> bool:
    """If it does not, the declared bounds say more than the definition, and are worth keeping."""
    for value, low, high in bounds_from(item):
        if value is variable:
            return variable.low <= low <= high <= variable.high
    return False


def _is_worth_folding(variable: VariableItem, value: object) -> bool:
    """A sum would be copied into each of its uses, of which its definition is one."""
    if isinstance(value, Sum) and len(value.args) > 1 and variable.uses > 2:
        return False
    return not isinstance(value, Expr) or value.depth < _DEEPEST_FOLD


def _condition(predicate: Predicate, arguments: Arguments) -> object:
    try:
        value = predicate.meaning(arguments)
    except UndefinedError:
        return False
    if predicate.result < 0:
        return value
    condition = match(arguments[predicate.result], value, True)
    return condition if predicate.needs is None else all_of([predicate.needs(arguments), condition])
