"""One pass of a statement as a line by itself: loop values, `let`s and `value(e)` written out."""

from __future__ import annotations

from typing import Final, final

from csp_engine.language import syntax
from csp_engine.language.grounding.labels import WrittenLabel, label_of
from csp_engine.language.grounding.scopes import UNBOUND
from csp_engine.language.grounding.sites import Frame, Site, Unroller
from csp_engine.language.syntax import Call, Comprehension, Labelled, Name, Node
from csp_engine.language.writing import expressions as levels
from csp_engine.language.writing.expressions import Unparser, pattern_names
from csp_engine.language.writing.literals import label_text, tuple_of
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.indexing import get
from csp_engine.model.marks import MARK_FORMS
from csp_engine.model.values import Array, has_unknown

_LONGEST_FOLDED: Final = 60


def site_text(site: Site, unroller: Unroller, outer: Unparser) -> tuple[str, str]:
    """Its label, and what follows its keyword."""
    unparser = _SiteUnparser(outer, unroller, site.frame)
    statement, guards = site.statement, site.frame.guards()
    label: str | None = None
    if isinstance(statement, Labelled):
        text = unparser.text(statement.value, levels.IMPLIES if guards else levels.ANY)
        if statement.label is not None:
            label = label_of(unroller.reader, statement, site.frame.scope).text()
    else:
        text = _cell_text(site, outer)
    for test, frame in guards:
        text = f"{unparser.text_in(frame, test, levels.OR)} implies {text}"
    if isinstance(statement, Labelled) and statement.weight is not None:
        weight = unparser.text(statement.weight, levels.OPERAND)
        return label or text, f'{weight} "{label_text(label or text)}": {text}'
    whole = text + _marks_text(site, unparser)
    return (text, whole) if label is None else (label, f'"{label_text(label)}": {whole}')


def _marks_text(site: Site, unparser: _SiteUnparser) -> str:
    statement = site.statement
    if isinstance(statement, Labelled):
        return unparser.drawn_as(statement.drawn)
    assert isinstance(statement, syntax.Given)
    draw, cell = statement.drawn, site.cell
    if draw is None or cell is None:
        return ""
    assert isinstance(cell.label, WrittenLabel)
    unknown = cell.label.values[0]
    keys: tuple[object, ...] = unknown.index if isinstance(unknown, Unknown) else ()
    place: object = keys[0] if len(keys) == 1 else keys
    marks = [unparser.mark_at(call, place) for call in draw.marks]
    return f" drawn as {', '.join(marks)}" + (" on corners" if draw.on_corners else "")


def _cell_text(site: Site, unparser: Unparser) -> str:
    assert site.cell is not None
    label = site.cell.label
    assert isinstance(label, WrittenLabel)
    target, value = unparser.speller.spell(label.values[0]), unparser.speller.spell(label.values[1])
    if target is None:
        hint = "write these clues with `for` and `clue`"
        raise PuzzleError("only a `given` on unknowns can be written out", site.cell.span, hint)
    return f"{target} = {value}"


@final
class _SiteUnparser(Unparser):
    def __init__(self, outer: Unparser, unroller: Unroller, frame: Frame) -> None:
        super().__init__(outer.speller, outer.names, outer.functions)
        self.unroller = unroller
        self.frame = frame
        # What the text since the last reset has read: names of the frames or the hidden solution.
        self.reads_frames = False
        self.reads_bound = False
        self.is_stuck = False  # on a `value(e)` that needs a comprehension unrolled

    def text_in(self, frame: Frame, node: Node, needed: int) -> str:
        around, bound = self.frame, self.bound
        self.frame, self.bound = frame, []
        text = self.text(node, needed)
        self.frame, self.bound = around, bound
        return text

    def mark_at(self, call: Call, place: object) -> str:
        """A cell of a `given` takes only its own part of a mark on a whole grid."""
        name = call.function.name
        is_by_cell = len(call.arguments) == 1 and MARK_FORMS[name][-1].endswith(", place")
        if is_by_cell and isinstance(place, tuple):
            grid = self.unroller.reader.value(call.arguments[0], self.frame.scope)
            value = self.speller.spell(get(grid, place, None))
            if value is not None:
                return f"{name}({value}, {self.speller.spell(place)})"
        return self.mark(call)

    def text(self, node: Node, needed: int = levels.ANY) -> str:
        if isinstance(node, Name):
            return self._name(node, needed)
        if isinstance(node, syntax.Conditional) and not self.bound:
            holds = self._value(node.condition)
            if isinstance(holds, bool):
                return self.text(node.yes if holds else node.no, needed)
        reads_frames, reads_bound = self.reads_frames, self.reads_bound
        self.reads_frames = self.reads_bound = False
        text = self._folded(node, needed)
        self.reads_frames = self.reads_frames or reads_frames
        self.reads_bound = self.reads_bound or reads_bound
        return text

    def _folded(self, node: Node, needed: int) -> str:
        """The constant that it comes to in this pass, else its parts."""
        if isinstance(node, Comprehension):
            return self._comprehension(node, "")
        text = super().text(node, needed)
        if isinstance(node, Call) and self._is_hidden_value(node):
            self.reads_frames = True
            self.is_stuck = self.is_stuck or self.reads_bound
            return text if self.reads_bound else self._hidden(self._value(node), node)
        if self.reads_frames and not self.reads_bound:
            value = self._value(node)
            spelled = None if value is UNBOUND or has_unknown(value) else self.speller.spell(value)
            if spelled is not None and len(spelled) <= max(len(text), _LONGEST_FOLDED):
                return spelled
        return text

    def _is_hidden_value(self, call: Call) -> bool:
        return call.function.name == "value" and "value" not in self.frame.scope.namespace.functions

    def _hidden(self, value: object, node: Node) -> str:
        """An array with indexes of its own has no literal; a map can be indexed as it can."""
        if value is UNBOUND:
            return "none"
        if isinstance(value, Array):
            pairs = [
                f"{self._hidden(key, node)}: {self._hidden(value.entries[at], node)}"
                for at, key in enumerate(value.axis.keys)
            ]
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, (list, tuple)):
            parts = [self._hidden(entry, node) for entry in value]
            return tuple_of(parts) if isinstance(value, tuple) else f"[{', '.join(parts)}]"
        spelled = self.speller.spell(value)
        if spelled is None:
            raise PuzzleError("this value cannot be written out", node.span, "take it in parts")
        return spelled

    def _value(self, node: Node) -> object:
        """`UNBOUND` if it has none: it then stands in a part that grounding skips."""
        try:
            return self.unroller.reader.value(node, self.frame.scope)
        except PuzzleError:
            return UNBOUND

    def _name(self, node: Name, needed: int) -> str:
        if node.name in self.bound:
            self.reads_bound = True
            return node.name
        frame = self.frame
        while frame.parent is not None:
            if frame.pattern is not None and node.name in pattern_names(frame.pattern):
                self.reads_frames = True
                spelled = self.speller.spell(frame.scope.find(node.name))
                return spelled or self._origin(node.name, frame, needed)
            frame = frame.parent
        return super().text(node, needed)

    def _origin(self, name: str, frame: Frame, needed: int) -> str:
        """A value that has no literal, as the expression that it came from."""
        around, pattern, source = frame.parent, frame.pattern, frame.source
        assert around is not None
        assert pattern is not None
        assert source is not None
        if isinstance(pattern, Name) and frame.turn < 0:
            return self.text_in(around, source, needed)
        if isinstance(pattern, Name) and isinstance(source, syntax.Series):  # noqa: SIM102
            if source.tag == syntax.LIST:
                return self.text_in(around, source.items[frame.turn], needed)
        whole = self.text_in(around, source, levels.IFF)
        names = Unparser(self.speller, {}, {}).text(pattern)
        if frame.turn < 0:
            return f"[{name} for {names} in [{whole}]][1]"
        return f"[{name} for {names} in {whole}][{frame.turn + 1}]"

    def arguments(self, call: Call) -> str:
        name = call.function.name
        parts = [
            self._comprehension(each, name) if isinstance(each, Comprehension) else self.text(each)
            for each in call.arguments
        ]
        return ", ".join(parts)

    def _comprehension(self, node: Comprehension, function: str) -> str:
        """It is unrolled only where `value(e)` reads its names."""
        was_stuck, reads_bound = self.is_stuck, self.reads_bound
        self.is_stuck = False
        # A symbol that is written out must not be taken for one of its names.
        taken = self.speller.taken
        self.speller.taken = taken | {x for loop in node.loops for x in pattern_names(loop.pattern)}
        text = super().text(node, levels.ANY)
        self.speller.taken = taken
        if not self.bound:
            if self.is_stuck:
                has_value = self._value(Call(node.span, Name(node.span, function), [node]))
                text = self._unrolled(node, function, has_value is not UNBOUND)
            self.is_stuck, self.reads_bound = False, reads_bound
        self.is_stuck = self.is_stuck or was_stuck
        return text

    def _unrolled(self, node: Comprehension, function: str, is_ground: bool) -> str:
        if not is_ground and self._value(node) is UNBOUND:
            return "[]"
        parts: list[str] = []
        for frame in self.unroller.passes(node.loops, self.frame):
            guards = frame.guards(self.frame)
            text = self.text_in(frame, node.element, levels.ANY)
            if guards:
                tests = " and ".join([self.text_in(at, test, levels.NOT) for test, at in guards])
                text = f"{function}([{text} for _ in 1..1 if {tests}])"
            parts.append(text)
        return f"[{', '.join(parts)}]"
