"""The equations and congruences that all the rows of a table meet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from csp_engine.presolve.domains import Domains
from csp_engine.presolve.rows import Effort, Form


def lattice_of(
    operands: list[Form], points: Iterable[Sequence[int]], domains: Domains, effort: Effort
) -> list[Form]:
    """Forms that are 0 wherever the operands are at one of the points.

    The points' differences are brought to a triangular basis, as for Hermite's normal form.
    """
    width = len(operands)
    basis = [[0] * width for _ in operands]
    origin = None
    for point in points:
        origin = origin or point
        _include(basis, [a - b for a, b in zip(point, origin, strict=True)])
        if all(abs(basis[at][at]) == 1 for at in range(width)) or not effort.spend(width**2):
            return []
    if origin is None:
        return []
    zeros: list[Form] = []
    multiples: list[Form] = []  # of each vector of the basis
    for at, operand in enumerate(operands):
        rest = Form({}, -origin[at]).add(operand, 1)
        for earlier, multiple in enumerate(multiples):
            rest.add(multiple, -basis[earlier][at])
        step = basis[at][at]
        if abs(step) == 1:
            multiples.append(Form().add(rest, step))
        else:
            multiples.append(domains.new_integer())
            zeros.append(rest.add(multiples[-1], -step))
    return zeros


def _include(basis: list[list[int]], vector: list[int]) -> None:
    for at in range(len(vector)):
        while vector[at]:
            times = basis[at][at] // vector[at]
            basis[at], vector = (
                vector,
                [a - times * b for a, b in zip(basis[at], vector, strict=True)],
            )
