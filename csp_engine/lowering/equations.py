"""A pass that joins the two inequalities of an equation, so that its terms are read once."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import CONSTANT, Store
from csp_engine.propagators.arithmetic.linear import LinearLessEqual
from csp_engine.propagators.arithmetic.linear_equal import LinearEqual

# It loops to its fixpoint without burning fuel, so its variables must have few values to lose.
_MAX_VALUES: Final = 5000


def pair_up_bounds(network: Network) -> None:
    """Put a `LinearEqual` in place of each inequality that is followed by its mirror image."""
    propagators = network.propagators
    kept = vec[Propagator](capacity=len(propagators))
    at: i64 = 0
    while at < len(propagators):
        found = propagators[at]
        at += 1
        if isinstance(found, LinearLessEqual) and at < len(propagators):
            mirror = propagators[at]
            if isinstance(mirror, LinearLessEqual) and _are_a_pair(network.store, found, mirror):
                found = LinearEqual(found, mirror)
                at += 1
        kept = append(kept, found)
    network.propagators = kept


def _are_a_pair(store: Store, one: LinearLessEqual, other: LinearLessEqual) -> bool:
    if one.guard_cell != CONSTANT or other.guard_cell != CONSTANT or len(one.xs) != len(other.xs):
        return False
    for at in range(len(one.xs)):
        x = one.xs[at]
        if x != other.xs[at] or one.weights[at] != -other.weights[at]:
            return False
        if store.hi(x) - store.lo(x) > _MAX_VALUES:
            return False
    return True
