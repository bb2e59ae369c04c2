"""For each reader: the command that reaches it, sound inputs to start from, and its words."""

import ast
import json
import re
from itertools import cycle
from pathlib import Path
from textwrap import dedent

CHECKOUT = Path(__file__).resolve().parents[2]
SEEDS = Path(__file__).resolve().parent / "seeds"

_YAML_WORDS = [
    *["&a ", "*a", "<<: ", "!!set ", "!!int ", "!x ", "? ", "- ", ": ", " #", "|", ">+", "|2"],
    *["~", "---\n", "...\n", "%YAML 1.2\n", "%TAG ! x\n", ".inf", "0x1f", "1:30", "''", "  "],
    *['"\\0"', '"\\ud800"', '"\\U00110000"', '"\\x41\\n"', "{a: 1}", "[[1]]"],
]
_JSON_WORDS = ["null", "true", "NaN", "-Infinity", "[]", "{}", '""', '"\\u0000"', '"1/0"', '"id"']
_FLATZINC_WORDS = [
    *["var", "int", "bool", "float", "set of ", "array", "predicate", "::", "%", "0x1f", "0o7"],
    *["1.5", "1..0", "{}", "[]", "{1,1000000000}", '"a"', "true", "false", "minimize", "a[1]"],
]
_ARGUMENTS = {
    "i": ["x", "y", "z"],
    "b": ["p", "q", "true"],
    "k": ["2", "3", "1"],
    "s": ["{1,3}", "1..2"],
    "I": ["[x,y,z]", "[z,1,x]"],
    "B": ["[p,q,true]", "[q,false,p]"],
    "K": ["[1,2,3]", "[2,1,2]"],
}
_VARIABLES = """var -2..3: x :: output_var;
var {1,2,5}: y :: output_var;
var 1..3: z;
var bool: p :: output_var;
var bool: q;
"""
_ANY = b'param a = 0\nparam b = 0\nask a\nask f"{b}"\nask [b]\nask a = b\n'
_ANSWERED = b"""enum colour: red, green
entities {
  name: Ann, Bob
  price: 1.5, 2
}
var x, row[1..2] in 0..2
var on[colour], e[lattice(1, 2)] in bool
var c in colour
hidden var h in bool
clue x > row[1]
"""


def _examples(language):
    pages = sorted((CHECKOUT / "docs").glob("*.md"))
    block = re.compile(rf"^```{language}\b.*\n([\s\S]*?)^```", re.MULTILINE)
    return [text.encode() for page in pages for text in block.findall(page.read_text("utf-8"))]


def _bundled(suffix):
    paths = sorted((CHECKOUT / "puzzles").glob(f"*{suffix}"))
    return [re.sub(rb"(?m)^#.*\n", b"", path.read_bytes()) for path in paths]


def _tested(folder, start):
    """The texts in a folder's tests that start in this way."""
    paths = sorted((CHECKOUT / "tests" / folder).glob("test_*.py"))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    texts = {node.value for node in nodes if isinstance(getattr(node, "value", None), str)}
    found = sorted(dedent(text).strip() for text in texts if re.match(rf"\s*({start})", text))
    return [text.encode(errors="replace") for text in found]


def _listed(name):
    """The inputs in a file of seeds, which blank lines part."""
    return [seed + b"\n" for seed in (SEEDS / name).read_bytes().strip().split(b"\n\n")]


def _solve(seconds, *arguments):
    return ["solve", *arguments, "--limit", "2", "--timeout", str(seconds)]


class Text:
    file = "puzzle.csp"

    def command(self, data, seconds):
        as_json = ["--json"] * (len(data) % 2)
        return _solve(seconds, self.file, *as_json), {self.file: data}

    def seeds(self):
        tested = _tested("language", "(var|let|enum|entities|define|state|param|ask|for) ")
        return _listed("text.txt") + _examples("csp") + _bundled(".csp") + tested

    def words(self):
        grammar = (CHECKOUT / "grammar").glob("*.lark")
        rules = re.sub(r"(?m)^(//|[A-Z_]).*", "", "".join(path.read_text() for path in grammar))
        page = (CHECKOUT / "docs" / "language.md").read_text("utf-8")
        values = ["[]", "{}", '""', "[[]]", "(1..0)", "(1/3)", "(1, 2)", 'f"{1}"', "(1..10**9)"]
        return sorted({*re.findall(r'"(\S+?)"', rules), *re.findall(r"`(\w+)\(", page), *values})


class Yaml(Text):
    file = "puzzle.yaml"

    def seeds(self):
        tested = _tested("language", r"[a-z]+[:\uff1a]\s")
        return _listed("yaml.txt") + _examples("yaml") + _bundled(".yaml") + tested

    def words(self):
        return super().words() + _YAML_WORDS


class Data:
    """An input's first line names its file. The stem is the puzzle's name, or `answer`."""

    def __init__(self):
        self.names = sorted({seed.split()[0] for seed in self.seeds()})

    def command(self, data, seconds):
        name, _, content = data.partition(b"\n")
        file = (name if name in self.names else self.names[sum(name) % len(self.names)]).decode()
        stem, suffix = file.split(".")
        puzzle = f"{stem}.csp" if stem in ("any", "answer") else stem
        files = {file: content, "any.csp": _ANY, "answer.csp": _ANSWERED}
        as_json = ["--json"] * (len(data) % 2)
        if stem == "answer":
            return ["check", puzzle, "--answer", file, "--timeout", str(seconds), *as_json], files
        if suffix == "jsonl":  # each line has the whole time limit
            seconds /= len(content.splitlines()) or 1
        option = "--each" if suffix == "jsonl" else "--data"
        return _solve(seconds, puzzle, option, file, *as_json), files

    def seeds(self):
        return _listed("data.txt")

    def words(self):
        return _YAML_WORDS + _JSON_WORDS


class Table:
    """The input's length chooses how it is read."""

    def command(self, data, seconds):
        file = "table.tsv" if len(data) % 7 == 0 else "table.csv"
        ways = [f"a={file}", f"a={file}:header", f"a={file}:no-header", file]
        way = ways[len(data) % 4]
        if way == file:  # each line has the whole time limit
            seconds /= len(data.splitlines()) or 1
        arguments = _solve(seconds, "any.csp", "--each" if way == file else "--data", way, "--json")
        return arguments, {file: data, "any.csp": _ANY}

    def seeds(self):
        return _listed("table.txt")

    def words(self):
        cells = ['""', '"a""b"', '"1\n2"', "1,234", "1.234,5", "1 000", "1/0", "NaN", "TRUE", "007"]
        return [*",;|\t\"'%=", "\r\n", "sep=;\n", "id", "a", "b", *cells]


class Link:
    """The input is what follows the `?`. Half are solved, and half are written again."""

    def command(self, data, seconds):
        url = "https://puzz.link/p?" + data.decode(errors="replace").strip()
        if len(data) % 2:
            return ["link", url, "--timeout", str(seconds)], {}
        return _solve(seconds, url), {}

    def seeds(self):
        return (SEEDS / "link.txt").read_bytes().split()

    def words(self):
        return [*"0123456789abcdefghijklmnopqrstuvwxyz/-+=%*$._@", "-ff", "+fff", "_edit", "v:/"]


class Regex:
    """The input is the pattern. Its length chooses what it must match, and how."""

    def command(self, data, seconds):
        text = data.decode(errors="replace")
        domain = ["-1..4", "0..10**9"][len(data) % 2]
        domain = "colour" if "red" in text else "bool" if "true" in text else domain
        use = ["rule", "rule not", "rule x[1] = x[2] or"][len(data) % 3]
        puzzle = f"param p\nenum colour: red, green, blue\nvar x[1..4] in {domain}\n"
        files = {"pattern.csp": f"{puzzle}{use} regex(x, p)\n", "p.json": json.dumps({"p": text})}
        arguments = _solve(seconds, "pattern.csp", "--data", "p.json")
        return arguments, {name: content.encode() for name, content in files.items()}

    def seeds(self):
        return _listed("regex.txt")

    def words(self):
        counts = ["{0}", "{2}", "{30}", "{999}", "{2,}", "{0,999}", "{3,2}", "{999999999}"]
        return [*"()[]{}|*+?.-, ", "[^", "[]", "[^]", "()", "[0-999]", "[9-0]", "true", *counts]


class FlatZinc:
    def command(self, data, seconds):
        flags = [["-n", "3"], ["-f"], ["-i"]][len(data) % 3]
        limit = str(round(1000 * seconds))
        return ["minizinc", "solve", "model.fzn", "-t", limit, *flags], {"model.fzn": data}

    def seeds(self):
        calls = [self._calling(*each) for each in self._signatures()]
        return _listed("flatzinc.txt") + calls + _tested("minizinc", r"var [\s\S]*solve .*;")

    def words(self):
        names = [name + end for name, _ in self._signatures() for end in ("", "_reif", "_imp")]
        return names + _FLATZINC_WORDS

    def _signatures(self):
        from csp_engine.minizinc.predicates import PREDICATES

        return [(name, predicate.signature) for name, predicate in sorted(PREDICATES.items())]

    def _calling(self, name, signature):
        choices = {letter: cycle(each) for letter, each in _ARGUMENTS.items()}
        arguments = ", ".join(next(choices[letter]) for letter in signature)
        return f"{_VARIABLES}constraint {name}({arguments});\nsolve satisfy;\n".encode()


READERS = {
    "text": Text(),
    "yaml": Yaml(),
    "data": Data(),
    "table": Table(),
    "link": Link(),
    "regex": Regex(),
    "flatzinc": FlatZinc(),
}
