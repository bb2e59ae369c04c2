"""An array of unknowns that lies on a grid, and how it is drawn if no `draw` reads it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.pictures.figures import Figure
from csp_engine.pictures.places import Extent, extent_of, fits, index_of
from csp_engine.render.edges import is_straight
from csp_engine.render.grids import is_position

_MOST_CELLS_AN_ENTRY: Final = 4  # anything emptier reads better as a table
_MOST_POINTS_AN_EDGE: Final = 25


@dataclass
class Laid:
    places: dict[Unknown, list[Any]]  # the cell of each, or the ends of its edge
    on_edges: bool
    is_sparse: bool  # so the board may be larger

    def extent(self, on_corners: bool) -> Extent:
        points = [point for places in self.places.values() for point in places]
        extent = extent_of(points, on_corners)
        rows, columns = (range(min(1, axis.start), axis.stop) for axis in extent)
        return (rows, columns) if self.is_sparse and not self.on_edges else extent

    def figures(self) -> list[Figure]:
        return [
            Figure("lines" if self.on_edges else "shade" if x.kind == BOOLEAN else "text", at, [x])
            for x, at in self.places.items()
        ]

    def gaps(self) -> list[Figure]:
        """Dots for the ends of the edges, or grey for the cells that have no unknown."""
        points = {point for places in self.places.values() for point in places}
        if self.on_edges:
            return [Figure("symbol", [point], ["black dot"]) for point in sorted(points)]
        rows, columns = self.extent(False)
        absent = [(r, c) for r in rows for c in columns if (r, c) not in points]
        return [Figure("shade", [point], ["grey"]) for point in absent]


def laid_out(unknowns: Sequence[Unknown]) -> Laid | None:
    keys = {unknown: index_of(unknown) for unknown in unknowns}
    has_one_axis = len(unknowns[0].index) == 1
    if all(map(is_position, keys.values())):
        if has_one_axis and all(r < c for r, c in keys.values()):  # pairs, as of a graph
            return None
        laid, most = (
            Laid({x: [key] for x, key in keys.items()}, False, has_one_axis),
            _MOST_CELLS_AN_ENTRY,
        )
    elif all(map(is_straight, keys.values())):
        edges = {x: sorted(key) for x, key in keys.items()}
        if len({tuple(ends) for ends in edges.values()}) < len(edges):  # they have directions
            return None
        laid, most = Laid(edges, True, True), _MOST_POINTS_AN_EDGE
    else:
        return None
    return laid if fits(laid.extent(False), most * len(keys)) else None
