"""How the time to a first solution grows when a model is made ten times as large.

Run `python benchmarks/growth.py [NAME ...]`. The time is from text, in one process.
"""

from __future__ import annotations

import sys
from time import perf_counter

from harness import duration

import csp_engine as csp

LINEAR, QUADRATIC = 25, 100  # the most that the time may grow
_LIMIT = 30.0
_SECONDS_A_SIZE = 1.0

# A model, its two sizes, and its target. A permutation of n has n * n choices to hold.
MODELS = {
    "chain": (
        "var x[1..n] in 1..2 * n\nfor i in 1..n - 1 { rule x[i] < x[i + 1] }",
        (500, 5000),
        LINEAR,
    ),
    "sum": ("var x[1..n] in 0..9\nrule sum(x) = 4 * n", (3000, 30000), LINEAR),
    "count": ("var x[1..n] in bool\nrule sum(x) = n // 2", (3000, 30000), LINEAR),
    "regex": ('var x[1..n] in 0..2\nrule regex(x, "(0 1+ 2)*")', (2000, 20000), LINEAR),
    "connected": (
        "var g[1..n, 1..n] in bool\nrule connected(g) and g[1, 1] and g[n, n] and g[1, n]",
        (30, 95),
        LINEAR,
    ),
    "circuit": ("var s[1..n] in 1..n\nrule circuit(s)", (100, 1000), QUADRATIC),
    "no_overlap": (
        "var s[1..n] in 0..4 * n\nrule no_overlap(s, [1 + i % 5 for i in 1..n])",
        (100, 1000),
        QUADRATIC,
    ),
    "distinct": ("var x[1..n] in 1..n\nrule distinct(x)", (200, 2000), QUADRATIC),
}


def seconds_for(text: str, size: int) -> float:
    """The least of a few runs."""
    times: list[float] = []
    while sum(times) < _SECONDS_A_SIZE and len(times) < 9:
        started = perf_counter()
        result = csp.loads(f"let n = {size}\n{text}").solve(timeout=_LIMIT)
        times.append(perf_counter() - started)
        if result.status == "unsatisfiable":
            raise SystemExit(f"no solution for n = {size}:\n{text}")
    return min(times)


def main(names: list[str]) -> int:
    print("| Model | Sizes | Times | Growth | Target |\n" + "|---" * 5 + "|")
    is_missed = False
    for name in names or MODELS:
        text, sizes, target = MODELS[name]
        small, large = (seconds_for(text, size) for size in sizes)
        misses = large > target * small or large >= _LIMIT
        print(
            f"| `{name}` | {sizes[0]:,}, {sizes[1]:,} | {duration(small)}, {duration(large)} "
            f"| {large / small:.0f}x | {target}x{', **missed**' * misses} |",
            flush=True,
        )
        is_missed |= misses
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
