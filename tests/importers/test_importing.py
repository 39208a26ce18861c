"""`tracker import` and `tracker check`, whatever the kind of file."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.cli.shell import CHECKOUT, started, tracker
from tests.games.witcher.foundry.actors import actor, exported, weapon
from tests.table import Table
from tracker.importers import read_imports
from tracker.storage.library.library import Library

PARTY = 'Name,HP,Notes\nAda,{},"two\nlines"\nBo,20,'
on_posix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def hit_points():
    return {sheet["name"]: sheet["hp"] for sheet in Library("witcher").sheets.values()}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(home, old, new, name="ada"):
    path = home / f"library/witcher/sheets/{name}.toml"
    path.write_text(path.read_text().replace(old, new))
    return path


def on_a_terminal(*args, typed=""):
    master, slave = os.openpty()
    process = started(*args, stdin=slave, stdout=slave, stderr=slave, env=os.environ | {"TERM": "xterm"})
    os.close(slave)
    os.write(master, typed.encode())
    shown = b""
    with process, os.fdopen(master, "rb", buffering=0) as terminal:
        try:
            while chunk := terminal.read(4096):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    return shown.decode()


def test_importing_twice_changes_nothing(home, write):
    files = [write("party.csv", PARTY.format(30)), exported(home, actor(items=[weapon()]))]
    files.append(write("more.toml", "[effects.frost]\ntick = 2\n[sheets.imp]\nHP = 5\nnotes = 2024-01-02\nsp.head = 2"))
    assert "Added: Ada, Bo, Ilse, frost (effect) and Imp" in tracker("import", *files).stdout
    before = files_in(home / "library/witcher")

    assert "Unchanged: Ada, Bo, Ilse, frost (effect) and Imp" in tracker("import", *files).stdout
    assert files_in(home / "library/witcher") == before


def test_a_newer_export_updates_an_untouched_sheet(write):
    tracker("import", write("party.csv", PARTY.format(30)))
    assert "Updated: Ada" in tracker("import", write("party.csv", PARTY.format(35))).stdout
    assert hit_points() == {"Ada": 35, "Bo": 20}


@pytest.mark.parametrize("change", ["hp = 31", "hp = many", 'hp = "many"'])
def test_an_edited_sheet_is_replaced_only_on_request_even_if_the_edit_broke_it(home, write, change):
    party = write("party.csv", PARTY.format(30))
    tracker("import", party)
    path = edit(home, "hp = 30", change)

    said = tracker("import", party).stdout
    assert "Kept as you had it: Ada" in said and "--replace" in said
    assert change in path.read_text()
    assert len(list(path.parent.iterdir())) == 2

    assert "Replaced: Ada" in tracker("import", party, "--replace").stdout
    assert hit_points() == {"Ada": 30, "Bo": 20}
    assert change in path.with_name("ada.toml.bak").read_text()


def test_what_the_gm_wrote_or_kept_counts_as_edited(write, table):
    write("library/mine.toml", '[sheets.hero]\nname = "Ada"\nhp = 1\n[effects.frost]\ntick = "1"')
    table.play("create Bo hp=2\nkeep Bo")
    plan = read_imports([write("party.csv", PARTY.format(30)), write("new.toml", '[effects.frost]\ntick = "9"')])
    assert plan.conflicts == ["Ada", "Bo", "frost (effect)"]

    plan.apply(replace=["Ada", "frost (effect)"])
    assert hit_points() == {"Ada": 30, "Bo": 2}
    assert Library("witcher").definitions == {"effects": {"frost": {"tick": "9"}}}


def test_an_edit_made_while_the_plan_waits_is_kept(home, write):
    tracker("import", write("party.csv", PARTY.format(30)))
    plan = read_imports([write("party.csv", PARTY.format(35))])
    edit(home, "hp = 30", "hp = 31")
    plan.apply()
    assert hit_points()["Ada"] == 31


@on_posix
def test_on_a_terminal_it_asks(home, write):
    party = write("party.csv", PARTY.format(30))
    tracker("import", party)
    edit(home, "hp = 30", "hp = 31")
    edit(home, "hp = 20", "hp = 21", "bo")

    assert "Ada has been edited" in on_a_terminal("import", party, typed="\ny\n")
    assert hit_points() == {"Ada": 31, "Bo": 20}


@on_posix
def test_many_files_get_a_bar_on_a_terminal_only(home):
    for number in range(12):
        exported(home / "exports", actor(f"Guard {number}"), f"{number}.json")

    assert "100%" in on_a_terminal("check", home / "exports")
    piped = tracker("import", home / "exports")
    assert "\x1b" not in piped.output and piped.stderr == ""


def test_a_folder_gives_what_it_can_and_says_why_not_the_rest(home, write):
    exported(home / "in", actor("Ilse"), "a.json")
    exported(home / "in/deep", [actor("Jon"), actor("Chest", type="loot"), actor("Ilse"), actor("Jon", hp={"max": 50})])
    for name in ("in/portrait.png", "in/~$party.xlsx", "in/.git/x.json", "in/b.json"):
        write(name, "{")
    plan = read_imports([home / "in", home / "in/a.json", home / "missing.csv"])
    said = "\n".join(plan.lines())

    assert [each.entry.title for each in plan.arrivals] == ["Ilse", "Jon", "Jon (2)"]
    for reason in ("not valid JSON", '"Chest" is of type "loot"', "taken once", "this one is Jon (2)", "No such file"):
        assert reason in said
    assert said.endswith("Read 3 sheets from 4 files; 3 skipped.")


def test_a_sheet_may_name_what_comes_in_the_same_import(write):
    gear = write("z.toml", '[weapons.icicle]\ndamage = "1d6"\nchances = { frost = 100 }\n[effects.frost]')
    tracker("import", write("a.csv", "Name,Weapons\nAda,icicle"), gear)
    with Table() as table:
        table.play("add Ada\ncreate Bo\nattack Ada Bo attack=15 defense=14 location=2 damage=3")
        assert table["Bo"].effect_ids == {"frost"}


def test_check_says_the_same_and_writes_nothing(home, write):
    party = write("party.csv", PARTY.format("lots"))
    before = files_in(home)
    checked = tracker("check", party, status=1).stdout

    assert files_in(home) == before
    assert tracker("import", party).stdout.startswith(checked)


def test_nothing_usable_is_an_error_and_makes_no_library(home, write):
    (home / "empty").mkdir()
    said = tracker("import", write("a.toml", "title = 1"), home / "empty", status=1).stderr

    assert "nothing to import" in said and "a.toml" in said and "the folder has no" in said
    assert not (home / "library").exists()


def test_a_library_that_cannot_be_written_is_an_error(write):
    write("library", "a file in the way")
    assert "could not be written" in tracker("import", write("party.csv", PARTY.format(30)), status=1).stderr


def test_a_saved_fight_can_be_checked_but_not_imported(home):
    tracker("run", "dusk", lines="add 2 ghoul")
    path = home / "saves/dusk.toml"
    assert "2 combatants" in tracker("check", "dusk").stdout
    assert "saved fight" in tracker("import", path, status=1).stderr

    path.write_text(path.read_text().replace("\nhp = 25", '\nhp = "some"', 1))
    before = files_in(home)
    assert "expected a whole number" in tracker("check", path, status=1).stdout
    assert files_in(home) == before


def test_names_cannot_steer_the_terminal(write):
    said = tracker("import", write("party.csv", "Name,HP,\x1b[2J\n\x1b]0;x\x07Ada,5,1\nBo,\x1b[H,")).output
    assert "Ada" in said and "\x1b" not in said and "\x07" not in said


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_prints_a_set_up_that_calls_back(shell):
    assert f"_TRACKER_COMPLETE={shell}_complete" in tracker("completion", shell).stdout


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
def test_bash_completes_a_fight_whose_name_has_spaces(write):
    tracker("new", "Wren's last stand")
    launcher = write("tracker", f'#!/bin/sh\nexec "{sys.executable}" -m tracker "$@"\n')
    launcher.chmod(0o755)
    asking = f'COMP_WORDS=(tracker show wr); COMP_CWORD=2; _tracker_completion "{launcher}"; echo "${{COMPREPLY[@]}}"'
    script = tracker("completion", "bash").stdout + asking

    assert subprocess.check_output(["bash", "-c", script], cwd=CHECKOUT, text=True) == "Wren\\'s\\ last\\ stand\n"
