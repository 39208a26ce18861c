import pytest

from tests.games.witcher.foundry.actors import actor, item
from tests.importers.foundry.gathering import gathered
from tests.importers.foundry.packs import snappy, stored_apart, varint, write_pack
from tracker import limits
from tracker.errors import FileError
from tracker.importers.foundry.checksums import checksum


def gear(name, **system):
    return item(name, "weapon", **system)


@pytest.fixture
def pack(home):
    return write_pack(
        home / "arms", {"!items!a": gear("Pike"), "!items!b": gear("Maul")}, logged={"!items!c": gear("Awl")}
    )


def test_the_checksum_is_crc32c_turned_by_15_bits_and_shifted():
    crc_of_digits = 0xE3069283
    assert checksum(b"123456789") == ((crc_of_digits >> 15 | crc_of_digits << 17) + 0xA282EAD8) % 2**32


def test_the_newest_record_of_a_key_counts_even_if_it_is_a_deletion(home):
    pack = write_pack(
        home / "arms",
        {"!items!a": gear("Old pike"), "!items!b": gear("Maul"), "!items!c": gear("Awl"), "!items!d": gear("Adze")},
        {"!items!a": gear("Pike"), "!items!b": None, "!items!d": None},
        logged={"!items!c": None, "!items!d": gear("Новое тесло", description="long " * 20_000)},
    )
    assert gathered(pack).names == ["Pike", "Новое тесло"]


def test_a_table_that_the_manifest_has_let_go_brings_nothing_back(home):
    pack = write_pack(home / "arms", {"!items!a": gear("Deleted")}, {"!items!b": gear("Maul")}, dropped=[1])
    assert gathered(pack).names == ["Maul"]


def test_an_actor_gets_its_items_and_their_effects_in_order(home):
    charm = item("Charm", "valuable", [{"name": "Luck"}, {"name": "Glow"}])
    ilse = actor(items=[gear("Pike"), charm], effects=[{"name": "Blessed"}])
    left_behind = {"!actors.items!gone.i1": gear("Orphan"), "!journal!j": b"not JSON, and not our business"}
    (found,) = (all_found := gathered(write_pack(home / "folk", stored_apart(ilse, "A") | left_behind))).actors

    assert all_found.items == []
    assert [each["name"] for each in found["items"]] == ["Pike", "Charm"]
    assert [each["name"] for each in found["items"][1]["effects"] + found["effects"]] == ["Luck", "Glow", "Blessed"]


def test_an_adventure_gives_its_actors_and_items(home):
    adventure = {"name": "The ford", "actors": [actor()], "items": [gear("Pike")], "scenes": [{"name": "Ford"}]}
    assert gathered(write_pack(home / "tale", {"!adventures!a": adventure})).names == ["Pike", "Ilse"]


def test_a_pack_is_not_changed_and_may_be_open_elsewhere(pack):
    def state():
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in [pack, *pack.iterdir()]}

    before = state()
    with (pack / "LOCK").open("ab"), (pack / "000050.log").open("ab"):
        assert gathered(pack).names == ["Pike", "Maul", "Awl"]
    assert state() == before


def test_a_pack_as_git_leaves_it_is_read(home):
    pack = write_pack(home / "arms", {"!items!a": gear("Pike")})
    (pack / "000050.log").unlink()
    (pack / "LOCK").unlink()
    (pack / "CURRENT").write_bytes(b"MANIFEST-000051\r\n")
    assert gathered(pack).names == ["Pike"]


def test_room_at_the_end_of_an_open_log_is_no_damage(pack):
    with (pack / "000050.log").open("ab") as log:
        log.write(bytes(40_000))
    assert gathered(pack).names == ["Pike", "Maul", "Awl"]


@pytest.mark.parametrize("name", ["000001.ldb", "MANIFEST-000051", "CURRENT"])
def test_a_missing_file_is_named(pack, name):
    (pack / name).unlink()
    with pytest.raises(FileError, match=f"arms: the pack is damaged: {name} is missing"):
        gathered(pack)


@pytest.mark.parametrize("name", ["000001.ldb", "000050.log", "MANIFEST-000051"])
def test_a_file_that_is_cut_short_is_named(pack, name):
    whole = (pack / name).read_bytes()
    for length in range(1, len(whole), 5):
        (pack / name).write_bytes(whole[:length])
        with pytest.raises(FileError, match=f"damaged: {name}"):
            gathered(pack)


@pytest.mark.parametrize("name", ["000001.ldb", "000050.log", "MANIFEST-000051", "CURRENT"])
def test_no_flipped_byte_is_misread(pack, name):
    whole, sound = (pack / name).read_bytes(), gathered(pack)
    for at in range(0, len(whole), 3):
        (pack / name).write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            assert gathered(pack) == sound  # A table has some bytes that nothing reads.
        except FileError as error:
            assert "arms: the pack is damaged" in error.message


def test_a_record_that_is_not_json_is_named(home):
    with pytest.raises(FileError, match='the record "!items!b" is not valid JSON'):
        gathered(write_pack(home / "arms", {"!items!a": gear("Pike"), "!items!b": b'{"name": '}))


@pytest.mark.parametrize(
    ("size", "blocks", "complaint"),
    [
        (limits.PACK_BLOCK_BYTES + 1, 1, "a record is past the limit of 10 MB"),
        (limits.PACK_BLOCK_BYTES, 31, "past the limit of 300 MB"),
        (5, 1, "the pack is damaged"),
    ],
)
def test_blocks_are_measured_before_they_are_unpacked(home, size, blocks, complaint):
    def with_that_size(data):
        return varint(size) + snappy(data).removeprefix(varint(len(data)))

    records = {f"!items!{number}": gear("Pike") for number in range(blocks)}
    with pytest.raises(FileError, match=complaint):
        gathered(write_pack(home / "arms", records, compress=with_that_size))
