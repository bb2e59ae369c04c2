"""Two MiniZincs that compile with our library: the one on PATH, and the current one from npm."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from csp_engine.minizinc.configuration import configuration
from tests.conftest import CHECKOUT
from tests.minizinc.tools import minizinc, run

SETTINGS = json.loads(configuration())
LIBRARY = {path.name: path.read_text("utf-8") for path in Path(SETTINGS["mznlib"]).iterdir()}
WEB_ASSEMBLY = CHECKOUT / "build/minizinc/node_modules/minizinc/dist"
TO_FLATZINC = "-c", "--output-fzn-to-stdout", "--no-output-ozn"


class Installed:
    def __init__(self, env):
        self._env = env

    def flattened(self, model, *flags):
        return minizinc(self._env, *TO_FLATZINC, *flags, "-", text=model)

    def standard_files(self, names):
        folder = Path(json.loads(run(["minizinc", "--config-dirs"]))["mznStdlibDir"], "std")
        return {name: (folder / name).read_text("utf-8") for name in names}


class Current:
    """It cannot start a program, so it only compiles."""

    def __init__(self, node):
        self._node = node

    def flattened(self, model, *flags):
        files = {f"library/{name}": text for name, text in LIBRARY.items()}
        files |= {"model.mzn": model, "csp.msc": json.dumps(SETTINGS | {"mznlib": "library"})}
        args = ["--solver", "csp.msc", *TO_FLATZINC, *flags, "model.mzn"]
        reply = self._ask(args=args, files=files)
        assert reply["code"] == 0 and "library/" not in reply.get("stderr", ""), reply["stderr"]
        return reply["stdout"]

    def standard_files(self, names):
        files = self._ask(readStdlibFiles=[f"std/{name}" for name in names])["files"]
        return {name: files[f"std/{name}"] for name in names}

    def _ask(self, **message):
        print(json.dumps(message), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())


@contextmanager
def current():
    if not (shutil.which("node") and WEB_ASSEMBLY.is_dir()):
        pytest.skip("needs `node` on PATH, and `make current-minizinc`")
    command = ["node", Path(__file__).with_name("current.cjs"), WEB_ASSEMBLY]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as node:
        yield Current(node)
