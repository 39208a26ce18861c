import os

import pytest

from tests.storage.saves.saved_fight import SavedFight, hp, play
from tracker.errors import Refusal
from tracker.storage.disk import writing
from tracker.storage.saves.questions import BrokenFight, EditConflict

NEWCOMER = """
[[combatants]]
name = "Jaskier"
hp = 20
max_hp = 20
sta = 20
max_sta = 20
resolve = 30
max_resolve = 30
"""


def test_an_edit_made_while_closed_is_one_step_that_can_be_undone(saved):
    saved.edit("hp = 25", "hp = 9", saved.edit("hp = 30", "hp = 12  # fell off the cart"))
    with saved.open() as session:
        assert hp(session.fight) == {"Wren": 12, "Ghoul 1": 9, "Ghoul 2": 25}
        assert session.undo().message == "Undid: the hand edit"
    assert hp(saved.fight) == {"Wren": 30, "Ghoul 1": 25, "Ghoul 2": 25}
    assert "# fell off the cart" in saved.backups[0]


def test_a_reader_sees_an_edit_and_touches_nothing(saved):
    edited, history = saved.edit("hp = 30", "hp = 12"), saved.history.read_bytes()
    assert hp(saved.fight)["Wren"] == 12
    assert (saved.text, saved.history.read_bytes(), saved.backups) == (edited, history, [])


def test_a_comment_alone_is_no_step_but_is_backed_up(saved):
    saved.edit("hp = 30", "hp = 30 # tired")
    with saved.open() as session:
        assert next(session.actions()).line == "start"
    assert "# tired" in saved.backups[0]


def test_an_edit_made_while_open_is_noticed_and_our_own_writes_are_not(saved):
    with saved.open() as session:
        play(session, "damage Wren 1").store.save()
        assert not session.store.was_edited()
        saved.edit("hp = 29", "hp = 12")
        assert session.store.was_edited()
        session.store.take_up_edit()
        assert (hp(session.fight)["Wren"], session.store.was_edited()) == (12, False)


def test_an_edit_of_an_older_state_is_laid_over_the_later_actions(saved):
    in_the_editor = saved.text
    with saved.open() as session:
        play(session, "damage Ghoul 1 7 \n next \n add wolf init=1").store.save()
        saved.edit("hp = 30", "hp = 12", in_the_editor + NEWCOMER)
        session.store.take_up_edit()
    assert hp(saved.fight) == {"Wren": 12, "Ghoul 1": 18, "Ghoul 2": 25, "Wolf 1": 20, "Jaskier": 20}
    assert saved.fight.acting == "ghoul-1"


def test_an_editor_that_never_reloads_can_save_again_and_again(saved):
    with saved.open() as session:
        in_the_editor = saved.text
        for old, new, wren in (("hp = 30", "hp = 12", 12), ("hp = 12", "hp = 13", 13), ("hp = 13", "hp = 30", 30)):
            in_the_editor = saved.edit(old, new, in_the_editor)
            session.store.take_up_edit()
            assert hp(play(session, "damage Ghoul 1 1").fight)["Wren"] == wren
    assert hp(saved.fight)["Ghoul 1"] == 22


def test_an_edit_that_was_never_taken_up_survives_closing(saved):
    with saved.open() as session:
        edited = saved.edit("hp = 30", "hp = 12")
        session.run_line("damage Ghoul 1 7")
    assert saved.text == edited
    assert hp(saved.play("").fight) == {"Wren": 12, "Ghoul 1": 18, "Ghoul 2": 25}


def test_an_edit_saved_while_we_write_is_not_written_over(saved, monkeypatch):
    real = writing._write_all

    def slowly(descriptor, data):
        if data.startswith(b"#"):
            saved.edit("hp = 30", "hp = 12")
        real(descriptor, data)

    with saved.open() as session:
        session.run_line("damage Ghoul 1 7")
        monkeypatch.setattr(writing, "_write_all", slowly)
    assert hp(saved.fight) == {"Wren": 12, "Ghoul 1": 18, "Ghoul 2": 25}


def test_an_edit_that_keeps_the_files_size_and_time_is_not_written_over(saved):
    with saved.open() as session:
        assert not session.store.was_edited()
        before = saved.path.stat()
        saved.edit("hp = 30", "hp = 12")
        os.utime(saved.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        session.run_line("damage Ghoul 1 7")
    assert hp(saved.fight)["Wren"] == 12


@pytest.mark.parametrize(("prefer", "wren"), [("file", 12), ("history", 25)])
@pytest.mark.parametrize("while_open", [True, False])
def test_an_edit_that_clashes_with_later_actions_waits_for_the_gm(saved, prefer, wren, while_open):
    session = play(saved.open(), "damage Wren 5 \n damage Ghoul 1 7")
    edited = saved.edit("hp = 30", "hp = 12")
    if not while_open:
        session.close()
    settle = session.store.take_up_edit if while_open else lambda prefer="": saved.open(prefer=prefer).close()
    with pytest.raises(EditConflict, match="would override 1 later action"):
        settle()
    assert saved.text == edited
    settle(prefer)
    assert hp(saved.fight) == {"Wren": wren, "Ghoul 1": 18, "Ghoul 2": 25}
    assert saved.backups == [edited]
    session.close()


@pytest.mark.parametrize(
    ("later", "old", "new"),
    [
        ("remove Wren", "hp = 30", "hp = 12"),
        ("create Jaskier", 'name = "Wren"', 'name = "Jaskier"'),
        ("damage Ghoul 2 7", 'id = "ghoul-2"', 'id = "big-one"'),
    ],
)
def test_an_edit_that_cannot_be_merged_is_a_conflict_and_either_answer_leaves_a_sound_fight(saved, later, old, new):
    saved.play_and_die(later).edit(old, new)
    with pytest.raises(EditConflict):
        saved.open()
    saved.open(prefer="file").close()
    assert new in saved.text
    saved.play("next")


def test_preferring_the_history_does_not_drop_an_edit_that_is_in_no_doubt(saved):
    saved.edit("hp = 30", "hp = 12")
    with saved.open(prefer="history") as session:
        assert hp(session.fight)["Wren"] == 12


def test_an_older_file_of_ours_put_back_is_caught_up(saved):
    older = saved.text
    saved.play("damage Wren 5").path.write_text(older, encoding="utf-8")
    assert hp(saved.fight)["Wren"] == 25


def test_a_copied_block_gets_its_own_id_and_handle(saved):
    block = saved.text[saved.text.rindex("[[combatants]]") :]
    saved.path.write_text(saved.text + block.replace('name = "Ghoul 2"', 'name = "Old One"'), encoding="utf-8")
    assert hp(saved.play("damage old one 5").fight) == {"Wren": 30, "Ghoul 1": 25, "Ghoul 2": 25, "Old One": 20}


def test_deleting_the_acting_ones_block_leaves_the_turn_to_the_next(saved):
    head, _, *ghouls = saved.text.split("[[combatants]]")
    saved.path.write_text("[[combatants]]".join([head, *ghouls]), encoding="utf-8")
    assert (saved.play("next").fight.acting, saved.fight.round) == ("ghoul-1", 1)


def test_a_file_that_lost_its_revision_is_an_edit_of_the_last_one_written(saved):
    saved.play_and_die("damage Ghoul 1 7").edit("hp = 30", "hp = 12", saved.edit("revision = 3\n", ""))
    assert hp(saved.play("").fight) == {"Wren": 12, "Ghoul 1": 18, "Ghoul 2": 25}


def test_a_file_broken_while_open_is_left_alone_until_it_is_mended(saved):
    with saved.open() as session:
        broken = saved.edit("hp = 30", "hp = thirty")
        with pytest.raises(BrokenFight, match=f"line {saved.line_of('thirty')}"):
            session.store.take_up_edit()
        play(session, "damage Ghoul 1 7").store.save()
        assert saved.text == broken
        saved.edit("thirty", "13")
        session.store.take_up_edit()
    assert hp(saved.fight) == {"Wren": 13, "Ghoul 1": 18, "Ghoul 2": 25}


def test_copied_alone_it_opens_whole_with_its_house_content(saved, home, monkeypatch, tmp_path_factory):
    (home / "library").mkdir()
    (home / "library" / "mine.toml").write_text('[effects.hexed]\nname = "Hexed"\ntext = "Cats hiss."\n')
    fight, text = saved.play("effect Wren hexed").fight, saved.text
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path_factory.mktemp("laptop")))
    alone = SavedFight("dusk")
    alone.path.parent.mkdir()
    alone.path.write_bytes(text.encode())
    with alone.open() as session:
        assert (session.fight, session.store.notices) == (fight, [])
        with pytest.raises(Refusal, match="nothing to undo"):
            session.undo()
    assert hp(alone.play_and_die("effect Ghoul 1 hexed \n damage Wren 5").fight)["Wren"] == 25
    assert alone.backups == []


def test_a_file_played_on_elsewhere_and_brought_back_is_one_step(saved):
    laptop = SavedFight("laptop")
    laptop.path.write_text(saved.text, encoding="utf-8")
    saved.path.write_text(laptop.play("damage Wren 5 \n next").text, encoding="utf-8")
    assert saved.play("").fight == laptop.fight
    assert hp(saved.play("undo").fight)["Wren"] == 30
