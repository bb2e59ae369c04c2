"""Where a connected graph's nodes go. Points are complex numbers, and a link is about 1 long.

Stress majorisation (Gansner, Koren and North, 2004) makes distances on the page follow those in
the graph. It starts from classical scaling, so the result is the same every time.
"""

from __future__ import annotations

from cmath import rect
from collections.abc import Callable, Sequence
from math import hypot, pi
from operator import mul
from random import Random
from statistics import fmean
from typing import Final

Neighbours = Sequence[Sequence[int]]

_POWER_STEPS: Final = 20
_MOST_SWEEPS: Final = 200
_MOST_PULLS: Final = 6_000_000  # of one node on another, in all sweeps together
_SETTLED: Final = 0.002
_ORDERING_SWEEPS: Final = 12


def distances_from(source: int, neighbours: Neighbours) -> list[int]:
    distances = [-1] * len(neighbours)
    distances[source] = 0
    queue = [source]
    for node in queue:
        for other in neighbours[node]:
            if distances[other] < 0:
                distances[other] = distances[node] + 1
                queue.append(other)
    return distances


def by_stress(neighbours: Neighbours, pulse: Callable[[], None]) -> list[complex]:
    """Node 0, or the outermost node nearest to it, is at the top."""
    size = len(neighbours)
    distances = [distances_from(node, neighbours) for node in range(size)]
    points = _classical_scaling(distances, pulse)
    inverses = [[1 / distance if distance else 0.0 for distance in row] for row in distances]
    weights = [[inverse * inverse for inverse in row] for row in inverses]
    for _ in range(min(_MOST_SWEEPS, _MOST_PULLS // size**2) if size > 1 else 0):
        pulse()
        moved = 0.0
        for node, here in enumerate(points):
            pushes = [(here - there) / (abs(here - there) or 1) for there in points]
            pull = sum(map(mul, weights[node], points)) + sum(map(mul, inverses[node], pushes))
            step = pull / sum(weights[node]) - here
            points[node] += 1.5 * step  # overshooting settles in fewer sweeps
            moved = max(moved, abs(step))
        if moved < _SETTLED:
            break
    return _upright(points, distances[0])


def layers_of(neighbours: Neighbours) -> list[list[int]] | None:
    """The nodes by distance from node 0, ordered so that few links cross.

    None if a link joins two nodes of one layer.
    """
    depths = distances_from(0, neighbours)
    if any(depths[node] == depths[other] for node, row in enumerate(neighbours) for other in row):
        return None
    layers: list[list[int]] = [[] for _ in range(max(depths) + 1)]
    for node, depth in enumerate(depths):
        layers[depth].append(node)
    places = [0.5] * len(neighbours)
    for sweep in range(_ORDERING_SWEEPS):
        for depth, layer in enumerate(layers[1:], 1):
            means = {
                node: fmean(places[n] for n in neighbours[node] if sweep or depths[n] < depth)
                for node in layer
            }
            layer.sort(key=means.__getitem__)
            for place, node in enumerate(layer):
                places[node] = (place + 0.5) / len(layer)
    return layers


def in_rows(layers: list[list[int]], across: float, down: float) -> list[complex]:
    """A narrow layer is spread out, up to twice, towards the breadth of the widest."""
    widest = max(map(len, layers))
    points = {
        node: complex((place - (len(row) - 1) / 2) * across * min(2, widest / len(row)), at * down)
        for at, row in enumerate(layers)
        for place, node in enumerate(row)
    }
    return [points[node] for node in sorted(points)]


def in_rings(layers: list[list[int]], apart: float) -> list[complex]:
    """Evenly spaced rings around node 0, on which nodes are at least `apart`."""
    gap = max(len(layer) * apart / (2 * pi * at) for at, layer in enumerate(layers) if at)
    points = {
        node: rect(at * max(gap, 3 * apart), 2 * pi * (place + 0.5) / len(layer) - pi / 2)
        for at, layer in enumerate(layers)
        for place, node in enumerate(layer)
    }
    return [points[node] for node in sorted(points)]


def separate(points: list[complex], room: complex, pulse: Callable[[], None]) -> None:
    """Nudge the points until boxes of this width and height around them do not overlap."""
    for _ in range(_MOST_SWEEPS):
        pulse()
        clear = True
        order = sorted(range(len(points)), key=lambda node: points[node].real)
        for place, node in enumerate(order):
            for other in order[place + 1 :]:
                gap = points[other] - points[node]
                if gap.real >= room.real:
                    break
                wide, high = room.real - abs(gap.real), room.imag - abs(gap.imag)
                if wide > 0 and high > 0:
                    push = (wide + 1) / 2 if wide < high else (high + 1) / 2 * 1j
                    push *= -1 if (gap.real if wide < high else gap.imag) < 0 else 1
                    points[node] -= push
                    points[other] += push
                    clear = False
        if clear:
            return


def _classical_scaling(distances: list[list[int]], pulse: Callable[[], None]) -> list[complex]:
    """The two chief axes of the doubly centred squared distances, by power iteration."""
    squares = [[-distance * distance / 2 for distance in row] for row in distances]
    random = Random(0)
    axes: list[list[float]] = []
    lengths = []
    for _ in range(2):
        axis, length = [random.random() for _ in squares], 0.0
        for _ in range(_POWER_STEPS):
            pulse()
            axis = [sum(map(mul, row, axis)) for row in squares]
            mean = fmean(axis)
            axis = [entry - mean for entry in axis]
            for earlier in axes:
                shared = sum(map(mul, axis, earlier))
                axis = [mine - shared * its for mine, its in zip(axis, earlier, strict=True)]
            length = hypot(*axis)
            axis = [entry / (length or 1) for entry in axis]
        axes.append(axis)
        lengths.append(length**0.5)
    # Nodes with the same neighbours would coincide, and never part.
    return [
        complex(x * lengths[0], y * lengths[1]) + rect(0.05, 2 * pi * random.random())
        for x, y in zip(*axes, strict=True)
    ]


def _upright(points: list[complex], depths: list[int]) -> list[complex]:
    centre = sum(points) / len(points)
    points = [point - centre for point in points]
    reach = max(map(abs, points))
    outermost = [node for node, point in enumerate(points) if abs(point) >= 0.8 * reach]
    top = points[min(outermost, key=lambda node: (depths[node], -abs(points[node])))]
    return [point * -1j * abs(top) / top for point in points] if top else points
