"""A Pygments lexer for puzzle files. Pygments finds it under the name `csp`."""

from __future__ import annotations

from typing import Any, ClassVar, Final

from pygments.lexer import RegexLexer, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

__all__ = ["PuzzleLexer"]

_DECLARATIONS: Final = (
    *("title", "param", "let", "enum", "var", "hidden", "entities", "circular", "given"),
    *("define", "include", "candidates", "state", "move", "set", "when", "cost", "draw", "say"),
    *("rule", "clue", "prefer", "ask", "minimize", "maximize", "always", "goal", "estimate"),
)
_CONTROL: Final = ("for", "if", "then", "else", "from", "with")
_OPERATORS: Final = ("and", "or", "xor", "not", "implies", "iff", "in", "is", "at", "of")
_NAME: Final = r"[^\W\d]\w*"
_DIGITS: Final = r"[0-9]+(?:_[0-9]+)*"


def _template(closing: str, plain: str) -> list[tuple[Any, ...]]:
    """The inside of an f-string."""
    return [
        (closing, String, "#pop"),
        (r"\{\{|\}\}|\\.", String.Escape),
        (r"\{[^{}\n]*\}", String.Interpol),
        (plain, String),
        (r"$", Text, "#pop") if len(closing) == 1 else (r"[\s\S]", String),
        (r".", String),
    ]


class PuzzleLexer(RegexLexer):
    """A word that opens a statement is a keyword only there, as it is to the parser."""

    name = "csp"
    aliases: ClassVar[list[str]] = ["csp"]
    filenames: ClassVar[list[str]] = ["*.csp"]
    mimetypes: ClassVar[list[str]] = ["text/x-csp"]

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"\s+", Text.Whitespace),
            (r"#.*", Comment.Single),
            (r"(?:hidden|circular|ordered|spare|shared)\b(?![ \t]*:)", Keyword),
            (words(_DECLARATIONS, suffix=r"\b(?![ \t]*:)"), Keyword, "statement"),
            (r"(?=.)", Text, "statement"),
        ],
        "statement": [
            (r"\n", Text.Whitespace, "#pop"),
            (r"\{", Punctuation, "#pop"),
            (r"[^\S\n]+", Text.Whitespace),
            (r"#.*", Comment.Single),
            (r'f"""', String, 'f"""'),
            (r"f'''", String, "f'''"),
            (r'f"', String, 'f"'),
            (r"f'", String, "f'"),
            (r'"""[\s\S]*?(?:"""|\Z)', String),
            (r"'''[\s\S]*?(?:'''|\Z)", String),
            (r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?', String),
            (r"'[^'\\\n]*(?:\\.[^'\\\n]*)*'?", String),
            (rf"{_DIGITS}(?:\.{_DIGITS})?(?:[eE][-+]?[0-9]+)?", Number),
            (
                r"(?:next[ \t]+to|(?:directly[ \t]+)?(?:(?:left|right)[ \t]+of|before|after))\b",
                Operator.Word,
            ),
            (r"drawn[ \t]+as\b|on[ \t]+corners\b", Keyword),
            (words(("true", "false", "none"), suffix=r"\b"), Keyword.Constant),
            (words(_CONTROL, suffix=r"\b"), Keyword),
            (words(_OPERATORS, suffix=r"\b"), Operator.Word),
            (rf"{_NAME}(?=\()", Name.Function),
            (_NAME, Name),
            (r"\.\.|!=|[-+*/%<>=]+", Operator),
            (r"[}()\[\],:.]", Punctuation),
            (r"[^\x00-\x7f]", Name),  # such as a combining accent
        ],
        'f"""': _template('"""', r'[^"\\{}]+'),
        "f'''": _template("'''", r"[^'\\{}]+"),
        'f"': _template('"', r'[^"\\{}\n]+'),
        "f'": _template("'", r"[^'\\{}\n]+"),
    }
