"""Whether a file is text or YAML, and the errors for one that is written as the other."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.language.syntax import Statement
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source

SUFFIXES: Final = (".csp", ".yaml", ".yml")
# No statement of the text form has a colon straight after its first word.
_LOOKS_LIKE_YAML: Final = re.compile(r"""---|%YAML|\{|["']?\w+["']?[ \t]*[:\uff1a]""")
_FIRST_LINE: Final = re.compile(r"^[ \t]*([^#\s].*)", re.MULTILINE)
_OPENING: Final = re.compile(r"^([a-z]+)( *:| +[^:\s])", re.MULTILINE)


def is_yaml(source: Source) -> bool:
    name = source.name.lower()
    if name.endswith(SUFFIXES):
        return not name.endswith(".csp")
    first = _FIRST_LINE.search(source.text)
    return first is not None and _LOOKS_LIKE_YAML.match(first[1]) is not None


def parse(source: Source) -> list[Statement]:
    try:
        if is_yaml(source):
            from csp_engine.language.reading.yaml_puzzle import parse_yaml

            return parse_yaml(source)
        from csp_engine.language.reading.parser import parse_text

        return parse_text(source)
    except PuzzleError as error:
        raise _explained(source, error) from None


def fitting_suffix(source: Source) -> str | None:
    """The other notation's, if every line that tells is written in it."""
    own, found = _suffix(source), _suffixes(source.text)
    return found.pop() if len(found) == 1 and own not in found else None


def _suffix(source: Source) -> str:
    return ".yaml" if is_yaml(source) else ".csp"


def _suffixes(text: str) -> set[str]:
    """For the lines that open with a key of a YAML puzzle, or with a keyword of the text form."""
    from csp_engine.language.reading.parse_table import parse_table
    from csp_engine.language.reading.yaml_puzzle import KEYS

    found = set()
    for word, after in set(_OPENING.findall(text)):
        if word in (KEYS if after.endswith(":") else parse_table().fixed):
            found.add(".yaml" if after.endswith(":") else ".csp")
    return found


def _explained(source: Source, error: PuzzleError) -> PuzzleError:
    own, span, suffix = _suffix(source), error.span, fitting_suffix(source)
    read, written = ("YAML", "the text form") if own == ".yaml" else ("the text form", "YAML")
    if suffix is not None:
        message = f"this is written in {written}, but a file of this name is read as {read}"
        return PuzzleError(message, span, f"rename it to end in `{suffix}`")
    if span is None or _suffixes(span.whole_line) <= {own}:
        return error
    example = "under a key, as in `clues: [x > 1]`" if own == ".yaml" else "as in `clue x > 1`"
    message = f"this line is written in {written}, but the file is in {read}"
    return PuzzleError(message, span, f"a file cannot mix the two: write it {example}")
