"""Random puzzles whose numbers lie near the ends of machine words, with their true answers.

A puzzle's conditions are valid both in the language and in Python, which is the oracle.
"""

import re
from fractions import Fraction
from itertools import combinations, product

NAMES = ["a", "b", "c"]
POWERS = [20, 30, 31, 32, 40, 58, 59, 60, 60, 61]

# Each `K` becomes a large number, and each `k` a small one.
CONDITIONS = [
    "K * a + k * b <= K",
    "k * a + k * b + k * c == K",
    "K * a + K * b + K * c >= K",
    "K * a - K * b == K * c",
    "a + b == c + k",
    "a - b != K",
    "a + K < b",
    "a + k <= b or b + k <= a",
    "a * b <= c",
    "a * b == K",
    "a * a > b + K",
    "a // b <= k",
    "a % b >= c",
    "a // K == b // K",
    "a % K < b % K",
    "K // a >= b",
    "a / K + b / k <= c",
    "a ** 2 >= b",
    "a ** 3 <= K",
    "abs(a - b) <= abs(c)",
    "abs(a + K) >= K",
    "max(a, b, K) == max(c, K)",
    "min(a, -b) < c",
    "sum([a > K, b < K, c == a]) * K >= K",
    "distinct([a, b, c])",
    "distinct([a + K, b + K, c - k])",
    "distinct_except([a, b, c], K)",
    "increasing([a, b + k, c])",
    "count_distinct([a, b, c]) == 2",
    "table([a, b], [[K, K], [A, B], [A, K], [A, B]])",
    "get([K, K, k, K], a - A + 2, K) <= b",
    "get([a, K, b], c - C + 2, k) >= K",
    "no_overlap([a, b, c], [L, 2, L])",
    "no_overlap([a, b, c], [1, 2, 1])",
    "cumulative([a, b, c], [L, 2, L], [1, 2, 1], 2)",
    "cumulative([a, b, c], [2, 3, 2], [L, L, L], L)",
    "cumulative([a, b, K], [L, L, L], [L, L, 1], abs(c))",
    "inverse([a - A + 1, b - B + 2], [c - C + 1, 2])",
    "circuit([a - A + 2, b - B + 3, c - C + 1])",
]
OBJECTIVES = ["a", "K * a + K * b", "a - b + c", "a * b", "max(a, b) - c", "a / K - b", "a % K"]


def cumulative(starts, lengths, needs, capacity):
    tasks = list(zip(starts, lengths, needs, strict=True))
    return all(sum(n for s, d, n in tasks if s <= time < s + d) <= capacity for time in starts)


def distinct(xs):
    return len(set(xs)) == len(xs)


MEANINGS = {
    "circuit": lambda xs: xs in ([2, 3, 1], [3, 1, 2]),
    "count_distinct": lambda xs: len(set(xs)),
    "cumulative": cumulative,
    "distinct": distinct,
    "distinct_except": lambda xs, free: distinct([x for x in xs if x != free]),
    "get": lambda xs, at, default: xs[int(at) - 1] if 1 <= at <= len(xs) else default,
    "increasing": lambda xs: distinct(xs) and xs == sorted(xs),
    "inverse": lambda xs, ys: xs == ys and sorted(xs) == [1, 2],
    "no_overlap": lambda starts, lengths: all(
        s + d <= t or t + e <= s
        for (s, d), (t, e) in combinations(zip(starts, lengths, strict=True), 2)
    ),
    "table": lambda xs, rows: xs in rows,
}


def evaluate(text, values):
    """None where it is undefined."""
    exact = dict(zip(NAMES, map(Fraction, values), strict=True))
    try:
        return eval(text, MEANINGS, exact)
    except ZeroDivisionError:
        return None


class EdgePuzzle:
    def __init__(self, rng):
        self.rng = rng
        self.powers = rng.sample(POWERS, 2) + [rng.choice([1, 2, 62, 63])] * (rng.random() < 0.3)
        shared = self.large()
        self.centres = [rng.choice([0, 0, shared, shared, self.large()]) for _ in NAMES]
        self.domains, lines = [], []
        for name, centre in zip(NAMES, self.centres, strict=True):
            lines += self.declare(name, centre)
        self.conditions = [self.condition() for _ in range(rng.choice([1, 1, 2]))]
        lines += [f"rule {either}" for either in map(self.spelled, self.conditions)]
        self.objective = self.filled(rng.choice(OBJECTIVES)) if rng.random() < 0.3 else None
        self.sign = rng.choice([1, -1])
        if self.objective:
            lines.append(f"{'minimize' if self.sign == 1 else 'maximize'} {self.objective}")
        self.text = "\n".join(lines)

    def large(self):
        rng = self.rng
        return rng.choice([1, -1]) * (2 ** rng.choice(self.powers) + rng.randint(-4, 1))

    def declare(self, name, centre):
        """A narrow range, a few scattered values, or a wide range that only the search narrows."""
        form, values = self.rng.randrange(4), [centre - 1, centre, centre + 1]
        if form >= 2:
            values = sorted({centre, centre + 1, self.large(), self.rng.randint(-2, 2)})
        self.domains.append(values)
        if form == 2:
            return [f"var {name} in {values}"]
        lines = [f"var {name} in {values[0]}..{values[-1]}"]
        if form == 3:
            lines.append(f"hidden var {name}_at in 1..{len(values)}")
            lines.append(f"rule {name} = {values}[{name}_at]")
        return lines

    def filled(self, template):
        def number(match):
            letter = match[0]
            if letter in "ABC":
                return f"({self.centres['ABC'.index(letter)]})"
            if letter == "k":
                return f"({self.rng.choice([-3, -2, -1, 1, 2, 3])})"
            return f"({abs(self.large()) + 1 if letter == 'L' else self.large() or 1})"

        return re.sub(r"\b[ABCKLk]\b", number, template)

    def condition(self):
        """Pairs of a sign and a text, of which one must hold."""
        rng = self.rng
        count = rng.choice([1, 1, 2])
        return [(rng.random() < 0.7, self.filled(rng.choice(CONDITIONS))) for _ in range(count)]

    @staticmethod
    def spelled(either):
        return " or ".join(f"({text})" if sign else f"not ({text})" for sign, text in either)

    def solutions(self):
        found = [
            values
            for values in product(*self.domains)
            if all(
                any(bool(evaluate(text, values)) == sign for sign, text in either)
                for either in self.conditions
            )
        ]
        if self.objective is None or not found:
            return found
        costs = [self.sign * evaluate(self.objective, values) for values in found]
        return [values for values, cost in zip(found, costs, strict=True) if cost == min(costs)]
