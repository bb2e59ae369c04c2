"""Fuzzes the readers. Any end but an answer, a stated limit or a `PuzzleError` is a fault.

    python -m tests.fuzz run READER FOLDER [--seconds N]
    python -m tests.fuzz replay READER FOLDER

`run` needs the `fuzz` group and uncompiled source. It gathers inputs under FOLDER/READER, with the
shortest for each fault in `faults`. `replay` runs them all again, and names those that fail or end
otherwise than in the first replay. Repeat it with `CSP_TEST_BUILD=compiled` to compare the builds.
"""

import argparse
import faulthandler
import gc
import json
import os
import pkgutil
import re
import resource
import signal
import sys
from collections import Counter, deque
from hashlib import sha1
from importlib import import_module
from pathlib import Path
from random import Random
from time import monotonic
from types import FunctionType

from tests.fuzz.mutating import Mutator
from tests.fuzz.readers import READERS

MEMORY = 2 << 30  # bytes
LONGEST_INPUT = 8_000  # bytes
TIME_LIMIT = 0.1  # seconds, as are the next two
REPLAY_TIME_LIMIT = 0.3
PATIENCE = 4
TRACED = (
    "csp_engine.language",
    "csp_engine.links",
    "csp_engine.loading",
    "csp_engine.minizinc",
    "csp_engine.model",
    "csp_engine.constraints.pattern",
    "csp_engine.propagators.extensional.automaton",
    "csp_engine.constraints.reg",
    "csp_engine.reasoning.checking.answers",
)


def import_engine():
    """All of it and at once, so that no time limit falls in an import."""
    import_module("tests.conftest")
    path = import_module("csp_engine").__path__
    names = [module.name for module in pkgutil.walk_packages(path, "csp_engine.")]
    for name in names:
        if not re.search(
            "__main__|native_|editing|lsp|playground|parallel|pictures|spreading|serve", name
        ):
            import_module(name)
    import_module("csp_engine").loads("ask 1")  # builds the parser's tables
    return import_module("tests.fuzz.outcomes")


def run(reader, folder, seconds):
    import atheris

    outcomes = import_engine()
    trace(atheris)
    corpus, faults = folder / "corpus", folder / "faults"
    faults.mkdir(parents=True, exist_ok=True)
    seeds, words = reader.seeds(), reader.words()
    keep(corpus, seeds)
    dictionary = folder / "dictionary"
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) for word in words)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    mutator, counts, ends = Mutator(seeds, words), Counter(), monotonic() + seconds
    answered = deque(maxlen=2_000)

    def mutate(data, most, seed):
        random = Random(seed)
        if random.randrange(10) == 0:
            return atheris.Mutate(data, most)
        if random.randrange(3):  # most of libFuzzer's inputs are refused, and stay so
            data = random.choice(random.choice([seeds, answered or seeds]))
        return mutator.mutated(data, random)[:most]

    def try_one(data):
        signal.setitimer(signal.ITIMER_REAL, 0)  # atheris sets one whatever the flags say
        (folder / "latest").write_bytes(data)  # in case it ends the process
        faulthandler.dump_traceback_later(10 * PATIENCE, exit=True, file=sys.__stderr__)
        outcome = outcomes.outcome_of(reader, data, TIME_LIMIT, PATIENCE)
        counts[outcome.kind] += 1
        if outcome.kind == outcomes.ANSWER and len(data) < LONGEST_INPUT // 4:
            answered.append(data)
        if outcome.kind == outcomes.FAULT:
            record(faults, data, outcome)
        if monotonic() > ends:  # libFuzzer's own exit would run no more Python
            keep(folder / "answered", answered)
            print(f"{counts.total()} inputs: {dict(counts)}", flush=True)
            os._exit(1 if counts[outcomes.FAULT] else 0)

    # The command line needs the alarm signal, so libFuzzer must not have it.
    flags = ["-timeout=0", "-rss_limit_mb=0", f"-max_len={LONGEST_INPUT}", f"-dict={dictionary}"]
    flags += ["-mutate_depth=1", "-len_control=0", f"-artifact_prefix={faults}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], try_one, custom_mutator=mutate)
    atheris.Fuzz()


def trace(atheris):
    for function in [each for each in gc.get_objects() if isinstance(each, FunctionType)]:
        is_ours = "csp_engine" in function.__code__.co_filename
        is_inner = "<locals>" in function.__qualname__  # traced with the function around it
        if is_ours and not is_inner and function.__module__.startswith(TRACED):
            atheris.instrument_func(function)


def keep(folder, inputs):
    folder.mkdir(exist_ok=True)
    for data in inputs:
        (folder / sha1(data).hexdigest()).write_bytes(data)


def record(faults, data, outcome):
    path = faults / re.sub(r"\W+", "-", outcome.text)
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
        path.with_suffix(".log").write_text(outcome.details, errors="backslashreplace")


def replay(reader, folder):
    """A limit is no difference, as the builds differ in speed."""
    outcomes = import_engine()
    log = folder / "outcomes.json"
    earlier = json.loads(log.read_text()) if log.exists() else {}
    counts = Counter()
    for path in sorted(path for path in folder.glob("*/*") if not path.suffix):
        outcome = outcomes.outcome_of(reader, path.read_bytes(), REPLAY_TIME_LIMIT, PATIENCE)
        counts[outcome.kind] += 1
        if outcome.kind == outcomes.FAULT:
            print(f"{path}: {outcome.text}\n{outcome.details}")
        elif outcome.kind != outcomes.LIMIT:
            text = re.sub(r"\S*/puzzles/", "", outcome.text)  # each build has its own
            if earlier.setdefault(path.name, text) != text:
                counts["different"] += 1
                print(f"{path} differs:\n  {earlier[path.name]!r}\n  {text!r}")
    log.write_text(json.dumps(earlier))
    print(dict(counts))
    return 1 if counts[outcomes.FAULT] or counts["different"] else 0


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.fuzz", None, __doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["run", "replay"])
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=600)
    given = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    reader, folder = READERS[given.reader], given.folder.resolve() / given.reader
    return run(reader, folder, given.seconds) if given.action == "run" else replay(reader, folder)


if __name__ == "__main__":
    sys.exit(main())
