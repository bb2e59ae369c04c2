"""`--svg`, and its siblings `--pdf` and `--png`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import click

from csp_engine.cli.files import write_bytes

_FORMATS: Final = ("svg", "pdf", "png")


def picture_options(what: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        for name in reversed(_FORMATS):
            help_ = f"Also draw {what}." if name == "svg" else f"As --svg, but in {name.upper()}."
            path = click.Path(path_type=Path, readable=False)
            command = click.option(f"--{name}", type=path, metavar="FILE", help=help_)(command)
        return command

    return decorate


def take_pictures(options: dict[str, Any]) -> dict[str, Path]:
    """Removes them from a command's options, and gives each path by its format's suffix."""
    paths = {f".{name}": path for name in _FORMATS if (path := options.pop(name)) is not None}
    if paths.keys() - {".svg"}:
        from csp_engine.publishing.typesetting import check_installed

        check_installed()
    return paths


def write_picture(path: Path, suffix: str, svg: str, overwrite: bool) -> None:
    if suffix == ".svg":
        data = f"{svg}\n".encode()
    else:
        from csp_engine.publishing.typesetting import converted

        data = converted(svg, suffix[1:])
    write_bytes(path, [data], overwrite)
