"""The comments that stand by a statement in its file."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.model.source import Source, Span

KIND: Final = "# Kind: "  # in a bundled puzzle's opening comment
_AFTER: Final = re.compile(r"[ \t]+(#.*)")


def opening_comment(source: Source) -> list[str]:
    lines: list[str] = []
    for line in source.text.split("\n"):
        if not line.startswith("#") or line.startswith(KIND):
            break
        lines.append(line)
    return lines


def commented(lines: list[str], span: Span) -> list[str]:
    """A statement's lines, with the comments straight above it and at its end."""
    text, above = span.source.text, list[str]()
    start = text.rfind("\n", 0, span.start) + 1
    is_first = text[start : span.start].strip(" \t-") == ""
    while is_first and start > 0:
        earlier = text.rfind("\n", 0, start - 1) + 1
        line = text[earlier : start - 1].strip()
        if not line.startswith("#") or line.startswith(KIND):
            break
        above.insert(0, line)
        start = earlier
    after = _AFTER.match(text, span.end)
    last = [f"{line}  {after[1]}" if after else line for line in lines[-1:]]
    return (above if start > 0 else []) + lines[:-1] + last
