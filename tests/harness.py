"""Checks a puzzle's text against the plain evaluator."""

from csp_engine.constraints.registry import BUILT_IN
from csp_engine.language.parsed import ParsedPuzzle
from csp_engine.model.source import Source
from csp_engine.solving.build import BUILD
from csp_engine.testing.reasons import check_reasons
from csp_engine.testing.solutions import check_solutions
from tests.forcing import check_forced


def ground(text, relations=BUILT_IN, **params):
    return ParsedPuzzle(Source("test.csp", text), None).ground(params, relations).puzzle


def check(text, seed=0, descents=12):
    """Compares whole solution sets and audits the reasons; returns the solutions."""
    puzzle = ground(text)
    try:
        solutions = check_solutions(puzzle)
        check_reasons(puzzle, seed, descents)
        if BUILD == "compiled":  # uncompiled, it would take minutes in all
            check_forced(puzzle, solutions, seed)
    except Exception as error:
        error.add_note(text)
        raise
    return solutions


def check_every_way(declarations, condition, seed=0):
    """Checks a condition plain, negated, reified and under a guard; returns its solutions."""
    solutions = check(f"{declarations}\nrule {condition}", seed)
    check(f"{declarations}\nrule not ({condition})", seed)
    check(f"{declarations}\nvar flag in bool\nrule count([flag, {condition}]) = 1", seed)
    check(f"{declarations}\nvar flag in bool\nrule flag implies ({condition})", seed)
    return solutions
