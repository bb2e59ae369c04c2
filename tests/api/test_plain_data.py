"""The quick way in for plain data gives what the general one does."""

import pytest

import csp_engine as csp
from csp_engine.model.constants import is_plain_data


def test_only_data_that_needs_no_conversion_is_plain():
    assert is_plain_data([{"cells": [[0, 1]], "op": "+", "seen": True}, None])
    for odd in (0.5, "e\u0301", {1, 2}, range(3), bool):
        assert not is_plain_data([{"key": [odd]}])


def test_a_param_keeps_its_booleans_and_is_copied():
    data = [{"a": [True, 1]}]
    model = csp.loads("param data\nask data", data=data)
    data[0]["a"].clear()
    assert repr(model.solve().solutions[0].answers) == "[[{'a': [True, 1]}]]"


def test_a_list_that_holds_itself_is_refused():
    data = []
    data += [data, data]
    with pytest.raises(csp.PuzzleError, match="levels"):
        csp.loads("param data", data=data)
