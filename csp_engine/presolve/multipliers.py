"""The linear relaxation, solved in floats by HiGHS. Its multipliers are only suggestions."""

from __future__ import annotations

from time import perf_counter
from typing import Final

import highspy

from csp_engine.kernel.bits import places_of
from csp_engine.model.deadline import Deadline
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.rows import EQUAL, Goal, LinearRow

_FUEL_AN_ENTRY: Final = 2  # of the matrix, in one pivot
_FEWEST_PIVOTS: Final = 200


class Relaxed:
    """A small variable that a literal is on gets a share for each value. The shares make 1."""

    def __init__(self, rows: list[LinearRow], goal: Goal | None, domains: Domains) -> None:
        self._domains = domains
        self._shared = {x for row in rows for x, mask in row.form.terms if mask}
        self._columns: dict[int, dict[int, int]] = {}  # for each variable, by place
        self._lows: list[float] = []
        self._highs: list[float] = []
        self._count = len(rows)
        self._entries = [self._expanded(row.form.terms) for row in rows]
        self._upper = [float(-row.form.constant) for row in rows]
        self._lower = [
            bound if row.relation == EQUAL else -highspy.kHighsInf
            for row, bound in zip(rows, self._upper, strict=True)
        ]
        self._costs = {} if goal is None else self._expanded({(goal[0], 0): goal[1]})
        for x in sorted(self._shared):
            self._entries.append(dict.fromkeys(self._columns[x].values(), 1.0))
            self._lower.append(1.0)
            self._upper.append(1.0)

    def _expanded(self, terms: dict[tuple[int, int], int]) -> dict[int, float]:
        entries: dict[int, float] = {}
        for (x, mask), weight in terms.items():
            for place, index in (self._columns.get(x) or self._declare(x)).items():
                if mask:
                    share = mask >> place & 1
                else:
                    share = self._domains.store.base[x] + place if x in self._shared else 1
                if share:
                    entries[index] = entries.get(index, 0.0) + weight * share
        return entries

    def _declare(self, x: int) -> dict[int, int]:
        is_shared = x in self._shared
        places = places_of(self._domains.past.state(x)) if is_shared else [0]
        low, high = (0, 1) if is_shared else self._domains.bounds((x, 0))
        self._columns[x] = {place: index for index, place in enumerate(places, len(self._lows))}
        self._lows += [float(low)] * len(places)
        self._highs += [float(high)] * len(places)
        return self._columns[x]

    def multipliers(self, fuel: int, deadline: Deadline) -> list[float]:
        """Each row's part in a proof that they clash, or else in a bound on the goal."""
        starts, indexes, values = [0], [], []
        for entries in self._entries:
            indexes += list(entries)
            values += list(entries.values())
            starts.append(len(indexes))
        program = highspy.HighsLp()
        program.num_col_, program.num_row_ = len(self._lows), len(self._entries)
        program.col_cost_ = [self._costs.get(index, 0.0) for index in range(len(self._lows))]
        program.col_lower_, program.col_upper_ = self._lows, self._highs
        program.row_lower_, program.row_upper_ = self._lower, self._upper
        matrix = program.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = starts, indexes, values
        solver = highspy.Highs()
        pivots = _FEWEST_PIVOTS + fuel // (_FUEL_AN_ENTRY * len(indexes) + 1000)
        options = {"output_flag": False, "presolve": "off", "solver": "simplex", "parallel": "off"}
        limits = {
            "simplex_iteration_limit": pivots,
            "time_limit": max(0.0, deadline.ends - perf_counter()),
        }
        for name, value in (options | limits).items():
            solver.setOptionValue(name, value)
        if solver.passModel(program) == highspy.HighsStatus.kError:
            return []
        solver.run()
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            duals = solver.getDualRay()[2]
        else:
            duals = solver.getSolution().row_dual if self._costs else []
        return [-float(dual) for dual in duals[: self._count]]
