"""`knows` and `knows_that`, by the logic of public announcements (Plaza, 1989).

Within given worlds, each is true or false by what is seen alone. So it is replaced by the
condition that the seen values are among those for which it holds.
"""

from __future__ import annotations

from typing import Final, final

from csp_engine.constraints.listed import listed
from csp_engine.kernel.store import value_in
from csp_engine.model.errors import TooManyWorldsError, misplaced
from csp_engine.model.evaluator import UNDEFINED, Evaluator
from csp_engine.model.expressions import MIXED, Expr, Query
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE
from csp_engine.model.interpreter import DEEP_RECURSION, CollectorPause
from csp_engine.model.limits import MAX_WORLD_VALUES, MAX_WORLDS
from csp_engine.model.puzzle import CLUE, Constraint, Puzzle
from csp_engine.model.resolve import resolve
from csp_engine.model.values import key_of
from csp_engine.model.walking import operands_in, queries_in, replaced, scope_of
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Satisfied
from csp_engine.solving.solver import Solver

_WORLDS_A_POLL: Final = 2048


def announced(puzzle: Puzzle, limits: Limits) -> Puzzle:
    """A frozen puzzle with no `knows` left in its clues: itself, if they had none."""
    if not puzzle.has_queries:
        return puzzle
    if puzzle.announced is not None:
        return puzzle.announced
    result = puzzle.extended([])
    said = [each for each in puzzle.constraints if each.role != CLUE]
    for place, clue in enumerate(puzzle.constraints):
        queries = queries_in(clue.condition) if clue.role == CLUE else []
        if queries:
            worlds, stand_ins = (
                Worlds(puzzle.under(list(said)), queries, limits),
                dict[Expr, object](),
            )
            for query in queries:
                stand_ins[query] = worlds.stand_in(query, stand_ins)
            # Where no world is left, the fault lies with what came before.
            condition = replaced(clue.condition, stand_ins) if worlds.count else True
            clue = Constraint(condition, CLUE, clue.label, clue.span)
            result.constraints[place] = clue
        if clue.role == CLUE:
            said.append(clue)
    if result.constraints == puzzle.constraints:
        return puzzle
    puzzle.announced = result
    return result


@final
class Worlds:
    """A puzzle's solutions, told apart only by the unknowns that some queries read."""

    def __init__(self, puzzle: Puzzle, queries: list[Query], limits: Limits) -> None:
        self.limits = limits
        self.numbers = scope_of(list(queries))
        self.assignment: list[object] = [None] * len(puzzle.unknowns)
        self.values: list[object] = []  # one world after another
        self.count = 0
        solver = Solver(puzzle, limits, None, [puzzle.unknowns[each] for each in self.numbers])
        solver.restart()
        decoder, most = (
            solver.decoder,
            min(MAX_WORLDS, MAX_WORLD_VALUES // (len(self.numbers) or 1)),
        )
        while isinstance(found := solver.next(limits).decided(), Satisfied):
            self.count += 1
            if self.count > most:
                message = f"this is past the limit of {most:,} worlds"
                hint = "narrow the domains, or state more as rules or in earlier clues"
                raise TooManyWorldsError(message, queries[-1].span, hint)
            for number in self.numbers:
                held = value_in(found.states, found.bases, decoder.xs[number])
                self.values.append(decoder.decoded(number, held))

    def stand_in(self, query: Query, inner: dict[Expr, object]) -> object:
        """A condition that is true in just the worlds where the query is."""
        if query.name not in ABOUT_KNOWLEDGE:
            raise misplaced(query.name)
        seen = [replaced(each, inner) for each in operands_in(query.subjects[0])]
        known = [replaced(each, inner) for each in operands_in(query.subjects[1])]
        expected: dict[tuple[object, ...], tuple[object, ...]] = {}
        in_doubt: set[tuple[object, ...]] = set()
        is_that = query.name == "knows_that"
        with DEEP_RECURSION, CollectorPause():
            for world in range(0 if is_that and query.subjects[1] is False else self.count):
                evaluator = self._evaluator(world)
                view, value = _values(seen, evaluator), _values(known, evaluator)
                is_false = is_that and len(value) == 1 and value[0] is False
                if expected.setdefault(view, value) != value or is_false or UNDEFINED in view:
                    in_doubt.add(view)
        return listed(seen, expected.keys() - in_doubt)

    def _evaluator(self, world: int) -> Evaluator:
        if world % _WORLDS_A_POLL == 0:
            self.limits.poll()
        start = world * len(self.numbers)
        for at, number in enumerate(self.numbers):
            self.assignment[number] = self.values[start + at]
        return Evaluator(self.assignment)


def _values(operands: list[object], evaluator: Evaluator) -> tuple[object, ...]:
    return tuple(
        [
            key_of(resolve(each, evaluator))
            if isinstance(each, Expr) and each.kind == MIXED
            else evaluator.value(each)
            for each in operands
        ]
    )
