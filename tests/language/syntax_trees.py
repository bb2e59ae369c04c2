"""Syntax trees in forms that tests can compare."""

import pytest

from csp_engine.language import syntax
from csp_engine.language.reading.decoding import clean
from csp_engine.language.reading.parser import parse_text
from csp_engine.model.errors import PuzzleError


def shape(tree):
    """A tree without its positions and parentheses. A word and its quoted form are one."""
    if isinstance(tree, list):
        return [shape(entry) for entry in tree]
    if isinstance(tree, syntax.Name):
        return tree.name
    if isinstance(tree, syntax.Literal):
        return tree.value
    if type(tree).__module__ != syntax.__name__:
        return tree
    names = [n for n in dir(tree) if n[0] != "_" and n not in ("span", "grouped", "depth")]
    return {name: shape(getattr(tree, name)) for name in names}


def text_shape(text):
    return shape(parse_text(clean("p.csp", text)))


def refusal(read, text, name="p"):
    """The message with which a reader refuses a text."""
    with pytest.raises(PuzzleError) as caught:
        read(clean(name, text))
    return str(caught.value)
