"""The optional dependencies, and the error for one that is missing."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Final

from csp_engine.model.errors import PuzzleError

_MODULES: Final = {
    "dask": ["distributed"],
    "lsp": ["psutil", "pygls"],
    "print": ["typst"],
    "web": ["markdown_it", "nicegui", "psutil", "starlette", "uvicorn", "websockets"],
}


def require_extra(extra: str, use: str, error: type[PuzzleError] = PuzzleError) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        hint = f'install it with `pip install "csp-engine[{extra}]"`'
        raise error(f"{use} needs the `{extra}` extra", None, hint)
