"""Clauses, given and learned, propagated by two watched literals."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.buckets import Buckets
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CLAUSE, Store, is_false_in, opposite_cell

# A clause is this header and then its literals, two words each; the first two are watched.
END: Final = 0  # where the next clause starts
LBD: Final = 1  # literal block distance: the levels that it spanned when learned; 0 if given
USED: Final = 2  # the last conflict that it took part in
RESUME: Final = 3  # where the last hunt for a watch stopped
FIRST: Final = 4
SECOND: Final = 6
THIRD: Final = 8

# A watch is the watched literal's payload, the clause (complemented if it is binary), and
# another of its literals, which if true saves looking at the clause.
WATCH: Final = 4


@final
class Clauses:
    """Each cell has two buckets of watches, split so that a Boolean visits only one polarity."""

    def __init__(self) -> None:
        self.given = vec[i64]()  # each clause: its length in words, then its literals
        self.arena: vec[i64] = zeros(0)
        self.top: i64 = 0
        self.first_learned: i64 = 0
        self.watches = Buckets()

    def give(self, literals: vec[i64], length: i64) -> None:
        """Add a clause for every search. No cell may appear in it twice."""
        given = append(self.given, length)
        for at in range(length):
            given = append(given, literals[at])
        self.given = given

    def reset(self, store: Store) -> bool:
        """Drop what was learned and watch the given clauses; False if one is already broken."""
        self.watches.clear(2 * len(store.state))
        self.top = 0
        given = self.given
        if len(self.arena) < 2 * len(given):
            self.arena = zeros(2 * len(given))
        at: i64 = 0
        while at < len(given):
            end = at + 1 + given[at]
            if not self.add_at_root(store, given, at + 1, end, 0, 0):
                return False
            at = end
        self.first_learned = self.top
        return True

    def add_at_root(
        self, store: Store, literals: vec[i64], start: i64, end: i64, lbd: i64, used: i64
    ) -> bool:
        clause = self._begin(end - start)
        arena = self.arena
        to = clause + FIRST
        for at in range(start, end, 2):
            cell, payload = literals[at], literals[at + 1]
            if store.is_true(cell, payload):
                return True
            if not store.is_false(cell, payload):
                arena[to] = cell
                arena[to + 1] = payload
                to += 2
        if to == clause + FIRST:
            return False
        if to == clause + SECOND:
            return store.impose(arena[clause + FIRST], arena[clause + FIRST + 1], 0)
        self._finish(clause, to, lbd, used)
        return True

    def learn(self, literals: vec[i64], length: i64, lbd: i64, used: i64) -> i64:
        """Add a clause of two or more literals, watching the first two; return where it is."""
        clause = self._begin(length)
        for at in range(length):
            self.arena[clause + FIRST + at] = literals[at]
        self._finish(clause, clause + FIRST + length, lbd, used)
        return clause

    def _begin(self, length: i64) -> i64:
        if self.top + FIRST + length > len(self.arena):
            self.arena = enlarged(self.arena, self.top + FIRST + length)
        return self.top

    def _finish(self, clause: i64, end: i64, lbd: i64, used: i64) -> None:
        arena = self.arena
        arena[clause + END] = end
        arena[clause + LBD] = lbd
        arena[clause + USED] = used
        arena[clause + RESUME] = clause + THIRD
        self.top = end
        name = ~clause if end == clause + THIRD else clause
        self._watch(name, clause + FIRST, clause + SECOND)
        self._watch(name, clause + SECOND, clause + FIRST)

    def _watch(self, name: i64, literal: i64, other: i64) -> None:
        payload = self.arena[literal + 1]
        at = self.watches.claim(2 * self.arena[literal] + (payload & 1), WATCH)
        words = self.watches.words
        words[at] = payload
        words[at + 1] = name
        words[at + 2] = self.arena[other]
        words[at + 3] = self.arena[other + 1]

    def collect_garbage(self) -> None:
        """Drop the clauses whose lbd is negative. This moves the other learned ones."""
        self.watches.clear(len(self.watches.start))
        arena = self.arena
        top = self.top
        self.top = 0
        clause: i64 = 0
        while clause < top:
            end, lbd, used = arena[clause + END], arena[clause + LBD], arena[clause + USED]
            if lbd >= 0:
                to = self.top
                for at in range(FIRST, end - clause):
                    arena[to + at] = arena[clause + at]
                self._finish(to, to + end - clause, lbd, used)
            clause = end

    def propagate(self, store: Store, cell: i64, old: i64) -> bool:
        """Visit the watches that a cell's change from `old` may have falsified."""
        now = store.state[cell]
        if (now < 0 or (old & ~now) > 1) and not self._visit(store, 2 * cell, now):
            return False
        return (now >= 0 and now & 1 == 1) or self._visit(store, 2 * cell + 1, now)

    def _visit(self, store: Store, bucket: i64, now: i64) -> bool:
        at, end = self.watches.start[bucket], self.watches.end[bucket]
        if at == end:
            return True
        words = self.watches.words
        store.cause = CLAUSE
        alive = True
        while alive and at < end:
            if is_false_in(now, words[at]) and not store.is_true(words[at + 2], words[at + 3]):
                clause = words[at + 1]
                if clause < 0:
                    alive = store.impose(words[at + 2], words[at + 3], ~clause)
                elif self._rewatch(store, clause, bucket >> 1):
                    words = self.watches.words
                    end -= WATCH
                    words[at] = words[end]
                    words[at + 1] = words[end + 1]
                    words[at + 2] = words[end + 2]
                    words[at + 3] = words[end + 3]
                    continue
                else:
                    cell, payload = self.arena[clause + FIRST], self.arena[clause + FIRST + 1]
                    words[at + 2] = cell
                    words[at + 3] = payload
                    alive = store.impose(cell, payload, clause)
            at += WATCH
        self.watches.end[bucket] = end
        return alive

    def _rewatch(self, store: Store, clause: i64, cell: i64) -> bool:
        """Move the watch off this cell's literal. If not, the first literal must be true."""
        arena, state = self.arena, store.state
        if arena[clause + FIRST] == cell:
            _swap(arena, clause + FIRST, clause + SECOND)
        if store.is_true(arena[clause + FIRST], arena[clause + FIRST + 1]):
            return False
        end, resume = arena[clause + END], arena[clause + RESUME]
        at = resume
        while is_false_in(state[arena[at]], arena[at + 1]):
            at += 2
            if at == end:
                at = clause + THIRD
            if at == resume:
                return False
        arena[clause + RESUME] = at
        _swap(arena, clause + SECOND, at)
        self._watch(clause, clause + SECOND, clause + FIRST)
        return True

    def explain(self, why: Reason, clause: i64, narrowed: i64) -> None:
        """Cite the falsehood of every literal but the one that narrowed a cell."""
        arena = self.arena
        for at in range(clause + FIRST, arena[clause + END], 2):
            if opposite_cell(arena[at], arena[at + 1]) != narrowed:
                why.cite(arena[at], arena[at + 1])

    def fewest_ways(self, store: Store) -> tuple[i64, i64, i64]:
        """The fewest open literals in an unmet given clause (0 if none), and the first of them."""
        arena = self.arena
        fewest: i64 = 0
        chosen: i64 = 0
        clause: i64 = 0
        while clause < self.first_learned and fewest != 2:
            ways: i64 = 0
            first: i64 = 0
            for at in range(clause + FIRST, arena[clause + END], 2):
                if store.is_true(arena[at], arena[at + 1]):
                    ways = 0
                    break
                if not store.is_false(arena[at], arena[at + 1]):
                    first = first if ways else at
                    ways += 1
            if ways and (ways < fewest or not fewest):
                fewest, chosen = ways, first
            clause = arena[clause + END]
        if not fewest:
            return 0, 0, 0
        return fewest, arena[chosen], arena[chosen + 1]


def _swap(arena: vec[i64], one: i64, other: i64) -> None:
    cell, payload = arena[one], arena[one + 1]
    arena[one] = arena[other]
    arena[one + 1] = arena[other + 1]
    arena[other] = cell
    arena[other + 1] = payload
