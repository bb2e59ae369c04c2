"""Which parts of the state each pattern keeps, and which pattern pays for a move."""

from __future__ import annotations

from collections import Counter
from itertools import combinations, permutations
from math import prod
from typing import Final, final

from csp_engine.statespace.escalating.operators import Codes, Operator, abstracted
from csp_engine.statespace.packed import PackedSpace

_MOST_PATTERNS: Final = 8
_MOST_PARTS: Final = 200


@final
class PatternDigit:
    """A digit of a pattern's index: one slot's code, or where one value lies among some slots.

    `digits` has a share for each slot and code that it sees. `homes` are its slots in a goal.
    """

    def __init__(self, digits: dict[tuple[int, int], int], size: int, homes: list[int]) -> None:
        self.digits = digits
        self.size = size
        self.homes = homes
        self.copies = 0  # of a value


@final
class Pattern:
    def __init__(
        self, parts: list[PatternDigit], own: list[PatternDigit], is_first: bool, is_summed: bool
    ) -> None:
        self.parts = parts
        self.own = own
        self.owned = frozenset([fact for part in own for fact in part.digits])
        self.is_first = is_first
        self.is_summed = is_summed  # with the others of its family, each move being paid for once
        self.size = prod([part.size for part in parts])

    def shares(self, sizes: list[int]) -> dict[int, list[int]]:
        """What each code of each slot adds to the index."""
        shares: dict[int, list[int]] = {}
        stride = 1
        for part in self.parts:
            for (slot, code), digit in part.digits.items():
                shares.setdefault(slot, [0] * sizes[slot])[code] = digit * stride
            stride *= part.size
        return shares

    def stand_ins(self, sizes: list[int]) -> list[Codes]:
        """The first code that a slot forgets stands for all that it forgets."""
        kept = {fact for part in self.parts for fact in part.digits}
        found: list[Codes] = []
        for slot, size in enumerate(sizes):
            forgotten = [code for code in range(size) if (slot, code) not in kept]
            found.append([x if (slot, x) in kept else forgotten[0] for x in range(size)])
        return found


@final
class Anatomy:
    """The parts of a state. Those that most moves change, such as a gap, are in every pattern."""

    def __init__(
        self,
        space: PackedSpace,
        start: Codes,
        backward: list[Operator],
        renamed: set[tuple[int, int]],
    ) -> None:
        self.renamed = renamed  # by a symmetry, so that their number may change
        self.sizes = [int(size) for size in space.layout.sizes]
        self.goal = space.goal_test.allowed
        self.backward = backward
        self.shared: list[PatternDigit] = []
        self.parts: list[PatternDigit] = []
        self.links: Counter[tuple[int, int]] = Counter()
        self.tested: Counter[int] = Counter()
        for operator in backward:
            for slot in operator.writes:
                others = [other for other in operator.allowed if other != slot]
                self.links.update([(min(slot, other), max(slot, other)) for other in others])
                self.tested[slot] += len(others)
        # By values where the moves only rearrange some slots, unless by slots alone adds up.
        self._divide([], start)
        if not self._moves_one_part():
            for group in _groups(space):
                if all(_conserves(operator, set(group)) for operator in backward):
                    self._divide(group, start)
                    break

    def _divide(self, group: list[int], start: Codes) -> None:
        slots = Counter([slot for each in self.backward for slot in each.writes])
        values = Counter(
            [x for each in self.backward for x in {each.constants.get(slot, -1) for slot in group}]
        )
        self.shared, self.parts = [], []
        half = len(self.backward) // 2
        for code, copies in sorted(Counter([start[slot] for slot in group]).items()):
            homes = [slot for slot in group if self.goal.get(slot) == [code]]
            digits = {(slot, code): at if copies == 1 else 1 << at for at, slot in enumerate(group)}
            part = PatternDigit(digits, len(group) if copies == 1 else 1 << len(group), homes)
            part.copies = copies
            if values[code] > half and self.renamed.isdisjoint(digits):
                self.shared.append(part)
            elif homes:
                self.parts.append(part)
        for slot in sorted(set(slots) - set(group)):
            size = self.sizes[slot]
            part = PatternDigit({(slot, code): code for code in range(size)}, size, [slot])
            (self.shared if slots[slot] > half else self.parts).append(part)

    def _movers(self, operator: Operator) -> list[int]:
        """The slots that it changes, less those that it finds holding what is shared."""
        return [
            slot
            for slot in sorted(operator.writes)
            if not any(
                all((slot, code) in part.digits for code in operator.allowed[slot])
                for part in self.shared
            )
        ]

    def _moves_one_part(self) -> bool:
        return all(len(self._movers(operator)) <= 1 for operator in self.backward)

    def patterns(self, most_entries: int, room: int, earlier: list[Pattern]) -> list[Pattern]:
        """Each grows from a part that the goal names, by the parts that moves link to it.

        These see other things than the `earlier` ones: what those held together counts for less,
        and where a move shifts several parts, each of these pays for it in full.
        """
        is_summed = not earlier or self._moves_one_part()
        left = self.parts[:_MOST_PARTS]
        ties = {part: Counter({other: self._link(part, other) for other in left}) for part in left}
        for pattern in earlier:
            for part, other in permutations(pattern.own, 2):
                ties[part][other] -= ties[part][other] // 3
        found: list[Pattern] = []
        while len(found) < _MOST_PATTERNS:
            own: list[PatternDigit] = []
            size = prod([part.size for part in self.shared])
            while True:
                fitting = [
                    (
                        -sum([ties[part][other] for other in own]),
                        sum([ties[part][other] for other in left]),
                        -self.tested[part.homes[0]],
                        at,
                    )
                    for at, part in enumerate(left)
                    if size * part.size <= min(most_entries, room * 2 // 3)
                    and (own or part.homes[0] in self.goal)
                ]
                if not fitting:
                    break
                own.append(left.pop(min(fitting)[3]))
                size *= own[-1].size
            if not own:
                break
            # What moves most comes lowest in the index, to stay within a line of the cache.
            found.append(Pattern(self.shared + own[::-1], own, not found, is_summed))
            room -= size
        return found

    def _link(self, part: PatternDigit, other: PatternDigit) -> int:
        pairs = [(min(a, b), max(a, b)) for a in part.homes for b in other.homes]
        return 0 if part is other else sum([self.links[pair] for pair in pairs])

    def operators(self, pattern: Pattern, unit: int) -> list[Operator]:
        """Backward and abstract. Of summed patterns, the owner of the first part moved pays."""
        priced: list[Operator] = []
        for operator in self.backward:
            cost, movers = operator.cost // unit, self._movers(operator)
            if not (pattern.is_summed and movers):
                is_payer = pattern.is_first or not pattern.is_summed
                priced.append(Operator(operator.allowed, operator.writes, cost * is_payer))
                continue
            slot = movers[0]
            for is_payer in (True, False):
                codes = [
                    x for x in operator.allowed[slot] if ((slot, x) in pattern.owned) == is_payer
                ]
                if codes:
                    priced.append(operator.narrowed(slot, codes, cost * is_payer))
        return abstracted(priced, pattern.stand_ins(self.sizes))

    def placings(self, part: PatternDigit, taken: dict[int, int]) -> list[dict[int, int]]:
        """The ways for a part to lie in a goal, outside the slots that are taken."""
        facts = [
            (slot, code)
            for slot, code in part.digits
            if slot not in taken and (slot not in self.goal or code in self.goal[slot])
        ]
        if not part.copies:
            return [{slot: code} for slot, code in facts]
        forced = [fact for fact in facts if fact[0] in part.homes]
        free = [fact for fact in facts if fact[0] not in part.homes]
        if len(forced) > part.copies:
            return []
        return [dict([*forced, *more]) for more in combinations(free, part.copies - len(forced))]


def _groups(space: PackedSpace) -> list[list[int]]:
    """Slots among which values might move: all of one domain, or of one array."""
    groups: dict[object, list[int]] = {}
    for slot in space.rules.slots:
        groups.setdefault(slot.domain, []).append(slot.number)
        groups.setdefault(slot.name, []).append(slot.number)
    return sorted([group for group in groups.values() if len(group) > 2], key=len, reverse=True)


def _conserves(operator: Operator, group: set[int]) -> bool:
    """Whether it leaves the same values in these slots, in another order."""
    changed = {slot for slot in operator.writes if slot in group}
    made = [operator.constants[slot] for slot in changed if slot in operator.constants]
    for slot, (source, table) in operator.carried.items():
        if slot in group:
            if source not in changed or any(table[x] != x for x in operator.allowed[source]):
                return False
            changed.remove(source)
    return sorted([[code] for code in made]) == sorted([operator.allowed[x] for x in changed])
