"""Loading a model, and searching it again and again."""

from itertools import combinations, islice, permutations

import pytest

import csp_engine as csp


def queens(n):
    return [
        list(columns)
        for columns in permutations(range(1, n + 1))
        if all(len({c + slope * r for r, c in enumerate(columns)}) == n for slope in (1, -1))
    ]


def test_einstein_is_proved_unique_on_every_call():
    model = csp.load("einstein")
    first, second = model.solve(limit=2), model.solve(limit=2)
    assert (first.status, first.complete) == ("solved", True)
    assert first.solutions == second.solutions and first.stats.nodes == second.stats.nodes
    assert first.solutions[0].answers == ["German"]
    assert [row["house"] for row in first.solutions[0]["entities"]] == [1, 2, 3, 4, 5]


def test_bundled_send_more():
    assert [s.answers for s in csp.load("send-more").solutions()] == [[10652]]


@pytest.mark.parametrize("branch", ["auto", "clue", "domain"])
def test_all_three_ways_agree_with_brute_force(branch):
    model = csp.load("queens", n=6)
    assert sorted(s["column"] for s in model.solutions(branch=branch)) == queens(6)
    assert sorted(s["column"] for s in model.solve(limit=None).solutions) == queens(6)
    assert model.count(branch=branch) == 4


def test_params_may_have_any_name(tmp_path):
    text = "param text\nparam puzzle\nvar x in text..puzzle"
    (tmp_path / "p.csp").write_text(text)
    assert csp.loads(text, text=2, puzzle=4).count() == 3
    assert csp.load(tmp_path / "p.csp", text=2, puzzle=5).count() == 4


def test_live_iterators_do_not_disturb_each_other():
    model = csp.load("queens", n=7)
    one, other = model.solutions(), model.solutions()
    seen = [next(one)]
    assert model.count() == 40
    pairs = list(zip(other, one, strict=False))
    assert sorted(s["column"] for s in seen + [b for _, b in pairs]) == queens(7)
    assert len({tuple(a["column"]) for a, _ in pairs}) == 39


def test_a_new_rule_reaches_new_searches_only():
    model = csp.load("queens", n=6)
    running = model.solutions()
    early = next(running)
    model.rule(model["column"][1] == 2)
    late = model.var("late", [1])
    assert model.count() == 1
    assert len(list(running)) == 3 and list(early) == ["column"]
    with pytest.raises(csp.PuzzleError, match="after the search"):
        early[late]


def test_solutions_are_lazy():
    assert len(list(islice(csp.loads("var x[1..40] in 1..9").solutions(), 5))) == 5


def test_a_limit_is_never_an_answer():
    model = csp.load("queens", n=30)
    result = model.solve(limit=None, timeout=0.05)
    assert not result.complete and result.status == ("solved" if result.solutions else "unknown")
    with pytest.raises(csp.LimitError, match="time"):
        model.count(timeout=0.05)
    with pytest.raises(csp.LimitError):
        list(model.solutions(timeout=0.05))
    assert model.solve().status == "solved"


def test_an_optimisation_cut_short_gives_the_best_so_far():
    model = csp.Model()
    holes = model.array("hole", range(15), range(30))
    # Any placing is a solution, but pigeonhole bounds are out of a search's reach.
    model.minimize(sum(a == b for a, b in combinations(holes, 2)))
    result = model.solve(timeout=1)
    assert (result.status, result.complete, len(result.solutions)) == ("solved", False, 1)
    (best,) = result.solutions
    assert best.objective == sum(a == b for a, b in combinations(best["hole"], 2))


def test_bad_input_has_a_position():
    with pytest.raises(csp.PuzzleError) as caught:
        csp.loads("var x in 1..3\nrule y > 1")
    assert (caught.value.line, caught.value.column) == (2, 6)


@pytest.mark.parametrize("option", [{"limit": 0}, {"branch": "best"}, {"timeout": float("nan")}])
def test_bad_options_are_refused(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        csp.load("queens").solve(**option)
