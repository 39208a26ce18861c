import pytest

from tests.games.witcher.items.cases import AMMUNITION, DEVICES, DOSES, HIT, POTIONS
from tracker.games.witcher.articles import articles
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.storage.library.shipped import layered_content

OILS = [
    "humanoid",
    "beast",
    "necrophage",
    "cursed-one",
    "relict",
    "vampire",
    "elementa",
    "specter",
    "hybrid",
    "draconid",
    "insectoid",
    "ogroid",
]


@pytest.fixture
def stage(table):
    return table.play("""
        create Geralt class=witcher init=20 hp=200 transmutation=1 weapons=arming-sword,long-bow
        create Foe side=foe init=10 hp=200 weapons=dagger
    """)


def check(table, case, before=""):
    table.play(f"{before}\n{case.lines}")
    assert case.said in table.said
    for path, expected in case.expected.items():
        name, *keys = path.split(".")
        value = table[name]
        for key in keys:
            value = value.effect_ids if key == "effects" else value[key]
        assert value == expected, path


def test_every_shipped_row_has_a_case():
    content = layered_content("witcher")

    assert set(content.all(Item)) == {*POTIONS, *DOSES, *DEVICES}
    assert set(content.all(Ammunition)) == set(AMMUNITION)
    transmutable = {id for id, item in content.all(Item).items() if item.transmuted}
    assert transmutable == {id for id, potion in POTIONS.items() if potion.transmuted}


@pytest.mark.parametrize("id", POTIONS)
def test_potion(stage, id):
    potion = POTIONS[id]
    geralt = stage.play(f"stock Geralt {id} 2\ndrink Geralt {id}")["Geralt"]

    assert (geralt.toxicity, geralt.stock[id]) == (potion.toxicity, 1)
    assert [each["rounds"] for each in geralt.effects] == ([potion.rounds] if potion.rounds else [])
    check(stage, potion.case)


@pytest.mark.parametrize("id", [id for id, potion in POTIONS.items() if potion.transmuted])
def test_a_transmuted_decoction_has_its_bonus_for_fifteen_minutes(stage, id):
    stage.play(f"use Geralt transmutation check=19\ndrink Geralt {id}")

    check(stage, POTIONS[id].transmuted)
    assert stage.play("wait minutes=14")["Geralt"].toxicity == 75
    assert stage.play("wait minutes=1")["Geralt"].effect_ids == set()


def test_a_failed_transmutation_leaves_a_plain_decoction(stage):
    stage.play("use Geralt transmutation check=18\ndrink Geralt wyvern-decoction")
    assert stage["Geralt"].effects == [{"id": "wyvern-decoction", "rounds": 600}]


@pytest.mark.parametrize("id", DOSES)
def test_dose(stage, id):
    check(stage, DOSES[id])


@pytest.mark.parametrize("id", DEVICES)
def test_bomb_or_trap(stage, id):
    device = DEVICES[id]
    stage.play(f"stock Geralt {id} 2\nblast Foe {id} by=Geralt")

    assert device.area in stage.said
    assert device.dice in stage.said
    assert stage["Geralt"].stock[id] == 1
    check(stage, device.case, before=f"undo\nblast Foe {id} {device.answers}")


@pytest.mark.parametrize("id", AMMUNITION)
def test_ammunition(stage, id):
    check(stage, AMMUNITION[id])


@pytest.mark.parametrize("kind", OILS)
def test_an_oil_adds_five_against_its_class_for_half_an_hour(stage, kind):
    stage.play(f"set Foe class={kind}\nstock Geralt {kind} oil 1\noil Geralt {kind} sword")
    blow = f"attack Geralt Foe sword {HIT} location=2 damage=5"

    assert stage["Geralt"].stock == {f"{kind}-oil": 0}
    assert "oil +5" in stage.play(f"wait minutes=29\n{blow}").said
    assert "oil +5" not in stage.play(f"wait minutes=1\n{blow}").said


def test_a_lookup_says_what_is_left_to_the_gm_and_what_is_unsure():
    found = {each.title: dict(each.lines) for each in articles(layered_content("witcher")) if each.kind != "effect"}

    assert found["Cat"]["toxicity"] == "25%"
    assert "illusions" in found["Cat"]["left to you"]
    assert found["Clawer"]["unsure"]
    assert found["broadhead"]["applied"] == "all of it"
