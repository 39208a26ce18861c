"""The shell on Windows, and in odd surroundings anywhere."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tests.cli.shell import hit_points, started, tracker
from tracker.cli import interruptions, scripts

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def really(*args, lines="", **environment):
    with started(*args, env=os.environ | environment) as process:
        output, errors = process.communicate(lines, timeout=120)
    assert (process.returncode, errors) == (0, "")
    return output


@pytest.mark.parametrize("name", ["READM?.md", "~", "%OS%"])
def test_a_fights_name_is_not_expanded(name):
    assert really("new", name).startswith(f"Made {name}:")


def test_import_expands_wildcards_that_the_shell_left(home, write):
    write("a.csv", "Name,REF\nAda,5")
    write("b.csv", "Name,REF\nBo,6")
    assert "Added: Ada and Bo" in tracker("import", home / "*.csv").stdout


def test_an_import_is_finished_though_nobody_reads_its_report(home, write):
    with started("import", write("a.csv", "Name,REF\nAda,5")) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 0)
    assert (home / "library/witcher/sheets/ada.toml").is_file()


@pytest.mark.parametrize(("platform", "key"), [("win32", "Ctrl+Z and then Enter"), ("darwin", "Ctrl+D")])
def test_the_hint_names_the_key_that_ends_the_input(monkeypatch, platform, key):
    keyboard = io.StringIO("add ghoul\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(scripts, "sys", SimpleNamespace(platform=platform, stdin=keyboard))
    assert f"; {key} ends." in tracker("run", "bridge").stderr


def test_a_report_can_be_written_straight_to_a_file_but_never_over_a_save(home):
    tracker("run", "bridge", lines="create Łucja hp=30\ndamage łucja 4")
    assert tracker("report", "bridge", "--output", home / "notes.md").stdout == ""
    assert (home / "notes.md").read_text(encoding="utf-8") == tracker("report", "bridge").stdout
    assert "Łucja" in (home / "notes.md").read_text(encoding="utf-8")
    tracker("report", "bridge", "--output", home / "saves/bridge.toml", status=1)
    assert hit_points("bridge") == {"Łucja": 26}


def test_a_home_under_an_unknown_user_is_explained(monkeypatch, home):
    # Windows guesses at another user's folder, unless the present user's is not named after them.
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("TRACKER_HOME", "~no-such-user/x")
    assert 'TRACKER_HOME is "~no-such-user/x"' in tracker("list", status=1).stderr


def test_under_an_ascii_locale_accented_names_have_the_same_files_as_ever(home, write):
    really("import", write("drużyna.csv", "Name,Side,HP\nŁucja,party,31"), **ASCII_LOCALE)
    really("run", "Żółw", lines="add łucja", **ASCII_LOCALE)
    assert really("list", **ASCII_LOCALE).startswith("Żółw")
    assert hit_points("Żółw") == {"Łucja": 31}


def test_closing_a_windows_console_while_a_script_waits_brings_the_file_up_to_date(home, monkeypatch):
    handlers, files_when_the_handler_returned = [], []

    def lines(*_):
        yield "create Wren hp=17"
        with ThreadPoolExecutor(1) as windows:
            windows.submit(handlers[0]).result(timeout=60)
        files_when_the_handler_returned.append((home / "saves/bridge.toml").read_text(encoding="utf-8"))

    monkeypatch.setattr(interruptions, "on_console_close", lambda finish: nullcontext(handlers.append(finish)))
    monkeypatch.setattr(scripts, "_script_lines", lines)
    tracker("run", "bridge", status=143)
    assert "hp = 17" in files_when_the_handler_returned[0]
