"""Many instances of one puzzle, in order: here, or on an executor."""

from __future__ import annotations

import os
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from csp_engine.api import frames
from csp_engine.api.loading import converted
from csp_engine.api.model import Model, model_of
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import WorkerError

if TYPE_CHECKING:
    from csp_engine.parallel.executors import AnyExecutor as Executor


def each(
    puzzle: str | os.PathLike[str],
    instances: Iterable[Mapping[str, object]],
    function: Callable[[Model], Any] = Model.solve,
    *,
    executor: Executor | None = None,
) -> Iterator[Any]:
    """`function` of the model of each mapping of params, in order. Other keys are ignored."""
    file = PuzzleFile.named(puzzle)
    params = _params_of(file, instances)
    if executor is None:
        return (function(model_of(file.session(own))) for own in params)
    from csp_engine.parallel.ordering import mapped

    return mapped(executor, _Applying(file, function), params, Deadline(), "instance")


def _params_of(file: PuzzleFile, instances: Any) -> Iterator[dict[str, object]]:
    told: set[str | None] = {None}
    for row in frames.contents(instances) if hasattr(instances, "columns") else instances:
        if (slip := file.misnamed(list(row.keys()))) not in told:
            told.add(slip)
            warnings.warn(str(slip), stacklevel=3)
        yield converted({key: value for key, value in row.items() if key in file.params})


class _Applying:
    def __init__(self, file: PuzzleFile, function: Callable[[Model], Any]) -> None:
        from csp_engine.plugins.shipping import pack_code

        self._file = file
        try:
            self._code = pack_code(function)
        except Exception as error:
            hint = "define it at the top of a module"
            message = f"the function cannot be sent to the workers: {error}"
            raise WorkerError(message, None, hint) from None

    @cached_property
    def _function(self) -> Any:
        return pickle.loads(self._code)

    def __call__(self, params: Mapping[str, object], _: Deadline) -> object:
        return self._function(model_of(self._file.session(params)))
