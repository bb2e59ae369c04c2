"""What an editor is told as the author types."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine import resources
from csp_engine.cli.main import commands
from tests.conftest import until
from tests.lsp.conftest import Editor

EINSTEIN = (resources.folder("puzzles") / "einstein.csp").read_text()
SPINS = "var x in 1..2\nclue spins(x)"


def codes(marks):
    return [(each.code, each.range.start.line + 1) for each in marks]


def marked(text, mark, encoding="utf-16-le", size=2):
    start, end = mark.range.start, mark.range.end
    line = text.split("\n")[start.line].encode(encoding)
    return line[size * start.character : size * end.character].decode(encoding)


@pytest.mark.parametrize("label", ["a", "\N{FISH}", "e\u0301\u200b", "a\x0cb"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_error_is_marked_at_its_word(editor, label, end):
    text = f'\ufeff{EINSTEIN}clue "{label}": Germn is fish'.replace("\n", end)
    (error,) = editor.check(text)
    assert marked(text, error) == "Germn" and "did you mean `German`?" in error.message


def test_an_editor_may_count_in_bytes(lsp_extra, tmp_path):
    editor, text = Editor(tmp_path, encodings=["utf-8"]), 'rule "\N{FISH}\xe9": nobody > 1'
    assert marked(text, *editor.check(text), "utf-8", 1) == "nobody"
    editor.quit()


def test_verdicts_and_warnings(editor):
    assert codes(editor.check("# two\nvar x in 1..2")) == [("multiple", 2)]
    assert codes(editor.check("var x in 1..1\nrule 1 < 2"))[:2] == [("warning", 2), ("unique", 1)]
    assert editor.check("") == editor.check("# a comment") == []
    (moves,) = editor.check('include "water-jugs"', "untitled:Untitled-1")
    assert (
        moves.message == f"Solved in {len(csp.load('water-jugs').solve().solutions[0].moves)} moves"
    )
    text = "variables:\n  x: 1..3\nclues:\n  - x > 3\n"
    assert codes(editor.check(text, "puzzle.yaml")) == [("none", 1), ("conflict", 4)]


def test_conflicting_and_redundant_clues_are_marked_on_their_lines(editor):
    verdict, first, second = editor.check(EINSTEIN + "clue Brit is green")
    assert verdict.message == "No solution"
    assert codes([first, second]) == [("conflict", 14), ("conflict", 31)]
    assert second.message == 'Conflicts with "The Brit lives in the red house" (line 14)'
    text = EINSTEIN + "clue German is fish"
    redundant = {("redundant", each.line) for each in csp.loads(text).check().redundant}
    assert set(codes(editor.check(text)[1:])) == redundant >= {("redundant", 31)}


def test_an_included_file_is_read_from_the_folder_and_again_when_saved(editor):
    (editor.folder / "rules.csp").write_text("var x in 1..2\nrule y > 1")
    (error,) = editor.check('title "Top"\ninclude "rules.csp"', "top.csp")
    assert codes([error]) == [("error", 2)] and error.message.startswith("rules.csp:2: ")
    (editor.folder / "rules.csp").write_text("var x in 1..2\nrule x > 1")
    editor.published.clear()
    types, client = editor.types, editor.client
    saved = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(editor.uri("rules.csp")))
    editor.notify(client.text_document_did_save, saved)
    assert codes(editor.marks("top.csp")) == [("unique", 1)]
    closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(editor.uri("top.csp")))
    editor.notify(client.text_document_did_close, closed)
    editor.until(lambda: [p for p in editor.published if p.version is None and not p.diagnostics])


def test_a_runaway_puzzle_blocks_nothing_and_ends_with_the_editor(lsp_extra, tmp_path):
    import psutil

    editor = Editor(tmp_path)

    def spinning():
        editor.write(SPINS)
        (flag,) = editor.until(lambda: list(tmp_path.glob("spinning-*")))
        flag.unlink()
        return int(flag.name.removeprefix("spinning-"))

    first = spinning()
    editor.until(lambda: [p for p in editor.published if codes(p.diagnostics) == [("checking", 1)]])
    assert editor.ask("hover", "ask ab$s(1)", "other.csp") is not None
    assert psutil.pid_exists(first)
    assert codes(editor.check("var x in 1..2\nclue odd(x)")) == [("unique", 1)]
    assert not psutil.pid_exists(first)
    second = spinning()
    editor.quit()
    until(lambda: not psutil.pid_exists(second))


def test_a_limit_is_no_verdict(editor, tmp_path):
    (limit,) = editor.check("var x in 1..2\nclue hoards(x)")
    assert "memory limit of 300 MB" in limit.message and "no verdict" in limit.message
    hasty = Editor(tmp_path, "--timeout", "0.5")
    (limit,) = hasty.check(SPINS)
    assert "time limit of 0.5 s" in limit.message
    hasty.quit()


def test_a_plugin_that_is_installed_but_not_named_is_never_run(editor):
    text, flag = "var x in 1..2\nclue even(x)", editor.folder / "the-installed-plugin-ran"
    (error,) = editor.check(text)
    assert "`--plugin`" in error.message
    assert editor.ask("hover", "ask ev$en(1)") is None and not flag.exists()
    command = [sys.executable, "-m", "csp_engine", "solve", "-"]
    subprocess.run(command, input=text, text=True, cwd=editor.folder, env=editor.environment)
    assert flag.exists()


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    run = CliRunner().invoke(commands, ["lsp"])
    assert run.exit_code == 2 and 'pip install "csp-engine[lsp]"' in run.stderr
