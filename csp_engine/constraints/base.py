"""What a constraint type is, and what it may ask of the lowering."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.literals import Lit, View
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import Store
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call, Relation
from csp_engine.propagators.extensional.forward_checking import OperandReader
from csp_engine.propagators.extensional.row_sets import RowSets
from csp_engine.propagators.scheduling.edge_finding import edge_finder
from csp_engine.propagators.scheduling.timetable import MAX_TIMETABLED


class Builder:
    """The lowering, as a constraint type sees it. Undefined operands are its worry, not theirs."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.first_helper = len(store.state)  # the unknowns' variables are made before it is
        self.runs_user_code = False
        self.tables: dict[int, tuple[object, list[list[object]], RowSets]] = {}  # by their data
        # The operands and ends of each `partition` that is certain, which lets areas prune more.
        self.partitions: list[tuple[list[object], list[int]]] = []

    def literal(self, condition: object) -> Lit:
        raise NotImplementedError

    def equals(self, operand: object, constant: object) -> Lit:
        raise NotImplementedError

    def bounds(self, operand: object) -> tuple[int, int]:
        """Integers that enclose a number."""
        raise NotImplementedError

    def codes(self, values: list[object]) -> list[View] | None:
        """Views that are equal just where these operands are, unless a denominator is unknown."""
        raise NotImplementedError

    def integer(self, operand: object) -> View | None:
        """A view that equals a number, unless that may be a fraction."""
        raise NotImplementedError

    def reader(self, operand: object) -> OperandReader:
        raise NotImplementedError

    def pages(self, x: int) -> vec[i64]:
        """All the pages of a wide variable, in order; none if it is too wide for that."""
        raise NotImplementedError

    def has_pages(self, x: int) -> bool:
        raise NotImplementedError

    def new_literal(self) -> Lit:
        """A new Boolean, which the caller must make a function of what is already there."""
        raise NotImplementedError

    def any_of(self, literals: list[Lit]) -> Lit:
        raise NotImplementedError

    def clause(self, literals: list[Lit]) -> None:
        raise NotImplementedError

    def require(self, condition: object, guard: Lit) -> None:
        """If the guard holds, so must this Boolean operand."""
        raise NotImplementedError

    def add(self, propagator: Propagator, guard: Lit) -> None:
        raise NotImplementedError

    def task_views(self, operands: list[object]) -> list[View] | None:
        """Views of times and needs, unless one may be a fraction or too large to timetable."""
        views: list[View] = []
        for operand in operands:
            low, high = self.bounds(operand)
            view = self.integer(operand) if max(-low, high) < MAX_TIMETABLED else None
            if view is None:
                return None
            views.append(view)
        return views

    def add_edge_finder(self, operands: list[View], guard: Lit) -> None:
        """Help a constraint on these starts, lengths, needs and capacity, in a hard search."""
        finder = edge_finder(self.store, operands)
        if finder is not None:
            self.add(finder, guard)


class ConstraintType(Relation):
    """Give `build` and `holds`. With neither method below, `holds` itself is used to prune."""

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        """Enforce the call where the guard holds, or return False to leave it to the others."""
        return False

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        """The same condition in simpler terms, or None. Also serves for the call's negation.

        One that takes long checks the deadline as it goes.
        """
        return None

    def expect(self, arguments: list[object], names: str) -> None:
        """Refuse a call that has not one argument for each of these comma-separated names."""
        count = names.count(",") + 1
        if len(arguments) != count:
            wanted = "1 argument" if count == 1 else f"{count} arguments"
            message = f"`{self.name}` takes {wanted}, not {len(arguments)}"
            raise PuzzleError(message, None, f"write `{self.name}({names})`")

    def call(self, operands: list[object], data: object) -> object:
        """A call of this type, folded if every operand is a constant."""
        made = Call(self, operands, data)
        return made if made.depth > 1 else self.holds(operands, data)
