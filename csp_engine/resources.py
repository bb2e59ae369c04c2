"""Where the files that ship with the package are."""

from __future__ import annotations

from pathlib import Path


def folder(name: str) -> Path:
    """The folder `docs`, `grammar` or `puzzles`: in the package, or in a checkout beside it."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return installed if installed.is_dir() else package.parent / name
