"""Dispel, Heliotrope and Holy Fortification."""

import pytest

from tests.games.witcher.helpers import bonus, lost

BOLT = "cast Mage alzurs-thunder {} attack=20 location=2 damage=10 chance=100"


@pytest.fixture
def mage(mage):
    return mage.play("set Target spells=dispel heliotrope=4\ncreate Friend side=foe init=1 hp=100")


@pytest.mark.parametrize(
    ("counter", "rolled", "damage"),
    [("dispel", 21, 0), ("dispel", 20, 10), ("heliotrope", 20, 0), ("heliotrope", 19, 10)],
)
def test_dispel_must_be_over_the_cast_and_heliotrope_may_equal_it(mage, counter, rolled, damage):
    mage.play(BOLT.format(f"Target {counter} defense={rolled}"))
    assert (200 - mage["Target"].hp, mage["Target"].sta, mage["Mage"].sta) == (damage, 100 - 7, 100 - 15)


def test_each_rolls_its_own_base(mage):
    mage.play("set Target will=7 spell-casting=2")
    assert [bonus(mage, f"cast Mage rhewi Target {each} attack=1", "defense") for each in ("dispel", "heliotrope")] == [
        9,
        11,
    ]


def test_a_counter_is_chosen_as_the_spell_comes(mage):
    assert lost(mage, "Target", BOLT.format("Target defense=heliotrope,20"), "sta") == 7


@pytest.mark.parametrize(("counter", "damage"), [("dispel", 0), ("heliotrope", 10)])
def test_dispel_saves_everybody_and_heliotrope_only_the_witcher(mage, counter, damage):
    rolls = "25" if counter == "dispel" else "25,5"
    assert lost(mage, "Friend", BOLT.format(f"Target,Friend {counter} defense={rolls}")) == damage


def test_a_bystander_dispels_and_the_target_defends_if_that_fails(mage):
    assert lost(mage, "Friend", BOLT.format("Friend by=Target defense=21")) == 0
    assert lost(mage, "Friend", BOLT.format("Friend by=Target defense=20,5")) == 10
    assert mage["Target"].sta == 100 - 2 * 7


def test_a_spell_with_no_defense_can_still_be_countered_and_then_does_not_last(mage):
    mage.play("cast Mage dormyns-fog Friend,Target dispel attack=20 defense=21")
    assert (mage["Mage"].castings, mage["Friend"].effects, mage["Target"].sta) == ([], [], 99)


def test_a_counter_counts_against_vigor(mage):
    assert (
        lost(
            mage.play("rule overexertion=hp-only\nset Target vigor=5"),
            "Target",
            BOLT.format("Target dispel defense=30"),
        )
        == 10
    )


def test_who_cannot_counter_is_refused(mage):
    assert "talent" in mage.refusal(BOLT.format("Friend heliotrope"))
    assert "no spell" in mage.refusal("cast Mage gaze Target dispel")
    assert "costs 7" in mage.play("set Target sta=6").refusal(BOLT.format("Target dispel defense=30"))
    assert "no magic" in mage.play("effect Target dimeritium").refusal(BOLT.format("Target dispel defense=30"))


@pytest.mark.parametrize("named", ["Mage", "Friend"])
def test_a_running_casting_is_dispelled_at_its_caster_or_its_victim(mage, named):
    mage.play("cast Mage suffocate Friend attack=20 defense=5")
    assert mage.play(f"cast Target dispel {named} attack=20")["Friend"].effect_ids == {"breathless"}
    mage.play(f"cast Target dispel {named} attack=21")
    assert (mage["Friend"].effects, mage["Mage"].castings, mage["Target"].sta) == ([], [], 100 - 2 * 7)


def test_dispel_ends_one_spell_and_no_plain_fire(mage):
    mage.play("cast Mage rhewi Friend attack=20 defense=5\ncast Mage seirff-haul Friend attack=15 defense=5")
    assert "Rhewi or Seirff Haul" in mage.refusal("cast Target dispel Friend")
    assert mage.play("cast Target dispel Friend seirff-haul attack=16")["Friend"].effect_ids == {"freeze", "fire"}
    assert "neither keeps up nor bears" in mage.refusal("cast Mage dispel Target")


def test_holy_fortification_frees_one_from_what_it_resists_and_leaves_its_blessings(mage):
    mage.play("""
        cast Mage puppet Friend sta=3 attack=15 defense=5
        cast Mage rhewi Friend attack=20 defense=5
        cast Target magic-healing Friend attack=5
        cast Target holy-fortification Friend attack=9 defense=15,19
    """)
    assert (mage["Friend"].side, mage["Friend"].effect_ids) == ("foe", {"freeze", "magic-healing"})
