"""Which parts of a label must be read to know that it is defined. The rest can wait."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Call, Chain, Conditional, Literal, Name, Node, Template


def fallible_parts(node: Node, scope: Scope) -> list[Node]:
    """Expressions that are all defined exactly where the node is."""
    if isinstance(node, Call):
        definition = scope.namespace.functions.get(node.function.name)
        if definition is not None:
            parameters = [parameter.name for parameter in definition.statement.parameters]
            if _is_total(definition.statement.body, parameters):
                return [part for each in node.arguments for part in fallible_parts(each, scope)]
    return [node]


def _is_total(node: Node, parameters: list[str]) -> bool:
    """True promises that the node is defined wherever the parameters are."""
    inside: list[Node]
    if isinstance(node, Template):
        inside = node.holes
    elif isinstance(node, Conditional):
        inside = [node.condition, node.yes, node.no]
    elif isinstance(node, Chain):
        inside = node.operands
        if node.tag == syntax.PRODUCT and not all(_is_nonzero(each) for each in inside[1:]):
            return False
    else:
        return isinstance(node, Literal) or (isinstance(node, Name) and node.name in parameters)
    return all(_is_total(each, parameters) for each in inside)


def _is_nonzero(node: Node) -> bool:
    return isinstance(node, Literal) and bool(node.value)
