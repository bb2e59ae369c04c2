"""The value of each expression of the syntax tree."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Final, cast

from csp_engine.language import syntax
from csp_engine.language.grounding import mistakes, operators
from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.errors import NeedsSolutionsError
from csp_engine.language.grounding.hidden import hidden_value
from csp_engine.language.grounding.loops import (
    LoopReader,
    Passes,
    each_value,
    is_plain_loop,
    unroll,
)
from csp_engine.language.grounding.recalling import call_key
from csp_engine.language.grounding.scopes import UNBOUND, Macro, Scope, Varying
from csp_engine.language.syntax import (
    Binary,
    Call,
    Chain,
    Comprehension,
    Conditional,
    Field,
    Index,
    Literal,
    Map,
    Name,
    Node,
    Series,
    Template,
    Unary,
)
from csp_engine.model import arithmetic, logic
from csp_engine.model.choices import choose, where_defined
from csp_engine.model.errors import PuzzleError, misplaced
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import AND, OR, Expr, Number, Query, Relation, Unknown
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE
from csp_engine.model.functions.relations import relate
from csp_engine.model.functions.table import FUNCTIONS, Function, wrong_arguments
from csp_engine.model.indexing import ABSENT, get, index, plain_entry
from csp_engine.model.kinds import expected, number
from csp_engine.model.limits import MAX_OPEN_EXPRESSIONS, MAX_RECURSION, past_limit
from csp_engine.model.lists import flatten, is_sequence, join
from csp_engine.model.logic_grid import as_item
from csp_engine.model.printing import interpolate, quote
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, Sentence, has_unknown, key_of, valued

_MAX_REMEMBERED: Final = 200_000
_STEPS_PER_CALL: Final = 10
# Only recursion goes this deep. It costs more, so that one that branches is soon refused.
_DEEP_CALLS: Final = 10
_STEPS_PER_DEEP_CALL: Final = 100
_CHARACTERS_PER_STEP: Final = 16
_GET: Final = FUNCTIONS["get"]
_LEN: Final = FUNCTIONS["len"]
_COMPARE_ROWS: Final = ("distinct", "all_different")


class ExpressionReader(LoopReader):
    def __init__(self, puzzle: Puzzle, relations: Mapping[str, Relation], budget: Budget) -> None:
        super().__init__(budget)
        self.puzzle = puzzle
        self.relations = relations
        self.symbols: dict[str, object] = {}  # each is itself, or the one item of that name
        self.built_ins: dict[str, Function] = {}  # those called so far, which no relation hides
        self.any_word_is_a_symbol = False
        self.open_expressions = 0
        self.open_calls = 0
        # Of calls, while no name can change.
        self.results: dict[Macro, dict[object, object]] | None = None
        self.remembered = 0
        self.solution: Evaluator | None = None  # the hidden one, which `value(e)` reads
        self.statement = syntax.RULE  # the tag of the one being read, which may allow queries
        self.oracle: Callable[[Query], object] | None = None  # answers those of an `ask`

    def value(self, node: Node, scope: Scope) -> object:
        tag = node.tag
        if tag == syntax.NAME:
            found = scope.find(cast(Name, node).name)
            if _is_data(found):
                return found
            if isinstance(found, Varying):
                return self.varying(found, cast(Name, node))
            return self._symbol(cast(Name, node), scope) if found is UNBOUND else found
        if tag == syntax.LITERAL:
            constant = cast(Literal, node).value
            return self.symbols.get(constant, constant) if isinstance(constant, str) else constant
        if type(node) is Series and node.position is not None:
            return node.position
        if type(node) is Index and len(node.indexes) == 1:
            entry = _named_entry(node.target, node.indexes[0], scope)
            if entry is not ABSENT:
                self.budget.steps += 2
                return entry
        self.open_expressions += 1
        try:
            if self.open_expressions > MAX_OPEN_EXPRESSIONS:
                raise past_limit("this recursion", MAX_OPEN_EXPRESSIONS, "open expressions")
            self.budget.spend(1)
            result = self._compound(node, scope)
        except PuzzleError as error:
            self.open_expressions -= 1
            error.locate(node.span)
            raise
        self.open_expressions -= 1
        if not _is_data(result) and isinstance(result, Expr) and result.span is None:
            result.span = node.span
        return result

    def values(self, nodes: list[Node], scope: Scope) -> list[object]:
        self.budget.spend(len(nodes))
        return [self.value(node, scope) for node in nodes]

    def varying(self, found: Varying, node: Name) -> object:
        """The value of a name that depends on the state."""
        raise mistakes.reads_state(node)

    def lookup(self, target: object, keys: list[object]) -> object:
        return index(target, keys)

    def _compound(self, node: Node, scope: Scope) -> object:
        # Compiled, an `isinstance` that fails is several times slower than these exact tests.
        if type(node) is Index:
            return self._index(node, scope)
        if type(node) is Chain:
            if node.tag == syntax.COMPARE:
                return self._compare(node, scope)
            return self._sum(node, scope) if node.tag == syntax.SUM else self._product(node, scope)
        if type(node) is Call:
            return self._call(node, scope)
        if type(node) is Series:
            return self._series(node, scope)
        if type(node) is Binary:
            return self._binary(node, scope)
        if type(node) is Unary:
            if node.tag == syntax.NOT:
                return logic.negate(self.condition(node.operand, scope))
            return arithmetic.negative(self.value(node.operand, scope))
        if type(node) is Conditional:
            return self._conditional(node, scope)
        if type(node) is Comprehension:
            if is_plain_loop(node.loops):
                return each_value(self, node.element, node.loops[0], scope)
            return self._elements(node, unroll(self, node.loops, scope, False))
        if type(node) is Field:
            return index(self.value(node.target, scope), [node.field.name])
        if type(node) is Template:
            return self._text(node, scope)
        return self._map(cast(Map, node), scope)

    def _text(self, node: Template, scope: Scope) -> object:
        holes = self.values(node.holes, scope)
        if has_unknown(holes):
            return Sentence(node.texts, holes)
        text = interpolate(node.texts, holes)
        self.budget.spend(len(text) // _CHARACTERS_PER_STEP)
        return self.symbols.get(text, text)

    def _symbol(self, node: Name, scope: Scope) -> object:
        symbol = self.symbols.get(node.name)
        if symbol is not None:
            return symbol
        if self.any_word_is_a_symbol:
            return node.name
        raise mistakes.unknown_name(node, self._names(scope), self._functions(scope))

    def _names(self, scope: Scope) -> list[str]:
        return [*[each.name for each in scope.bindings()], *scope.namespace.values, *self.symbols]

    def _functions(self, scope: Scope) -> list[str]:
        return [*scope.namespace.functions, *self.relations, *FUNCTIONS]

    def _index(self, node: Index, scope: Scope) -> object:
        target = self.value(node.target, scope)
        if len(node.indexes) == 1:
            self.budget.spend(1)
            key = self.value(node.indexes[0], scope)
            found = plain_entry(target, key)
            if found is not ABSENT:
                return found
            keys = [key]
        else:
            keys = self.values(node.indexes, scope)
        for key in keys:
            if not isinstance(key, int):
                self.budget.spend_on(target if isinstance(key, Expr) else key)
        return self.lookup(target, keys)

    def _sum(self, node: Chain, scope: Scope) -> object:
        operands = node.operands
        if len(operands) == 2:
            self.budget.spend(2)
            left, right = self.value(operands[0], scope), self.value(operands[1], scope)
            return operators.shift(node.operators[0], left, right)
        terms = self.values(operands, scope)
        if not is_sequence(valued(terms[0])) and not all(isinstance(term, int) for term in terms):
            weights: list[Number] = [1]
            weights += [1 if operator == "+" else -1 for operator in node.operators]
            return arithmetic.weighted_sum(terms, weights)
        result = terms[0]
        for place, operator in enumerate(node.operators):
            result = operators.shift(operator, result, terms[place + 1])
        return result

    def _product(self, node: Chain, scope: Scope) -> object:
        factors = self.values(node.operands, scope)
        if len(factors) > 2 and node.operators.count("*") == len(node.operators):
            return arithmetic.product(factors)
        result = factors[0]
        for place, operator in enumerate(node.operators):
            result = operators.scale(operator, result, factors[place + 1])
        return result

    def _compare(self, node: Chain, scope: Scope) -> object:
        left = self.value(node.operands[0], scope)
        holds: object = True
        for place, operator in enumerate(node.operators):
            right = self.value(node.operands[place + 1], scope)
            if not _is_data(left) and isinstance(left, Item) and operator in ("=", "!="):
                first, second = node.operands[0], node.operands[1]
                mistakes.check_not_two_items(first, left, operator, second, right)
            link = operators.compare(self.puzzle, operator, left, right)
            if link is False:
                return False
            holds = link if holds is True else logic.all_of([holds, link])
            left = right
        return holds

    def _series(self, node: Series, scope: Scope) -> object:
        tag = node.tag
        if tag == syntax.AND or tag == syntax.OR:
            return self._connective(node.items, scope, tag == syntax.OR)
        if tag == syntax.XOR:
            return logic.parity([self.condition(item, scope) for item in node.items])
        if tag == syntax.TUPLE and len(node.items) == 2:
            self.budget.spend(2)
            return (self.value(node.items[0], scope), self.value(node.items[1], scope))
        values = self.values(node.items, scope)
        if tag == syntax.JOIN:
            values = join(values)
            self.budget.spend_on(values)
        return tuple(values) if tag == syntax.TUPLE else values

    def _connective(self, nodes: list[Node], scope: Scope, deciding: bool) -> object:
        undecided: list[object] = []
        for node in nodes:
            condition = self.condition(node, scope)
            if isinstance(condition, Expr):
                undecided.append(condition)
            elif bool(condition) == deciding:
                return deciding
        return logic.connect(OR if deciding else AND, undecided)

    def _binary(self, node: Binary, scope: Scope) -> object:
        if node.tag == syntax.IMPLIES:
            premise = self.condition(node.left, scope)
            return premise is False or logic.implies(premise, self.condition(node.right, scope))
        left, last = self.value(node.left, scope), node.right
        is_membership = node.tag == syntax.IN or node.tag == syntax.NOT_IN
        if is_membership and isinstance(last, Binary) and last.tag == syntax.RANGE:
            low, high = self.value(last.left, scope), self.value(last.right, scope)
            return operators.between(left, low, high, node.tag == syntax.IN)
        right = self.value(last, scope)
        if isinstance(right, list):
            self.budget.spend_on(right)
        return operators.binary(self.puzzle, node, left, right)

    def _conditional(self, node: Conditional, scope: Scope) -> object:
        condition = self.condition(node.condition, scope)
        if isinstance(condition, bool):
            return self.value(node.yes if condition else node.no, scope)
        return choose(condition, self.value(node.yes, scope), self.value(node.no, scope))

    def _map(self, node: Map, scope: Scope) -> object:
        made: dict[object, object] = {}
        for place, written in enumerate(node.keys):
            key: object
            if isinstance(written, Name) and not written.grouped:
                key = written.name
            else:
                key = self.value(written, scope)
            if has_unknown(key):
                raise expected("a constant key", key).locate(written.span)
            if key_of(key) in made:
                raise PuzzleError(f"the key {quote(key)} appears twice", written.span)
            made[key_of(key)] = self.value(node.values[place], scope)
        return made

    def _elements(self, node: Comprehension, passes: Passes) -> list[object]:
        made: list[object] = []
        started_at = self.budget.steps
        for scope in passes.scopes:
            made.append(self.value(node.element, scope))
            self.budget.check_pace(started_at, len(made), len(passes.scopes))
        return made

    def _call(self, node: Call, scope: Scope) -> object:
        name = node.function.name
        definition = scope.namespace.functions.get(name)
        if definition is not None:
            return self._recall(definition, node, self.values(node.arguments, scope))
        function = self.built_ins.get(name)
        if function is None:
            if name == "value" and self.solution is not None and self.open_calls == 0:
                return hidden_value(self.values(node.arguments, scope), self.solution)
            relation = self.relations.get(name)
            if relation is not None:
                return self._relate(relation, node, scope)
            if name not in FUNCTIONS:
                names, functions = self._names(scope), self._functions(scope)
                raise mistakes.unknown_function(node.function, names, functions)
            function = self.built_ins[name] = FUNCTIONS[name]
        return self._built_in(function, node.arguments, scope)

    def _relate(self, relation: Relation, node: Call, scope: Scope) -> object:
        arguments = self.values(node.arguments, scope)
        for argument in arguments:
            self.budget.spend_on(argument)
        if node.function.name in _COMPARE_ROWS:
            mistakes.warn_of_flattened_lines(node, self.puzzle)
            if self.puzzle.entities is not None:
                arguments = self._with_items(arguments)
        return relate(relation, arguments, self.puzzle)

    def _built_in(self, function: Function, nodes: list[Node], scope: Scope) -> object:
        if function is _GET and len(nodes) == 3:
            self.budget.spend(3)
            target, key = self.value(nodes[0], scope), self.value(nodes[1], scope)
            return get(target, key, self.value(nodes[2], scope))
        if function is _LEN and len(nodes) == 1 and isinstance(nodes[0], Index):
            return self._length_of_entry(nodes[0], scope)
        if function.takes_unknown_filters:
            arguments = [self._filtered(function.name, node, scope) for node in nodes]
        else:
            arguments = self.values(nodes, scope)
        result = function.call(arguments, self.puzzle)
        if type(result) is Query and function.is_query:
            return self._query(result)
        if not function.constant_time:
            self.budget.spend_on(arguments[-1])
        self.budget.spend_on(result)
        return result

    def _query(self, query: Query) -> object:
        is_asked = self.statement == syntax.ASK
        if query.name in ABOUT_KNOWLEDGE and (is_asked or self.statement == syntax.CLUE):
            return query
        if not is_asked:
            raise misplaced(query.name)
        mistakes.check_not_hidden(query)
        if self.oracle is None:
            raise NeedsSolutionsError
        return self.oracle(query)

    def within(self, statement: int, node: Node, scope: Scope) -> object:
        """The value of a clue or an `ask`, where the queries that it allows may stand."""
        self.statement = statement
        try:
            return (
                self.condition(node, scope) if statement == syntax.CLUE else self.value(node, scope)
            )
        finally:
            self.statement = syntax.RULE

    def _length_of_entry(self, node: Index, scope: Scope) -> object:
        """`len(g[i])`, which is undefined where an unknown `i` is out of range."""
        target, keys = self.value(node.target, scope), self.values(node.indexes, scope)
        entry = self.lookup(target, keys)
        self.budget.spend_on(entry)
        size = _LEN.call([entry], self.puzzle)
        return where_defined(size, [entry]) if has_unknown(keys) else size

    def _with_items(self, arguments: list[object]) -> list[object]:
        """Texts that all name items stand for them, so that `distinct` is about their rows."""
        values = flatten(arguments)
        grid = self.puzzle.entities
        texts = [value for value in values if isinstance(value, str)]
        if grid is None or has_unknown(values):
            return arguments
        names = {item.value for items in grid.categories.values() for item in items}
        # A number beside a named item can only be meant as an item, and `as_item` says how.
        is_named = any(isinstance(x, Item) and isinstance(x.value, str) for x in values)
        if not (texts or is_named) or not names.issuperset(texts):
            return arguments
        return [as_item(self.puzzle, value) for value in values]

    def _filtered(self, function: str, node: Node, scope: Scope) -> object:
        """An argument of `sum`, `all` or `any`: what an unknown filter drops has no effect."""
        if type(node) is not Comprehension:
            return self.value(node, scope)
        if is_plain_loop(node.loops):
            return each_value(self, node.element, node.loops[0], scope)
        passes = unroll(self, node.loops, scope, True)
        elements = self._elements(node, passes)
        for place, guard in enumerate(passes.guards):
            if guard is not True:
                elements[place] = [
                    guarded_element(function, guard, x) for x in flatten(elements[place])
                ]
        return elements

    def _recall(self, definition: Macro, call: Call, arguments: list[object]) -> object:
        """A recursive `define` is worked out only once for the same simple constants."""
        was_open = definition.is_open
        definition.is_recursive = definition.is_recursive or was_open
        results = self._results_of(definition)
        key = call_key(arguments) if results is not None else None
        if key is not None and results is not None:
            known = results.get(key, UNBOUND)
            if known is not UNBOUND:
                return known
        definition.is_open = True
        result = self._expand(definition, call, arguments)
        definition.is_open = was_open
        if key is not None and results is not None and self.remembered < _MAX_REMEMBERED:
            self.remembered += 1
            results[key] = result
        return result

    def _results_of(self, definition: Macro) -> dict[object, object] | None:
        if self.results is None or not definition.is_recursive:
            return None
        results = self.results.get(definition)
        if results is None:
            if not self.results:
                self.remembered = 0
            results = self.results[definition] = {}
        return results

    def _expand(self, definition: Macro, call: Call, arguments: list[object]) -> object:
        statement = definition.statement
        name = statement.name.name
        if len(arguments) != len(statement.parameters):
            listed = ", ".join([parameter.name for parameter in statement.parameters])
            raise wrong_arguments(f"{name}({listed})", len(arguments))
        if self.open_calls >= MAX_RECURSION:
            error = past_limit(f"the recursion of `{name}`", MAX_RECURSION, "calls")
            error.hint = "a `define` can stop only on a constant condition"
            raise error
        self.budget.spend(
            _STEPS_PER_CALL if self.open_calls < _DEEP_CALLS else _STEPS_PER_DEEP_CALL
        )
        scope = definition.scope
        for place, parameter in enumerate(statement.parameters):
            scope = scope.bind(parameter.name, arguments[place], False)
        self.open_calls += 1
        try:
            result = self.value(statement.body, scope)
        except PuzzleError as failure:
            self.open_calls -= 1
            if self.open_calls == 0:
                mistakes.name_the_call(failure, call)
            raise
        self.open_calls -= 1
        return result


def _named_entry(target: Node, key: Node, scope: Scope) -> object:
    """The commonest expression by far, such as `grid[p]` or `p[1]`, where it cannot fail."""
    if type(target) is not Name:
        return ABSENT
    if type(key) is Name:
        place = scope.find(key.name)
    elif type(key) is Literal:
        place = key.value
    else:
        return ABSENT
    found = scope.find(target.name) if isinstance(place, (int, tuple)) else None
    entry = plain_entry(found, place) if isinstance(found, (list, tuple)) else ABSENT
    return entry if type(entry) is Unknown or _is_data(entry) else ABSENT


def _is_data(value: object) -> bool:
    """A test that costs next to nothing, and so spares the usual constants the slower ones."""
    return isinstance(value, (int, tuple, list, str)) or value is None


def guarded_element(function: str, guard: object, element: object) -> object:
    """An element of `sum`, `all` or `any` that has no effect where the guard fails."""
    if function == "all":
        return logic.implies(guard, element)
    if function == "any":
        return logic.all_of([guard, element])
    term = number(element)
    return choose(guard, term, 0) if isinstance(term, Expr) else arithmetic.multiply(guard, term)
