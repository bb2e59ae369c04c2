"""Output files, which appear whole or not at all."""

from __future__ import annotations

import errno
import os
import re
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from csp_engine.model.errors import PuzzleError

_DISK_FAULTS: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)  # the rest are bad names
_FORMATS: Final = (
    "pdf|e?ps|png|jpe?g|gif|bmp|tiff?|webp|avif|ico|svgz?|gz|zip|mp4|docx?|odt|rtf|xlsx?|pptx?"
    "|csv|jsonl?|ya?ml|csp|mzn|graphml|dot"
)
_ENDINGS: Final = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def check_format(path: Path, suffix: str) -> None:
    """Refuse a name that promises another format than the one with this suffix."""
    named = path.suffix.lower()
    if named != suffix and re.fullmatch(_FORMATS, named[1:]):
        message = f"`{path}` would hold {suffix[1:].upper()}, not {named[1:].upper()}"
        raise PuzzleError(message, None, f"name it `{path.with_suffix(suffix)}`")


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse a file that cannot or may not be written, before any work is spent on it."""
    if os.path.isdir(path):
        raise PuzzleError(f"`{path}` is a folder", None, "choose another name")
    if os.path.lexists(path) and not overwrite:
        raise PuzzleError(f"`{path}` already exists", None, "choose another name, or add `--force`")
    if not os.path.isdir(path.parent):
        raise PuzzleError(f"cannot write `{path}`: there is no folder `{path.parent}`")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritten(path, error) from None


def _unwritten(path: Path, error: OSError) -> Exception:
    message = f"cannot write `{path}`: {error.strerror}"
    return (OSError if error.errno in _DISK_FAULTS else PuzzleError)(message)


def write_lines(path: Path, lines: Iterable[str], overwrite: bool) -> None:
    write_bytes(path, (f"{line}\n".encode() for line in lines), overwrite)


def write_bytes(path: Path, chunks: Iterable[bytes], overwrite: bool) -> None:
    """Write a draft beside the file, and give it the file's name once it is whole."""
    draft = path.with_name(f".csp-{os.urandom(8).hex()}.part")
    with _removing(draft):
        try:
            with draft.open("xb") as stream:
                stream.writelines(chunks)
            check_target(path, overwrite)  # the name may have been taken meanwhile
            draft.replace(path)
        except OSError as error:
            raise _unwritten(path, error) from None


@contextmanager
def _removing(draft: Path) -> Iterator[None]:
    """The draft is gone after the block, even if a signal ends the process in it."""

    def remove() -> None:
        with suppress(OSError):
            draft.unlink()

    def remove_and_end(number: int, _: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    is_main = threading.current_thread() is threading.main_thread()
    fatal = [each for each in _ENDINGS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, remove_and_end)
        yield
    finally:
        remove()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
