"""Signs and spells."""

import pytest

from tests.games.witcher.helpers import bonus, lost


@pytest.fixture
def duel(duel):
    return duel.play("set Knight vigor=10")


@pytest.mark.parametrize(
    ("spell", "rolls", "sta", "damage", "effects"),
    [
        ("aard", "sta=3 chance=30", 3, 0, {"stagger", "prone"}),
        ("aard", "sta=3 chance=31", 3, 0, {"stagger"}),
        ("igni", "sta=3 damage.die=1,2,3 location=1 chance=50", 3, 6, {"fire"}),
        ("igni", "damage.die=4 chance=51", 1, 4, set()),
        ("axii", "", 1, 0, {"stun"}),
        ("carys-hail", f"location={'2,' * 11}2 damage={'1,' * 11}1 chance=25", 3, 5, {"freeze"}),
        ("cenlly-graig", f"location={'2,' * 11}2 damage={'1,' * 11}1", 3, 10, set()),
        ("aenye", "location=2 damage.die=1,2,3,4 chance=75", 5, 10, {"fire"}),
        ("wave-of-fire", "location=2 damage.die=3,4 chance=50", 4, 7, {"fire"}),
        ("tanio-ilchar", "", 3, 0, {"fire"}),
        ("earthen-spike", "crit=7 damage.die=1,1,1,1,1 stun=1", 5, 10, set()),
        ("zephyr", "location=2 damage.die=4", 5, 4, set()),
        ("rhewi", "", 2, 0, {"freeze"}),
        ("blinding-dust", "", 3, 0, {"blinded"}),
        ("unlisted", "sta=6 dodge dice=2d6 effect=nausea location=2 damage.die=3,5", 6, 8, {"nausea"}),
    ],
)
def test_a_spell_that_wins_by_twelve(duel, spell, rolls, sta, damage, effects):
    duel.play(f"cast Knight {spell} Target attack=22 defense=10 {rolls}")
    assert (25 - duel["Knight"].sta, 200 - duel["Target"].hp, duel["Target"].effect_ids) == (sta, damage, effects)


def test_a_tie_fails_and_is_still_paid_for(duel):
    duel.play("cast Knight aenye Target block attack=15 defense=15")
    assert (duel["Knight"].sta, duel["Target"].hp, duel["Target"].reliability("dagger")) == (20, 200, 9)
    assert "met by dodge" in duel.refusal("cast Knight rhewi Target block")
    assert "1 to 7" in duel.refusal("cast Knight igni Target sta=8")


@pytest.mark.parametrize(("sta", "penalty"), [(1, 1), (2, 1), (3, 2), (5, 3), (7, 4)])
def test_axii_and_yrden_grow_with_stamina(duel, sta, penalty):
    duel.play(f"set Target stun=8\ncast Knight axii Target sta={sta} attack=20 defense=10")
    assert duel.play(f"save Target stun stun={8 - penalty}")["Target"].effect_ids == {"stun"}
    assert duel.play(f"save Target stun stun={7 - penalty}")["Target"].effects == []
    target = duel.play(f"cast Knight yrden Target sta={sta} attack=20")["Target"]
    assert (target.stats["ref"], target.stats["spd"], target.effects[0]["rounds"]) == (5 - penalty, 5 - penalty, 5)


def test_quen_comes_before_armor_and_fails_against_the_unblockable(duel):
    assert duel.play("set Knight sp=3\ncast Knight quen sta=2 attack=15")["Knight"].effects[0]["rounds"] == 10
    assert "again" in duel.refusal("cast Knight quen")
    duel.play("set Target vigor=10")
    assert lost(duel, "Knight", "cast Target zephyr Knight attack=15 location=1 damage=4") == 3
    assert lost(duel, "Knight", "cast Target unlisted Knight sta=1 dodge dice=4 attack=15 defense=9 location=2") == 0
    assert lost(duel, "Knight", "hit Knight 12 torso") == 3
    assert duel["Knight"].effects == []


def test_vigor_counts_the_whole_round(duel):
    spell = "cast Knight aard Target sta=3 attack=10 defense=20"
    duel.play("set Knight vigor=4\nstart")
    assert [lost(duel, "Knight", each) for each in (spell, spell, f"next\nnext\n{spell}")] == [0, 10, 0]


def test_a_focus_cheapens_a_spell_down_to_one(duel):
    duel.play("set Knight weapons=iron-staff")
    assert [lost(duel, "Knight", f"cast Knight yrden sta={sta} attack=9", "sta") for sta in (5, 2)] == [3, 1]


def test_a_caster_out_of_stamina_is_stunned(duel):
    assert "costs 5" in duel.play("set Knight sta=4").refusal("cast Knight aenye Target")
    assert duel.play("cast Knight yrden sta=4 attack=9")["Knight"].effect_ids == {"stun"}


@pytest.mark.parametrize(("fields", "to_resist", "rounds"), [("resists=freeze", 7, 3), ("susceptible=freeze", 3, 6)])
def test_resistance_to_a_spell_without_damage(duel, fields, to_resist, rounds):
    assert bonus(duel.play(f"set Target {fields}"), "cast Knight rhewi Target attack=1", "defense") == to_resist
    duel.play("cast Knight rhewi Target attack=20 defense=10 extra=3")
    assert duel["Target"].effects == [{"id": "freeze", "rounds": rounds}]


def test_situations_and_an_ambush_reach_a_spell(duel):
    assert bonus(duel.play("effect Target ambushed"), "cast Knight aard Target darkness defense=30", "attack") == 8
    assert lost(duel, "Target", "cast Knight igni Target tent sta=2 attack=16 defense=15 damage=8 chance=99") == 3


def test_healing_over_time_and_at_once(duel):
    duel.play("damage Knight 50\neffect Knight bleed\ncast Knight magic-healing attack=15 extra=2")
    assert lost(duel, "Knight", "start\nnext\nnext\nnext\nnext") == -6
    assert lost(duel, "Knight", "cast Knight ritual-of-life sta=5 dice=3d6 attack=15 extra=11") == -11


@pytest.mark.parametrize(("hand", "arm"), [("right", "left-arm"), ("left", "right-arm")])
@pytest.mark.parametrize("line", ["cast Knight igni Target block chance=100", "attack Knight Target block"])
def test_a_spell_is_blocked_with_the_same_arm_as_a_sword(duel, line, hand, arm):
    """With nothing in hand, the block is made with the off arm, and the armor there is pierced and wears by 1."""
    duel.play(f"set Target hand={hand} weapons=punch sp=1")
    duel.play(f"{line} attack=10 defense=15 damage=6")

    assert [location for location, sp in duel["Target"].sp.items() if sp == 0] == [arm]


def test_a_bursting_focus_does_not_end_the_stun_of_the_same_fumble(duel):
    duel.play("set Knight vigor=9 weapons=staff\ncast Knight earthen-spike Target attack.die=1,10,1 extra=1")
    assert (duel["Knight"].hp, duel["Knight"].effect_ids) == (100 - 11 - 4, {"stun"})


def test_a_dropped_focus_does_not_burst(duel):
    duel.play("set Knight vigor=9 weapons=staff\nfumble Knight armed-defense 7")
    assert duel.play("cast Knight earthen-spike Target attack.die=1,10,1")["Knight"].hp == 100 - 11


def test_dimeritium_stops_a_spell_that_is_spent_on_a_wound(duel):
    duel.play("effect Knight dimeritium\nwound Target cracked-ribs")
    assert "no magic" in duel.refusal("treat Target spell by=Knight")


def test_a_chance_that_fails_is_not_logged_under_the_defenders_fumble(duel):
    line = "cast Knight aard Target attack=20 defense.die=1,2 chance=99"
    log = duel.play("set Knight vigor=9").session.run_line(line).log
    assert [entry.kind for entry in log if "prone (10%)" in " ".join((entry.text, *entry.steps))] == ["roll"]
