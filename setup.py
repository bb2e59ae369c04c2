"""The build: bundles the grammar, the puzzles and the manual, and compiles the hot modules."""

import os
import runpy
import shutil
import sys
import tempfile
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

# Each group becomes one library, so calls within it are inlined. The groups compile side by side.
GROUPS = {
    "kernel": ["kernel/*.py", "propagators/**/*.py"],
    "lowering": [
        "constraints/*.py",
        "lowering/*.py",
        "presolve/colour_classes.py",
        "presolve/tabu.py",
        "solving/enumeration.py",
        "solving/knowledge.py",
        "solving/outcome.py",
        "solving/solver.py",
        "solving/stalling.py",
    ],
    "grounding": [
        "language/candidates.py",
        "language/files.py",
        "language/grounder.py",
        "language/parsed.py",
        "language/grounding/*.py",
    ],
    "model": ["model/**/*.py"],
    "statespace": ["statespace/**/*.py"],
    "reasoning": ["reasoning/**/*.py", "language/writing/*.py"],
    "reading": ["language/syntax.py", "language/reading/*.py"],
    "states": ["language/states/*.py"],
    "minizinc": ["minizinc/*.py"],
}
# These work on machine words, and gain from the compiler's every effort. The other groups mostly
# call Python's runtime, and are as quick at -O1, which takes two thirds of the time.
HOT = ["kernel", "statespace"]
WARM = ["lowering"]  # keeps -O2, without which a small puzzle takes a tenth longer
INTERPRETED = [
    "**/__init__.py",
    "**/errors.py",
    "model/extras.py",
    "model/deadline.py",  # Python delivers Ctrl-C only while it runs bytecode
    "language/reading/tables.py",
    "language/**/yaml*.py",
    "minizinc/configuration.py",
    "minizinc/running.py",
    "reasoning/checking/announcements.py",
    "reasoning/checking/answers.py",
    "reasoning/checking/checker.py",
    "reasoning/explaining/explainer.py",
    "reasoning/generating/series.py",
    "statespace/functions.py",
]
TABLES = "csp_engine/language/reading/tables.py"
PACKAGE_DATA = {
    "csp_engine": ["py.typed"],
    "csp_engine.loading": ["starters/*"],
    "csp_engine.minizinc": ["library/*.mzn"],
    "csp_engine.pictures": ["*.html"],
    "csp_engine.playground": ["page/*"],
    "csp_engine.publishing": ["*.html", "*.js", "*.typ"],
}
BUNDLED = {"grammar": ["*.json", "*.lark"], "puzzles": ["*.csp", "*.yaml"]}

# Each flag is used if the compiler takes it. Looking for warnings would double its time.
FLAGS = ["-w", "-fno-semantic-interposition"]
COOL_FLAGS = ["-O1"]
HOT_FLAGS = [
    # Bounds checks make mypyc's smallest functions look too large to inline.
    "--param=max-inline-insns-auto=150",
    "--param=inline-unit-growth=80",
    "-flto=auto",  # shares one library's work among the cores
]
CACHE = os.environ.get("CSP_ENGINE_BUILD_CACHE")  # a folder, which `make` names


class BuildWithData(build_py):
    """Also writes the parser's tables, so that no run has to build them, and copies the manual."""

    def run(self):
        super().run()
        if not self.editable_mode:
            package = Path(self.build_lib, "csp_engine")
            runpy.run_path(TABLES)["write"](package / "grammar" / "tables.json")
            code = shutil.ignore_patterns("*.py", "__pycache__")
            shutil.copytree("docs", package / "docs", ignore=code, dirs_exist_ok=True)
            shutil.copy("README.md", package)


class BuildWithCache(build_ext):
    """Compiles only the libraries whose C or flags differ from those of the last build."""

    def build_extension(self, module):
        if not CACHE:
            return super().build_extension(module)
        built = Path(self.get_ext_fullpath(module.name))
        kept = Path(CACHE, module.name, self.fingerprint(module))
        if kept.exists():
            built.parent.mkdir(parents=True, exist_ok=True)
            return shutil.copy(kept, built)
        super().build_extension(module)
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir(parents=True)
        return os.replace(shutil.copy(built, kept.with_suffix(".part")), kept)

    def fingerprint(self, module):
        tools = [sys.version, version("mypy"), getattr(self.compiler, "compiler_so", None)]
        digest = sha256(repr([*tools, module.extra_compile_args]).encode())
        for source in sorted({*module.sources, *module.depends}):
            digest.update(Path(source).read_bytes())
        return digest.hexdigest()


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
    taken = {flag for flag in FLAGS + COOL_FLAGS + HOT_FLAGS if can_compile(scratch, [flag])}
    for module in modules:
        group = module.name.partition("native_")[2].removesuffix("__mypyc")
        extra = HOT_FLAGS if group in HOT else [] if group in WARM else COOL_FLAGS
        flags = [flag for flag in FLAGS + extra if flag in taken]
        module.extra_compile_args = [*module.extra_compile_args, *flags]
        module.extra_link_args = flags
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
        cmdclass={"build_py": BuildWithData, "build_ext": BuildWithCache},
        options={"build": {"build_base": folder}, "build_ext": {"parallel": os.cpu_count()}},
    )
