"""From compiled moves to operators."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.errors import TooIntricateError
from csp_engine.statespace.escalating.operators import MOST_OPERATORS, Codes, Operator, Write
from csp_engine.statespace.formulas import UNDEFINED, Formula
from csp_engine.statespace.moves import CompiledMove
from csp_engine.statespace.packed import PackedSpace

_CASES_A_MOVE: Final = 48  # with more, it is quicker to evaluate the move's formulas
_MOST_FOR_INVARIANTS: Final = 1000

_Condition = tuple[Formula, frozenset[int]]  # with the slots that it reads


def operators_of(space: PackedSpace, exactly: bool) -> list[Operator]:
    """Unless `exactly`, conditions on several slots are dropped, which only adds edges."""
    compiler = space.compiler
    most = min(_CASES_A_MOVE * len(space.compiled), MOST_OPERATORS) if exactly else MOST_OPERATORS
    tabulator = _Tabulator(space, most)
    for number, ground in enumerate(space.rules.moves):
        move = space.compiled[number]
        parts = move.test.parts if exactly else []
        conditions = [(compiler.condition(part), compiler.support(part)) for part in parts]
        priced = compiler.support(ground.cost)
        slots = priced.union(ground.slots, *move.reads, *[reads for _, reads in conditions])
        allowed = {slot: list(range(int(space.layout.sizes[slot]))) for slot in slots}
        allowed.update(move.test.allowed)
        if all(allowed.values()):
            tabulator.add(move, allowed, conditions, priced)
    return tabulator.operators


@final
class _Tabulator:
    def __init__(self, space: PackedSpace, most: int) -> None:
        self.sizes = space.layout.sizes
        self.meter = space.compiler.meter
        self.codes = vec[i64]([0] * len(self.sizes))
        self.cases_left = most
        self.operators: list[Operator] = []

    def add(
        self,
        move: CompiledMove,
        allowed: dict[int, Codes],
        conditions: list[_Condition],
        priced: frozenset[int],
    ) -> None:
        """Split the move until each formula reads one slot that is still open, at most."""
        self.meter.step()
        self.cases_left -= 1
        if self.cases_left < 0:
            raise TooIntricateError
        waiting: list[_Condition] = []
        for formula, reads in conditions:
            if len(_open(reads, allowed)) > 1:
                waiting.append((formula, reads))
                continue
            slot, values = self._values(formula, reads, allowed, min(allowed))
            allowed[slot] = [code for code in allowed[slot] if values[code] == 1]
            if not allowed[slot]:
                return
        wanted = _open(priced, allowed)
        for reads in [*move.reads, *[each[1] for each in waiting]]:
            if len(_open(reads, allowed)) > 1:
                wanted += _open(reads, allowed)
        if wanted:
            wanted += [int(slot) for slot in move.slots if int(slot) in wanted]
            slot = Counter(wanted).most_common(1)[0][0]
            for code in allowed[slot]:
                self.add(move, {**allowed, slot: [code]}, waiting, priced)
        elif waiting:
            self.add(move, allowed, waiting, priced)
        elif len(move.slots):
            self._finish(move, allowed, priced)

    def _values(
        self, formula: Formula, reads: frozenset[int], allowed: dict[int, Codes], otherwise: int
    ) -> tuple[int, list[int]]:
        """The open slot that a formula reads, or else `otherwise`, and the value for each code."""
        for each in reads:
            self.codes[each] = allowed[each][0]
        slot = [*_open(reads, allowed), otherwise][0]
        values = [UNDEFINED] * int(self.sizes[slot])
        for code in allowed[slot]:
            self.codes[slot] = code
            values[code] = formula.value(self.codes)
        return slot, values

    def _finish(
        self, move: CompiledMove, allowed: dict[int, Codes], priced: frozenset[int]
    ) -> None:
        writes: dict[int, Write] = {}
        for at, reads in enumerate(move.reads):
            slot, low = int(move.slots[at]), int(move.lows[at])
            source, values = self._values(move.values[at], reads, allowed, slot)
            table = [value - low if 0 <= value - low < self.sizes[slot] else -1 for value in values]
            allowed[source] = [code for code in allowed[source] if table[code] >= 0]
            if not allowed[source]:
                return
            writes[slot] = (source, table)
        slot, costs = self._values(move.cost, priced, allowed, min(allowed))
        operator = Operator(allowed, writes, costs[allowed[slot][0]])
        if operator.writes and operator.cost != UNDEFINED:
            self.operators.append(operator)


def _open(slots: frozenset[int], allowed: dict[int, Codes]) -> list[int]:
    return sorted([slot for slot in slots if len(allowed[slot]) > 1])


def with_implied_tests(operators: list[Operator], start: Codes) -> list[Operator]:
    """Where a slot that an operator tests tells what it overwrites, it tests that too.

    So a state that holds both a board and the place of its gap is seen to lose no tile.
    """
    if len(operators) > _MOST_FOR_INVARIANTS:
        return operators
    known: dict[tuple[int, int, int], Codes] = {}
    found: list[Operator] = []
    for operator in operators:
        sources = [write[0] for write in operator.carried.values()]
        fixed = [(slot, codes[0]) for slot, codes in operator.allowed.items() if len(codes) == 1]
        lost = [x for x in operator.writes if x not in sources and len(operator.allowed[x]) > 1]
        for other in lost:
            for slot, code in fixed:
                if (slot, code, other) not in known:
                    known[slot, code, other] = _implied(operators, start, slot, code, other)
                codes = known[slot, code, other]
                if len(codes) == 1 and codes[0] in operator.allowed[other]:
                    operator = operator.narrowed(other, codes, operator.cost)
        found.append(operator)
    return found


def _implied(operators: list[Operator], start: Codes, slot: int, code: int, other: int) -> Codes:
    """By induction, the one code of `other` wherever `slot` has this one; else nothing."""
    codes = {start[other]} if start[slot] == code else set()
    for operator in operators:
        is_touched = slot in operator.writes or other in operator.writes
        if is_touched and (slot not in operator.allowed or code in operator.after(slot)):
            if other not in operator.allowed:
                return []
            codes.update(operator.after(other))
            if len(codes) > 1:
                return []
    return list(codes)
