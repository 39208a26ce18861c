import os

import pytest

from tests.cli.shell import tracker
from tests.table import Table, seen_in
from tracker.play.fights import open_fight
from tracker.storage.disk import places
from tracker.storage.library.library import Library

FROST = '[effects.frost]\ntick = "{}"\n'


def reopened(name="test"):
    return open_fight(places.fight_path(name))


@pytest.mark.parametrize("id", ["ghoul", "Ghoul", '"G houl"'])
def test_a_sheet_wins_over_the_shipped_one_however_it_is_spelled(write, id):
    write("library/mine.toml", f'[sheets.{id}]\nname = "Ghoul"\nhp = 99')
    with Table() as table:
        assert table.play("add ghoul")["Ghoul 1"].hp == 99


def test_a_replaced_row_takes_the_rolls_that_it_claims(write):
    write("library/mine.toml", '[wounds.cracked-jaw]\nlevel = "simple"\nrolls = [11, 12]\npart = "head"')
    with Table() as table:
        assert table.play("create Ada hp=60\nhit Ada 1 simple crit=11 stun=1")["Ada"].wound_ids == ["cracked-jaw"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[effects.frost", "not valid TOML"),
        ("format = 2", "newer version"),
        ('ruleset = "chess"', "not a game"),
        ("[efects.frost]", "Did you mean effects?"),
        ("[monsters.imp]", "go under [sheets.its-name]"),
        ("effects = 3", "expected a table"),
        ('[effects.frost]\ntik = "2"', "line 2: effects.frost.tik: unknown key. Did you mean tick?"),
        ('[effects.frost]\ntick = "lots"', "not a number or dice"),
        ("[effects.frost]\nmodifiers = { reff = -1 }", "Did you mean ref?"),
        ('[effects.frost]\nending = { skill = "endurence" }', "Did you mean endurance?"),
        ("[weapons.saw]\nchances = { bleeed = 10 }", "Did you mean bleed?"),
        ('[wounds.nick]\nlevel = "slight"\npart = "arm"', '"slight" among the levels'),
        ('[sheets.imp]\nhp = 5\nref = "quick"', "line 3: sheets.imp: ref: expected a whole number"),
        ('[fumbles.slip]\ntable = ""\nrolls = [1]', "line 2: fumbles.slip.table: it must not be empty"),
        ("[sheets.imp]\ndoge = 3", "Did you mean dodge?"),
        ("[sheets.imp]\nref = 3\nREF = 4", "given twice"),
        ("[sheets.imp]\nname = [1]", "expected text"),
        ("\0\1\2", "not a text file"),
    ],
)
def test_a_mistake_is_named_by_check_and_on_loading_and_stops_nothing(write, text, complaint):
    write("library/witcher/bad.toml", text)
    write("library/witcher/good.toml", FROST.replace("frost", "rime").format(1))

    assert complaint in tracker("check", status=1).stdout
    played = tracker("run", "dusk", lines="add ghoul\neffect ghoul1 rime")
    assert complaint in played.stderr
    assert "bad.toml" in played.stderr


def test_what_names_a_faulty_entry_is_left_out_too_and_the_rest_of_the_file_is_used(write):
    text = "[effects.frost]\nmodifiers = { x = 1 }\n[weapons.icicle]\nchances = { frost = 50 }\n[effects.rime]"
    write("library/mine.toml", text)
    library = Library("witcher")

    assert library.definitions == {"effects": {"rime": {}}}
    assert len(library.problems) == 2


def test_a_sheet_keeps_its_good_weapons(write):
    write("library/mine.toml", '[sheets.imp]\nweapons = ["daggr", "mace"]')
    with Table() as table:
        assert [weapon["id"] for weapon in table.play("add imp")["Imp 1"].weapons] == ["mace"]
        assert "Did you mean dagger?" in table.session.library.problems[0]


def test_entries_as_people_write_them(write):
    write("library/Mine.TOML", '[[Sheets]]\nName = "Ada"\nSide = "PC"\nHP = 30.0\n[Effects.a]\n[effects.b]', "utf-16")
    with Table() as table:
        table.play("add ada\neffect Ada a\neffect Ada b")
        assert (table["Ada"].side, table["Ada"].hp, table["Ada"].effect_ids) == ("party", 30, {"a", "b"})


def test_a_file_is_for_the_game_of_its_folder_its_word_or_its_keys(write):
    write("library/argosa/a.toml", "[sheets.by-folder]\nhp = 5")
    write("library/b.toml", 'ruleset = "Argosa"\n[sheets.by-word]\nhp = 5')
    write("library/c.toml", "[sheets.by-keys]\nac = 12")
    write("library/d.toml", "[sheets.in-doubt]\nhp = 5")

    assert set(Library("argosa").sheets) == {"by-folder", "by-word", "by-keys"}
    assert set(Library("witcher").sheets) == {"in-doubt"}


def test_of_two_namesakes_the_one_not_used_is_reported(write):
    write("library/a.toml", "[sheets.imp]\nhp = 1")
    write("library/b.toml", "[sheets.imp]\nhp = 2")
    library = Library("witcher")

    assert library.sheets["imp"]["hp"] == 2
    assert "a.toml, line 1: sheets.imp: not used, since b.toml" in library.problems[0]


def test_what_is_no_file_cannot_hang_the_library(home, write, link):
    write("library/mine.toml", "[sheets.imp]")
    link(home / "library/gone.toml", home / "nowhere")
    link(home / "library/loop", home / "library")
    has_pipes = hasattr(os, "mkfifo")  # Windows keeps no pipes in folders.
    if has_pipes:
        os.mkfifo(home / "library/pipe.toml")
    library = Library("witcher")

    assert list(library.sheets) == ["imp"]
    assert len(library.problems) == (2 if has_pipes else 1)


@pytest.mark.parametrize("name", ["../../Up", "CON", "a/b: c?", ".hidden", "Ж" * 80, "[b]Bold"])
def test_any_name_is_saved_inside_the_library_and_read_back(home, name):
    path = Library("witcher").save_sheet({"name": name, "hp": 7})

    assert path.parent == home / "library/witcher/sheets"
    assert list(Library("witcher").sheets.values()) == [{"name": name, "hp": 7}]


def test_saving_leaves_a_hand_written_file_alone_and_wins_over_it(write):
    path = write("library/party.toml", "# ours\n[sheets.ada]\nhp = 1\n[sheets.bo]\nhp = 2")
    Library("witcher").save_sheet({"name": "ADA", "hp": 3})
    library = Library("witcher")

    assert path.read_text().startswith("# ours")
    assert {id: sheet["hp"] for id, sheet in library.sheets.items()} == {"ada": 3, "bo": 2}
    assert library.problems == []


def test_the_index_follows_an_edit_and_survives_damage(home, write):
    for number in range(25):
        write(f"library/witcher/sheets/imp{number}.toml", f"[sheets.imp{number}]\nhp = 5")
    assert len(Library("witcher").sheets) == 25
    index = home / "library/.witcher-sheets.index"
    assert index.exists()

    write("library/witcher/sheets/imp3.toml", "[sheets.imp3]\nhp = 6")
    write("library/witcher/sheets/imp4.toml", "[sheets.imp4]\nhq = 5")
    for damage in (index.read_text(), "{", "[1]", '{"version": 1}'):
        index.write_text(damage)
        library = Library("witcher")
        assert (library.sheets["imp3"]["hp"], len(library.sheets), len(library.problems)) == (6, 24, 1)


def test_a_saved_fight_changes_only_when_the_update_is_accepted(write):
    write("library/mine.toml", FROST.format(1))
    with Table() as table:
        table.play("create Ada init=1\neffect Ada frost\nstart")
    write("library/mine.toml", FROST.format(5))

    with reopened() as session:
        assert session.library_updates() == ["frost"]
        session.run_line("next")
        assert seen_in(session, "Ada").hp == 25 - 1 - 1

        session.run_line("update")
        session.run_line("next")
        assert seen_in(session, "Ada").hp == 23 - 5
        assert session.library_updates() == []

        for line in ("undo", "undo", "next"):
            session.run_line(line)
        assert seen_in(session, "Ada").hp == 23 - 1


def test_a_new_effect_is_there_at_once_but_a_changed_rule_or_a_new_row_waits(write):
    with Table() as table:
        table.play("create Ada init=1 hp=60\neffect Ada bleed")
    rows = '[effects.bleed]\ntick = "9"\n[wounds.nick]\nlevel = "simple"\nrolls = [9]\npart = "torso"\n'
    write("library/mine.toml", rows + FROST.format(1))

    with reopened() as session:
        for line in ("effect Ada frost", "start", "hit Ada 1 simple crit=9 stun=1"):
            session.run_line(line)
        assert (seen_in(session, "Ada").hp, seen_in(session, "Ada").wound_ids) == (60 - 2 - 1 - 4, ["cracked-ribs"])
        assert sorted(session.library_updates()) == ["bleed", "nick"]


def test_a_fight_carries_what_it_uses_and_what_that_names(home, write):
    rime = '[effects.r1]\nname = "Rime"\ntick = "3"\n[effects.unused]\n'
    path = write("library/mine.toml", rime + '[effects.frost]\nafterwards = [{ effect = "rime" }]')
    with Table() as table:
        table.play("create Ada init=1\neffect Ada frost")
    path.unlink()
    (home / "saves/test.history").unlink()

    with reopened() as session:
        session.run_line("clear Ada frost")
        session.run_line("start")
        assert seen_in(session, "Ada").hp == 25 - 3
        assert set(session.fight.house["effects"]) == {"frost", "r1"}


@pytest.mark.parametrize("copy", ["wren (conflicted copy).toml", "wren 2.toml", "a copy of wren.toml"])
def test_beside_a_copy_of_it_the_file_of_a_sheets_own_name_wins_with_a_warning(table, home, copy):
    table.play("create Wren hp=30 \n keep Wren")
    own = home / "library" / "witcher" / "sheets" / "wren.toml"
    stale = own.read_text(encoding="utf-8").replace("30", "11")
    own.with_name(copy).write_text(stale, encoding="utf-8")
    library = Library("witcher")
    assert int(library.sheets["wren"]["hp"]) == 30
    assert [copy in problem and "wren.toml has it too" in problem for problem in library.problems] == [True]
    table.play("set Wren max_hp=44 \n keep Wren replace")
    assert ("44" in own.read_text(encoding="utf-8"), own.with_name(copy).read_text(encoding="utf-8")) == (True, stale)


@pytest.fixture
def indexed(home, write):
    """A library that is large enough to be indexed, in which a sheet names a spell."""
    for number in range(25):
        write(f"library/witcher/spells/hum{number}.toml", f"[spells.hum{number}]\nsta = 1")
    write("library/witcher/sheets/imp.toml", '[sheets.imp]\nspells = ["hum3"]')
    assert Library("witcher").sheets["imp"]["spells"] == ["hum3"]
    return home / "library/witcher/spells/hum3.toml"


def test_an_unchanged_library_is_not_tried_again_and_still_tells_its_problems(indexed, write, monkeypatch):
    write("library/witcher/bad.toml", "[effects.frost]\nmodifiers = { reff = -1 }\n[sheets.bad]\nhq = 1")
    first = Library("witcher")
    expected = (first.sheets, first.definitions, first.problems)
    monkeypatch.setattr("tracker.storage.library.library.Catalog", None)
    again = Library("witcher")

    assert (again.sheets, again.definitions, again.problems) == expected
    assert len(again.problems) == 2


def test_an_edit_is_noticed_even_if_it_keeps_the_files_size_and_date(indexed):
    before = indexed.stat()
    indexed.write_bytes(indexed.read_bytes().replace(b"sta = 1", b"sta = 7"))
    os.utime(indexed, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert Library("witcher").definitions["spells"]["hum3"]["sta"] == 7


def test_a_sheet_is_tried_again_when_what_it_names_is_deleted(indexed):
    indexed.unlink()
    library = Library("witcher")
    assert library.sheets["imp"]["spells"] == []
    assert 'left out "hum3"' in library.problems[0]


def test_an_index_that_was_changed_is_not_believed(indexed, home):
    index = home / "library/.witcher-definitions.index"
    index.write_bytes(index.read_bytes().replace(b'"sta": 1', b'"sta": 9'))
    assert Library("witcher").definitions["spells"]["hum3"]["sta"] == 1
