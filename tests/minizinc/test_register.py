import json
import shutil
import site
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.minizinc.tools import BUILD_UNDER_TEST, command, minizinc, needs_minizinc, run


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))


def test_it_replaces_its_own_file_but_no_other_unasked(tmp_path):
    path, args = tmp_path / "csp.msc", ["register", "--dir", str(tmp_path)]
    path.write_text('{"id": "org.example.csp"}')
    refused = command(*args)
    assert (refused.exit_code, path.read_text()) == (2, '{"id": "org.example.csp"}')
    assert "--force" in refused.stderr
    assert command(*args, "--force").exit_code == command(*args).exit_code == 0
    assert Path(json.loads(path.read_text("utf-8"))["mznlib"], "redefinitions.mzn").is_file()


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    result = command("register", "--dir", str(tmp_path / "file" / "inside"))
    assert result.exit_code == 2
    assert "cannot make the folder" in result.stderr


@needs_minizinc
@pytest.mark.skipif(sys.platform == "win32", reason="its environments are laid out differently")
def test_from_a_virtual_environment_with_an_awkward_name_that_is_not_on_path(tmp_path):
    folder = tmp_path / "my $env é"
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    places = [BUILD_UNDER_TEST["PYTHONPATH"], *site.getsitepackages()]
    (packages / "places.pth").write_text("\n".join(places))
    env = {"HOME": str(tmp_path), "PATH": str(Path(shutil.which("minizinc")).parent)}
    run([folder / "bin" / "python", "-P", "-m", "csp_engine", "minizinc", "register"], env=env)
    model = "var 1..9: x; constraint x * x < 50; solve maximize x;"
    flags = ["-f", "-p", 2, "-r", 3, "-t", 90_000]
    assert minizinc(env, *flags, "-", text=model) == "x = 7;\n----------\n==========\n"
