"""A state graph, with its start, its goals and a cheapest path marked."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import (
    label,
    new_drawing,
    safe_text,
    shortened,
    svg_text,
    text_width,
    tidy,
)
from csp_engine.pictures.graphs import layout
from csp_engine.pictures.graphs.captions import captions
from csp_engine.pictures.graphs.key import GOAL, PLAIN, START, VISITED, key
from csp_engine.pictures.graphs.links import Connector, Router, links_of, tooltip, xy
from csp_engine.render.graphs import state_text

if TYPE_CHECKING:
    from csp_engine.solving.state_graph import StateGraph

MOST_STATES: Final = 750
MOST_LINES: Final = 2_000

_MOST_STATES_NAMED: Final = 100
_MOST_LINES_NAMED: Final = 250
_MOST_LINES_CAPTIONED: Final = 24
_WIDEST_NAME: Final = 170
_WIDEST_CAPTION: Final = 250
_WIDEST_ROW: Final = 16
_NAME_SIZE: Final = 12
_PALE: Final = "#aab4be"
_DOT: Final = 4.5
_MARGIN: Final = 24
_TITLE_HEIGHT: Final = 30


def graph_svg(graph: StateGraph, title: str, pulse: Callable[[], None]) -> str | None:
    """None if it has more than `MOST_LINES`. `pulse` is called often, and may raise to stop it."""
    links = links_of(graph.edges())
    if len(links) > MOST_LINES:
        return None
    nodes = list(graph.nodes())
    path, route = graph.cheapest_path()
    names = [_brief(state, " | ") for _, state, _ in nodes]
    widest = max((text_width(name, _NAME_SIZE) for name in names), default=0)
    named = len(nodes) <= _MOST_STATES_NAMED and len(links) <= _MOST_LINES_NAMED
    named = named and widest <= _WIDEST_NAME
    half = complex(widest / 2 + 6, 11) if named else complex(_DOT, _DOT)
    points = _arranged(len(nodes), links, half, named, pulse)
    if path and points[path[-1]].real < points[0].real:
        points = [-point.conjugate() for point in points]

    margin = half + _MARGIN * (1 + 1j)
    xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
    captioned = named and len(links) <= _MOST_LINES_CAPTIONED
    width = max(max(xs) - min(xs) + 2 * margin.real, 480)
    if captioned:
        longest = max((text_width(move, 12) for link in links for move in link.moves), default=0)
        width = max(width, max(xs) - min(xs) + 2 * min(longest + _MARGIN, _WIDEST_CAPTION))
    bottom = _TITLE_HEIGHT + max(ys) - min(ys) + 2 * margin.imag
    shift = complex((width - max(xs) - min(xs)) / 2, _TITLE_HEIGHT + margin.imag - min(ys))
    points = [point + shift for point in points]

    reading = _reading(nodes[0][1]) if named and nodes else ""
    legend, height = key(links, route, reading, width)
    drawing = new_drawing(width, bottom + height)
    heading = (
        f"{safe_text(title)}: " * bool(title) + f"{len(nodes):,} state" + "s" * (len(nodes) != 1)
    )
    drawing.append(label(shortened(heading, width - 60, 16), 16, 22, 16, font_weight="bold"))
    router = Router(points, half, named)
    others, steps = _split(links, path)
    drawing.extend(_lines(others, steps, names, router))
    if captioned:
        drawing.extend(captions(others, steps, router, complex(width, bottom)))
    for node, state, is_goal in nodes:
        look = START if node == 0 else GOAL if is_goal else VISITED if node in path else PLAIN
        roles = ["state", *["start"] * (node == 0), *["goal"] * is_goal]
        group = drawsvg.Group(class_=" ".join(roles))
        group.append(drawsvg.Title(safe_text(state_text(state))))
        if node == 0 and is_goal:
            look = START | {"stroke": GOAL["stroke"]}
        group.extend(_state(points[node], half, names[node] if named else None, look))
        drawing.append(group)
    drawing.append(drawsvg.Group(legend, transform=f"translate(0 {tidy(bottom)})"))
    return svg_text(drawing)


def _brief(value: object, between: str = " ") -> str:
    """Only the values, as the key gives their names."""
    if isinstance(value, bool):
        return "\u25cf" if value else "\u25cb"
    if isinstance(value, dict):
        return between.join(map(_brief, value.values()))
    if isinstance(value, list):
        nested = any(isinstance(entry, list) for entry in value)
        # With only a space between them, 1 and 8/3 would read as one number.
        numbers = any(not isinstance(entry, (bool, str)) for entry in value)
        return (" / " if nested else "," if numbers else " ").join(map(_brief, value))
    return safe_text(value)


def _reading(state: object) -> str:
    """The names of what `_brief` writes."""
    parts = [
        safe_text(name)
        + (f" ({', '.join(map(safe_text, part))})" if isinstance(part, dict) else "")
        for name, part in (state.items() if isinstance(state, dict) else ())
    ]
    return " | ".join(parts)


def _arranged(
    size: int, links: list[Connector], half: complex, named: bool, pulse: Callable[[], None]
) -> list[complex]:
    """In rows or rings where each move leads to the next layer or back; otherwise by stress."""
    if not size:
        return []
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for link in links:
        if link.source != link.target:
            neighbours[link.source].append(link.target)
            neighbours[link.target].append(link.source)
    length = max(2 * half.real + 26, 70) if named else 20
    if named and len(links) <= _MOST_LINES_CAPTIONED:
        length += 40
    if layers := layout.layers_of(neighbours):
        widest = max(map(len, layers))
        if named and widest <= _WIDEST_ROW:
            return layout.in_rows(layers, 2 * half.real + 14, max(70, 11 * widest))
        if widest > _WIDEST_ROW and not any(link.back for link in links):
            return layout.in_rings(layers, 2 * half.real + 3 + 6 * named)
    points = layout.by_stress(neighbours, pulse)
    # A tangle is only a few links across, so it needs longer ones.
    room = 60 if not named else 180 if len(links) > 2 * size else 4 * half.real
    length = max(length, min(900, room * size**0.5) / (2 * max(map(abs, points)) or 1))
    points = [point * length for point in points]
    layout.separate(points, 2 * half + (12 + 16j if named else 2 + 2j), pulse)
    return points


def _split(links: list[Connector], path: list[int]) -> tuple[list[Connector], list[Connector]]:
    """The links off the path, and those along it in its order and direction."""
    others = {frozenset((link.source, link.target)): link for link in links}
    steps = []
    for source, target in pairwise(path):
        link = others.pop(frozenset((source, target)))
        steps.append(link if link.source == source else link.turned())
    return list(others.values()), steps


def _lines(
    others: list[Connector], steps: list[Connector], names: list[str], router: Router
) -> list[Any]:
    dense = len(others) > max(1.5 * len(names), _MOST_LINES_NAMED)
    drawn = []
    for link in others:
        line = router.line(link, _PALE if dense else canvas.MUTED, 0.8, headed=not link.back)
        drawn.append(drawsvg.Group([tooltip(link, names), *line], class_="moves"))
    for step, link in enumerate(steps, 1):
        line = router.line(link, canvas.ACCENT, 3, headed=True) + router.badge(link, step)
        drawn.append(drawsvg.Group([tooltip(link, names), *line], class_="moves cheapest"))
    return drawn


def _state(point: complex, half: complex, name: str | None, look: dict[str, Any]) -> list[Any]:
    if name is None:
        return [drawsvg.Circle(*xy(point), _DOT + 3 * (look not in (PLAIN, VISITED)), **look)]
    box = drawsvg.Rectangle(*xy(point - half), *xy(2 * half), rx=6, **look)
    ink = canvas.PAPER if look["fill"] == START["fill"] else None
    return [box, label(name, point.real, point.imag, _NAME_SIZE, text_anchor="middle", fill=ink)]
