"""A state puzzle that runs its moves as they are written, on any values."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, cast

from csp_engine.language.grounding.drawings import WrittenDrawing
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.states.freezing import Freezer, thaw
from csp_engine.language.states.moves import DeclaredMove, Effect, MoveRunner
from csp_engine.language.states.reader import Reading, StateReader
from csp_engine.language.states.slots import Slots
from csp_engine.language.states.variables import OUTSIDE, Variable
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Number
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.kinds import number
from csp_engine.model.labels import Label
from csp_engine.model.marks import Mark
from csp_engine.model.printing import interpolate, quote
from csp_engine.model.resolve import resolve
from csp_engine.model.states import System, Transition
from csp_engine.model.values import has_unknown


class WrittenSystem(System):
    """A state is a tuple, with the frozen value of each variable."""

    def __init__(self, reader: StateReader) -> None:
        super().__init__((), True, False)
        self.reader = reader
        self.runner = MoveRunner(reader)
        self.freezer = Freezer()
        self.variables: list[Variable] = []
        self.moves: list[DeclaredMove] = []
        self.always: list[Reading] = []
        self.goals: list[Reading] = []
        self.estimates: list[Reading] = []
        self.asks: dict[int, Reading] = {}  # by place in the puzzle's; any others are constant
        self.slots: Slots | None = None
        self.origins: list[tuple[DeclaredMove, Scope]] = []  # the pass behind each of `rules.moves`

    def freeze(self, values: list[object]) -> Hashable:
        return tuple([self.freezer.freeze(value) for value in values])

    def _enter(self, state: Hashable, in_move: bool) -> None:
        self.reader.budget.reset()
        self.reader.enter([thaw(part) for part in cast(tuple[object, ...], state)], in_move)

    def heed(self, pulse: Callable[[], None] | None) -> None:
        self.reader.budget.pulse = pulse

    def successors(self, state: Hashable) -> list[Transition]:
        steps: list[Transition] = []
        with DEEP_RECURSION:
            self._enter(state, True)
            for move in self.moves:
                self._expand(move, 0, move.scope, state, steps)
            if self.always:
                steps = [step for step in steps if self.holds(self.always, step.state)]
        for step in steps:
            if step.cost < 0:
                where = cast(MoveLabel, step.label).move.statement.span
                message = f"the move {quote(step.label.text())} has a negative cost"
                raise PuzzleError(message, where, f"it costs {quote(step.cost)} here")
        return steps

    def _expand(
        self, move: DeclaredMove, depth: int, scope: Scope, state: Hashable, steps: list[Transition]
    ) -> None:
        """Adds the steps of the passes that the loops from `depth` on make."""
        loops = move.statement.loops
        if depth == len(loops):
            effect = self.runner.effect(move, scope)
            after = None if effect is None else self._after(state, effect)
            if effect is not None and after is not None:
                cost: Any = effect.cost
                steps.append(
                    Transition(MoveLabel(self, move, effect.scope, state), after, cost + 0)
                )
            return
        try:
            turns = self.runner.bindings(loops[depth], scope)
        except UndefinedError:
            return
        test = loops[depth].condition
        for inner in turns:
            try:
                kept = test is None or self.reader.condition(test, inner) is True
            except UndefinedError:
                kept = False
            if kept:
                self._expand(move, depth + 1, inner, state, steps)

    def _after(self, state: Hashable, effect: Effect) -> tuple[object, ...] | None:
        """The next state, or None if it leaves a domain."""
        frozen = list(cast(tuple[object, ...], state))
        is_inside = True
        for variable in self.variables:
            value = effect.values[variable.number]
            if value is not self.reader.current[variable.number]:
                try:
                    value = variable.admit(value)
                    if value is OUTSIDE:
                        is_inside = False
                    else:
                        frozen[variable.number] = self.freezer.freeze(value)
                except PuzzleError as error:
                    error.locate(effect.where_set(variable) or variable.span)
                    raise
        return tuple(frozen) if is_inside else None

    def holds(self, conditions: list[Reading], state: Hashable) -> bool:
        self._enter(state, False)
        return all(self.reader.condition(each.node, each.scope) for each in conditions)

    def is_goal(self, state: Hashable) -> bool:
        with DEEP_RECURSION:
            return self.holds(self.goals, state)

    def estimate(self, state: Hashable) -> Number:
        """The greatest of the estimates that are defined, and at least 0."""
        best: Any = 0
        with DEEP_RECURSION:
            self._enter(state, False)
            for each in self.estimates:
                try:
                    bound: Any = number(self.reader.value(each.node, each.scope))
                    best = max(best, bound + 0)
                except UndefinedError:
                    continue
                except PuzzleError as error:
                    error.locate(each.node.span)
                    raise
        return cast(Number, best)

    def answers(self, state: Hashable) -> list[object]:
        found = [resolve(ask.value, Evaluator([])) for ask in self.reader.puzzle.asks]
        with DEEP_RECURSION:
            self._enter(state, False)
            for place, ask in self.asks.items():
                try:
                    found[place] = resolve(self.reader.checked(ask), Evaluator([]))
                except UndefinedError:
                    continue
        return found

    def values(self, state: Hashable) -> dict[str, object]:
        parts = cast(tuple[object, ...], state)
        return {variable.name: thaw(parts[variable.number]) for variable in self.variables}

    def marks(self, state: Hashable) -> list[Mark]:
        self._enter(state, False)
        found: list[Mark] = []
        for drawing in self.reader.puzzle.drawings:
            if isinstance(drawing, WrittenDrawing):
                found += drawing.read(self.reader)
        return found

    def state_of(self, assignment: list[object]) -> Hashable:
        assert self.slots is not None
        return self.freeze(self.slots.values(assignment))

    def label(self, move: int, assignment: list[object]) -> str:
        declared, scope = self.origins[move]
        known, evaluator = declared.scope, Evaluator(assignment)
        for each in scope.bindings()[len(known.bindings()) :]:
            value = resolve(each.value, evaluator) if has_unknown(each.value) else each.value
            known = known.bind(each.name, value, True)
        state = self.state_of(assignment)
        with DEEP_RECURSION:
            self._enter(state, True)
            effect = self.runner.effect(declared, known)
        assert effect is not None
        return self.text(declared, effect.scope, state)

    def text(self, move: DeclaredMove, scope: Scope, state: Hashable) -> str:
        """The label of the pass that ended in this scope."""
        label = move.statement.label
        with DEEP_RECURSION:
            self._enter(state, True)
            return interpolate(label.texts, self.reader.values(label.holes, scope))


class MoveLabel(Label):
    def __init__(
        self, system: WrittenSystem, move: DeclaredMove, scope: Scope, state: Hashable
    ) -> None:
        super().__init__("")
        self.system = system
        self.move = move
        self.scope = scope
        self.state = state

    def text(self) -> str:
        return self.system.text(self.move, self.scope, self.state)
