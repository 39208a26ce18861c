import errno
import json
import os
import signal
import sys

import pytest

from tests.cli.shell import hit_points, shown, started, tracker
from tracker.cli import scripts
from tracker.cli.group import tracker as group
from tracker.play.session import Session

SCRIPT = "# The bridge\ncreate Zoë hp=30 init=18\n\nadd 2 ghoul init=9\nstart\ndamage zoë 7\n"
ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGBREAK" if sys.platform == "win32" else "SIGHUP"]


def test_it_makes_the_fight_and_prints_the_log():
    assert "Round 1" in tracker("run", "bridge", lines=SCRIPT).stdout
    assert hit_points("Bridge") == {"Zoë": 23, "Ghoul 1": 25, "Ghoul 2": 25}


def test_with_json_it_prints_only_the_final_state():
    state = json.loads(tracker("run", "bridge", "--json", lines=SCRIPT).stdout)
    assert (state["name"], state["round"], state["turn"]) == ("bridge", 1, "Zoë")
    assert state == shown("bridge")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("piped", [True, False])
def test_a_script_from_notepad_reads_the_same(home, encoding, piped):
    data = SCRIPT.replace("\n", "\r\n").encode(encoding)
    (home / "script.txt").write_bytes(data)
    tracker("run", "bridge", "-" if piped else home / "script.txt", lines=data)
    assert hit_points("bridge")["Zoë"] == 23


def test_at_a_bad_line_it_stops_and_keeps_the_lines_before():
    result = tracker("run", "bridge", lines=f"{SCRIPT}damage zeo 1\ndamage zoë 1", status=1)
    assert 'line 7, "damage zeo 1": Nobody in this fight is called "zeo"' in result.stderr
    assert hit_points("bridge")["Zoë"] == 23


def test_a_seed_makes_the_dice_repeatable():
    logs = [tracker("run", name, "--seed", seed, lines="roll 20d100").stdout for name, seed in ("a1", "b1", "c2")]
    assert logs[0] == logs[1] != logs[2]


def test_a_missing_script_makes_no_fight(home):
    assert "nowhere.txt" in tracker("run", "bridge", home / "nowhere.txt", status=1).stderr
    assert "no fights" in tracker("list").stdout


def test_a_fight_keeps_its_game():
    tracker("new", "bridge")
    assert "bridge is a fight of" in tracker("run", "bridge", "--ruleset", "argosa", lines="", status=1).stderr


def test_a_broken_file_is_explained_with_the_way_back(home):
    tracker("run", "bridge", lines=SCRIPT)
    (home / "saves" / "bridge.toml").write_text("hp = ")
    assert "--prefer history" in tracker("run", "bridge", lines="next", status=1).stderr
    tracker("run", "bridge", "--prefer", "history", lines="damage zoë 1")
    assert hit_points("bridge")["Zoë"] == 22


def test_a_fault_of_ours_gives_the_line_and_no_traceback(monkeypatch):
    from click.testing import CliRunner

    monkeypatch.setattr(Session, "commit", lambda *_: 1 // 0)
    result = CliRunner().invoke(group, ["run", "bridge"], input="\nadd ghoul", catch_exceptions=False)
    assert result.exit_code == 1
    assert "line 2" in result.stderr and "tracker-faults.log" in result.stderr


@pytest.mark.parametrize("name", ENDING_SIGNALS)
def test_a_signal_while_it_waits_leaves_both_files_up_to_date(home, monkeypatch, name):
    number = getattr(signal, name)

    def lines(*_):
        yield "create Wren hp=17"
        signal.raise_signal(number)
        pytest.fail("it went on waiting")

    monkeypatch.setattr(scripts, "_script_lines", lines)
    usual = signal.signal(number, signal.SIG_DFL)  # The tests may have been started with it ignored.
    try:
        errors = tracker("run", "bridge", status=128 + number).stderr
    finally:
        signal.signal(number, usual)
    assert errors == "Error: Interrupted after line 1; the fight is saved up to there.\n"
    assert "hp = 17" in (home / "saves" / "bridge.toml").read_text(encoding="utf-8")


def test_a_signal_in_the_middle_of_a_line_lets_that_line_finish(monkeypatch):
    real = Session.commit
    monkeypatch.setattr(Session, "commit", lambda *args: signal.raise_signal(signal.SIGTERM) or real(*args))
    assert "after line 1" in tracker("run", "bridge", lines="add ghoul\nadd wolf", status=143).stderr
    assert hit_points("bridge") == {"Ghoul 1": 25}


def test_with_nobody_reading_its_log_it_still_plays_the_whole_script():
    with started("run", "bridge") as process:
        process.stdout.close()
        process.stdin.write(SCRIPT)
        process.stdin.close()
        assert (process.wait(20), process.stderr.read()) == (0, "")
    assert hit_points("bridge")["Zoë"] == 23


def test_when_the_disk_takes_no_more_it_stops_and_all_that_it_printed_is_saved(monkeypatch):
    real_write = os.write

    def write_while_there_is_room(descriptor, data):
        room = 5000 - os.fstat(descriptor).st_size
        if room <= 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_write(descriptor, data[:room])

    tracker("run", "bridge", lines="create Wren hp=900")
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", write_while_there_is_room)
        result = tracker("run", "bridge", lines="damage wren 1\n" * 100, status=1)
    assert result.stderr.endswith("bridge could not be saved: No space left on device.\n")
    assert 800 < hit_points("bridge")["Wren"] == 900 - result.stdout.count("→") < 900
