"""The equations and congruences that all the rows of a table meet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Final

from csp_engine.presolve.domains import Domains
from csp_engine.presolve.rows import Affine, Effort

_REMEMBERED: Final = 64  # points


def lattice_of(
    operands: list[Affine], points: Iterable[Sequence[int]], domains: Domains, effort: Effort
) -> list[Affine]:
    """Forms that are 0 wherever the operands are at one of the points.

    The points' differences are brought to a triangular basis, as for Hermite's normal form.
    """
    later = iter(points)
    first = tuple(map(tuple, islice(later, _REMEMBERED)))
    if not first or not effort.spend(len(first)):
        return []
    origin, basis = first[0], list(_basis_of(first))
    for point in later:
        if all(abs(row[at]) == 1 for at, row in enumerate(basis)) or not effort.spend(len(basis)):
            return []
        _include(basis, point, origin)
    zeros: list[Affine] = []
    multiples: list[Affine] = []  # of each vector of the basis
    for at, operand in enumerate(operands):
        rest = Affine({}, -origin[at]).add(operand, 1)
        for earlier, multiple in enumerate(multiples):
            rest.add(multiple, -basis[earlier][at])
        step = basis[at][at]
        if abs(step) == 1:
            multiples.append(Affine().add(rest, step))
        else:
            multiples.append(domains.new_integer())
            zeros.append(rest.add(multiples[-1], -step))
    return zeros


@lru_cache(maxsize=256)
def _basis_of(points: tuple[tuple[int, ...], ...]) -> list[list[int]]:
    """A grid has the same small table many times over."""
    basis = [[0] * len(points[0]) for _ in points[0]]
    for point in points:
        _include(basis, point, points[0])
    return basis


def _include(basis: list[list[int]], point: Sequence[int], origin: Sequence[int]) -> None:
    vector = [a - b for a, b in zip(point, origin, strict=True)]
    for at in range(len(vector)):
        while vector[at]:
            times = basis[at][at] // vector[at]
            rest = [a - times * b for a, b in zip(basis[at], vector, strict=True)]
            basis[at], vector = vector, rest
