"""What names stand for."""

from __future__ import annotations

from typing import Final, final

from csp_engine.language.syntax import Define

UNBOUND: Final = object()


class Varying:
    """What a name stands for if its value depends on the state of a state puzzle."""


@final
class Namespace:
    """The top-level names and functions that one file can see."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}
        self.functions: dict[str, Macro] = {}
        self.own_values: set[str] = set()  # declared in this file, and so not to be again
        self.own_functions: set[str] = set()

    def adopt(self, other: Namespace) -> None:
        """Takes what an including or included file has and this one lacks."""
        self.values = other.values | self.values
        self.functions = other.functions | self.functions


@final
class Scope:
    """One local name in front of the scope around it. The outermost has no parent and no name.

    A statement's scope never changes, so a label can keep it and read the loop values later.
    Names are those of `Name` nodes, which are interned, and so are compared by identity.
    """

    def __init__(
        self, namespace: Namespace, parent: Scope | None, name: str, value: object, is_loop: bool
    ) -> None:
        self.namespace = namespace
        self.parent = parent
        self.name = name
        self.value = value
        self.is_loop = is_loop

    def bind(self, name: str, value: object, is_loop: bool) -> Scope:
        return Scope(self.namespace, self, name, value, is_loop)

    def find(self, name: str) -> object:
        """The value, or `UNBOUND`."""
        scope = self
        parent = scope.parent
        while parent is not None:
            if scope.name is name:
                return scope.value
            scope = parent
            parent = scope.parent
        return self.namespace.values.get(name, UNBOUND)

    def bindings(self) -> list[Scope]:
        """The local names, outermost first."""
        found: list[Scope] = []
        scope = self
        while scope.parent is not None:
            found.append(scope)
            scope = scope.parent
        return found[::-1]


def top_scope() -> Scope:
    return Scope(Namespace(), None, "", None, False)


@final
class Macro:
    """A `define`, with the scope that it stands in."""

    def __init__(self, statement: Define, scope: Scope) -> None:
        self.statement = statement
        self.scope = scope
        self.is_open = False
        self.is_recursive = False  # known once it has called itself
