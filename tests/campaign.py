"""A differential campaign against CP-SAT, on models too large for brute force.

The tests run its first seeds, and `python -m tests.campaign SECONDS [FIRST_SEED]` goes on. Each
model is written twice, as text and for CP-SAT, whose side uses none of our code. The whole sets of
(optimal) solutions must agree with learning off, on, and switched on and off during the search,
and with presolve, neighbourhoods and counting by parts forced on.
"""

import itertools
import operator
import random
import sys
import time
from collections import Counter

import networkx as nx
from ortools.sat.python import cp_model

from csp_engine.model.deadline import Deadline
from csp_engine.solving.solver import Solver
from csp_engine.testing.solutions import by_search
from tests.forcing import check_forced
from tests.harness import ground

MAX_SOLUTIONS = 400
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
OPPOSITES = {"=": operator.ne, "!=": operator.eq, "<": operator.ge, "<=": operator.gt}

LATTICE, SQUARE = nx.grid_2d_graph(3, 4), nx.grid_2d_graph(3, 3)
EDGES = sorted(tuple(sorted(edge)) for edge in LATTICE.edges)
LOOPS = [
    [int(nx.cycle_graph(cycle).has_edge(*edge)) for edge in EDGES]
    for cycle in nx.simple_cycles(LATTICE)
]
BLOBS = [
    row
    for row in itertools.product([0, 1], repeat=9)
    if not any(row) or nx.is_connected(SQUARE.subgraph(itertools.compress(sorted(SQUARE), row)))
]


class Twin:
    """One random model in both forms. Most constraints hold in a planted assignment."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.model = cp_model.CpModel()
        self.lines, self.xs, self.planted = [], {}, {}
        low, width = dice.choice([(1, 5), (1, 7), (-3, 7), (0, 4), (1, 9), (-5, 70)])
        for number in range(dice.randint(8, 14) if width < 60 else 6):
            values = [v for v in range(low, low + width) if dice.random() < 0.9] or [low]
            self.declare(f"x{number}", values, dice.choice(values))
        self.names = list(self.xs)
        kinds = [self.linear, self.clause, self.clause, self.cage, self.function, self.table]
        kinds += [self.count, self.element, self.distinct, self.congruence]
        for _ in range(dice.randint(len(self.names), 2 * len(self.names))):
            dice.choice(kinds)()
        dice.choice([self.circuit, self.runs, self.loop, self.connected, self.clause])()
        dice.choice([self.schedule, self.inverse, self.clause])()

    def declare(self, name, values, planted):
        self.lines.append(f"var {name} in {values}")
        self.xs[name] = self.model.new_int_var_from_domain(cp_model.Domain.from_values(values), "")
        self.planted[name] = planted
        return self.xs[name]

    def some(self, count):
        return self.dice.sample(self.names, min(count, len(self.names)))

    def comparison(self):
        """Text, a CP-SAT literal, and whether it holds in the planted assignment."""
        (a, b), k, sign = self.some(2), self.dice.randint(-1, 1), self.dice.choice(list(OPPOSITES))
        flag = self.model.new_bool_var("")
        self.model.add(COMPARISONS[sign](self.xs[a], self.xs[b] + k)).only_enforce_if(flag)
        self.model.add(OPPOSITES[sign](self.xs[a], self.xs[b] + k)).only_enforce_if(~flag)
        return (
            f"({a} {sign} {b} + {k})",
            flag,
            COMPARISONS[sign](self.planted[a], self.planted[b] + k),
        )

    def comparisons(self, count):
        return zip(*[self.comparison() for _ in range(count)], strict=True)

    def clause(self):
        texts, flags, _ = self.comparisons(4)
        self.lines.append(f"rule {' or '.join(texts)}")
        self.model.add_bool_or(flags)

    def count(self):
        texts, flags, truths = self.comparisons(6)
        self.lines.append(f"rule exactly({sum(truths)}, [{', '.join(texts)}])")
        self.model.add(sum(flags) == sum(truths))

    def linear(self):
        terms = {name: self.dice.choice([-3, -1, 1, 2, 5]) for name in self.some(4)}
        sign = self.dice.choice(["=", "=", "<=", "!="])
        total = sum(w * self.planted[name] for name, w in terms.items()) + (sign != "=")
        self.lines.append(
            f"rule {' + '.join(f'{w} * {x}' for x, w in terms.items())} {sign} {total}"
        )
        self.model.add(COMPARISONS[sign](sum(w * self.xs[x] for x, w in terms.items()), total))

    def congruence(self):
        names, modulus = self.some(self.dice.randint(2, 5)), self.dice.randint(2, 4)
        residue = sum(self.planted[name] for name in names) % modulus
        self.lines.append(f"rule sum({', '.join(names)}) % {modulus} = {residue}")
        multiple = modulus * self.model.new_int_var(-500, 500, "")
        self.model.add(sum(self.xs[name] for name in names) == multiple + residue)

    def distinct(self):
        names = list({self.planted[name]: name for name in self.some(7)}.values())
        self.lines.append(f"rule distinct({', '.join(names)})")
        self.model.add_all_different([self.xs[name] for name in names])
        return names

    def cage(self):
        names = self.distinct()[:4]
        total = sum(self.planted[name] for name in names)
        self.lines.append(f"rule sum({', '.join(names)}) = {total}")
        self.model.add(sum(self.xs[name] for name in names) == total)

    def _bound(self, text, result, planted):
        (other,) = self.some(1)
        self.lines.append(f"rule {text} - {other} <= {planted - self.planted[other]}")
        self.model.add(result - self.xs[other] <= planted - self.planted[other])

    def function(self):
        (a, b, c), model = self.some(3), self.model
        x, y, z = (self.xs[name] for name in (a, b, c))
        p, q, r = (self.planted[name] for name in (a, b, c))
        result = model.new_int_var(-(10**6), 10**6, "")
        size = model.new_int_var(1, 200, "")
        model.add_max_equality(size, [y + 1, 1 - y])
        text, planted, post = self.dice.choice([
            (f"{a} * {b} * {c}", p * q * r,
             lambda: model.add_multiplication_equality(result, x, y, z)),
            (f"min({a}, {b}, {c})", min(p, q, r),
             lambda: model.add_min_equality(result, [x, y, z])),
            (f"-abs({a} - {b})", -abs(p - q), lambda: model.add_abs_equality(-result, x - y)),
            (f"({a} + 9) // (abs({b}) + 1)", (p + 9) // (abs(q) + 1),
             lambda: model.add_division_equality(result, x + 9, size)),
            (f"({a} + 9) % (abs({b}) + 1)", (p + 9) % (abs(q) + 1),
             lambda: model.add_modulo_equality(result, x + 9, size)),
        ])  # fmt: skip
        post()
        self._bound(text, result, planted)

    def element(self):
        index, *entries = self.some(5)
        place = self.model.new_int_var(0, 3, "")
        self.model.add_modulo_equality(place, self.xs[index] + 8, 4)
        result = self.model.new_int_var(-100, 100, "")
        self.model.add_element(place, [self.xs[name] for name in entries], result)
        planted = self.planted[entries[self.planted[index] % 4]]
        self._bound(f"[{', '.join(entries)}][{index} % 4 + 1]", result, planted)

    def table(self):
        names = self.some(3)
        rows = [
            [self.planted[name] + self.dice.randint(-3, 3) for name in names] for _ in range(90)
        ]
        rows.append([self.planted[name] for name in names])
        self.lines.append(f"rule table([{', '.join(names)}], {rows})")
        self.model.add_allowed_assignments([self.xs[name] for name in names], rows)

    def bits(self, prefix, count):
        """New Booleans, most of them tied to the other unknowns."""
        flags = [self.declare(f"{prefix}{at}", [0, 1], 0) for at in range(count)]
        for at in self.dice.sample(range(count), count // 2):
            text, flag, _ = self.comparison()
            self.lines.append(f"rule {prefix}{at} = 1 implies {text}")
            self.model.add(flags[at] <= flag)
        return flags, [f"{prefix}{at} = 1" for at in range(count)]

    def circuit(self):
        arcs = []
        for node in range(6):
            successor = self.declare(f"s{node}", list(range(1, 7)), 0)
            self.model.add(successor != node + 1)
            for target in set(range(6)) - {node}:
                arcs.append((node, target, self.model.new_bool_var("")))
                self.model.add(successor == target + 1).only_enforce_if(arcs[-1][2])
            (other,) = self.some(1)
            self.lines.append(f"rule s{node} != {other}")
            self.model.add(successor != self.xs[other])
        self.lines.append("rule circuit(s0, s1, s2, s3, s4, s5)")
        self.model.add_circuit(arcs)

    def schedule(self):
        names = self.some(4)
        lengths, needs = ([self.dice.randint(1, 3) for _ in names] for _ in range(2))
        tasks = [
            self.model.new_fixed_size_interval_var(self.xs[name], length, "")
            for name, length in zip(names, lengths, strict=True)
        ]
        if self.dice.random() < 0.7:
            self.lines.append(f"rule cumulative([{', '.join(names)}], {lengths}, {needs}, 5)")
            self.model.add_cumulative(tasks, needs, 5)
        else:
            self.lines.append(f"rule no_overlap([{', '.join(names[:3])}], {lengths[:3]})")
            self.model.add_no_overlap(tasks[:3])

    def inverse(self):
        there, back = ([self.declare(f"{p}{at}", [0, 1, 2], 0) for at in range(3)] for p in "uv")
        self.lines.append("rule inverse([u0 + 1, u1 + 1, u2 + 1], [v0 + 1, v1 + 1, v2 + 1])")
        self.model.add_inverse(there, back)
        text, flag, _ = self.comparison()
        self.lines.append(f"rule u0 < v1 iff {text}")
        self.model.add(there[0] < back[1]).only_enforce_if(flag)
        self.model.add(there[0] >= back[1]).only_enforce_if(~flag)

    def runs(self):
        flags, texts = self.bits("b", 10)
        self.lines.append(f"rule runs([{', '.join(texts)}], [2, 1, 2])")
        arcs = [(0, 0, 0), (0, 1, 1), (1, 1, 2), (2, 0, 3), (3, 0, 3), (3, 1, 4), (4, 0, 5)]
        self.model.add_automaton(flags, 0, [7], [*arcs, (5, 0, 5), (5, 1, 6), (6, 1, 7), (7, 0, 7)])

    def _one_of(self, text, flags, rows):
        """CP-SAT has no such constraint, so it gets the allowed rows, found by networkx."""
        self.lines.append(text)
        self.model.add_allowed_assignments(flags, rows)

    def loop(self):
        self.lines.append("hidden var e[lattice(3, 4)] in bool")
        flags, texts = self.bits("b", len(EDGES))
        self._one_of(f"rule loop(e) and flatten(e) = [{', '.join(texts)}]", flags, LOOPS)

    def connected(self):
        flags, texts = self.bits("b", 9)
        rows = ", ".join(f"[{', '.join(texts[at : at + 3])}]" for at in (0, 3, 6))
        self._one_of(f"rule connected([{rows}])", flags, BLOBS)

    def their_solutions(self):
        """None if there are too many."""
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = 5
        if self.dice.random() < 0.5:
            weights = {name: self.dice.randint(-4, 4) or 1 for name in self.xs}
            cost = sum(w * self.xs[name] for name, w in weights.items())
            self.lines.append(f"minimize {' + '.join(f'{w} * {x}' for x, w in weights.items())}")
            self.model.minimize(cost)
            status = solver.solve(self.model)
            if status != cp_model.OPTIMAL:
                return set() if status == cp_model.INFEASIBLE else None
            self.model.clear_objective()
            self.model.add(cost == round(solver.objective_value))
        solver.parameters.enumerate_all_solutions = True
        collector = Collector(list(self.xs.values()))
        status = solver.solve(self.model, collector)
        return collector.found if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) else None


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, xs):
        super().__init__()
        self.xs, self.found = xs, set()

    def on_solution_callback(self):
        self.found.add(tuple(self.value(x) for x in self.xs))
        if len(self.found) > MAX_SOLUTIONS:
            self.stop_search()


def compare(seed):
    """Assert that both sides agree on one model. Gives what was seen."""
    twin = Twin(seed)
    expected = twin.their_solutions()
    if expected is None or len(expected) > MAX_SOLUTIONS:
        return Counter({"passed over as too large": 1})
    seen = Counter({"models": 1, "unsatisfiable": not expected, "solutions": len(expected)})
    puzzle = ground("\n".join(twin.lines))
    solver = Solver(puzzle, Deadline())
    policy = solver.search.policy
    policy.small_tree = 0
    for policy.patience, policy.patience_per_solution in [(10**12, 0), (0, 0), (3, 2)]:
        found = by_search(puzzle, solver, "auto", seed % 2 * seed)
        case = "\n".join([f"seed {seed}, patience {policy.patience}:", *twin.lines])
        assert sorted(found) == sorted(expected), case
        seen["failures met"] += solver.search.failures
    try:
        seen["lemmas"] += check_forced(puzzle, expected, seed % 2 * seed)
    except AssertionError as error:
        error.add_note(case)
        raise
    return seen


def main(seconds, seed=0):
    totals, ends = Counter(), time.monotonic() + seconds
    while time.monotonic() < ends:
        seed += 1
        totals += compare(seed)
    print(f"no difference up to seed {seed}: {dict(totals)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
