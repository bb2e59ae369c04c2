"""`runs(bs, lengths)`: a nonogram line. The true entries form runs of just these lengths."""

from __future__ import annotations

from itertools import groupby
from typing import cast

from csp_engine.constraints.arguments import booleans
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.constraints.regex import post_regular
from csp_engine.kernel.literals import Lit
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call
from csp_engine.model.kinds import integer
from csp_engine.model.lists import entries
from csp_engine.propagators.extensional.automaton import Automaton, ValueSet


class RunsType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "bs, lengths")
        lengths = [integer(length) for length in entries(arguments[1])]
        if lengths == [0]:
            lengths = []
        if lengths and min(lengths) < 1:
            hint = "`[]` or `[0]` stands for an empty line"
            raise PuzzleError(f"a run cannot have the length {min(lengths)}", None, hint)
        return self.call(booleans(arguments[0]), lengths)

    def holds(self, values: list[object], data: object) -> bool:
        return [len(list(run)) for value, run in groupby(values) if value] == data

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        lengths = cast(list[int], call.data)
        if sum(lengths) + len(lengths) - 1 > len(call.args):
            builder.clause([guard.negated()])
        else:
            post_regular(builder, call.args, _automaton(lengths), guard)
        return True


def _automaton(lengths: list[int]) -> Automaton:
    """A chain of states: a gap that may repeat, a state for each cell of a run, and so on."""
    gap, filled = ValueSet(frozenset([0]), False), ValueSet(frozenset([1]), False)
    automaton = Automaton(gap)
    for length in lengths:
        for _ in range(length):
            automaton.new_state(filled)
        automaton.new_state(gap)
    last = len(automaton.follow) - 1
    for state, values in enumerate(automaton.entered_on):
        automaton.follow[state] = ((2 if state < last else 0) | (values is gap)) << state
    automaton.final = 3 << last >> 1
    return automaton
