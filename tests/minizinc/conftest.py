import pytest

from tests.minizinc.compilers import Installed, current
from tests.minizinc.tools import registered


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return registered(tmp_path_factory.mktemp("solvers"))


@pytest.fixture(scope="module")
def newest():
    with current() as compiler:
        yield compiler


@pytest.fixture(params=["installed", "current"])
def compiler(request, env):
    return Installed(env) if request.param == "installed" else request.getfixturevalue("newest")
