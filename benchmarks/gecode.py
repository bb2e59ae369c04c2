"""Gecode's side: queens as FlatZinc, timed by Gecode's own clock."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from harness import Side, SkippedError

_PILOT_QUEENS = 11


def queens(n: int) -> dict[str, Side]:
    """The strength, variable order and copying distance that are fastest on a smaller board."""
    if shutil.which("fzn-gecode") is None:
        raise SkippedError("`apt install minizinc flatzinc`")
    options = product(("val", "bounds", "domain"), ("first_fail", "input_order"), (1, 2, 8))
    best = min(options, key=lambda option: _count(min(n, _PILOT_QUEENS), *option)["solveTime"])
    side = Side(partial(_count, n, *best), lambda s: s["solutions"], lambda s: s["solveTime"])
    return {"Gecode ({}; {}; -c-d {})".format(*best): side}


def _flatzinc(n: int, strength: str, order: str) -> str:
    """Gecode's all-different takes offsets, which spares the 2n variables that MiniZinc adds.

    Nothing is marked for output, so a solution prints only its line of dashes.
    """
    names = [f"q{row}" for row in range(n)]
    queens = f"[{', '.join(names)}]"
    lines = [f"var 1..{n}: {name};" for name in names]
    lines.append(f"constraint all_different_int({queens}) :: {strength};")
    for slope in (1, -1):
        offsets = [slope * row for row in range(n)]
        lines.append(f"constraint all_different_offset({offsets}, {queens}) :: {strength};")
    lines.append(f"solve :: int_search({queens}, {order}, indomain_min, complete) satisfy;")
    return "\n".join(lines)


def _count(n: int, strength: str, order: str, distance: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        model, output = Path(folder, "queens.fzn"), Path(folder, "output")
        model.write_text(_flatzinc(n, strength, order))
        options = ["-a", "-s", "-p", "1", "-c-d", str(distance), "-o", str(output)]
        subprocess.run(["fzn-gecode", *options, str(model)], check=True)
        statistics = re.findall(r"mzn-stat: (\w+)=(\S+)", output.read_text())
    return {name: float(value) for name, value in statistics}
