"""Completion, hover, definitions and colours, for a place in a document."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Final

from lsprotocol import types
from lsprotocol.types import CompletionItem, CompletionItemKind, MarkupContent, MarkupKind

from csp_engine.editing.highlighting import STYLES, highlights
from csp_engine.language.files import puzzle_files
from csp_engine.language.reading.parse_table import RESERVED
from csp_engine.loading.library import bundled_paths
from csp_engine.lsp import reference
from csp_engine.lsp.documents import Document
from csp_engine.lsp.outline import Declaration, Outline
from csp_engine.lsp.reference import Topic

TOKEN_TYPES: Final = list(dict.fromkeys(style for _, style in STYLES))

_MOST_LINES: Final = 12
_STRING: Final = r""""[^"\n]*"|'[^'\n]*'"""
_KINDS: Final = {
    "category": CompletionItemKind.Enum,
    "enum": CompletionItemKind.Enum,
    "function": CompletionItemKind.Function,
    "item": CompletionItemKind.EnumMember,
    "mark": CompletionItemKind.Function,
    "param": CompletionItemKind.Constant,
    "plugin": CompletionItemKind.Function,
    "statement": CompletionItemKind.Keyword,
}


class Cursor:
    def __init__(self, document: Document, position: types.Position) -> None:
        self._document = document
        self._offset = offset = document.offset(position)
        text = document.draft.text
        self._before = text[text.rfind("\n", 0, offset) + 1 : offset]
        self._after = text[offset:].partition("\n")[0]
        self._outline = Outline(document.draft, offset)

    def completions(self) -> list[CompletionItem]:
        code = re.sub(_STRING, "", self._before)
        if "#" in code:
            return []
        draft = self._document.draft
        if draft.is_yaml and re.fullmatch(r"\w*", code):
            return _listed(reference.yaml_keys())
        if re.fullmatch(r"""\s*include:?\s+["'][^"']*""", self._before):
            own = [] if draft.folder is None else puzzle_files(draft.folder)
            names = [*own, *(path.stem for path in bundled_paths())]
            return [CompletionItem(name, kind=CompletionItemKind.File) for name in names]
        # YAML's own quotes may hold a whole expression.
        is_quoted = '"' in code and not (draft.is_yaml and re.search(r'[-:]\s+"', code))
        found = [
            _offered(each, is_quoted)
            for each in self._outline.visible().values()
            if not is_quoted or each.kind == "item" or "{" in code.rpartition('"')[2]
        ]
        topics = {} if is_quoted else reference.functions()
        if re.search(r"(^|\{)\s*\w*$", code) and not (is_quoted or draft.is_yaml):
            topics = topics | reference.statements()
        defined = {each.label for each in found if each.kind == CompletionItemKind.Function}
        return found + [each for each in _listed(topics) if each.label not in defined]

    def hover(self) -> types.Hover | None:
        word, is_call, opens_line = self._word()
        topics = reference.statements() if opens_line and not is_call else {}
        if self._document.draft.is_yaml:
            topics = reference.yaml_keys() if re.fullmatch(r"\w*", self._before) else {}
        declared = self._declaration()
        if word in topics and not (declared and re.match(r"\w*\s*:", self._after)):
            return types.Hover(_told(topics[word]))
        if declared is not None:
            return types.Hover(_quoted(declared))
        topic = reference.functions().get(word) if is_call else None
        return None if topic is None else types.Hover(_told(topic))

    def definition(self) -> tuple[str, tuple[int, int, int]] | None:
        """The file's name, and a line, a column and a length in it."""
        if declared := self._declaration():
            span = declared.span
            return span.source.name, (span.line, span.column, span.end - span.start)
        for span, path in self._outline.includes:
            if span.start <= self._offset <= span.end:
                return path, (1, 1, 0)
        return None

    def _word(self) -> tuple[str, bool, bool]:
        """With whether it is called, and whether it opens its line."""
        start, rest = re.split(r"\W", self._before)[-1], re.split(r"\W", self._after)[0]
        is_call = self._after[len(rest) :].startswith("(")
        return start + rest, is_call, self._before.strip() == start

    def _declaration(self) -> Declaration | None:
        if "#" in re.sub(_STRING, "", self._before):
            return None
        visible, (word, is_call, _) = self._outline.visible(), self._word()
        for string in re.finditer(_STRING, self._before + self._after):
            item = visible.get((string[0][1:-1], False))
            if string.start() <= len(self._before) < string.end() and item and item.kind == "item":
                return item
        return visible.get((word, is_call))


def _listed(topics: dict[str, Topic]) -> list[CompletionItem]:
    return [
        CompletionItem(
            name,
            kind=_KINDS[topic.kind],
            detail=topic.forms[0],
            documentation=_told(topic),
            sort_text=f"2{name}",
        )
        for name, topic in topics.items()
    ]


def _offered(declared: Declaration, is_quoted: bool) -> CompletionItem:
    name = declared.name
    is_bare = is_quoted or (name.isidentifier() and name not in RESERVED)
    return CompletionItem(
        name,
        kind=_KINDS.get(declared.kind, CompletionItemKind.Variable),
        detail=declared.kind,
        insert_text=name if is_bare else json.dumps(name, ensure_ascii=False),
        sort_text=f"1{name}",
    )


def _told(topic: Topic) -> MarkupContent:
    return MarkupContent(MarkupKind.Markdown, "\n\n".join(topic.meanings))


def _quoted(declared: Declaration) -> MarkupContent:
    """Its declaration under the comment above that, in a fence that neither can close."""
    whole = declared.whole
    above = whole.source.text[: whole.start].split("\n")
    comment: list[str] = []
    while not above[-1].strip() and above[:-1] and above[-2].lstrip().startswith("#"):
        comment.insert(0, above.pop(-2).strip())
    lines = whole.text.split("\n")
    lines[_MOST_LINES:] = ["\u2026"] * (len(lines) > _MOST_LINES)
    text = "\n".join([*comment[-_MOST_LINES:], *lines])
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    place = f"# {declared.kind}, in {Path(whole.source.name).name}".replace("`", "'")
    return MarkupContent(MarkupKind.Markdown, f"{fence}csp\n{place}\n{text}\n{fence}")


def semantic_tokens(document: Document) -> types.SemanticTokens:
    """Each lies on one line, and is placed from the one before."""
    data: list[int] = []
    last = types.Position(0, 0)
    for start, end, style in highlights(document.draft):
        for part in re.finditer(r"[^\n]+", document.draft.text[start:end]):
            first, past = (document.position(start + offset) for offset in part.span())
            column = first.character - (last.character if first.line == last.line else 0)
            length = past.character - first.character
            data += [first.line - last.line, column, length, TOKEN_TYPES.index(style), 0]
            last = first
    return types.SemanticTokens(data)
