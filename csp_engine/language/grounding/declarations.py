"""The statements that declare names."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.scopes import UNBOUND, Macro, Scope
from csp_engine.language.reading.ordering import item_and_value
from csp_engine.language.syntax import Category, Define, Entities, Enum, Name, Node, Param, Var
from csp_engine.model.categories import begin_entities, declare_category
from csp_engine.model.declarations import (
    BOOL,
    declare_enum,
    declare_var,
)
from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected
from csp_engine.model.lists import entries, is_list
from csp_engine.model.printing import quote
from csp_engine.model.source import Span
from csp_engine.model.values import Item, has_unknown, key_of, plain


class Declarer:
    def __init__(self, reader: ExpressionReader) -> None:
        self.reader = reader
        self.puzzle = reader.puzzle
        self.words: set[str] = set()  # the symbols that were declared without quotes
        self.has_hidden = False

    def name(self, name: str, span: Span, value: object, scope: Scope) -> None:
        """Gives a top-level name its value."""
        self._check_free(name, span, scope)
        scope.namespace.values[name] = value
        scope.namespace.own_values.add(name)

    def _check_free(self, name: str, span: Span, scope: Scope) -> None:
        if name in scope.namespace.own_values and name != "_":
            raise PuzzleError(f"`{name}` is already declared", span)
        if name in self.words:
            raise PuzzleError(f"`{name}` is already a symbol", span, "choose another name")

    def param(self, statement: Param, supplied: object, scope: Scope) -> None:
        name = statement.name
        value = supplied
        if value is UNBOUND:
            if statement.default is None:
                hint = f"supply it with `--set {name.name}=...` or `--data`, or give a default"
                raise PuzzleError(f"the param `{name.name}` has no value", name.span, hint)
            value = self.reader.value(statement.default, scope)
            if has_unknown(value):
                hint = "use `let` to name an expression"
                raise PuzzleError(f"the param `{name.name}` must be constant", name.span, hint)
        self.name(name.name, name.span, value, scope)

    def define(self, statement: Define, scope: Scope) -> None:
        name, namespace = statement.name, scope.namespace
        if name.name in namespace.own_functions:
            raise PuzzleError(f"the function `{name.name}` is already defined", name.span)
        seen: set[str] = set()
        for parameter in statement.parameters:
            if parameter.name in seen:
                raise PuzzleError(f"`{parameter.name}` appears twice", parameter.span)
            seen.add(parameter.name)
        namespace.functions[name.name] = Macro(statement, scope)
        namespace.own_functions.add(name.name)

    def var(self, statement: Var, scope: Scope) -> None:
        written = statement.domain
        is_bool = isinstance(written, Name) and written.name == "bool"
        domain: object = BOOL if is_bool else self.reader.value(written, scope)
        self.has_hidden = self.has_hidden or statement.hidden
        for declared in statement.declared:
            name = declared.name
            self._check_free(name.name, name.span, scope)
            axes = self.reader.values(declared.axes, scope)
            before = len(self.puzzle.unknowns)
            try:
                value = declare_var(
                    self.puzzle, name.name, axes, domain, statement.hidden, declared.span
                )
            except PuzzleError as error:
                error.locate(declared.span)
                raise
            self.reader.budget.spend(len(self.puzzle.unknowns) - before)
            self.name(name.name, name.span, value, scope)
            self._check_room_for_grid(name.span)
        self.learn_symbols(domain)

    def learn_symbols(self, domain: object) -> None:
        """The symbols of a domain may be written without quotes from here on."""
        if isinstance(domain, list):
            for symbol in domain:
                if isinstance(symbol, str):
                    self.reader.symbols.setdefault(symbol, symbol)

    def _check_room_for_grid(self, span: Span) -> None:
        if self.puzzle.entities is not None and "entities" in self.puzzle.shown:
            message = "`entities` names the logic grid in a solution, so no unknown may have it"
            raise PuzzleError(message, span, "rename that `var`")

    def enum(self, statement: Enum, scope: Scope) -> None:
        symbols: list[str] = []
        for entry in entries(self._items(statement.items, scope)):
            symbol = plain(entry)
            if not isinstance(symbol, str):
                hint = "for a list of numbers, use `let`"
                raise expected("a name or a text in an enum", entry, hint)
            symbols.append(symbol)
            self.reader.symbols.setdefault(symbol, symbol)
        name = statement.name
        self.name(name.name, name.span, declare_enum(self.puzzle, name.name, symbols), scope)

    def entities(self, statement: Entities, scope: Scope) -> None:
        named: dict[str, object] = {}
        present = [each for each in statement.categories if not self._is_left_out(each, scope)]
        names = [category.name.name for category in present]
        marks = [(each.mark, each.name.name) for each in present if each.mark]
        if statement.categories and not present:
            raise PuzzleError("a logic grid needs a category")
        begin_entities(self.puzzle, names, marks, statement.circular, statement.span)
        self._check_room_for_grid(statement.span)
        for category in statement.categories:
            name = category.name
            if category not in present:
                self.name(name.name, name.span, [], scope)
                continue
            try:
                listed = self._valued_items(category.items, scope)
                items = declare_category(
                    self.puzzle, name.name, listed, self.reader.relations, category.span
                )
            except PuzzleError as error:
                error.locate(category.span)
                raise
            self.name(name.name, name.span, items, scope)
            for item in items.entries:
                if isinstance(item, Item) and isinstance(item.value, str):
                    # A name that two categories share is only a symbol.
                    named[item.value] = item.value if item.value in named else item
            self.reader.symbols.update(named)

    def _is_left_out(self, category: Category, scope: Scope) -> bool:
        """Whether its items are `none`. They may use an earlier category, and then are not."""
        first = category.items[0]
        if len(category.items) > 1 or first.tag in (syntax.RANGE, syntax.COMPARE):
            return False
        try:
            return self.reader.value(first, scope) is None
        except PuzzleError:
            return False

    def _valued_items(self, nodes: list[Node], scope: Scope) -> object:
        """As `_items`, or a map if they are written `March = 3`."""
        pairs = [item_and_value(node) for node in nodes]
        if all(value is None for _, value in pairs):
            return self._items(nodes, scope)
        found: dict[object, object] = {}
        for item, value in pairs:
            if value is None:
                hint = f"give every item of the category a value, as in `{item.span.text} = 1`"
                raise PuzzleError("this item has no value, but others have", item.span, hint)
            name = key_of(entries(self._items([item], scope))[0])
            if name in found:
                raise PuzzleError(f"{quote(name)} appears twice in this category", item.span)
            found[name] = self.reader.value(value, scope)
        return found

    def _items(self, nodes: list[Node], scope: Scope) -> object:
        """What follows the colon: words and other constants, or one list."""
        listed: list[object] = []
        for node in nodes:
            if isinstance(node, Name) and scope.find(node.name) is UNBOUND:
                self.words.add(node.name)
                listed.append(node.name)
                continue
            value = self.reader.value(node, scope)
            if len(nodes) == 1 and (is_list(value) or isinstance(value, dict)):
                return value
            if isinstance(node, Name) and not node.grouped:
                hint = f'write "{node.name}" for the symbol, or `({node.name})` for the value'
                raise PuzzleError(f"`{node.name}` is already declared", node.span, hint)
            listed.append(value)
        return listed
