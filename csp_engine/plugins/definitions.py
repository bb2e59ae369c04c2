"""A user's functions as a constraint type: building its calls, running them and posting them."""

from __future__ import annotations

import inspect
import os
import reprlib
from collections.abc import Callable
from typing import Any, Final, cast
from weakref import WeakValueDictionary

from csp_engine.constraints.base import Builder
from csp_engine.constraints.call_shape import CallShape
from csp_engine.constraints.user_defined import UserType
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.store import Store
from csp_engine.lowering.conditions import Conditions
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import BOOLEAN, DEFINED, Call, Expr
from csp_engine.plugins.domains import CallDomains, ConstantDomain, DeadEnd
from csp_engine.plugins.faults import users_fault
from csp_engine.propagators.extensional.forward_checking import ForwardCheck, OperandReader
from csp_engine.propagators.user_defined import UserPropagator

Function = Callable[..., Any]
Verdicts = dict[object, list[bool]]

# By their tokens, so that a thread or a forked worker uses the very same one.
LIVING: Final[WeakValueDictionary[bytes, Definition]] = WeakValueDictionary()


class Definition:
    """A meaning, and perhaps a way to prune. Both take the arguments of the call."""

    def __init__(self, name: str, meaning: Function, prune: Function | None = None) -> None:
        self.name = name
        self.meaning = meaning
        self.prune = prune
        self.signature = inspect.signature(meaning)
        self.relation = UserType(name, self)
        # Kept for one lowering only: by the next, what the function reads may have changed.
        self._tabulated: tuple[Store | None, dict[object, Verdicts]] = (None, {})
        self.token = os.urandom(16)
        LIVING[self.token] = self

    def positional(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        """The arguments in order, once they are seen to fit."""
        try:
            bound = self.signature.bind(*arguments, **named)
            if named:
                bound.apply_defaults()
            if named.keys() & bound.kwargs.keys():
                raise TypeError("a constraint takes no keyword-only argument")
        except TypeError as error:
            usage = f"write `{self.name}({', '.join(self.signature.parameters)})`"
            raise PuzzleError(f"wrong arguments for `{self.name}`: {error}", None, usage) from None
        return bound.args

    def build(self, arguments: list[object]) -> object:
        self.positional(tuple(arguments), {})
        shape = CallShape(arguments)
        if not shape.open:
            return self.holds([], shape)
        shape.call = Call(self.relation, shape.operands(), shape)
        return shape.call

    def holds(self, values: list[object], data: object) -> bool:
        shape = cast(CallShape, data)
        try:
            verdict = self.meaning(*shape.filled(values))
        except (Exception, SystemExit) as error:
            raise self.fault(self._as_called(values, shape), error, shape) from error
        if _is_boolean(verdict):
            return bool(verdict)
        called, given = self._as_called(values, shape), reprlib.repr(verdict)
        raise PuzzleError(
            f"the constraint `{called}` returned {given}, not True or False",
            shape.call.span if shape.call else None,
            "is a `return` missing?" if verdict is None else "return a comparison, or `bool(...)`",
        )

    def fault(self, called: str, error: BaseException, shape: CallShape) -> PuzzleError:
        span = shape.call.span if shape.call else None
        return users_fault(f"the constraint `{called}`", error, span)

    def _as_called(self, values: list[object], shape: CallShape) -> str:
        shorten = reprlib.Repr()
        shorten.maxlist = shorten.maxtuple = 12
        return f"{self.name}({', '.join(map(shorten.repr, shape.filled(values)))})"

    def post(self, builder: Builder, call: Call, truth: bool, guard: Lit) -> None:
        posted = _Posted(self, builder, call)
        check = ForwardCheck(builder.store, posted.holds, posted.readers, truth)
        if truth and self.prune is not None:
            builder.add(_Pruner(posted, self.prune, builder).propagator(), guard)
            builder.add(check, guard)
            return
        store, tabulated = self._tabulated
        if store is not builder.store:
            _, tabulated = self._tabulated = (builder.store, {})
        known = tabulated.setdefault(posted.shape.key(), {})
        builder.add(check.strongest(builder.store, known), guard)


class _Posted:
    """One call in one network. It heeds the deadline, and shields users from undefined operands."""

    def __init__(self, definition: Definition, builder: Builder, call: Call) -> None:
        self.definition = definition
        self.shape = cast(CallShape, call.data)
        self.deadline: Deadline = cast(Conditions, builder).gates.deadline
        self.readers = [builder.reader(operand) for operand in call.args]
        self.defined: OperandReader | None = None
        if any(isinstance(operand, Expr) and operand.partial for operand in call.args):
            self.defined = builder.reader(Expr(DEFINED, call.args, BOOLEAN))
            self.readers.append(self.defined)

    def holds(self, values: list[object]) -> bool:
        self.deadline.check()
        if self.defined is not None and not values[-1]:
            return False
        return self.definition.holds(values, self.shape)


class _Pruner:
    def __init__(self, posted: _Posted, prune: Function, builder: Builder) -> None:
        self._posted = posted
        self._prune = prune
        self._scope = CallDomains(builder)
        domains = [self._scope.domain(reader) for reader in posted.readers]
        self._defined = ConstantDomain(True) if posted.defined is None else domains.pop()
        self._denominators = {reader.bottom.x for reader in posted.readers}
        self._domains: list[object] = [ConstantDomain(scalar) for scalar in posted.shape.scalars]
        for place, domain in zip(posted.shape.open, domains, strict=True):
            self._domains[place] = domain

    def propagator(self) -> UserPropagator:
        return UserPropagator(list(self._scope.xs), self._run)

    def _run(self, store: Store) -> bool:
        definition, shape = self._posted.definition, self._posted.shape
        self._posted.deadline.check()
        self._scope.failed = False
        try:
            if False in self._defined or not all(map(store.is_fixed, self._denominators)):
                return True
            outcome = self._prune(*shape.arranged(self._domains))
            if not (outcome is None or _is_boolean(outcome)):
                raise TypeError(f"`prune` returned {reprlib.repr(outcome)}, not False or nothing")
        except DeadEnd:
            return False
        except (Exception, SystemExit) as error:
            raise definition.fault(definition.name, error, shape) from error
        return not self._scope.failed and (outcome is None or bool(outcome))


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or (
        type(value).__module__ == "numpy" and type(value).__name__ in ("bool", "bool_")
    )
