"""MiniZinc's global constraints as ours. `library/` declares them, and passes their offsets."""

from __future__ import annotations

from typing import Final

from csp_engine.constraints.registry import BUILT_IN
from csp_engine.minizinc.signatures import Arguments, Predicate, check_lengths
from csp_engine.model.arithmetic import add, total
from csp_engine.model.comparisons import at_most, match
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call
from csp_engine.model.logic import all_of, any_of, implies
from csp_engine.model.values import Array, Axis
from csp_engine.propagators.extensional.automaton import Automaton, ValueSet


def _call(name: str, arguments: list[object]) -> object:
    return BUILT_IN[name].build(arguments)


def _increasing(a: Arguments) -> object:
    """Unlike ours, MiniZinc's allows equal neighbours."""
    xs = a[0]
    return all_of([at_most(xs[at - 1], xs[at]) for at in range(1, len(xs))])


def _rows(flat: list[int], width: int) -> list[list[int]]:
    if width < 1 or len(flat) % width:
        raise PuzzleError(f"{len(flat):,} values do not make rows of {width:,}")
    return [flat[at : at + width] for at in range(0, len(flat), width)]


def _table(a: Arguments) -> object:
    """Many constraints may name one long array, and then they share its rows."""
    key = id(a.values[1]), len(a[0])
    if key not in a.shared:
        a.shared[key] = {tuple(row): None for row in _rows(a[1], len(a[0]))}
    call = Call(BUILT_IN["table"], a[0], a.shared[key])
    return call if call.depth > 1 else call.relation.holds(a[0], call.data)


def _circuit(a: Arguments) -> object:
    """In MiniZinc no node follows itself, not even the only one."""
    return len(a[0]) != 1 and _call("circuit", [[add(x, 1 - a[1]) for x in a[0]]])


def _indexed(entries: list[object], first: int) -> Array:
    return Array(Axis(list(range(first, first + len(entries))), True), entries)


def _inverse(a: Arguments) -> object:
    return len(a[0]) == len(a[2]) and _call("inverse", [_indexed(a[0], a[1]), _indexed(a[2], a[3])])


def _cumulative(a: Arguments) -> object:
    check_lengths([a[0], a[1], a[2]])
    return not a[0] or _call("cumulative", [a[0], a[1], a[2], a[3]])


def _regular(a: Arguments) -> object:
    """The arguments are the word, the first symbol, the number of symbols, and the automaton."""
    rows = _rows(a[3], a[2])
    if not 1 <= a[4] <= len(rows) or not all(0 <= state <= len(rows) for state in a[3]):
        raise PuzzleError(f"this automaton names a state outside 1..{len(rows)}")
    automaton = _position_automaton(rows, a[1], a[4], a[5])
    call = Call(BUILT_IN["regex"], a[0], automaton)
    return call if call.depth > 1 else automaton.accepts(a[0])


def _position_automaton(
    rows: list[list[int]], first: int, start: int, accepting: range | tuple[int, ...]
) -> Automaton:
    """It has a state for each state of the table and each set of symbols that leads there."""
    automaton = Automaton(ValueSet(frozenset(), False))
    numbers: dict[object, int] = {}
    origins = [start]
    follows: dict[int, int] = {}
    at = 0
    while at < len(origins):
        origin = origins[at]
        if origin not in follows:
            follows[origin] = 0
            for target, symbols in _arcs(rows[origin - 1], first).items():
                values = frozenset(symbols)
                if (target, values) not in numbers:
                    numbers[target, values] = automaton.new_state(ValueSet(values, False))
                    origins.append(target)
                follows[origin] |= 1 << numbers[target, values]
        automaton.follow[at] = follows[origin]
        if origin in accepting:
            automaton.final |= 1 << at
        at += 1
    return automaton


def _arcs(row: list[int], first: int) -> dict[int, list[object]]:
    """The symbols that lead to each state but 0, which rejects."""
    arcs: dict[int, list[object]] = {}
    for place, target in enumerate(row):
        if target:
            arcs.setdefault(target, []).append(first + place)
    return arcs


def _connected(a: Arguments) -> object:
    """Ours is about edges alone, so each node gets a spur that is chosen when the node is."""
    tails, heads, nodes, edges = a[0], a[1], a[2], a[3]
    check_lengths([tails, heads, edges])
    if not all(1 <= node <= len(nodes) for node in tails + heads):
        raise PuzzleError(f"an edge names a node outside 1..{len(nodes)}")
    links: list[object] = [(node, -node) for node in range(1, len(nodes) + 1)]
    chosen = list(nodes)
    conditions = [any_of(nodes)]
    for at, edge in enumerate(edges):
        conditions.append(implies(edge, all_of([nodes[tails[at] - 1], nodes[heads[at] - 1]])))
        if tails[at] != heads[at]:
            links.append((tails[at], heads[at]))
            chosen.append(edge)
    return all_of([*conditions, _call("connected", [Array(Axis(links, False), chosen)])])


NATIVES: Final[dict[str, Predicate]] = {
    "csp_all_different": Predicate("I", lambda a: _call("distinct", [a[0]])),
    "csp_all_different_except": Predicate("Ik", lambda a: _call("distinct_except", [a[0], a[1]])),
    "csp_circuit": Predicate("Ik", _circuit),
    "csp_connected": Predicate("KKBB", _connected),
    "csp_count": Predicate("Iii", lambda a: total([match(x, a[1], True) for x in a[0]]), 2),
    "csp_cumulative": Predicate("IIIi", _cumulative),
    "csp_disjunctive": Predicate("II", lambda a: _call("no_overlap", [a[0], a[1]])),
    "csp_increasing": Predicate("I", _increasing),
    "csp_inverse": Predicate("IkIk", _inverse),
    "csp_regular": Predicate("IkkKks", _regular),
    "csp_strictly_increasing": Predicate("I", lambda a: _call("increasing", [a[0]])),
    "csp_table": Predicate("IK", _table),
}
