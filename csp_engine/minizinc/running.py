"""One run of the solver, printed as the FlatZinc specification asks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Final, TextIO

from csp_engine.minizinc.builder import PuzzleBuilder
from csp_engine.minizinc.reader import read
from csp_engine.minizinc.unbounded import Unbounded
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.model.interpreter import CollectorPause
from csp_engine.model.source import Source
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import SolutionData

_SEPARATOR: Final = "----------"
_COMPLETE: Final = "=========="
_UNSATISFIABLE: Final = "=====UNSATISFIABLE====="
_UNKNOWN: Final = "=====UNKNOWN====="


@dataclass(frozen=True)
class Flags:
    most: int | None = 1  # solutions of a satisfaction problem; None for all
    intermediate: bool = False
    free: bool = False
    jobs: int = 1
    seed: int = 0
    statistics: bool = False


class FlatZincRun:
    def __init__(
        self, flags: Flags, limits: Limits, out: TextIO, warn: Callable[[str], None]
    ) -> None:
        self._warn = warn
        self._flags = flags
        self._limits = limits
        self._out = out
        self._search = Enumeration(limits)
        self._index_sets: dict[str, list[range]] = {}
        self._last: SolutionData | None = None
        self._printed = 0
        self._started = self._loaded = perf_counter()
        self._statistics: dict[str, object] = {}

    def solve(self, name: str, text: str) -> None:
        """Print the solutions of a FlatZinc text, and how the search ended."""
        is_complete = False
        try:
            session, unbounded = self._load(Source(name, text))
        except OutOfTimeError:
            self._loaded = perf_counter()
        else:
            self._loaded = perf_counter()
            self._search = session.search(self._limits, seed=self._flags.seed)
            optimises = unbounded.objective is not None
            with self._search_with_workers(1 if optimises else self._flags.most):
                is_finished = self._optimise() if optimises else self._satisfy()
            is_complete = is_finished and self._is_proof(unbounded)
        if is_complete:
            self._write(_COMPLETE if self._printed else _UNSATISFIABLE)
        elif not self._printed:
            self._write(_UNKNOWN)
        if self._flags.statistics:
            self._write_statistics()

    def _load(self, source: Source) -> tuple[Session, Unbounded]:
        with CollectorPause():
            program = read(source, self._limits)
            is_listed = program.objective is None and self._flags.most != 1
            builder = PuzzleBuilder(program, self._limits, is_listed, self._flags.free)
            puzzle = builder.build()
        for warning in dict.fromkeys(puzzle.warnings):
            self._warn(warning)
        self._index_sets = program.index_sets
        self._statistics["variables"] = len(puzzle.unknowns)
        return Session(puzzle), builder.unbounded

    def _search_with_workers(self, most: int | None) -> AbstractContextManager[object]:
        stack = ExitStack()
        if self._flags.jobs > 1:
            from csp_engine.parallel.enumeration import spread_over
            from csp_engine.parallel.pools import LocalPool

            pool = stack.enter_context(LocalPool(self._flags.jobs))
            self._search = stack.enter_context(closing(spread_over(pool, self._search, most)))
        return stack

    def _satisfy(self) -> bool:
        while self._printed != self._flags.most and (solution := self._search.next()) is not None:
            self._report(solution)
        return self._search.complete

    def _optimise(self) -> bool:
        search = self._search
        if self._flags.intermediate:
            self._limits.progress = lambda: self._report_better(search.best_so_far())
        best = search.next()
        self._report_better(best)
        if best is None:
            return search.complete
        self._statistics["objective"] = best.objective
        return not search.unproved

    def _report_better(self, solution: SolutionData | None) -> None:
        last = self._last
        if solution is None or solution is last:
            return
        if last is None or solution.objective != last.objective:
            self._report(solution)

    def _report(self, solution: SolutionData) -> None:
        self._last = solution
        self._printed += 1
        self._write(_text_of(solution.values, self._index_sets))

    def _is_proof(self, unbounded: Unbounded) -> bool:
        """Whether a search that ran to its end has covered all the integers."""
        if not unbounded.assumed:
            return True
        first = unbounded.assumed[0]
        searched = f"`{first.name}` has no bounds, so only {first.low}..{first.high} was searched"
        if unbounded.hides_nothing(None if self._last is None else self._last.objective):
            return True
        self._warn(f"{searched}. Give every variable a domain to get a proof.")
        return False

    def _write_statistics(self) -> None:
        stats = self._limits.stats()
        statistics = self._statistics | {
            "initTime": f"{self._loaded - self._started:.6f}",
            "solveTime": f"{perf_counter() - self._loaded:.6f}",
            "solutions": self._printed,
            "nodes": stats.nodes,
            "failures": stats.failures,
        }
        for name, value in statistics.items():
            self._write(f"%%%mzn-stat: {name}={value}")
        self._write("%%%mzn-stat-end")

    def _write(self, text: str) -> None:
        self._out.write(text + "\n")
        self._out.flush()


def _text_of(values: Mapping[str, Any], index_sets: Mapping[str, list[range]]) -> str:
    lines = []
    for name in sorted(values):
        text = str(values[name]).lower()  # Python writes integers and lists as FlatZinc does
        if name in index_sets:
            axes = [f"{axis.start}..{axis.stop - 1}" for axis in index_sets[name]]
            text = f"array{len(axes)}d({', '.join(axes)}, {text})"
        lines.append(f"{name} = {text};")
    return "\n".join([*lines, _SEPARATOR])
