"""Propagators and clauses on one store, run to a fixpoint."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, single, zeros
from csp_engine.kernel.buckets import Buckets
from csp_engine.kernel.clauses import Clauses
from csp_engine.kernel.propagator import FIXED, HIGH_LOWERED, LOW_RAISED, SLOW, UNTAGGED, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import ASSUMED, CAUSE, CELL, CLAUSE, CONSTANT, ENTRY, NOTE, OLD, Store

# How propagation ends.
STABLE: Final = 0
FAILED: Final = 1
OUT_OF_FUEL: Final = 2

_IDLE: Final = -2
_NONE: Final = -1
_TAG_SHIFT: Final = 32
_INDEX_MASK: Final = (1 << _TAG_SHIFT) - 1
# A bound that has crept has a long history, which each reason that reads it must walk.
_WALKED_AT_ONCE: Final = 4096
_STEPS_A_FUEL: Final = 8


@final
class Network:
    """Add variables, clauses and propagators; `seal`; then `reset` before each search."""

    def __init__(self) -> None:
        self.store = Store()
        self.clauses = Clauses()
        self.propagators = vec[Propagator]()
        self.initial: vec[i64] = zeros(0)
        self.subscribers = Buckets()  # for each cell, pairs: events, propagator and tag
        self.priority: vec[i64] = zeros(0)
        self.self_waking: vec[i64] = zeros(0)
        # The queues are lists linked through `behind`.
        self.behind: vec[i64] = zeros(0)
        self.front = vec[i64]([_NONE] * (SLOW + 1))
        self.back = vec[i64]([_NONE] * (SLOW + 1))
        self.dispatched: i64 = 0  # how much of the trail has woken its subscribers
        self.fuel: i64 = 0
        self.fed: i64 = 0  # all the fuel that it has been given
        self.effort: i64 = 0  # of all the propagators
        self.given: i64 = 0  # so many of the propagators are the puzzle's; lemmas follow them

    def add(self, propagator: Propagator) -> None:
        self.propagators = append(self.propagators, propagator)

    def seal(self) -> None:
        self._empty_queues()
        count = len(self.propagators)
        cells = len(self.store.state)
        self.given = count
        self.effort = 0
        self.initial = self.store.state[:]
        self.subscribers.clear(cells)
        self.priority, self.self_waking, self.behind = zeros(count), zeros(count), zeros(count)
        watched_by = vec[i64]([_NONE] * cells)
        for index in range(count):
            self._subscribe(index, watched_by)
        for index in range(count):
            self.behind[index] = _IDLE

    def burnt(self) -> i64:
        return self.fed - self.fuel

    def size(self) -> int:
        """About how many times a constraint names a variable."""
        return self.effort + (len(self.clauses.given) >> 1)

    def adopt(self, lemmas: list[Propagator]) -> None:
        """Add implied constraints in the middle of a search. They last until the next `reset`."""
        store = self.store
        watched_by = vec[i64]([_NONE] * len(store.state))
        now, store.state = store.state, store.root  # what is fixed now may be undone
        for lemma in lemmas:
            self.add(lemma)
            self.priority = append(self.priority, 0)
            self.self_waking = append(self.self_waking, 0)
            self.behind = append(self.behind, _IDLE)
            self._subscribe(len(self.propagators) - 1, watched_by)
        store.state = now
        self.wake_lemmas()

    def wake_lemmas(self) -> None:
        """They came late, so levels that still stand have not heard from them."""
        for index in range(self.given, len(self.propagators)):
            if self.behind[index] == _IDLE:
                self._enqueue(index)

    def _subscribe(self, index: i64, watched_by: vec[i64]) -> None:
        propagator = self.propagators[index]
        watched = propagator.watched
        repeats = False
        if propagator.guard_cell != CONSTANT:
            watched_by[propagator.guard_cell] = index
            self._listen(propagator.guard_cell, EVERY & ~propagator.guard_mask, index)
        for at in range(0, len(watched), 3):
            x, events = watched[at], watched[at + 1]
            name = index | (watched[at + 2] - UNTAGGED) << _TAG_SHIFT
            if self.store.is_fixed(x):
                continue
            repeats = repeats or watched_by[x] == index
            watched_by[x] = index
            self._listen(x, events, name)
            if self.store.is_wide(x):
                self._listen(x ^ 1, events, name)
        self.priority[index] = propagator.priority
        self.effort += propagator.effort
        self.self_waking[index] = 1 if repeats or not propagator.idempotent else 0

    def _listen(self, cell: i64, events: i64, name: i64) -> None:
        at = self.subscribers.claim(cell, 2)
        self.subscribers.words[at] = events
        self.subscribers.words[at + 1] = name

    def reset(self) -> bool:
        """Go back to before any propagation; False if a clause is already broken."""
        self._empty_queues()
        self.store.restore(self.initial)
        self.store.cause = ASSUMED
        self.dispatched = 0
        if len(self.propagators) > self.given:
            self.propagators = self.propagators[: self.given]
            self.seal()
        for index in range(len(self.propagators)):
            propagator = self.propagators[index]
            propagator.stale = True
            propagator.unread = 0
            propagator.reset()
            self._enqueue(index)
        return self.clauses.reset(self.store)

    def undo_to(self, level: i64) -> None:
        if level < self.store.level:
            self._empty_queues()
            self.store.undo_to(level)
            self.dispatched = self.store.top

    def propagate(self) -> i64:
        """Run to a fixpoint, a failure or the end of the fuel; after that it can be resumed."""
        store = self.store
        has_clauses = self.clauses.top > 0
        while True:
            while self.dispatched < store.top:
                at = self.dispatched
                self.dispatched = at + ENTRY
                cell, old = store.trail[at + CELL], store.trail[at + OLD]
                if has_clauses and not self.clauses.propagate(store, cell, old):
                    return FAILED
                self._wake(cell, old, store.trail[at + CAUSE])
                self.fuel -= 4
            if store.level == 0:
                store.commit_root()
                self.dispatched = 0
            if self.fuel <= 0:
                return OUT_OF_FUEL
            index = self._dequeue()
            if index == _NONE:
                return STABLE
            if not self._run(index):
                return FAILED

    def _run(self, index: i64) -> bool:
        store = self.store
        propagator = self.propagators[index]
        self.fuel -= propagator.effort
        guard = store.state[propagator.guard_cell]
        alive = True
        if guard & propagator.guard_mask and (propagator.refutes or propagator.is_active(store)):
            store.cause = 2 * index
            alive = propagator.propagate(store)
            self.fuel -= store.overtime
            store.overtime = 0
        propagator.unread = 0
        # What happened while a guard was open was never read.
        propagator.stale = propagator.guard_cell != CONSTANT
        if propagator.is_unfinished:
            propagator.is_unfinished = False
            self._enqueue(index)
        return alive

    def _wake(self, cell: i64, old: i64, cause: i64) -> None:
        subscribers = self.subscribers
        at, end = subscribers.start[cell], subscribers.end[cell]
        if at == end:
            return
        events = self._events(cell, old)
        author = cause >> 1 if cause >= 0 and not self.self_waking[cause >> 1] else i64(_NONE)
        words = subscribers.words
        while at < end:
            if words[at] & events:
                name = words[at + 1]
                index = name & _INDEX_MASK
                if index != author:
                    if name != index:
                        self.propagators[index].deliver((name >> _TAG_SHIFT) + UNTAGGED)
                    if self.behind[index] == _IDLE:
                        self._enqueue(index)
            at += 2

    def _events(self, cell: i64, old: i64) -> i64:
        now = self.store.state[cell]
        events: i64 = EVERY
        if now < 0:
            events |= HIGH_LOWERED if cell & 1 else LOW_RAISED
            return events | FIXED if self.store.is_fixed(cell) else events
        events = old & ~now
        if events > now:
            events |= HIGH_LOWERED
        if old & -old & ~now:
            events |= LOW_RAISED
        return events | FIXED if single(now) else events

    def _enqueue(self, index: i64) -> None:
        queue = self.priority[index]
        self.behind[index] = _NONE
        if self.front[queue] == _NONE:
            self.front[queue] = index
        else:
            self.behind[self.back[queue]] = index
        self.back[queue] = index

    def _dequeue(self) -> i64:
        for queue in range(len(self.front)):
            index = self.front[queue]
            if index != _NONE:
                self.front[queue] = self.behind[index]
                self.behind[index] = _IDLE
                return index
        return _NONE

    def _empty_queues(self) -> None:
        index = self._dequeue()
        while index != _NONE:
            self.propagators[index].unread = 0
            index = self._dequeue()

    def explain(self, why: Reason, entry: i64, needed: i64) -> None:
        """Cite the reason for the needed part of what a clause or a propagator did in an entry."""
        trail = self.store.trail
        cell, cause, note = trail[entry + CELL], trail[entry + CAUSE], trail[entry + NOTE]
        why.moment = entry
        if self.store.walked > _WALKED_AT_ONCE:
            self.fuel -= self.store.walked // _STEPS_A_FUEL
            self.store.walked = 0
        if cause == CLAUSE:
            self.clauses.explain(why, note, cell)
            return
        propagator = self.propagators[cause >> 1]
        self.fuel -= propagator.effort
        if cause & 1:
            propagator.explain_refutation(why, note)
        else:
            why.within(propagator.guard_cell, propagator.guard_mask)
            propagator.explain(why, cell, needed, note)
