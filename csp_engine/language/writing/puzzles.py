"""A ground file as one stand-alone text, with its params fixed and its includes resolved."""

from __future__ import annotations

import re
from typing import Final, final

from csp_engine.language import syntax
from csp_engine.language.files import File
from csp_engine.language.grounder import Grounder
from csp_engine.language.grounding.drawings import drawings_in
from csp_engine.language.grounding.scopes import UNBOUND
from csp_engine.language.grounding.sites import Site, Unroller, outer_frame
from csp_engine.language.reading.build_statements import LABELLED_TAGS
from csp_engine.language.reading.parser import parse_expression
from csp_engine.language.syntax import For, If, Labelled, Let, Statement
from csp_engine.language.writing.comments import commented, opening_comment
from csp_engine.language.writing.expressions import OPERAND, Unparser, pattern_names
from csp_engine.language.writing.literals import Speller, is_word
from csp_engine.language.writing.sites import site_text
from csp_engine.model.errors import PuzzleError
from csp_engine.model.printing import escaped
from csp_engine.model.puzzle import Puzzle

_WORD: Final = re.compile(r"[^\x00-/:-@\[-^`{-\x7f]+")
_STRING: Final = re.compile(r'"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*')
_KEYWORDS: Final = {tag: word for word, tag in LABELLED_TAGS.items()}


@final
class _Passage:
    """A statement's text. One that `defines` names is left out if nothing uses them."""

    def __init__(self, text: str, defines: list[str], is_question: bool = False) -> None:
        self.text = text
        self.defines = defines
        self.is_question = is_question
        self.words = _words(text)


@final
class PuzzleWriter:
    """It writes the puzzle as it stands, with constraints dropped or assumed since it was read."""

    def __init__(self, grounder: Grounder) -> None:
        self.grounder = grounder
        self.puzzle = grounder.puzzle
        self.unroller = Unroller(grounder.reader)
        _check_all_from_text(self.puzzle)
        stated, present = set(grounder.stated), {*self.puzzle.constraints, *self.puzzle.wishes}
        self.dropped = {(each.span, each.label.text()) for each in stated - present}
        self.passages: list[_Passage] = []
        self.unparsers: dict[object, Unparser] = {}  # for the candidates of each namespace
        self.opening: list[str] = []  # a generator's own is about generating
        self.declared: set[str] = set()
        self.defined: set[str] = set()
        self.params: dict[str, str] = {}  # as written
        self.speller = Speller(grounder.reader.symbols, _top_names(grounder))
        # A solution shows these, so others must give way to them.
        self.shown = {*self.puzzle.shown, *self.puzzle.enums}
        if self.puzzle.entities is not None:
            self.shown.update(self.puzzle.entities.categories)
        unparser = Unparser(self.speller, {}, {})
        self._block(grounder.root, grounder.root.statements, unparser)
        for added in self.puzzle.constraints:
            if added not in stated and added.span is not None:
                text = unparser.text(parse_expression(added.span.source))
                self.passages.append(_Passage(f"clue {text}", []))

    def write(self, chosen: list[Site]) -> tuple[str, list[str]]:
        """The file with these candidates as its clues, and their labels."""
        written = [
            site_text(site, self.unroller, self.unparsers[site.frame.scope.namespace])
            for site in chosen
        ]
        clues = "\n".join([f"clue {text}" for _, text in written])
        needed = self._needed(_words(clues))
        passages = [each for each in needed if not each.is_question]
        asks = [each.text for each in needed if each.is_question]
        title = self.puzzle.title
        sections = [
            "\n".join(self.opening + ([] if title is None else [f'title "{escaped(title)}"'])),
            "\n".join([passage.text for passage in passages]),
            clues,
            "\n".join(asks),
        ]
        text = "\n\n".join([section for section in sections if section]) + "\n"
        return text, [label for label, _ in written]

    def _needed(self, used: set[str]) -> list[_Passage]:
        kept: set[_Passage] = set()
        size = -1
        while size < len(kept):
            size = len(kept)
            for passage in self.passages[::-1]:
                if not passage.defines or not used.isdisjoint(passage.defines):
                    kept.add(passage)
                    used.update(passage.words)
        return [passage for passage in self.passages if passage in kept]

    def _block(self, file: File, block: list[Statement], unparser: Unparser) -> None:
        for statement in block:
            holds = self.grounder.branches.get(statement)
            if isinstance(statement, If) and isinstance(holds, bool):
                self._branch(file, statement.yes if holds else statement.no, unparser)
            elif isinstance(statement, syntax.Include):
                included = file.includes[statement]
                if included.statements and included.title == self.puzzle.title:
                    self.opening = opening_comment(included.statements[0].span.source)
                inner = Unparser(self.speller, dict(unparser.names), dict(unparser.functions))
                self._block(included, included.statements, inner)
                unparser.names = inner.names | unparser.names
                unparser.functions = inner.functions | unparser.functions
            elif isinstance(statement, syntax.Candidates):
                own = Unparser(self.speller, dict(unparser.names), dict(unparser.functions))
                self.unparsers[self.grounder.scopes[statement].namespace] = own
            elif statement.tag != syntax.TITLE:
                passage = self._passage(statement, unparser)
                if passage.text and not isinstance(statement, syntax.Param):
                    passage.text = "\n".join(commented(passage.text.split("\n"), statement.span))
                self.passages.append(passage)

    def _branch(self, file: File, block: list[Statement], unparser: Unparser) -> None:
        """A constant `if` gives way to the block that it picks, whose `let`s end with it."""
        outer = dict(unparser.names)
        self._block(file, block, unparser)
        for statement in block:
            for name in pattern_names(statement.pattern) if isinstance(statement, Let) else []:
                unparser.names.pop(name, None)
                if name in outer:
                    unparser.names[name] = outer[name]

    def _declare(self, name: str, unparser: Unparser, is_shown: bool = False) -> str:
        """Files and blocks may each have their own `n`; in one text the later is renamed."""
        clashes = name in self.declared or name in self.shown or name in self.speller.symbols
        written = self._fresh(name) if clashes and not is_shown and name != "_" else name
        self.declared.add(written)
        unparser.names[name] = written
        return written

    def _fresh(self, name: str) -> str:
        number = 2
        taken = self.speller.taken
        texts = "".join({statement.span.source.text for statement in self.grounder.scopes})
        while f"{name}_{number}" in taken or f"{name}_{number}" in texts:
            number += 1
        taken.add(f"{name}_{number}")
        return f"{name}_{number}"

    def _passage(self, statement: Statement, unparser: Unparser) -> _Passage:
        if isinstance(statement, syntax.Param):
            value = self._param_value(statement, unparser)
            name = statement.name.name
            is_handed_down = self.grounder.supplied[statement] is not UNBOUND
            if is_handed_down and self.params.get(unparser.names.get(name, "")) == value:
                return _Passage("", [""])
            name = self._declare(name, unparser)
            self.params[name] = value
            return _Passage(f"let {name} = {value}", [name])
        if isinstance(statement, Let):
            value = unparser.text(statement.value)
            names = [self._declare(name, unparser) for name in pattern_names(statement.pattern)]
            return _Passage(f"let {unparser.text(statement.pattern)} = {value}", names)
        if isinstance(statement, syntax.Define):
            return self._define(statement, unparser)
        if isinstance(statement, syntax.Var):
            text = self._var(statement, unparser)
            names = [unparser.names[each.name.name] for each in statement.declared]
            return _Passage(text, names if statement.hidden else [])
        if isinstance(statement, syntax.Enum):
            name = self._declare(statement.name.name, unparser, True)
            return _Passage(f"enum {name}: {self._items(list(self.puzzle.enums[name]))}", [])
        if isinstance(statement, syntax.Entities):
            return _Passage(self._entities(statement, unparser), [])
        lines = self._without_dropped(statement, unparser)
        if lines is None:
            lines = _lines([statement], unparser)
        asks = any(line.lstrip().startswith("ask ") for line in lines)
        return _Passage("\n".join(lines), [], asks)

    def _param_value(self, statement: syntax.Param, unparser: Unparser) -> str:
        value = self.grounder.supplied[statement]
        if value is UNBOUND and statement.default is not None:
            return unparser.text(statement.default)
        # No symbol may be declared yet, so each needs its quotes.
        spelled = Speller({}, set()).spell(value)
        if spelled is not None:
            return spelled
        for name, other in self.grounder.scope.namespace.values.items():
            if other is value and name in unparser.names:
                return unparser.names[name]
        message = "this param's value cannot be written out"
        raise PuzzleError(message, statement.span, "give it a plain list or a map")

    def _define(self, statement: syntax.Define, unparser: Unparser) -> _Passage:
        name = statement.name.name
        written = unparser.functions[name] = self._fresh(name) if name in self.defined else name
        self.defined.add(written)
        unparser.bound = [parameter.name for parameter in statement.parameters]
        text = f"define {written}({', '.join(unparser.bound)}) = {unparser.text(statement.body)}"
        unparser.bound = []
        return _Passage(text, [written])

    def _var(self, statement: syntax.Var, unparser: Unparser) -> str:
        domain = unparser.text(statement.domain)
        parts: list[str] = []
        for each in statement.declared:
            axes = f"[{unparser.listed(each.axes)}]" if each.axes else ""
            name = self._declare(each.name.name, unparser, not statement.hidden)
            self.speller.arrays[each.span] = name
            parts.append(name + axes)
        return f"{'hidden var' if statement.hidden else 'var'} {', '.join(parts)} in {domain}"

    def _entities(self, statement: syntax.Entities, unparser: Unparser) -> str:
        assert self.puzzle.entities is not None
        lines = ["circular entities {" if statement.circular else "entities {"]
        for name, items in self.puzzle.entities.categories.items():
            self._declare(name, unparser, True)
            heading = name if is_word(name) else f'"{escaped(name)}"'
            mark = self.puzzle.entities.marks.get(name)
            listed = self._items([item.value for item in items])
            if items[0].worth is not None:
                spell = self.speller.spell
                listed = ", ".join([f"{self._items([x.value])} = {spell(x.worth)}" for x in items])
            lines.append(f"  {heading if mark is None else f'{mark} {heading}'}: {listed}")
        for category in statement.categories:
            if category.name.name not in self.puzzle.entities.categories:
                name = self._declare(category.name.name, unparser)
                self.passages.append(_Passage(f"let {name} = []", [name]))
        return "\n".join([*lines, "}"])

    def _items(self, values: list[object]) -> str:
        if values == list(range(1, len(values) + 1)):
            return f"1..{len(values)}"
        speller = self.speller
        parts = [speller.word(x) if isinstance(x, str) else str(speller.spell(x)) for x in values]
        return ", ".join(parts)

    def _without_dropped(self, statement: Statement, unparser: Unparser) -> list[str] | None:
        """The passes that are left of a statement, if it has lost some."""
        if not self.dropped:
            return None
        sites: list[Site] = []
        self.unroller.collect([statement], outer_frame(self.grounder.scopes[statement]), sites)
        kept = [site for site in sites if not self._is_dropped(site)]
        if len(kept) == len(sites):
            return None
        keywords = [_KEYWORDS.get(site.statement.tag, "clue") for site in kept]
        texts = [site_text(site, self.unroller, unparser)[1] for site in kept]
        lines = [f"{keywords[at]} {text}" for at, text in enumerate(texts)]
        return lines + _lines(drawings_in([statement]), unparser)

    def _is_dropped(self, site: Site) -> bool:
        if site.statement.tag not in (syntax.RULE, syntax.CLUE, syntax.PREFER, syntax.GIVEN):
            return False
        return (site.statement.span, self.unroller.ground(site).label.text()) in self.dropped


def _words(text: str) -> set[str]:
    """Those that may be names: of a string, only its holes count."""
    return set(_WORD.findall(_STRING.sub(_holes, text)))


def _holes(string: re.Match[str]) -> str:
    text = string.group()
    return f" {text[text.index('{') : text.rfind('}')]} " if "{" in text and text[0] != "#" else " "


def _check_all_from_text(puzzle: Puzzle) -> None:
    spans = [each.span for each in [*puzzle.constraints, *puzzle.wishes]] + [
        each.span for each in puzzle.asks
    ]
    spans += [each.span for each in puzzle.unknowns]
    spans += [each.span for each in puzzle.drawings] + [each.span for each in puzzle.sayings]
    if None in spans or (puzzle.objective is not None and puzzle.objective.span is None):
        message = "a part of this model was built in code, so no puzzle file can hold it"
        raise PuzzleError(message, None, "put it in the generator's file, or use `assume`")


def _lines(block: list[Statement], unparser: Unparser, is_inner: bool = False) -> list[str]:
    """Statements that declare nothing beyond their block."""
    outer = list(unparser.bound)
    lines: list[str] = []
    for statement in block:
        first = len(lines)
        if isinstance(statement, Labelled):
            label = "" if statement.label is None else unparser.template(statement.label) + ": "
            if statement.weight is not None:
                label = unparser.text(statement.weight, OPERAND) + " " + (label or '"a wish": ')
            value = unparser.text(statement.value) + unparser.drawn_as(statement.drawn)
            lines.append(f"{_KEYWORDS[statement.tag]} {label}{value}")
        elif isinstance(statement, syntax.Draw):
            lines.append(f"draw {unparser.marks(statement)}")
        elif isinstance(statement, syntax.Say):
            lines.append(unparser.say(statement))
        elif isinstance(statement, Let):
            value = unparser.text(statement.value)
            unparser.bound += pattern_names(statement.pattern)
            lines.append(f"let {unparser.text(statement.pattern)} = {value}")
        elif isinstance(statement, syntax.Given):
            target = unparser.text(statement.target, OPERAND)
            value = unparser.text(statement.source) + unparser.drawn_as(statement.drawn)
            lines.append(f"given {target} from {value}")
        elif isinstance(statement, For):
            around = list(unparser.bound)
            lines.append(f"for {unparser.loops(statement.loops)} {{")
            lines += [*_indented(statement.body, unparser), "}"]
            unparser.bound = around
        elif isinstance(statement, If):
            lines += [
                f"if {unparser.text(statement.condition)} {{",
                *_indented(statement.yes, unparser),
            ]
            if statement.no:
                lines += ["} else {", *_indented(statement.no, unparser)]
            lines.append("}")
        if is_inner:
            lines[first:] = commented(lines[first:], statement.span)
    unparser.bound = outer
    return lines


def _indented(block: list[Statement], unparser: Unparser) -> list[str]:
    return ["  " + line for line in _lines(block, unparser, True)]


def _top_names(grounder: Grounder) -> set[str]:
    """The names that the written file may declare, before any is renamed."""
    names = set(grounder.scope.namespace.values)
    for statement in grounder.scopes:
        if isinstance(statement, Let):
            names.update(pattern_names(statement.pattern))
    return names
