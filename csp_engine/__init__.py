"""A constraint engine with a language for puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING

from csp_engine.version import __version__ as __version__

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
    "mark",
    "state_puzzle",
]

if TYPE_CHECKING:
    from csp_engine.api.batches import each
    from csp_engine.api.checking import Check
    from csp_engine.api.custom import Propagator, constraint
    from csp_engine.api.functions import distinct, fn
    from csp_engine.api.loading import load, loads
    from csp_engine.api.marks import mark
    from csp_engine.api.model import Model
    from csp_engine.api.results import Generated, Result, Solution
    from csp_engine.api.states import state_puzzle
    from csp_engine.api.terms import Term
    from csp_engine.model.errors import PuzzleError
    from csp_engine.plugins.domains import Domain
    from csp_engine.plugins.registry import load_plugin
    from csp_engine.reasoning.explaining.explainer import Explanation, Step
    from csp_engine.solving.citing import Cited
    from csp_engine.solving.limits import LimitError, Stats
else:
    _HOMES = {
        "api.batches": ("each",),
        "api.checking": ("Check",),
        "api.custom": ("Propagator", "constraint"),
        "api.functions": ("distinct", "fn"),
        "api.loading": ("load", "loads"),
        "api.marks": ("mark",),
        "api.model": ("Model",),
        "api.results": ("Generated", "Result", "Solution"),
        "api.states": ("state_puzzle",),
        "api.terms": ("Term",),
        "model.errors": ("PuzzleError",),
        "plugins.domains": ("Domain",),
        "plugins.registry": ("load_plugin",),
        "solving.citing": ("Cited",),
        "reasoning.explaining.explainer": ("Explanation", "Step"),
        "solving.limits": ("LimitError", "Stats"),
    }

    # Found on first use, so that importing one layer does not import all those above it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = next(home for home, names in _HOMES.items() if name in names)
        value = getattr(import_module(f"csp_engine.{home}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
