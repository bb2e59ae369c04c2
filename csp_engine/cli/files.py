"""Output files, which appear whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from csp_engine.api.loading import PuzzleError


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse a file that cannot or may not be written, before any work is spent on it."""
    if os.path.isdir(path):
        raise PuzzleError(f"`{path}` is a folder", None, "choose another name")
    if os.path.lexists(path) and not overwrite:
        raise PuzzleError(f"`{path}` already exists", None, "choose another name, or add `--force`")
    if not os.path.isdir(path.parent):
        raise PuzzleError(f"cannot write `{path}`: there is no folder `{path.parent}`")


def write_lines(path: Path, lines: Iterable[str], overwrite: bool) -> None:
    """Write a draft beside the file, and give it the file's name once it is whole."""
    draft = path.with_name(f".csp-{os.urandom(8).hex()}.part")
    try:
        stream = draft.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        raise PuzzleError(f"cannot write `{path}`: {error.strerror}") from None
    try:
        with stream:
            stream.writelines(f"{line}\n" for line in lines)
        check_target(path, overwrite)  # the name may have been taken meanwhile
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
