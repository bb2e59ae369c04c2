"""A file's `candidates` blocks, which are ground anew for each hidden solution."""

from __future__ import annotations

from typing import final

from csp_engine.language import syntax
from csp_engine.language.grounder import Grounder
from csp_engine.language.grounding.sites import Site, Unroller, outer_frame
from csp_engine.language.reading.ordering import free_names
from csp_engine.language.syntax import Candidates, For, If, Let, Statement
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Constraint


@final
class Offers:
    def __init__(self, grounder: Grounder) -> None:
        self.grounder = grounder
        self.unroller = Unroller(grounder.reader)
        self.blocks = [each for each in grounder.scopes if isinstance(each, Candidates)]
        if not self.blocks:
            hint = "list the clues to choose from in one, as the bundled `zebra-generator` does"
            raise PuzzleError("this puzzle has no `candidates` block", None, hint)

    def suppose(self, solution: Evaluator | None, deadline: Deadline) -> None:
        """Have `value(e)` read this solution, or none."""
        reader = self.grounder.reader
        reader.solution = solution
        reader.open_calls = reader.open_expressions = 0  # a time limit may have left some open
        self.grounder.budget.restart(deadline)

    def rules(self) -> list[Constraint]:
        """What the blocks ask of the hidden solution alone."""
        return [self.unroller.ground(site) for site in self._sites(True)]

    def kinds(self) -> tuple[list[list[Site]], list[Site]]:
        """The candidates of each `clue` or `given` statement, true or not; and each `always`."""
        kinds: dict[Statement, list[Site]] = {}
        always: list[Site] = []
        for place, site in enumerate(self._sites(False)):
            site.place = place
            if site.statement.tag == syntax.ALWAYS:
                always.append(site)
            else:
                kinds.setdefault(site.statement, []).append(site)
        return list(kinds.values()), always

    def _sites(self, of_rules: bool) -> list[Site]:
        sites: list[Site] = []
        for block in self.blocks:
            frame = outer_frame(self.grounder.scopes[block])
            self.unroller.collect(_only(block.body, of_rules, {"value()"}), frame, sites)
        return sites


def _only(block: list[Statement], rules: bool, late: set[str]) -> list[Statement]:
    """A block with its rules alone, or with all but them.

    Rules come before the hidden solution, so they go without the `late` names, which read it.
    """
    kept: list[Statement] = []
    for statement in block:
        if isinstance(statement, For):
            body = _only(statement.body, rules, late)
            if body:
                kept.append(For(statement.span, statement.loops, body))
        elif isinstance(statement, If):
            yes, no = _only(statement.yes, rules, late), _only(statement.no, rules, late)
            if yes or no:
                kept.append(If(statement.span, statement.condition, yes, no))
        elif isinstance(statement, Let):
            if rules and not late.isdisjoint(free_names(statement.value)):
                late = late | set(free_names(statement.pattern))
            else:
                kept.append(statement)
        elif (statement.tag == syntax.RULE) == rules:
            kept.append(statement)
    while kept and isinstance(kept[-1], Let):
        kept.pop()
    return kept
