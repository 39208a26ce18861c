"""The TOML file as it is really saved, typed and broken."""

import codecs

import pytest

from tests.storage.saves.saved_fight import hp
from tracker.errors import FileError
from tracker.play.fights import open_fight
from tracker.storage.saves.fight_file import NewerFormat
from tracker.storage.saves.questions import BrokenFight

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big end": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").encode(),
    "number in quotes": lambda text: (
        text.replace("hp = 30", 'hp = " 30"').replace("format = 2", 'format = "2"').encode()
    ),
    "number with a point": lambda text: text.replace("hp = 30", "hp = 30.0").encode(),
    "capital keys": lambda text: text.replace("max_hp", "Max-HP").replace("combatants", "Combatants").encode(),
    "capital ids": lambda text: text.replace('"bleed"', '"Bleed"').replace('"witcher"', '"WITCHER"').encode(),
    "a name for an id": lambda text: text.replace('"ghoul-1"', '"Ghoul 1"').replace('"foe"', '"Foe"').encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("with_history", [True, False])
def test_however_it_was_saved_it_reads_the_same(saved, how, with_history):
    fight = saved.play('effect Wren bleed \n next \n set Wren notes="Zoë\'s sister"').fight
    saved.path.write_bytes(SAVED_AS[how](saved.text))
    if not with_history:
        saved.history.unlink()
    with saved.open() as session:
        assert (session.fight, session.store.notices) == (fight, [])


@pytest.mark.parametrize("with_history", [True, False])
def test_saved_in_a_code_page_it_opens_and_the_gm_is_told_once(saved, with_history):
    fight = saved.play('set Wren notes="Zoë\'s sister"').fight
    saved.path.write_bytes(saved.text.encode("cp1252"))
    if not with_history:
        saved.history.unlink()
    with saved.open() as session:
        (notice,) = session.store.notices
        assert session.fight == fight and "dusk.toml: read as the Western Windows code page (cp1252)" in notice
    with saved.open() as session:
        assert (session.fight, session.store.notices) == (fight, [])


def test_a_file_as_the_tracker_wrote_it_is_not_guessed_at(saved, monkeypatch):
    fight = saved.play("set Wren notes=Dvořák").fight
    monkeypatch.delattr("chardet.detect")
    with saved.open() as session:
        assert session.fight == fight


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("hp = 30", "hp = thirty", ["not valid TOML", 'text in "quotes"']),
        ('name = "Wren"', "name = “Wren”", ["straight quotes"]),
        ("hp = 30", 'hp = "thirty"', ["combatants[1].hp", 'expected a whole number, found "thirty"']),
        ("hp = 30", "hp = 7.5", ["expected a whole number"]),
        ("hp = 30", "hp = 99999999999", ["past the limit"]),
        ("max_hp = 30", "max_hp = 0", ["expected 1 or more"]),
        ("max_hp = 30", "maxhp = 30", ["unknown key", "Did you mean max_hp?"]),
        ('side = "party"', 'side = "praty"', ["expected party or foe", "Did you mean party?"]),
        ('name = "Ghoul 2"', 'name = "GHOUL-1"', ["combatants[3].name", "already a Ghoul 1"]),
        ('damage = "3d6+2"', 'damage = "3d+2"', ["combatants[2].weapons[2].damage", "such as 2d6+1"]),
        ('stage = "fresh"', 'stage = "frsh"', ["combatants[1].wounds[1].stage", "Did you mean fresh?"]),
        ('id = "bleed"', 'id = "bleeed"', ["Did you mean bleed?"]),
        ('id = "fractured-arm"', 'id = "fractured-amr"', ["Did you mean fractured-arm?"]),
        ('ruleset = "witcher"', 'ruleset = "wticher"', ["Did you mean witcher?"]),
        ('adrenaline = "on"', 'adrenalin = "on"', ["settings.adrenalin", "Did you mean adrenaline?"]),
        ("format = 2", "format = 0", ["expected 1 or more"]),
    ],
)
def test_a_broken_file_is_explained_and_left_untouched(saved, old, new, words):
    broken = saved.play("effect Wren bleed \n wound Wren fractured-arm left \n rule adrenaline=on").edit(old, new)
    with pytest.raises(BrokenFight) as refused:
        saved.open()
    for expected in (f"dusk.toml, line {saved.line_of(new)}:", *words):
        assert expected in str(refused.value)
    assert saved.text == broken


@pytest.mark.parametrize(
    "wreck", [b"", b"\0" * 4096, b"\x89PNG\r\n\x1a\n\0", b"[[combatants]]\nname = ", b"x" * 6_000_000], ids=len
)
def test_the_last_good_state_is_offered_and_the_wreck_is_kept(saved, wreck):
    fight = saved.play_and_die("damage Wren 5").fight
    saved.path.write_bytes(wreck)
    with pytest.raises(BrokenFight, match=r"dusk\.toml"):
        saved.open()
    saved.open(prefer="history").close()
    assert saved.fight == fight
    assert (saved.path.parent / "backups" / "dusk.toml").read_bytes() == wreck


def test_a_file_that_has_gone_missing_can_be_had_back_from_the_history(saved):
    fight = saved.fight
    saved.path.unlink()
    with pytest.raises(BrokenFight, match=r"dusk\.toml"):
        open_fight(saved.path)
    open_fight(saved.path, prefer="history").close()
    assert saved.fight == fight


def test_with_no_history_there_is_no_good_state_to_offer(saved):
    saved.history.unlink()
    saved.edit("hp = 30", "hp = thirty")
    with pytest.raises(FileError) as refused:
        saved.open(prefer="history")
    assert not isinstance(refused.value, BrokenFight)
    assert not saved.history.exists()


@pytest.mark.parametrize("prefer", ["", "history"])
def test_a_newer_format_is_refused_and_left_alone(saved, prefer):
    newer, history = saved.edit("format = 2", "format = 3\nweather = 'rain'"), saved.history.read_bytes()
    with pytest.raises(NewerFormat, match="format 3, and this tracker reads 2"):
        saved.open(prefer=prefer)
    assert (saved.text, saved.history.read_bytes()) == (newer, history)


def test_an_unknown_key_is_reported_and_kept_in_the_backup(saved):
    saved.edit('name = "Ghoul 2"', 'name = "Ghoul 2"\nnote = "limps"')
    line = saved.line_of("limps")
    with saved.open() as session:
        (notice,) = session.store.notices
    assert f"dusk.toml, line {line}: combatants[3].note: unknown key. Did you mean notes?" in notice
    assert "limps" in saved.backups[0]


def test_every_one_of_many_unknown_keys_is_at_least_counted(saved):
    saved.edit("hp = 30", "hp = 30\n" + "\n".join(f"mood{number} = 1" for number in range(50)))
    with saved.open() as session:
        assert (len(session.store.notices), hp(session.fight)["Wren"]) == (21, 30)
        assert "30 more unknown keys" in session.store.notices[-1]


def test_a_misspelled_acting_one_is_reported(saved):
    saved.edit('acting = "wren"', 'acting = "wern"')
    with saved.open() as session:
        assert 'nobody has the id "wern". Did you mean wren?' in session.store.notices[0]


def test_a_mistake_in_house_content_is_traced_to_its_line(saved):
    saved.path.write_text(saved.text + '\n[house.effects.hexed]\nrounds = "many"\n', encoding="utf-8")
    with pytest.raises(BrokenFight, match=rf"line {saved.line_of('many')}: house\.effects\.hexed\.rounds"):
        saved.open()
