"""Expressions as text, with only the parentheses that they need."""

from __future__ import annotations

from typing import Final

from csp_engine.language import syntax
from csp_engine.language.reading.build_expressions import OPERATOR_TAGS
from csp_engine.language.syntax import Loop, Name, Node, Series, Template
from csp_engine.language.writing.literals import Speller, label_text, quoted, tuple_of

# Precedences, as the grammar has them.
ANY: Final = 0
IFF: Final = 1
IMPLIES: Final = 2
OR: Final = 3
AND: Final = 4
NOT: Final = 5
COMPARISON: Final = 6
JOIN: Final = 7
RANGE: Final = 8
SUM: Final = 9
PRODUCT: Final = 10
SIGNED: Final = 11
POWER: Final = 12
OF: Final = 13
OPERAND: Final = 14

_WORDS: Final = {tag: word for word, tag in OPERATOR_TAGS.items()}
_LEVELS: Final = {
    syntax.CONDITIONAL: ANY,
    syntax.IFF: IFF,
    syntax.IMPLIES: IMPLIES,
    syntax.OR: OR,
    syntax.XOR: OR,
    syntax.AND: AND,
    syntax.NOT: NOT,
    syntax.COMPARE: COMPARISON,
    syntax.JOIN: JOIN,
    syntax.RANGE: RANGE,
    syntax.SUM: SUM,
    syntax.PRODUCT: PRODUCT,
    syntax.NEGATE: SIGNED,
    syntax.POWER: POWER,
    syntax.OF: OF,
}


def within(text: str, level: int, needed: int) -> str:
    return text if level >= needed else f"({text})"


def pattern_names(pattern: Node) -> list[str]:
    if isinstance(pattern, Series):
        return [name for part in pattern.items for name in pattern_names(part)]
    assert isinstance(pattern, Name)
    return [pattern.name]


class Unparser:
    """`names` and `functions` give the written form of those that had to be renamed."""

    def __init__(self, speller: Speller, names: dict[str, str], functions: dict[str, str]) -> None:
        self.speller = speller
        self.names = names
        self.functions = functions
        self.bound: list[str] = []  # the local names of the text being written

    def text(self, node: Node, needed: int = ANY) -> str:
        is_relation = syntax.IN <= node.tag <= syntax.NEXT_TO
        level = COMPARISON if is_relation else _LEVELS.get(node.tag, OPERAND)
        return within(self._bare(node, level), level, needed)

    def listed(self, nodes: list[Node]) -> str:
        return ", ".join([self.text(node) for node in nodes])

    def _bare(self, node: Node, level: int) -> str:
        if isinstance(node, Name):
            return node.name if node.name in self.bound else self.names.get(node.name, node.name)
        if isinstance(node, syntax.Literal):
            value = node.value
            return quoted(value) if isinstance(value, str) else str(self.speller.spell(value))
        if isinstance(node, syntax.Chain):
            parts = [self.text(operand, level + 1) for operand in node.operands]
            rest = [f" {word} {parts[at + 1]}" for at, word in enumerate(node.operators)]
            return parts[0] + "".join(rest)
        if isinstance(node, syntax.Binary):
            word = ".." if node.tag == syntax.RANGE else f" {node.word} "
            return self.text(node.left, level + 1) + word + self.text(node.right, level + 1)
        if isinstance(node, Series):
            if node.tag == syntax.TUPLE:
                return tuple_of([self.text(item) for item in node.items])
            if node.tag == syntax.LIST:
                return f"[{self.listed(node.items)}]"
            return f" {_WORDS[node.tag]} ".join([self.text(item, level + 1) for item in node.items])
        if isinstance(node, syntax.Unary):
            return ("not " if node.tag == syntax.NOT else "-") + self.text(node.operand, level)
        if isinstance(node, syntax.Conditional):
            test, yes = self.text(node.condition, IFF), self.text(node.yes, IFF)
            return f"if {test} then {yes} else {self.text(node.no)}"
        return self._operand(node)

    def _operand(self, node: Node) -> str:
        if isinstance(node, syntax.Call):
            name = self.functions.get(node.function.name, node.function.name)
            return f"{name}({self.arguments(node)})"
        if isinstance(node, syntax.Index):
            return f"{self.text(node.target, OPERAND)}[{self.listed(node.indexes)}]"
        if isinstance(node, syntax.Field):
            return f"{self.text(node.target, OPERAND)}.{node.field.name}"
        if isinstance(node, Template):
            return "f" + self.template(node)
        if isinstance(node, syntax.Map):
            pairs = [
                f"{self._key(key)}: {self.text(node.values[at])}"
                for at, key in enumerate(node.keys)
            ]
            return "{" + ", ".join(pairs) + "}"
        assert isinstance(node, syntax.Comprehension)
        outer = list(self.bound)
        loops = self.loops(node.loops)
        element = self.text(node.element)
        self.bound = outer
        return f"[{element} for {loops}]"

    def arguments(self, call: syntax.Call) -> str:
        return self.listed(call.arguments)

    def marks(self, draw: syntax.Draw) -> str:
        text = ", ".join([self.mark(call) for call in draw.marks])
        return f"{text} on corners" if draw.on_corners else text

    def mark(self, call: syntax.Call) -> str:
        """Its name is no function's, so it is never renamed or folded."""
        return f"{call.function.name}({self.listed(call.arguments)})"

    def drawn_as(self, draw: syntax.Draw | None) -> str:
        return "" if draw is None else f" drawn as {self.marks(draw)}"

    def _key(self, key: Node) -> str:
        if isinstance(key, Name):
            return f"({self.text(key)})" if key.grouped else key.name
        return self.text(key)

    def say(self, statement: syntax.Say) -> str:
        subject, outer = statement.subject, list(self.bound)
        text = self.text(subject.name)
        self.bound += [name for pattern in subject.patterns for name in pattern_names(pattern)]
        text += f"[{self.listed(subject.patterns)}]" if subject.patterns else ""
        if subject.value is not None:
            self.bound.append(subject.value.name)
            text += f" = {subject.value.name}"
        texts = [self.template(each) for each in statement.texts]
        self.bound = outer
        return f"say {text}: {' else '.join(texts)}"

    def template(self, node: Template) -> str:
        # Double quotes in a hole would end the string.
        holes = [self.text(hole).replace('"', "'") for hole in node.holes]
        rest = ["{" + hole + "}" + label_text(node.texts[at + 1]) for at, hole in enumerate(holes)]
        return '"' + label_text(node.texts[0]) + "".join(rest) + '"'

    def loops(self, loops: list[Loop]) -> str:
        """Their names stay bound afterwards."""
        parts: list[str] = []
        for loop in loops:
            source = self.text(loop.source, IFF)
            self.bound += pattern_names(loop.pattern)
            test = "" if loop.condition is None else f" if {self.text(loop.condition, IFF)}"
            parts.append(f"{self.text(loop.pattern)} in {source}{test}")
        return ", ".join(parts)
