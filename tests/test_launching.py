import subprocess
import sys

import pytest

import run


@pytest.mark.parametrize(
    ("version", "made_afresh"), [("{}.{}.0".format(*sys.version_info), []), ("3.1.9", [True])]
)
def test_an_environment_of_another_python_is_made_afresh(
    tmp_path, monkeypatch, version, made_afresh
):
    cleared = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "pyvenv.cfg")
    monkeypatch.setattr(run.venv, "create", lambda _, clear, **__: cleared.append(clear))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 0))
    run.install(with_test_tools=False)
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {version}\n")
    run.install(with_test_tools=False)
    assert cleared == [True, *made_afresh]
