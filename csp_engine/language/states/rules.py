"""Grounds the moves once, over unknown slots, wherever that means just what running them does.

Where an expression must be constant (the index of a `set`, the source of a `for`), grounding
splits into a case for each value of a slot that it reads, and tries again.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.states.moves import DeclaredMove, Effect, MoveRunner
from csp_engine.language.states.reader import Reading
from csp_engine.language.states.slots import Coding, Slots
from csp_engine.language.states.symbolic import SymbolicReader, expressions_in
from csp_engine.language.states.system import WrittenSystem
from csp_engine.language.states.variables import OUTSIDE
from csp_engine.model import arithmetic
from csp_engine.model import expressions as ops
from csp_engine.model.choices import choose, element
from csp_engine.model.comparisons import among, equal
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import NotKnownError, PuzzleError, UndefinedError
from csp_engine.model.expressions import BOOLEAN, MIXED, NUMBER, Expr, Sum, Unknown
from csp_engine.model.indexing import ABSENT, first_position
from csp_engine.model.kinds import number
from csp_engine.model.limits import MAX_STEPS
from csp_engine.model.lists import entries, length
from csp_engine.model.logic import all_of, defined, negate
from csp_engine.model.states import GroundMove, Rules
from csp_engine.model.values import has_unknown
from csp_engine.model.walking import conjuncts, operands_of_and, scope_of

_MOST_STEPS: Final = 3_000_000
_MOST_CASES: Final = 20_000  # of one split, with those around it
_MOST_SLOTS: Final = 10_000
_STEPS_PER_CASE: Final = 20


def add_rules(system: WrittenSystem, start: list[object], deadline: Deadline) -> None:
    """Gives the system its `rules`, if they can be exact and of a modest size."""
    size = 0
    for variable in system.variables:
        if variable.domain is None:
            return
        cells = len(variable.cells(start[variable.number]))
        size += cells * (1 + len(variable.domain.members) // _STEPS_PER_CASE)
    if size > _MOST_SLOTS:
        return
    try:
        grounder = _RuleGrounder(system, Slots(system.variables, start), deadline)
        system.rules = grounder.ground()
    except (NotKnownError, PuzzleError):
        return  # if it is a real mistake, running the move will say so
    system.slots, system.origins = grounder.slots, grounder.origins


class _Case:
    """The states in which some slots have given values."""

    def __init__(
        self, held: list[object], values: list[object], conditions: list[object], siblings: int
    ) -> None:
        self.held = held  # for each slot, its value or itself
        self.values = values  # of the variables
        self.conditions = conditions
        self.siblings = siblings


class _Split:
    """What came of each value of a slot."""

    def __init__(self, slot: Unknown, outcomes: list[object]) -> None:
        self.slot = slot
        self.outcomes = outcomes


class _RuleGrounder:
    def __init__(self, system: WrittenSystem, slots: Slots, deadline: Deadline) -> None:
        self.system = system
        self.slots = slots
        self.reader = SymbolicReader(system.reader)
        self.reader.budget.restart(deadline)
        self.reader.budget.spend(MAX_STEPS - _MOST_STEPS)
        self.runner = MoveRunner(self.reader)
        self.rules = Rules(slots.unknowns, slots.start)
        self.origins: list[tuple[DeclaredMove, Scope]] = []

    def ground(self) -> Rules:
        held: list[object] = list(self.slots.unknowns)
        anywhere = _Case(held, self.slots.values(held), [], 1)
        if any(expr.kind == MIXED for expr in expressions_in(anywhere.values)):
            raise NotKnownError([])
        system, rules = self.system, self.rules
        rules.always = _conjunction(self._read(self._truth, system.always, anywhere))
        rules.goal = _conjunction(self._read(self._truth, system.goals, anywhere))
        if system.estimates:
            bounds = self._read(self._bound, system.estimates, anywhere)
            is_plain = len(bounds) == 1 and _never_negative(bounds[0], {})
            rules.estimate = bounds[0] if is_plain else arithmetic.maximum([0, *bounds])
        for move in system.moves:
            self._by_cases(partial(self._loops, move, 0, move.scope, []), anywhere, True)
        return rules

    def _by_cases(self, attempt: Callable[[_Case], object], case: _Case, in_move: bool) -> object:
        """What the attempt gives, or a `_Split`."""
        self.reader.budget.spend(_STEPS_PER_CASE)
        self.reader.budget.expect(0)
        made = len(self.origins)
        self.reader.begin(case.values, in_move)
        try:
            return attempt(case)
        except NotKnownError as error:
            suspects = error.suspects
        except PuzzleError:
            # A mistake, unless what leads to it never holds.
            suspects = [self.reader.required, [write.guards for write in self.runner.writes]]
        del self.origins[made:]
        del self.rules.moves[made:]
        slot = _slot_to_split(suspects, case)
        cases = [self._narrowed(case, slot, value) for value in entries(slot.domain)]
        return _Split(slot, [self._by_cases(attempt, each, in_move) for each in cases])

    def _narrowed(self, case: _Case, slot: Unknown, value: object) -> _Case:
        held, values = case.held.copy(), case.values.copy()
        held[slot.number] = value
        for variable in self.slots.variables:
            coding = self.slots.codings[variable.number]
            if coding.first <= slot.number < coding.first + coding.count:
                self.reader.budget.spend(
                    coding.count * (1 + len(coding.options) * (coding.count > 1))
                )
                values[variable.number] = self.slots.value(variable, held)
        conditions = [*case.conditions, equal(slot, value)]
        return _Case(held, values, conditions, case.siblings * length(slot.domain))

    def _read(
        self, read: Callable[[Reading, _Case], object], readings: list[Reading], case: _Case
    ) -> list[object]:
        return [_merged(self._by_cases(partial(read, each), case, False)) for each in readings]

    def _truth(self, reading: Reading, case: _Case) -> object:
        return self.reader.condition(reading.node, reading.scope)

    def _bound(self, reading: Reading, case: _Case) -> object:
        try:
            bound = arithmetic.total([self.reader.value(reading.node, reading.scope)])
        except UndefinedError:
            return 0
        return choose(all_of(self.reader.required), bound, 0)

    def _loops(
        self, move: DeclaredMove, depth: int, scope: Scope, needs: list[object], case: _Case
    ) -> None:
        """Grounds the passes that the loops from `depth` on make, where `needs` hold."""
        loops = move.statement.loops
        test = loops[depth - 1].condition if depth else None
        try:
            kept: object = True if test is None else self.reader.condition(test, scope)
            if kept is False:
                return
            self.reader.require(kept)
            if depth == len(loops):
                self._pass(move, scope, needs, case)
                return
            turns = self.runner.bindings(loops[depth], scope)
        except UndefinedError:
            return
        needs = needs + self.reader.required
        for inner in turns:
            self._by_cases(partial(self._loops, move, depth + 1, inner, needs), case, True)

    def _pass(self, move: DeclaredMove, scope: Scope, needs: list[object], case: _Case) -> None:
        effect = self.runner.effect(move, scope)
        if effect is None:
            return
        ground = GroundMove(True, [], [], arithmetic.total([number(effect.cost)]))
        self._assign(effect, case, ground)
        ground.condition = _conjunction(case.conditions + needs + self.reader.required)
        if ground.condition is False:
            return
        if not _never_negative(ground.cost, {}):
            raise NotKnownError([ground.cost if has_unknown(ground.cost) else ground.condition])
        self.rules.moves.append(ground)
        self.origins.append((move, scope))

    def _assign(self, effect: Effect, case: _Case, ground: GroundMove) -> None:
        for variable in self.slots.variables:
            before, after = case.values[variable.number], effect.values[variable.number]
            if after is before:
                continue
            coding, old = self.slots.codings[variable.number], variable.cells(before)
            self.reader.budget.spend_on(old)
            for place, cell in enumerate(variable.cells(after)):
                if cell is not old[place]:
                    ground.slots.append(coding.first + place)
                    ground.values.append(self._encoded(cell, coding, case))

    def _encoded(self, cell: object, coding: Coding, case: _Case) -> object:
        """What a slot must hold for its cell to have this value."""
        if any(expr.kind == MIXED for expr in expressions_in(cell)):
            raise NotKnownError([cell])
        coding.declared.check_kind(cell)
        if not has_unknown(cell):
            member = coding.declared.find(cell)
            self.reader.require(member is not OUTSIDE)
            return None if member is OUTSIDE else coding.encode(member)
        if coding.options:
            # A table of moves is quicker than a search of the options at each step.
            if len(_free_slots(cell, case)) == 1 and _can_split(_free_slots(cell, case), case):
                raise NotKnownError([cell])
            self.reader.budget.spend(len(coding.options) * _STEPS_PER_CASE)
            position = first_position(coding.options, cell)
            self.reader.require(position is not ABSENT and defined([position]))
            return position
        assert isinstance(cell, Expr)
        if coding.domain.kind == BOOLEAN and cell.kind == NUMBER:
            self.reader.require(among(cell, range(2), True))
            return equal(cell, 1)
        return arithmetic.total([cell]) if coding.domain.kind == NUMBER else cell


def _free_slots(value: object, case: _Case) -> list[Unknown]:
    """The slots that a value reads and the case leaves open."""
    numbers = scope_of(value)
    return [slot for slot in [case.held[each] for each in numbers] if isinstance(slot, Unknown)]


def _combinations(slots: list[Unknown]) -> int:
    count = 1
    for slot in slots:
        count *= length(slot.domain)
    return count


def _can_split(slots: list[Unknown], case: _Case) -> bool:
    return bool(slots) and case.siblings * _combinations(slots) <= _MOST_CASES


def _slot_to_split(suspects: list[object], case: _Case) -> Unknown:
    """A slot of the suspect that takes the fewest cases to know."""
    choices = [_free_slots(suspect, case) for suspect in suspects]
    choices = [slots for slots in choices if _can_split(slots, case)]
    if not choices:
        # A loop around may hold a slot in its variable from before the case fixed that slot.
        stale = [each for each in suspects if has_unknown(each) and not _free_slots(each, case)]
        raise NotKnownError(stale)
    return min(choices, key=_combinations)[0]


def _merged(outcome: object) -> object:
    """One operand for all the cases."""
    if not isinstance(outcome, _Split):
        return outcome
    slot, options = outcome.slot, [_merged(each) for each in outcome.outcomes]
    domain = slot.domain
    if isinstance(domain, range):
        return element(arithmetic.add(slot, 1 - domain.start), options)
    return element(first_position(entries(domain), slot), options)


def _conjunction(conditions: list[object]) -> object:
    """A flat `and`."""
    return all_of(conjuncts(all_of(conditions), _by_de_morgan))


def _by_de_morgan(condition: Expr) -> list[object]:
    inside = condition.args[0] if condition.op == ops.NOT else None
    if isinstance(inside, Expr) and inside.op == ops.OR:
        return [negate(each) for each in inside.args]
    return operands_of_and(condition)


def _never_negative(operand: object, known: dict[Expr, bool]) -> bool:
    """True is a promise; False is only doubt."""
    if not isinstance(operand, Expr):
        constant: Any = operand
        return bool(constant >= 0)
    if operand.kind == BOOLEAN or operand.op in (ops.ABS, ops.INDEX_OF):
        return True
    if isinstance(operand, Unknown):
        return _never_negative(operand.domain[0], known)
    if operand not in known:
        inside = operand.args[1:] if operand.op in (ops.IF, ops.ELEMENT) else operand.args
        if isinstance(operand, Sum):
            inside = [*inside, *operand.weights, operand.constant]
        signs = [_never_negative(each, known) for each in inside]
        known[operand] = any(signs) if operand.op == ops.MAX else all(signs)
    return known[operand]
