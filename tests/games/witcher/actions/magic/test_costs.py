"""Foci, active spells, dimeritium, and gifts of LUCK."""

import pytest

from tests.games.witcher.helpers import bonus, lost


@pytest.mark.parametrize(
    ("gear", "cost"), [("amulet=1", 4), ("amulet=3 weapons=staff", 2), ("amulet=1 weapons=iron-staff", 3)]
)
def test_only_the_best_focus_counts(mage, gear, cost):
    assert lost(mage.play(f"set Mage {gear}"), "Mage", "cast Mage glamour attack=9", "sta") == cost


def test_a_focus_leaves_a_signs_strength_and_the_upkeep(mage):
    assert lost(mage.play("set Mage amulet=3"), "Mage", "cast Mage active-shield sta=4 attack=9", "sta") == 1
    assert lost(mage, "Mage", "next\nnext", "sta") == 4
    assert lost(mage, "Mage", "hit Mage 41 torso") == 1


def test_a_greater_focus_is_harder_to_meet_and_adds_to_no_margin_or_dc(mage):
    mage.play("set Mage weapons='Wand 1d6 greater-focus'")
    assert bonus(mage, "cast Mage yrden", "attack") == 11
    stones = "cast Mage cenlly-graig Target attack=20 location=2,2,2,2 damage=1,1,1,1"
    assert [lost(mage, "Target", f"{stones} defense={each}") for each in (22, 21, 18)] == [0, 1, 2]
    assert "fails" in mage.play("cast Mage teleportation attack=15").said


def test_one_who_keeps_up_a_spell_is_warned_off_another(mage):
    mage.play("cast Mage telepathy attack=9\nnext\nnext\ncast Mage glamour attack=9")
    assert "nothing else while keeping up Telepathy" in mage.said


def test_a_cost_that_picks_no_way_is_refused(mage):
    assert "2, 4 or 6 STA" in mage.refusal("cast Mage cursed-illness Target sta=3")


def test_spikes_are_shared_among_the_targets(mage):
    mage.play("create Friend side=foe init=1 hp=100")
    mage.play("cast Mage tryferi-gaeaf Target,Friend attack=20 defense=5,5 location=2,2,2 damage=10,10,10")
    assert (mage["Target"].hp, mage["Friend"].hp) == (180, 90)


def test_a_bond_keeps_its_damage(mage):
    mage.play("cast Mage talfryns-prison Target attack=20 defense=5\nshake Target talfryn cut=14 by=Mage")
    assert mage["Target"].effect_ids == {"talfryns-prison"}
    assert mage.play("shake Target talfryn cut=1")["Target"].effects == []
    assert "Damage does not end" in mage.play("effect Target poison").refusal("shake Target poison cut=5")


def test_a_gift_of_luck_is_spent_first_and_then_is_gone(mage):
    mage.play("cast Mage blessing-of-fortune Target attack=18")
    assert "8 LUCK left, not 9" in mage.refusal("check Target awareness luck=9")
    assert mage.play("check Target awareness luck=2")["Target"].stats["luck"] == 6
    assert mage.play("check Target awareness luck=2")["Target"].effects == []
    assert "4 LUCK left" in mage.refusal("check Target awareness luck=5")


def test_a_priest_treats_a_wound_with_its_invocation_and_its_element_is_mixed(mage):
    mage.play("set Mage profession=priest\nwound Target cracked-ribs")
    assert "Blessing of Healing on Target" in mage.play("treat Target spell by=Mage check=20").said
    assert mage.play("set Mage vigor=0\ncast Mage telekinesis attack=9 element=water")["Mage"].effect_ids == {"freeze"}


def test_dimeritium_nearby_takes_vigor_from_all_but_witchers(mage):
    mage.play("set Target class=witcher\ndimeritium Mage,Target 3")
    assert [mage[each].stats["vigor"] for each in ("Mage", "Target")] == [57, 60]


@pytest.mark.parametrize(
    ("endurance", "sickness"),
    [
        (16, ""),
        (15, "dimeritium-cramps"),
        (14, "dimeritium-cramps"),
        (13, "nausea"),
        (12, "nausea"),
        (11, "dimeritium-spasms"),
        (10, "dimeritium-spasms"),
        (9, "dimeritium-burns"),
        (0, "dimeritium-burns"),
    ],
)
def test_its_touch_takes_all_vigor_and_sickens_until_it_is_gone(mage, endurance, sickness):
    touched = mage.play(f"dimeritium Mage check={endurance}")["Mage"]
    assert (touched.stats["vigor"], touched.effect_ids) == (0, {"touching-dimeritium", sickness} - {""})
    assert mage.play("dimeritium Mage 0")["Mage"].effects == []
