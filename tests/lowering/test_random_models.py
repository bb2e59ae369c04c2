import pytest

from tests.harness import check
from tests.lowering.random_models import FORMS, random_model

EVERY_FORM = [(kind, form) for kind in "NBS" for form in FORMS[kind]]


@pytest.mark.parametrize(("kind", "form"), EVERY_FORM)
def test_each_operator_and_function(kind, form):
    for seed in range(4):
        check(random_model(seed, kind, form), seed, descents=4)


@pytest.mark.parametrize("batch", range(10))
def test_whole_random_models(batch):
    counts = [len(check(random_model(10 * batch + k), k, descents=4)) for k in range(10)]
    assert any(counts), "every model of the batch was unsatisfiable, so little was tested"
