"""Declarations in an order in which each comes after what it uses."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.syntax import Name, Node, Statement
from csp_engine.model.errors import PuzzleError


def sort_declarations(declarations: list[Statement]) -> list[Statement]:
    """Keep the given order, but bring forward whatever a declaration needs."""
    owners: dict[str, Statement] = {}
    for declaration in declarations:
        for name in declared_names(declaration):
            owners.setdefault(name, declaration)
    ordered: list[Statement] = []
    seen: set[Statement] = set()
    for first in declarations:
        if first in seen:
            continue
        seen.add(first)
        path = {first: iter(_uses(first))}
        while path:
            current = next(reversed(path))
            used = next(path[current], None)
            if used is None:
                del path[current]
                ordered.append(current)
                continue
            owner = owners.get(used, current)
            if owner not in seen:
                seen.add(owner)
                path[owner] = iter(_uses(owner))
            elif owner is not current and owner in path:
                _check_cycle(list(path)[list(path).index(owner) :])
    return ordered


def _check_cycle(cycle: list[Statement]) -> None:
    if all(isinstance(member, syntax.Define) for member in cycle):
        return
    names = [f"`{[*declared_names(member), 'include'][0]}`" for member in cycle]
    message = f"these declarations need each other: {', '.join(names[:10])}"
    raise PuzzleError(message, cycle[-1].span, "one of them must do without the others")


def declared_names(statement: Statement) -> list[str]:
    """The names that a declaration gives. A function's, in its own namespace, ends with `()`."""
    if isinstance(statement, syntax.Param):
        return [statement.name.name]
    if isinstance(statement, syntax.Let):
        return free_names(statement.pattern)
    if isinstance(statement, syntax.Define):
        return [f"{statement.name.name}()"]
    if isinstance(statement, (syntax.Var, syntax.State)):
        return [declared.name.name for declared in statement.declared]
    if isinstance(statement, syntax.Enum):
        return [statement.name.name, *_item_names(statement.items)]
    if isinstance(statement, syntax.Entities):
        return [n for c in statement.categories for n in (c.name.name, *_item_names(c.items))]
    return []


def item_and_value(node: Node) -> tuple[Node, Node | None]:
    """The parts of `March = 3`, or else just the item."""
    if isinstance(node, syntax.Chain) and node.operators == ["="] and not node.grouped:
        return node.operands[0], node.operands[1]
    return node, None


def _item_names(items: list[Node]) -> list[str]:
    if len(items) == 1 and isinstance(items[0], Name):
        return []  # a list declared elsewhere
    items = [item_and_value(item)[0] for item in items]
    names = [item.name for item in items if isinstance(item, Name)]
    return names + [str(item.value) for item in items if isinstance(item, syntax.Literal)]


def _uses(statement: Statement) -> list[str]:
    nodes: list[Node | None] = []
    if isinstance(statement, syntax.Define):
        parameters = {parameter.name for parameter in statement.parameters}
        return [name for name in free_names(statement.body) if name not in parameters]
    if isinstance(statement, syntax.Param):
        nodes = [statement.default]
    elif isinstance(statement, syntax.Let):
        nodes = [statement.value]
    elif isinstance(statement, syntax.Include):
        nodes += statement.values
    elif isinstance(statement, syntax.Enum):
        nodes += statement.items
    elif isinstance(statement, syntax.Entities):
        nodes = [item for category in statement.categories for item in category.items]
    elif isinstance(statement, (syntax.Var, syntax.State)):
        nodes = [axis for declared in statement.declared for axis in declared.axes]
        nodes += [
            statement.domain,
            statement.start if isinstance(statement, syntax.State) else None,
        ]
    return [name for node in nodes if node for name in free_names(node)]


def free_names(node: Node) -> list[str]:
    """The names and functions that an expression takes from outside itself."""
    names: list[str] = []
    if isinstance(node, Name):
        return [node.name]
    if isinstance(node, syntax.Comprehension):
        names = free_names(node.element)
        for loop in reversed(node.loops):
            bound = free_names(loop.pattern)
            names += free_names(loop.condition) if loop.condition else []
            names = free_names(loop.source) + [name for name in names if name not in bound]
        return names
    if isinstance(node, syntax.Call):
        names.append(f"{node.function.name}()")
    for child in children(node):
        names += free_names(child)
    return names


def children(node: Node) -> list[Node]:
    if isinstance(node, syntax.Series):
        return node.items
    if isinstance(node, syntax.Chain):
        return node.operands
    if isinstance(node, syntax.Binary):
        return [node.left, node.right]
    if isinstance(node, syntax.Unary):
        return [node.operand]
    if isinstance(node, syntax.Conditional):
        return [node.condition, node.yes, node.no]
    if isinstance(node, syntax.Call):
        return node.arguments
    if isinstance(node, syntax.Index):
        return [node.target, *node.indexes]
    if isinstance(node, syntax.Field):
        return [node.target]
    if isinstance(node, syntax.Map):
        return [key for key in node.keys if not isinstance(key, Name)] + node.values
    return node.holes if isinstance(node, syntax.Template) else []
