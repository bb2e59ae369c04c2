"""Checkers for the genres answered by shading or filling cells.

In every docstring, "neighbours", "touch" and "connected" mean across a side, never across a
corner, unless it says otherwise. `rooms` gives each cell's room number, and a room is one
connected area. A null in `grid`, or in a list beside the grid, is no clue. `top` and `bottom`
have an entry a column, `left` and `right` an entry a row.
"""

from itertools import pairwise

from .board import STEPS, around, cells, clues, exits, groups, has_block, neighbours, ray, rooms


def _split(mark):
    """The marked cells, and the others."""
    return {p for p, v in mark.items() if v}, {p for p, v in mark.items() if not v}


def _connected(positions):
    return len(groups(positions)) <= 1


def _degree(positions, p):
    return len(positions.intersection(neighbours(p)))


def _seen(positions, p):
    """How many of the positions lie in the four unbroken straight runs that start next to p."""
    return sum(len(ray(positions, p, step)) for step in STEPS.values())


def _numbers(x):
    return {p: n for p, n in clues(x["grid"]).items() if n != "?"}


def _room_counts(x, positions):
    given = clues(x["grid"])
    return all(
        len(room & positions) == given[p] for room in rooms(x["rooms"]) for p in room if p in given
    )


def _line_counts(by_row, by_column, positions):
    return all(
        n is None or n == sum(p[axis] == i for p in positions)
        for axis, counts in enumerate((by_row, by_column))
        for i, n in enumerate(counts, 1)
    )


def _borders(room):
    """The pairs of neighbouring cells that lie in different rooms, each pair once."""
    return [
        (p, q) for p in room for q in neighbours(p) if p < q and q in room and room[p] != room[q]
    ]


def _span(values):
    return max(values) - min(values)


def heyawake(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Params: `grid`, `rooms`.

    No two shaded cells are neighbours, and the unshaded cells are all connected. A number in
    `grid` is how many cells of its room are shaded; its own cell may be one of them, and a room
    with no number may have any amount. No unbroken horizontal or vertical run of unshaded cells
    crosses two or more room borders. Rooms need not be rectangles: a run that leaves a room and
    comes back into it has crossed two borders.
    """
    shaded, white = _split(mark)
    room = cells(x["rooms"])
    runs = [[p, *ray(white, p, step)] for p in white for step in ((0, 1), (1, 0))]
    return (
        not any(_degree(shaded, p) for p in shaded)
        and _connected(white)
        and _room_counts(x, shaded)
        and all(sum(room[p] != room[q] for p, q in pairwise(run)) < 2 for run in runs)
    )


def lits(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `rooms`.

    Every room has exactly four shaded cells, connected inside the room: a tetromino. All the
    shaded cells of the grid are connected, and no 2x2 square is wholly shaded, so each tetromino
    is an L, I, T or S. Two tetrominoes that touch have different shapes, where rotations and
    mirror images count as the same shape.
    """
    shaded, _ = _split(mark)
    room, shape = cells(x["rooms"]), {}
    for piece in (area & shaded for area in rooms(x["rooms"])):
        if len(piece) != 4 or not _connected(piece):
            return False
        distances = sorted(
            (r - s) ** 2 + (c - d) ** 2 for r, c in piece for s, d in piece
        )  # these tell the shape
        shape |= dict.fromkeys(piece, distances)
    return (
        _connected(shaded)
        and not has_block(shaded)
        and all(shape[p] != shape[q] for p, q in _borders(room) if {p, q} <= shaded)
    )


def norinori(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `rooms`.

    Every room has exactly two shaded cells. Every shaded cell has exactly one shaded neighbour,
    so the shading is made of dominoes that do not touch each other. A domino may lie across a
    room border.
    """
    shaded, _ = _split(mark)
    return all(len(room & shaded) == 2 for room in rooms(x["rooms"])) and all(
        _degree(shaded, p) == 1 for p in shaded
    )


def kuromasu(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`.

    No two shaded cells are neighbours, and the unshaded cells are all connected. A cell with a
    number is unshaded, and the number is how many cells it sees: itself, plus the cells in each
    of the four straight directions up to the first shaded cell or the grid's edge. Other numbers
    do not block the view.
    """
    shaded, white = _split(mark)
    return (
        not any(_degree(shaded, p) for p in shaded)
        and _connected(white)
        and all(p in white and 1 + _seen(white, p) == n for p, n in clues(x["grid"]).items())
    )


def cave(x, mark) -> bool:
    """Shade the rock around a cave (`mark` is true where shaded, false inside the cave). Param:
    `grid`.

    The unshaded cells are all connected. Every connected group of shaded cells has a cell in the
    grid's first or last row or column. A cell with a clue is unshaded. A number is how many cells
    it sees: itself, plus the cells in each of the four straight directions up to the first shaded
    cell or the grid's edge. Other clues do not block the view. "?" is a clue that may see any
    amount.
    """
    shaded, white = _split(mark)
    return (
        white.issuperset(clues(x["grid"]))
        and _connected(white)
        and all(
            any(q not in mark for p in group for q in neighbours(p)) for group in groups(shaded)
        )
        and all(1 + _seen(white, p) == n for p, n in _numbers(x).items())
    )


def nurimisaki(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`, where a number or "?" is a
    circle.

    The unshaded cells are all connected. No 2x2 square is wholly shaded or wholly unshaded. A
    cape is an unshaded cell with exactly one unshaded neighbour: every circle is a cape, and no
    other cell is. A number is the length of the straight run of unshaded cells that starts at its
    cape, the cape included, and ends at a shaded cell or the grid's edge. "?" allows any length.
    """
    shaded, white = _split(mark)
    return (
        {p for p in white if _degree(white, p) == 1} == set(clues(x["grid"]))
        and _connected(white)
        and not has_block(white)
        and not has_block(shaded)
        and all(1 + _seen(white, p) == n for p, n in _numbers(x).items())
    )


def kurotto(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`, where a number or "?" is a
    circle.

    Circles are unshaded. A number is the total size of the connected groups of shaded cells that
    touch its cell, each group counted once even if it touches on several sides. "?" allows any
    total.
    """
    shaded, white = _split(mark)
    blocks = groups(shaded)
    return white.issuperset(clues(x["grid"])) and all(
        sum(len(block) for block in blocks if _degree(block, p)) == n
        for p, n in _numbers(x).items()
    )


def yin_yang(x, mark) -> bool:
    """Colour every cell black or white (`mark` is true where black). Param: `grid`.

    A "b" in `grid` is black and a "w" is white. The black cells are all connected, and so are the
    white cells. No 2x2 square is all of one colour.
    """
    return all(bool(mark[p]) == (v == "b") for p, v in clues(x["grid"]).items()) and all(
        _connected(colour) and not has_block(colour) for colour in _split(mark)
    )


def aqre(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Params: `grid`, `rooms`.

    The shaded cells are all connected. No four consecutive cells of a row or column are all
    shaded or all unshaded. A number in `grid` is how many cells of its room are shaded; its own
    cell may be one of them, and a room with no number may have any amount.
    """
    shaded, white = _split(mark)
    return (
        _connected(shaded)
        and _room_counts(x, shaded)
        and all(
            len(ray(same, p, step)) < 3
            for same in (shaded, white)
            for p in same
            for step in ((0, 1), (1, 0))
        )
    )


def shimaguni(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Params: `grid`, `rooms`.

    Every room has at least one shaded cell, and its shaded cells are connected inside the room:
    its island. A number in `grid` is the size of its room's island; its own cell may be shaded.
    Shaded cells of different rooms are never neighbours. Two rooms that share a border have
    islands of different sizes.
    """
    shaded, _ = _split(mark)
    areas = rooms(x["rooms"])
    size = {p: len(area & shaded) for area in areas for p in area}
    return (
        all(len(groups(area & shaded)) == 1 for area in areas)
        and _room_counts(x, shaded)
        and all(size[p] != size[q] and not {p, q} <= shaded for p, q in _borders(cells(x["rooms"])))
    )


def canal_view(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`.

    The shaded cells are all connected, and no 2x2 square is wholly shaded. A cell with a number
    is unshaded. The number is the total length of the four straight runs of shaded cells that
    start next to it and lead away from it, each ending at the first unshaded cell or the grid's
    edge.
    """
    shaded, white = _split(mark)
    return (
        _connected(shaded)
        and not has_block(shaded)
        and all(p in white and _seen(shaded, p) == n for p, n in clues(x["grid"]).items())
    )


def creek(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`, the cells' corners.

    `grid` is one larger each way than `mark`: its (r, c) is the top left corner of cell (r, c). A
    number is how many of the up to four cells that meet at its corner are shaded. The unshaded
    cells are all connected.
    """
    shaded, white = _split(mark)
    return _connected(white) and all(
        len(shaded & {(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)}) == n
        for (r, c), n in clues(x["grid"]).items()
    )


def snake(x, mark) -> bool:
    """Shade a snake (`mark` is true on the snake). Params: `grid`, `top`, `left`.

    The two "o" cells of `grid` are the snake's ends. The shaded cells are all connected, each end
    is shaded and has exactly one shaded neighbour, and every other shaded cell has exactly two.
    The snake does not touch itself even at a corner: no 2x2 square has just its two diagonally
    opposite cells shaded. A number in `top` or `left` is how many cells of that column or row are
    shaded, ends included.
    """
    body, _ = _split(mark)
    ends = clues(x["grid"])
    return (
        body.issuperset(ends)
        and _connected(body)
        and _line_counts(x["left"], x["top"], body)
        and all(_degree(body, p) == (1 if p in ends else 2) for p in body)
        and all(
            body & {(r + 1, c), (r, d)}
            for r, c in body
            for d in (c - 1, c + 1)
            if (r + 1, d) in body
        )
    )


def mosaic(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Param: `grid`.

    A number is how many cells are shaded in the 3x3 square centred on it, its own cell included.
    The part of that square beyond the grid's edge counts as unshaded.
    """
    shaded, _ = _split(mark)
    return all(len(shaded & {p, *around(p)}) == n for p, n in clues(x["grid"]).items())


def chocona(x, mark) -> bool:
    """Shade some cells (`mark` is true where shaded). Params: `grid`, `rooms`.

    Every connected group of shaded cells is a filled rectangle (a square or a single cell
    counts), which may lie across room borders. A number in `grid` is how many cells of its room
    are shaded; its own cell may be one of them, and a room with no number may have any amount.
    """
    shaded, _ = _split(mark)
    return _room_counts(x, shaded) and all(
        len(group) == len({r for r, _ in group}) * len({c for _, c in group})
        for group in groups(shaded)
    )


def shakashaka(x, digit) -> bool:
    """Blacken half of some white cells, cut along a diagonal. Param: `grid`.

    In `grid` a null is a white cell, and "#" or a number is a wholly black cell. `digit` is 0 for
    no triangle (so also on every black cell), or else names the corner of the cell that the black
    triangle fills: 1 top left, 2 top right, 3 bottom right, 4 bottom left. A number is how many
    of its four neighbours hold a triangle. Every area that stays white is a filled rectangle (a
    square counts), either upright or turned by 45 degrees. White areas that meet only at a point
    are separate.
    """
    black = clues(x["grid"])
    triangles, _ = _split(digit)
    white = {
        (r, c): {
            corner
            for i, corner in enumerate([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)], 1)
            if i != v
        }
        for (r, c), v in digit.items()
        if (r, c) not in black
    }  # the corners of each cell's white part
    for area in groups(white, lambda p, q: len(white[p] & white[q]) == 2):
        height, width, rising, falling = map(
            _span, zip(*((r, c, r + c, r - c) for p in area for r, c in white[p]), strict=False)
        )
        if sum(1 if digit[p] else 2 for p in area) not in (
            2 * height * width,
            rising * falling,
        ):  # in half cells
            return False
    return (
        all(v in range(5) for v in digit.values())
        and triangles.isdisjoint(black)
        and all(n == "#" or _degree(triangles, p) == n for p, n in black.items())
    )


def slant(x, mark) -> bool:
    """Draw one of the two diagonals in every cell. Param: `grid`, the cells' corners.

    `mark` is true for the diagonal from top left to bottom right, and false for the one from
    bottom left to top right. `grid` is one larger each way than `mark`: its (r, c) is the top
    left corner of cell (r, c). A number is how many diagonals end at its corner. The diagonals
    form no closed loop.
    """
    tree, ends = {p: {p} for p in cells(x["grid"])}, dict.fromkeys(cells(x["grid"]), 0)
    for (r, c), falls in mark.items():
        p, q = ((r, c), (r + 1, c + 1)) if falls else ((r + 1, c), (r, c + 1))
        if q in tree[p]:
            return False
        tree |= dict.fromkeys(joined := tree[p] | tree[q], joined)
        ends[p] += 1
        ends[q] += 1
    return all(ends[p] == n for p, n in clues(x["grid"]).items())


def magnets(x, digit) -> bool:
    """Turn some dominoes into magnets. Params: `rooms`, `top`, `left`, `bottom`, `right`.

    `digit` is 0 for a neutral cell, 1 for a plus pole and 2 for a minus pole. Every room is a
    domino, and has either two neutral cells, or one plus and one minus. Two plus poles are never
    neighbours, nor are two minus poles. A number in `top` or `left` is how many plus poles that
    column or row has, and a number in `bottom` or `right` is how many minus poles.
    """
    plus, minus = ({p for p, v in digit.items() if v == pole} for pole in (1, 2))
    return (
        all(sorted(digit[p] for p in room) in ([0, 0], [1, 2]) for room in rooms(x["rooms"]))
        and not any(_degree(poles, p) for poles in (plus, minus) for p in poles)
        and _line_counts(x["left"], x["top"], plus)
        and _line_counts(x["right"], x["bottom"], minus)
    )


def thermometers(x, mark) -> bool:
    """Fill some cells with mercury (`mark` is true where filled). Params: `grid`, `rooms`, `top`,
    `left`.

    Every room is a thermometer, straight or bent, and `grid` gives each cell's place along its
    thermometer: 1 is the bulb, 2 the neighbour after it, and so on. A thermometer fills from the
    bulb with no gap, so a cell at place n > 1 is filled only if that thermometer's cell at place
    n - 1 is; it may be empty or full. A number in `top` or `left` is how many cells of that
    column or row are filled.
    """
    filled, _ = _split(mark)
    place = cells(x["grid"])
    return _line_counts(x["left"], x["top"], filled) and all(
        (p in filled) == (place[p] <= len(room & filled))
        for room in rooms(x["rooms"])
        for p in room
    )


def stitches(x, line) -> bool:
    """Sew the rooms together (`line` is true on a stitch). Params: `rooms`, `top`, `left`.

    A stitch joins two neighbouring cells of different rooms, and makes a hole in both. Every two
    rooms that share a border are joined by exactly one stitch. No cell is the end of more than
    one stitch. A number in `top` or `left` is how many holes that column or row has.
    """
    room = cells(x["rooms"])
    borders, holes = _borders(room), {p for stitch in line for p in stitch}
    if not set(line) <= set(borders):
        return False
    sewn = [frozenset((room[p], room[q])) for p, q in line]
    return (
        all(sewn.count({room[p], room[q]}) == 1 for p, q in borders)
        and all(len(exits(line, p)) == 1 for p in holes)
        and _line_counts(x["left"], x["top"], holes)
    )
