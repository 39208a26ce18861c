"""Weapons that are thrown, swung or lost, and what armor resists."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, lost


@pytest.mark.parametrize(("words", "effects"), [("", set()), ("melee", {"stagger"})])
def test_a_parry_staggers_only_an_attacker_within_reach(duel, words, effects):
    duel.play(f"set Knight weapons=throwing-axe\nattack Knight Target parry {words} {MISS}")
    assert duel["Knight"].effect_ids == effects


def test_a_throwing_weapon_can_be_swung(duel):
    duel.play("set Knight weapons=throwing-axe,throwing-knife,long-bow melee=1 small-blades=2")
    assert (attack_bonus(duel, "throwing-axe melee"), attack_bonus(duel, "throwing-knife melee")) == (9, 10)
    assert duel.play(f"attack Knight Target melee block {MISS}")["Target"].reliability("dagger") == 9
    assert "dropped" not in duel.play(f"attack Knight Target melee {MISS}").said
    assert "cannot be swung" in duel.refusal("attack Knight Target long-bow melee")


def test_a_disarm_takes_the_weapon_in_use(duel):
    duel.play(f"set Knight weapons=arming-sword,dagger\nattack Knight Target dagger {MISS}")
    assert "Knight's dagger is dropped" in duel.play(f"attack Target Knight disarm {HIT}").said


def test_one_who_is_stunned_by_a_fumble_strikes_no_more(duel):
    duel.play("attack Knight Target punch fast attack.die=1,8 defense=15 stun=10")
    assert "strikes no more: Knight is stunned" in duel.said


@pytest.mark.parametrize(("sheet", "damage"), [("armor='Warded 4 body elemental'", 5), ("resists=elemental", 7)])
def test_what_resists_the_elements_resists_fire(duel, sheet, damage):
    assert lost(duel.play(f"set Knight {sheet}"), "Knight", "hit Knight 14 torso fire") == damage


def test_armor_that_lists_bleed_halves_that_tick_alone(duel):
    duel.play("set Knight armor='Padded 4 body bleed'\neffect Knight bleed\neffect Knight poison")
    assert lost(duel, "Knight", "start") == 1 + 3


def test_a_spell_that_cannot_be_blocked_passes_either_quen(duel):
    duel.play("rule quen=first\nset Knight,Target vigor=9\ncast Target quen attack=15")
    assert lost(duel, "Target", "cast Knight zephyr Target attack=15 damage=4 location=2") == 4


@pytest.mark.parametrize("armor", ["", "armor='Wall 999999 body'"])
def test_any_amount_of_armor_can_be_worn_down(table, armor):
    assert table.play(f"create A natural.torso=999999 {armor}\nset A sp.torso=20")["A"].sp["torso"] == 20


def test_the_weapon_in_use_is_the_one_that_blocks(duel):
    duel.play(f"set Knight weapons=arming-sword,dagger\nattack Knight Target dagger {MISS}")
    knight = duel.play(f"attack Target Knight block {MISS}")["Knight"]
    assert (knight.reliability("arming-sword"), knight.reliability("dagger")) == (15, 9)


def test_the_last_stamina_pays_for_both_blows(duel):
    duel.play("set Knight sta=3\nattack Knight Target fast extra attack=1,1 defense=9,9")
    assert duel.said.count("Knight attacks Target") == 2
