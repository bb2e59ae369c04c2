"""A file written in one notation and named for the other."""

import pytest

import csp_engine as csp

YAML = "title: A\nvariables:\n  x: 1..3\n"
TEXT = 'var x in 1..3\nclue "large": x > 1\n'


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("a.csp", YAML, 1, "rename it to end in `.yaml`"),
        ("a.yml", TEXT, 2, "rename it to end in `.csp`"),
        ("a.yaml", "var x in 1..3", 1, "rename it to end in `.csp`"),
        ("a.csp", TEXT + "clues:\n  - x > 2", 3, "this line is written in YAML"),
        ("a.yaml", YAML + "clue x > 1", 4, "this line is written in the text form"),
        ("a.csp", "owner: Ann, Bob", 1, "a category goes inside"),
    ],
)
def test_the_error_names_the_cause(tmp_path, name, text, line, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(csp.PuzzleError, match=words) as caught:
        csp.load(tmp_path / name)
    assert caught.value.line == line
