"""The names that solvers give to patterns, and a sentence for each."""

from __future__ import annotations

from typing import Final, cast, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.expressions import BOOLEAN, Call, Expr, Unknown
from csp_engine.reasoning.explaining.deducing import deductions as patterns
from csp_engine.reasoning.explaining.deducing.deductions import Deduction
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.deducing.locking import REGION, shape_of
from csp_engine.reasoning.explaining.deducing.regions import Measure
from csp_engine.reasoning.explaining.phrasing.citing import Citer
from csp_engine.reasoning.explaining.phrasing.lists import listed

_NAMES: Final = {
    patterns.LAST_VALUE: "naked single",
    patterns.LAST_PLACE: "hidden single",
    patterns.CAGE: "cage sum",
    patterns.INNIES: "innies",
    patterns.OUTIES: "outies",
    patterns.BRANCH: "loop continuation",
    patterns.WAY_ON: "loop continuation",
    patterns.DEAD_END: "loop continuation",
    patterns.SMALL_LOOP: "small loop",
    patterns.CLOSED_LOOP: "closed loop",
    patterns.CUT_OFF: "cut off",
    patterns.ENCLOSED: "same region",
    patterns.TOO_SMALL: "room to grow",
    patterns.TOO_LARGE: "region too large",
    patterns.WRONG_SIZE: "region size",
}
_FAULTS: Final = {
    patterns.TOO_SMALL: "have too little room for",
    patterns.TOO_LARGE: "be too large for",
    patterns.WRONG_SIZE: "be the wrong size for",
}
_SETS: Final = {2: "pair", 3: "triple", 4: "quad"}
_FISH: Final = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}
_MAX_WAYS: Final = 8


@final
class Techniques:
    def __init__(self, ladder: Ladder, citer: Citer) -> None:
        self.knowledge = ladder.knowledge
        self.constraints = ladder.pieces.constraints
        self.citer = citer
        self.names = citer.names
        self.regions = ladder.alone.regions

    def name(self, found: Deduction) -> str | None:
        pattern, pieces = found.pattern, found.pieces
        if pattern in (patterns.NAKED_SET, patterns.HIDDEN_SET):
            return f"{'naked' if pattern == patterns.NAKED_SET else 'hidden'} {_SETS[found.size]}"
        if pattern == patterns.LOCKED:
            shapes = [shape_of(self.knowledge, self.citer.cells[piece]) for piece in pieces]
            if found.bases > 1 and REGION not in shapes:
                return _FISH[found.bases]
            base, cover = (len(self.citer.cells[piece]) for piece in (pieces[0], pieces[-1]))
            return "claiming" if shapes[0] != REGION and base >= cover else "pointing"
        return _NAMES.get(pattern)

    def clause(self, found: Deduction, crossings: list[Deduction], known: str, result: str) -> str:
        """The reason and the result, for a deduction that has a technique's pattern."""
        pattern = found.pattern
        if pattern == patterns.LAST_VALUE:
            return self._last_value(found, crossings)
        if pattern == patterns.LAST_PLACE:
            cell, where = found.cells[0], self.citer.within(found.pieces[0])
            value = self.names.among(cell, found.values)
            return f"the only place for {value}{where} is {self.names.subject(cell)}"
        if pattern in (patterns.CAGE, patterns.INNIES, patterns.OUTIES):
            return f"{self._sum(found, known)}, so {result}"
        if pattern in (patterns.NAKED_SET, patterns.HIDDEN_SET, patterns.LOCKED):
            return f"{self._confined(found)} {self.names.words(found.facts)}"
        return self._of_a_graph(found, result)

    def _last_value(self, found: Deduction, crossings: list[Deduction]) -> str:
        cell = next(iter(found.facts))
        taking = [each for each in crossings if cell in each.facts]
        subject, value = self.names.subject(cell), self.names.value(cell, found.facts)
        if not taking:
            return f"only {value} is left for {subject}"
        houses = self.citer.places([each.pieces[0] for each in taking])
        taken = sum({each.facts[cell] for each in taking})
        reason = f"{self._values_are(cell, taken)} taken in {houses}"
        if rest := found.facts[cell] & ~taken:
            left = self.knowledge.values(cell, self.knowledge.start[cell] & ~rest)
            options = self.names.among(cell, left)
            return f"{subject} was down to {options}, and {reason}, so it is {value}"
        if taken.bit_count() > 2:
            reason = f"the other values are taken in {houses}"
        return f"{subject} can only be {value}, as {reason}"

    def _values_are(self, cell: int, mask: int) -> str:
        values = self.knowledge.values(cell, mask)
        return f"{self.names.among(cell, values, 'and')} {'are' if values[1:] else 'is'}"

    def _confined(self, found: Deduction) -> str:
        names, first, citer = self.names, found.cells[0], self.citer
        if found.pattern == patterns.LOCKED:
            bases, covers = found.pieces[: found.bases], found.pieces[found.bases :]
            places = names.subjects(sorted(found.cells), "or")
            where, rest = citer.places(bases), citer.places(covers)
            need = f"in {where}, {names.among(first, found.values)}"
            if self.knowledge.unknown(first).kind == BOOLEAN:
                count = f"the {found.bases}" if found.bases > 1 else "what is"
                need = f"{count} still needed in {where}"
            if rest.startswith('"'):
                return f"{need} can only go at {places}, so by {rest},"
            return f"{need} can only go at {places}, which leaves none for the rest of {rest}. So"
        cells, values = names.subjects(found.cells, "and"), names.among(first, found.values, "and")
        house = (
            "" if citer.is_structure(found.pieces[0]) else f"in {citer.place(found.pieces[0])}, "
        )
        if found.pattern == patterns.NAKED_SET:
            return f"{house}{cells} have only {values} left, and take these between them. So"
        return f"{house}only {cells} are left for {values}, and so can take nothing else. So"

    def _sum(self, found: Deduction, known: str) -> str:
        names, citer = self.names, self.citer
        ways = listed(["+".join([str(value) for value in way]) for way in found.ways], "or")
        if len(found.ways) > _MAX_WAYS:
            ways = f"one of {len(found.ways)} combinations"

        if found.pattern == patterns.CAGE:
            label = citer.cite(found.pieces[:1])
            return f"{known}, which leaves {ways} for {label}" if known else f"{label} takes {ways}"
        house = citer.houses[found.pieces[0]]
        whole = f"{citer.place(house.piece)} adds up to {sum(cast(list[int], house.values))}"
        sums = [cast(Expr, self.constraints[piece].condition).args[1] for piece in found.pieces[1:]]
        cages = f"the cage{'s' * (len(sums) > 1)} of {listed([str(each) for each in sums], 'and')}"
        cells, total = names.subjects(found.cells, "and"), found.values[0]
        if found.pattern == patterns.INNIES:
            text = f"{whole}, and taking away {cages} leaves {total} for {cells}"
        else:
            text = f"{whole} and is covered by {cages}, which leaves {total} for {cells} outside it"
        text += f". Now {known}" * bool(known)
        return f"{text}. That takes {ways}" if found.ways and len(found.cells) > 1 else text

    def _of_a_graph(self, found: Deduction, result: str) -> str:
        pattern, rule = found.pattern, self.citer.cite(found.pieces)
        if pattern in patterns.OF_A_REGION:
            return f"{result}, or else {self.misfit(found)}"
        if pattern == patterns.CUT_OFF:
            return f"{result}, or else {self.parted(found)}, against {rule}"
        if pattern == patterns.SMALL_LOOP:
            return f"{result}, or else it would close a {self.loop(found)}, against {rule}"
        if pattern == patterns.CLOSED_LOOP:
            return f"the loop is complete, so {result}"
        if pattern == patterns.ENCLOSED:
            return f"a border cannot have one region on both sides, so {result}"
        point = self.point(found)
        if pattern == patterns.WAY_ON:
            return f"the line has one way on from {point}, so {result}"
        if pattern == patterns.BRANCH:
            return f"two lines meet at {point}, so {result}"
        return f"a line would come to a dead end at {point}, so {result}"

    def loop(self, found: Deduction) -> str:
        call = self.constraints[found.pieces[0]].condition
        return "small loop" if isinstance(call, Call) and call.relation.name == "loop" else "loop"

    def misfit(self, found: Deduction) -> str:
        piece = cast(int, found.values[0])
        measure, rule = self.regions.measure(piece), self.citer.cite([piece])
        assert measure is not None
        fault = _FAULTS[found.pattern]
        if measure.area.counted is not None and found.pattern == patterns.TOO_SMALL:
            fault = "be shut off, against"
        elif measure.area.counted is not None and found.pattern == patterns.TOO_LARGE:
            reached = [self._node(measure, node) for node in sorted(found.ways[0])]
            fault = f"take in {listed(reached, 'and')}, against" if all(reached) else fault
        is_own = [self.knowledge.unknown(c) for c in found.facts if c != CONSTANT][:2] == [
            measure.own
        ]
        return f"{'its region' if is_own else self._region(measure)} would {fault} {rule}"

    def _region(self, measure: Measure) -> str:
        name = self._node(measure, measure.area.node)
        return f"the region of {name}" if name else "a region"

    def _node(self, measure: Measure, node: int) -> str:
        """Empty if it lies on no grid."""
        graph, places = measure.graph, self.names.places
        end = 0 if graph.cells else graph.regions.ends.index(node)
        unknown = graph.cells[node] if graph.cells else graph.regions.args[end // 2]
        if not isinstance(unknown, Unknown) or unknown not in (
            places.cells if graph.cells else places.edges
        ):
            return ""
        return places.cell(unknown) if graph.cells else places.point(unknown, end & 1)

    def parted(self, found: Deduction) -> str:
        if any(self.knowledge.is_hidden(cell) for cell in found.cells):
            return f"a part would be cut off, against {self.citer.cite(found.pieces)}"
        a, b = [self.names.subject(cell) for cell in found.cells]
        return f"{'it' if list(found.facts) == found.cells[:1] else a} would be cut off from {b}"

    def point(self, found: Deduction) -> str:
        edge, places = self.knowledge.unknown(found.cells[0]), self.names.places
        if edge in places.edges:
            return places.point(edge, cast(int, found.values[0]))
        return "a point" if edge.hidden else f"one end of {self.names.subject(found.cells[0])}"
