"""A puzzle to build on and to solve."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from numbers import Integral
from operator import index
from typing import TYPE_CHECKING, Any, cast

from csp_engine.api.conversion import Converter
from csp_engine.api.marks import MarkCall, drawing_of
from csp_engine.api.results import Generated, Result, Solution, for_notebook
from csp_engine.api.sayings import Words, saying_of
from csp_engine.api.terms import Term
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.language.reading.decoding import clean
from csp_engine.model import declarations, kinds, lists
from csp_engine.model.aims import set_objective, weight_of
from csp_engine.model.categories import begin_entities, declare_category
from csp_engine.model.deadline import MEMORY_LIMIT, StoppedError
from csp_engine.model.entities import MARKS
from csp_engine.model.errors import PuzzleError, misplaced
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE
from csp_engine.model.labels import Label
from csp_engine.model.puzzle import CLUE, RULE, Ask, Constraint, Puzzle, Wish
from csp_engine.model.walking import hidden_unknown, queries_in
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.limits import LimitError, Limits
from csp_engine.solving.session import Session

if TYPE_CHECKING:
    import networkx

    from csp_engine.api.checking import Check
    from csp_engine.parallel.executors import AnyExecutor as Executor
    from csp_engine.reasoning.explaining.explainer import Explanation
    from csp_engine.reasoning.generating.series import NewPuzzle


class Model:
    """Unknowns and constraints, or states and moves, loaded from a puzzle file or built in code.

    It is compiled when first solved, and again after a change. Each call searches afresh.
    """

    def __init__(self, title: str | None = None) -> None:
        self._session = Session(Puzzle())
        self._puzzle.title = title
        self._names: dict[str, Term] = {}
        self._has_hidden = False

    def __reduce__(self) -> tuple[Any, ...]:
        names = {name: term._unwrap() for name, term in self._names.items()}
        return _model_again, (self._session, names, self._has_hidden)

    def __copy__(self) -> Model:
        """An independent model, which takes this one's terms too."""
        again, (session, *rest) = self.__reduce__()
        return cast(Model, again(copy.copy(session), *rest))

    def __deepcopy__(self, _: object) -> Model:
        return self.__copy__()  # what the two share never changes

    @property
    def _puzzle(self) -> Puzzle:
        return self._session.puzzle

    @property
    def title(self) -> str | None:
        return self._puzzle.title

    @property
    def questions(self) -> list[str]:
        """The label of each `ask`, in the order of a solution's `answers`."""
        return self._session.questions

    @property
    def warnings(self) -> list[str]:
        """Likely slips in the puzzle's file."""
        return list(self._puzzle.warnings)

    def __getitem__(self, name: str) -> Term:
        """What a name stands for, so that a loaded puzzle can be built on: `model["column"][1]`."""
        if name in self._names or self._session.grounded is None:
            return self._names[name]
        return Term(self._session.grounded.evaluate(clean("<name>", name)), self._puzzle)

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
        value = declarations.declare_var(
            self._session.changing(), name, axes, self._value(domain), bool(hidden)
        )
        self._has_hidden = self._has_hidden or hidden
        return self._name(name, value)

    def enum(self, name: str, symbols: Iterable[str]) -> list[str]:
        """Symbols in an order, which `<` then follows."""
        self._check_new(name)
        texts = [kinds.text(symbol) for symbol in lists.entries(self._value(symbols))]
        self._name(name, declarations.declare_enum(self._session.changing(), name, texts))
        return list(texts)

    def entities(
        self,
        categories: Mapping[str, Iterable[object]],
        *,
        circular: bool = False,
        ordered: str | None = None,
        spare: str | Iterable[str] = (),
        shared: str | Iterable[str] = (),
    ) -> tuple[Term, ...]:
        """A logic grid. Gives the categories in order, each indexed by its items: `pet["dog"]`.

        A category that is a mapping gives each item a value. The marks name their categories.
        """
        if len(categories) == 0:
            raise PuzzleError("a logic grid needs a category")
        for name in categories:
            self._check_new(name)
        listed = {name: self._value(items) for name, items in categories.items()}
        marks = [
            (mark, name)
            for mark, names in zip(MARKS, (ordered or (), spare, shared), strict=True)
            for name in ([names] if isinstance(names, str) else names)
        ]
        for puzzle in (Puzzle(), self._session.changing()):  # the first fails before any harm
            begin_entities(puzzle, list(listed), marks, bool(circular), None)
            declared = [declare_category(puzzle, *pair, BUILT_IN, None) for pair in listed.items()]
        return tuple(map(self._name, listed, declared))

    def rule(
        self,
        condition: object,
        label: str | None = None,
        *,
        drawn_as: MarkCall | Iterable[MarkCall] = (),
    ) -> None:
        """Add a constraint that defines the kind of puzzle."""
        self._constrain(condition, RULE, label, drawn_as)

    def clue(
        self,
        condition: object,
        label: str | None = None,
        *,
        drawn_as: MarkCall | Iterable[MarkCall] = (),
    ) -> None:
        """Add a constraint that defines this instance."""
        self._constrain(condition, CLUE, label, drawn_as)

    def draw(self, *marks: MarkCall) -> None:
        """Add marks to the puzzle's pictures: `model.draw(mark.shade(sea))`."""
        drawing = drawing_of(marks, self._puzzle)
        self._session.changing().drawings.append(drawing)

    def say(
        self,
        unknowns: object,
        text: Words,
        otherwise: Words | None = None,
        *,
        values: Mapping[Any, str] | None = None,
    ) -> None:
        """How explanations speak of unknowns: a noun phrase, or two statements for a Boolean.

        A text may be a function of the unknown's indexes. `values` gives names to its values.
        """
        texts = [text] if otherwise is None else [text, otherwise]
        saying = saying_of(self._value(unknowns), texts, values or {})
        self._session.changing().sayings.append(saying)

    def prefer(self, condition: object, label: str | None = None, weight: object = 1) -> None:
        """Add a wish. The total weight of the broken ones is made least."""
        if not isinstance(label, str | None):
            raise TypeError("the label comes second: write `prefer(condition, weight=3)`")
        operand = kinds.boolean(self._checked(condition, ()))
        wishes = self._session.changing().wishes
        text = label or f"wish {len(wishes) + 1}"
        wishes.append(Wish(operand, weight_of(self._value(weight)), Label(text), None))

    def assume(self, text: str) -> None:
        """Add a clue in the language to a loaded puzzle: `model.assume("Brit at 3")`."""
        self._session.assume(text)

    def drop(self, *labels: str) -> None:
        """Remove the rules, clues and wishes with these labels, or else this source text."""
        self._session.drop(*labels)

    def ask(self, value: object, label: str | None = None) -> None:
        """Report a value with each solution."""
        asked = self._value(value)
        hidden = hidden_unknown(asked) if self._has_hidden or self._session.grounded else None
        if hidden is not None:
            raise PuzzleError(f"`ask` may not read the hidden unknown `{hidden.name}`")
        asks = self._session.changing().asks
        self._puzzle.has_queries = self._puzzle.has_queries or bool(queries_in(asked))
        asks.append(Ask(asked, Label(label or f"answer {len(asks) + 1}"), None))

    def minimize(self, value: object) -> None:
        """Keep only the solutions in which a value, or a tuple of them, is least."""
        set_objective(self._session.changing(), self._checked(value, ()), False, None)

    def maximize(self, value: object) -> None:
        """Keep only the solutions in which a value is greatest."""
        set_objective(self._session.changing(), self._checked(value, ()), True, None)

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
        limit = None if limit is None else index(limit)
        if limit is not None and limit < 1:
            raise ValueError("limit must be at least 1, or None for all solutions")
        search = self._search(_limits(timeout, memory), branch, seed, algorithm, executor, limit)
        origin = self._session.puzzle
        solutions = [Solution(each, origin) for each in search.take(limit)]
        if search.warning is not None:
            warnings.warn(search.warning, stacklevel=2)
        return Result(search.status(), solutions, search.complete, search.limits.stats())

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
        search = self._search(_limits(timeout, memory), branch, seed, algorithm, executor)
        return _each_solution(search, self._puzzle)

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
        search = self._search(_limits(timeout, memory), branch, seed, algorithm, executor)
        found = search.count()
        if search.limits.reached is not None:
            raise LimitError(search.limits.reached, found)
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

        return check(self._session, answer, _limits(timeout))

    def explain(
        self, *, hint: bool = False, why: str | Term | None = None, timeout: float | None = None
    ) -> Explanation:
        """Deductions that a person can follow, easiest first, and how hard they are.

        `hint` gives only the next step, and `why` only the steps that a condition or value needs.
        """
        from csp_engine.reasoning.explaining.explainer import Explainer

        explainer = Explainer(self._session, _limits(timeout))
        if hint and why is not None:
            raise ValueError("ask for a hint or for `why`, not both")
        return explainer.run(hint, why if why is None or isinstance(why, str) else self._value(why))

    def to_link(self, *, timeout: float | None = None) -> str:
        """Its puzz.link URL. It must be a bundled genre, include one, or be generated from one."""
        from csp_engine.loading.links import link_of

        with _public_errors():
            return link_of(self._session, _limits(timeout))

    def generate(
        self,
        *,
        seed: int = 0,
        number: int = 1,
        difficulty: str | None = None,
        symmetry: str | None = None,
        timeout: float | None = None,
    ) -> Generated:
        """A new puzzle from the file's `candidates`: the one of this number in the seed's series.

        Raises `LimitError` if time runs out, or if no attempt has the difficulty.
        """
        from csp_engine.reasoning.generating.series import PuzzleSeries

        if number < 1:
            raise ValueError("number must be at least 1")
        with _public_errors():
            series = PuzzleSeries(
                self._session, index(seed), difficulty, _limits(timeout), symmetry
            )
            return self._generated(series.puzzle(index(number)))

    def generate_many(
        self,
        count: int,
        *,
        seed: int = 0,
        difficulty: str | None = None,
        symmetry: str | None = None,
        timeout: float | None = None,
        executor: Executor | None = None,
    ) -> Iterator[Generated]:
        """The first puzzles of the seed's series, in order. The `timeout` is for them all."""
        from csp_engine.reasoning.generating.series import PuzzleSeries

        limits = _limits(timeout)

        def puzzles() -> Iterator[Generated]:
            with _public_errors():
                series = PuzzleSeries(self._session, index(seed), difficulty, limits, symmetry)
                with closing(series.puzzles(index(count), False, executor)) as made:
                    yield from map(self._generated, made)

        return puzzles()

    def to_networkx(
        self, *, timeout: float | None = None, memory: int | None = None
    ) -> networkx.MultiDiGraph[int]:
        """A state puzzle's reachable graph. Raises `LimitError` if a limit comes first.

        Node 0 is the start. Nodes have `state` and `goal`, and edges `label` and `cost`.
        """
        from csp_engine.solving.state_graph import to_networkx

        return to_networkx(self._session.routes(_limits(timeout, memory)), self.title)

    def to_svg(self) -> str:
        """The unsolved puzzle, as an `<svg>` element.

        Raises `PuzzleError` for a state puzzle with no `draw`, or if it would be too large.
        """
        from csp_engine.pictures.puzzles import Illustrator

        return Illustrator(self._puzzle).blank_svg()

    def _repr_svg_(self) -> str | None:
        return for_notebook(self.to_svg) if self._puzzle.unknowns else None

    def _value(self, given: object) -> object:
        return Converter(self._puzzle).value(given)

    def _search(
        self,
        limits: Limits,
        branch: str,
        seed: int,
        algorithm: str,
        executor: Executor | None,
        most: int | None = None,
    ) -> Enumeration:
        search = self._session.search(limits, branch, index(seed), algorithm)
        if executor is None:
            return search
        from csp_engine.parallel.enumeration import spread_over

        return spread_over(executor, search, most)

    def _generated(self, made: NewPuzzle) -> Generated:
        solution = Solution(made.solution, self._puzzle)
        return Generated(made.source, made.clues, solution, made.difficulty)

    def _check_new(self, name: str) -> None:
        if not isinstance(name, str) or not name:
            raise PuzzleError(f"expected a name, but found {name!r}")
        if name in self._names:
            raise PuzzleError(f"`{name}` is already declared")

    def _name(self, name: str, value: object) -> Term:
        term = self._names[name] = Term(value, self._puzzle)
        return term

    def _constrain(
        self, condition: object, role: int, label: str | None, marks: MarkCall | Iterable[MarkCall]
    ) -> None:
        operand = kinds.boolean(self._checked(condition, ABOUT_KNOWLEDGE if role == CLUE else ()))
        drawing = None if marks == () else drawing_of(marks, self._puzzle)
        constraints = self._session.changing().constraints
        text = label or f"constraint {len(constraints) + 1}"
        constraints.append(Constraint(operand, role, Label(text), None))
        constraints[-1].drawing = drawing

    def _checked(self, given: object, allowed: tuple[str, ...]) -> object:
        """Its value, in which only these queries may stand."""
        converter = Converter(self._puzzle)
        value = converter.value(given)
        for query in queries_in(value) if converter.may_hold_queries() else []:
            if query.name not in allowed:
                raise misplaced(query.name)
            self._puzzle.has_queries = True
        return value


def model_of(session: Session) -> Model:
    model = Model()
    model._session = session
    return model


def _model_again(session: Session, names: dict[str, object], has_hidden: bool) -> Model:
    model = model_of(session)
    model._names = {name: Term(value, session.puzzle) for name, value in names.items()}
    model._has_hidden = has_hidden
    return model


def session_of(model: Model) -> Session:
    return model._session


@contextmanager
def _public_errors() -> Iterator[None]:
    """Those of generating."""
    from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError

    try:
        yield
    except StoppedError as stop:
        raise LimitError(stop.limit) from None
    except MemoryError:
        raise LimitError(MEMORY_LIMIT) from None
    except OutOfAttemptsError:
        raise LimitError("attempt") from None
    except NoPuzzleError as error:
        raise PuzzleError(str(error)) from None


def _pass_on_warning(search: Enumeration) -> None:
    if search.warning is not None:
        warnings.warn(search.warning, stacklevel=3)


def _limits(timeout: float | None, memory: int | None = None) -> Limits:
    if timeout is not None and not timeout >= 0:
        raise ValueError("timeout must be a number of seconds, or None")
    if timeout is None and memory is None:
        return Limits()
    megabytes = int(memory) if isinstance(memory, Integral) else memory
    return Limits(None if timeout is None else float(timeout), megabytes)


def _each_solution(search: Enumeration, origin: Puzzle) -> Iterator[Solution]:
    try:
        while (solution := search.next()) is not None and not search.unproved:
            _pass_on_warning(search)
            yield Solution(solution, origin)
    finally:
        search.close()
    if search.limits.reached is not None:
        raise LimitError(search.limits.reached, 0 if search.unproved else search.found)
