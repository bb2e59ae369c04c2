"""The work that is timed. To add a row, write a function and name it in `ROWS`."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import cp_sat
import graphs
from harness import Row

import csp_engine as csp


def einstein() -> Row:
    model = csp.load("einstein")
    return Row(
        "Einstein, proved unique (our model already built)",
        answer=1,
        ours=lambda: len(model.solve(limit=2).solutions),
        peers=cp_sat.contenders(cp_sat.einstein),
        target=50,
    )


def queens() -> Row:
    return Row(
        "12 queens, all 14,200 counted",
        answer=14_200,
        ours=lambda: csp.load("queens", n=12).count(),
        # The other settings take four times as long on 10 queens.
        peers=cp_sat.contenders(lambda: cp_sat.queens(12), "lean, fixed search"),
    )


def hanoi() -> Row:
    return Row(
        "Hanoi, four pegs and nine disks, from the puzzle file",
        answer=41,
        ours=lambda: csp.load("hanoi", disks=9, pegs=4).solve().solutions[0].cost,
        peers={"networkx, built and searched from both ends": lambda: graphs.hanoi(9, 4)},
        target=20,
    )


ROWS: Mapping[str, Callable[[], Row]] = {"einstein": einstein, "queens": queens, "hanoi": hanoi}
