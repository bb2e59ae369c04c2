"""Colouring one colour at a time, where each colour must be used once in each of some cliques.

It follows Vasquez (2004). Local search does badly on graphs so tight, such as Latin squares.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from csp_engine.kernel.bits import bit, highest, lowest, zeros
from csp_engine.kernel.store import Store
from csp_engine.model.deadline import Deadline

_CHOICES_A_CHECK: Final = 50_000


def colour_by_classes(
    store: Store, clashes: list[tuple[int, int, int]], choices: i64, deadline: Deadline
) -> dict[int, int]:
    """A solution, if one is found in so many choices."""
    colours: i64 = max([int(highest(store.root[x])) for x, _, _ in clashes]) + 1
    xs = _in_full_cliques(clashes, colours)
    if not xs:
        return {}
    count, parts = i64(len(xs)), len(xs) // colours
    numbers = {x: number for number, x in enumerate(xs)}
    rivals = zeros(count * parts)  # of each vertex, in each clique
    for x, y, _ in clashes:
        rivals[numbers[x] * parts + numbers[y] // colours] |= bit(numbers[y] % colours)
    allowed, taken = zeros(count), zeros(parts)
    for at in range(count):  # a step is a colour and a clique
        for member in range(colours):
            vertex = xs[at % parts * colours + member]
            allowed[at] |= (store.root[vertex] >> at // parts & 1) << member
    # For each step: what each later clique has left for its colour, and the member that it took.
    options, chosen = zeros((count + 1) * parts), zeros(count + 1)
    is_symmetric = len({store.root[x] for x in xs}) == 1  # then the first clique names the colours
    step: i64 = 0
    is_new = True
    while 0 <= step < count and choices > 0:
        choices -= 1
        if choices % _CHOICES_A_CHECK == 0:
            deadline.check()
        part, row = step % parts, step * parts
        for other in range(parts if is_new and not part else i64(0)):
            options[row + other] = allowed[step + other] & ~taken[other]
        if is_new and not part and is_symmetric:
            options[row] &= -options[row]
        taken[part] &= ~chosen[step]
        chosen[step] = options[row + part] & -options[row + part]
        options[row + part] &= ~chosen[step]
        taken[part] |= chosen[step]
        is_new = chosen[step] != 0
        if not is_new:
            step -= 1
            continue
        first = (part * colours + lowest(chosen[step])) * parts
        for other in range(part + 1, parts):
            options[row + parts + other] = options[row + other] & ~rivals[first + other]
            is_new = is_new and options[row + parts + other] != 0
        step += i64(is_new)
    solution: dict[int, int] = {}
    for at in range(count if step == count else i64(0)):
        vertex = xs[at % parts * colours + lowest(chosen[at])]
        solution[vertex] = store.base[vertex] + at // parts
    return solution


def _in_full_cliques(clashes: list[tuple[int, int, int]], colours: int) -> list[int]:
    """All the variables, clique after clique, if they fall greedily into cliques of this size."""
    pairs = {(x, y) for x, y, shift in clashes if not shift}
    left = sorted({x for x, _ in pairs}) if len(pairs) == len(clashes) else []
    ordered: list[int] = []
    while left:
        clique: list[int] = []
        for x in left:
            if all((x, y) in pairs for y in clique):
                clique.append(x)
        if len(clique) != colours:
            return []
        ordered += clique
        left = [x for x in left if x not in clique]
    return ordered
