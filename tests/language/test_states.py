"""What state puzzles mean, and that their rules agree with running their moves."""

import gc
import random
from fractions import Fraction

import pytest

from csp_engine.language.parsed import ParsedPuzzle
from csp_engine.language.reading.decoding import clean
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import UNDEFINED, Evaluator

SEEDS = 60
PUZZLES = {
    "hanoi": (
        27,
        """
state peg[1..3] in 1..3 = 1
move "disk {d}: {peg[d]} -> {to}" for d in 1..3, to in 1..3 {
  when peg[d] != to
  when all(peg[s] != peg[d] and peg[s] != to for s in 1..d - 1)
  set peg[d] = to
}
goal all(p = 3 for p in peg)
""",
    ),
    "jugs": (
        16,
        """
let size = [3, 5]
state water[1..2] in 0..5 = 0
move "fill {j}" for j in 1..2 { set water[j] = size[j] }
move "empty {j}" for j in 1..2 { set water[j] = 0 }
move "pour {amount}" for a in 1..2, b in 1..2 if a != b {
  let amount = min(water[a], size[b] - water[b])
  when amount > 0
  set water[a] = water[a] - amount
  set water[b] = water[b] + amount
  cost amount
}
goal 4 in water
""",
    ),
    "wolf": (
        10,
        """
enum Bank: near, far
enum Cargo: wolf, goat, cabbage
state farmer in Bank = near
state bank[Cargo] in Bank = near
define other(b) = if b = near then far else near
move "row to {other(farmer)}" { set farmer = other(farmer) }
move "take {c}" for c in Cargo if bank[c] = farmer {
  set farmer = other(farmer)
  set bank[c] = other(farmer)
}
always bank[wolf] = bank[goat] implies farmer = bank[goat]
always bank.goat = bank.cabbage implies farmer = bank.goat
goal all(b = far for b in bank)
""",
    ),
    "missionaries": (
        16,
        """
state m, c in 0..3 = 3
state boat in [-1, 1] = -1
let (far_m, far_c) = (3 - m, 3 - c)
move "{a} and {b}" for a in 0..2, b in 0..2 if 1 <= a + b <= 2 {
  set m = m + boat * a
  set c = c + boat * b
  set boat = -boat
}
always (m = 0 or m >= c) and (far_m = 0 or far_m >= far_c)
goal m + c = 0
""",
    ),
    "lights": (
        16,
        """
state lit[1..2, 1..3] in bool = true
move "press {p}" for p in cells(lit) {
  for q in [p] ++ neighbours(lit, p) { set lit[q] = not lit[q] }
}
goal not any(lit)
""",
    ),
    "bridge": (
        30,
        """
let time = [1, 2, 5, 10]
state over[1..4] in bool = false
state torch in bool = false
move "{group}" for group in subsets(1..4, 1) ++ subsets(1..4, 2) {
  for p in group {
    when over[p] = torch
    set over[p] = not torch
  }
  set torch = not torch
  cost max(time[p] for p in group)
}
goal all(over)
""",
    ),
    "maze": (
        7,
        """
let maze = picture(["S.X", ".X.", "..."])
state here in cells(maze) = (1, 1)
move "to {q}" for q in neighbours(maze, here) if maze[q] != "X" { set here = q }
goal here = (2, 3)
estimate abs(here[1] - 2) + abs(here[2] - 3)
""",
    ),
    "maze by steps": (
        7,
        """
let maze = picture(["S.X", ".X.", "..."])
state here in cells(maze) = (1, 1)
move "{d}" for d in [(0, 1), (1, 0), (0, -1), (-1, 0)] { set here = here + d }
always maze[here] != "X"
goal here[1] = 2
goal here[2] = 3
""",
    ),
    "sliding": (
        12,
        """
state tile[1..2, 1..2] in 0..3 = [[1, 0], [2, 3]]
move "slide {tile[q]}" for p in cells(tile), q in neighbours(tile, p) {
  when tile[p] = 0
  set tile[p] = tile[q]
  set tile[q] = 0
}
goal flatten(tile) = 0..3
estimate sum(abs(tile[r, c] // 2 + 1 - r) for (r, c) in cells(tile) if tile[r, c] != 0)
""",
    ),
}


def system_of(text, name="puzzle.csp"):
    return ParsedPuzzle(clean(name, text), None).ground({}, {}).puzzle.system


def first_moves(text):
    system = system_of(text + "\ngoal false")
    return {s.label.text(): system.values(s.state) for s in system.successors(system.start)}


def moves_by_rules(system, held):
    rules, value = system.rules, Evaluator(held).value
    for number, move in enumerate(rules.moves):
        assert len(set(move.slots)) == len(move.slots)
        if not value(move.condition):
            continue
        after = list(held)
        for slot, operand in zip(move.slots, move.values, strict=True):
            after[slot] = value(operand)
        is_inside = all(after[slot] in rules.slots[slot].domain for slot in move.slots)
        if is_inside and value(move.cost) is not UNDEFINED and Evaluator(after).value(rules.always):
            yield system.label(number, held), after, value(move.cost)


def compare_forms(system):
    """The number of reachable states, in each of which the two forms agree."""
    rules = system.rules
    assert system.state_of(rules.start) == system.start
    assert Evaluator(rules.start).value(rules.always) == system.start_is_allowed
    seen, waiting = {system.start}, [rules.start]
    while waiting:
        held = waiting.pop()
        state, found = system.state_of(held), list(moves_by_rules(system, held))
        steps = [(step.label.text(), step.state, step.cost) for step in system.successors(state)]
        assert [(label, system.state_of(after), cost) for label, after, cost in found] == steps
        assert Evaluator(held).value(rules.goal) == system.is_goal(state)
        assert Evaluator(held).value(rules.estimate) == system.estimate(state)
        for _, after, _ in found:
            if system.state_of(after) not in seen:
                seen.add(system.state_of(after))
                waiting.append(after)
    return len(seen)


@pytest.mark.parametrize("name", PUZZLES)
def test_usual_puzzles_get_rules_that_agree(name):
    states, text = PUZZLES[name]
    assert compare_forms(system_of(text)) == states


NUMBERS = [
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(N // N)",
    "(N % N)",
    "(N / N)",
    "a[N]",
    "[2, 0, 1][N]",
    "(if B then N else N)",
    "min(N, N)",
    "abs(N)",
    "get(a, N, N)",
    "index_of(a, N)",
    "p[N]",
    "sum(N // i for i in 0..2 if B)",
    "sum(i for i in 1..x)",
    "count(a, N)",
    "shared",
    "(N ** 2)",
]
BOOLEANS = [
    "(N = N)",
    "(N != N)",
    "(N < N <= N)",
    "(B and B)",
    "(B or B)",
    "(B implies B)",
    "(not B)",
    "f[N]",
    "(N in [0, 2])",
    "(N not in x..2)",
    "any(f[i + N] for i in 0..1 if B)",
    "(B xor B)",
    "all(B for i in 1..2 if f[i] )",
    "(p = (N, N))",
    "(if B then B else B)",
    "([N, N] != a)",
]
STATEMENTS = [
    "when B",
    "set x = N",
    "set a[N] = N",
    "set f[N] = B",
    "set p = (N, N)",
    "set p[1] = N",
    "set a = [N, N]",
    "cost abs(N)",
    "cost N",
    "let unused = N",
    "if B {\nS\n} else {\nS\n}",
    "if B {\nS\n}",
    "for j in 1..2 if B {\nset a[j] = N\n}",
    "set f[1] = N",
    "set x = B",
]


def expand(form, rng, depth):
    choices = {
        "N": NUMBERS if rng.random() < depth / 3 else ["x", "x", "a[1]", "a[2]", "0", "1", "2"],
        "B": BOOLEANS if rng.random() < depth / 2 else ["f[1]", "f[2]", "(x = 1)", "true"],
        "S": STATEMENTS,
    }
    return "".join(
        expand(rng.choice(choices[c]), rng, depth - 1) if c in choices else c for c in form
    )


def random_puzzle(rng):
    text = """
state x in 0..2 = 1
state a[1..2] in 0..2 = [1, 2]
state f[1..2] in bool = [true, false]
state p in [(0, 1), (1, 1), (2, 0)] = (1, 1)
let shared = 2 // x
move "turn" { set x = (x + 1) % 3 }
move "flip" { set f = [f[2], not f[1]] }
move "one {N}" for k in 1..2 if B {\nS\nS\n}
move "two {k}" for k in a {\nS\n}
goal B
always x = 1 or B
estimate N
"""
    return expand(text, rng, 3)


def test_random_moves_agree():
    compared = 0
    for seed in range(SEEDS):
        system = system_of(random_puzzle(random.Random(seed)))
        if system.rules is not None:
            compare_forms(system)
            compared += 1
    assert compared > SEEDS // 3


def test_any_value_may_be_a_state():
    moves = first_moves("""
state hand = [1, 3, 0]
move "{hand[i]} / {hand[j]}" for i in 1..2, j in 2..4 { set hand = [hand[i] / hand[j]] }""")
    assert moves == {"1 / 3": {"hand": [Fraction(1, 3)]}, "3 / 3": {"hand": [1]}}


def test_equal_values_are_one_state():
    system = system_of("""
state s = [1..2, {a: 1, b: 1/2}]
move "same" { set s = [[2/2, 2], {b: 2/4, a: 1}] }
move "other" { set s[1][1] = true }
goal false""")
    same, other = system.successors(system.start)
    assert len({system.start, same.state}) == 1
    assert other.state != system.start


@pytest.mark.parametrize(
    "move",
    [
        '"m" { set x = 4 }',
        '"m" { set x = 1/2 }',
        '"m" { when not (1 / x = 1) }',
        '"m" { let y = [1][x] }',
        '"m" { set x = {a: 1}["b"] }',
        '"m" { cost min([]) }',
        '"{[1][x]}" { set x = 1 }',
        '"m" for i in [[1]][x] { set x = 1 }',
        '"m" { set x = 1\n set x = 2\n when x = 3 }',
    ],
)
def test_unavailable_moves(move):
    assert first_moves(f"state x in 0..3 = 0\nmove {move}") == {}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('move "m" { set x = y }', "`y` is not declared"),
        ('move "m" { set y = 1 }', "not part of the state"),
        ('move "m" { set x = "a" }', "cannot hold the symbol"),
        ('move "m" { when x }', "expected true or false"),
        ('move "m" { set x = [1]["a"] }', "outside"),
        ('move "m" { cost x - 1 }', "negative cost"),
        ('move "m" { for i in 1..2 { set x = i } }', "twice"),
        ('move "m" { for i in 1..2 { cost i } }', "two costs"),
        ("var y in 1..2", "both `state` and `var`"),
        ("rule x = 1", "both `state` and `rule`"),
        ("minimize x", "both `state` and `minimize`"),
        ("state y in 1..2 = 3", "outside its domain"),
        ("state y[1..2] in 1..2 = [1]", "has 1 entries"),
        ("param n = x", "depends on the state"),
    ],
)
def test_mistakes_are_errors_with_a_position(line, message):
    with pytest.raises(PuzzleError, match=message) as caught:
        first_moves(f'state x in 0..3 = 0\n{line}\nmove "stay" {{ set x = x }}')
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("state x = 0\ngoal x = 1", "move"),
        ('state x = 0\nmove "m" { set x = 1 }', "goal"),
        ("goal true", "state"),
    ],
)
def test_missing_parts(text, missing):
    with pytest.raises(PuzzleError, match=f"no `{missing}`"):
        system_of(text)


def test_asks_and_always_read_the_state():
    system = system_of("""
ask 7
state x = 0
let twice = 2 * x
move "up" { set x = x + 1 }
always x != 0
goal 1 / x = 1 or x = 0
ask 1 / twice""")
    (step,) = system.successors(system.start)
    assert not system.start_is_allowed
    assert system.is_goal(system.start)
    assert system.answers(system.start) == [7, None]
    assert system.answers(step.state) == [7, Fraction(1, 2)]


def test_reading_the_state_too_soon_leaves_an_error_that_can_be_collected():
    with pytest.raises(PuzzleError, match="depends on the state") as caught:
        system_of("state x = 0\nparam n = x")
    caught.value.cycle = caught.value
    del caught
    assert gc.collect() > 0


def test_yaml_means_the_same():
    text = """
state:
  x: {in: 0..4, start: 0}
let: {gap: 4 - x}
moves:
  - {label: "add {n}", for: n in 1..2, when: n <= gap, set: {x: x + n}, cost: n}
goal: gap = 0
"""
    assert compare_forms(system_of(text, "puzzle.yaml")) == 5
