"""Tables, boards and lists as people keep them give what the clean form gives."""

import csv
import io
import json
from pathlib import Path

import pytest

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
TOP_ROW = [5, 3, 4, 6, 7, 8, 9, 1, 2]
STOCK = [["name", "weight", "price"], ["tent, large", "12", "4.5"], ["Ørn", "3", ""]]
STOCK_READ = [
    {"name": "tent, large", "weight": 12, "price": 4.5},
    {"name": "Ørn", "weight": 3, "price": None},
]


def saved(rows, separator=",", end="\n", encoding="utf-8", above=(), below=(), **options):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=end, **options)
    writer.writerows([*above, *rows, *below])
    return text.getvalue().encode(encoding)


def ways_to_save(width):
    empty = [""] * width
    return [
        {},
        {"separator": ";"},
        {"separator": "\t", "encoding": "utf-16"},
        {"separator": "|"},
        {"end": "\r\n", "encoding": "utf-8-sig"},
        {"end": "\r"},
        {"quoting": csv.QUOTE_ALL},
        {"above": [["Made in March"], []]},
        {"above": [["Made in March", *empty[1:]], empty], "separator": ";"},
        {"above": [["sep=;"]], "separator": ";"},
        {"below": [empty, empty, []]},
    ]


@pytest.fixture
def read(csp):
    """The param `data`, from a file of this content."""

    def read(content, name="t.csv", mark=""):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        run = csp(
            "solve", "-", "--json", "--data", f"data={name}{mark}", text="param data\nask data"
        )
        return json.loads(run.stdout)["solutions"][0]["answers"][0] if run.stdout else run.stderr

    return read


def top_rows(run):
    assert (run.exit_code, run.stderr) == (0, "")
    return [
        json.loads(line)["solutions"][0]["values"]["digit"][0] for line in run.stdout.splitlines()
    ]


@pytest.mark.parametrize("way", ways_to_save(3))
def test_a_table_is_a_list_of_maps(read, way):
    assert read(saved(STOCK, **way)) == STOCK_READ


@pytest.mark.parametrize("blank", ["", "0", "."])
@pytest.mark.parametrize("way", ways_to_save(9))
def test_a_board_is_a_grid(csp, way, blank):
    Path("b.csv").write_bytes(saved([[c.replace(".", blank) for c in row] for row in ROWS], **way))
    assert top_rows(csp("solve", "sudoku", "--json", "--data", "givens=b.csv")) == [TOP_ROW]


def test_an_empty_row_of_a_board_stays(read, csp):
    assert read("1,,\n,,\n,,2\n") == [[1, None, None], [None] * 3, [None, None, 2]]
    assert read("1,\n,\n,2\n") == [[1, None], [None, None], [None, 2]]
    run = csp("count", "-", "--data", "g=t.csv", text="param g")
    assert "empty rows and columns are read as part of the grid" in run.stderr


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a;b\n4,5;1.234.567\n", [{"a": 4.5, "b": 1234567}]),
        ('a,b\n"1,234.50",\u22122\n', [{"a": 1234.5, "b": -2}]),
        ("a,b,c\n007,TRUE,1.250\n", [{"a": "007", "b": True, "c": 1.25}]),
        (",a,b\nx,1,2\n", [{"index": "x", "a": 1, "b": 2}]),
        ("a,b\n\uff14\uff0e\uff15,NaN\n", [{"a": 4.5, "b": None}]),
        ("a,b,\n1\n", [{"a": 1, "b": None}]),
        ("weight\n1\n\n2\n", [{"weight": 1}, {"weight": 2}]),
        ("a,b\nb,a\n", [["a", "b"], ["b", "a"]]),
        ("#,1\n2,#\n", [["#", 1], [2, "#"]]),
    ],
)
def test_cells_and_headers(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,pet\nAnn,dog\n", "t.csv:1: cannot tell whether this row is a header"),
        ("name,2023\nAnn,4\n", "t.csv:header"),
        ("a;b\n1;2\n1,234;3\n", "t.csv:3: `1,234` may be a whole number or a decimal"),
        ("a,b\n1,2\n3,4,5\n", "t.csv:3: `5` stands under no heading"),
        ("1,2\n3\n", "t.csv:2: this row has 1 cells"),
        ("", "no rows"),
        (b"a,b\n\xe9,1\n", "not valid UTF-8"),
    ],
)
def test_what_is_unclear_is_refused(read, text, words):
    assert words in read(text)


def test_a_header_can_be_stated(read):
    text = "name,pet\nAnn,dog\n"
    assert read(text, mark=":header") == [{"name": "Ann", "pet": "dog"}]
    assert read(text, mark=":no-header") == [["name", "pet"], ["Ann", "dog"]]
    assert "two columns are called `a`" in read("a,a\n1,2\n", mark=":header")


def test_other_files_give_their_value_or_their_text(read):
    assert read("[1, 2.5]", "v.json") == read("- 1\n- 2.5", "v.yaml") == [1, 2.5]
    assert read("# . #\n", "v.txt") == "# . #\n"


def test_data_is_repeated_and_a_path_as_written_wins(csp):
    Path("a=b").write_text("a: 1")
    Path("b.json").write_text("2")
    run = csp(
        "solve", "-", "--data", "a=b", "--data", "b=b.json", text="param a\nparam b\nask a + b"
    )
    assert run.stdout == "a + b: 3\n"


@pytest.mark.parametrize("option", ["--data", "--each"])
def test_a_file_of_one_param_needs_its_name(csp, option):
    Path("s.sdm").write_text(LINE)
    assert f"`{option} NAME=s.sdm`" in csp("solve", "sudoku", option, "s.sdm").stderr


BOXED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS]
BOARDS = {
    "comments.sdk": ["#AAnn 2", "#D 12 May", *ROWS],
    "sections.sdk": ["[Puzzle]", *ROWS, "[State]", *ROWS],
    "titled.sdk": ["Grid 01", "", *ROWS],
    "ruled.ss": [*BOXED[:3], "-" * 11, *BOXED[3:6], "---+---+---", *BOXED[6:], "", "I0503"],
    "framed.ss": ["*-----------*", *[f"|{row}|".replace(".", "X") for row in BOXED], "*---*"],
    "plain.txt": [" ".join(row) for row in ROWS],
}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", BOARDS)
def test_a_sudoku_file(csp, name, end):
    Path(name).write_bytes(end.join(BOARDS[name]).encode())
    assert top_rows(csp("solve", "sudoku", "--json", "--data", f"givens={name}")) == [TOP_ROW]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_list_of_sudokus(csp, jobs):
    lines = ["My best puzzles", "# 2 of them", LINE, "", LINE.replace(".", "0") + "  ED=1.2"]
    Path("s.sdm").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    run = csp("solve", "sudoku", "--json", "--each", "givens=s.sdm", "--jobs", jobs)
    assert top_rows(run) == [TOP_ROW] * 2


@pytest.mark.parametrize("way", ways_to_save(3))
def test_an_instance_for_each_row(csp, way):
    rows = [["id", "n", "note"], ["a", "4", "1,234"], ["", "", ""], ["7", "6", ""]]
    Path("e.csv").write_bytes(saved(rows, **way))
    run = csp("count", "queens", "--each", "e.csv")
    assert (run.stdout, run.stderr) == ("a: 2\n7: 4\n", "")


def test_a_bad_row_stops_no_other(csp):
    Path("e.csv").write_text("n\n4\n5,5\n6\n")
    run = csp("count", "queens", "--each", "e.csv")
    assert (run.stdout, run.exit_code) == ("line 2: 2\nline 3: error\nline 4: 4\n", 2)


def test_rows_that_may_be_no_data_are_named(csp):
    Path("e.csv").write_text("id,n\na,4\nnote,\nTotal,4\n")
    assert (
        "e.csv:3: this row has no value for `n`" in csp("count", "queens", "--each", "e.csv").stderr
    )
    run = csp("count", "-", "--data", "a=e.csv", text="param a")
    assert "e.csv:4: the row `Total` is read as data" in run.stderr


def test_json_lines_are_read_under_any_name(csp):
    Path("e.csv").write_text('{"n": 4}')
    assert csp("count", "queens", "--each", "e.csv").stdout == "line 1: 2\n"


ZEROS = "0" + LINE[1:].replace(".", "0")
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


@pytest.mark.parametrize(
    "board", [LINE, ZEROS, LINE.replace(".", "0"), " ".join(ROWS), SOLVED[:9] + ".." + SOLVED[11:]]
)
def test_a_board_needs_no_quotes(csp, board):
    assert top_rows(csp("solve", "sudoku", "--json", "--set", f"givens={board}")) == [TOP_ROW]
    Path("e.csv").write_text(f"givens\n{board}\n")
    assert top_rows(csp("solve", "sudoku", "--json", "--each", "e.csv")) == [TOP_ROW]


def test_an_expression_stays_one_where_the_puzzle_takes_it(csp):
    run = csp(
        "solve",
        "-",
        "--set",
        "a=000000001",
        "--set",
        "b=Ann Lee",
        "--json",
        text='param a = "x"\nparam b = "y"\nask (a, b)',
    )
    assert json.loads(run.stdout)["solutions"][0]["answers"] == [[1, "Ann Lee"]]
    assert csp("count", "queens", "--set", "n=8 8").exit_code == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"Size": 4, "id": 1}', "only `Size`: its params are `size`, `depth`"),
        ('{"size": 4, "detph": 2}', "`detph` is no param, and so ignored: did you mean `depth`?"),
        ('{"size": 4, "depths": 2}', "did you mean `depth`?"),
        ('{"size": 4, "depth": 2, "depths": 2, "note": 1}', ""),
        ('{"id": 1}', ""),
    ],
)
def test_a_key_that_may_be_a_slip_is_named_once(csp, line, words):
    Path("p.csp").write_text("param size = 1\nparam depth = 1")
    run = csp("count", "p.csp", "--each", "-", text=f"{line}\n{line}")
    assert run.exit_code == 0 and words in run.stderr
    assert run.stderr.count("warning") == bool(words)


@pytest.mark.parametrize(
    ("scalar", "value", "warns"),
    [
        *[(text, text, True) for text in (".5", "5.", "0x10", "0o7", "1_0", "1e3", ".inf")],
        *[(text, text, False) for text in ("007", "1:30", "no", "None", "1_", "53..7")],
        ("none", None, True),
        ("null", None, False),
        ("1_000", 1000, False),
        ("'.5'", ".5", False),
    ],
)
def test_yaml_warns_where_other_readers_differ(csp, scalar, value, warns):
    Path("d.yaml").write_text(f"a: {scalar}")
    run = csp("solve", "-", "--data", "d.yaml", "--json", text="param a\nask a")
    assert json.loads(run.stdout)["solutions"][0]["answers"] == [value]
    assert (f"d.yaml:1:4: `{scalar}` is read as" in run.stderr) == warns


def test_a_yaml_puzzle_warns_too(csp):
    assert "`.5` is read as text" in csp("count", "-", text="params: {a: .5}").stderr


@pytest.mark.parametrize(
    "command",
    [
        "solve einstein --svg x.pdf",
        "solve einstein --blank --svg x.PNG",
        "hanoi --disks 2 --svg x.gif",
        "explain einstein --html x.svg",
        "generate zebra-generator --out x.json",
    ],
)
def test_no_file_is_written_under_the_name_of_another_format(csp, command):
    run = csp(*command.split())
    assert (run.exit_code, list(Path().iterdir())) == (2, [])
    assert "would hold" in run.stderr
