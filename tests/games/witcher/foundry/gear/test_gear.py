"""Weapons, armor, ammunition, bombs and alchemy: loose as rows, and on an actor as stock."""

import pytest

from tests.games.witcher.foundry.actors import CONTENT, actor, armor, effect, item, old_weapon, sheet_of, told, weapon
from tracker.errors import Refusal
from tracker.games.witcher.forms.display import sheet as sheet_sections
from tracker.games.witcher.foundry.document import read_document
from tracker.rules.common.mechanisms import views
from tracker.rules.imported import FOLDERS, ImportedDocument

HIT = "attack=16 defense=15 location=2"


def row_of(data):
    return read_document(data, CONTENT).rows[-1]


def named(name, status=None, percentage=0):
    return {"effects": [{"name": name, "statusEffect": status, "percentage": percentage}]}


def thrown(name, damage="0", **system):
    return weapon(name, damage, "athletics", **system)


@pytest.mark.parametrize(
    ("arm", "fields"),
    [
        (weapon(damageProperties=named("Stun (-2)", None, 2)), {"stun": -2, "chances": None}),
        (weapon(damageProperties=named("Stun (-2)", "stun", 100)), {"stun": -2, "chances": None}),
        (weapon(damageProperties=named("Stun", "stun", 30)), {"stun": None, "chances": {"stun": 30}}),
        (weapon(damageProperties=named("Stun (if prone)", "stun")), {"stun": None, "text": "Stun (if prone)"}),
        (old_weapon(effects=[("Дезориентирующее", "-1")]), {"stun": -1}),
        (weapon(damageProperties={"stun": -3}), {"stun": -3}),
        (weapon(damage="0", damageProperties=named("Stun -1", "stun", 100)), {"results": [{"stun_save": -1}]}),
        (weapon(damageProperties=named("Knock-Back (3m)")), {"results": [{"push": "3"}]}),
        (weapon(damageProperties={"bypassesWornArmor": True}), {"traits": ["past-armor"]}),
        (weapon(defenseOptions=["reposition", "block"]), {"defenses": ["reposition", "block"]}),
        (weapon(defenseOptions=["dodge", "reposition", "block", "parry"]), {"defenses": None}),
        (thrown("Нож", "1d6", range="Тел*4м"), {"range": "BODY × 4 m"}),
        (thrown("Rock", "1d6", range="4-12m"), {"range": "12m"}),
        (weapon(damageProperties=named("+2 Courage")), {"modifiers": {"courage": "2"}}),
        (weapon("Acid Lash", type={"elemental": True}), {"types": ["acid"]}),
        (weapon("Frost Lash", type={"elemental": True}), {"types": ["elemental"]}),
    ],
)
def test_what_a_loose_weapon_brings(arm, fields):
    assert {key: row_of(arm).data.get(key) for key in fields} == fields


@pytest.mark.parametrize(
    ("data", "kind", "id"),
    [
        (weapon("Iron Longsword"), "weapons", "iron-long-sword"),
        (weapon("Fury"), "weapons", "fury"),
        (armor("Бригантина", "Torso", 12), "armor", "brigandine"),
        (item("Павеза", "armor", location="Shield"), "weapons", "pavise"),
        (weapon("Bodkin, Ammo", "", isAmmo=True), "ammunition", "bodkin"),
        (thrown("Dimeritium Bomb"), "items", "dimeritium"),
        (old_weapon("Самум", "", isAmmo=True), "items", "samum"),
        (thrown("Hornet Pot") | {FOLDERS: ["Gear", "Bombs"]}, "items", "hornet-pot"),
        (thrown("Hornet Pot", "1d6"), "weapons", "hornet-pot"),
        (item("Ласточка", "alchemical"), "items", "swallow"),
        (item("Elf (Aen Seidhe)", "race"), "races", "elf"),
    ],
)
def test_an_item_is_given_its_kind_and_our_id(data, kind, id):
    assert row_of(data)[:2] == (kind, id)


def test_what_has_no_part_in_a_fight_gives_nothing():
    assert read_document(item("Tin Ore", "component"), CONTENT) == ImportedDocument()


@pytest.mark.parametrize(
    ("data", "system"),
    [
        (item("Axe", "weapon", skillKey="melee"), "Deathmarch"),
        (item("Darts", "ammo"), "Deathmarch"),
        (weapon() | {"_stats": {"systemId": "pf2e"}}, "pf2e"),
    ],
)
def test_an_item_of_another_system_is_refused_by_name(data, system):
    with pytest.raises(Refusal, match=system):
        read_document(data, CONTENT)


def test_a_bomb_catches_everybody_everywhere(imported):
    table = imported(thrown("Tar Bomb", "2d6", range="3m", damageProperties=named("Bleed", "bleed", 100)))
    table.play("create Ana\ncreate Bo hp=99\nthrow Ana tar-bomb Target,Bo attack=30 damage=4")
    assert [table[name].hp for name in ("Target", "Bo")] == [99 - (4 * 3 + 4 + 4 * 2)] * 2
    assert table["Bo"].effect_ids == {"bleed"}


def test_a_potion_has_its_toxicity_time_bonus_and_text(imported):
    quick = effect("Quick", {"stats.ref.totalModifiers": 2}, system={"applySelf": True}, duration={"rounds": 99})
    tonic = item(
        "Hare Tonic", "alchemical", [quick], toxicity="25%", time="4 Rounds", effect="<b>Twitchy.</b>", avail="Rare"
    )
    table = imported(tonic).play("drink Target hare-tonic")
    target = table["Target"]

    assert (target.toxicity, target.stats["ref"]) == (25, 5 + 2)
    assert target.effects == [{"id": "hare-tonic", "rounds": 4}]
    assert "Twitchy." in table.said


def test_a_flask_named_as_an_effect_leaves_that_effect_alone():
    assert row_of(item("Poison", "alchemical", toxicity="10%")).parts[0].id == "poison-dose"


def test_stock_is_what_is_counted_and_at_hand():
    items = [
        weapon("Bow", "3d6", "archery"),
        weapon("Arrows", "", isAmmo=True, quantity="12"),
        thrown("Dart", "1d6", quantity=4),
        thrown("Samum", quantity="3"),
        item("Swallow", "alchemical", quantity=None),
        item("Swallow", "alchemical", quantity="2"),
        item("Hanged Man's Venom", "alchemical"),
        item("Cat", "alchemical", quantity="1d6"),
        item("Blizzard", "alchemical", isStored=True),
    ]
    sheet = sheet_of(actor(items=items))

    assert sheet["stock"] == ["arrow 12", "dart 4", "samum 3", "swallow 3", "humanoid-oil 1"]
    assert [each["name"] for each in sheet["weapons"]] == ["Bow", "Dart"]
    assert sheet["notes"].splitlines() == ["Loot: Cat ×1d6", "Packed away: Blizzard ×1"]


def test_ammunition_that_we_lack_is_shot_and_used_up(arrived):
    barbs = weapon("Nettle Bolts", "", isAmmo=True, quantity=2, damageProperties=named("Sting", "poison", 100))
    table = arrived(actor(items=[weapon("Arbalest", "2d6", "crossbow"), barbs]))
    table.play(f"attack It Target ammo=nettle {HIT} damage=5")
    assert (table["It"].stock, table["Target"].effect_ids) == ({"nettle": 1}, {"poison"})


def test_a_bonus_that_gear_has_only_in_words_is_not_added_to_an_actors_own(arrived):
    data = actor(items=[armor("Tabard", "Torso", 2, effects=[{"name": "+2 Courage"}])])
    data["system"]["skills"]["will"]["courage"]["modifiers"] = [{"name": "Tabard", "value": 2}]
    assert arrived(data)["It"].bases["courage"] == 6 + 2


def test_a_fitted_rune_adds_its_effect():
    rune = item("Ember Rune", "enhancement", effects=[{"name": "Fire", "percentage": 30}]) | {"_id": "r1"}
    assert sheet_of(actor(items=[weapon(enhancementItemIds=["r1"]), rune]))["weapons"][0]["chances"] == {"fire": 30}


def test_an_actors_own_version_of_an_item_is_shown_and_used_by_its_name(imported):
    loose, own = (item("Bog Balm", "alchemical", effect=text) for text in ("It cools.", "It stings."))
    table = imported(loose, actor(items=[own])).play("add Ilse")
    scene = table.session.scene()

    assert views.sections(scene, scene.find("ilse"))[-1].lines == (("", "Bog Balm 1"),)
    assert "It stings." in table.play('dose Ilse "Bog Balm"').said


def test_gear_keeps_its_description_for_the_sheet(arrived):
    table = arrived(actor(items=[armor("Coat", "Torso", 4, description="<p>It hums near water.</p>")]))
    scene = table.session.scene()
    assert sheet_sections(scene, scene.find("it"))[-1].lines == (("Coat", "It hums near water."),)


def test_armor_that_resists_poison_halves_its_tick(arrived):
    table = arrived(actor(items=[armor("Coat", "Torso", 4, effects=[{"name": "Сопротивление яду"}])]))
    table.play("effect It poison\nset It init=20\nset Target init=1\nstart\nnext\nnext")
    assert "armor resists ½ = 1" in table.said


def test_armor_with_a_table_for_each_part_is_read():
    parts = {part: {"stoppingPower": 6, "maxStoppingPower": 6} for part in ("leftLeg", "rightLeg")}
    piece = row_of(item("Hose", "armor", location="Leg", resistance={"piercing": True}, **parts)).data
    assert (piece["sp"], piece["resists"]) == (6, ["piercing"])


@pytest.mark.parametrize("name", ["Fire (within 3m)", "Fire, if it is dry"])
def test_words_beside_a_chance_reach_the_gm(name):
    data = row_of(weapon(damageProperties=named(name, "fire", 50))).data
    assert (data["chances"], data["text"]) == ({"fire": 50}, f"{name} 50%")


@pytest.mark.parametrize("is_loose", [True, False])
def test_an_active_effect_for_the_target_comes_with_a_hit(imported, is_loose):
    numbs = effect("Numb", {"stats.ref.totalModifiers": -2}, system={"applyOnHit": True}, statuses=["prone"])
    sabre = weapon() | {"effects": [numbs | {"duration": {"rounds": 3}}]}
    table = (
        imported(sabre).play("create It weapons=sabre")
        if is_loose
        else imported(actor("It", items=[sabre])).play("add It")
    )
    target = table.play(f"attack It Target {HIT} damage=5")["Target"]
    assert (target.stats["ref"], target.effect_ids) == (5 - 2, {"prone", "sabre-hit"})


@pytest.mark.parametrize(("text", "healed"), [("It closes a cut.", 4), ("It mends a little in each round.", 0)])
def test_a_long_dose_heals_once_unless_its_text_speaks_of_rounds(imported, text, healed):
    balm = item("Bog Balm", "alchemical", effect=text, time="1 Hour", consumeProperties={"doesHeal": True, "heal": 4})
    assert imported(balm).play("damage Target 10\ndose Target bog-balm")["Target"].hp == 89 + healed


def test_a_dose_ends_the_statuses_that_it_lists():
    salve = item("Salve", "alchemical", consumeProperties={"removesEffects": [{"statusEffect": "bleed"}]})
    assert row_of(salve).data["results"] == [{"clear": "bleed"}]


def test_ammunition_with_nothing_to_shoot_it_is_reported():
    assert "no bow or crossbow" in told(actor(items=[weapon(), weapon("Arrows", "", isAmmo=True)]))


@pytest.mark.parametrize(("name", "status"), [("Fireproof", None), ("Poison Resistance", "poison")])
def test_a_protection_is_not_read_as_its_harm(name, status):
    data = row_of(weapon(damageProperties=named(name, status, 100))).data
    assert (data.get("chances"), data["text"]) == (None, name)


def test_an_old_bomb_that_is_marked_as_ammunition_is_known_by_its_name():
    assert row_of(old_weapon("Болотная бомба", "", "Brawling", isAmmo=True)).data["use"] == "bomb"
    assert row_of(old_weapon("Bomb Arrow", "", "Brawling", isAmmo=True)).kind == "ammunition"


def test_a_sling_stays_in_hand(arrived):
    table = arrived(actor(items=[thrown("Sling", "2d6", usingAmmo=True)]))
    assert "where it landed" not in table.play(f"attack It Target {HIT} damage=5").said


def test_arrows_and_bolts_are_counted_apart_for_one_who_shoots_both():
    shots = [weapon(name, "", isAmmo=True, quantity=count) for name, count in (("Arrows", 9), ("Bolts", 4))]
    bows = [weapon("Bow", "2d6", "archery"), weapon("Arbalest", "2d6", "crossbow")]
    assert sheet_of(actor(items=[*bows, *shots]))["stock"] == ["arrow 9", "bolt 4"]
