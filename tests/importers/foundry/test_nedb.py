import pytest

from tests.games.witcher.foundry.actors import actor, item, weapon
from tests.importers.foundry.gathering import gathered
from tests.importers.foundry.packs import as_bytes, write_json, write_old_pack, write_pack
from tracker.errors import FileError
from tracker.rules.imported import FOLDERS


def line(id, name):
    return weapon(name) | {"_id": id}


def disguised_folder(id, name, **fields):
    return item("#[CF_tempEntity]", "armor") | {"_id": id, "flags": {"cf": {"id": id, "name": name} | fields}}


def test_the_last_line_for_an_id_wins(home):
    deletions = [{"$$deleted": True, "_id": id} for id in "bc"]
    lines = [
        line("a", "Old pike"),
        line("b", "Maul"),
        line("c", "Awl"),
        *deletions,
        line("a", "Pike"),
        line("c", "Adze"),
    ]
    assert gathered(write_old_pack(home / "arms.db", *lines, {"$$indexCreated": {}})).names == ["Pike", "Adze"]


def test_disguised_folders_are_folders(home):
    folders = [disguised_folder("f", "Arms"), disguised_folder("g", "Bombs", folderPath=["f"], contents=["a"])]
    (found,) = gathered(write_old_pack(home / "arms.db", line("a", "Fizzer"), *folders)).items
    assert found[FOLDERS] == ["Arms", "Bombs"]


def test_a_pack_saved_on_windows_reads_the_same(home):
    data = b"\xef\xbb\xbf" + as_bytes(line("a", "Пика\u2028")) + b"\r\n\r\n" + as_bytes(line("b", "Maul"))
    assert gathered(write_json(home / "arms.db", data)).names == ["Пика\u2028", "Maul"]


@pytest.mark.parametrize("bad", [b'{"name": "Ma', b"[]", b'{"name": "\xff"}', b"[" * 100_000], ids=range(4))
def test_a_bad_line_is_named(home, bad):
    with pytest.raises(FileError, match=r"arms\.db: the pack is damaged: line 2"):
        gathered(write_old_pack(home / "arms.db", line("a", "Pike"), bad))


def test_a_line_past_the_limit_is_refused(home):
    with pytest.raises(FileError, match="line 1 is past the limit of 10 MB"):
        gathered(write_old_pack(home / "arms.db", b"[" * 10_000_001))


@pytest.mark.parametrize("has_manifest", [True, False])
def test_both_forms_of_a_pack_are_read_once_as_the_newer(home, has_manifest):
    write_old_pack(home / "in/packs/arms.db", line("a", "Old pike"))
    write_pack(home / "in/packs/arms", {"!items!a": line("a", "Pike")})
    if has_manifest:
        write_json(home / "in/module.json", {"packs": [{"path": "./packs/Arms.db", "entity": "Item"}]})
    found = gathered(home / "in")
    assert (found.names, found.notes) == (["Pike"], [])


def test_another_programs_database_in_a_folder_is_passed_over(home):
    write_json(home / "in/Thumbs.db", b"\xd0\xcf\x11\xe0")
    write_json(home / "in/notes.db", b"SQLite format 3\0")
    write_old_pack(home / "in/folk.db", actor())
    found = gathered(home / "in")
    assert (found.names, found.notes, found.skipped) == (["Ilse"], [], [])
