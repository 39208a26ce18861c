import pytest

from tests.games.witcher.helpers import HIT, attack_bonus, defense_bonus, lost


@pytest.mark.parametrize(
    ("light", "awareness", "fighting"), [("bright", -3, 0), ("day", 0, 0), ("dim", -2, 0), ("dark", -4, -2)]
)
def test_the_light_bears_on_everybody(duel, light, awareness, fighting):
    duel.play(f"light dark\nlight {light}")

    assert duel["Target"].bases["awareness"] == 5 + awareness
    assert attack_bonus(duel) == defense_bonus(duel) == 14 + fighting


@pytest.mark.parametrize(
    ("lamps", "awareness"),
    [("candlelight", -2), ("torchlight", -2), ("candlelight torchlight", -2), ("lantern", 0), ("bullseye-lantern", 0)],
)
def test_a_lamp_raises_the_dark_for_its_bearer(duel, lamps, awareness):
    duel.play("light dark")
    for lamp in lamps.split():
        duel.play(f"effect Knight {lamp}")

    assert duel["Knight"].bases["awareness"] == 5 + awareness
    assert duel["Target"].bases["awareness"] == 5 - 4


def test_the_word_darkness_does_not_count_twice(duel):
    assert attack_bonus(duel, "darkness") == defense_bonus(duel, "darkness") == 12
    duel.play("light dark")
    assert attack_bonus(duel, "darkness") == defense_bonus(duel, "darkness") == 12


def test_glare_still_counts_in_bright_light(duel):
    duel.play("light bright")
    assert attack_bonus(duel, "glare") == defense_bonus(duel, "target-in-glare") == 11


@pytest.mark.parametrize(("meters", "dice"), [(2, 1), (7, 3), (40, 20)])
def test_a_fall_is_a_die_for_every_two_meters(duel, meters, dice):
    assert f"{dice}d6" in duel.play(f"fall Target {meters}").said


def test_a_fall_lands_on_the_torso_through_armor(duel):
    duel.play("set Target armor=gambeson")
    assert lost(duel, "Target", "fall Target 10 damage=17") == 14
    assert lost(duel, "Target", "fall Target 1") == 0


@pytest.mark.parametrize(("meters", "dice"), [(1, 3), (6, 6), (30, 8)])
def test_an_obstacle_deals_ramming_damage(duel, meters, dice):
    assert lost(duel, "Target", f"knockback Target {meters}") == 0
    assert f"{dice}d6" in duel.play(f"knockback Target {meters} impact=yes location=2").said


def test_a_charging_monster_pushes_eight_meters(duel):
    duel.play("add griffin")
    line = f"attack griffin1 Target rush {HIT} location=2,2 damage=10,21 impact=yes"

    assert lost(duel, "Target", line) == 31
    assert "pushed back 8 m" in duel.said


def test_a_downed_flier_falls_from_its_height(duel):
    duel.play("add wyvern sp=0\ndo wyvern1 fly height=12")
    assert lost(duel, "Wyvern 1", "effect wyvern1 stun check=17") == 0
    duel.play("undo")
    assert lost(duel, "Wyvern 1", "effect wyvern1 stun check=16 damage=20") == 20
    assert "falls 12 m" in duel.said


def test_the_height_can_be_given_as_the_flier_falls(duel):
    duel.play("add wyvern sp=0\ndo wyvern1 fly")
    assert lost(duel, "Wyvern 1", "effect wyvern1 stun check=16") == 0
    duel.play("undo")
    assert lost(duel, "Wyvern 1", "effect wyvern1 stun check=16 drop=4 damage=9") == 9
