"""`csp hanoi`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from typing import Any

import click

from csp_engine.api.loading import Deadline, OutOfTimeError
from csp_engine.api.results import LimitError
from csp_engine.cli import exits
from csp_engine.cli.options import check_seconds, json_option
from csp_engine.cli.reports import output_style, tell, use_utf8
from csp_engine.hanoi import METHODS, Comparison, Plan, Towers, compare, plan
from csp_engine.hanoi.comparison import MAX_MOVES
from csp_engine.hanoi.methods import DEFAULT_METHOD, MAX_STATES, limit_reached, pegs_of
from csp_engine.render.hanoi import comparison_lines
from csp_engine.render.json_text import encode
from csp_engine.render.scalars import harmless, number

_MOVES_BETWEEN_CHECKS = 1024


def _read_sizes(_: click.Context, __: click.Parameter, text: str) -> range:
    first, dots, last = text.partition("..")
    try:
        sizes = range(int(first), int(last if dots else first) + 1)
    except ValueError:
        raise click.BadParameter("give a whole number, or a range such as 1..10.") from None
    if not sizes:
        raise click.BadParameter(f"the range is empty; try {last}..{first}.")
    return sizes


@click.command()
@click.option(
    "--disks",
    "sizes",
    required=True,
    callback=_read_sizes,
    metavar="N",
    help="How many disks. With --compare or --length, also a range such as 1..10.",
)
@click.option("--pegs", type=int, metavar="P", help="By default 3, or 4 for halves and --compare.")
@click.option("--method", type=click.Choice(METHODS), help=f"By default {DEFAULT_METHOD}.")
@click.option("--from", "source", metavar="PEG", help="Where the disks start: the first peg.")
@click.option("--to", "target", metavar="PEG", help="Where they end: the second peg.")
@click.option("--names", metavar="A,B,C", help="The pegs' names, apart by commas.")
@click.option("--length", "only_length", is_flag=True, help="Print only the number of moves.")
@click.option("--compare", "comparing", is_flag=True, help="Table the methods side by side.")
@click.option(
    "--max-states",
    type=click.IntRange(min=0),
    default=MAX_STATES,
    metavar="N",
    help=f"Search no graph with more states than this ({MAX_STATES:,}).",
)
@click.option(
    "--max-moves",
    type=click.IntRange(min=0),
    default=MAX_MOVES,
    metavar="N",
    help=f"With --compare, replay no more moves than this ({MAX_MOVES:,}).",
)
@click.option(
    "--timeout",
    type=float,
    callback=check_seconds,
    metavar="SECONDS",
    help="Stop after this long; with --compare, each search.",
)
@click.option(
    "--memory", type=click.IntRange(min=1), metavar="MB", help="Cap each search's memory."
)
@json_option
def hanoi(
    sizes: range,
    pegs: int | None,
    method: str | None,
    source: str | None,
    target: str | None,
    names: str | None,
    only_length: bool,
    comparing: bool,
    max_moves: int,
    as_json: bool,
    **limits: Any,
) -> int:
    """Move the Towers of Hanoi, by recursion or by search."""
    several = sizes[0] != sizes[-1]
    if comparing and (method or only_length):
        raise click.UsageError("--compare runs every method; leave out --method and --length.")
    if several and not (comparing or only_length):
        raise click.UsageError("a range of disks needs --compare or --length.")
    method = method or DEFAULT_METHOD
    layout = _pegs(pegs, names, usual=4 if comparing else pegs_of(method) or 3)
    Towers(sizes[-1], layout, source, target)  # refuse a bad range before printing any of it
    tasks = (Towers(disks, layout, source, target) for disks in sizes)
    if as_json:
        use_utf8()
    if comparing:
        _print_comparisons((compare(t, max_moves=max_moves, **limits) for t in tasks), as_json)
        return exits.ANSWERED
    deadline = Deadline(limits["timeout"])
    for towers in tasks:
        try:
            found = plan(towers, method, **limits)
            if not only_length:
                (_print_json_moves if as_json else _print_moves)(found, deadline)
            elif as_json:
                print(encode({"disks": towers.disks, "length": found.length}), flush=True)
            else:
                print((f"{towers.disks}: " if several else "") + number(found.length), flush=True)
            if towers.disks != sizes[-1]:
                deadline.check()
        except OutOfTimeError:
            tell(f"Incomplete: stopped at the time limit of {limits['timeout']:g} s.")
            return exits.LIMIT
        except LimitError as error:
            hint = " Raise --max-states, or use another method." if error.limit == "size" else ""
            tell(f"Incomplete: {limit_reached(towers, error)}.{hint}")
            return exits.LIMIT
    return exits.ANSWERED


def _pegs(count: int | None, names: str | None, usual: int) -> int | list[str]:
    if names is None:
        return usual if count is None else count
    listed = [name.strip() for name in names.split(",")]
    if len(listed) == 1:
        raise click.UsageError("--names takes names apart by commas, such as left,right,middle.")
    if count not in (None, len(listed)):
        raise click.UsageError(f"--pegs is {count}, but --names has {len(listed)} names.")
    return listed


def _in_time(found: Plan, deadline: Deadline) -> Iterator[tuple[str, str]]:
    for made, move in enumerate(found, 1):
        if made % _MOVES_BETWEEN_CHECKS == 0:
            deadline.check()
        yield move


def _print_moves(found: Plan, deadline: Deadline) -> None:
    shown = cache(harmless)
    moves = _in_time(found, deadline)
    sys.stdout.writelines(f"{shown(start)} -> {shown(end)}\n" for start, end in moves)


def _print_json_moves(found: Plan, deadline: Deadline) -> None:
    quoted, write = cache(encode), sys.stdout.write
    write(f'{{"length": {number(found.length)}, "moves": [')
    comma = ""
    try:
        for start, end in _in_time(found, deadline):
            text, comma = f"{comma}[{quoted(start)}, {quoted(end)}]", ", "
            write(text)
    except (KeyboardInterrupt, OutOfTimeError):
        write('], "complete": false}\n')
        raise
    write('], "complete": true}\n')


def _print_comparisons(comparisons: Iterable[Comparison], as_json: bool) -> None:
    done = []
    try:
        for comparison in comparisons:
            if as_json:
                print(encode(asdict(comparison)), flush=True)
            else:
                done.append(comparison)
    finally:  # after Ctrl-C too
        if done:
            print("\n".join(comparison_lines(done, output_style())))
