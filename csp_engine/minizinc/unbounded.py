"""Bounds for variables that are declared without: deduced where possible, and else assumed."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from csp_engine.minizinc.bounds import bounds_from
from csp_engine.minizinc.items import ENDLESS, ConstraintItem, Program, VariableItem, variables_in
from csp_engine.model.deadline import Deadline

ASSUMED: Final = 10**9  # the product of two such numbers is still within the kernel's range
_LARGEST: Final = 1 << 59  # a deduced bound beyond this is of no use


@final
class Unbounded:
    """Gives every variable of a checked program both its bounds."""

    def __init__(self, program: Program, deadline: Deadline) -> None:
        self.objective = program.objective
        self.maximize = program.maximize
        self.deadline = deadline
        self.users: dict[VariableItem, list[ConstraintItem]] = {}
        for variable in program.variables:
            if variable.values is None and (variable.low < -_LARGEST or variable.high > _LARGEST):
                self.users[variable] = []
        if self.users:
            for item in program.items:
                for variable in variables_in(item.args):
                    if variable in self.users:
                        self.users[variable].append(item)
        self._deduce(list(self.users))
        self.assumed: list[VariableItem] = [each for each in self.users if _is_open(each)]
        self.deduced = [(each.low, each.high) for each in self.assumed]
        for variable in self.assumed:
            low, high = variable.low, variable.high
            if low == -ENDLESS:
                variable.low = min(high, 0) - ASSUMED
            if high == ENDLESS:
                variable.high = max(low, 0) + ASSUMED

    def hides_nothing(self, best: int | None) -> bool:
        """Whether no solution (better than `best`) can lie beyond the assumed bounds.

        It changes the variables' bounds, so ask only when the search is over.
        """
        objective = self.objective
        if not self.assumed or best is None:
            return not self.assumed
        if not isinstance(objective, VariableItem):
            return True
        searched = [(each.low, each.high) for each in self.assumed]
        for at, variable in enumerate(self.assumed):
            variable.low, variable.high = self.deduced[at]
        if self.maximize:
            objective.low = best + 1
        else:
            objective.high = best - 1
        self.deadline = Deadline()
        self._deduce(self.assumed)
        if any(each.low > each.high for each in [objective, *self.assumed]):
            return True
        return all(
            searched[at][0] <= each.low and each.high <= searched[at][1]
            for at, each in enumerate(self.assumed)
        )

    def _deduce(self, variables: list[VariableItem]) -> None:
        """Only a variable's first bound on each side wakes its constraints, so this soon ends."""
        waiting = deque({item: None for each in variables for item in self.users[each]})
        queued = set(waiting)
        while waiting:
            self.deadline.check()
            item = waiting.popleft()
            queued.remove(item)
            for value, low, high in bounds_from(item):
                if (
                    isinstance(value, VariableItem)
                    and value in self.users
                    and _narrow(value, low, high)
                ):
                    for user in self.users[value]:
                        if user not in queued:
                            queued.add(user)
                            waiting.append(user)


def _is_open(variable: VariableItem) -> bool:
    return variable.low == -ENDLESS or variable.high == ENDLESS


def _narrow(variable: VariableItem, low: int, high: int) -> bool:
    """True if the variable gains a bound that it lacked."""
    gains = False
    if variable.low < low and abs(low) <= _LARGEST:
        gains = variable.low == -ENDLESS
        variable.low = low
    if variable.high > high and abs(high) <= _LARGEST:
        gains = gains or variable.high == ENDLESS
        variable.high = high
    return gains
