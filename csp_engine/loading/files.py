"""A puzzle file, parsed once."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Final

from csp_engine.language import files
from csp_engine.language.parsed import ParsedPuzzle, find
from csp_engine.language.reading.decoding import clean, decode
from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.language.syntax import Literal, Node
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Relation
from csp_engine.model.printing import quote
from csp_engine.model.source import Source, Span
from csp_engine.plugins.registry import Relations
from csp_engine.solving.session import Session

_LINK: Final = re.compile(r"\s*<?(https?://|[\w.-]+\.[a-z]+/p(\.html)?\?)\S*\s*", re.IGNORECASE)


class PuzzleFile:
    """A puzzle parsed once, which gives a session for each set of params."""

    def __init__(self, parsed: ParsedPuzzle) -> None:
        self._parsed = parsed
        self.title = parsed.title
        self.params = frozenset(parsed.params)
        defaults = parsed.file.defaults
        self.required = {name for name in parsed.params if defaults[name] is None}
        self.texts = {name for name in parsed.params if _is_text(defaults[name])}
        self._sent: dict[str, Callable[[], Relation]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels with the files that it includes, and the types that it may call."""
        from csp_engine.plugins.shipping import registered, ship

        parsed = self._parsed
        sent = {name: ship(definition).relation for name, definition in registered().items()}
        return _parsed_again, (parsed.source, parsed.file.included), {"_sent": sent}

    @classmethod
    def open(cls, name: str | os.PathLike[str]) -> PuzzleFile:
        """A file, a bundled puzzle, a link, or standard input for `-`."""
        return (
            cls(ParsedPuzzle(_unlinked(_standard_input()), Path()))
            if name == "-"
            else cls.named(name)
        )

    @classmethod
    def named(cls, name: str | os.PathLike[str]) -> PuzzleFile:
        if is_link(os.fspath(name)):
            return cls.of_text(os.fspath(name), "<link>")
        path = find(name)
        return cls(ParsedPuzzle(_unlinked(files.read(path)), path.parent))

    @classmethod
    def of_text(
        cls,
        text: str,
        name: str = "<text>",
        folder: Path | None = None,
        drafts: dict[str, str] | None = None,
    ) -> PuzzleFile:
        """With no folder, `include` reaches only bundled puzzles and the `drafts`."""
        return cls(ParsedPuzzle(_unlinked(clean(name, text)), folder, None, drafts))

    def check_names(self, names: Iterable[str]) -> None:
        for name in names:
            files.check_param(self._parsed.file, name, None)

    def misnamed(self, keys: Collection[str]) -> str | None:
        """Why the keys of one instance look like a slip, if they do."""
        others = [key for key in keys if key not in self.params and key != "id"]
        if others and self.params.isdisjoint(keys):
            known = (
                f"its params are {_listed(self._parsed.params)}" if self.params else "it has none"
            )
            return f"an instance sets no param of the puzzle, only {_listed(others)}: {known}"
        for name in self._parsed.params:
            for key in others if name not in keys else []:
                if _is_one_slip(str(key).strip().casefold(), name.casefold()):
                    return f"the key `{key}` is no param, and so ignored: did you mean `{name}`?"
        return None

    def session(self, params: Mapping[str, object], deadline: Deadline | None = None) -> Session:
        grounded = self._parsed.ground(params, Relations(deadline, self._sent), deadline)
        return Session(grounded.puzzle, grounded, partial(self.session, params))


def is_link(text: str) -> bool:
    return _LINK.fullmatch(text) is not None and not os.path.exists(text)


def _unlinked(source: Source) -> Source:
    """A text that is only a link stands for its puzzle."""
    if not is_link(source.text):
        return source
    from csp_engine.loading.links import text_of_link

    try:
        return Source("<link>", text_of_link(source.text))
    except PuzzleError as error:
        raise error if source.name == "<link>" else error.locate(Span(source, 0, 1)) from None


def _is_text(default: Node | None) -> bool:
    return isinstance(default, Literal) and isinstance(default.value, str)


def _parsed_again(source: Source, included: list[files.Texts]) -> PuzzleFile:
    return PuzzleFile(ParsedPuzzle(source, None, included))


def read_source(name: str) -> Source:
    """The text of a file, or of standard input for `-`."""
    return _standard_input() if name == "-" else files.read(Path(name))


def _standard_input() -> Source:
    return decode("<stdin>", sys.stdin.buffer.read(MAX_FILE_SIZE + 1))


def _listed(names: list[str]) -> str:
    return ", ".join(map(quote, names[:20])) + (", ..." if len(names) > 20 else "")


def _is_one_slip(a: str, b: str) -> bool:
    """Whether they differ by at most one character, or by two that have changed places."""
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
