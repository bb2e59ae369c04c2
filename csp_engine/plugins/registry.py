"""The registry of users' constraint types, and the loading of the modules that fill it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from csp_engine.constraints.registry import BUILT_IN
from csp_engine.constraints.registry import RESERVED as RESERVED_TYPES
from csp_engine.constraints.user_defined import UserType
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Relation
from csp_engine.model.functions.table import FUNCTIONS, RESERVED

ENTRY_POINTS: Final = "csp_engine.constraints"
_RESERVED: Final = RESERVED | RESERVED_TYPES


class _Registry:
    def __init__(self) -> None:
        self.types: dict[str, UserType] = {}
        self.plugins: dict[str, list[str]] = {}  # the names that each defined
        self.unclaimed: set[str] = set()  # built-in names that no installed plugin has
        self.origins: dict[UserType, str] = {}
        self.reads_entry_points = True


_REGISTRY: Final = _Registry()


def register(relation: UserType) -> None:
    """Let puzzles call a type. As in Python, a later definition replaces an earlier one."""
    name, hint = relation.name, 'give it another name, or pass `name="..."`'
    if name in _RESERVED:
        raise PuzzleError(f"`{name}` is built in, so no constraint may take its name", None, hint)
    if not (name.isidentifier() and _is_callable(name)):
        raise PuzzleError(f"a puzzle could not call a constraint named `{name}`", None, hint)
    _REGISTRY.types[name] = relation


def _is_callable(name: str) -> bool:
    """Whether the language reads this as a function's name, and not as one of its own words."""
    from csp_engine.language import syntax
    from csp_engine.language.reading.decoding import clean
    from csp_engine.language.reading.parser import parse_expression

    try:
        return isinstance(parse_expression(clean("<name>", f"{name}(1)")), syntax.Call)
    except PuzzleError:
        return False


class Relations(Mapping[str, Relation]):
    """The built-in types and users' own. Only a name that nothing else has reads entry points."""

    def __init__(
        self,
        deadline: Deadline | None = None,
        sent: Mapping[str, Callable[[], Relation]] | None = None,
    ) -> None:
        self._deadline = deadline
        self._sent = sent or {}  # by the process that this one works for

    def get(self, name: str, default: Any = None) -> Any:
        if name in _RESERVED:
            return BUILT_IN.get(name, default)
        if self._deadline is not None:
            self._deadline.check()  # on constants, the user's code runs at once
        if name in self._sent:
            return self._sent[name]()
        if name not in _REGISTRY.types and name not in _REGISTRY.unclaimed:
            _load_installed(name)
            if name in FUNCTIONS or name in BUILT_IN:
                _REGISTRY.unclaimed.add(name)
        return _REGISTRY.types.get(name) or BUILT_IN.get(name, default)

    def __getitem__(self, name: str) -> Relation:
        relation: Relation | None = self.get(name)
        if relation is None:
            raise KeyError(name)
        return relation

    def __iter__(self) -> Iterator[str]:
        return iter({**BUILT_IN, **_REGISTRY.types, **self._sent})

    def __len__(self) -> int:
        return sum(1 for _ in self)


def users_types() -> dict[str, UserType]:
    return dict(_REGISTRY.types)


def plugin_of(relation: UserType) -> str:
    """The file or module that defined a type, or "" if no plugin did."""
    return _REGISTRY.origins.get(relation, "")


def load_plugin(module_or_file: str | os.PathLike[str]) -> None:
    """Run a Python file or import a module, once, for the constraint types that it defines."""
    given = os.fspath(module_or_file)
    is_file = os.path.isfile(given)
    if not is_file and (given.endswith(".py") or not all(map(str.isidentifier, given.split(".")))):
        raise _not_found(given)
    _load(os.path.realpath(given) if is_file else given, given, is_file)


def _load(plugin: str, shown: str, is_file: bool) -> None:
    if plugin in _REGISTRY.plugins:
        return
    before = dict(_REGISTRY.types)
    try:
        _run_file(Path(plugin)) if is_file else import_module(plugin)
    except (Exception, SystemExit) as error:
        from csp_engine.plugins.faults import users_fault

        if isinstance(error, ModuleNotFoundError) and f"{plugin}.".startswith(f"{error.name}."):
            raise _not_found(shown) from None
        raise users_fault(f"the plugin `{shown}`", error) from error
    names = [name for name, each in _REGISTRY.types.items() if before.get(name) is not each]
    for other, taken in _REGISTRY.plugins.items():
        for name in names:
            if name in taken:
                _REGISTRY.types = before
                raise PuzzleError(f"the plugins `{other}` and `{shown}` both define `{name}`")
    _REGISTRY.plugins[plugin] = names
    _REGISTRY.origins |= {_REGISTRY.types[name]: plugin for name in names}


def _run_file(path: Path) -> None:
    """As a module, named as `import` would name it unless that would hide another."""
    from importlib.machinery import SourceFileLoader
    from importlib.util import find_spec, module_from_spec, spec_from_loader

    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # so that it can import its neighbours
    name = path.stem
    if name.isidentifier() and name != "__main__":
        found = find_spec(name)
        if found is not None and found.origin and os.path.realpath(found.origin) == str(path):
            import_module(name)
            return
    name = f"csp_plugin_{len(_REGISTRY.plugins)}"
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)


def ignore_installed() -> None:
    """From now on, only `load_plugin` runs a plugin."""
    _REGISTRY.reads_entry_points = False


def _load_installed(wanted: str) -> None:
    if not _REGISTRY.reads_entry_points:
        return
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda e: (e.name != wanted, e.name)):
        _load(entry.module, entry.module, False)
        if wanted in _REGISTRY.types:
            return


def _not_found(plugin: str) -> PuzzleError:
    hint = "give the path of a Python file, or the name of an installed module"
    if os.path.isfile(f"{plugin}.py"):
        hint = f"did you mean `{plugin}.py`?"
    return PuzzleError(f"there is no plugin `{plugin}`", None, hint)
