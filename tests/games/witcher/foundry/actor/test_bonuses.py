"""An actor's totals are Foundry's, whichever of its race, talents, gear and effects gives each bonus."""

import pytest

from tests.games.witcher.foundry.actors import actor, armor, effect, item, profession, sheet_of

REF = "stats.ref.totalModifiers"
DODGE = "skills.ref.dodge.activeEffectModifiers"
MUTATIONS = effect("Mutations", {REF: 1, "stats.dex.totalModifiers": 1})


def test_bonuses_in_every_shape_count_and_those_switched_off_do_not(arrived):
    newest = {"name": "Charm", "system": {"changes": [{"key": f"system.{DODGE}", "type": "add", "value": 4}]}}
    items = [
        item("Ring", "valuable", [effect("Quick", {REF: 1})]),
        item("Boots", "armor", [effect("Unworn", {REF: 3})], equipped=False),
        armor("Cloak", "Torso", 2, effects_on_owner=[effect("Light", {DODGE: 8})]),
    ]
    data = actor(items=items, effects=[newest, effect("Off", {REF: 5}, disabled=True)])
    data["system"]["skills"]["ref"]["dodge"]["modifiers"] = [{"name": "Drill", "value": "2"}]
    it = arrived(data)["It"]

    assert (it.stats["ref"], it.bases["dodge"]) == (8 + 1, 9 + 4 + 2 + 4 + 8)
    assert "Off is switched off; the effect off-ilse gives it: ref +5" in it.notes


@pytest.mark.parametrize(
    ("on_race", "on_actor", "ref"),
    [
        ([MUTATIONS], [], 9),
        ([], [MUTATIONS], 9),
        ([], [], 8),
        ([MUTATIONS | {"disabled": True}], [], 8),
        ([effect("House rule", {REF: 3})], [], 11),
        ([MUTATIONS], [effect("Blessing", {REF: 1})], 10),
    ],
)
def test_a_races_bonus_counts_once(arrived, on_race, on_actor, ref):
    it = arrived(actor(items=[item("Witcher", "race", on_race)], effects=on_actor))["It"]
    assert (it.race, it.stats["ref"], it.stats["emp"]) == ("witcher", ref, 4)


def test_a_race_that_we_lack_brings_its_own_bonus(arrived):
    it = arrived(actor(items=[item("Marshfolk", "race", [effect("Slippery", {DODGE: 2})])]))["It"]
    assert (it.race, it.bases["dodge"]) == ("marshfolk", 12 + 2)


def test_a_dwarfs_skin_counts_once(arrived):
    skin = armor("Thick Skin", "FullCover", 2, type="Natural")
    assert arrived(actor(items=[item("Dwarf", "race"), skin]))["It"].sp["torso"] == 2


@pytest.mark.parametrize("stored", [35, 45])
def test_a_bonus_to_hit_points_counts_once_whether_or_not_the_maximum_holds_it(arrived, stored):
    coat = armor("Coat", "Torso", 5, effects_on_owner=[effect("Hale", {"derivedStats.hp.totalModifiers": 10})])
    assert arrived(actor(items=[coat], hp={"max": stored, "value": stored}))["It"].max_hp == 45


@pytest.mark.parametrize(("stored", "vigor"), [(13, 13), (0, 5 + 8)])
def test_the_vigor_of_a_talent_counts_once(arrived, stored, vigor):
    data = actor(items=[profession("Mage Skill Tree", ("Magical Training", "int", 3), ("In Touch", "none", 4))])
    data["system"]["derivedStats"]["vigor"] = {"max": stored}
    it = arrived(data)["It"]
    assert (it.profession, it.stats["vigor"], it.bases["magic-training"]) == ("mage", vigor, 5 + 3)


def test_a_bonus_with_a_time_runs_out(arrived):
    table = arrived(actor(effects=[effect("Haste", {REF: 2}, duration={"rounds": 3})]))
    assert (table["It"].stats["ref"], [each["rounds"] for each in table["It"].effects]) == (10, [3])


def test_a_potion_of_ours_that_is_working_counts_once(arrived):
    it = arrived(actor(effects=[effect("Petri's Filter", {"skills.will.spellcast.activeEffectModifiers": 2})]))["It"]
    assert (it.bases["spell-casting"], it.toxicity) == (11 + 2, 75)


def test_a_profession_that_we_lack_arrives_with_its_ranks(arrived):
    table = arrived(actor(items=[profession("Ferryman", ("Poling", "body", "4"), ("Hail the Bank", "emp", 3))]))
    it = table["It"]
    assert (it.profession, it.bases["poling"], it.ranks) == ("ferryman", 8 + 4, {"hail-the-bank": 3})


def test_an_effect_that_is_switched_off_can_be_given_later(arrived):
    data = actor(effects=[effect("Vulnerability: Ashore", {"stats.ref.totalModifiers": -3}, disabled=True)])
    table = arrived(data)
    assert table["It"].stats["ref"] == 8
    assert "the effect ashore-ilse" in sheet_of(data)["notes"]
    assert table.play("effect It ashore-ilse")["It"].stats["ref"] == 8 - 3


def test_a_status_in_the_oldest_shape_arrives():
    assert sheet_of(actor(effects=[{"label": "Cut", "flags": {"core": {"statusId": "bleed"}}}]))["effects"] == ["bleed"]
