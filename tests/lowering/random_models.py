"""Seeded random puzzles that use every operator, and every function that takes unknowns."""

import random
import re

DOMAINS = [
    "0..2", "1..3", "-2..1", "1..4", "[-3, 0, 2]", "[1, 2, 5]", "[-1, 1]", "3..3", "-4..-2",
    "[0, 7, 100]", "[-70, 1, 2]", "[58, 59, 60, 61]",
]  # fmt: skip
WIDE_DOMAINS = ["-30..35", "0..64", "-62..1"]

# N is a number, B a Boolean, S a symbol, NS and BS lists of those, K a small constant.
FORMS = {
    "N": [
        "(N + N)", "(N - N)", "(N * N)", "(K * N)", "(N / N)", "(N // N)", "(N % N)", "(N // 2)",
        "(N % 3)", "(N / 2)", "(-N)", "(V ** 2)", "(V ** 3)", "(V ** -1)", "(2 ** (V % 4 - 1))",
        "abs(N)", "min(NS)", "max(NS)", "sum(NS)", "product(V, V, N)", "number(V, V)", "count(BS)",
        "count(NS, N)", "count_distinct(NS)", "index_of(NS, N)", "(if B then N else N)", "NS[N]",
        "[4, -1, 90][V]", "get(NS, N, N)", "[[1, 2], [N, 0]][V, V]", "(B + 0)", "(0.5 * N)",
        "sum(v for v in [V, V] if B)", "sum(BS)", "(3 * B - 2 * B)", "{red: 1, green: N}[S]",
        "reverse(NS)[V]", "len(NS)", "sum(flatten([NS, NS]))", "sum(a * b for (a, b) in pairs(NS))",
        "sum(k * v for (k, v) in enumerate(NS))", "sum(max(two) for two in subsets(NS, 2))",
        "sum(a * b for (a, b) in zip([V, V], [N, K]))", "cols([[V, K], [N, V]])[V, V]",
        "sum(digits(V * N + 9, 2))",
    ],
    "B": [
        "(N = N)", "(N != N)", "(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N = K)", "(V = V)",
        "(V != V)", "(V != K)", "(N <= N < N)", "(N in [0, 2, 3, 61])", "(N not in [1, 0.5, -2])",
        "(N in 0..2)", "(N not in -1..1)", "(N in NS)", "(not B)", "(B and B)", "(B or B)",
        "(B xor B)", "(B iff B)", "(B implies B)", "(if B then B else B)", "all(BS)", "any(BS)",
        "exactly(N, BS)", "at_most(1, BS)", "at_least(2, BS)", "BS[N]", "distinct(NS)",
        "distinct(V, V + K, V)", "(S = S)", "(S != green)", "(S < S)", "(S in [red, green])",
        "([V, V] = [N, N])", "table([V, N], [[1, 1], [0, 2], [2, 1], [3, -1], [-2, 0]])",
        "all_different(NS)", "distinct_except(NS, N)", "distinct_except([V, V, V], 1)",
        "increasing(NS)", "inverse([N, N], [V, V])", "circuit(N, V, V)", "runs([B, B, B], [2])",
        'regex([N, V, V], "1* . [0-2]?")', "no_overlap([N, V], [V, N])",
        "cumulative([V, V, 1], [2, N, 1], [1, 1, N], V)", "connected([[B, B, B], [B, false, B]])",
        "([V, V] < [N, N])", "(N in {1: 0, 2: 0})",
    ],
    "S": ["s", "[red, green, s][V]", "(if B then s else green)"],
    "NS": ["[N, N]", "[N, N, N]", "[V, V, V]", "[V, K, V]"],
    "BS": ["[B, B]", "[B, B, B]"],
}  # fmt: skip


def expand(dice, kind, depth):
    if kind == "K":
        return f"({dice.randint(-2, 4)})"
    if kind == "V" or (kind == "N" and depth <= 0):
        return dice.choice("xyz")
    if kind == "B" and depth <= 0:
        return dice.choice(["p", "(x <= y)", "(z = 1)", "(y > 0)", "(s = red)"])
    if kind == "S" and depth <= 0:
        return "s"
    return fill(dice, dice.choice(FORMS[kind]), depth if kind in ("NS", "BS") else depth - 1)


def fill(dice, form, depth):
    def one(found):
        return expand(dice, found[0], depth - dice.choice([0, 0, 1]))

    return re.sub(r"\b(NS|BS|[NBSVK])\b", one, form)


def declarations(dice):
    wide = dice.random() < 0.15
    domains = [dice.choice(DOMAINS) for _ in "xyz"]
    if wide:
        domains = [dice.choice(WIDE_DOMAINS), dice.choice(["[-1, 2]", "0..1"]), "[-2, 3]"]
        dice.shuffle(domains)
    lines = ["enum Colour: red, green, blue"]
    named = [*zip("xyz", domains, strict=True), ("p", "bool")]
    for name, domain in [*named, ("s", "[red, green]" if wide else "Colour")]:
        lines.append(f"{'hidden ' * (dice.random() < 0.1)}var {name} in {domain}")
    return lines


def random_model(seed, kind=None, form=None):
    """A whole puzzle; with a form, one that is sure to use it."""
    dice = random.Random(f"{seed} {form}")
    lines = declarations(dice)
    if form is not None:
        used = fill(dice, form, 1 if seed % 2 else 0)
        around = {"N": "({} <= N)" if seed % 3 else "({} = N)", "B": "{}", "S": "({} = s)"}[kind]
        wrapped = dice.choice(["{}", "not {}", "p iff {}", "p or {}"]).format(around)
        return "\n".join([*lines, "rule " + fill(dice, wrapped, 0).format(used)])
    lines += [f"rule {expand(dice, 'B', dice.randint(1, 3))}" for _ in range(dice.randint(1, 2))]
    if dice.random() < 0.25:
        lines.append(f"{dice.choice(['minimize', 'maximize'])} {expand(dice, 'N', 2)}")
    return "\n".join(lines)
