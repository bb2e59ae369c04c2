import sys

import pytest

from csp_engine.plugins import registry


@pytest.fixture(autouse=True)
def with_nothing_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(registry._REGISTRY, "types", {})
    monkeypatch.setattr(registry._REGISTRY, "plugins", {})
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
