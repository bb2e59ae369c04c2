"""The cells of a state as unknowns."""

from __future__ import annotations

from math import prod

from csp_engine.language.states.variables import StateDomain, Variable
from csp_engine.model.choices import element
from csp_engine.model.declarations import DeclaredDomain
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.values import key_of


class Coding:
    """How a variable's cells are held: as they are, or as a position from 1 among `options`."""

    def __init__(self, declared: StateDomain, first: int) -> None:
        self.declared = declared
        self.first = first  # the number of its first slot
        self.count = 0
        self.options: list[object] = []
        try:
            domain = DeclaredDomain(declared.name, declared.listed)
        except PuzzleError:
            self.options = list(declared.members.values())
            domain = DeclaredDomain(declared.name, range(1, len(self.options) + 1))
        self.domain = domain
        self.positions = {key_of(option): place + 1 for place, option in enumerate(self.options)}

    def encode(self, member: object) -> object:
        return self.positions[key_of(member)] if self.options else member

    def decode(self, held: object) -> object:
        """The cell for a slot, or for a value of it."""
        if self.options:
            return element(held, self.options)
        return held if isinstance(held, Unknown) else self.declared.find(held)


class Slots:
    """A slot for each cell of variables that all have domains."""

    def __init__(self, variables: list[Variable], start: list[object]) -> None:
        self.variables = variables
        self.codings: list[Coding] = []
        self.unknowns: list[Unknown] = []
        self.start: list[object] = []
        for variable in variables:
            assert variable.domain is not None
            coding = Coding(variable.domain, len(self.unknowns))
            self.codings.append(coding)
            domain = coding.domain
            for cell in variable.cells(start[variable.number]):
                index = divmod(coding.count, prod(variable.sizes[1:])) if variable.sizes else ()
                coding.count += 1
                slot = Unknown(
                    len(self.unknowns), variable.name, index, domain.values, domain.kind, False
                )
                slot.symbols, slot.span = domain.symbols, variable.span
                self.unknowns.append(slot)
                self.start.append(coding.encode(cell))

    def value(self, variable: Variable, held: list[object]) -> object:
        """A variable's value, given for each slot its value or the slot itself."""
        coding = self.codings[variable.number]
        own = held[coding.first : coding.first + coding.count]
        return variable.assemble([coding.decode(each) for each in own])

    def values(self, held: list[object]) -> list[object]:
        return [self.value(variable, held) for variable in self.variables]
