"""Where the files that ship with the package are."""

from __future__ import annotations

from pathlib import Path


def folder(name: str) -> Path:
    """The folder `grammar` or `puzzles`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return installed if installed.is_dir() else package.parent / name
