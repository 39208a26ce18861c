import pytest


def test_a_check_that_is_said_to_be_no_ability_allows_no_reroll(duel):
    assert duel.play("check Hero will ability=no check=15,1 reroll")["Hero"].rerolls == 3
    assert duel.play("check Hero will ability check=15,1 reroll")["Hero"].rerolls == 2


def test_a_boss_with_disadvantage_throws_only_one_die_again(duel):
    duel.play("add ogre rank=boss\nattack ogre Hero disadv attack.die=3,5,18 reroll")
    assert "9 v AC 14, miss" in duel.said


def test_a_boss_may_reroll_a_fumble_whose_total_would_hit(duel):
    duel.play("add ogre rank=boss bonus=13\nattack ogre Hero attack.die=1,5 reroll damage=4")
    assert duel["Hero"].hp == 19


def test_a_charger_who_fumbles_is_exposed_to_the_free_attack(duel):
    assert "14 v AC 14, hit" in duel.play("attack Hero Giant charge attack.die=1,4").said


def test_the_extra_bite_of_a_free_attack_provokes_nothing(duel):
    duel.play("add goblin\nattack goblin Hero free attack.die=19,1 damage=1")
    assert "gets a free attack" not in duel.said


def test_a_disarm_is_a_dex_contest(duel):
    """The Hero's Dex 15 passes by 5, and the Giant's Dex 8 fails. With Str 20 the Giant would win."""
    assert duel.play("exploit Hero Giant disarm check=10,10")["Giant"].weapons[0]["trouble"] == "dropped"


def test_a_foe_who_is_named_resists_the_pinned_and_does_not_roll_for_them(duel):
    assert duel.play("trauma Hero blade 1\nshake Hero pinned by=Giant check=10,10")["Hero"].wound_ids == ["pinned"]
    assert duel.play("shake Hero pinned by=Giant check=5,10")["Hero"].wounds == []


def test_the_helpless_do_not_hold_a_blade_in(duel):
    duel.play("trauma Hero blade 3 by=Giant\neffect Giant helpless\nshake Hero impaled check=10")
    assert duel["Hero"].wounds == []


def test_fire_does_not_set_off_broken_ribs(duel):
    assert duel.play("trauma Hero blunt 6\nhit Hero 3 fire check=20")["Hero"].effects == []


def test_the_unconscious_strike_no_ally(duel):
    assert duel.play("create Ally hp=10\ndamage Hero 99\ntrauma Hero missile 4")["Ally"].hp == 10


def test_a_creature_without_will_can_act_while_it_burns(duel):
    duel.play("add skeleton\neffect skeleton burning\nattack skeleton Hero attack.die=15 damage=4")
    assert duel["Hero"].hp == 19


def test_a_weapon_whose_magic_is_damaged_can_still_be_used(duel):
    duel.play('set Hero magic="long sword"\ntrauma Hero injuries 11\nattack Hero Giant attack=8')
    assert "(long sword)" in duel.said


def test_a_damaged_shield_cannot_be_sacrificed(duel):
    duel.play("set Hero shield=yes\ntrauma Hero blunt 5 item=shield\nattack Giant Hero attack=18 damage=5 sacrifice")
    assert duel["Hero"].hp == 18


def test_a_loss_comes_off_the_score_that_a_toxin_only_holds_down(duel):
    duel.play("trauma Hero toxin 7 extra=1\ntrauma Hero blade 5 attribute=dex extra=4")
    assert ("15 → 11" in duel.said, duel["Hero"].stats["dex"]) == (True, 6)
    assert duel.play("rest Hero sleep")["Hero"].stats["dex"] == 11


def test_healing_magic_counts_only_for_the_fall_in_which_it_was_given(duel):
    duel.play("damage Hero 99\nheal Hero 5\nset Hero state=up\ndamage Hero 99\nsave Hero death death=12")
    assert duel["Hero"].state == "dead"


def test_one_who_cannot_be_felled_is_not_kept_down(duel):
    assert duel.play("set Giant immune=prone\ntrauma Giant blunt 1\nstart init=20\nnext")["Giant"].effects == []
    assert "still Prone" not in duel.said and "check (Prone" not in duel.said


@pytest.mark.parametrize("effect", ["burning", "grabbed"])
def test_a_rest_leaves_time_to_get_free_and_to_put_out_a_fire(duel, effect):
    assert duel.play(f"effect Hero {effect}\nrest Hero short")["Hero"].effects == []


def test_a_hand_that_is_lost_is_not_free(duel):
    duel.play("rule free-hand=on\ntrauma Hero blade 10 luck=20\nstart init=13")
    assert "13 v 12" in duel.said


def test_nobody_goes_for_a_weapon_that_was_lost_earlier(duel):
    assert "for the weapon" in duel.play("trauma Hero blade 2 by=Giant").said
    assert "for the weapon" not in duel.play("trauma Hero blade 2 by=Giant").said


def test_a_goring_charge_that_misses_is_spent(duel):
    duel.play("add minotaur\nattack minotaur Hero charge attack.die=2")
    assert duel.play("attack minotaur Hero charge attack.die=15 damage=2 trauma=9")["Hero"].wounds == []


def test_a_black_out_ends_with_its_coma(duel):
    assert duel.play("trauma Hero toxin 12\nset Hero hp=5")["Hero"].wounds == []


def test_a_weapon_that_a_free_attack_breaks_makes_no_second_attack(duel):
    duel.play("set Hero class=fighter level=5\nadd bandit hp=30")
    duel.play("attack Hero bandit full attack.die=1,19,15 damage=2 trauma=4")
    assert (duel["Hero"].weapons[0]["trouble"], duel["Bandit 1"].hp) == ("damaged", 30)


def test_a_heavy_may_save_against_terror(duel):
    assert duel.play("add bandit rank=heavy\nterrify bandit check=20 luck=4")["Bandit 1"].effects == []


def test_hp_that_are_set_above_the_maximum_are_not_cut_in_silence(duel):
    assert (duel.play("set Hero hp=60")["Hero"].hp, "has only 23 hp" in duel.said) == (23, True)
    assert (duel.play("set Hero hp=60 max_hp=60")["Hero"].hp, "has only" in duel.said) == (60, False)


def test_a_drop_to_0_hp_kills_a_monster_who_is_knocked_out(duel):
    assert duel.play("hit Giant 99 knockout\ntrauma Giant blade 12 luck=1")["Giant"].state == "dead"


@pytest.mark.parametrize(
    "lines", ["hit Hero 99 knockout\ntrauma Hero blade 12 luck=1", "effect Hero knocked-out\ndamage Hero 99"]
)
def test_a_pc_who_is_knocked_out_and_then_drops_to_0_hp_owes_the_death_save(duel, lines):
    assert "knocked-out" not in duel.play(lines)["Hero"].effect_ids
    assert duel.play("heal Hero 5")["Hero"].hp == 0
