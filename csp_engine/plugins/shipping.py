"""How a user's constraint type reaches a worker, which may have none of the user's files."""

from __future__ import annotations

import copyreg
import pickle
import sys
import threading
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Final, cast

from csp_engine.model.errors import WorkerError
from csp_engine.model.expressions import Relation
from csp_engine.plugins import registry
from csp_engine.plugins.definitions import LIVING, Definition
from csp_engine.plugins.faults import users_fault

_LOCK: Final = threading.RLock()
_LEAVING: Final[list[Definition]] = []  # those whose functions are being pickled
_RUN: Final[dict[bytes, dict[str, Definition]]] = {}  # what each plugin's source defined here


@dataclass(frozen=True)
class Shipped:
    """A type, and the ways to make it again. It arrives as a `Definition`."""

    name: str
    token: bytes
    module: str
    file: tuple[str, bytes] | None  # a plugin's path and source
    code: bytes | None

    def unpack(self) -> Definition:
        with _LOCK:
            definition = LIVING.get(self.token) or self._made()
        if definition is None:
            raise WorkerError(
                f"the constraint `{self.name}` cannot be sent to the workers",
                None,
                "define it at the top of a file of its own, and load that as a plugin",
            )
        return definition

    def relation(self) -> Relation:
        return self._kept.relation

    @cached_property
    def _kept(self) -> Definition:
        return self.unpack()

    def _made(self) -> Definition | None:
        if self.file is not None:
            return _defined_by(*self.file).get(self.name)
        try:
            if self.code is not None:
                return Definition(self.name, *pickle.loads(self.code))
        except Exception:
            pass  # it may refer to what only its module can make
        try:
            import_module(self.module)
        except ImportError:
            return None
        found = registered().get(self.name)
        return found if found and _module_of(found) == self.module else None


def ship(definition: Definition) -> Shipped:
    module, file, code = _module_of(definition), None, None
    plugin = registry.plugin_of(definition.relation)
    path = getattr(sys.modules.get(plugin), "__file__", plugin) if plugin else None
    # A package needs its other files, so it must be installed on the workers.
    if path and Path(path).is_file() and not getattr(sys.modules.get(plugin), "__package__", ""):
        file = (path, Path(path).read_bytes()) if path.endswith(".py") or path == plugin else None
    if file is None:
        code = _code_of(definition)
    return Shipped(definition.name, definition.token, module, file, code)


def _reduced(definition: Definition) -> Any:
    with _LOCK:
        if definition not in _LEAVING:
            return Shipped.unpack, (ship(definition),)
    if hasattr(definition.meaning, "__self__"):
        return type(None), ()  # met again as an attribute of its `Propagator`
    raise pickle.PicklingError("it calls itself")


def registered() -> dict[str, Definition]:
    return {
        name: cast(Definition, each.definition) for name, each in registry.users_types().items()
    }


def _module_of(definition: Definition) -> str:
    module: str = getattr(definition.meaning, "__module__", None) or "__main__"
    return "__main__" if module == "__mp_main__" else module  # a spawned worker's name for it


def _code_of(definition: Definition) -> bytes | None:
    with _LOCK:
        _LEAVING.append(definition)
        try:
            return pack_code((definition.meaning, definition.prune))
        except Exception:
            return None
        finally:
            _LEAVING.pop()


def _defined_by(path: str, source: bytes) -> dict[str, Definition]:
    """Each source runs once. One that has been edited runs anew, as workers may live long."""
    digest = sha256(source).digest()
    if digest not in _RUN:
        folder = str(Path(path).parent)
        if Path(folder).is_dir() and folder not in sys.path:
            sys.path.append(folder)  # so that it can import its neighbours
        module = ModuleType(f"csp_plugin_{digest.hex()[:16]}")
        module.__file__ = path
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise users_fault(f"on a worker, the plugin `{path}`", error) from error
        _RUN[digest] = registered()  # with those of the modules that it imports
    return _RUN[digest]


def pack_code(function: object) -> bytes:
    """With cloudpickle, which Dask brings, even a lambda or a notebook's function can be sent."""
    if find_spec("cloudpickle") is None:
        return pickle.dumps(function)
    import cloudpickle  # type: ignore[import-untyped, import-not-found, unused-ignore]

    return bytes(cloudpickle.dumps(function))


copyreg.pickle(Definition, _reduced)
