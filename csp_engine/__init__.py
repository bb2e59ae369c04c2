"""A constraint engine with a language for puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Check",
    "Cited",
    "Domain",
    "Explanation",
    "Generated",
    "LimitError",
    "Model",
    "Propagator",
    "PuzzleError",
    "Result",
    "Solution",
    "Stats",
    "Step",
    "Term",
    "constraint",
    "distinct",
    "each",
    "fn",
    "load",
    "load_plugin",
    "loads",
    "state_puzzle",
]

if TYPE_CHECKING:
    from csp_engine.api.batches import each
    from csp_engine.api.checking import Check, Cited
    from csp_engine.api.custom.declaring import Propagator, constraint
    from csp_engine.api.custom.domains import Domain
    from csp_engine.api.custom.plugins import load_plugin
    from csp_engine.api.explaining import Explanation, Step
    from csp_engine.api.functions import distinct, fn
    from csp_engine.api.generating import Generated
    from csp_engine.api.loading import PuzzleError, load, loads
    from csp_engine.api.model import Model
    from csp_engine.api.results import LimitError, Result, Solution, Stats
    from csp_engine.api.states import state_puzzle
    from csp_engine.api.terms import Term
else:
    _HOMES = {
        "batches": ("each",),
        "checking": ("Check", "Cited"),
        "custom.declaring": ("Propagator", "constraint"),
        "custom.domains": ("Domain",),
        "explaining": ("Explanation", "Step"),
        "functions": ("distinct", "fn"),
        "generating": ("Generated",),
        "loading": ("PuzzleError", "load", "loads"),
        "model": ("Model",),
        "custom.plugins": ("load_plugin",),
        "results": ("LimitError", "Result", "Solution", "Stats"),
        "states": ("state_puzzle",),
        "terms": ("Term",),
    }

    # Found on first use, so that importing one layer does not import all those above it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = next(home for home, names in _HOMES.items() if name in names)
        value = getattr(import_module(f"csp_engine.api.{home}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
