"""A state graph as GraphML or DOT, a line at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from html import escape
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final

from csp_engine.model.printing import show
from csp_engine.render.scalars import harmless, inline

if TYPE_CHECKING:
    from csp_engine.solving.state_graph import StateGraph

_GRAPHML_HEAD: Final = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="name" for="graph" attr.name="name" attr.type="string"/>
  <key id="state" for="node" attr.name="state" attr.type="string"/>
  <key id="start" for="node" attr.name="start" attr.type="boolean"/>
  <key id="goal" for="node" attr.name="goal" attr.type="boolean"/>
  <key id="label" for="edge" attr.name="label" attr.type="string"/>
  <key id="cost" for="edge" attr.name="cost" attr.type="double"/>
  <key id="exact_cost" for="edge" attr.name="exact_cost" attr.type="string"/>
  <graph edgedefault="directed">"""


def graphml(graph: StateGraph, title: str) -> Iterator[str]:
    yield _GRAPHML_HEAD
    yield f"    {_data(name=title)}"
    for node, state, is_goal in graph.nodes():
        data = _data(state=state_text(state), start=node == 0, goal=is_goal)
        yield f'    <node id="{node}">{data}</node>'
    for source, target, label, cost in graph.edges():
        exact = show(cost)
        if "/" in exact:  # a `double` can only come near
            data = _data(label=label, cost=round(cost, 17), exact_cost=exact)
        else:
            data = _data(label=label, cost=exact)
        yield f'    <edge source="{source}" target="{target}">{data}</edge>'
    yield "  </graph>\n</graphml>"


def dot(graph: StateGraph, title: str) -> Iterator[str]:
    """The start is bold, and goals have a double border."""
    yield f"digraph {_quoted(title)} {{"
    yield "  node [shape=box];"
    for node, state, is_goal in graph.nodes():
        marks = ", style=bold" * (node == 0) + ", peripheries=2" * is_goal
        yield f"  {node} [label={_quoted(state_text(state))}{marks}];"
    for source, target, label, cost in graph.edges():
        yield f'  {source} -> {target} [label={_quoted(label)}, cost="{show(cost)}"];'
    yield "}"


WRITERS: Final[Mapping[str, Callable[[StateGraph, str], Iterator[str]]]] = MappingProxyType(
    {".graphml": graphml, ".dot": dot, ".gv": dot}
)


def state_text(values: dict[str, Any]) -> str:
    return ", ".join([f"{name} = {inline(value)}" for name, value in values.items()])


def _data(**fields: object) -> str:
    return "".join([f'<data key="{key}">{_xml(value)}</data>' for key, value in fields.items()])


def _xml(value: object) -> str:
    # XML has no way to write these two, nor the controls that `inline` spells out.
    text = inline(value).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
    return escape(text, quote=False)


def _quoted(text: str) -> str:
    # Graphviz reads backslashes and entities inside quotes too.
    text = harmless(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{text}"'
