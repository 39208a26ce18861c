import pytest

from tests.games.witcher.foundry.actors import actor, item, weapon
from tests.importers.foundry.gathering import gathered
from tests.importers.foundry.packs import (
    files_in,
    stored_apart,
    write_json,
    write_manifest,
    write_old_pack,
    write_pack,
    write_unpacked,
)
from tracker import limits
from tracker.errors import FileError
from tracker.importers import read_imports
from tracker.importers.foundry import documents
from tracker.rules.imported import FOLDERS

ILSE = actor(items=[weapon("Pike"), weapon("Maul")])
BOMB_FOLDERS = {
    "!folders!f": {"_id": "f", "name": "Arms", "type": "Item", "sorting": "a", "folder": None},
    "!folders!g": {"_id": "g", "name": "Bombs", "type": "Item", "sorting": "a", "folder": "f"},
}
BOMB = {"!items!b": weapon("Fizzer") | {"folder": "g"}}


@pytest.fixture
def module(home):
    module = write_manifest(home / "Data/modules/moor", folk="Actor", arms="Item", lore="JournalEntry")
    write_pack(module / "packs/folk", stored_apart(ILSE, "A"))
    write_pack(module / "packs/arms", BOMB | BOMB_FOLDERS)
    return module


def item_names(document):
    return [each["name"] for each in document["items"]]


def test_a_module_gives_its_actors_and_items_and_is_quiet_about_the_rest(module):
    write_json(module / "packs/lore/CURRENT", b"It is not even opened.")
    write_pack(module / "packs/unlisted", {"!items!u": weapon("Awl"), "!tables!t": {"name": "Loot"}})
    write_json(module / "lang/en.json", b'{"name": broken')
    write_json(module / "tsconfig.json", b"{ // a comment\n}")
    write_json(module / "package.json", {"name": "moor", "type": "module"})
    write_json(module / "deck.json", {"name": "Deck", "type": "deck", "system": {}, "cards": []})
    write_json(module / "pyproject.toml", b"[tool]")
    write_unpacked(module / "src/folk", stored_apart(actor("Ilse, as she was built"), "A"))
    found = gathered(module)

    assert (found.names, found.notes, found.skipped) == (["Fizzer", "Awl", "Ilse"], [], [])
    assert found.items[0][FOLDERS] == ["Arms", "Bombs"]
    assert gathered(module / "module.json") == gathered(module, module / "packs/arms") == found


def test_a_listed_pack_that_is_absent_is_only_noted(module):
    write_manifest(module, flok="Actor", arms="Item", maps="Scene")
    found = gathered(module)
    assert (found.names, found.skipped) == (["Fizzer", "Ilse"], [])
    assert found.notes == ["Listed in module.json, but not there: packs/flok."]


def test_a_broken_manifest_or_json_file_is_named_and_loses_no_pack(module):
    write_json(module / "module.json", b'{"name": ')
    write_json(module / "extra/jon.json", b'{"name": "Jon",\n')
    found = gathered(module)
    assert found.names == ["Fizzer", "Ilse"]
    assert [why.replace("\\", "/").split(": this is not valid JSON")[0] for why in found.skipped] == [
        "module.json: line 1",
        "extra/jon.json: line 2",
    ]


def test_a_spreadsheet_at_the_top_of_a_module_is_read_too(module):
    write_json(module / "party.csv", b"Name,REF\nAda,7")
    assert {"Ilse", "Ada"} <= {each.entry.title for each in read_imports([module]).arrivals}


@pytest.mark.parametrize("given", ["", "Data"])
def test_foundrys_own_folder_gives_its_worlds_first_and_no_other_game(home, module, given):
    world = write_json(home / "Data/worlds/ford/world.json", {"system": "TheWitcherTRPG"}).parent
    write_pack(world / "data/actors", stored_apart(actor("Jon"), "J"))
    write_pack(world / "data/items", {"!items!s": weapon("Sparkler") | {"folder": "w"}})
    write_pack(world / "data/folders", {"!folders!w": {"_id": "w", "name": "Fireworks"}})
    write_json(world / "data/messages/CURRENT", b"It is not even opened.")
    write_json(home / "Data/systems/caves/system.json", {"id": "caves"})
    write_pack(home / "Data/systems/caves/packs/spells", {"!items!s": item("Zap", "spell")})
    write_json(home / "Data/assets/walls.json", {"walls": []})
    write_json(home / "Config/options.json", {"port": 1})
    found = gathered(home / given)

    assert (found.names, found.skipped) == (["Sparkler", "Fizzer", "Jon", "Ilse"], [])
    assert found.items[0][FOLDERS] == ["Fireworks"]
    assert found.notes == ['What was made for another game is passed over: "caves".']


def test_a_linked_module_is_read_once(home, module, link):
    (home / "Other/worlds").mkdir(parents=True)
    (home / "Other/modules").mkdir()
    link(home / "Other/modules/moor", module)
    link(module / "again", module)
    assert gathered(home / "Other").names == ["Fizzer", "Ilse"]


def test_unpacked_json_is_joined_by_key_each_pack_for_itself(home):
    write_unpacked(home / "in/folk/_source", stored_apart(ILSE, "A") | BOMB | BOMB_FOLDERS | {"!journal!j": {}})
    write_unpacked(home / "in/later/_source", stored_apart(actor("Ilse the Old", items=[weapon("Cane")]), "A"))
    write_json(home / "in/new/Jon_J.json", actor("Jon", items=[weapon("Awl")]) | {"_key": "!actors!J"})
    found = gathered(home / "in")

    assert [item_names(each) for each in found.actors] == [["Pike", "Maul"], ["Cane"], ["Awl"]]
    assert ([each[FOLDERS] for each in found.items], found.skipped) == ([["Arms", "Bombs"]], [])


def test_parts_that_are_missing_are_not_passed_over_in_silence(home):
    records = stored_apart(ILSE | {"effects": [{"name": "Blessed"}]}, "A")
    del records["!actors.items!A.i998"], records["!actors.effects!A.e999"]
    found = gathered(write_unpacked(home / "in", records))
    assert found.actors[0]["items"][1] == "i998"  # The game's reader reports an item that is only an id.
    assert found.skipped == ['1 Active Effect of "Ilse", given only by id.']


def test_an_actors_item_that_is_given_alone_is_a_loose_item(home):
    assert gathered(write_unpacked(home / "in", {"!actors.items!A.I": weapon("Pike")})).names == ["Pike"]


def test_a_document_from_before_foundry_10_reads_as_a_later_one(home):
    def before_10(document):
        return {"data" if key == "system" else key: value for key, value in document.items()}

    effect = {"label": "Quick", "changes": [{"key": "data.stats.ref.max", "mode": 2, "value": "1"}]}
    old = before_10(actor(version=11, items=[before_10(weapon())], effects=[effect]))
    (found,) = gathered(write_old_pack(home / "folk.db", old)).actors

    assert (found["system"], found["items"]) == (actor(version=11)["system"], [weapon()])
    assert (found["effects"][0]["name"], found["effects"][0]["changes"][0]["key"]) == ("Quick", "system.stats.ref.max")


def test_loose_items_are_read_before_any_actor(home, module, monkeypatch):
    names = []
    entries_of = documents.entries_of
    monkeypatch.setattr(
        documents, "entries_of", lambda data, *rest: names.append(data["name"]) or entries_of(data, *rest)
    )
    paths = [write_json(home / "jon.json", actor("Jon")), module, write_json(home / "awl.json", weapon("Awl"))]
    read_imports(paths)

    assert names == ["Fizzer", "Awl", "Jon", "Ilse"]


def test_the_bar_only_rises_and_moves_while_a_pack_is_opened(home, monkeypatch):
    pack = write_pack(home / "arms", {f"!items!{number}": weapon(f"Awl {number}") for number in range(9)})
    calls = []
    entries_of = documents.entries_of
    monkeypatch.setattr(documents, "entries_of", lambda *given: calls.append("read") or entries_of(*given))
    read_imports([pack], progress=lambda done, total: calls.append(done / total))
    fractions = [each for each in calls if each != "read"]

    assert calls.index("read") > 9
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)


def test_one_damaged_pack_ends_the_import_and_changes_nothing(home, module):
    (module / "packs/arms/000001.ldb").unlink()
    jon = write_json(home / "jon.json", actor("Jon"))
    before = files_in(home)
    with pytest.raises(FileError, match=r"moor.packs.arms: the pack is damaged"):
        read_imports([jon, module]).apply()
    assert files_in(home) == before


def test_a_module_with_nothing_for_us_says_so(home):
    with pytest.raises(FileError, match="holds no Foundry actor or item"):
        read_imports([write_manifest(home / "music")])


@pytest.mark.parametrize(
    ("limit", "what"),
    [("IMPORT_FILES", "files"), ("IMPORT_RECORDS", "records"), ("IMPORT_DOCUMENTS", "actors and items")],
)
def test_each_limit_is_named(module, monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(FileError, match=f"past the limit of 1 {what}"):
        gathered(module)
