"""The editor's colours, from Pygments, so that the page needs no grammar of its own."""

from __future__ import annotations

from typing import Final

from pygments.lexers.data import YamlLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from csp_engine.lexer import PuzzleLexer
from csp_engine.loading.drafts import Draft

_MOST_CHARACTERS: Final = 100_000  # the rest of a longer text stays plain
_STYLES: Final = (
    (Comment, "comment"),
    (Keyword, "keyword"),
    (Name.Tag, "keyword"),
    (Name.Function, "function"),
    (Operator.Word, "operator"),
    (Number, "number"),
    (String, "string"),
)


def highlights(draft: Draft) -> list[tuple[int, int, str]]:
    """Each coloured stretch's start, end and style. As in JavaScript, an emoji counts as two."""
    text = draft.text[:_MOST_CHARACTERS]
    lexer = YamlLexer() if draft.is_yaml else PuzzleLexer()
    found = []
    index = unit = 0
    for start, token, value in lexer.get_tokens_unprocessed(f"{text}\n"):
        style = next((style for kind, style in _STYLES if token in kind), None)
        if style is not None and value and start >= index:
            unit += _units(text[index:start])
            index = start
            found.append((unit, unit + _units(text[start : start + len(value)]), style))
    return found


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
