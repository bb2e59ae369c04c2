"""Clues about knowledge, told as a solver works them: by striking possibilities off a list."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, final

from csp_engine.model.errors import TooManyWorldsError
from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import CLUE, Constraint, Puzzle
from csp_engine.model.walking import queries_in
from csp_engine.reasoning.explaining.deducing.deductions import REMARK, Deduction, Facts, beyond
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.solving.knowledge import Worlds

World = tuple[object, ...]


@final
class Remark:
    """The values of `cells` that are `left` after a clue. The first has none: it makes the list."""

    def __init__(self, cells: list[int], left: list[World], uses: list[Constraint]) -> None:
        self.cells = cells
        self.left = left
        self.uses = uses  # a clue's meaning rests on all that stands above it
        self.clue: Constraint | None = None
        self.removed: list[World] = []
        self.facts: Facts = {}


def take_remarks(ladder: Ladder, stated: Puzzle) -> list[Remark]:
    """Makes their facts known. `stated` is the ladder's puzzle with its `knows` still in it."""
    knowledge, constraints = ladder.knowledge, ladder.puzzle.constraints
    clues = [at for at, each in enumerate(stated.constraints) if each.role == CLUE]
    asked = {at: queries_in(stated.constraints[at].condition) for at in clues if stated.has_queries}
    knowing = [at for at in asked if asked[at]]
    queries = [query for at in knowing for query in asked[at]]
    remarks: list[Remark] = []
    for last in (
        [knowing[0] - 1, *[c for c in clues if knowing[0] <= c <= knowing[-1]]] if knowing else []
    ):
        uses = [each for at, each in enumerate(constraints) if at <= last or each.role != CLUE]
        try:
            worlds = Worlds(ladder.puzzle.under(uses), queries, ladder.pieces.limits)
        except TooManyWorldsError:  # each clue's own may still be few enough
            break
        width, unknowns = len(worlds.numbers), stated.unknowns
        shown = [at for at, number in enumerate(worlds.numbers) if not unknowns[number].hidden]
        if not shown or not worlds.count:
            break
        rows = range(0, len(worlds.values), width)
        left = {tuple([worlds.values[row + at] for at in shown]): None for row in rows}
        cells = [knowledge.xs[worlds.numbers[at]] for at in shown]
        remark = Remark(cells, _in_order(left, [knowledge.unknown(cell) for cell in cells]), uses)
        if remarks:
            remark.clue = constraints[last]
            remark.removed = [world for world in remarks[-1].left if world not in left]
            remark.uses = [constraints[last]] + [each for each in uses if each is not remark.clue]
        _learn(ladder, remark)
        remarks.append(remark)
    return remarks


def _in_order(worlds: Iterable[World], unknowns: list[Unknown]) -> list[World]:
    domains: list[Any] = [unknown.domain for unknown in unknowns]
    return sorted(worlds, key=lambda world: [domains[at].index(x) for at, x in enumerate(world)])


def _learn(ladder: Ladder, remark: Remark) -> None:
    knowledge, owners = ladder.knowledge, ladder.pieces.owners
    facts: Facts = {}
    for at, cell in enumerate(remark.cells):
        facts.update(knowledge.confining(cell, {world[at] for world in remark.left}))
    remark.facts = {c: p for c, p in facts.items() if beyond(knowledge.facts, c, p)}
    pieces = [piece for piece in ladder.every if owners[piece] in remark.uses]
    ladder.alone.add(Deduction(remark.facts.copy(), pieces, {}, REMARK))
