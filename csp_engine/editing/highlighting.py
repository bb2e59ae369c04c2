"""Colours, from Pygments, so that neither the page nor an editor needs a grammar of its own."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from pygments.lexers.data import YamlLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from csp_engine.lexer import PuzzleLexer
from csp_engine.loading.drafts import Draft

_MOST_CHARACTERS: Final = 100_000  # the rest of a longer text stays plain
STYLES: Final = (
    (Comment, "comment"),
    (Keyword, "keyword"),
    (Name.Tag, "keyword"),
    (Name.Function, "function"),
    (Operator.Word, "operator"),
    (Number, "number"),
    (String, "string"),
)


def highlights(draft: Draft) -> Iterator[tuple[int, int, str]]:
    """Each coloured stretch's start, end and style, in order."""
    text = draft.text[:_MOST_CHARACTERS]
    lexer = YamlLexer() if draft.is_yaml else PuzzleLexer()
    reached = 0
    for start, token, value in lexer.get_tokens_unprocessed(f"{text}\n"):
        style = next((style for kind, style in STYLES if token in kind), None)
        end = min(start + len(value), len(text))
        if style is not None and reached <= start < end:
            reached = end
            yield start, end, style
