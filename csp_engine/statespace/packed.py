"""The space of a system with rules: states are bits, and moves are compiled once."""

from __future__ import annotations

from collections.abc import Hashable
from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr, Number, Sum
from csp_engine.model.states import Rules, System
from csp_engine.statespace.compiling import MAX_TABLE, Compiler, Interpreted
from csp_engine.statespace.formulas import UNDEFINED, Formula, Linear, TableFormula
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import SLOT_BY_SLOT
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.moves import CompiledMove, MoveIndex, Test, lowest_move
from csp_engine.statespace.reversing import Reversal, backward_index, can_reverse
from csp_engine.statespace.space import MAX_COST, NO_ESTIMATE, Space


@final
class PackedSpace(Space):
    def __init__(self, system: System, rules: Rules, scale: int, meter: Meter) -> None:
        layout = Layout(rules.slots)
        super().__init__(layout.words, scale)
        compiler = Compiler(rules.slots, layout, meter)
        self.system = system
        self.rules = rules
        self.layout = layout
        self.compiler = compiler
        self.codes = vec[i64]([0] * len(rules.slots))
        self.other_codes = vec[i64]([0] * len(rules.slots))
        self.always: Formula | None = None
        if rules.always is not True:
            self.always = compiler.condition(rules.always)
        self.finish = compiler.condition(rules.goal)
        self.pinned = vec[i64]([0] * layout.words)  # the bits that every goal has alike
        self.pinned_to = vec[i64]([0] * layout.words)
        self.heuristic = self._scaled(compiler, rules.estimate, False)
        self.summed: Linear | None = None  # the heuristic, if it can be updated term by term
        self.shares = vec[vec[i64]]()  # or even slot by slot: each one's share, by its code
        self.compiled = vec[CompiledMove]()
        self.index = MoveIndex([], layout, SLOT_BY_SLOT)
        self.reversals = vec[Reversal]()
        self.back_index = self.index
        for slot, value in enumerate(rules.start):
            layout.toggle(self.start, 0, slot, layout.domains[slot].index(value))
        self.goal_test = Test(compiler, rules.goal)
        self.only_goal = vec[i64]()
        self._compile_moves(compiler, rules)
        self._pin_goal(self.goal_test)

    def _scaled(self, compiler: Compiler, operand: object, is_cost: bool) -> Formula:
        formula = compiler.formula(operand)
        if formula is None or formula.reach * self.scale > MAX_COST:
            return Interpreted(operand, compiler.layout, self._cost if is_cost else self._estimate)
        if self.scale == 1:
            return formula
        return Linear([formula], [self.scale], 0, formula.reach * self.scale)

    def _cost(self, value: object) -> int:
        return self.scaled_cost(cast(Number, value))

    def _estimate(self, value: object) -> int:
        return self.scaled_estimate(cast(Number, value))

    def _compile_moves(self, compiler: Compiler, rules: Rules) -> None:
        moves = [
            CompiledMove(compiler, rules.slots, move, self._scaled(compiler, move.cost, True))
            for move in rules.moves
        ]
        self.compiled = vec[CompiledMove](moves)
        self.index = MoveIndex([move.test.allowed for move in moves], self.layout, SLOT_BY_SLOT)
        estimate, heuristic = rules.estimate, self.heuristic
        is_total = isinstance(estimate, Expr) and not estimate.partial and self.scale == 1
        if is_total and isinstance(estimate, Sum) and isinstance(heuristic, Linear):
            self.summed = heuristic
            self.shares = _shares(heuristic, self.layout.sizes)
            readers: dict[int, list[int]] = {}
            for term, arg in enumerate(estimate.args):
                for slot in compiler.support(arg):
                    readers.setdefault(slot, []).append(term)
            for at, move in enumerate(moves):
                touched = {term for slot in rules.moves[at].slots for term in readers.get(slot, [])}
                move.terms = vec[i64](sorted(touched))

    def _pin_goal(self, goal: Test) -> None:
        layout = self.layout
        pinned = [slot for slot, codes in goal.allowed.items() if len(codes) == 1]
        for slot in pinned:
            layout.toggle(self.pinned, 0, slot, layout.masks[slot])
            layout.toggle(self.pinned_to, 0, slot, goal.allowed[slot][0])
        if len(pinned) < len(self.codes) or not self.is_goal(self.pinned_to, 0):
            return
        if not self.allows(self.pinned_to, 0):
            return
        self.only_goal = self.pinned_to
        moves = list(self.compiled)
        if all(can_reverse(move, layout.sizes) for move in moves):
            self.goal, self.is_reversible = self.pinned_to, True
            self.reversals = vec[Reversal]([Reversal(move, layout.sizes) for move in moves])
            self.back_index = backward_index(moves, layout)

    def allows(self, keys: vec[i64], at: i64) -> bool:
        """Whether `always` holds."""
        if self.always is None:
            return True
        self.layout.unpack(keys, at, self.codes)
        return self.always.value(self.codes) == 1

    def is_goal(self, keys: vec[i64], at: i64) -> bool:
        for word in range(self.words):
            if keys[at + word] & self.pinned[word] != self.pinned_to[word]:
                return False
        self.layout.unpack(keys, at, self.codes)
        return self.finish.value(self.codes) == 1

    def estimate(self, keys: vec[i64], at: i64) -> i64:
        self.layout.unpack(keys, at, self.codes)
        return max(0, self.heuristic.value(self.codes))

    def expand(self, keys: vec[i64], at: i64, estimate: i64) -> None:
        codes, index = self.codes, self.index
        self.layout.unpack(keys, at, codes)
        self.count = 0
        for word in range(index.words):
            candidates = index.candidates(word, keys, at)
            while candidates:
                number = lowest_move(word, candidates)
                candidates &= candidates - 1
                move = self.compiled[number]
                if move.test.rest_holds(codes):
                    self._make(move, number, keys, at, estimate)

    def _make(
        self, move: CompiledMove, number: i64, keys: vec[i64], at: i64, estimate: i64
    ) -> None:
        codes, fresh, slots, layout = self.codes, self.other_codes, move.slots, self.layout
        for k in range(len(slots)):
            code = move.values[k].value(codes) - move.lows[k]
            if code < 0 or code >= layout.sizes[slots[k]]:
                return
            fresh[k] = code
        cost = move.cost.value(codes)
        if cost == UNDEFINED:
            return
        if estimate > 0 and len(self.shares) and self.always is None:
            for k in range(len(slots)):
                share = self.shares[slots[k]]
                estimate += share[fresh[k]] - share[codes[slots[k]]]
        elif estimate != NO_ESTIMATE or self.always is not None:
            estimate = self._look_ahead(move, estimate)
            if estimate == UNDEFINED:
                return
        if cost < 0:
            label = self.system.label(number, layout.assignment(codes))
            raise PuzzleError(f"the move `{label}` has a negative cost")
        to = self.emit_copy(number, cost, max(0, estimate), keys, at)
        for k in range(len(slots)):
            layout.toggle(self.keys, to, slots[k], codes[slots[k]] ^ fresh[k])

    def _look_ahead(self, move: CompiledMove, estimate: i64) -> i64:
        """The estimate after the move, or `UNDEFINED` if `always` fails there."""
        # An estimate of 0 may have been raised to that, so it cannot be updated.
        is_updated = estimate > 0 and self.summed is not None
        before = self._touched_terms(move) if is_updated else i64(0)
        self._swap(move)
        if self.always is not None and not self.always.value(self.codes):
            estimate = UNDEFINED
        elif is_updated:
            estimate += self._touched_terms(move) - before
        elif estimate != NO_ESTIMATE:
            estimate = max(0, self.heuristic.value(self.codes))
        self._swap(move)
        return estimate

    def _touched_terms(self, move: CompiledMove) -> i64:
        summed = self.summed
        total: i64 = 0
        if summed is not None:
            for term in move.terms:
                total += summed.weights[term] * summed.terms[term].value(self.codes)
        return total

    def _swap(self, move: CompiledMove) -> None:
        codes, fresh, slots = self.codes, self.other_codes, move.slots
        for k in range(len(slots)):
            code = codes[slots[k]]
            codes[slots[k]] = fresh[k]
            fresh[k] = code

    def expand_back(self, keys: vec[i64], at: i64) -> None:
        codes, after, index = self.codes, self.other_codes, self.back_index
        self.layout.unpack(keys, at, codes)
        self.layout.unpack(keys, at, after)
        self.count = 0
        for word in range(index.words):
            candidates = index.candidates(word, keys, at)
            while candidates:
                number = lowest_move(word, candidates)
                candidates &= candidates - 1
                self._guess(number, 0, keys, at)

    def _guess(self, number: i64, depth: i64, keys: vec[i64], at: i64) -> None:
        """Try each earlier code for the move's slots from this one on."""
        move, codes, after = self.compiled[number], self.codes, self.other_codes
        if depth == len(move.slots):
            if move.test.rest_holds(codes) and (self.always is None or self.always.value(codes)):
                to = self.emit_copy(number, 1, 0, keys, at)
                for slot in move.slots:
                    self.layout.toggle(self.keys, to, slot, codes[slot] ^ after[slot])
            return
        reversal, slot = self.reversals[number], move.slots[depth]
        for code in reversal.options[depth]:
            codes[slot] = code
            k: i64 = 0
            while k < len(move.slots) and (
                reversal.ready[k] != depth
                or move.values[k].value(codes) - move.lows[k] == after[move.slots[k]]
            ):
                k += 1
            if k == len(move.slots):
                self._guess(number, depth + 1, keys, at)
        codes[slot] = after[slot]

    def label(self, keys: vec[i64], at: i64, move: i64) -> str:
        self.layout.unpack(keys, at, self.codes)
        return self.system.label(move, self.layout.assignment(self.codes))

    def state(self, keys: vec[i64], at: i64) -> Hashable:
        self.layout.unpack(keys, at, self.codes)
        return self.system.state_of(self.layout.assignment(self.codes))


def _shares(total: Linear, sizes: vec[i64]) -> vec[vec[i64]]:
    """For a sum of functions of single slots, what each code of each slot adds; else nothing."""
    if max(list(sizes)) > MAX_TABLE:
        return vec[vec[i64]]()
    shares = vec[vec[i64]]([vec[i64]([0] * size) for size in sizes])
    for at in range(len(total.terms)):
        term = total.terms[at]
        if not isinstance(term, TableFormula):
            return vec[vec[i64]]()
        share = shares[term.slot]
        for code in range(len(share)):
            share[code] += total.weights[at] * term.table[code]
    return shares
