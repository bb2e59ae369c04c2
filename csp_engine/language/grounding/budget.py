"""Counts the work of grounding, to keep both the size limit and the deadline."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.limits import MAX_STEPS, past_limit
from csp_engine.model.lists import is_list, length

_CHECK_EVERY: Final = 4000
# A loop that has taken this many steps, and at that pace would pass the limit several times over,
# is refused without waiting for it.
_SAMPLE: Final = 500_000
_MARGIN: Final = 2
_ENTRIES_PER_STEP: Final = 4


class Foresight:
    def is_past(self, steps: int) -> bool:
        """Whether the statement at hand and those after it are certain to take more steps."""
        raise NotImplementedError


@final
class Budget:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.pulse: Callable[[], None] | None = None  # of a search that runs moves as written
        self.steps = 0
        self.next_check = _CHECK_EVERY
        self.foresight: Foresight | None = None  # asked once, if a statement takes long
        self.started_at = 0  # that statement

    def restart(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.reset()

    def reset(self) -> None:
        self.steps, self.next_check = 0, _CHECK_EVERY

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps >= self.next_check:
            self._check()

    def _check(self) -> None:
        self.next_check = self.steps + _CHECK_EVERY
        self.expect(0)
        self.deadline.check()
        foresight = self.foresight
        if foresight is not None and self.steps > self.started_at + _SAMPLE:
            steps, self.foresight = self.steps, None
            if foresight.is_past(MAX_STEPS - self.started_at):
                raise _too_much()
            self.steps, self.next_check = steps, steps + _CHECK_EVERY
        if self.pulse is not None:
            self.pulse()

    def spend_on(self, value: object) -> None:
        """Pays for making or reading a list."""
        if isinstance(value, list):
            self.spend(min(len(value) // _ENTRIES_PER_STEP, _SAMPLE))
        elif not isinstance(value, (int, tuple)) and is_list(value):
            self.spend(min(length(value) // _ENTRIES_PER_STEP, _SAMPLE))

    def expect(self, steps: int) -> None:
        """Refuses work that is certain to pass the limit."""
        if self.steps + steps > MAX_STEPS:
            raise _too_much()

    def check_pace(self, started_at: int, done: int, passes: int) -> None:
        spent = self.steps - started_at
        if spent > _SAMPLE and done > 1 and spent * passes > _MARGIN * MAX_STEPS * done:
            raise _too_much()


def _too_much() -> PuzzleError:
    return past_limit("unrolling this puzzle", MAX_STEPS, "steps")
