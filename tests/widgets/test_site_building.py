"""What `cardgames site` refuses, and how it fetches Pyodide. tests/site has the site itself."""

import hashlib
import json

import pytest

import cardgames as cg
from tests.site.hosting import FileServer
from widgets.command import main
from widgets.site import runtime


def fake_pyodide(folder, python="3.14.2"):
    folder.mkdir()
    needs = {"numpy": [], "scipy": ["numpy"], "pandas": ["numpy", "pytz"], "pytz": []}
    packages = {}
    for name, depends in needs.items():
        (folder / f"{name}-1.whl").write_text(name)
        digest = hashlib.sha256(name.encode()).hexdigest()
        packages[name] = {"name": name, "file_name": f"{name}-1.whl", "sha256": digest, "depends": depends}
    (folder / runtime.LOCK).write_text(json.dumps({"info": {"python": python}, "packages": packages}))
    for name in (runtime.LOADER, runtime.GLUE, runtime.MACHINE, runtime.LIBRARY):
        (folder / name).touch()
    return folder


def test_it_refuses_a_folder_of_other_things_and_a_wrong_pyodide(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    old = fake_pyodide(tmp_path / "old", "3.13.2")
    for folder, pyodide, said in [
        (tmp_path, old, "holds something else"),
        (tmp_path / "new", tmp_path, "is not a copy of Pyodide"),
        (tmp_path / "new", old, "has Python 3.13"),
    ]:
        assert main(["site", str(folder), "--pyodide", str(pyodide)]) == 1
        assert said in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"
    assert not (tmp_path / "new").exists()


def test_pyodide_is_fetched_once_and_checked(tmp_path, monkeypatch):
    server = FileServer(source := fake_pyodide(tmp_path / "source"))
    monkeypatch.setattr(runtime, "DISTRIBUTION", f"{server.origin}/")
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda *_: tmp_path / "cache")
    (source / "pytz-1.whl").write_text("spoilt")
    with pytest.raises(cg.FileError, match=r"pytz-1\.whl arrived damaged"):
        runtime.Runtime.fetched()
    (source / "pytz-1.whl").write_text("pytz")
    runtime.Runtime.fetched()
    server.close()
    copy = runtime.Runtime.fetched()
    assert [wheel.read_text() for wheel in copy.wheels("pandas")] == ["numpy", "pytz", "pandas"]
    (copy.folder / "pytz-1.whl").unlink()
    assert copy.wheels("pandas") == []
    with pytest.raises(cg.FileError, match="cannot be fetched"):
        runtime.Runtime.fetched()
