"""From deductions to steps: the trivial ones are grouped, or folded into those that use them."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.expressions import Call
from csp_engine.reasoning.explaining.knowledge import (
    ALONE,
    Deduction,
    Facts,
    Link,
    beyond,
    bits_of,
    include,
)
from csp_engine.reasoning.explaining.ladder import Ladder

# The shapes of a step.
PLAIN: Final = 0
GIVEN: Final = 1  # what constraints on single unknowns say outright
CROSSING: Final = 2  # values that are taken are crossed off elsewhere
LAST_PLACE: Final = 3
LAST_VALUE: Final = 4

_MAX_JOINED_NEEDS: Final = 4


@final
class Inference:
    def __init__(self, shape: int, rung: int) -> None:
        self.shape = shape
        self.rung = rung
        self.pieces: list[int] = []
        self.folded: list[int] = []  # the pieces that only cross values off for it
        self.facts: Facts = {}
        self.needs: Facts = {}
        self.chain: list[Link] = []
        self.supposed = (0, 0)  # the fact whose denial starts the chain
        self.is_simple = False


@final
class Grouper:
    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.knowledge = ladder.knowledge
        self.steps: list[Inference] = []
        self.untold: dict[tuple[int, int], Deduction] = {}  # crossings off, by cell and bit

    def add(self, deduction: Deduction) -> None:
        if self.is_crossing(deduction):
            self.untold[deduction.cell, deduction.payload] = deduction
            return
        step = Inference(self._shape(deduction), deduction.rung)
        step.is_simple = deduction.rung == ALONE and deduction.size <= 1
        step.pieces = deduction.pieces.copy()
        step.chain = deduction.chain
        step.supposed = (deduction.cell, deduction.denied)
        step.facts = {deduction.cell: deduction.payload}
        if deduction.payload < 0 and self._settles(deduction):
            step.facts.update(self.knowledge.about([deduction.cell ^ 1]))
        if step.is_simple:
            self._fold(step, deduction.premises)
        else:
            self.cross_off(deduction.premises)
            step.needs = deduction.premises.copy()
        if self.steps and _can_join(self.steps[-1], step):
            _join(self.steps[-1], step)
        else:
            self.steps.append(step)

    def cross_off(self, facts: Facts) -> None:
        """Tell in one step those of these facts that are still untold."""
        step = Inference(CROSSING, ALONE)
        for cell, payload in facts.items():
            for bit in bits_of(max(payload, 0)):
                if (cell, bit) in self.untold:
                    crossing = self.untold.pop((cell, bit))
                    include(step.facts, cell, bit)
                    step.needs.update(crossing.premises)
                    _extend(step.pieces, crossing.pieces)
        if step.facts:
            self.steps.append(step)

    def _fold(self, step: Inference, premises: Facts) -> None:
        for cell, payload in premises.items():
            is_value = self.knowledge.is_fixed(cell, premises)
            for part in [payload] if payload < 0 or is_value else bits_of(payload):
                crossing = None if is_value else self.untold.get((cell, part))
                if crossing is None:
                    include(step.needs, cell, part)
                else:
                    step.needs.update(crossing.premises)
                    _extend(step.folded, [p for p in crossing.pieces if p not in step.pieces])

    def _settles(self, deduction: Deduction) -> bool:
        facts = deduction.premises.copy()
        include(facts, deduction.cell, deduction.payload)
        return deduction.cell != CONSTANT and self.knowledge.is_fixed(deduction.cell, facts)

    def _is_distinct(self, deduction: Deduction) -> bool:
        """Whether it is a simple use of `distinct` on bare, small unknowns."""
        constraints = self.ladder.pieces.constraints
        if deduction.rung != ALONE or deduction.size > 1 or deduction.payload < 0:
            return False
        if deduction.cell == CONSTANT or deduction.pieces[0] >= len(constraints):
            return False
        call = constraints[deduction.pieces[0]].condition
        return isinstance(call, Call) and call.relation.name == "distinct" and call.depth == 2

    def is_crossing(self, deduction: Deduction) -> bool:
        if not self._is_distinct(deduction) or self._settles(deduction):
            return False
        premises = deduction.premises
        return (
            len(premises) == len(bits_of(deduction.payload)) == 1
            and deduction.cell not in premises
            and all(self.knowledge.is_fixed(cell, premises) for cell in premises)
        )

    def _shape(self, deduction: Deduction) -> int:
        if is_given(self.ladder, deduction):
            return GIVEN
        if self._is_distinct(deduction) and self._settles(deduction):
            if deduction.cell in deduction.premises:
                return LAST_VALUE
            scope = self.ladder.pieces.scopes[deduction.pieces[0]]
            if len(deduction.premises) == len(scope) - 1 > 1:
                return LAST_PLACE
        return PLAIN


def is_given(ladder: Ladder, deduction: Deduction) -> bool:
    """Whether a deduction only repeats a constraint on one unknown."""
    if deduction.rung != ALONE or deduction.cell == CONSTANT:
        return False
    return len(ladder.pieces.scopes[deduction.pieces[0]]) == 1


def _can_join(last: Inference, step: Inference) -> bool:
    if last.shape == step.shape == GIVEN:
        return True
    if last.shape != PLAIN or step.shape != PLAIN or CONSTANT in step.facts:
        return False
    if last.rung != ALONE or step.rung != ALONE or last.pieces != step.pieces:
        return False
    more = [cell for cell in step.needs if cell not in last.needs and cell not in step.facts]
    return not more or len(last.needs) + len(more) <= _MAX_JOINED_NEEDS


def _join(last: Inference, step: Inference) -> None:
    for cell, payload in step.needs.items():
        rest = beyond(last.facts, cell, payload)
        if rest:
            include(last.needs, cell, rest)
    for cell, payload in step.facts.items():
        include(last.facts, cell, payload)
    _extend(last.pieces, step.pieces)
    _extend(last.folded, step.folded)
    last.is_simple = last.is_simple and step.is_simple


def _extend(pieces: list[int], more: list[int]) -> None:
    pieces.extend([piece for piece in more if piece not in pieces])
