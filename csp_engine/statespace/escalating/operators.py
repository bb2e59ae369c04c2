"""Moves as operators, and operators run backward or with parts of the state forgotten."""

from __future__ import annotations

from typing import Final, final

from csp_engine.statespace.errors import TooIntricateError

MOST_OPERATORS: Final = 20_000

Codes = list[int]
Write = tuple[int, Codes]  # the slot that is read, and the new code for each of its codes


@final
class Operator:
    """It applies where each slot in `allowed` has one of those codes.

    `allowed` names every slot that is read or written. Of `writes`, those that always give one
    code become `constants`, and the others are `carried`.
    """

    def __init__(self, allowed: dict[int, Codes], writes: dict[int, Write], cost: int) -> None:
        self.allowed = allowed
        self.writes: dict[int, Write] = {}
        self.cost = cost
        self.constants: dict[int, int] = {}
        self.carried: dict[int, Write] = {}
        for slot, write in writes.items():
            source, table = write
            results = [table[code] for code in allowed[source]]
            if source == slot and results == allowed[slot]:
                continue
            if min(results) < max(results):
                self.writes[slot] = self.carried[slot] = write
            elif allowed[slot] != results[:1]:
                self.writes[slot], self.constants[slot] = write, results[0]

    def narrowed(self, slot: int, codes: Codes, cost: int) -> Operator:
        return Operator({**self.allowed, slot: codes}, self.writes, cost)

    def cases(self, slot: int) -> list[Operator]:
        return [self.narrowed(slot, [code], self.cost) for code in self.allowed[slot]]

    def after(self, slot: int) -> Codes:
        """The codes that one of its slots may be left with."""
        if slot not in self.writes:
            return self.allowed[slot]
        source, table = self.writes[slot]
        return sorted({table[code] for code in self.allowed[source]})

    def identity(self) -> object:
        """Equal for operators that do the same, at whatever cost."""
        tests = sorted([(slot, tuple(codes)) for slot, codes in self.allowed.items()])
        writes = [
            (slot, write[0], tuple([write[1][code] for code in self.allowed[write[0]]]))
            for slot, write in self.carried.items()
        ]
        return tuple(tests), tuple(sorted(self.constants.items())), tuple(sorted(writes))


def reversed_operators(operators: list[Operator], sizes: list[int]) -> list[Operator]:
    """Each is split into cases until what it leaves tells what it found."""
    found: list[Operator] = []
    waiting = operators[::-1]
    while waiting:
        operator = waiting.pop()
        lost = _lost_slot(operator)
        if lost is None:
            found.append(_reversed(operator, sizes))
        else:
            waiting += operator.cases(lost)
        if len(found) + len(waiting) > MOST_OPERATORS:
            raise TooIntricateError
    return found


def _lost_slot(operator: Operator) -> int | None:
    """A slot that is overwritten, or copied, or whose codes are merged."""
    sources: set[int] = set()
    for slot, (source, _) in operator.carried.items():
        is_merged = len(operator.after(slot)) < len(operator.allowed[source])
        if is_merged or source in sources or source not in operator.writes:
            return source
        sources.add(source)
    for slot in operator.writes:
        if slot not in sources and len(operator.allowed[slot]) > 1:
            return slot
    return None


def _reversed(operator: Operator, sizes: list[int]) -> Operator:
    writes: dict[int, Write] = {}
    for slot in operator.writes:
        writes[slot] = (slot, operator.allowed[slot][:1] * sizes[slot])
    for slot, (source, table) in operator.carried.items():
        inverse = [0] * sizes[slot]
        for code in operator.allowed[source]:
            inverse[table[code]] = code
        writes[source] = (slot, inverse)
    allowed = {slot: operator.after(slot) for slot in operator.allowed}
    return Operator(allowed, writes, operator.cost)


def abstracted(operators: list[Operator], stand_ins: list[Codes]) -> list[Operator]:
    """The operators where each code of each slot is replaced by its stand-in."""
    found: dict[object, Operator] = {}
    waiting = operators[::-1]
    while waiting:
        operator = waiting.pop()
        writes = {slot: _abstract_write(operator, slot, stand_ins) for slot in operator.writes}
        unsettled = [operator.writes[slot][0] for slot in writes if not writes[slot][1]]
        if unsettled:
            waiting += operator.cases(unsettled[0])
            continue
        allowed = {
            slot: sorted({stand_ins[slot][code] for code in codes})
            for slot, codes in operator.allowed.items()
        }
        made = Operator(allowed, writes, operator.cost)
        if made.writes and made.cost < found.setdefault(made.identity(), made).cost:
            found[made.identity()] = made
        if len(found) + len(waiting) > MOST_OPERATORS:
            raise TooIntricateError
    return list(found.values())


def _abstract_write(operator: Operator, slot: int, stand_ins: list[Codes]) -> Write:
    """Its table is empty if codes with one stand-in give codes with different ones."""
    source, table = operator.writes[slot]
    results: dict[int, int] = {}
    for code in operator.allowed[source]:
        result = stand_ins[slot][table[code]]
        if results.setdefault(stand_ins[source][code], result) != result:
            return source, []
    return source, [results.get(code, 0) for code in range(len(table))]
