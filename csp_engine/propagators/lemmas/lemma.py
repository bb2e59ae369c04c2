"""An implied constraint that rests on some facts."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class Lemma(Propagator):
    """Where all the premises hold, so does the claim. With no claim, they cannot all hold.

    A premise is a fact. Reasons cite them, so that a core still names the clues at fault.
    """

    def __init__(
        self, store: Store, premises: list[tuple[int, int]], claim: Propagator | None
    ) -> None:
        super().__init__(QUICK if claim is None else claim.priority)
        self.claim = claim
        self.cells = vec[i64]([cell for cell, _ in premises])
        self.payloads = vec[i64]([payload for _, payload in premises])
        self.is_implied = True
        for cell in self.cells:
            self.watch(cell & ~1 if store.is_wide(cell) else cell, ANY_CHANGE)
        if claim is not None:
            for at in range(0, len(claim.watched), 3):
                self.watch(claim.watched[at], claim.watched[at + 1])
            self.effort += claim.effort

    def propagate(self, store: Store) -> bool:
        claim = self.claim
        last: i64 = -1
        for at in range(len(self.cells)):
            if not store.is_false(self.cells[at], self.payloads[at]):
                if last >= 0 or claim is not None:
                    return True
                last = at
        if claim is not None:
            return claim.propagate(store)
        if last < 0:
            return self.refute(store, last)
        return store.impose(self.cells[last], self.payloads[last], last)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self._cite_premises(why, note if self.claim is None else i64(-1))
        if self.claim is not None:
            self.claim.explain(why, cell, needed, note)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._cite_premises(why, -1)
        if self.claim is not None:
            self.claim.explain_refutation(why, note)

    def _cite_premises(self, why: Reason, skipped: i64) -> None:
        for at in range(len(self.cells)):
            if at != skipped:
                why.cite(self.cells[at], self.payloads[at])
