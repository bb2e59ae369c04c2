"""`csp graph`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.files import check_target, write_lines
from csp_engine.cli.options import Options, instance_options
from csp_engine.cli.reports import Report, tell
from csp_engine.cli.runs import Run
from csp_engine.render.graphs import WRITERS
from csp_engine.render.scalars import harmless

if TYPE_CHECKING:
    from csp_engine.solving.routes import RouteEnumeration

_PICTURE: Final = ".svg"
_SUFFIXES: Final = (_PICTURE, *WRITERS)
_MOST_EDGES_WRITTEN: Final = 5_000_000  # about 600 MB of GraphML


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the graph in a .svg file, or write it to a .graphml, .dot or .gv file.",
)
@click.option("--force", is_flag=True, help="Let --out replace a file.")
@instance_options
def graph(out: Path | None, force: bool, **shared: Any) -> int:
    """Measure a state puzzle's graph, draw it, or write it to a file.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    options = Options(**shared)
    if out is not None:
        if options.each is not None:
            raise click.UsageError("--out holds one graph, so it cannot go with --each.")
        if out.suffix.lower() not in _SUFFIXES:
            raise click.UsageError(f"end the name of --out in one of {', '.join(_SUFFIXES)}.")
        check_target(out, force)

    def answer(run: Run, report: Report) -> int:
        sizes: dict[str, int] = {}
        refusal = ""
        if run.session is not None:
            # Dijkstra's path is cheapest even where an estimate overshoots.
            search = run.session.routes(run.limits, "dijkstra")
            with run.watching(), search.within_limits():
                try:
                    _measure_and_write(search, run.session.puzzle.title or "", sizes, out, force)
                except _TooLargeError as error:
                    refusal = f": {error}"
        complete = bool(sizes) and run.limits.reached is None
        written = out is not None and complete and not refusal
        summary = ", ".join(_counted(size, name) for name, size in sizes.items())
        if written:
            summary += f"\nWrote {harmless(str(out))}."
        report.finish(
            {"states": None, "edges": None, "goals": None, **sizes}, summary, run, complete
        )
        if out is None or written:
            return run.exit_status(exits.ANSWERED)
        tell(f"`{out}` was not written{refusal}.")
        return run.exit_status(exits.LIMIT)

    return answer_all(options, answer)


class _TooLargeError(Exception):
    """Says what the file can hold."""


def _measure_and_write(
    search: RouteEnumeration, title: str, sizes: dict[str, int], out: Path | None, force: bool
) -> None:
    """Fills in `sizes` as soon as they are known, as a limit may come later."""
    from csp_engine.solving.state_graph import StateGraph, has_more_states

    suffix = "" if out is None else out.suffix.lower()
    if suffix == _PICTURE:
        from csp_engine.pictures.graphs.drawing import MOST_LINES, MOST_STATES, graph_svg

        if has_more_states(search, MOST_STATES):
            raise _unreadable(f"{MOST_STATES:,} states")
    found = StateGraph(search)
    sizes.update(states=found.size, edges=found.edge_count, goals=found.goal_count())
    if out is None:
        return
    if found.edge_count > _MOST_EDGES_WRITTEN:
        raise _TooLargeError(f"a file may hold {_MOST_EDGES_WRITTEN:,} edges")
    if suffix != _PICTURE:
        write_lines(out, WRITERS[suffix](found, title), force)
    elif picture := graph_svg(found, title, search.pulse):
        write_lines(out, [picture], force)
    else:
        raise _unreadable(f"{MOST_LINES:,} lines")


def _unreadable(most: str) -> _TooLargeError:
    advice = "Make the puzzle smaller with --set, or write a .graphml or .dot file"
    return _TooLargeError(f"a picture of more than {most} is too large to read. {advice}")


def _counted(size: int, plural: str) -> str:
    return f"{size:,} {plural.removesuffix('s') if size == 1 else plural}"
