"""The `distinct` regions of a grid of unknowns, which a picture shows without being told."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from csp_engine.constraints.connected import hang_together
from csp_engine.model.expressions import Call, Unknown
from csp_engine.model.marks import Mark
from csp_engine.model.puzzle import Constraint
from csp_engine.model.walking import conjuncts
from csp_engine.pictures.figures import Figure, figures_of
from csp_engine.pictures.places import Point

Area = frozenset[Point]


def distinct_regions(
    points: Mapping[Unknown, Point], constraints: list[Constraint]
) -> tuple[list[Figure], dict[Constraint, str]]:
    """Outlines, and a sentence for each constraint that is about them, the rows or the columns."""
    families: dict[object, dict[Constraint, list[Area]]] = {}
    for constraint in constraints:
        areas = [_area(part, points) for part in conjuncts(constraint.condition)]
        if areas and all(areas):
            families.setdefault(constraint.span or len(areas[0]), {})[constraint] = areas
    rows, columns = (_lines(points.values(), axis) for axis in (0, 1))
    stated = {area for family in families.values() for areas in family.values() for area in areas}
    whole = {"row": rows, "column": columns}
    whole = {name: lines for name, lines in whole.items() if lines <= stated}
    figures: list[Figure] = []
    sentences: dict[Constraint, str] = {}
    taken: set[Point] = set()
    for family in sorted(families.values(), key=lambda f: -max(len(a[0]) for a in f.values())):
        rest = {}
        for constraint, areas in family.items():
            names = [name for name, lines in whole.items() if not lines.isdisjoint(areas)]
            if all(any(area in lines for lines in whole.values()) for area in areas):
                sentences[constraint] = f"No {' or '.join(names)} repeats a value"
            else:
                rest[constraint] = areas
        if _can_outline([area for areas in rest.values() for area in areas], taken, len(points)):
            for constraint, areas in rest.items():
                sentences[constraint] = "No outlined region repeats a value"
                taken.update(*areas)
                marks = [Mark("borders", [sorted(area)], False, True, None) for area in areas]
                for figure in figures_of(marks):
                    figure.owners = [constraint]
                    figures.append(figure)
    return figures, sentences


def _area(condition: object, points: Mapping[Unknown, Point]) -> Area:
    """Empty unless it says just that some of these cells differ."""
    if not isinstance(condition, Call) or condition.relation.name != "distinct":
        return frozenset()
    found = [points[x] for x in condition.args if isinstance(x, Unknown) and x in points]
    return frozenset(found if len(set(found)) == len(condition.args) else ())


def _lines(points: Collection[Point], axis: int) -> set[Area]:
    lines: dict[int, set[Point]] = {}
    for point in points:
        lines.setdefault(point[axis], set()).add(point)
    return set(map(frozenset, lines.values()))


def _can_outline(areas: list[Area], taken: set[Point], cells: int) -> bool:
    """Outlines must not cross. Straight runs alone, as in a crossword, are no regions."""
    covered = [point for area in areas for point in area]
    return (
        len(set(covered) - taken) == len(covered)
        and all(len(area) < cells and hang_together(area) for area in areas)
        and any(min(len(_lines(area, 0)), len(_lines(area, 1))) > 1 for area in areas)
    )
