"""Runs the examples of README.md and of every page in docs/.

Each page runs from top to bottom in an empty folder. A fence's first word says what happens:

    csp, yaml   A whole puzzle: it is saved, and must load. With the word `error` it must not.
    python      It runs, in a namespace that the page's blocks share. If the next block is
                `output`, that is what it must print.
    console     Each `$ csp ...` line runs in this process, and must print the lines below it,
                standard error included. It must exit with 0, unless `$ echo $?` follows it.
    sh, text    Not run. Nor are `lua` and `toml`.

`file=NAME` after the first word saves a block under that name, for later ones to use. Python,
`json` and `jsonl` blocks with a name are only saved, as is any block with the word `data`.
In expected output, `...` stands for any text, of any number of lines.
"""

import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.model.functions.table import FUNCTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
NOT_RUN = ("lua", "sh", "text", "toml")


@dataclass
class Block:
    place: str
    kind: str
    words: list[str]
    text: str

    @property
    def file(self):
        return next((word[5:] for word in self.words if word.startswith("file=")), None)


def blocks_of(name, text):
    for fence in FENCE.finditer(text):
        kind, *words = fence[1].split() or [""]
        line = text.count("\n", 0, fence.start()) + 1
        yield Block(f"{name}:{line}", kind, words, fence[2])


def compare(printed, expected, place):
    pattern = ".*".join(map(re.escape, expected.rstrip().split("...")))
    if not re.fullmatch(pattern, printed.rstrip(), re.DOTALL):
        pytest.fail(f"{place} shows\n{expected}\nbut this is printed:\n{printed}", pytrace=False)


def load_puzzle(block):
    path = Path(block.file or f"puzzle.{block.kind}")
    path.write_text(block.text, "utf-8")
    if "error" in block.words:
        with pytest.raises(csp.PuzzleError):
            csp.load(path)
    else:
        assert csp.load(path).warnings == [], block.place


def run_console(block):
    before, *steps = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert not before, f"{block.place} must open with a command"
    status = 0
    for step in steps:
        line, _, expected = step.partition("\n")
        if line == "echo $?":
            compare(str(status), expected, block.place)
            status = 0
            continue
        assert status == 0, f"{block.place}: a command exits with {status}"
        program, *arguments = shlex.split(line, comments=True)
        assert program == "csp", f"{block.place}: only `csp` can be run; use an `sh` block"
        run = CliRunner().invoke(commands, arguments, catch_exceptions=False)
        compare(run.output, expected, f"{block.place} (`{line}`)")
        status = run.exit_code
    assert status == 0, f"{block.place}: a command exits with {status}"


def run_page(name, text, capsys):
    namespace = {"__name__": "__main__"}
    printed = ""
    for block in blocks_of(name, text):
        if block.kind in ("csp", "yaml") and "data" not in block.words:
            load_puzzle(block)
        elif block.file:
            Path(block.file).write_text(block.text, "utf-8")
        elif block.kind == "python":
            capsys.readouterr()
            exec(compile(block.text, block.place, "exec"), namespace)
            printed = capsys.readouterr().out
        elif block.kind == "output":
            compare(printed, block.text, block.place)
        elif block.kind == "console":
            run_console(block)
        else:
            assert block.kind in NOT_RUN, f"{block.place}: say what kind of block this is"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work(page, capsys):
    run_page(page.name, page.read_text("utf-8"), capsys)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_references_leave_nothing_out():
    options = [o for each in commands.commands.values() for p in each.params for o in p.opts]
    methods = [name for name in vars(csp.Model) if not name.startswith("_")]
    wanted = {
        "language.md": [f"{name}(" for name in [*BUILT_IN, *FUNCTIONS]],
        "commands.md": [*commands.commands, *(o for o in options if o.startswith("--"))],
        "python.md": [*csp.__all__, *methods],
    }
    for page, names in wanted.items():
        text = (ROOT / "docs" / page).read_text("utf-8")
        assert [name for name in names if name not in text] == [], page


@pytest.mark.parametrize(
    "text",
    [
        "```console\n$ csp count queens --set n=4\n3\n```",
        "```console\n$ csp solve queens --set n=3\n...No solution.\n```",
        "```python\nprint(1)\n```\n```output\n2\n```",
        "```csp\nvar x in\n```",
        "```csp error\nvar x in 1..2\n```",
        "```\nvar x in 1..2\n```",
    ],
)
def test_a_wrong_example_is_caught(text, capsys):
    with pytest.raises((AssertionError, pytest.fail.Exception, csp.PuzzleError)):
        run_page("page", text, capsys)
