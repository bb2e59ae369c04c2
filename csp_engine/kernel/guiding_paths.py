"""Guiding paths (Zhang et al., 1996): disjoint parts of one search, for other processes.

A *path* is a list of decisions on shown variables. It stands for the solutions that agree with all
of them and, for each open decision, for those that agree with the earlier ones and not with it.
A decision names its cell by its place among the shown ones, so helper variables play no part.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.search import Search
from csp_engine.kernel.store import opposite, opposite_cell

Decision = tuple[int, int, bool]  # a cell's name, a payload, and whether it is open
GuidingPath = list[Decision]

_ASSUMED: Final = 1  # the level that holds the path


@final
class Splitter:
    """Steers a search along paths. What it learns on one serves on the next."""

    def __init__(self, search: Search) -> None:
        self.search = search
        variables = search.variables
        variables.has_hidden = True  # so that only decisions on shown variables reach the floor
        self.cells: list[int] = []  # by name; the two of a wide variable are a pair
        for x in variables.shown:
            self.cells += [x, x ^ 1 if search.store.is_wide(x) else x]
            if x in variables.pages:
                for page in variables.pages[x]:
                    self.cells += [page, page]
        self.names: dict[int, int] = {}
        for name, cell in enumerate(self.cells):
            self.names.setdefault(cell, name)

    def layout(self) -> list[int]:
        """Paths mean the same to searches of one puzzle that agree on this."""
        return [self.search.store.base[cell] for cell in self.cells]

    def enter(self, path: GuidingPath) -> None:
        """Search where all the decisions hold. The root must be at its fixpoint."""
        literals = vec[i64]()
        for name, payload, _ in path:
            literals = append(append(literals, self.cells[name]), payload)
        solutions = self.search.solutions  # they tell whether learning pays
        self.search.assume(literals, len(literals), False)
        self.search.solutions = solutions

    def remainder(self) -> GuidingPath:
        """What is left to search under the path that was entered, once it `is_between_nodes`."""
        search = self.search
        path: GuidingPath = []
        is_adrift = False  # the decisions so far no longer record what was ruled out
        for level in range(_ASSUMED + 1, search.store.level + 1):
            cell, payload = search.decisions.literal(level)
            # Learning would take back its decisions at the next restart, so keep just one.
            if cell not in self.names or (search.store.is_learning and level > search.floor):
                is_adrift = True
            if cell in self.names:
                is_open = is_adrift or search.decisions.is_open(level)
                path.append((self.names[cell], payload, is_open))
                if is_adrift:
                    break
        return path


def backtrack(path: GuidingPath) -> bool:
    """Move on from the end of a path to the other branch of its last open decision, if any."""
    while path:
        decision = path.pop()
        if decision[2]:
            path.append(_other_branch(decision))
            return True
    return False


def split_off(path: GuidingPath, most: int) -> list[GuidingPath]:
    """Take the other branches of the first open decisions, which are the largest, off a path."""
    parts: list[GuidingPath] = []
    for at, decision in enumerate(path):
        if decision[2] and len(parts) < most:
            parts.append([*path[:at], _other_branch(decision)])
            path[at] = (decision[0], decision[1], False)
    return parts


def _other_branch(decision: Decision) -> Decision:
    return opposite_cell(decision[0], decision[1]), opposite(decision[1]), False
