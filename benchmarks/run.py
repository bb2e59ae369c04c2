"""Time the engine against its peers and print Markdown tables. Fails if a target is missed."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

import minizinc_models
from contest import contest
from families import FAMILIES, MODELS, Engine, generate, read
from harness import Figure, SkippedError, duration, measure, require
from rows import ROWS, peak_megabytes

import csp_engine
from csp_engine.solving.build import BUILD

_NAMES = (*ROWS, "memory", "minizinc", *FAMILIES)
_MEAN_TARGET = 8
_LEAST_TARGET = 2
_MOST_GROWTH = 1.25  # of peak memory, for it to count as constant


class Report:
    """Prints rows as they finish, and remembers whether a target was missed."""

    def __init__(self) -> None:
        self.missed = False

    def table(self, *headings: str) -> None:
        print()
        self.row(*headings)
        print("|---" * len(headings) + "|")

    def row(self, *cells: object) -> None:
        print("|", " | ".join(map(str, cells)), "|", flush=True)

    def verdict(self, target: str, met: bool) -> str:
        self.missed = self.missed or not met
        return target if met else f"{target}, **missed**"

    def against(self, ratio: float, target: float | None) -> str:
        return "" if target is None else self.verdict(f"{target:g}x", ratio >= target)


def single_rows(report: Report, names: Sequence[str]) -> None:
    report.table("Work", "csp-engine", "Peer", "Peer's time", "Ratio", "Target")
    for name in names:
        work, make = ROWS[name]
        try:
            row = make()
        except SkippedError as remedy:
            report.row(work, "", f"Skipped: {remedy}", "", "", "")
            continue
        ours, peer, theirs = measure(row)
        ratio = 0.0 if ours.timed_out else theirs.seconds / ours.seconds
        shown = "" if ours.timed_out else f"{'over ' * theirs.timed_out}{ratio:.3g}x"
        report.row(work, _time(ours), peer, _time(theirs), shown, report.against(ratio, row.target))


def memory(report: Report) -> None:
    try:
        small, large = peak_megabytes(8), peak_megabytes(13)
    except SkippedError as remedy:
        print(f"\nPeak memory is skipped: {remedy}.")
        return
    report.table("Work", "8 queens", "13 queens", "Target")
    verdict = report.verdict("constant", large <= small * _MOST_GROWTH)
    report.row("Our peak memory, counting", f"{small:.1f} MiB", f"{large:.1f} MiB", verdict)


def minizinc_rows(report: Report) -> None:
    best, annotated = [], []
    try:
        with minizinc_models.engine() as engine:
            sides = ("csp-engine, annotated", "Free", "Gecode, annotated", "Free")
            report.table("MiniZinc model", *sides, "Ratio, annotated", "Of the best", "Target")
            for model in minizinc_models.INSTANCES:
                ours, theirs = minizinc_models.race(model, engine)
                annotated.append(theirs.annotated.seconds / ours.annotated.seconds)
                best.append(theirs.best.seconds / ours.best.seconds)
                times = map(_time, (ours.annotated, ours.free, theirs.annotated, theirs.free))
                report.row(f"`{model}`", *times, f"{annotated[-1]:.2f}x", f"{best[-1]:.2f}x", "")
    except SkippedError as remedy:
        print(f"\nThe MiniZinc models are skipped: {remedy}.")
        return
    means = [f"{geometric_mean(ratios):.2f}x" for ratios in (annotated, best)]
    verdict = report.against(geometric_mean(best), 1)
    report.row(f"Geometric mean of {len(best)}", "", "", "", "", *means, verdict)


def family_rows(report: Report, names: Sequence[str], options: argparse.Namespace) -> None:
    try:
        require("ortools", "ortools")
    except SkippedError as remedy:
        print(f"\nThe families are skipped: {remedy}.")
        return
    report.table(
        "Family" if options.data else "Family (generated)",
        *(
            "Puzzles",
            "csp-engine",
            "Stock CP-SAT" if options.stock else "CP-SAT",
            "Ratio",
            "Of totals",
        ),
        *("Time-outs: ours, theirs", "CP-SAT's plan", "Target"),
    )
    ratios = {}
    for name in names:
        family = FAMILIES[name]
        if options.data is None:
            puzzles = generate(name, options.most, options.seed)
        else:
            path = options.data / f"{name}.jsonl"
            puzzles = read(path, options.most) if path.is_file() else []
        if not puzzles:
            report.row(f"`{name}`", 0, "", "", "", "", "", f"Skipped: none in `{name}.jsonl`", "")
            continue
        result = contest(Engine(family, options.models), family.model, puzzles, options.stock)
        ratios[name] = result.ratio
        worse = min(result.ratio, result.ratio_of_totals)
        report.row(
            f"`{name}`",
            len(puzzles),
            duration(median(result.ours.seconds)),
            duration(median(result.theirs.seconds)),
            f"{result.ratio:.1f}x",
            f"{result.ratio_of_totals:.1f}x",
            f"{result.ours.time_outs}, {result.theirs.time_outs}",
            result.plan,
            report.against(worse, _LEAST_TARGET if options.data else None),
        )
    if len(ratios) > 1:
        mean, least = geometric_mean(ratios.values()), min(ratios, key=ratios.__getitem__)
        judged = options.data and len(ratios) == len(FAMILIES)
        for label, ratio, target in (
            (f"Geometric mean of {len(ratios)}", mean, _MEAN_TARGET),
            (f"Minimum (`{least}`)", ratios[least], _LEAST_TARGET),
        ):
            verdict = report.against(ratio, target if judged else None)
            report.row(label, "", "", "", f"{ratio:.1f}x", "", "", "", verdict)


def parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"rows: {', '.join(_NAMES)}")
    add = parser.add_argument
    add("words", nargs="*", metavar="ROW|FOLDER", help="rows, `families`, a folder of FAMILY.jsonl")
    add("--models", type=Path, default=MODELS, metavar="DIR", help="the families' .csp models")
    add("--most", type=int, default=20, metavar="N", help="puzzles a family (default: 20)")
    add("--seed", type=int, default=0, metavar="N", help="for generated puzzles")
    add("--stock", action="store_true", help="in the families, hold CP-SAT to its usual models")
    options = parser.parse_intermixed_args(words)
    options.data, options.rows = None, []
    for word in options.words:
        if word in _NAMES or word == "families":
            options.rows += FAMILIES if word == "families" else [word]
        elif Path(word).is_dir() and options.data is None:
            options.data = Path(word)
        else:
            parser.error(f"`{word}` is no row, nor the data folder; rows: {', '.join(_NAMES)}")
    if options.most < 1:
        parser.error("--most must be at least 1")
    options.rows = list(dict.fromkeys(options.rows or _NAMES))
    return options


def main(words: Sequence[str]) -> int:
    options, report = parse(words), Report()
    if BUILD != "compiled":
        raise SystemExit(f"{csp_engine.__path__[0]} is uncompiled; run `make bench`")
    try:
        if names := [name for name in options.rows if name in ROWS]:
            single_rows(report, names)
        if "memory" in options.rows:
            memory(report)
        if "minizinc" in options.rows:
            minizinc_rows(report)
        if names := [name for name in options.rows if name in FAMILIES]:
            family_rows(report, names, options)
    except csp_engine.PuzzleError as error:
        raise SystemExit(str(error)) from None
    return int(report.missed)


def _time(figure: Figure) -> str:
    return "over " * figure.timed_out + duration(figure.seconds)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
