import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from tests.cli.conftest import csp, start  # noqa: F401
from tests.custom.conftest import with_nothing_loaded  # noqa: F401

# `fatal` kills the process that sees a 13. `mortal` kills one worker, once, well into its search.
DEADLY = """
import os
import csp_engine as csp

calls = 0

@csp.constraint
def fatal(n):
    if n == 13:
        os._exit(1)
    return True

class Mortal(csp.Propagator):
    def holds(self, xs):
        return True

    def prune(self, xs):
        global calls
        calls += 1
        if calls == 100:
            try:
                os.close(os.open({mark!r}, os.O_CREAT | os.O_EXCL))
            except FileExistsError:
                return
            os._exit(1)
"""


@pytest.fixture
def death(tmp_path):
    """Writes `deadly.py` and `mortal.csp`, which is 8 queens. Gives the mark of a death."""
    mark = tmp_path / "died"
    Path("deadly.py").write_text(DEADLY.format(mark=str(mark)))
    Path("mortal.csp").write_text('include "queens"\nrule mortal(column)')
    return mark


@pytest.fixture(scope="module")
def spawned():
    """Workers that share no state, no hash seed and no folder with the tests."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, context) as pool:
        list(pool.map(abs, range(2)))
        yield pool
