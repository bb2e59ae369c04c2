"""From pairs of literals that exclude each other to cliques, of which at most one is true."""

from __future__ import annotations

from csp_engine.presolve.rows import NO_PREMISES, Effort, Premises

Literal = tuple[int, int]


class Exclusions:
    def __init__(self) -> None:
        self._rivals: dict[Literal, dict[Literal, Premises]] = {}
        self._by_variable: dict[int, list[Literal]] = {}

    def add(self, one: Literal, other: Literal, premises: Premises) -> None:
        if not (one[1] and other[1]) or one[0] == other[0]:
            return
        for literal in (one, other):
            if literal not in self._rivals:
                self._by_variable.setdefault(literal[0], []).append(literal)
        self._rivals.setdefault(one, {})[other] = premises
        self._rivals.setdefault(other, {})[one] = premises

    def cliques(self, effort: Effort) -> list[tuple[list[Literal], Premises]]:
        """They are grown greedily, until they cover every pair."""
        found = []
        covered: dict[Literal, set[Literal]] = {literal: set() for literal in self._rivals}
        for first, rivals in self._rivals.items():
            for second in rivals:
                if second not in covered[first]:
                    clique, premises = self._grown(first, second, effort)
                    found.append((clique, premises))
                    if not effort.spend(len(clique) ** 2 // 8):
                        return found
                    for member in clique:
                        covered[member].update(clique)
        return found

    def _grown(
        self, first: Literal, second: Literal, effort: Effort
    ) -> tuple[list[Literal], Premises]:
        clique, premises = [first], NO_PREMISES
        options = [second, *self._rivals[first], *self._others_of(first)]
        while options:
            effort.spend(len(options) // 4)
            rivals = self._rivals[options[0]]
            premises = premises.union(*[rivals.get(member, NO_PREMISES) for member in clique])
            clique.append(options[0])
            others = self._others_of(options[0])
            options = [option for option in options if option in rivals or option in others]
        return clique, premises

    def _others_of(self, literal: Literal) -> list[Literal]:
        """Other values of its variable, which it excludes whatever the premises."""
        return [(x, mask) for x, mask in self._by_variable[literal[0]] if not mask & literal[1]]
