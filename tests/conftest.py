"""Makes sure that the tests run the build they claim to.

CSP_TEST_BUILD is `source` (the default: this checkout), or `compiled` or `uncompiled` for the
installed package.
"""

import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
WANTED = os.environ.get("CSP_TEST_BUILD", "source")
PATIENCE = 90  # seconds for any one condition, on a loaded machine


def import_the_wanted_build():
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != CHECKOUT]
    if WANTED == "source":
        sys.path.insert(0, str(CHECKOUT))
    import csp_engine
    from csp_engine.solving.build import BUILD

    # Now that the package is found, the checkout can serve `import tests...` and not shadow it.
    sys.path.append(str(CHECKOUT))
    folder = Path(csp_engine.__file__).resolve().parent
    found = "source" if folder.parent == CHECKOUT and BUILD == "uncompiled" else BUILD
    if found != WANTED:
        raise SystemExit(
            f"these tests want the {WANTED} build, but {folder} is {found}. "
            "With no C compiler, run `make test CSP_ENGINE_UNCOMPILED=1`."
        )


def until(condition):
    ends = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < ends
        time.sleep(0.02)
    return found


def pytest_report_header():
    return f"csp-engine build: {WANTED}"


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no `chromium` on PATH")
    api.expect.set_options(timeout=PATIENCE * 1000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


# A shell has its background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
import_the_wanted_build()  # at once, before any other conftest imports the package
