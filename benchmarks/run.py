"""Run the named rows, or all of them, and print a Markdown table. Fails if a target is missed."""

from __future__ import annotations

import sys

from harness import duration, measure
from rows import ROWS

import csp_engine
from csp_engine.api.build import BUILD


def main(names: list[str]) -> int:
    if BUILD != "compiled":
        raise SystemExit(f"{csp_engine.__path__[0]} is uncompiled; run `make bench`")
    if unknown := [name for name in names if name not in ROWS]:
        raise SystemExit(f"no row is called {unknown[0]}; the rows are {', '.join(ROWS)}")
    print("| Work | csp-engine | Peer | Peer's time | Ratio | Target |\n" + "|---" * 6 + "|")
    missed = False
    for name in names or ROWS:
        row = ROWS[name]()
        figures = measure(row)
        met = row.target is None or figures.ratio >= row.target
        missed = missed or not met
        target = "" if row.target is None else f"{row.target:g}x" + ("" if met else ", missed")
        times = f"{duration(figures.ours)} | {figures.peer} | {duration(figures.theirs)}"
        print(f"| {row.work} | {times} | {figures.ratio:.1f}x | {target} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
