"""The solver configuration, by which MiniZinc finds this installation."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Final

from csp_engine.version import __version__

FILE_NAME: Final = "csp.msc"
_ID: Final = "org.csp-engine.csp"  # `--solver` accepts the last part


def user_folder() -> Path:
    """Where MiniZinc looks for a user's own solvers."""
    if sys.platform == "win32" and "APPDATA" in os.environ:
        return Path(os.environ["APPDATA"], "MiniZinc", "solvers")
    return Path(os.path.expanduser("~"), ".minizinc", "solvers")


def configuration() -> str:
    """It names this very Python, so that neither PATH nor the working folder matters."""
    # MiniZinc resolves links in a program's path, which would lead out of a virtual environment.
    launcher = [] if sys.platform == "win32" else ["/bin/sh", "-c", 'exec "$0" "$@"']
    settings = {
        "id": _ID,
        "name": "csp-engine",
        "description": "A constraint engine with a language for puzzles",
        "version": __version__,
        "executable": [*launcher, sys.executable, "-P", "-m", "csp_engine", "minizinc", "solve"],
        "mznlib": str(Path(__file__).absolute().with_name("library")),
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "supportsFzn": True,
        "needsSolns2Out": True,
    }
    return json.dumps(settings, indent=2, ensure_ascii=False)


def is_ours(path: Path) -> bool:
    """Whether a file is a configuration that some installation of this solver wrote."""
    try:
        settings = json.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return False
    return isinstance(settings, dict) and settings.get("id") == _ID
