import subprocess
import sys

import pytest

from scripts import prepare


@pytest.fixture
def steps(home, monkeypatch):
    """A .venv is there, and its Python cannot be run. Making a new one and running pip are only noted."""
    steps = []
    python = home / "python"
    python.touch()
    for name, path in {"VENV": home, "PYTHON": python, "STAMP": home / "installed"}.items():
        monkeypatch.setattr(prepare, name, path)
    real_call = subprocess.call

    def call(command, **options):
        return real_call(command, **options) if command[1] == "-c" else steps.append(command[2])

    monkeypatch.setattr(prepare.subprocess, "call", call)
    monkeypatch.setattr(prepare.venv, "create", lambda *_, **__: steps.append("venv"))
    monkeypatch.setattr(sys, "argv", ["prepare.py"])
    return steps


def test_a_venv_that_does_not_work_is_made_again(steps):
    assert (prepare.main(), steps) == (0, ["venv", "pip", "compileall"])


def test_a_venv_that_works_is_installed_into_once(steps, monkeypatch):
    monkeypatch.setattr(prepare, "venv_works", lambda: True)
    assert (prepare.main(), prepare.main(), steps) == (0, 0, ["pip", "compileall"])


def test_an_old_python_is_refused_before_it_makes_anything(steps, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 18))
        status = prepare.main()
    assert (status, steps, capsys.readouterr().err) == (1, [], "The tracker needs Python 3.11 or later.\n")
