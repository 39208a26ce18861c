"""The effects, and the stun, exhaustion and death that follow a blow."""

import pytest

from tests.games.witcher.helpers import HIT, attack_bonus, bonus, defense_bonus, lost


@pytest.mark.parametrize(
    ("fields", "effect", "damage"),
    [
        ("sp=20", "bleed", 2),
        ("sp=20", "poison", 3),
        ("sp=20", "suffocation", 3),
        ("", "lodged-silver", 3),
        ("", "fire", 28),
        ("sp=4", "fire", 4),
        ("class=specter", "fire", 24),
        ("plan=monster", "fire", 26),
        ("resists=fire", "fire", 12),
        ("susceptible=fire", "fire", 60),
        ("immune=fire", "fire", 0),
        ("resists=bleed", "bleed", 1),
        ("susceptible=poison", "poison", 6),
        ("class=necrophage", "poison", 3),
    ],
)
def test_a_tick(table, fields, effect, damage):
    table.play(f"create Knight hp=100 {fields}\neffect Knight {effect}\neffect Knight {effect}")
    assert lost(table, "Knight", "start") == damage


def test_fire_wears_armor_and_weapons_by_one_and_no_more(duel):
    knight = duel.play("set Knight sp=2 sp.head=9\neffect Knight fire\nstart")["Knight"]
    assert (knight.sp["torso"], knight.sp["head"], knight.reliability("arming-sword")) == (1, 8, 14)


def test_a_timed_effect_ticks_that_often(table):
    table.play("create Knight\neffect Knight poison rounds=2")
    assert lost(table, "Knight", "start\nnext\nnext") == 6
    assert table["Knight"].effects == []


@pytest.mark.parametrize(("effect", "dc", "skill"), [("poison", 15, 7), ("bleed", 15, 8), ("freeze", 16, 9)])
def test_an_ending_check(table, effect, dc, skill):
    table.play(f"create Knight endurance=2 first-aid=3 physique=4\neffect Knight {effect}")
    assert bonus(table, f"shake Knight {effect}", "check") == skill
    assert bonus(table.play(f"set Knight resists={effect}"), f"shake Knight {effect}", "check") == skill + 2
    table.play(f"set Knight resists=none susceptible={effect}")
    assert bonus(table, f"shake Knight {effect}", "check") == skill - 2
    assert table.play(f"shake Knight {effect} check={dc}")["Knight"].effect_ids == {effect}
    assert table.play(f"shake Knight {effect} check={dc + 1}")["Knight"].effects == []


@pytest.mark.parametrize("effect", ["fire", "blinded", "suffocation", "prone", "lodged-silver"])
def test_some_end_for_the_turn_spent(duel, effect):
    assert duel.play(f"effect Knight {effect}\nshake Knight {effect}")["Knight"].effects == []


@pytest.mark.parametrize("effect", ["nausea", "intoxication", "stagger"])
def test_some_have_no_check(duel, effect):
    assert "No check ends" in duel.play(f"effect Knight {effect}").refusal(f"shake Knight {effect}")


@pytest.mark.parametrize(
    ("effect", "penalty", "on_spells"),
    [
        ("stagger", 2, 2),
        ("prone", 2, 2),
        ("blinded", 3, 3),
        ("freeze", 1, 0),
        ("intoxication", 2, 0),
        ("grappled", 2, 0),
    ],
)
def test_a_penalty_reaches_attacks_defenses_and_spells(duel, effect, penalty, on_spells):
    duel.play(f"set Knight vigor=9\neffect Knight {effect}")
    assert {attack_bonus(duel), defense_bonus(duel), defense_bonus(duel, "block")} == {14 - penalty}
    for spell in ("aard", "zephyr"):
        assert bonus(duel, f"cast Knight {spell} Target defense=30 location=2", "attack") == 5 - on_spells


def test_blindness_and_drink(duel):
    assert duel.play("set Knight awareness=6\neffect Knight blinded")["Knight"].bases["awareness"] == 6
    assert duel.play("effect Knight intoxication")["Knight"].bases["charisma"] == 2
    assert "patches" not in duel.play("clear Knight intoxication chance=26").said
    assert "patches" in duel.play("undo\nclear Knight intoxication chance=25").said


def test_a_hallucination_is_reminded_and_outlasts_the_check(duel):
    assert "Deduction DC 15" in duel.play("effect Knight hallucination\nstart").said
    assert "passes" in duel.play("shake Knight hallucination check=16").said
    assert duel["Knight"].effect_ids == {"hallucination"}


@pytest.mark.parametrize(("die", "turns"), [(5, [3, 6]), (4, [])])
def test_nausea_costs_every_third_round_unless_rolled_under_body(table, die, turns):
    table.play("create Knight\nstart\neffect Knight nausea")
    assert [turn for turn in range(1, 8) if table.play(f"next check={die}")["Knight"].turn_lost] == turns


def test_a_tick_does_not_wake_the_stunned_and_the_save_takes_the_turn(duel):
    assert "stun" in duel.play("effect Knight stun\neffect Knight bleed\nstart stun=5")["Knight"].effect_ids
    assert duel.play("next\nnext stun=4")["Knight"].effect_ids == {"bleed"}
    assert "should not be able to act" in duel.play(f"attack Knight Target {HIT}").said


def test_a_save_neither_explodes_nor_passes_at_one(duel):
    assert duel.play("set Knight stun=11\nsave Knight stun stun=10")["Knight"].effects == []
    assert duel.play("set Knight stun=1\nsave Knight stun stun=1")["Knight"].effect_ids == {"stun"}


def test_the_exhausted_recover_and_are_not_woken_by_a_blow(duel):
    duel.play("damage Knight 25 sta\nhit Knight 1 torso")
    assert (duel["Knight"].state, duel["Knight"].effect_ids) == ("up", {"stun"})
    knight = duel.play("start stun=4")["Knight"]
    assert (knight.sta, knight.effects) == (5, [])


@pytest.mark.parametrize(("sta", "turns"), [(25, 4), (10, 2)])
def test_a_knockout_lasts_until_20_stamina_or_all_of_it(table, sta, turns):
    table.play(f"create Knight sta={sta}\nstart\nhit Knight 30 torso nonlethal\nhit Knight 1 torso")
    states = [table.play("next stun=1")["Knight"].state for _ in range(turns)]
    assert states == ["down"] * (turns - 1) + ["up"]


def test_the_wound_threshold_halves_after_flat_changes(duel):
    stats = duel.play("effect Knight freeze\ndamage Knight 81")["Knight"].stats
    assert [stats[each] for each in ("ref", "dex", "int", "will", "body", "stun")] == [3, 4, 2, 2, 5, 5]


def test_death_saves_grow_harder_with_each_round_and_injury(table):
    table.play("create Knight stun=7\nstart\neffect Knight bleed\ndamage Knight 25 death=6")
    assert table.play("next death=5,10")["Knight"].state == "dying"
    assert table.play("hit Knight 1 torso death=5")["Knight"].state == "dead"
    table.play("undo\nhit Knight 1 torso death=4\nstabilize Knight check=4")
    assert table.play("damage Knight 1 death=6")["Knight"].state == "dying"


def test_luck_raises_a_death_save(duel):
    assert duel.play("save Knight death luck=2 death=6")["Knight"].state == "up"
    assert "3 LUCK left" in duel.refusal("check Knight dodge luck=4")
