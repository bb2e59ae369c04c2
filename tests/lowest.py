"""Prints requirements at the lowest versions that `pyproject.toml` allows, for `make test-lowest`.

They are exact, so a bound that cannot be met fails to install, where a resolver would raise it.
"""

import sys
import tomllib
from itertools import chain
from pathlib import Path

SETTINGS = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
PARTS = {
    "core": SETTINGS["build-system"]["requires"] + SETTINGS["project"]["dependencies"],
    "extras": chain(*SETTINGS["project"]["optional-dependencies"].values()),
}

if __name__ == "__main__":
    print("\n".join(PARTS[sys.argv[1]]).replace(">=", "=="))
