"""`csp link`, `csp book` and `csp play`, and pictures as PDF and PNG."""

import json
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from pypdf import PdfReader

LINK = "https://puzz.link/p?slither/3/3/j327d"
SMALL = ("generate", "sudoku-generator", "--set", "box=2")
TITLED = 'title "{}"\nvar x in 1..2\nclue "{}": x = 2\n'
printing = pytest.mark.skipif(not find_spec("typst"), reason="the `print` extra is not installed")


def pages_of(name):
    return [" ".join(page.extract_text().split()) for page in PdfReader(name).pages]


def test_a_link_stands_for_a_puzzle(csp):
    assert csp("count", LINK).stdout == csp("count", "-", text=f"{LINK}\n").stdout == "1\n"
    assert csp("explain", LINK, "--hint").exit_code == 0
    assert csp("new", "mine", "--from", LINK).exit_code == 0
    assert Path("mine.csp").read_text().startswith('include "slitherlink" with grid =')
    assert json.loads(csp("link", "mine.csp", "--json").stdout)["link"] == LINK
    cut = csp("solve", LINK[:-2])
    assert (cut.exit_code, cut.stdout) == (2, "")
    assert "cut off" in cut.stderr


@printing
def test_a_book_has_rules_once_numbered_blanks_and_solutions_last(csp):
    csp(*SMALL, "--count", "3", "--difficulty", "easy", "--out", "made/here")
    made = csp("book", "made/here", "einstein", LINK, "--out", "b.pdf", "--title", "For Ann")
    assert made.exit_code == 0
    title, *middle, last = pages_of("b.pdf")
    blanks = " ".join(middle)
    assert "For Ann" in title
    assert all(f"{number} easy" in blanks for number in (1, 2, 3))
    assert blanks.count("Sudoku") == 1
    assert "The Brit lives in the red house" in blanks
    assert "fish? German" not in blanks
    assert "Solutions" in last
    assert "fish? German" in last
    assert not any(page.images for page in PdfReader("b.pdf").pages)


@printing
def test_paper_and_puzzles_a_page(csp):
    csp(*SMALL, "--count", "8", "--out", "made")
    for per_page, pages in [(1, 8), (4, 2)]:
        options = "--per-page", str(per_page), "--paper", "letter", "--force"
        csp("book", "made", "--out", "b.pdf", *options)
        assert len(pages_of("b.pdf")) == 1 + pages + 1
    assert list(PdfReader("b.pdf").pages[0].mediabox) == [0, 0, 612, 792]


@printing
@pytest.mark.parametrize("text", ["#panic() *a* $x$ <b> @c // d", "挪威人住在第一间"])
def test_users_text_stays_text(text, csp):
    fonts = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])
    if not (text.isascii() or fonts):
        pytest.skip("there is no font for Chinese")
    Path("p.csp").write_text(TITLED.format(text, text), "utf-8")
    assert csp("book", "p.csp", "--out", "b.pdf", "--title", text).exit_code == 0
    assert pages_of("b.pdf")[1].count(text) == 2


@printing
def test_no_book_is_written_from_bad_input(csp):
    Path("odd.csp").write_text(TITLED.format("\U0010fff0", "a"), "utf-8")
    Path("none.csp").write_text("var x in 1..2\nclue x > 2")
    Path("empty").mkdir()
    causes = {"odd.csp": "no font", "none.csp": "no solution", "empty": "no puzzle files"}
    for name, cause in causes.items():
        refused = csp("book", "sudoku", name, "--out", "b.pdf")
        assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr
    assert csp("book", "sudoku", "--out", "b.pdf", "--timeout", "1e-9").exit_code == 3
    assert not Path("b.pdf").exists()


@pytest.mark.parametrize(
    ("command", "name"), [pytest.param("book", "b.pdf", marks=printing), ("play", "p.html")]
)
def test_a_file_is_replaced_only_when_asked(command, name, csp):
    Path(name).write_text("precious")
    assert csp(command, LINK, "--out", name).exit_code == 2
    assert Path(name).read_text() == "precious"
    assert csp(command, LINK, "--out", name, "--force").exit_code == 0
    assert Path(name).read_bytes().startswith((b"%PDF", b"<!doctype html>"))


@printing
def test_pictures_in_three_formats(csp):
    csp("solve", "einstein", "--pdf", "e.pdf", "--png", "e.png")
    assert "Norwegian" in pages_of("e.pdf")[0]
    assert Path("e.png").read_bytes().startswith(b"\x89PNG")
    csp(*SMALL, "--count", "2", "--out", "a/b", "--svg", "c/d")
    csp("solve", "a/b/sudoku-2.csp", "--blank", "--svg", "blank.svg")
    assert Path("c/d/sudoku-2.svg").read_text() == Path("blank.svg").read_text()
