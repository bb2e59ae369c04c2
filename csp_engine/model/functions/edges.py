"""The functions on arrays that are indexed by edges `(p, q)`."""

from __future__ import annotations

from csp_engine.model.arithmetic import add, total
from csp_engine.model.comparisons import match
from csp_engine.model.errors import PuzzleError
from csp_engine.model.functions.grids import pair
from csp_engine.model.kinds import expected, integer
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, is_sequence
from csp_engine.model.logic import all_of, any_of
from csp_engine.model.printing import quote
from csp_engine.model.values import Array, has_unknown, is_plain_key, key_of


def lattice(height: object, width: object) -> object:
    tall, wide = max(0, integer(height)), max(0, integer(width))
    check_length(2 * tall * wide)
    edges: list[object] = []
    for r in range(1, tall + 1 if wide else 0):
        for c in range(1, wide + 1):
            if c < wide:
                edges.append(((r, c), (r, c + 1)))
            if r < tall:
                edges.append(((r, c), (r + 1, c)))
    return edges


def linked(edges: object, p: object, q: object) -> object:
    array = _edge_array(edges)
    if not (is_plain_key(p) and is_plain_key(q)) and has_unknown((p, q)):
        return any_of(
            [
                all_of([entry, any_of([match(key, (p, q), True), match(key, (q, p), True)])])
                for key, entry in zip(array.axis.keys, array.entries, strict=True)
            ]
        )
    a, b = key_of(p), key_of(q)
    places = array.axis.places
    forth, back = places.get((a, b), -1), places.get((b, a), -1)
    if forth >= 0 and back >= 0:
        return any_of([array.entries[forth], array.entries[back]])
    return array.entries[max(forth, back)] if forth >= 0 or back >= 0 else False


def degree(edges: object, point: object) -> object:
    array = _edge_array(edges)
    if has_unknown(point):
        raise expected("a constant point", point)
    incident = array.axis.incident
    if incident is None:
        incident = {}
        for place, key in enumerate(array.axis.keys):
            for end in pair(key, "an edge `(p, q)` as each index"):
                incident.setdefault(key_of(end), []).append(place)
        array.axis.incident = incident
    return total([array.entries[place] for place in incident.get(key_of(point), [])])


def sides(edges: object, corner: object) -> object:
    """Top, left, right and bottom."""
    r, c = pair(corner, "a position such as `(1, 2)`")
    right, below, opposite = (r, add(c, 1)), (add(r, 1), c), (add(r, 1), add(c, 1))
    return [
        linked(edges, corner, right),
        linked(edges, corner, below),
        linked(edges, right, opposite),
        linked(edges, below, opposite),
    ]


def is_edge_array(value: object) -> bool:
    """As against a grid, whose entries are rows."""
    return isinstance(value, Array) and not (value.entries and is_sequence(value.entries[0]))


def numbered_points(edges: object) -> tuple[dict[object, int], list[int]]:
    """A number for each point, and those of each edge's two ends in turn."""
    hint = "declare one as `var line[lattice(h, w)] in bool`"
    if not isinstance(edges, Array):
        raise expected("an array indexed by edges", edges, hint)
    numbers: dict[object, int] = {}
    ends: list[int] = []
    for key in edges.axis.keys:
        points = entries(key) if is_sequence(key) else []
        if len(points) != 2:
            raise expected("an edge `(p, q)` as each index", key, hint)
        for point in points:
            ends.append(numbers.setdefault(key_of(point), len(numbers)))
        if ends[-1] == ends[-2]:
            raise PuzzleError(f"the edge {quote(key)} joins a point to itself")
    return numbers, ends


def _edge_array(edges: object) -> Array:
    if not isinstance(edges, Array):
        hint = "declare one as `var line[lattice(h, w)] in bool`"
        raise expected("an array indexed by edges", edges, hint)
    if edges.entries:
        pair(edges.axis.keys[0], "an edge `(p, q)` as each index")
    return edges
