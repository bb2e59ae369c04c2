"""What the genres' plain checkers share. Positions are (row, column), from 1.

A checker is `def name(x, **shown) -> bool`: `x` is a line of data, and each shown unknown comes
by its name. A grid comes as {position: value}, and an edge array as the set of its true edges (p,
q), p < q.
"""

STEPS = {"north": (-1, 0), "west": (0, -1), "east": (0, 1), "south": (1, 0)}
EDGE_ARRAYS = ("line", "together")


def cells(grid):
    return {(r, c): v for r, row in enumerate(grid, 1) for c, v in enumerate(row, 1)}


def clues(grid):
    return {p: v for p, v in cells(grid).items() if v is not None}


def rooms(grid):
    found = {}
    for p, name in clues(grid).items():
        found.setdefault(name, set()).add(p)
    return list(found.values())


def neighbours(p):
    return [(p[0] + dr, p[1] + dc) for dr, dc in STEPS.values()]


def around(p):
    return [(p[0] + dr, p[1] + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def ray(inside, p, step):
    """The positions from the one after p, for as long as they are inside."""
    found = []
    while (p := (p[0] + step[0], p[1] + step[1])) in inside:
        found.append(p)
    return found


def linked(edges, p, q):
    return (min(p, q), max(p, q)) in edges


def exits(edges, p):
    return [q for q in neighbours(p) if linked(edges, p, q)]


def groups(positions, joins=lambda p, q: True):
    """The orthogonally connected groups, where neighbours count as connected if `joins`."""
    left, found = set(positions), []
    while left:
        group = [left.pop()]
        for p in group:
            for q in neighbours(p):
                if q in left and joins(p, q):
                    left.remove(q)
                    group.append(q)
        found.append(set(group))
    return found


def has_block(positions):
    return any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= positions for r, c in positions)


def is_loop(edges):
    points = {p for edge in edges for p in edge}
    return (
        all(len(exits(edges, p)) == 2 for p in points)
        and len(groups(points, lambda p, q: linked(edges, p, q))) == 1
    )


def shown(solution):
    """A solution's unknowns, as the checkers take them."""
    return {
        name: {edge for edge, on in value.items() if on} if name in EDGE_ARRAYS else cells(value)
        for name, value in solution.values.items()
    }
