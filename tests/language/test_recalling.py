from itertools import product

from csp_engine.language.grounding.recalling import call_key

EDGES = [-(10**30), -2049, -2048, -1, 0, 2047, 2048, 6161, 10**30]


def test_calls_share_a_key_only_if_their_arguments_are_the_same():
    values = [*EDGES, "a", *product(EDGES[1:-1], repeat=2)]
    calls = [call for count in range(3) for call in product(values, repeat=count)]
    calls += [
        call for count in range(3, 7) for call in product([-2048, 2047, (0, 0)], repeat=count)
    ]
    keys = [call_key(list(call)) for call in calls]
    assert None not in keys
    assert len(set(keys)) == len(calls)
    assert keys == [call_key(list(call)) for call in calls]


def test_other_arguments_have_no_key_even_after_large_ones():
    for other in (True, (1, False), (1, 2, 3), [1, 2], None):
        assert call_key([other]) is None
        assert call_key([10**30, "a", other]) is None
