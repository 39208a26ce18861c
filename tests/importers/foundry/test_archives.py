import os
import stat
import struct
import sys
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipInfo

import pytest
from openpyxl import Workbook

from tests.games.witcher.foundry.actors import actor, weapon
from tests.importers.foundry.gathering import gathered
from tests.importers.foundry.packs import files_in, stored_apart, write_json, write_manifest, write_pack, zipped
from tracker import limits
from tracker.errors import FileError
from tracker.importers import read_imports

TWO_ACTORS = {"ilse.json": actor("Ilse"), "jon.json": actor("Jon")}
DIRECTORY_ENTRY = b"PK\x01\x02"


def patched(data, offset, value):
    """The zip, with other bytes at an offset in the first entry of its directory."""
    at = data.index(DIRECTORY_ENTRY) + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize("prefix", ["", "release/dist/moor/", "moor\\"])
def test_a_module_is_found_at_any_depth(home, prefix):
    module = write_manifest(home / "moor", folk="Actor")
    write_pack(module / "packs/folk", stored_apart(actor(items=[weapon()]), "A"))
    members = files_in(module, prefix) | {"__MACOSX/._a.json": b"\0\5", f"{prefix}art/map.png": b"PNG"}
    found = gathered(write_json(home / "moor.zip", zipped(members)))

    assert found == gathered(module)
    assert (found.actors[0]["items"][0]["name"], found.notes, found.skipped) == ("Sabre", [], [])


def test_what_a_file_holds_tells_a_zip_from_a_workbook(home):
    book = Workbook()
    book.active.append(["Name", "REF"])
    book.active.append(["Ada", 7])
    book.save(home / "party.zip")
    plan = read_imports([home / "party.zip", write_json(home / "actors.xlsx", zipped(TWO_ACTORS))])
    assert [each.entry.title for each in plan.arrivals] == ["Ada", "Ilse", "Jon"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gives a pipe no such path")
def test_looking_for_a_zip_takes_nothing_from_a_pipe():
    reading, writing = os.pipe()
    with open(reading, "rb"):  # noqa: PTH123
        os.write(writing, b"Name,REF\nAda,7\n")
        os.close(writing)
        assert [each.entry.title for each in read_imports([Path(f"/dev/fd/{reading}")]).arrivals] == ["Ada"]


def test_a_folders_zips_are_read_only_if_it_has_nothing_else(home):
    write_json(home / "in/copy.zip", zipped(TWO_ACTORS))
    assert gathered(home / "in").names == ["Ilse", "Jon"]
    write_json(home / "in/ada.json", actor("Ada"))
    assert gathered(home / "in").names == ["Ada"]


def test_a_spreadsheet_in_a_zip_is_not_passed_over_in_silence(home):
    found = gathered(write_json(home / "a.zip", zipped(TWO_ACTORS | {"party.csv": b"Name\nAda"})))
    assert found.names == ["Ilse", "Jon"]
    assert found.skipped == ["party.csv: only Foundry's files are read from a zip. Unpack it to import this."]


def test_zips_may_nest_up_to_the_limit(home):
    data = zipped(TWO_ACTORS)
    for _ in range(limits.NESTED_ZIPS - 1):
        data = zipped({"inner.zip": data})
    assert gathered(write_json(home / "a.zip", data)).names == ["Ilse", "Jon"]
    with pytest.raises(FileError, match="past the limit of 3 zips"):
        gathered(write_json(home / "a.zip", zipped({"inner.zip": data})))


@pytest.mark.parametrize("name", ["../out.json", "a/../../out.json", "/out.json", "C:/out.json", "..\\out.json"])
def test_a_path_that_points_outside_is_refused(home, name):
    path = write_json(home / "in/a.zip", zipped(TWO_ACTORS | {name: actor("Out")}))
    with pytest.raises(FileError, match="points outside the zip"):
        gathered(path)
    assert list(files_in(home)) == ["in/a.zip"]


def test_a_link_is_not_followed(home):
    link = ZipInfo("ilse.json")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    target = write_json(home / "ilse.json", actor())
    with pytest.raises(FileError, match="is a link"):
        gathered(write_json(home / "a.zip", zipped({link: str(target).encode()})))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (zipped(TWO_ACTORS)[:-30], "a.zip: the zip is damaged or cut short"),
        (b"<html>Not found</html>", "a.zip: the zip is damaged"),
        (b"", "a.zip: the zip is damaged"),
        (zipped({"inner.zip": zipped(TWO_ACTORS)[:-30]}), "inner.zip: the zip is damaged"),
        (patched(zipped(TWO_ACTORS), 8, b"\1"), "has a password"),
        (zipped(TWO_ACTORS, ZIP_BZIP2), "compressed in a way that we do not read"),
        (patched(zipped(TWO_ACTORS), 24, struct.pack("<I", limits.IMPORT_BYTES + 1)), "past the limit of 300 MB"),
        (patched(zipped({"a.json": bytes(1_000_000)}), 24, struct.pack("<I", 10)), "the zip is damaged"),
    ],
    ids=["cut", "web page", "empty", "inner", "password", "bzip2", "huge", "larger than it says"],
)
def test_a_zip_that_cannot_be_read_says_why(home, data, complaint):
    with pytest.raises(FileError, match=complaint):
        gathered(write_json(home / "a.zip", data))


def test_an_inner_zip_counts_towards_the_size(home, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 1_000_000)
    inner = zipped({"a.json": b" " * 600_000})
    with pytest.raises(FileError, match=r"two\.zip: unpacked, that is past the limit of 1 MB"):
        gathered(write_json(home / "a.zip", zipped({"one.zip": inner, "two.zip": inner})))


def test_no_flipped_byte_loses_a_file_in_silence(home):
    whole = zipped({"a.json": weapon("Pike"), "b.json": weapon("Maul")})
    for at in range(len(whole)):
        try:
            found = gathered(write_json(home / "a.zip", whole[:at] + bytes([whole[at] ^ 64]) + whole[at + 1 :]))
        except FileError as error:
            assert "a.zip" in error.message
        else:
            assert found.names == ["Pike", "Maul"]
