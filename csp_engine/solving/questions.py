"""The `ask`s that are about all the solutions: `must`, `could`, `possible` and `knows`."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

from csp_engine.model.deadline import MemoryLimitError
from csp_engine.model.evaluator import UNDEFINED, Evaluator
from csp_engine.model.expressions import Expr, Query
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.logic import negate
from csp_engine.model.puzzle import Puzzle, unnamed
from csp_engine.model.resolve import resolve
from csp_engine.model.values import Occupant, key_of, parts, plain
from csp_engine.model.walking import operands_in, queries_in, replaced
from csp_engine.solving.knowledge import Worlds, announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.optimising import as_good_as
from csp_engine.solving.outcome import Satisfied
from csp_engine.solving.solver import Solver

MAX_POSSIBLE: Final = 1_000_000
_WITNESSES_KEPT: Final = 200


class Asked(NamedTuple):
    """The value of each `ask`, and what stands for each query in those, in any one solution."""

    values: list[object]
    stand_ins: dict[Expr, object]

    def prepare(self, evaluator: Evaluator) -> Evaluator:
        for query, stand_in in self.stand_ins.items():
            evaluator.known[query] = evaluator.value(stand_in)
        return evaluator


def answer_queries(puzzle: Puzzle, solution: list[object] | None, limits: Limits) -> Asked:
    """Given an optimal solution, or None if a limit came before one. A limit leaves `none`s."""
    oracle, values = None, list[object]()
    for ask in puzzle.asks:
        is_plain = ask.reread is None and not queries_in(ask.value)
        values.append(ask.value if is_plain else None)
        if not is_plain and solution is not None and limits.reached is None:
            with limits.until_reached(), DEEP_RECURSION:
                oracle = oracle or _Oracle(announced(puzzle, limits), solution, limits)
                value = ask.value if ask.reread is None else ask.reread(oracle.answer, limits)
                oracle.answer_all_in(value)
                values[-1] = value
    return Asked(values, {} if oracle is None else oracle.stand_ins)


class _Oracle:
    def __init__(self, puzzle: Puzzle, solution: list[object], limits: Limits) -> None:
        self.stand_ins: dict[Expr, object] = {}
        self._puzzle = as_good_as(puzzle, solution)
        self._limits = limits
        self._witnesses = [solution]

    def answer(self, query: Query) -> object:
        self.answer_all_in(query)
        return self.stand_ins[query]

    def answer_all_in(self, value: object) -> None:
        for query in queries_in(value):
            if query not in self.stand_ins:
                self.stand_ins[query] = self._answer(query)

    def _answer(self, query: Query) -> object:
        if query.name in ABOUT_KNOWLEDGE:
            return Worlds(self._puzzle, [query], self._limits).stand_in(query, self.stand_ins)
        if query.name == "possible":
            return self._possible(query.subjects[0])
        condition = replaced(query.subjects[0], self.stand_ins)
        return (
            self._could(condition) if query.name == "could" else not self._could(negate(condition))
        )

    def _could(self, condition: object) -> bool:
        if any(Evaluator(witness).value(condition) for witness in self._witnesses):
            return True
        puzzle = self._puzzle.under([*self._puzzle.constraints, unnamed(condition)])
        solver = Solver(puzzle, self._limits)
        solver.restart()
        found = solver.next(self._limits).solution()
        if found is not None and len(self._witnesses) < _WITNESSES_KEPT:
            self._witnesses.append(found.assignment())
        return found is not None

    def _possible(self, subject: object) -> list[object]:
        """It visits one solution for each value."""
        operands = [replaced(each, self.stand_ins) for each in operands_in(subject)]
        solver = Solver(self._puzzle, self._limits, None, operands)
        solver.restart()
        asked, found = Asked([], self.stand_ins), dict[object, object]()
        while isinstance(outcome := solver.next(self._limits).decided(), Satisfied):
            evaluator = asked.prepare(Evaluator(outcome.assignment()))
            if all(evaluator.value(each) is not UNDEFINED for each in operands):
                value = resolve(subject, evaluator)
                found.setdefault(key_of(value), value)
            if len(found) > MAX_POSSIBLE:
                raise MemoryLimitError
        ranks = _ranks(self._puzzle, operands)
        values = sorted(found.values(), key=lambda value: _order(value, ranks))
        if not isinstance(subject, Occupant):
            return values
        return [subject.peers.entries[subject.peers.axis.places[key_of(each)]] for each in values]


def _ranks(puzzle: Puzzle, operands: list[object]) -> dict[object, int]:
    """Each symbol's place as declared: in an enum that has all of an operand's, or else there."""
    order: list[str] = []
    for operand in operands:
        own = list(operand.symbols) if isinstance(operand, Expr) else []
        order += next(
            (each for each in puzzle.enums.values() if own and set(own) <= set(each)), own
        )
    return {symbol: rank for rank, symbol in enumerate(dict.fromkeys(order))}


def _order(value: Any, ranks: dict[object, int]) -> tuple[Any, ...]:
    inside = parts(plain(value))
    if inside is not None:
        return 2, [_order(part, ranks) for part in inside]
    if isinstance(value, str):
        return 1, ranks.get(value, len(ranks)), value
    return (3,) if value is None else (0, value)
