"""What `csp hanoi` prints and draws."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import Any

from csp_engine.cli.reports import output_style, tell
from csp_engine.hanoi import Comparison, Plan, Towers, compare
from csp_engine.hanoi.methods import in_time, seconds_left
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.printing import show
from csp_engine.render.hanoi import comparison_lines
from csp_engine.render.json_text import encode
from csp_engine.render.scalars import harmless


def print_length(towers: Towers, found: Plan, as_json: bool, several: bool) -> None:
    if as_json:
        print(encode({"disks": towers.disks, "length": found.length}), flush=True)
    else:
        print((f"{towers.disks}: " if several else "") + show(found.length), flush=True)


def print_moves(found: Plan, deadline: Deadline, as_json: bool) -> None:
    (_print_json_moves if as_json else _print_text_moves)(found, deadline)


def print_comparisons(
    tasks: Iterable[Towers],
    done: list[Comparison],
    deadline: Deadline,
    as_json: bool,
    **limits: Any,
) -> None:
    """Adds each to `done`, so that a time limit loses none."""
    try:
        for towers in tasks:
            done.append(compare(towers, timeout=seconds_left(deadline), **limits))
            if as_json:
                print(encode(asdict(done[-1])), flush=True)
            deadline.check()
    finally:  # after Ctrl-C too
        if done and not as_json:
            print("\n".join(comparison_lines(done, output_style())))


def chart(comparisons: list[Comparison]) -> str:
    from csp_engine.pictures.chart import chart_svg

    return chart_svg(comparisons)


def animation(towers: Towers, found: Plan) -> str | None:
    """None, after saying why, if there is too much to watch."""
    from csp_engine.pictures.towers import MOST_MOVES, MOST_PEGS, towers_svg

    if found.length > MOST_MOVES:
        tell(f"An animation holds at most {MOST_MOVES:,} moves. Use fewer disks, or more pegs.")
    elif towers.pegs > MOST_PEGS:
        tell(f"An animation holds at most {MOST_PEGS} pegs.")
    else:
        return towers_svg(towers, list(found))
    return None


def _print_text_moves(found: Plan, deadline: Deadline) -> None:
    shown = cache(harmless)
    moves = in_time(found, deadline)
    sys.stdout.writelines(f"{shown(start)} -> {shown(end)}\n" for start, end in moves)


def _print_json_moves(found: Plan, deadline: Deadline) -> None:
    quoted, write = cache(encode), sys.stdout.write
    write(f'{{"length": {show(found.length)}, "moves": [')
    comma = ""
    try:
        for start, end in in_time(found, deadline):
            text, comma = f"{comma}[{quoted(start)}, {quoted(end)}]", ", "
            write(text)
    except (KeyboardInterrupt, OutOfTimeError):
        write('], "complete": false}\n')
        raise
    write('], "complete": true}\n')
