"""Programs written against a release keep working: `surface.txt` may only grow."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import csp_engine as csp
from csp_engine import hanoi
from tests.compatibility import surface


@pytest.fixture(scope="module")
def facts():
    return surface.surface()


def test_nothing_released_is_gone(facts):
    assert sorted(surface.snapshot() - facts) == []


def test_nothing_becomes_public_unnoticed(facts):
    hint = "make it private, or run `python -m tests.compatibility.surface`"
    assert sorted(facts - surface.snapshot()) == [], hint


def test_inherited_attributes_are_seen(facts):
    assert "verdict" not in vars(csp.Check)
    assert "python csp_engine.Check.verdict" in facts


def test_instances_have_the_attributes_listed_for_them():
    generated = csp.load("knights-and-knaves-generator").generate()
    for instance in generated, csp.LimitError("time"), csp.PuzzleError(""), hanoi.Towers(1):
        assert set(surface.ATTRIBUTES[type(instance).__name__]) <= set(vars(instance))


def test_each_name_is_what_a_type_checker_is_told():
    tree = ast.parse(Path(csp.__file__).read_text("utf-8"))
    told = {
        alias.name: getattr(import_module(node.module), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("csp_engine")
        for alias in node.names
    }
    assert {name: getattr(csp, name) for name in [*csp.__all__, "__version__"]} == told
