"""Deep values can be freed. Compiled, this corrupts memory if their classes are `acyclic`."""

import gc

import csp_engine as csp


def test_a_deep_expression_is_freed():
    text = """
        var x in 0..1
        define deep(n) = if n = 0 then x else abs(deep(n - 1))
        rule deep(300) = 1
    """
    for _ in range(20):
        assert repr(csp.loads(text)) == "<Model: 1 unknowns, 1 constraints>"
        gc.collect()
