"""The MiniZinc models: compiled for each solver by its own library, then solved and timed."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from harness import Figure, SkippedError

FOLDER = Path(__file__).parent / "minizinc"
INSTANCES = tomllib.loads((FOLDER / "instances.toml").read_text(encoding="utf-8"))
LIMIT = 5.0  # seconds for a run

_CSP = (sys.executable, "-P", "-m", "csp_engine", "minizinc")
_SOLVED = "----------\n"
_COMPLETE = "==========\n"
_UNSATISFIABLE = "=====UNSATISFIABLE=====\n"
_ANNOTATION = re.compile(r"^solve\s*::.*\s(?=satisfy;|m(?:in|ax)imize )", re.MULTILINE)


@dataclass(frozen=True)
class Solver:
    name: str
    options: tuple[str, ...]  # for `minizinc`
    command: tuple[str, ...]  # that solves FlatZinc

    def minizinc(self, model: str, data: str, *options: str) -> str:
        words = ["minizinc", *self.options, "--output-mode", "dzn", "--output-objective", *options]
        return _output(*words, str(FOLDER / f"{model}.mzn"), "-D", data)


# Debian's Gecode keeps some of its global constraints under names that MiniZinc no longer reads.
GECODE = Solver("Gecode", ("--solver", "gecode", "-I", str(FOLDER / "gecode")), ("fzn-gecode",))


@dataclass(frozen=True)
class Times:
    """A model with no search annotation is run once, and that counts as both."""

    annotated: Figure
    free: Figure

    @property
    def best(self) -> Figure:
        return min(self.annotated, self.free, key=lambda figure: figure.seconds)


@contextmanager
def engine() -> Iterator[Solver]:
    """Our solver, where Gecode is there to race it."""
    if shutil.which("minizinc") is None or shutil.which("fzn-gecode") is None:
        raise SkippedError("`apt install minizinc flatzinc`")
    with registered() as solver:
        yield solver


@contextmanager
def registered() -> Iterator[Solver]:
    """Our solver, registered in a folder that is then thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        _output(*_CSP, "register", "--dir", folder)
        (configuration,) = Path(folder).glob("*.msc")
        yield Solver("csp-engine", ("--solver", str(configuration)), (*_CSP, "solve"))


def race(model: str, ours: Solver) -> tuple[Times, Times]:
    """Our times and Gecode's. All the runs that finish must give one answer."""
    answers: dict[object, str] = {}
    times = _times(model, ours, answers), _times(model, GECODE, answers)
    if len(answers) > 1:
        claims = "; ".join(f"{name} says {answer}" for answer, name in answers.items())
        raise SystemExit(f"on `{model}`, {claims}")
    return times


def _times(model: str, solver: Solver, answers: dict[object, str]) -> Times:
    instance = INSTANCES[model]
    flags = ["-a"] if instance.get("all") else []
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        flat, printer = os.path.join(folder, "model.fzn"), os.path.join(folder, "model.ozn")
        solver.minizinc(model, instance["timed"], "-c", "--fzn", flat, "--ozn", printer)
        annotated = Path(flat).read_text(encoding="utf-8")
        # Gecode 6.2 takes `-f` but still follows the annotation, so the annotation is removed.
        for text in dict.fromkeys([annotated, _ANNOTATION.sub("solve ", annotated)]):
            Path(flat).write_text(text, encoding="utf-8")
            started = perf_counter()
            try:
                output = _output(*solver.command, *flags, flat, timeout=LIMIT)
            except subprocess.TimeoutExpired:
                figures.append(Figure(LIMIT, True))
                continue
            figures.append(Figure(perf_counter() - started, False))
            answers[_answer(model, output, printer)] = solver.name
    return Times(figures[0], figures[-1])


def _answer(model: str, output: str, printer: str) -> str:
    """What the solvers must agree on. The last solution is also put back into the model."""
    if output.endswith(_UNSATISFIABLE):
        return "that there is no solution"
    *solutions, ending = output.split(_SOLVED)
    shown = _output("minizinc", "--ozn-file", printer, text=solutions[-1] + _SOLVED)
    values, *objective = re.split(r"_objective = (-?\d+);", shown.removesuffix(_SOLVED))
    checked = GECODE.minizinc(model, f"{INSTANCES[model]['timed']};{values}")
    if _SOLVED not in checked or (objective and f"_objective = {objective[0]};" not in checked):
        raise SystemExit(f"on `{model}`, this does not satisfy the model:\n{shown}")
    if objective:
        return f"{objective[0]}, {'' if ending == _COMPLETE else 'un'}proved"
    return f"{len(solutions)} solutions"


def _output(*words: str, text: str = "", timeout: float | None = None) -> str:
    done = subprocess.run(words, input=text, capture_output=True, text=True, timeout=timeout)
    if done.returncode:
        raise SystemExit(f"`{' '.join(words)}` failed:\n{done.stderr}")
    return done.stdout
