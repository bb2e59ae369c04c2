"""Passes that keep the work on a long constraint, or a chain of them, in step with its length."""

from __future__ import annotations

from csp_engine.kernel.network import Network
from csp_engine.kernel.store import CONSTANT
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.linear import LinearLessEqual
from csp_engine.propagators.arithmetic.long_sums import LongCount, LongSum
from csp_engine.propagators.extensional.long_regular import LongRegular
from csp_engine.propagators.extensional.regular import Regular
from csp_engine.propagators.graph.connectivity import Connectivity


def make_incremental(network: Network, long: int) -> None:
    """Give each unguarded constraint of over so many operands a memory of its last run."""
    propagators = network.propagators
    for at in range(len(propagators)):
        found = propagators[at]
        if found.guard_cell != CONSTANT or len(found.watched) <= 3 * long:
            continue
        if isinstance(found, LinearLessEqual):
            propagators[at] = LongSum(network.store, found)
        elif isinstance(found, Cardinality) and not found.is_choice():
            propagators[at] = LongCount(found)
        elif isinstance(found, Regular) and found.length > long:
            propagators[at] = LongRegular(found)
        elif isinstance(found, Connectivity) and found.own > 8 * long:
            found.look_locally()


def settle_chains(network: Network, long: int) -> None:
    """Pass bounds along the inequalities of two variables in topological order, and then back.

    In the order of the queue, a bound could take a round for each link.
    """
    store, links = network.store, list[LinearLessEqual]()
    for found in network.propagators:
        if isinstance(found, LinearLessEqual) and found.guard_cell == CONSTANT:
            is_link = len(found.xs) == 2 and (found.weights[0] > 0) != (found.weights[1] > 0)
            if is_link:
                links.append(found)
    if len(links) <= long:
        return
    leaving: dict[int, list[LinearLessEqual]] = {}
    entering: dict[int, int] = {}
    for link in links:
        leaving.setdefault(_end(link, 1), []).append(link)
        entering[_end(link, -1)] = entering.get(_end(link, -1), 0) + 1
    order = [link for link in links if _end(link, 1) not in entering]
    for link in order:
        entering[_end(link, -1)] -= 1
        if not entering[_end(link, -1)]:
            order.extend(leaving.get(_end(link, -1), []))
    for link in order + order[::-1]:
        slack = link.limit
        for at in range(2):
            x, weight = link.xs[at], link.weights[at]
            slack -= weight * (store.lo(x) if weight > 0 else store.hi(x))
        if slack >= 0:  # else the search is left to find the contradiction
            link.propagate(store)


def _end(link: LinearLessEqual, sign: int) -> int:
    """The lesser variable (1), or the greater (-1)."""
    return link.xs[0] if link.weights[0] * sign > 0 else link.xs[1]
