"""`csp graph`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from csp_engine.api.model import new_path_search
from csp_engine.cli import exits
from csp_engine.cli.files import check_target, write_lines
from csp_engine.cli.instances import answer_all
from csp_engine.cli.options import Options, instance_options
from csp_engine.cli.reports import Report, tell
from csp_engine.cli.runs import Run
from csp_engine.render.graphs import WRITERS
from csp_engine.render.scalars import harmless

if TYPE_CHECKING:
    from csp_engine.api.graphs import StateGraph

_MOST_EDGES_WRITTEN: Final = 5_000_000  # about 600 MB of GraphML


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the graph to a .graphml, .dot or .gv file.",
)
@click.option("--force", is_flag=True, help="Let --out replace a file.")
@instance_options
def graph(out: Path | None, force: bool, **shared: Any) -> int:
    """Measure a state puzzle's graph, or write it to a file.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    options = Options(**shared)
    if out is not None:
        if options.each is not None:
            raise click.UsageError("--out holds one graph, so it cannot go with --each.")
        if out.suffix.lower() not in WRITERS:
            raise click.UsageError(f"end the name of --out in one of {', '.join(WRITERS)}.")
        check_target(out, force)

    def answer(run: Run, report: Report) -> int:
        from csp_engine.api.graphs import StateGraph

        sizes: dict[str, int] = {}
        written = False
        if run.model is not None:
            search = new_path_search(run.model, run.deadline, memory=options.memory)
            with run.watching(search), search.within_limits():
                found = StateGraph(search)
                sizes = _sizes(found)
                if out is not None and found.edge_count <= _MOST_EDGES_WRITTEN:
                    lines = WRITERS[out.suffix.lower()](found, run.model.title or "")
                    write_lines(out, lines, force)
                    written = True
                search.complete = True
        summary = ", ".join(_counted(size, name) for name, size in sizes.items())
        if written:
            summary += f"\nWrote {harmless(str(out))}."
        report.finish({"states": None, "edges": None, "goals": None, **sizes}, summary, run)
        if out is None or written:
            return run.exit_status(exits.ANSWERED)
        too_large = f": a file may hold {_MOST_EDGES_WRITTEN:,} edges" * run.search.complete
        tell(f"`{out}` was not written{too_large}.")
        return run.exit_status(exits.LIMIT)

    return answer_all(options, answer)


def _sizes(found: StateGraph) -> dict[str, int]:
    return {"states": found.size, "edges": found.edge_count, "goals": found.goal_count()}


def _counted(size: int, plural: str) -> str:
    return f"{size:,} {plural.removesuffix('s') if size == 1 else plural}"
