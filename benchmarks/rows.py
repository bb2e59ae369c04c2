"""Single pieces of work to time. To add a row, write a function and name it in `ROWS`."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import gecode
import generating
import graphs
from families import FAMILIES, Engine, flat, generate
from harness import LIMIT, Row, Side, SkippedError, require

import csp_engine as csp
from csp_engine.resources import folder

_COUNT_LIMIT = 60.0
_QUEENS: Mapping[int, int] = {8: 92, 11: 2_680, 12: 14_200, 13: 73_712}


def einstein() -> Row:
    require("ortools", "ortools")
    from cp_sat import classics, solving

    model = csp.load("einstein")
    peers = {
        f"CP-SAT ({name})": Side(partial(classics.einstein, settings))
        for name, settings in solving.SETTINGS.items()
    }
    return Row(["German"], Side(lambda: model.solve(limit=2), _fish_keepers), peers, target=50)


def einstein_text() -> Row:
    require("constraint", "python-constraint2")
    import python_constraint

    text = (folder("puzzles") / "einstein.csp").read_text(encoding="utf-8")
    ours = Side(lambda: _fish_keepers(csp.loads(text).solve(limit=2)))
    return Row(["German"], ours, python_constraint.sides(), target=5)


def einstein_process() -> Row:
    require("ortools", "ortools")
    folders = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    if (command := shutil.which("csp", path=folders)) is None:
        raise SkippedError("`make install`, for the `csp` command")

    def process(*words: str) -> Side:
        return Side(partial(_output, *words), lambda text: "German" in text.strip().split("\n")[-1])

    script = process(sys.executable, "-m", "cp_sat.classics")
    return Row(True, process(command, "solve", "einstein"), {"An OR-Tools script": script}, 2)


def einstein_check() -> Row:
    require("ortools", "ortools")
    from cp_sat import checking, solving

    model, riddle = csp.load("einstein"), checking.Riddle()
    ways: dict[str, Callable[..., object]] = {
        "assumptions": partial(riddle.by_questions, assuming=True),
        "fixed literals": partial(riddle.by_questions, assuming=False),
        "one listing": riddle.by_listing,
    }
    peers = {
        f"CP-SAT ({way}; {name})": Side(partial(work, settings))
        for way, work in ways.items()
        for name, settings in solving.SETTINGS.items()
        if name.startswith("lean")
    }

    def findings(check: csp.Check) -> object:
        names = {"The Blends smoker's neighbour drinks water": "Blends next to water"}
        return len(check.solutions), [names.get(clue.label) for clue in check.redundant]

    return Row((1, ["Blends next to water"]), Side(model.check, findings), peers, target=20)


def explaining(name: str, slowdown: int) -> Row:
    """The peer is our own solving, from text, so the target is how much slower we may be."""
    text = (folder("puzzles") / f"{name}.csp").read_text(encoding="utf-8")
    ours = Side(lambda: csp.loads(text).explain(), lambda explanation: explanation.solved)
    solving = Side(lambda: csp.loads(text).solve(), lambda result: result.status == "solved")
    return Row(True, ours, {"Our own `solve`, from text": solving}, target=1 / slowdown)


def queens_12() -> Row:
    require("ortools", "ortools")
    from cp_sat import classics, solving

    # The other settings take four times as long on 10 queens, and Booleans twice as long on 11.
    peer = Side(lambda: solving.count(classics.queens(12), solving.FIXED_SEARCH, _COUNT_LIMIT))
    return Row(_QUEENS[12], _count_queens(12), {"CP-SAT (lean, fixed search)": peer})


def queens_13() -> Row:
    return Row(_QUEENS[13], _count_queens(13), gecode.queens(13), target=2)


def queens_200(n: int = 200) -> Row:
    require("ortools", "ortools")
    from cp_sat import classics, solving

    def board(settings: Mapping[str, object]) -> Sequence[int] | None:
        return solving.first(classics.boolean_queens(n), settings, LIMIT)

    # On 50 queens Booleans take 24 ms, and integers, smallest domain first, over 10 s.
    peers = {
        f"CP-SAT (Booleans; {name})": Side(partial(board, settings), partial(are_queens, n))
        for name, settings in solving.SETTINGS.items()
        if name.startswith("lean")
    }
    return Row(True, Side(partial(_first, "queens", n, "column"), partial(are_queens, n)), peers, 1)


def knights_tour(n: int = 10) -> Row:
    require("ortools", "ortools")
    from cp_sat import classics, solving

    def tour(settings: Mapping[str, object]) -> Sequence[int] | None:
        return solving.first(classics.knights_tour(n), settings, LIMIT)

    def is_right(successors: Sequence[int], first: int = 0) -> bool:
        squares = [0]
        while len(squares) < n * n:
            squares.append(successors[squares[-1]] - first)
        return is_tour(n, squares) and successors[squares[-1]] == first

    peers = {
        f"CP-SAT (circuit; {name})": Side(partial(tour, settings), is_right)
        for name, settings in solving.SETTINGS.items()
    }
    model = str(Path(__file__).parent / "models" / "tour.csp")
    ours = Side(partial(_first, model, n, "next"), partial(is_right, first=1))
    return Row(True, ours, peers, target=1)


def hanoi() -> Row:
    ours = Side(lambda: csp.load("hanoi", disks=9, pegs=4).solve().solutions[0].cost)
    peer = Side(lambda: graphs.hanoi(9, 4))
    return Row(41, ours, {"networkx, built and searched from both ends": peer}, target=20)


def nucs_queens() -> Row:
    require("nucs", "nucs")
    import nucs_models

    return Row(_QUEENS[11], _count_queens(11), nucs_models.queens(11))


def nucs_sudoku() -> Row:
    require("nucs", "nucs")
    import nucs_models

    puzzles, engine = generate("sudoku_top95", 10), Engine(FAMILIES["sudoku_top95"])
    every = [engine.params(puzzle) for puzzle in puzzles]
    ours = Side(
        lambda: [engine.solve(params) for params in every],
        lambda results: [[flat(grid) for grid in grids] for grids in results],
    )
    return Row(ours.read(ours.work()), ours, nucs_models.sudokus([p["puzzle"] for p in puzzles]))


ROWS: Mapping[str, tuple[str, Callable[[], Row]]] = {
    "einstein": ("Einstein, our model already built", einstein),
    "einstein_text": ("Einstein, from text", einstein_text),
    "einstein_process": ("`csp solve einstein`, whole process", einstein_process),
    "einstein_check": ("`check` on Einstein, both models already built", einstein_check),
    "einstein_explain": ("`explain` on Einstein, from text", partial(explaining, "einstein", 100)),
    "sudoku_explain": ("`explain` on a hardest-list sudoku", partial(explaining, "sudoku", 1000)),
    "queens_12": ("12 queens, all 14,200 counted", queens_12),
    "queens_13": ("13 queens, all 73,712 counted", queens_13),
    "queens_200": ("200 queens, a first solution", queens_200),
    "knights_tour": ("A closed knight's tour of 10x10, a first solution", knights_tour),
    "hanoi": ("Hanoi, four pegs and nine disks, from the puzzle file", hanoi),
    "generate_zebra": ("Three minimal 5x5 zebras", partial(generating.minimal, "zebra")),
    "generate_sudoku": ("Three minimal sudokus", partial(generating.minimal, "sudoku")),
    "nucs_queens": ("11 queens, all 2,680 counted", nucs_queens),
    "nucs_sudoku": ("Ten generated sudokus", nucs_sudoku),
}


def peak_megabytes(n: int) -> float:
    """The peak resident memory of a fresh process that counts n queens."""
    # A child's `ru_maxrss` starts at its parent's, which would hide ours behind the peers'.
    if not Path("/proc/self/status").exists():
        raise SkippedError("run it on Linux")
    program = (
        f"import csp_engine; assert csp_engine.load('queens', n={n}).count() == {_QUEENS[n]};"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(_output(sys.executable, "-c", program)) / 1024


def are_queens(n: int, columns: Sequence[int]) -> bool:
    diagonals = [{column + slope * row for row, column in enumerate(columns)} for slope in (1, -1)]
    return sorted(columns) == list(range(1, n + 1)) and all(len(own) == n for own in diagonals)


def is_tour(n: int, squares: Sequence[int]) -> bool:
    """Whether squares, counted from 0 in row order, make a closed knight's tour."""
    moves = pairwise(divmod(square, n) for square in [*squares, squares[0]])
    leaps = all(abs((r - y) * (c - x)) == 2 for (r, c), (y, x) in moves)
    return leaps and sorted(squares) == list(range(n * n))


def _fish_keepers(result: csp.Result) -> list[str]:
    return [solution.answers[0] for solution in result.solutions]


def _count_queens(n: int) -> Side:
    return Side(lambda: csp.load("queens", n=n).count())


def _first(puzzle: str, n: int, array: str) -> Any:
    solutions = csp.load(puzzle, n=n).solve(timeout=LIMIT).solutions
    return solutions[0][array] if solutions else None


def _output(*words: str) -> str:
    return subprocess.check_output(words, text=True, cwd=Path(__file__).parent)
