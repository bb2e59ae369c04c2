"""The built-in functions by name, and how each takes its arguments."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final, final

from csp_engine.model import arithmetic, indexing, logic_grid
from csp_engine.model.choices import is_choice_of_lists, push_into
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr
from csp_engine.model.functions import (
    counting,
    edges,
    grids,
    notation,
    pictures,
    regions,
    sequences,
    shapes,
)
from csp_engine.model.functions.queries import ABOUT_KNOWLEDGE, ABOUT_SOLUTIONS, query
from csp_engine.model.puzzle import Puzzle

_WHOLE: Final = ("get", "possible", "knows", "knows_that")  # take a choice of lists as it is


@final
class Function:
    """A built-in. Its `usage` gives its name and arguments: `[x]` is optional, `xs...` is loose."""

    def __init__(
        self,
        usage: str,
        body: Callable[..., object],
        reads_puzzle: bool = False,
        constant_time: bool = False,
    ) -> None:
        self.usage = usage.replace("...", "")
        self.name, listed = usage[:-1].split("(")
        parameters = listed.split(", ")
        self.body = body
        self.most = len(parameters)
        self.least = len([each for each in parameters if not each.startswith("[")])
        self.loose = listed.endswith("...")
        self.reads_puzzle = reads_puzzle
        self.constant_time = constant_time
        self.is_query = self.name in ABOUT_KNOWLEDGE + ABOUT_SOLUTIONS
        self.takes_unknown_filters = self.name in ("sum", "all", "any")

    def call(self, arguments: list[object], puzzle: Puzzle) -> object:
        """The result for these values of the language. The puzzle gives enums and the grid."""
        count = len(arguments)
        if count < self.least or (count > self.most and not self.loose):
            raise wrong_arguments(self.usage, count)
        for place, argument in enumerate(arguments):
            # Only a plain `Expr` can be a choice, and the exact test is the quicker.
            if type(argument) is Expr and is_choice_of_lists(argument) and self.name not in _WHOLE:
                return push_into(argument, partial(self._call_with, arguments, place, puzzle))
        body = self.body
        if self.loose:
            if self.most == 1:
                return body(puzzle, arguments) if self.reads_puzzle else body(arguments)
            assert self.most == 2
            arguments = [arguments[0], arguments[1:]]
        return body(puzzle, *arguments) if self.reads_puzzle else _apply(body, arguments)

    def _call_with(self, arguments: list[object], at: int, puzzle: Puzzle, new: object) -> object:
        return self.call([*arguments[:at], new, *arguments[at + 1 :]], puzzle)


def _apply(body: Callable[..., object], arguments: list[object]) -> object:
    """`body(*arguments)`, without the tuple that compiled code would make for it."""
    if len(arguments) == 1:
        return body(arguments[0])
    if len(arguments) == 2:
        return body(arguments[0], arguments[1])
    return (
        body(arguments[0], arguments[1], arguments[2]) if len(arguments) == 3 else body(*arguments)
    )


def wrong_arguments(usage: str, count: int) -> PuzzleError:
    message = f"`{usage}` cannot take {count} argument{'' if count == 1 else 's'}"
    return PuzzleError(message, None, f"write `{usage}`" if "[" not in usage else None)


FUNCTIONS: Final[dict[str, Function]] = {
    function.name: function
    for function in (
        Function("sum(xs...)", counting.sum_of),
        Function("product(xs...)", counting.product_of),
        Function("min(xs...)", counting.least, reads_puzzle=True),
        Function("max(xs...)", counting.greatest, reads_puzzle=True),
        Function("abs(x)", arithmetic.absolute),
        Function("number(digits...)", counting.from_digits),
        Function("count(xs...)", counting.count),
        Function("count_distinct(xs...)", counting.count_distinct),
        Function("index_of(xs, v)", counting.index_of),
        Function("all(bs...)", counting.every),
        Function("any(bs...)", counting.some),
        Function("exactly(n, bs...)", counting.exactly),
        Function("at_most(n, bs...)", counting.no_more_than),
        Function("at_least(n, bs...)", counting.no_fewer_than),
        Function("len(xs...)", sequences.size, constant_time=True),
        Function("pairs(xs...)", sequences.pairs),
        Function("subsets(xs, k)", sequences.subsets),
        Function("zip(lists...)", sequences.zipped),
        Function("enumerate(xs...)", sequences.numbered),
        Function("reverse(xs...)", sequences.reverse),
        Function("flatten(xs...)", sequences.flattened),
        Function("sorted(xs...)", sequences.in_order, reads_puzzle=True),
        Function("chars(text)", sequences.chars),
        Function("get(array, index, default)", indexing.get, constant_time=True),
        Function("rows(g)", grids.rows),
        Function("cols(g)", grids.cols),
        Function("boxes(g, h, w)", grids.boxes),
        Function("windows(g, h, w)", grids.windows),
        Function("cells(g, [mark])", grids.cells),
        Function("neighbours(g, p)", grids.neighbours, constant_time=True),
        Function("around(g, p)", grids.around, constant_time=True),
        Function("ray(g, p, step)", grids.ray, constant_time=True),
        Function("regions(g)", grids.regions),
        Function("lattice(h, w)", edges.lattice),
        Function("linked(edges, p, q)", edges.linked, constant_time=True),
        Function("degree(edges, p)", edges.degree, constant_time=True),
        Function("sides(edges, p)", edges.sides, constant_time=True),
        Function("picture(text, [width])", pictures.picture),
        Function("position(a, [category])", logic_grid.position, reads_puzzle=True),
        Function("distance(a, b, [category])", logic_grid.distance, reads_puzzle=True),
        Function("pair_up(these, those)", logic_grid.pair_up, reads_puzzle=True),
    )
}
RESERVED: Final = frozenset(FUNCTIONS)  # the rest came after plugins, and give way to those
for _function in (
    Function("digits(n, k)", notation.digits),
    Function("leading(xs, [v])", counting.leading),
    Function("cell(p)", grids.cell_name),
    Function("seams(g)", grids.seams),
    Function("area(x, p, [ps])", regions.area, reads_puzzle=True, constant_time=True),
    Function("joined(x, p, q)", regions.joined, reads_puzzle=True, constant_time=True),
    Function("polyominoes(n)", shapes.polyominoes),
    Function("placements(shape, ps)", shapes.placements),
    Function("minutes(t)", notation.minutes, reads_puzzle=True),
    Function("between(a, b, c, [category])", logic_grid.between, reads_puzzle=True),
    Function("opposite(a, b)", logic_grid.opposite, reads_puzzle=True),
    Function("must(condition)", partial(query, "must"), reads_puzzle=True),
    Function("could(condition)", partial(query, "could"), reads_puzzle=True),
    Function("possible(value)", partial(query, "possible"), reads_puzzle=True),
    Function("knows(seen, value)", partial(query, "knows"), reads_puzzle=True),
    Function("knows_that(seen, condition)", partial(query, "knows_that"), reads_puzzle=True),
):
    FUNCTIONS[_function.name] = _function
