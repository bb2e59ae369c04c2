"""The argument and options that the commands on a puzzle share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

import click

from csp_engine.loading.params import named_file
from csp_engine.model.deadline import Deadline
from csp_engine.plugins.registry import load_plugin
from csp_engine.solving.enumeration import BRANCHES

_MOST_JOBS: Final = 1024
_LEAST_ALLOWANCE: Final = 2.0  # seconds; a short search should not cost its picture


class Options(NamedTuple):
    puzzle: str
    as_json: bool
    stats: bool
    settings: tuple[str, ...]
    data: tuple[str, ...]
    each: str | None
    timeout: float | None
    memory: int | None
    assumptions: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    seed: int = 0
    branch: str = "auto"
    algorithm: str = "auto"
    jobs: int = 1
    scheduler: str | None = None

    def files(self) -> list[str]:
        """Those that it reads."""
        given = self.data if self.each is None else (*self.data, self.each)
        paths = [named_file(argument)[1] for argument in given]
        return [self.puzzle, *["-" if path.startswith("-:") else path for path in paths]]

    def allowance(self) -> Deadline:
        """For work beside the instances' own: reading what they share, or drawing a result."""
        return Deadline(None if self.timeout is None else max(self.timeout, _LEAST_ALLOWANCE))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, on one line.")


def shared_options(command: Callable[..., int]) -> Callable[..., int]:
    """Give a command a keyword argument for each field of `Options`."""
    decorators = [
        click.option("--assume", "assumptions", multiple=True, metavar="EXPR", help="Add a clue."),
        click.option(
            "--without",
            multiple=True,
            metavar="LABEL",
            help="Leave out the rules and clues with this label, or this source text.",
        ),
        click.option(
            "--seed",
            type=click.IntRange(0, 2**63 - 1),
            default=0,
            metavar="N",
            help="Seed the search's random choices.",
        ),
        click.option(
            "--branch",
            type=click.Choice(BRANCHES),
            default="auto",
            help="Branch on the tightest clue, or on the smallest domain.",
        ),
        click.option(
            "--algorithm",
            default="auto",
            metavar="NAME",
            help="Search a state puzzle by auto, bfs, bidirectional, dijkstra, astar or idastar.",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1, _MOST_JOBS),
            default=1,
            metavar="N",
            help="Spread --each, --count, counting and listing over N processes.",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Spread them over a Dask cluster."),
    ]
    return instance_options(_decorated(command, decorators))


def instance_options(command: Callable[..., int]) -> Callable[..., int]:
    """Give a command the fields of `Options` that have no default."""
    decorators = [
        click.argument("puzzle"),
        json_option,
        click.option("--stats", is_flag=True, help="Also print nodes, failures and time."),
        click.option(
            "--set", "settings", multiple=True, metavar="NAME=EXPR", help="Replace a param."
        ),
        click.option(
            "--data",
            multiple=True,
            metavar="[NAME=]FILE",
            help="Take params from a JSON or YAML mapping, or one from a table or a text.",
        ),
        click.option(
            "--each",
            metavar="[NAME=]FILE",
            help="Answer once for each line of JSON Lines or CSV, or of a list of one param.",
        ),
        click.option(
            "--timeout",
            type=float,
            callback=check_seconds,
            metavar="SECONDS",
            help="Stop after this long, for each instance.",
        ),
        click.option(
            "--memory",
            type=click.IntRange(min=1),
            metavar="MB",
            help="Let a state puzzle's search hold this many megabytes.",
        ),
        plugin_option,
    ]
    return _decorated(command, decorators)


def worker_options(command: Callable[..., int]) -> Callable[..., int]:
    """Give a server `timeout`, `memory` and `plugins`, for its worker processes."""
    decorators = [
        click.option(
            "--timeout",
            type=float,
            default=10,
            callback=check_seconds,
            metavar="SECONDS",
            help="Stop each check, or other work on a puzzle, after this long.",
        ),
        click.option(
            "--memory",
            type=click.IntRange(min=100),
            default=1024,
            metavar="MB",
            help="Stop a worker process that holds more megabytes than this.",
        ),
        click.option(
            "--plugin",
            "plugins",
            multiple=True,
            metavar="MODULE_OR_FILE",
            help="Load constraint types written in Python.",
        ),
    ]
    return _decorated(command, decorators)


def _decorated(
    command: Callable[..., int], decorators: Sequence[Callable[[Any], Any]]
) -> Callable[..., int]:
    for decorate in reversed(decorators):
        command = decorate(command)
    return command


def check_seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and (math.isnan(seconds) or seconds <= 0):
        raise click.BadParameter("give a number of seconds above 0.")
    return seconds


def _load_plugins(_: click.Context, __: click.Parameter, plugins: tuple[str, ...]) -> None:
    for plugin in plugins:
        load_plugin(plugin)


plugin_option = click.option(
    "--plugin",
    multiple=True,
    callback=_load_plugins,
    expose_value=False,
    metavar="MODULE_OR_FILE",
    help="Load constraint types written in Python.",
)
