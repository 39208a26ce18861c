import pytest

from tests.cli.shell import hit_points, shown, tracker


def test_new_never_writes_over_a_fight():
    tracker("run", "Old Bridge", lines="create Wren hp=30")
    assert "already a fight called Old Bridge" in tracker("new", "old-bridge", status=1).stderr
    assert hit_points("Old Bridge") == {"Wren": 30}


def test_new_from_brings_the_settings_and_the_party_as_it_ended():
    tracker("run", "dusk", lines="rule adrenaline=on\ncreate Wren hp=30\nadd ghoul\nstart\ndamage wren 4")
    tracker("new", "dawn", "--from", "dusk")
    dawn = shown("dawn")
    assert (hit_points("dawn"), dawn["round"], dawn["settings"]["adrenaline"]) == ({"Wren": 26}, 0, "on")


def test_new_from_a_fight_that_is_not_there_makes_nothing():
    assert "no fight called dusk" in tracker("new", "dawn", "--from", "dusk", status=1).stderr
    assert "no fights" in tracker("list").stdout


def test_a_fight_can_live_at_a_path_of_its_own(home):
    path = home / "campaign" / "one.toml"
    tracker("new", path)
    tracker("run", path, lines="create Wren hp=30")
    assert hit_points(path) == {"Wren": 30}


def test_show_marks_whose_turn_it_is_and_changes_nothing(home):
    tracker("run", "dusk", lines="create Wren hp=30 init=18\nadd ghoul init=9\neffect wren bleed\nstart")
    before = {path: path.read_bytes() for path in (home / "saves").iterdir()}
    heading, wren, ghoul = tracker("show", "dusk").stdout.splitlines()
    assert "round 1" in heading and "HP 25/25" in ghoul
    assert wren.startswith("> 18") and "HP 28/30" in wren and "bleed" in wren
    assert {path: path.read_bytes() for path in (home / "saves").iterdir()} == before


def test_show_offers_the_nearest_name():
    tracker("new", "dusk")
    assert "Did you mean dusk?" in tracker("show", "dsuk", status=1).stderr


def test_list_shows_every_fight_even_beside_a_broken_one(home):
    tracker("run", "dusk", lines="add 2 ghoul\nstart")
    (home / "saves" / "wreck.toml").write_text("= =")
    listing = tracker("list").stdout
    assert "round 1 · 2 combatants" in listing and "wreck  cannot be opened" in listing


@pytest.mark.parametrize("command", ["new", "run"])
def test_a_home_that_is_no_folder_is_reported(home, monkeypatch, command):
    (home / "file").touch()
    monkeypatch.setenv("TRACKER_HOME", str(home / "file"))
    assert "could not be saved" in tracker(command, "dusk", lines="add ghoul", status=1).stderr


@pytest.mark.parametrize(("word", "advice"), [("shwo", "Did you mean show?"), ("dusk", "tracker play FIGHT")])
def test_a_word_that_is_no_command_gets_advice(word, advice):
    assert advice in tracker(word, status=2).stderr
