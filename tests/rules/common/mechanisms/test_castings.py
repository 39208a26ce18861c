import pytest

from tests.table import Table

HAIL = """
[spells.hail]
sta = 4
defenses = ["dodge"]
damage = "2d6"
location = "torso"
lasting = { upkeep = "{cost/2}", area = true, strikes = ["entry", "round"] }
"""


@pytest.fixture
def mage(table):
    table.play("create Mage vigor=20 sta=30 init=10\ncreate Scout side=foe int=6 awareness=4 ref=8 init=5\nstart")
    return table


def kept_up(table):
    return [each["id"] for each in table["Mage"].castings]


def test_upkeep_is_paid_until_it_cannot_be(mage):
    mage.play("cast Mage dormyns-fog Scout attack=20\nset Mage sta=3\nnext\nnext")
    assert (mage["Mage"].sta, mage["Scout"].bases["awareness"]) == (1, 7)
    mage.play("next\nnext")
    assert (mage["Mage"].sta, kept_up(mage), mage["Scout"].effects) == (1, [], [])


def test_upkeep_counts_against_vigor(mage):
    mage.play("cast Mage dormyns-fog attack=20\nset Mage vigor=1\nnext\nnext")
    assert mage["Mage"].hp == 25 - 5


@pytest.mark.parametrize(
    "line", ["drop Mage", "flee Mage", "set Mage state=dead", "set Mage state=down", "remove Mage", "wait minutes=1"]
)
def test_all_that_it_gave_ends_with_it(mage, line):
    mage.play(f"cast Mage dormyns-fog Scout attack=20\n{line}")
    assert mage["Scout"].effects == []
    assert mage.play("undo")["Scout"].effect_ids == {"dormyns-fog"}


def test_one_inside_two_fogs_stays_in_the_second(mage):
    mage.play("create Witch vigor=9\ncast Mage dormyns-fog Scout attack=20\ncast Witch dormyns-fog Scout attack=20")
    assert mage.play("drop Mage")["Scout"].effect_ids == {"dormyns-fog"}
    assert mage.play("drop Witch")["Scout"].effects == []


def test_yrden_holds_whoever_is_inside_for_five_rounds(mage):
    mage.play("cast Mage yrden sta=3 attack=20\nnext\nenter Scout yrden")
    assert mage["Scout"].stats["ref"] == 8 - 2
    assert mage.play("leave Scout yrden")["Scout"].stats["ref"] == 8
    mage.play("enter Scout yrden" + "\nnext" * 8)
    assert (mage.fight.round, mage["Scout"].stats["ref"]) == (5, 6)
    assert (mage.play("next")["Scout"].stats["ref"], kept_up(mage)) == (8, [])


def test_an_area_strikes_on_entry_and_in_each_round_against_the_first_roll(with_library):
    table = with_library(HAIL).play("create Mage vigor=9 sta=30 init=9\ncreate Bo side=foe hp=50 init=1\nstart")
    table.play("cast Mage hail attack=18\nenter Bo hail defense=17 damage=5\nnext\nnext defense=17 damage=7")
    assert (table["Bo"].hp, table["Mage"].sta) == (50 - 5 - 7, 30 - 4 - 2)
    assert table.play("next\nnext defense=18")["Bo"].hp == 38


def test_a_summoned_creature_fights_for_its_time(mage):
    mage.play("cast Mage shape-nature attack=20 extra=2\nnext")
    assert (mage.fight.turn, mage["Golem 1"].side) == ("Golem 1", "party")
    mage.play("next\nnext\nnext\nnext\nnext")
    assert (mage.fight.round, mage["Golem 1"].departure, kept_up(mage)) == (3, "vanished", [])


def test_a_summoned_creature_dies_outright_and_its_casting_ends(mage):
    mage.play("cast Mage shape-nature attack=20 extra=9\ndamage golem1 500")
    assert (mage["Golem 1"].state, kept_up(mage)) == ("dead", [])


def test_a_puppet_changes_sides_until_it_resists(mage):
    mage.play("cast Mage puppet Scout sta=5 attack=20 defense=10\nnext\nnext defense=19")
    assert mage["Scout"].side == "party"
    mage.play("next\nnext defense=20")
    assert (mage["Scout"].side, kept_up(mage)) == ("foe", [])


def test_a_spell_that_is_resisted_is_not_kept_up(mage):
    assert kept_up(mage.play("cast Mage puppet Scout attack=10 defense=10")) == []


def test_areas_summons_and_puppets_stay_behind(mage):
    mage.play("cast Mage shape-nature attack=20 extra=9\ncast Mage puppet Scout sta=3 attack=20 defense=1")
    mage.play("cast Mage yrden Mage attack=20")
    with Table(name="later") as later:
        later.play("bring party test")
        assert (later.fight.order, later["Mage"].effects, kept_up(later)) == (["Mage"], [], [])


def test_slips_are_refused(mage):
    assert "No casting is kept up by Mage" in mage.refusal("drop Mage")
    assert "none to choose" in mage.refusal("enter Scout yrden")
    assert "Scout inside" in mage.play("cast Mage yrden attack=20").refusal("leave Scout yrden")
