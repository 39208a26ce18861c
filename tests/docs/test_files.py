"""The manual's example files are put where it says, and used in play."""

import pytest

from tests.cli.shell import tracker
from tests.docs.manual import example_files
from tests.table import Table
from tracker.games import registry
from tracker.play.fights import open_fight
from tracker.storage.library.library import Library

FILES = example_files()
LIBRARY = {name.removeprefix("library/"): text for name, text in FILES.items() if name.startswith("library/")}


@pytest.fixture
def playing(write):
    def playing(*names):
        for name in names:
            write(f"library/{name}", LIBRARY[name])
        return Table(names[0].split("/")[0])

    return playing


@pytest.mark.parametrize("game", registry.game_ids())
def test_each_kind_has_an_example_and_all_load_together(write, game):
    for name, text in LIBRARY.items():
        write(f"library/{name}", text)
    library = Library(game)

    assert set(library.definitions) == {kind.KIND for kind in registry.ruleset(game).kinds}
    assert library.sheets
    assert library.problems == []
    assert "skipped" not in tracker("check").stdout


def test_the_character(playing):
    with playing("witcher/party.toml") as table:
        mira = table.play("add mira")["Mira"]

    assert (mira.side, mira.max_hp, mira.bases["swordsmanship"]) == ("party", 35, 8 + 7 - 1)  # the brigandine hinders
    assert (mira.sp["head"], mira.sp["torso"], mira.sp["left-leg"]) == (12, 12, 0)
    assert [weapon["id"] for weapon in mira.weapons] == ["arming-sword", "cleaver"]
    assert mira.wound("sprained-arm").stage == "treated"


def test_the_monster(playing):
    with playing("witcher/monsters.toml") as table:
        table.play("add 2 ice hound\ncreate Ada")
        table.play("attack icehound1 Ada attack=15 defense=14 location=2 damage=9 chance=25")
        table.play("hit icehound2 10 torso silver\neffect icehound2 freeze")

        assert (table["Ada"].hp, table["Ada"].effect_ids) == (25 - 9, {"freeze"})
        assert (table["Ice hound 2"].hp, table["Ice hound 2"].effect_ids) == (40 - (10 - 4), set())


def test_the_weapon_the_armor_and_the_bomb(playing):
    with playing("witcher/gear.toml") as table:
        table.play("create Ada staff-spear=4 weapons=boar-spear\ncreate Bo armor=bearskin-coat")
        table.play("attack Ada Bo attack.die=6 defense=15 location=2 damage=16 chance=50")  # 5 + 4 + 1 + 6 = 16

        assert (table["Bo"].hp, table["Bo"].effect_ids) == (25 - (16 - 6), {"bleed"})
        assert table.play("blast Ada stink-pot")["Ada"].effects == [{"id": "nausea", "rounds": 6}]


def test_the_effect_ticks_hinders_and_is_shaken_off(playing):
    with playing("witcher/frostbite.toml") as table:
        table.play("create Ada ref=8 init=10\neffect Ada frostbite\nstart")
        assert (table["Ada"].hp, table["Ada"].stats["ref"]) == (23, 6)

        table.play("shake Ada frostbite check=14\nnext")
        assert table["Ada"].hp == 21

        table.play("shake Ada frostbite check=15\nnext")
        assert (table["Ada"].hp, table["Ada"].stats["ref"], table["Ada"].effects) == (21, 8, [])


def test_the_spell(playing):
    with playing("witcher/spells.toml") as table:
        table.play("create Ada vigor=5\ncreate Bo sp=2")
        table.play("cast Ada ice-lance Bo attack=18 defense=12 damage=11 chance=50")

        assert table["Ada"].sta == 25 - 4
        assert (table["Bo"].hp, table["Bo"].effects) == (25 - (11 - 2), [{"id": "freeze", "rounds": 3}])


def test_the_critical_and_fumble_tables(playing):
    with playing("witcher/criticals.toml") as table:
        table.play("create Ada\ncreate Bo weapons=dagger\nhit Ada 5 simple crit=9 stun=1")
        assert (table["Ada"].wound_ids, table["Ada"].effect_ids) == (["deep-gash"], {"bleed"})
        assert (table["Ada"].hp, table["Ada"].stats["body"]) == (25 - 5 - 3, 4)

        table.play("attack Bo Ada attack.die=1,6 defense=15")
        assert table["Bo"].effect_ids == {"prone"}
    printed = tracker("crit", "simple").stdout.lower()
    assert "twisted knee" in printed
    assert "cracked ribs" not in printed


def test_the_other_kinds(playing):
    with playing("witcher/house.toml") as table:
        table.play("create Ada tactics=3\ncreate Bo hp=50\ncreate Cy class=fey weight=colossal")
        table.play("hit Bo 5 head\nhit Cy 10 torso\ndo Ada drop")
        assert (table["Bo"].hp, table["Cy"].hp) == (50 - 5 * 2, 25 - 10 // 2)
        assert (table["Ada"].bases["tactics"], table["Ada"].effect_ids) == (8, {"prone"})

        table.play("attack Cy Bo lunge fog duck attack=16 defense=15 location=2 damage=10")
        assert table["Bo"].sta == 25 - 15  # a punch, half as hard again


def test_the_trauma_table_and_its_monster(playing):
    with playing("argosa/frost.toml") as table:
        table.play("add frost wight\ncreate Ada hp=20")
        table.play("attack frostwight1 Ada attack.die=19 damage=5,2 trauma=3 luck=20 extra=4")

        assert (table["Frost wight 1"].hp, table["Frost wight 1"].ac) == (14, 13)
        assert (table["Ada"].hp, table["Ada"].wound("frozen-fingers").days) == (20 - 5 - 2, 4)
    assert "frozen fingers" in tracker("trauma", "frost", "4").stdout.lower()


def test_the_argosa_effect_and_class(playing):
    with playing("argosa/house.toml") as table:
        table.play("add brenna\neffect Brenna chilled\nstart")
        assert (table["Brenna"].max_hp, table["Brenna"].hp) == (12 + 2 * 2, 15)

        assert table.play("shake Brenna chilled check=12")["Brenna"].effects == []


def test_the_spreadsheet(write):
    tracker("import", write("party.csv", FILES["party.csv"]))

    with Table() as table:
        table.play("add Oda\nadd bridge guard")
        assert (table["Oda"].max_hp, table["Oda"].sp["head"], table["Oda"].sp["torso"]) == (30, 4, 10)
        assert table["Bridge guard 1"].weapons[0]["id"] == "cleaver"


def test_the_saved_fight(write):
    path = write("saves/typed.toml", FILES["saves/typed.toml"])

    with open_fight(path, seed=1) as session:
        assert session.store.notices == []
        session.run_line("next")
        assert {who.name: who.hp for who in session.fight.combatants} == {"Wren": 21 - 2}  # She is bleeding.
