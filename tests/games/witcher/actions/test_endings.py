"""Why effects end, and what ending them costs."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, bonus

CHOKE = f"attack Target Knight grapple {HIT}\nattack Target Knight pin {HIT}\nattack Target Knight choke {HIT}"


@pytest.mark.parametrize(
    "line",
    [
        "damage Target 200 death=10",
        "hit Target 99 torso nonlethal",
        "effect Target stun",
        "set Target state=down",
        "set Target state=fled",
        "set Target state=dead",
        "remove Target",
        "wound Target dismembered-arm left\nwound Target dismembered-arm right",
        "rest Target",
        "rest Knight",
    ],
)
def test_a_hold_ends_with_its_holder(duel, line):
    assert duel.play(CHOKE)["Knight"].effect_ids == {"grappled", "pinned", "suffocation"}
    assert duel.play(line)["Knight"].effect_ids == set()


@pytest.mark.parametrize("effect", ["suffocation", "pinned"])
def test_what_a_grapple_keeps_up_ends_only_by_escaping_it(duel, effect):
    assert effect in duel.play(f"{CHOKE}\nshake Knight {effect} check=12 defense=12")["Knight"].effect_ids
    assert duel.play(f"shake Knight {effect} check=13 defense=12")["Knight"].effect_ids == set()


def test_a_chest_wound_suffocates_until_first_aid_stabilizes_it(duel):
    duel.play("wound Knight sucking-chest-wound\nstart")
    assert "ends when its wound is stabilized" in duel.said
    assert duel.play("shake Knight suffocation check=16")["Knight"].effect_ids == {"suffocation"}
    knight = duel.play("shake Knight suffocation check=17")["Knight"]
    assert (knight.effect_ids, knight.wounds[0]["stage"]) == (set(), "stabilized")


def test_a_wound_that_is_edited_away_takes_its_effects_along(duel):
    assert duel.play("wound Knight sucking-chest-wound\nset Knight wounds=cracked-jaw")["Knight"].effect_ids == set()


@pytest.mark.parametrize(
    ("effect", "line"),
    [
        ("stun", "shake Knight stun stun=1"),
        ("stun", "save Knight stun stun=1"),
        ("fire", "shake Knight fire"),
        ("blinded", "shake Knight blinded"),
        ("reins-lost", "shake Knight reins-lost"),
    ],
)
def test_what_costs_a_turn_costs_it_however_it_is_asked_for(duel, effect, line):
    duel.play(f"start\neffect Knight {effect}")
    assert "whole turn" in duel.refusal(f"shake Knight {effect} extra")
    assert "should not be able to act" in duel.play(f"{line}\nattack Knight Target {MISS}").said
    assert "should not" not in duel.play(f"next\nnext\nattack Knight Target {MISS}").said


def test_a_helper_spends_the_turn_in_the_victims_place(duel):
    duel.play("start\neffect Target fire\nshake Target fire by=Knight")
    assert (duel["Knight"].turn_lost, duel["Target"].turn_lost) == ("a turn spent putting it out", None)


@pytest.mark.parametrize(
    "line",
    [
        "do Knight run",
        "do Knight recover",
        f"attack Knight Target charge {MISS}",
        "argue Knight Target study attack=1",
        "cast Knight screech Target stun=1",
    ],
)
def test_a_whole_turns_action_leaves_no_attack(duel, line):
    assert "whole turn already" in duel.play(f"start\n{line}\nattack Knight Target {MISS}").said
    assert "already" not in duel.play(f"next\nnext\nattack Knight Target {MISS}").said


def test_a_stunned_healer_is_warned_of(duel):
    duel.play("effect Knight stun\nwound Target cracked-ribs")
    assert "should not be able to act" in duel.play("stabilize Target by=Knight check=1").said


def test_stagger_counts_once_on_every_roll(duel):
    duel.play("set Knight vigor=5\neffect Knight stagger")
    assert attack_bonus(duel) == 12
    assert bonus(duel, "check Knight swordsmanship", "check") == 12
    assert bonus(duel, "check Knight body", "check") == 3
    assert bonus(duel, "throw Knight moon-dust Target", "attack") == 10
    assert bonus(duel, "cast Knight quen", "attack") == 3
    assert bonus(duel, "cast Knight axii Target defense=30", "attack") == 3
    assert bonus(duel, "argue Knight Target intimidate defense=30", "attack") == 3


@pytest.mark.parametrize("line", ["throw Knight moon-dust Target attack=20", f"cast Knight aard Target {MISS}"])
def test_a_bomb_or_a_spell_is_an_attack_that_ends_invisibility(duel, line):
    assert duel.play(f"set Knight vigor=5\neffect Knight invisible\n{line}")["Knight"].effect_ids == set()


def test_aiming_helps_one_bomb(duel):
    assert bonus(duel.play("do Knight aim"), "throw Knight moon-dust Target", "attack") == 13
    assert duel.play("throw Knight moon-dust Target attack=20")["Knight"].effect_ids == set()


@pytest.mark.parametrize("line", ["drink Knight full-moon check=30", "effect Knight full-moon"])
def test_temporary_hp_end_the_death_state(duel, line):
    knight = duel.play(f"damage Knight 105 death=1\n{line}")["Knight"]
    assert (knight.hp, knight.state) == (25, "up")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("remove Second", {"grappled", "pinned", "suffocation"}),
        ("shake Knight grappled check=13 defense=12", {"grappled", "pinned", "suffocation"}),
        ("remove Target", {"grappled"}),
        ("remove Target,Second", set()),
    ],
)
def test_each_of_two_holders_keeps_its_own_hold(duel, line, left):
    grapples = "\n".join(f"attack {who} Knight grapple {HIT}" for who in ("Target", "Second"))
    duel.play(f"create Second side=foe\n{grapples}\nattack Target Knight pin {HIT}\nattack Target Knight choke {HIT}")
    assert duel.play(line)["Knight"].effect_ids == left


def test_a_second_stun_save_in_one_turn_draws_a_warning(duel):
    assert "whole turn already" in duel.play("effect Knight stun\nstart stun=10\nsave Knight stun stun=10").said


def test_a_monsters_rush_takes_the_whole_turn_under_its_own_name_too(duel):
    assert "whole turn" in duel.play("add golem").refusal("attack golem1 Knight rush extra")


def test_a_rider_who_is_knocked_prone_leaves_the_saddle(duel):
    duel.play(f"add horse\nmount Knight horse1\nattack Target Knight trip {HIT}")
    assert (duel["Knight"].mount, duel["Knight"].effect_ids) == (None, {"prone"})


def test_a_fallen_horse_should_not_charge(duel):
    duel.play("add horse\nmount Knight horse1\neffect horse1 prone")
    assert "should not be able to charge: prone" in duel.play(f"ram Knight Target gallop control=20 {MISS}").said


@pytest.mark.parametrize("hold", ["grappled", "pinned", "webbed", "trapped"])
def test_one_who_is_held_repositions_without_moving(duel, hold):
    line = "attack Target Knight reposition attack=10 defense=15"
    assert "Knight may move 2 m" in duel.play(line).said
    duel.play(f"effect Knight {hold}\n{line}")
    assert f"Knight cannot move away: {hold}" in duel.said
    assert "may move" not in duel.said


@pytest.mark.parametrize("line", ["do Knight run", "attack Knight Target charge attack=10 defense=15"])
def test_one_who_is_held_is_warned_against_running(duel, line):
    assert "should not" not in duel.play(line).said
    assert "Knight should not be able to move: grappled" in duel.play(f"effect Knight grappled\n{line}").said


@pytest.mark.parametrize(
    ("effect", "line", "warns"),
    [
        ("prone", "do Knight stand", True),
        ("prone", "shake Knight prone", True),
        ("lodged-silver", "shake Knight lodged-silver", True),
        ("bleed", "shake Target bleed by=Knight check=20", True),
        ("suffocation", "shake Knight suffocation", False),
        ("poison", "shake Knight poison check=20", False),
    ],
)
def test_the_stunned_are_warned_against_ending_an_effect_by_a_deed(duel, effect, line, warns):
    duel.play(f"effect Knight,Target {effect}\neffect Knight stun\n{line}")
    assert ("Knight should not be able to act: stun" in duel.said) == warns
