"""The build: bundles the grammar and the puzzles, and compiles the hot modules with mypyc."""

import os
import runpy
import sys
import tempfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

# Each group becomes one library, so calls within it are inlined. The groups compile side by side.
GROUPS = {
    "grounding": [
        "language/files.py",
        "language/loading.py",
        "language/grounding/*.py",
        "language/states/*.py",
        "language/writing/*.py",
    ],
    "kernel": ["kernel/*.py", "constraints/*.py"],
    "model": ["model/**/*.py"],
    "reading": ["language/syntax.py", "language/reading/*.py"],
    "statespace": ["statespace/*.py"],
    "reasoning": ["reasoning/**/*.py"],
    "lowering": ["lowering/*.py", "api/search.py"],
    "minizinc": ["minizinc/*.py"],
}
INTERPRETED = [
    "**/__init__.py",
    "model/deadline.py",  # Python delivers Ctrl-C only while it runs bytecode
    "**/errors.py",
    "language/reading/tables.py",
    "language/**/yaml*.py",
    "minizinc/configuration.py",
    "minizinc/running.py",
]
TABLES = "csp_engine/language/reading/tables.py"
PACKAGE_DATA = {
    "csp_engine": ["py.typed"],
    "csp_engine.minizinc": ["library/*.mzn"],
    "csp_engine.pictures": ["*.html"],
    "csp_engine.playground": ["page/*"],
}
BUNDLED = {"grammar": ["*.lark"], "puzzles": ["*.csp", "*.yaml"]}

WANTED_FLAGS = [
    "-fno-semantic-interposition",
    "-Wno-error",
]  # each is used if the compiler takes it
# Bounds checks make mypyc's smallest functions look too large to inline.
INLINING_FLAGS = ["--param=max-inline-insns-auto=150", "--param=inline-unit-growth=80"]
HOTTEST = ["kernel"]


class BuildWithTables(build_py):
    """Also writes the parser's tables, so that no run has to build them."""

    def run(self):
        super().run()
        if not self.editable_mode:
            target = Path(self.build_lib, "csp_engine", "grammar", "tables.json")
            runpy.run_path(TABLES)["write"](target)


def matching(patterns):
    return {str(path) for pattern in patterns for path in Path("csp_engine").glob(pattern)}


def can_compile(scratch, flags):
    """Whether a C file that includes Python's headers compiles and links with these flags."""
    import sysconfig
    from distutils.ccompiler import new_compiler  # setuptools supplies it
    from distutils.sysconfig import customize_compiler

    probe = scratch / "probe.c"
    probe.write_text("#include <Python.h>\nint probe(void) { return 0; }\n")
    try:
        compiler = new_compiler()
        customize_compiler(compiler)
        headers = [sysconfig.get_path("include")]
        objects = compiler.compile([str(probe)], str(scratch), None, headers, extra_postargs=flags)
        if compiler.compiler_type != "msvc":
            compiler.link_shared_object(objects, str(scratch / "probe.so"), extra_postargs=flags)
    except (BaseError, CCompilerError, OSError):
        return False
    return True


def announce(message):
    """Tell the user, even under pip, which hides a successful build's output."""
    print(message, file=sys.stderr)
    if os.name == "posix" and not sys.stderr.isatty():
        try:
            with open("/dev/tty", "w") as terminal:
                print(f"\n{message}", file=terminal)
        except OSError:
            pass  # no terminal: `pip install -v` and `csp --version` still tell


def extensions(scratch):
    """The compiled modules, or none where they cannot or should not be built."""
    # Asking for metadata, an sdist or an editable install compiles nothing.
    if not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    if os.environ.get("CSP_ENGINE_UNCOMPILED", "0") not in ("", "0"):
        announce("csp-engine: CSP_ENGINE_UNCOMPILED is set, so the engine will run uncompiled.")
        return []
    if not can_compile(scratch, []):
        announce(
            "csp-engine: found no C compiler with Python's headers, so the engine will run "
            "uncompiled, about 30 times slower. Install them and reinstall to compile it."
        )
        return []

    from mypyc.build import mypycify

    options = ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch / 'mypy'}"]
    groups = [
        (sorted(matching(patterns) - matching(INTERPRETED)), f"csp_engine.native_{name}")
        for name, patterns in GROUPS.items()
        if matching(patterns) - matching(INTERPRETED)
    ]
    modules = mypycify(
        options + [path for paths, _ in groups for path in paths],
        opt_level="2",
        debug_level="0",
        separate=groups,
        target_dir=str(scratch / "c"),
    )
    flags = [flag for flag in WANTED_FLAGS if can_compile(scratch, [flag])]
    eager = [flag for flag in INLINING_FLAGS if can_compile(scratch, [flag])]
    for module in modules:
        is_hottest = any(f"native_{name}" in module.name for name in HOTTEST)
        module.extra_compile_args = [*module.extra_compile_args, *flags, *eager * is_hottest]
    # The libraries go first, as they take longest; the rest are stubs that load them.
    return sorted(modules, key=lambda module: "native_" not in module.name)


# Building outside the checkout keeps an earlier build's files out of the wheel.
with tempfile.TemporaryDirectory() as folder:
    setup(
        packages=find_packages(include=["csp_engine*"]) + [f"csp_engine.{n}" for n in BUNDLED],
        package_dir={f"csp_engine.{name}": name for name in BUNDLED},
        package_data=PACKAGE_DATA
        | {f"csp_engine.{name}": patterns for name, patterns in BUNDLED.items()},
        ext_modules=extensions(Path(folder)),
        cmdclass={"build_py": BuildWithTables},
        options={"build": {"build_base": folder}, "build_ext": {"parallel": os.cpu_count()}},
    )
