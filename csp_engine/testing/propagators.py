"""A user's propagator against its meaning, on many small random calls."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Sequence
from typing import Any, Final

from csp_engine.api.custom import Propagator, definition_of
from csp_engine.api.model import Model, session_of
from csp_engine.api.terms import Term, apply
from csp_engine.constraints.call_shape import CallShape
from csp_engine.testing.reasons import check_reasons
from csp_engine.testing.solutions import check_solutions

_FEWEST_ASSIGNMENTS: Final = 4
_MOST_ASSIGNMENTS: Final = 600
_FORMS: Final[dict[str, Callable[[Term, Term], Term]]] = {
    "{}": lambda call, _: call,
    "not {}": lambda call, _: ~call,
    "flag iff {}": lambda call, flag: flag.iff(call),
    "flag implies {}": lambda call, flag: flag.implies(call),
}


def check_propagator(
    propagator: type[Propagator],
    *arguments: object,
    predicate: Callable[..., bool] | None = None,
    rounds: int = 30,
    seed: int = 0,
) -> None:
    """Raise `AssertionError`, with a counter-example, if `prune` loses a solution of `holds`.

    In the arguments a range, a set or `bool` stands for an unknown with those values; lists,
    tuples and dicts nest; all else is constant. `holds` must agree with `predicate`, if given.
    """
    __tracebackhide__ = True
    if rounds < 1:
        raise ValueError("rounds must be at least 1")
    domains: list[Sequence[Any]] = []
    _replaced(arguments, domains.append)
    if not domains or not all(domains):
        raise ValueError("give some unknowns, each as a range or a set with values, or as `bool`")
    dice = random.Random(seed)
    growth = _MOST_ASSIGNMENTS / _FEWEST_ASSIGNMENTS
    for number in range(1, rounds + 1):
        # Small cases come first, so that the counter-example is easy to read.
        room = _FEWEST_ASSIGNMENTS * growth ** (number / rounds)
        case = _RandomCall(propagator, arguments, domains, dice)
        if number < rounds:
            case.repeat_and_pierce()
        case.shrink(room)
        if predicate is not None:
            case.compare_with(predicate)
        for form in _FORMS:
            case.check(form)


class _RandomCall:
    """One call. `uses` says which unknown stands at each open place of the arguments."""

    def __init__(
        self,
        propagator: type[Propagator],
        arguments: tuple[object, ...],
        domains: list[Sequence[Any]],
        dice: random.Random,
    ) -> None:
        self.definition = definition_of(propagator)
        self.arguments = arguments
        self.dice = dice
        self.domains = dict(enumerate(domains))
        self.uses = list(self.domains)

    def repeat_and_pierce(self) -> None:
        dice, domains = self.dice, self.domains
        if len(domains) > 1 and dice.random() < 0.4:
            first, second = sorted(dice.sample(self.uses, 2))
            if domains[first] == domains[second]:
                self.uses[second] = first
                del domains[second]
        for x, values in domains.items():
            if 2 < len(values) <= _MOST_ASSIGNMENTS and dice.random() < 0.3:
                hole = dice.choice(values)
                domains[x] = [value for value in values if value != hole]

    def shrink(self, room: float) -> None:
        """Drop values at random until there are few enough assignments to try them all."""
        dice, domains = self.dice, self.domains
        while math.prod(map(len, domains.values())) > room:
            x = dice.choice([x for x, values in domains.items() if len(values) > 1])
            values = domains[x]
            count = min(dice.randrange(len(values) // 2, len(values)), _MOST_ASSIGNMENTS)
            if dice.random() < 0.5:
                start = dice.choice([0, len(values) - count, dice.randrange(len(values) - count)])
                domains[x] = values[start : start + count]
            else:
                domains[x] = [values[at] for at in sorted(dice.sample(range(len(values)), count))]

    def _with(self, values: dict[int, Any]) -> list[Any]:
        uses = iter(self.uses)
        return list(_replaced(self.arguments, lambda _: values[next(uses)]))

    def _written(self, values: dict[int, Any]) -> str:
        return f"{self.definition.name}({', '.join(map(repr, self._with(values)))})"

    def compare_with(self, predicate: Callable[..., bool]) -> None:
        __tracebackhide__ = True
        for assignment in itertools.product(*self.domains.values()):
            values = dict(zip(self.domains, assignment, strict=True))
            verdict = self.definition.holds([], CallShape(self._with(values)))
            if verdict != predicate(*self._with(values)):
                call = self._written(values)
                raise AssertionError(f"{call} is {verdict} by `holds`, but not by the predicate")

    def check(self, form: str) -> None:
        __tracebackhide__ = True
        model = Model()
        names = {x: _Name(f"x{number}") for number, x in enumerate(self.domains, 1)}
        terms = {x: _unknown(model, names[x], values) for x, values in self.domains.items()}
        call = apply(self.definition.build, self._with(terms))
        model.rule(_FORMS[form](call, model.var("flag", bool) if "flag" in form else call))
        try:
            check_solutions(session_of(model).puzzle)
            check_reasons(session_of(model).puzzle, self.dice.randrange(1 << 30), descents=4)
        except AssertionError as fault:
            lines = [f"`{self.definition.name}` disagrees with its meaning: {fault}"]
            lines += [f"  var {names[x]} in {list(values)}" for x, values in self.domains.items()]
            lines.append(f"  rule {form.format(self._written(names))}")
            raise AssertionError("\n".join(lines)) from None


class _Name(str):
    def __repr__(self) -> str:
        return str(self)


def _unknown(model: Model, name: str, values: Sequence[Any]) -> Term:
    """A term with just these values. Only integers and symbols can be an unknown's own."""
    if all(isinstance(value, bool) for value in values):
        flag = model.var(name, bool)
        model.rule(flag.is_in(values))
        return flag
    scale = math.lcm(*[getattr(value, "denominator", 1) for value in values])
    if scale == 1:
        return model.var(name, values)
    return model.var(f"{scale} * {name}", [int(value * scale) for value in values]) / scale


def _replaced(value: Any, replace: Callable[[Sequence[Any]], object]) -> Any:
    """A value with something else in place of each domain in it."""
    if value is bool:
        return replace([False, True])
    if isinstance(value, (range, set, frozenset)):
        return replace(value if isinstance(value, range) else sorted(value))
    if isinstance(value, (list, tuple)):
        return type(value)(_replaced(entry, replace) for entry in value)
    if isinstance(value, dict):
        return {key: _replaced(entry, replace) for key, entry in value.items()}
    return value
