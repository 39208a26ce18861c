import pytest

from tests.storage.saves.saved_fight import SavedFight, hp
from tracker.errors import FileError, TrackerError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.storage.saves.lock import Locked


def names():
    return sorted(map(places.fight_name, places.saved_fights()))


def test_a_renamed_fight_keeps_its_latest_actions_and_its_undo(saved):
    manage.rename(saved.play_and_die("damage Wren 4").path, "Dawn")
    assert (names(), hp(SavedFight("dawn").fight)["Wren"]) == (["Dawn"], 26)
    assert hp(SavedFight("dawn").play("undo").fight)["Wren"] == 30


@pytest.mark.wine_cannot("rename a file to other capitals")
def test_a_fight_can_be_renamed_to_other_capitals(saved):
    manage.rename(saved.path, "DUSK")
    assert (names(), SavedFight("dusk").play("undo").fight.round) == (["DUSK"], 0)


def test_a_copy_goes_its_own_way_even_from_an_open_fight(saved):
    with saved.open() as session:
        session.run_line("damage Wren 4")
        manage.copy(saved.path, "what if")
    assert (hp(SavedFight("what if").play("undo").fight)["Wren"], hp(saved.fight)["Wren"]) == (30, 26)


@pytest.mark.parametrize("act", [manage.rename, manage.copy])
def test_neither_writes_over_another_fight(saved, act):
    other = SavedFight("Dawn").play("create Storm hp=20")
    with pytest.raises(FileError, match="already a fight called Dawn"):
        act(saved.path, "dawn")
    assert hp(other.fight) == {"Storm": 20}


def test_a_deleted_fight_comes_back_beside_a_new_one_of_its_name(saved):
    fight, in_the_trash = saved.fight, manage.delete(saved.path)
    assert [path.name for path in places.saves().iterdir()] == ["trash"]
    saved.play("create Storm")
    manage.restore(in_the_trash)
    assert (names(), SavedFight("dusk 2").fight) == (["dusk", "dusk 2"], fight)
    assert SavedFight("dusk 2").play("undo").fight.round == 0


def test_an_open_fight_is_not_deleted(saved):
    with saved.open(), pytest.raises(Locked):
        manage.delete(saved.path)
    assert names() == ["dusk"]


def test_the_last_fight_is_the_one_noted_or_else_the_latest_played(saved):
    other = SavedFight("dawn").play("")
    manage.note_last_fight(saved.path)
    assert manage.last_fight() == saved.path
    manage.delete(saved.path)
    assert manage.last_fight() == other.path


@pytest.mark.parametrize(
    "name", ["../up", "/etc/fight", "..", ".hidden", "a\\b", "C:fight", "con", "50% off?", "~", "龍 🐉"]
)
def test_a_name_stays_in_the_saves_folder_and_reads_back_the_same(name):
    assert SavedFight(name).play("").path.resolve().parent == places.saves().resolve()
    assert names() == [name]


@pytest.mark.parametrize("name", ["", "  ", "x" * 81, "🐉" * 80])
def test_a_name_that_no_file_can_have_is_refused(name):
    with pytest.raises(TrackerError):
        places.fight_path(name)


def test_only_a_toml_path_leads_elsewhere(tmp_path):
    assert places.fight_path(str(tmp_path / "campaign" / "one.toml")) == tmp_path / "campaign" / "one.toml"
