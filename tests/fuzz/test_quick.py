"""A short, seeded run of the fuzzer's inputs, with no atheris."""

from collections import Counter
from random import Random

import pytest

from csp_engine.cli.runs import Run
from tests.conftest import PATIENCE
from tests.fuzz.mutating import Mutator
from tests.fuzz.outcomes import ANSWER, FAULT, REFUSED, outcome_of
from tests.fuzz.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_mutated_inputs_get_an_answer_a_limit_or_an_error(name):
    reader, random, counts = READERS[name], Random(1), Counter()
    seeds = reader.seeds()
    mutator = Mutator(seeds, reader.words())
    short = [seed for seed in seeds if len(seed) < 400]
    for _ in range(150):
        data = mutator.mutated(random.choice(short), random)
        outcome = outcome_of(reader, data, 0.2, PATIENCE)
        assert outcome.kind != FAULT, f"{outcome.text} for {data!r}\n{outcome.details}"
        counts[outcome.kind] += 1
    assert counts[ANSWER] >= 5 and counts[REFUSED] >= 5


def crash(_):
    raise KeyError


def hang(_):
    while True:
        pass


def swell(_):
    raise MemoryError


@pytest.mark.parametrize(
    ("slip", "named"), [(crash, "KeyError"), (hang, "Hang"), (swell, "out of memory")]
)
def test_a_fault_is_noticed(monkeypatch, slip, named):
    assert outcome_of(READERS["text"], b"ask 1", 60, PATIENCE).kind == ANSWER
    monkeypatch.setattr(Run, "stats", slip)
    outcome = outcome_of(READERS["text"], b"ask 1", 60, 0.5)
    assert outcome.kind == FAULT and outcome.text.startswith(named)
