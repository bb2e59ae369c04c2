"""From deductions to steps: crossing off goes without saying, and like deductions are joined."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.reasoning.explaining.deducing.deductions import (
    ALONE,
    BRANCH,
    CAGE,
    CROSSING,
    DEAD_END,
    GIVEN,
    LAST_PLACE,
    LAST_VALUE,
    LOCKED,
    NAKED_SET,
    OF_A_REGION,
    PLAIN,
    REMARK,
    WAY_ON,
    Case,
    Deduction,
    Facts,
    beyond,
    bits_of,
    extend_new,
    include,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.houses import House
from csp_engine.reasoning.explaining.deducing.knowledge import PENCILLED
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.telling.graphs import GraphPatterns

AT_A_POINT: Final = (BRANCH, WAY_ON, DEAD_END)
_JOINED: Final = (LAST_VALUE, LAST_PLACE, CAGE, *OF_A_REGION)
_MAX_JOINED_NEEDS: Final = 4
_MAX_SENTENCES: Final = 4
_LOOK_BACK: Final = 8  # steps, for one to join


@final
class Inference:
    """One step. Each of its `parts` is a sentence, and the rest is about them all."""

    def __init__(self, part: Deduction) -> None:
        self.parts = [part]
        self.facts = part.facts.copy()
        self.needs: Facts = {}
        self.pieces = part.pieces.copy()
        self.crossings: list[Deduction] = []  # that it leaves to the reader

    @property
    def pattern(self) -> int:
        return self.parts[0].pattern

    def cells_used(self, houses: dict[int, House]) -> list[int]:
        """Those that a reader must look at."""
        first = self.parts[0]
        if first.chain or first.cases:
            return [c for c in first.premises if c in self.needs] + _cells_in(
                first.chain, first.cases
            )
        cells = list(self.needs) + [cell for part in self.parts for cell in part.cells]
        for piece in self.pieces if first.pattern not in (PLAIN, CAGE) else []:
            cells += houses[piece].cells if piece in houses else []
        return cells


@final
class Grouper:
    """A simple deduction that settles nothing is told only when another needs it."""

    def __init__(self, ladder: Ladder) -> None:
        self.owners = ladder.pieces.owners
        self.scopes = ladder.pieces.scopes
        self.knowledge = ladder.knowledge
        self.is_grid = ladder.pieces.is_logic_grid
        self.graphs = GraphPatterns(ladder)
        self.steps: list[Inference] = []
        self.crossings: dict[tuple[int, int], Deduction] = {}  # by cell and bit
        self.waiting: dict[int, list[Deduction]] = {}  # by cell
        self.told: set[Deduction] = set()
        self.said: Facts = {}
        self.settled: set[int] = set()  # the cells whose value a step has given
        self.last_said: dict[int, int] = {}  # the latest step about each cell
        self.last_needed: dict[int, int] = {}

    def add(self, deduction: Deduction) -> None:
        self.graphs.recognise(deduction)
        facts = deduction.facts
        if deduction.pattern == REMARK:
            self._say(facts)
        elif deduction.pattern == CROSSING and not any(
            self.knowledge.is_fixed(c, facts) for c in facts
        ):
            for cell, payload in facts.items():
                self.crossings[cell, payload] = deduction
        elif deduction.is_simple and not any(
            cell == CONSTANT or self.knowledge.is_fixed(cell, facts) for cell in facts
        ):
            for cell in facts:
                self.waiting.setdefault(cell, []).append(deduction)
        else:
            self._tell(deduction)

    def spell_out(self, facts: Facts) -> None:
        """Tell those of these facts that are still untold, the crossings off in one step."""
        for deduction in self._supports(facts):
            self._tell(deduction)
        crossing = Deduction({}, [], {}, CROSSING)
        for cell, payload in facts.items():
            for bit in bits_of(max(beyond(self.said, cell, payload), 0)):
                if (cell, bit) in self.crossings:
                    source = self.crossings.pop((cell, bit))
                    include(crossing.facts, cell, bit)
                    include_all(crossing.premises, source.premises)
                    extend_new(crossing.pieces, source.pieces)
        self._tell(crossing)

    def _supports(self, facts: Facts) -> list[Deduction]:
        """The waiting deductions that give what is still to be said of these."""
        found: dict[Deduction, None] = {}
        for cell, payload in facts.items():
            rest = beyond(self.said, cell, payload)
            if rest and cell not in self.settled:
                for each in self.waiting.get(cell, []):
                    if each.facts[cell] & rest if rest > 0 else each.facts[cell] == rest:
                        found[each] = None
        return list(found)

    def _tell(self, last: Deduction) -> None:
        """After all that it waits for. A long chain must not recurse."""
        stack = [last]
        while stack:
            supports = [
                each for each in self._supports(stack[-1].premises) if each not in self.told
            ]
            supports = [each for each in supports if each is not stack[-1]]
            if supports:
                stack += supports[::-1]
            elif (deduction := stack.pop()) not in self.told:
                self.told.add(deduction)
                self._place(deduction)

    def _place(self, deduction: Deduction) -> None:
        facts = {c: p for c, p in deduction.facts.items() if c not in self.settled}
        is_news = any(beyond(self.said, cell, payload) for cell, payload in facts.items())
        if not facts or not (is_news or deduction.pattern == LAST_VALUE):
            return
        deduction.facts = facts
        for cell in [cell for cell in deduction.premises if cell in self.settled]:
            deduction.premises[cell] = self.said[cell]
        step = Inference(deduction)
        for cell, payload in deduction.premises.items():
            self._need(step, cell, payload)
        touched = [self.last_said.get(cell, -1) for cell in [*step.needs, *facts]]
        touched += [self.last_needed.get(cell, -1) for cell in facts]
        needed = [*step.needs, *_cells_in(deduction.chain, deduction.cases)]
        place = self._join(step, max(touched))
        self._say(self.steps[place].facts)
        self.last_said.update(dict.fromkeys(facts, place))
        for cell in needed:
            self.last_needed[cell] = max(place, self.last_needed.get(cell, -1))

    def _say(self, facts: Facts) -> None:
        knowledge = self.knowledge
        include_all(self.said, facts)
        for cell in facts:
            if cell != CONSTANT and knowledge.is_fixed(cell, facts):
                self.settled.update(knowledge.cells(cell))

    def _need(self, step: Inference, cell: int, payload: int) -> None:
        said = self.said
        if cell in self.settled or payload < 0:
            cells = self.knowledge.cells(cell) if cell in self.settled else [cell]
            include_all(step.needs, {own: said[own] for own in cells if own in said})
            return
        for part in bits_of(payload):
            crossing = self.crossings.get((cell, part)) if beyond(said, cell, part) else None
            if crossing is None:
                include(step.needs, cell, part)
            elif crossing not in step.crossings:
                step.crossings.append(crossing)
                include_all(step.needs, crossing.premises)

    def _join(self, step: Inference, latest: int) -> int:
        """Gives its place. `latest` is the last step that it needs, or that is about the same."""
        count = len(self.steps)
        if step.pattern == GIVEN and count and self.steps[0].pattern == GIVEN:
            _merge(self.steps[0], step, True)
            return 0
        for place in range(count - 1, max(latest, count - _LOOK_BACK, 0) - 1, -1):
            other = self.steps[place]
            if self._is_one_reason(other, step, place > latest):
                _merge(other, step, True)
                return place
            if self._are_alike(other, step) and (place > latest or step.pattern in AT_A_POINT):
                _merge(other, step, False)
                return place
        self.steps.append(step)
        return count

    def _are_alike(self, other: Inference, step: Inference) -> bool:
        """Whether each can be a sentence of one step."""
        if len(other.parts) >= _MAX_SENTENCES or self.is_grid or CONSTANT in step.facts:
            return False
        if step.pattern in AT_A_POINT:
            return other.pattern in AT_A_POINT and other.pieces == step.pieces
        if step.pattern == PLAIN:
            return self._share_a_statement(other.parts[0], step.parts[0])
        if step.pattern == NAKED_SET:
            return other.pattern == NAKED_SET and other.parts[0].cells == step.parts[0].cells
        if step.pattern == LOCKED:
            return other.pattern == LOCKED and other.pieces == step.pieces
        return other.pattern == step.pattern and step.pattern in _JOINED

    def _share_a_statement(self, a: Deduction, b: Deduction) -> bool:
        for part in (a, b):
            if part.pattern != PLAIN or part.rung != ALONE or part.cases or part.chain:
                return False
            if part.is_contradiction or not part.pieces or part.pieces[0] >= len(self.owners):
                return False
        first, second = self.owners[a.pieces[0]], self.owners[b.pieces[0]]
        return first is second or (first.span is not None and first.span is second.span)

    def _rule_out_one_value(self, facts: Facts) -> bool:
        knowledge = self.knowledge
        if any(
            lost < 0 or knowledge.start[c].bit_count() <= PENCILLED for c, lost in facts.items()
        ):
            return False
        return len({value for c, lost in facts.items() for value in knowledge.values(c, lost)}) == 1

    def _is_one_reason(self, other: Inference, step: Inference, is_after: bool) -> bool:
        """Whether one sentence can say both. If the step `is_after` it, it needs nothing of it."""
        a, b = other.parts[-1], step.parts[0]
        if not (is_after or len(other.parts) == 1) or not self._share_a_statement(a, b):
            return False
        more = [cell for cell in b.premises if cell not in a.premises and cell not in b.facts]
        if a.pieces == b.pieces:
            more = [cell for cell in more if cell not in a.facts]
            return not more or len(a.premises) + len(more) <= _MAX_JOINED_NEEDS
        if len(a.facts) == 1 and a.facts.keys() == b.facts.keys():
            return True
        if self._rule_out_one_value(a.facts | b.facts) and a.facts.keys().isdisjoint(b.facts):
            return True
        if not a.premises and not b.premises:
            labels = {self.owners[piece].label.text() for piece in a.pieces + b.pieces}
            return len(labels) == 1 or all(len(self.scopes[p]) == 1 for p in a.pieces + b.pieces)
        return is_after and a.premises.keys() == b.premises.keys()


def _merge(step: Inference, more: Inference, as_one: bool) -> None:
    if as_one:
        own, other = step.parts[-1], more.parts[0]
        _add_needs(own.premises, other.premises, own.facts)
        include_all(own.facts, other.facts)
        own.pieces = own.pieces.copy()
        extend_new(own.pieces, other.pieces)
    else:
        step.parts += more.parts
    _add_needs(step.needs, more.needs, step.facts)
    include_all(step.facts, more.facts)
    extend_new(step.pieces, more.pieces)
    step.crossings += more.crossings


def _add_needs(needs: Facts, more: Facts, met: Facts) -> None:
    for cell, payload in more.items():
        if rest := beyond(met, cell, payload):
            include(needs, cell, rest)


def _cells_in(chain: list[Deduction], cases: list[Case]) -> list[int]:
    cells = [cell for link in chain for cell in link.facts]
    for case in cases:
        cells += [*case.supposed, *_cells_in(case.chain, case.cases)]
    return cells
