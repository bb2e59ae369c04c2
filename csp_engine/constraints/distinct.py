"""`distinct(xs)`: no two are equal."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import check_pairs, one_list
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.bits import lowest, zeros
from csp_engine.kernel.literals import Lit, View
from csp_engine.kernel.store import CONSTANT
from csp_engine.kernel.variables import ELSEWHERE
from csp_engine.model.comparisons import match
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import MIXED, NUMBER, SYMBOL, Call
from csp_engine.model.kinds import kind_of
from csp_engine.model.lists import flatten
from csp_engine.model.logic import all_of, defined
from csp_engine.model.logic_grid import together
from csp_engine.model.values import Item, plain
from csp_engine.propagators.permutation.all_different import AllDifferent, first_of_one_mask
from csp_engine.propagators.permutation.wide_all_different import WideAllDifferent


class DistinctType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        members = flatten(one_list(arguments))
        if members and all(isinstance(member, Item) for member in members):
            items = [member for member in members if isinstance(member, Item)]
            if all(item.row is item.slot and item.holders is None for item in items):
                return self.call([item.row for item in items], None)
            check_pairs("distinct", len(items))
            return all_of([together(a, b, False) for k, a in enumerate(items) for b in items[:k]])
        operands = [plain(member) for member in members]
        kinds = {max(kind_of(operand), NUMBER) for operand in operands}
        if MIXED in kinds or (SYMBOL in kinds and NUMBER in kinds):
            return all_of([defined(operands), _pairwise_different(operands, Deadline())])
        return self.call(operands, None)

    def holds(self, values: list[object], data: object) -> bool:
        return len(set(values)) == len(values)

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        return _pairwise_different(call.args, deadline)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        views = builder.codes(call.args)
        if views is None:
            return False
        post_distinct(builder, views, guard)
        return True


def _pairwise_different(values: list[object], deadline: Deadline) -> object:
    check_pairs("distinct", len(values))
    conditions: list[object] = []
    for k, x in enumerate(values):
        deadline.check()
        conditions += [match(x, y, False) for y in values[:k]]
    return all_of(conditions)


def post_distinct(builder: Builder, views: list[View], guard: Lit) -> None:
    store = builder.store
    if len(views) < 2:
        return
    first = first_of_one_mask(store, views)
    if first is None:
        _post_wide(builder, views, guard)
    else:
        builder.add(AllDifferent(store, views, first), guard)


_MAX_COVER_LITERALS: Final = 300_000
_SLOTS_A_MEMBER: Final = 16
_SPARSE: Final = 200  # values


def _post_wide(builder: Builder, views: list[View], guard: Lit) -> None:
    store = builder.store
    low = min([int(store.lo(view.x) + view.offset) for view in views])
    high = max([int(store.hi(view.x) + view.offset) for view in views])
    spare = high - low + 1 - len(views)
    pages = [_pages_for(builder, view.x, spare > len(views)) for view in views]
    slots = min(high - low + 1, _SLOTS_A_MEMBER * len(views) + 1)
    builder.add(WideAllDifferent(views, pages, low, slots), guard)
    builder.add_edge_finder(views + [View(CONSTANT, 1)] * (2 * len(views) + 1), guard)
    if spare < 0:
        builder.clause([guard.negated()])
    elif spare == 0 and len(views) ** 2 <= _MAX_COVER_LITERALS:
        # Every value is needed, so each gets a clause that some member takes it.
        takers = [[guard.negated()] for _ in views]
        for at, view in enumerate(views):
            for page in pages[at]:
                rest = store.state[page] & ~(ELSEWHERE if page != view.x else 0)
                while rest:
                    place = int(store.base[page] + lowest(rest) + view.offset) - low
                    if 0 <= place < len(views):
                        takers[place].append(Lit(page, rest & -rest))
                    rest &= rest - 1
        for literals in takers:
            builder.clause(literals)


def _pages_for(builder: Builder, x: int, is_roomy: bool) -> vec[i64]:
    """Holes are not worth their upkeep in a helper, which passes on only bounds, or if sparse."""
    if not builder.store.is_wide(x):
        return vec[i64]([x])
    is_sparse = builder.store.hi(x) - builder.store.lo(x) > _SPARSE and not builder.has_pages(x)
    return zeros(0) if is_roomy and (x >= builder.first_helper or is_sparse) else builder.pages(x)
