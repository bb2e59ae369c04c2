"""What a solver answers."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.literals import Lit
from csp_engine.lowering.unknowns import Decoder
from csp_engine.model.deadline import StoppedError


class Outcome:
    """Its class says what may be asked of it. A plain one says only that nothing has failed."""

    def decided(self) -> Outcome:
        """Itself. Raises if a limit came first, so that a limit is never taken for an answer."""
        return self

    def solution(self) -> Satisfied | None:
        outcome = self.decided()
        return outcome if isinstance(outcome, Satisfied) else None

    def has_solution(self) -> bool:
        return self.solution() is not None


@final
class Satisfied(Outcome):
    """A solution. An improvement is the best so far, and is not yet proved optimal."""

    def __init__(
        self, decoder: Decoder, states: vec[i64], bases: vec[i64], is_improvement: bool
    ) -> None:
        self.decoder = decoder
        self.states = states
        self.bases = bases
        self.is_improvement = is_improvement

    def assignment(self) -> list[object]:
        """The value of each unknown, by its number."""
        return self.decoder.assignment(self.states, self.bases)


@final
class Unsatisfiable(Outcome):
    """No solution, or no more. The `core` is some of the assumptions that are enough for that."""

    def __init__(self, core: list[Lit]) -> None:
        self.core = core


@final
class Stopped(Outcome):
    """One of the `Limits` came first."""

    def __init__(self, error: StoppedError) -> None:
        self.error = error

    def decided(self) -> Outcome:
        raise self.error


OUT_OF_BUDGET: Final = Outcome()  # the search can be resumed
FIXPOINT: Final = Outcome()  # propagation has ended without a failure
FAILURE: Final = Unsatisfiable([])  # where nothing was assumed
