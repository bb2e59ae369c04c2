"""A puzzle to build on and to solve."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Final

from csp_engine.api import variations
from csp_engine.api.conversion import Converter
from csp_engine.api.results import LimitError, Result, Solution, for_notebook
from csp_engine.api.search import Search, Solvers
from csp_engine.api.starting import new_path_search, new_search, spread_over
from csp_engine.api.terms import Term
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.language.loading import Grounded
from csp_engine.language.reading.decoding import clean
from csp_engine.model import declarations, kinds, lists
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import CLUE, RULE, Ask, Constraint, Label, Objective, Puzzle
from csp_engine.model.values import hidden_unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import networkx

    from csp_engine.api.checking import Check
    from csp_engine.api.explaining import Explanation
    from csp_engine.api.generating import Generated
    from csp_engine.api.loading import PuzzleFile
    from csp_engine.reasoning.checking.redundancy import Redundancy
    from csp_engine.reasoning.generating.generator import Generator

Change = tuple[str, tuple[str, ...]]  # a method, and its arguments

_NEVER: Final = Deadline()


class Model:
    """Unknowns and constraints, or states and moves, loaded from a puzzle file or built in code.

    It is compiled when first solved, and again after a change. Each call searches afresh.
    """

    def __init__(self, title: str | None = None) -> None:
        self._puzzle = Puzzle()
        self._puzzle.title = title
        self._grounded: Grounded | None = None
        self._file_name: str | None = None
        self._names: dict[str, Term] = {}
        self._has_hidden = False
        self._generator: Generator | None = None
        self._solvers: Solvers | None = None
        self._bound_to: Deadline | None = None  # the deadline that its users' constraints heed
        self._redundancy: Redundancy | None = None  # as `check` last lowered it
        # How a worker makes it again: the file, its params, and each `assume` and `drop`.
        self._recipe: tuple[PuzzleFile, Mapping[str, object], list[Change]] | None = None

    @property
    def title(self) -> str | None:
        return self._puzzle.title

    @property
    def questions(self) -> list[str]:
        """The label of each `ask`, in the order of a solution's `answers`."""
        return [ask.label.text() for ask in self._puzzle.asks]

    @property
    def warnings(self) -> list[str]:
        """Likely slips in the puzzle's file."""
        return list(self._puzzle.warnings)

    def __getitem__(self, name: str) -> Term:
        """What a name stands for, so that a loaded puzzle can be built on: `model["column"][1]`."""
        if name in self._names or self._grounded is None:
            return self._names[name]
        return Term(self._grounded.evaluate(clean("<name>", name)), self._puzzle)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        if self._puzzle.system is not None:
            return f"<Model{title}: a state puzzle>"
        unknowns, constraints = len(self._puzzle.unknowns), len(self._puzzle.constraints)
        return f"<Model{title}: {unknowns:,} unknowns, {constraints:,} constraints>"

    def var(
        self, name: str, domain: Iterable[object] | type[bool], *, hidden: bool = False
    ) -> Term:
        """An unknown, over a range, some integers or symbols, or `bool`.

        A hidden one is not shown, and solutions that differ only in hidden ones count once.
        """
        return self.array(name, domain, hidden=hidden)

    def array(
        self,
        name: str,
        domain: Iterable[object] | type[bool],
        *indexes: Iterable[object],
        hidden: bool = False,
    ) -> Term:
        """An array of unknowns, with an axis for each set of indexes."""
        self._check_new(name)
        axes = [self._value(each) for each in indexes]
        value = declarations.declare_var(self._changing(), name, axes, self._value(domain), hidden)
        self._has_hidden = self._has_hidden or hidden
        return self._name(name, value)

    def enum(self, name: str, symbols: Iterable[str]) -> list[str]:
        """Symbols in an order, which `<` then follows."""
        self._check_new(name)
        texts = [kinds.text(symbol) for symbol in lists.entries(self._value(symbols))]
        self._name(name, declarations.declare_enum(self._changing(), name, texts))
        return list(texts)

    def entities(
        self, categories: Mapping[str, Iterable[object]], *, circular: bool = False
    ) -> tuple[Term, ...]:
        """A logic grid. Gives the categories in order, each indexed by its items: `pet["dog"]`."""
        if not categories:
            raise PuzzleError("a logic grid needs a category")
        for name in categories:
            self._check_new(name)
        listed = {name: self._value(items) for name, items in categories.items()}
        declarations.declare_entities(Puzzle(), listed, circular, BUILT_IN)  # fails before harm
        declared = declarations.declare_entities(self._changing(), listed, circular, BUILT_IN)
        return tuple(self._name(name, items) for name, items in declared.items())

    def rule(self, condition: object, label: str | None = None) -> None:
        """Add a constraint that defines the kind of puzzle."""
        self._constrain(condition, RULE, label)

    def clue(self, condition: object, label: str | None = None) -> None:
        """Add a constraint that defines this instance."""
        self._constrain(condition, CLUE, label)

    def assume(self, text: str) -> None:
        """Add a clue in the language to a loaded puzzle: `model.assume("Brit at 3")`."""
        self._changing().constraints.append(variations.assumption(self._grounded, text))
        self._note("assume", text)

    def drop(self, *labels: str) -> None:
        """Remove the rules and clues with these labels. One without goes by its source text."""
        puzzle = self._changing()
        puzzle.constraints = variations.without(puzzle.constraints, labels)
        self._note("drop", *labels)

    def ask(self, value: object, label: str | None = None) -> None:
        """Report a value with each solution."""
        asked = self._value(value)
        hidden = hidden_unknown(asked) if self._has_hidden or self._grounded else None
        if hidden is not None:
            raise PuzzleError(f"`ask` may not read the hidden unknown `{hidden.name}`")
        asks = self._changing().asks
        asks.append(Ask(asked, Label(label or f"answer {len(asks) + 1}"), None))

    def minimize(self, value: object) -> None:
        """Keep only the solutions in which a value is least."""
        self._optimise(value, maximize=False)

    def maximize(self, value: object) -> None:
        """Keep only the solutions in which a value is greatest."""
        self._optimise(value, maximize=True)

    def solve(
        self,
        *,
        limit: int | None = 1,
        timeout: float | None = None,
        seed: int = 0,
        branch: str = "auto",
        algorithm: str = "auto",
        memory: int | None = None,
        executor: Executor | None = None,
    ) -> Result:
        """Up to `limit` solutions, or all if it is None. `limit=2` tells whether one is unique."""
        if limit is not None and limit < 1:
            raise ValueError("limit must be at least 1, or None for all solutions")
        search = new_search(self, _deadline(timeout), branch, seed, algorithm, memory)
        search = spread_over(executor, search, limit)
        try:
            result = search.collect(limit)
        finally:
            search.close()
        _pass_on_warning(search)
        return result

    def solutions(
        self,
        *,
        timeout: float | None = None,
        seed: int = 0,
        branch: str = "auto",
        algorithm: str = "auto",
        memory: int | None = None,
        executor: Executor | None = None,
    ) -> Iterator[Solution]:
        """Each solution, found when it is asked for. Raises `LimitError` if a limit comes first."""
        search = new_search(self, _deadline(timeout), branch, seed, algorithm, memory)
        return _each_solution(spread_over(executor, search))

    def count(
        self,
        *,
        timeout: float | None = None,
        seed: int = 0,
        branch: str = "auto",
        algorithm: str = "auto",
        memory: int | None = None,
        executor: Executor | None = None,
    ) -> int:
        """How many solutions there are. Raises `LimitError` if a limit comes first."""
        search = new_search(self, _deadline(timeout), branch, seed, algorithm, memory)
        search = spread_over(executor, search)
        found = search.count()
        if search.limit is not None:
            raise LimitError(search.limit, found)
        _pass_on_warning(search)
        return found

    def check(
        self,
        *,
        answer: Mapping[str, object] | Solution | str | os.PathLike[str] | None = None,
        timeout: float | None = None,
    ) -> Check:
        """Whether there is exactly one solution, and which clues conflict or are redundant.

        An `answer`, or its file, is shaped like a solution's `values`, with None where it is open.
        """
        from csp_engine.api.checking import check

        return check(self, answer, _deadline(timeout))

    def explain(
        self, *, hint: bool = False, why: str | Term | None = None, timeout: float | None = None
    ) -> Explanation:
        """Deductions that a person can follow, easiest first, and how hard they are.

        `hint` gives only the next step, and `why` only the steps that a condition or value needs.
        """
        from csp_engine.api.explaining import Explainer

        return Explainer(self, _deadline(timeout)).run(hint, why)

    def generate(
        self,
        *,
        seed: int = 0,
        number: int = 1,
        difficulty: str | None = None,
        timeout: float | None = None,
    ) -> Generated:
        """A new puzzle from the file's `candidates`: the one of this number in the seed's series.

        Raises `LimitError` if time runs out, or if no attempt has the difficulty.
        """
        from csp_engine.api.generating import generate

        return generate(self, seed, number, difficulty, _deadline(timeout))

    def generate_many(
        self,
        count: int,
        *,
        seed: int = 0,
        difficulty: str | None = None,
        timeout: float | None = None,
        executor: Executor | None = None,
    ) -> Iterator[Generated]:
        """The first puzzles of the seed's series, in order. The `timeout` is for them all."""
        from csp_engine.api.generating import generate_many

        return generate_many(self, seed, count, difficulty, _deadline(timeout), executor)

    def to_networkx(
        self, *, timeout: float | None = None, memory: int | None = None
    ) -> networkx.MultiDiGraph[int]:
        """A state puzzle's reachable graph. Raises `LimitError` if a limit comes first.

        Node 0 is the start. Nodes have `state` and `goal`, and edges `label` and `cost`.
        """
        from csp_engine.api.graphs import to_networkx

        return to_networkx(new_path_search(self, _deadline(timeout), memory=memory), self.title)

    def to_svg(self) -> str:
        """The unsolved puzzle, as an `<svg>` element.

        Raises `PuzzleError` for a state puzzle, or if the picture would be too large.
        """
        from csp_engine.pictures.puzzles import blank_svg

        return blank_svg(self)

    def _repr_svg_(self) -> str | None:
        return for_notebook(self.to_svg) if self._puzzle.unknowns else None

    def _value(self, given: object) -> object:
        return Converter(self._puzzle).value(given)

    def _changing(self) -> Puzzle:
        if self._puzzle.system is not None:
            raise PuzzleError(
                "a state puzzle has no rules, clues or unknowns to add or leave out",
                None,
                "vary it through its params, or rule states out with `always`",
            )
        self._solvers = None
        self._generator = None
        return self._puzzle

    def _note(self, method: str, *arguments: str) -> None:
        if self._recipe is not None:
            self._recipe[2].append((method, arguments))

    def _check_new(self, name: str) -> None:
        if not isinstance(name, str) or not name:
            raise PuzzleError(f"expected a name, but found {name!r}")
        if name in self._names:
            raise PuzzleError(f"`{name}` is already declared")

    def _name(self, name: str, value: object) -> Term:
        term = self._names[name] = Term(value, self._puzzle)
        return term

    def _constrain(self, condition: object, role: int, label: str | None) -> None:
        operand = kinds.boolean(self._value(condition))
        constraints = self._changing().constraints
        text = label or f"constraint {len(constraints) + 1}"
        constraints.append(Constraint(operand, role, Label(text), None))

    def _optimise(self, value: object, maximize: bool) -> None:
        if self._puzzle.objective is not None:
            raise PuzzleError("a model has only one objective", None, "combine them in one sum")
        self._changing().objective = Objective(kinds.number(self._value(value)), maximize, None)


def from_grounded(grounded: Grounded) -> Model:
    model = from_puzzle(grounded.puzzle)
    model._grounded = grounded
    return model


def from_puzzle(puzzle: Puzzle) -> Model:
    model = Model()
    model._puzzle = puzzle
    return model


def _pass_on_warning(search: Search) -> None:
    if search.warning is not None:
        warnings.warn(search.warning, stacklevel=3)


def _deadline(timeout: float | None) -> Deadline:
    if timeout is None:
        return _NEVER
    if not timeout >= 0:
        raise ValueError("timeout must be a number of seconds, or None")
    return Deadline(timeout)


def _each_solution(search: Search) -> Iterator[Solution]:
    try:
        while (solution := search.next()) is not None and not search.unproved:
            _pass_on_warning(search)
            yield solution
    finally:
        search.close()
    if search.limit is not None:
        raise LimitError(search.limit, 0 if search.unproved else search.found)
