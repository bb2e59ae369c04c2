"""`csp hanoi`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.files import check_format, check_target, write_lines
from csp_engine.cli.hanoi_output import (
    animation,
    chart,
    print_comparisons,
    print_length,
    print_moves,
)
from csp_engine.cli.options import check_seconds, json_option
from csp_engine.cli.reports import tell, use_utf8
from csp_engine.hanoi import METHODS, Comparison, Towers, plan
from csp_engine.hanoi.comparison import MAX_MOVES
from csp_engine.hanoi.methods import (
    DEFAULT_METHOD,
    limit_reached,
    pegs_of,
    seconds_left,
)
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.solving.limits import LimitError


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
    "--svg",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also animate the disks in this file; with --compare, chart the lengths.",
)
@click.option("--force", is_flag=True, help="Let --svg replace a file.")
@click.option(
    "--max-states",
    type=click.IntRange(min=0),
    metavar="N",
    help="Search no graph with more states than this (those of 16 disks, on 5 pegs at most).",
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
    help="Stop after this long.",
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
    svg: Path | None,
    force: bool,
    max_moves: int,
    timeout: float | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Move the Towers of Hanoi, by recursion or by search."""
    several = sizes[0] != sizes[-1]
    if comparing and (method or only_length):
        raise click.UsageError("--compare runs every method; leave out --method and --length.")
    if several and not (comparing or only_length):
        raise click.UsageError("a range of disks needs --compare or --length.")
    if svg is not None:
        if several and not comparing:
            raise click.UsageError("--svg animates one pile; chart a range with --compare.")
        check_format(svg, ".svg")
        check_target(svg, force)
    method = method or DEFAULT_METHOD
    layout = _pegs(pegs, names, usual=4 if comparing else pegs_of(method) or 3)
    tallest = Towers(sizes[-1], layout, source, target)  # refuses a bad range before any output
    if limits["max_states"] is None:
        limits["max_states"] = min(tallest.pegs, 5) ** 16
    tasks = (Towers(disks, layout, source, target) for disks in sizes)
    if as_json:
        use_utf8()
    deadline = Deadline(timeout)
    compared: list[Comparison] = []
    picture, status = None, exits.LIMIT
    try:
        if comparing:
            print_comparisons(tasks, compared, deadline, as_json, max_moves=max_moves, **limits)
        else:
            for towers in tasks:
                if towers.disks != sizes[0]:
                    deadline.check()
                found = plan(towers, method, timeout=seconds_left(deadline), **limits)
                if svg is not None and (picture := animation(towers, found)) is None:
                    break
                if only_length:
                    print_length(towers, found, as_json, several)
                else:
                    print_moves(found, deadline, as_json)
        status = exits.ANSWERED
    except OutOfTimeError:
        tell(f"Incomplete: stopped at the time limit of {timeout:g} s.")
    except LimitError as error:
        hint = " Raise --max-states, or use another method." if error.limit == "size" else ""
        tell(f"Incomplete: {limit_reached(towers, error)}.{hint}")
    if svg is None:
        return status
    picture = chart(compared) if compared else picture
    if picture is None:
        tell(f"`{svg}` was not written.")
        return exits.LIMIT
    write_lines(svg, [picture], force)
    tell(f"Wrote {svg}.")
    return status


def _pegs(count: int | None, names: str | None, usual: int) -> int | list[str]:
    if names is None:
        return usual if count is None else count
    listed = [name.strip() for name in names.split(",")]
    if len(listed) == 1:
        raise click.UsageError("--names takes names apart by commas, such as left,right,middle.")
    if count not in (None, len(listed)):
        raise click.UsageError(f"--pegs is {count}, but --names has {len(listed)} names.")
    return listed
