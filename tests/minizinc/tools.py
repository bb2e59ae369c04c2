"""Running the solver, MiniZinc and Gecode, and reading what they print."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine
from csp_engine.cli.main import commands

SEPARATOR = "----------\n"
COMPLETE = "=========="
UNSATISFIABLE = "=====UNSATISFIABLE====="
UNKNOWN = "=====UNKNOWN====="
BUILD_UNDER_TEST = {"PYTHONPATH": str(Path(csp_engine.__file__).parent.parent)}

needs_minizinc = pytest.mark.skipif(not shutil.which("minizinc"), reason="no `minizinc` on PATH")
needs_gecode = pytest.mark.skipif(not shutil.which("fzn-gecode"), reason="no `fzn-gecode` on PATH")


def command(*args, text=None):
    """`csp minizinc ...`, in this process."""
    return CliRunner().invoke(commands, ["minizinc", *args], input=text, catch_exceptions=False)


def solve(text, *flags):
    result = command("solve", *flags, "-", text=text)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def registered(folder):
    """An environment in which MiniZinc finds the build under test."""
    assert command("register", "--dir", str(folder)).exit_code == 0
    return os.environ | BUILD_UNDER_TEST | {"MZN_SOLVER_PATH": str(folder)}


def run(args, text=None, env=None):
    done = subprocess.run(args, input=text, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def minizinc(env, *args, solver="csp", text=None):
    return run(["minizinc", "--solver", solver, *map(str, args)], text, env)


def parsed(output):
    """The solutions in order, each a sorted tuple of its lines, and the status line."""
    *solutions, status = output.split(SEPARATOR)
    return [tuple(sorted(solution.splitlines())) for solution in solutions], status.strip()
