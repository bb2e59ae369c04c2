"""What each predicate means, in plain Python, and random FlatZinc that calls them."""

import itertools
import math
import operator
from dataclasses import dataclass


def div(a, b):
    return math.trunc(a / b)


def dot(weights, values):
    return sum(map(operator.mul, weights, values))


def power(x, y, z):
    return z == x**y if y >= 0 else x != 0 and z == div(1, x**-y)


def element(index, array, value):
    return 1 <= index <= len(array) and array[index - 1] == value


def distinct(xs):
    return len(set(xs)) == len(xs)


def circuit(xs, first):
    nodes = range(first, first + len(xs))
    if sorted(xs) != list(nodes) or len(xs) == 1:
        return False
    node, seen = first, set()
    for _ in xs:
        node = xs[node - first]
        seen.add(node)
    return len(seen) == len(xs)


def inverse(f, first_of_f, g, first_of_g):
    return set(enumerate(f, first_of_f)) == {(i, j) for j, i in enumerate(g, first_of_g)}


def cumulative(starts, lengths, needs, capacity):
    tasks = list(zip(starts, lengths, needs, strict=True))
    loads = [sum(r for s, d, r in tasks if s <= now < s + d) for now in [*starts, 999]]
    return not tasks or (min(lengths + needs) >= 0 and max(loads) <= capacity)


def regular(word, first, symbols, table, state, accepting):
    for symbol in word:
        if not state or not first <= symbol < first + symbols:
            return False
        state = table[(state - 1) * symbols + symbol - first]
    return state > 0 and state in accepting


def connected(tails, heads, nodes, edges):
    chosen = {node for node, is_in in enumerate(nodes, 1) if is_in}
    links = [{a, b} for a, b, is_in in zip(tails, heads, edges, strict=True) if is_in]
    reached = set(sorted(chosen)[:1])
    for _ in nodes:
        reached = reached.union(*[link for link in links if link & reached])
    return bool(chosen) and reached == chosen and all(link <= chosen for link in links)


def table(xs, flat):
    return any(flat[at : at + len(xs)] == xs for at in range(0, len(flat), len(xs)))


# A letter for each argument, as in signatures.py, and the meaning.
MEANINGS = {
    **{f"int_{op}": ("ii", getattr(operator, op)) for op in ["eq", "ne", "le", "lt", "ge", "gt"]},
    **{f"bool_{op}": ("bb", getattr(operator, op)) for op in ["eq", "ne", "le", "lt", "xor"]},
    **{
        f"{kind}_lin_{op}": (letters, lambda w, xs, c, op=op: getattr(operator, op)(dot(w, xs), c))
        for kind, letters in [("int", "KIk"), ("bool", "KBi")]
        for op in ["eq", "ne", "le"]
    },
    "int_abs": ("ii", lambda a, b: abs(a) == b),
    "int_plus": ("iii", lambda a, b, c: a + b == c),
    "int_times": ("iii", lambda a, b, c: a * b == c),
    "int_div": ("iii", lambda a, b, c: b != 0 and div(a, b) == c),
    "int_mod": ("iii", lambda a, b, c: b != 0 and math.fmod(a, b) == c),
    "int_min": ("iii", lambda a, b, c: min(a, b) == c),
    "int_max": ("iii", lambda a, b, c: max(a, b) == c),
    "int_pow": ("iii", power),
    "int_pow_fixed": ("iki", power),
    "array_int_minimum": ("iI", lambda m, xs: min(xs, default=None) == m),
    "array_int_maximum": ("iI", lambda m, xs: max(xs, default=None) == m),
    "array_int_element": ("iKi", element),
    "array_var_int_element": ("iIi", element),
    "array_bool_element": ("iBb", element),
    "array_var_bool_element": ("iBb", element),
    "set_in": ("is", lambda x, members: x in members),
    "bool2int": ("bi", operator.eq),
    "bool_not": ("bb", operator.ne),
    "bool_and": ("bb", operator.and_),
    "bool_or": ("bb", operator.or_),
    "bool_clause": ("BB", lambda some, others: any(some) or not all(others)),
    "array_bool_and": ("B", all),
    "array_bool_or": ("B", any),
    "array_bool_xor": ("B", lambda bs: sum(bs) % 2 == 1),
    "csp_all_different": ("I", distinct),
    "csp_all_different_except": ("Ik", lambda xs, v: distinct([x for x in xs if x != v])),
    "csp_circuit": ("Ik", circuit),
    "csp_connected": ("KKBB", connected),
    "csp_count": ("Iii", lambda xs, y, c: xs.count(y) == c),
    "csp_cumulative": ("IIIi", cumulative),
    "csp_disjunctive": ("II", lambda s, d: cumulative(s, d, [1] * len(s), 1)),
    "csp_increasing": ("I", lambda xs: xs == sorted(xs)),
    "csp_inverse": ("IkIk", inverse),
    "csp_regular": ("IkkKks", regular),
    "csp_strictly_increasing": ("I", lambda xs: xs == sorted(set(xs))),
    "csp_table": ("IK", table),
}


@dataclass(frozen=True)
class Var:
    name: str
    domain: tuple

    @property
    def is_boolean(self):
        return isinstance(self.domain[0], bool)


def written(value):
    if isinstance(value, Var):
        return value.name
    if isinstance(value, list | set):
        inside = ",".join(map(written, value))
        return f"[{inside}]" if isinstance(value, list) else f"{{{inside}}}"
    return str(value).lower()


def valued(value, values):
    if isinstance(value, list):
        return [valued(entry, values) for entry in value]
    return values[value] if isinstance(value, Var) else value


def holds(name, args):
    base = name.removesuffix("_reif").removesuffix("_imp")
    letters, meaning = MEANINGS[base]
    truth = meaning(*args[: len(letters)])
    if len(args) == len(letters):
        return truth
    return truth >= args[-1] if name.endswith("_imp") else truth == args[-1]


class Problem:
    """Its calls mix constants with variables, which have holes and negative values, and repeat."""

    def __init__(self, rng, integers, booleans):
        self.rng = rng
        self.integers = [Var(f"x{k}", self.domain()) for k in range(integers)]
        self.booleans = [Var(f"b{k}", (False, True)) for k in range(booleans)]
        self.hidden = set()
        self.calls = []

    def domain(self):
        rng, low = self.rng, self.rng.randint(-3, 1)
        if rng.random() < 0.6:
            return tuple(range(low, low + rng.randint(2, 5)))
        return tuple(sorted(rng.sample([*range(-4, 6), -70, 81], rng.randint(1, 4))))

    def argument(self, letter, size):
        rng = self.rng
        if letter.isupper():
            return [self.argument(letter.lower(), size) for _ in range(size)]
        if letter == "s":
            return set(rng.sample(range(-3, 4), rng.randint(0, 5)))
        if letter == "b":
            return rng.choice(self.booleans if rng.random() < 0.85 else [False, True])
        is_variable = letter == "i" and rng.random() < 0.85
        return rng.choice(self.integers) if is_variable else rng.randint(-2, 3)

    def arguments(self, name):
        rng = self.rng
        size = rng.choice([0, 1, 2, 2, 3, 3]) or int(name == "csp_table")
        args = [self.argument(letter, size) for letter in MEANINGS[name][0]]
        if name == "csp_table":
            args[1] = self.argument("K", size * rng.randint(0, 9))
        elif name == "csp_regular":
            args[1:5] = [rng.randint(-1, 1), 3, rng.choices(range(4), k=9), rng.randint(1, 3)]
        elif name == "csp_connected":
            args[:2] = [[rng.randint(1, size) for _ in range(size)] for _ in range(2)]
        elif name in ("csp_circuit", "csp_inverse") and rng.random() < 0.7:
            args[0], args[1] = self.integers[: max(size, 2)], rng.randint(-1, 1)
            if name == "csp_inverse":
                args[0], args[2], args[3] = self.integers[:2], self.integers[-2:], rng.randint(0, 1)
        return args

    def add(self, name, suffix="", reified=False):
        """Any variable of the call may be said to be defined by it, rightly or not."""
        args = self.arguments(name)
        if suffix or reified:
            args.append(self.argument("b", 0))
        flat = [x for arg in args for x in (arg if isinstance(arg, list) else [arg])]
        variables = [x for x in flat if isinstance(x, Var)]
        defined = self.rng.choice([variables[-1], *variables]) if variables else None
        if defined and self.rng.random() < 0.5:
            self.hidden.add(defined)
        self.calls.append((name + suffix, args, defined))

    def text(self, goal="satisfy"):
        lines = []
        for x in self.integers + self.booleans:
            kind = "bool" if x.is_boolean else written(set(x.domain))
            lines.append(f"var {kind}: {x.name}{'' if x in self.hidden else ' :: output_var'};")
        for name, args, defined in self.calls:
            note = f" :: defines_var({defined.name})" if defined else ""
            lines.append(f"constraint {name}({written(args)[1:-1]}){note};")
        return "\n".join([*lines, f"solve {goal};"])

    def solutions(self):
        """By brute force, in the form that `tools.parsed` gives."""
        variables = self.integers + self.booleans
        shown = [x for x in variables if x not in self.hidden]
        found = set()
        for row in itertools.product(*[x.domain for x in variables]):
            values = dict(zip(variables, row, strict=True))
            if all(holds(name, valued(args, values)) for name, args, _ in self.calls):
                found.add(tuple(sorted(f"{x.name} = {written(values[x])};" for x in shown)))
        return sorted(found)
