"""A body remembers the limbs that it has lost, its penalties for life, and how many hands it has."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, bonus, defense_bonus, lost


def limbs(who):
    return [(wound["id"], wound["limb"]) for wound in who.wounds]


@pytest.mark.parametrize(
    ("id", "where", "level"), [("dismembered-arm", "left-arm", "deadly"), ("sprained-leg", "left-leg", "simple")]
)
def test_an_aimed_critical_never_goes_to_the_other_limb(duel, id, where, level):
    duel.play(f"wound Knight {id} left\nhit Knight 4 {where} {level} stun=1\nwound Knight {id} left")
    assert limbs(duel["Knight"]) == [(id, "left")]


def test_a_critical_aimed_at_a_sound_leg_spares_the_wooden_one(duel):
    duel.play("wound Knight dismembered-leg left treated\nprosthetic Knight left-leg basic")
    duel.play("wound Knight fractured-leg right\nhit Knight 4 right-leg complex stun=1")
    assert limbs(duel["Knight"]) == [("dismembered-leg", "left"), ("fractured-leg", "right")]


@pytest.mark.parametrize(
    ("words", "damage"), [("left-leg difficult", 6), ("left-leg deadly", 7), ("difficult crit=2 limb=left", 6)]
)
def test_a_limb_that_is_gone_takes_the_damage_and_the_save_but_no_wound(duel, words, damage):
    duel.play("wound Knight dismembered-leg left treated\nrest Knight days=20")
    assert lost(duel, "Knight", f"hit Knight 4 {words} stun=10") == damage
    knight = duel["Knight"]
    assert (knight.wound_ids, knight.wounds[0]["stage"], knight.effect_ids) == (["dismembered-leg"], "healed", {"stun"})


def test_a_severed_tail_leaves_both_arms(table):
    table.play("create Beast plan=monster hp=99 weapons=dagger\nhit Beast 1 tail deadly stun=1")
    assert "dismembered arm (tail)" in table.said
    table.play("hit Beast 1 right-limb deadly part=arm stun=1\ncreate Knight")
    assert "16 v 15" in table.play(f"attack Beast Knight {HIT} damage=1 location=2").said


def test_a_named_wound_decides_where_an_aimed_critical_lands(duel):
    assert lost(duel, "Knight", "hit Knight 1 head simple crit=cracked-ribs stun=1") == 4
    assert "critical on Knight's torso" in duel.said


def test_a_specters_limb_is_never_a_leg(table):
    table.play("create Shade class=specter plan=monster\nhit Shade 1 left-limb simple")
    assert limbs(table["Shade"]) == [("sprained-arm", "left")]


def test_a_second_heart_wound_leaves_the_bleeding_of_the_first(duel):
    duel.play("wound Knight heart-damage treated\nrest Knight days=20\nwound Knight heart-damage death=1")
    assert lost(duel, "Knight", "start") == 4
    assert lost(duel.play("wound Knight heart-damage treated\neffect Knight bleed\nnext"), "Knight", "next") == 4


def test_a_second_eye_wound_adds_to_what_the_first_left(duel):
    duel.play("wound Knight damaged-eye treated\nwound Knight damaged-eye")
    assert duel["Knight"].stats["dex"] == 8 - 1 - 4
    assert duel.play("stabilize Knight check=30")["Knight"].stats["dex"] == 8 - 1 - 2


def test_a_reopened_wound_keeps_only_what_the_fresh_one_does_not_replace(duel):
    for id in ("ruptured-spleen", "sprained-leg left"):
        duel.play(f"wound Knight {id} treated\nwound Knight {id}")
    assert (duel["Knight"].stats["stun"], duel["Knight"].stats["spd"]) == (3, 3)


def test_a_prosthetic_arm_is_used_only_where_it_helps(duel):
    duel.play("set Knight weapons=arming-sword,torrwr,long-bow\nwound Knight dismembered-arm right treated")
    duel.play("prosthetic Knight right-arm quality")
    assert [attack_bonus(duel, each) for each in ("arming-sword", "torrwr", "long-bow")] == [14, 14 - 3, 8 - 5]


def test_losing_a_fractured_arm_is_no_gain(duel):
    assert attack_bonus(duel.play("wound Knight fractured-arm right\nwound Knight dismembered-arm right")) == 11
    assert attack_bonus(duel.play("clear Knight fractured-arm")) == 14


def test_one_hand_is_not_counted_twice(duel):
    duel.play("set Knight weapons=torrwr\nwound Knight dismembered-arm left")
    assert attack_bonus(duel, "one-handed") == 11


def test_a_check_of_a_weapons_skill_feels_the_arm(duel):
    duel.play("wound Knight fractured-arm right\nwound Knight sprained-arm left")
    checks = [bonus(duel, f"check Knight {skill}", "check") for skill in ("swordsmanship", "archery", "dodge")]
    assert checks == [14 - 3, 8 - 3 - 2, 14]


def test_an_arm_block_is_made_with_an_arm_that_is_there(duel):
    assert defense_bonus(duel.play("wound Knight fractured-arm left"), "arm-block") == 8 - 3
    duel.play(f"wound Knight dismembered-arm left\nattack Target Knight arm-block {MISS} damage=4")
    assert "right arm" in duel.said


@pytest.mark.parametrize(
    ("weapon", "wound", "words", "warns"),
    [
        ("torrwr", "", "", True),
        ("long-bow", "", "", True),
        ("torrwr", "", "one-handed", False),
        ("arming-sword", "", "", False),
        ("arming-sword", "wound Knight dismembered-arm left", "", True),
    ],
)
def test_a_weapon_and_a_shield_need_hands_for_both(duel, weapon, wound, words, warns):
    duel.play(f"set Knight weapons={weapon},steel-buckler\n{wound}")
    assert ("too few hands" in duel.play(f"attack Knight Target {words} {MISS}").said) == warns
    assert ("too few hands" in duel.play(f"attack Target Knight block {MISS}").said) == (warns or bool(words))


def test_one_arm_holds_one_weapon(duel):
    duel.play("set Knight,Target weapons=arming-sword,dagger\nwound Knight dismembered-arm left")
    assert "two arms" in duel.refusal("attack Knight Target dual")
    assert "dual wield, dodge" in duel.play("attack Target Knight dual block attack=1,1 defense=9,9").said


def test_a_fraction_never_raises_a_base_below_zero(table):
    table.play("create Knight ref=1\nwound Knight fractured-leg left\nwound Knight compound-leg-fracture left")
    assert table["Knight"].bases["dodge"] == -2
