"""Cuts short a cycle such as `x < y, y < x`, whose bounds would otherwise creep value by value."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.literals import TRUE, Lit
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import BOUNDS, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.arithmetic.extremum import Maximum
from csp_engine.propagators.arithmetic.linear import LinearLessEqual
from csp_engine.propagators.extensional.element import Element
from csp_engine.propagators.scheduling.precedence import Precedence

_VAST: Final = 5000  # across fewer values, creeping soon ends by itself
_MAX_VAST_TERMS: Final = 8  # of a sum that is still read as differences
_FIRST_ALARM: Final = 32
_STEPS_A_RUN: Final = 16


def detect_positive_cycles(network: Network) -> None:
    """Call when all else is posted."""
    store = network.store
    vast = [x for x in range(0, len(store.state), 2) if _is_vast(store, x)]
    if len(vast) > 1:
        network.add(PositiveCycles(network.propagators[:], vast))


def _is_vast(store: Store, x: i64) -> bool:
    return store.is_wide(x) and store.hi(x) - store.lo(x) > _VAST


@final
class Difference:
    """Where its guard holds, a weighted sum is at most a limit, so one cell pushes another up."""

    def __init__(self, guard: Lit, terms: list[tuple[int, int]], limit: int) -> None:
        """The first two terms, as (variable, weight), are equally heavy."""
        (x, weight), (y, other_weight) = terms[:2]
        self.guard = guard
        self.source: i64 = x if weight > 0 else x ^ 1
        self.target: i64 = y if other_weight < 0 else y ^ 1
        self.weight = abs(weight)
        self.rest = terms[2:]
        self.limit = limit

    def gap(self, store: Store) -> int:
        """By how much the target must now exceed the source."""
        slack = self.limit
        for x, weight in self.rest:
            slack -= weight * int(store.lo(x) if weight > 0 else store.hi(x))
        return -(slack // self.weight)

    def cite(self, why: Reason) -> None:
        why.within(self.guard.cell, self.guard.mask)
        for x, weight in self.rest:
            if weight > 0:
                why.at_least(x, why.lo(x))
            else:
                why.at_most(x, why.hi(x))


@final
class PositiveCycles(Propagator):
    """Counts how often vast variables move on one level. If too often, looks for a rising cycle."""

    def __init__(self, others: vec[Propagator], vast: list[int]) -> None:
        super().__init__(QUICK)
        self.others = others
        self.vast = set(vast)
        self.links: list[Difference] | None = None  # read from the others on first need
        self.cycle: list[Difference] = []
        self.opened: i64 = -1
        self.runs: i64 = 0
        self.alarm: i64 = 0
        for x in vast:
            self.watch(x, BOUNDS)
        self.effort = 1
        self.is_implied = True

    def reset(self) -> None:
        self.opened = -1

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        """It constrains nothing."""

    def propagate(self, store: Store) -> bool:
        if self.opened != store.opened:
            self.opened, self.runs, self.alarm = store.opened, 0, _FIRST_ALARM + len(self.vast)
        self.runs += 1
        if self.runs < self.alarm:
            return True
        self.alarm *= 2
        self.cycle = self._rising_cycle(store)
        return not self.cycle or self.refute(store, 0)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        for link in self.cycle:
            link.cite(why)

    def _rising_cycle(self, store: Store) -> list[Difference]:
        """Bellman and Ford's method, for about as long as the creeping has taken so far."""
        if self.links is None:
            self.links = [link for other in self.others for link in self._links_of(other)]
        links = [link for link in self.links if store.is_true(link.guard.cell, link.guard.mask)]
        gaps = [link.gap(store) for link in links]
        height: dict[int, int] = {}
        pusher: dict[int, Difference] = {}
        for _ in range(2 + _STEPS_A_RUN * int(self.runs) // (len(links) + 1)):
            has_risen = False
            for at, link in enumerate(links):
                reached = height.get(link.source, 0) + gaps[at]
                if reached > height.get(link.target, 0):
                    height[link.target], pusher[link.target] = reached, link
                    has_risen = True
            if not has_risen:
                break
        return _cycle_in(pusher)

    def _links_of(self, other: Propagator) -> list[Difference]:
        links: list[Difference] = []
        if isinstance(other, LinearLessEqual):
            terms = [(int(other.xs[at]), int(other.weights[at])) for at in range(len(other.xs))]
            links = self._links(Lit(other.guard_cell, other.guard_mask), terms, other.limit)
        elif isinstance(other, Precedence):
            links = self._links(Lit(other.flag, 2), [(other.x, 1), (other.y, -1)], -other.ahead)
            links += self._links(Lit(other.flag, 1), [(other.y, 1), (other.x, -1)], -other.behind)
        elif isinstance(other, Maximum):
            last = len(other.xs) - 1
            result = (int(other.xs[last]), -int(other.signs[last]))
            for at in range(last):
                sign = int(other.signs[at])
                limit = -sign * int(other.offsets[at])
                links += self._links(TRUE, [(other.xs[at], sign), result], limit)
        elif isinstance(other, Element):
            for at in range(len(other.xs)):
                pick = Lit(other.cells[at], other.masks[at])
                for sign in (1, -1):
                    terms = [(other.xs[at], sign), (other.result, -sign)]
                    links += self._links(pick, terms, -sign * int(other.offsets[at]))
        return links

    def _links(self, guard: Lit, terms: list[tuple[int, int]], limit: int) -> list[Difference]:
        places = [at for at, (x, _) in enumerate(terms) if x in self.vast]
        links: list[Difference] = []
        if len(places) <= _MAX_VAST_TERMS:
            for one in places:
                for other in places:
                    if one != other and abs(terms[one][1]) == abs(terms[other][1]):
                        rest = [term for at, term in enumerate(terms) if at not in (one, other)]
                        links.append(Difference(guard, [terms[one], terms[other], *rest], limit))
        return links


def _cycle_in(pusher: dict[int, Difference]) -> list[Difference]:
    """Any cycle among the links that last raised each cell is a rising one."""
    walk_of: dict[int, int] = {}
    for start in pusher:
        cell = start
        while cell in pusher and cell not in walk_of:
            walk_of[cell] = start
            cell = pusher[cell].source
        if cell in pusher and walk_of[cell] == start:
            cycle = [pusher[cell]]
            while cycle[-1].source != cell:
                cycle.append(pusher[cycle[-1].source])
            return cycle
    return []
