"""Made-up spells on a sheet, and lasting castings through saves, undo and corrections."""

from tests.games.witcher.helpers import lost
from tests.play.test_corrections import correct
from tests.table import Table
from tracker.play.fights import open_fight
from tracker.storage.disk import places

MADE_UP = (
    'cast Mage unlisted Target name="Ice Lance" sta=4 dodge dice=3d6 effect=freeze rounds=2 keep attack=5 defense=9'
)
AGAIN = "cast Mage ice lance Target attack=20 defense=19 location=2 damage.die=1,2,3"


def reopened(table):
    table.session.close()
    table.session = open_fight(places.fight_path("test"))
    return table


def test_a_made_up_spell_is_cast_again_by_its_name(mage):
    reopened(mage.play(MADE_UP)).play(AGAIN)
    assert (mage["Mage"].sta, mage["Target"].hp, mage["Target"].effects) == (92, 194, [{"id": "freeze", "rounds": 2}])
    assert "ice-lance" in mage.refusal("cast Target ice-lance Mage")
    assert "ice-lance" in mage.play("set Mage own-spells=none").refusal("cast Mage ice-lance Target")


def test_it_goes_to_the_next_fight_and_to_the_library(mage):
    mage.play(f"{MADE_UP}\nkeep Mage")
    for name, arrival in (("second", "bring party test"), ("third", "add Mage")):
        with Table(name=name) as later:
            assert lost(later.play(f"{arrival}\ncreate Target side=foe"), "Target", AGAIN) == 6


def test_it_needs_a_name_of_its_own(mage):
    assert "needs a name" in mage.refusal("cast Mage unlisted sta=1 keep")
    assert "another name" in mage.refusal("cast Mage unlisted sta=1 name=Aenye keep")
    assert "Only an unlisted" in mage.refusal("cast Mage glamour keep")
    assert "not on this sheet" in mage.refusal("set Mage own-spells=frost")


def test_a_save_keeps_the_way_and_the_cast(mage):
    mage.play("cast Mage song-of-the-sky Target lightning attack=20 chance=99")
    reopened(mage.play("cast Target talfryns-prison Mage attack=18 defense=5"))
    assert mage.play("shake Mage talfryn check=18")["Mage"].effect_ids == {"talfryns-prison"}
    assert lost(mage, "Target", "next\nnext chance=1,100 defense=19 damage=9") == 9


def test_undo_brings_back_a_dispelled_casting_with_all_that_it_gave(mage):
    mage.play("cast Mage stammelfords-earthquake Target attack=20 defense=5")
    before = mage.session.fight
    assert mage.play("cast Target dispel Mage attack=21")["Target"].effects == []
    assert mage.play("undo").session.fight == before


def test_a_corrected_cast_is_what_later_rounds_were_rolled_against(mage):
    mage.play("cast Mage merigolds-hailstorm Target attack=20 defense=25\nnext\nnext defense=19 location=2 damage=7")
    assert (mage["Target"].hp, mage["Mage"].sta) == (193, 81)
    correct(mage, 2, "cast Mage merigolds-hailstorm Target attack=18 defense=25")
    assert (mage["Target"].hp, mage["Mage"].sta) == (200, 81)


def test_a_new_form_takes_the_place_of_the_old(mage):
    mage.play("cast Mage polymorphism cat attack=20\ncast Mage polymorphism bird attack=15")
    assert [(each["id"], each["total"]) for each in mage["Mage"].castings] == [("polymorphism", 15)]
    assert mage["Mage"].sta == 100 - 2 * 22


def test_a_spell_on_others_can_run_twice(mage):
    mage.play("create Other side=foe")
    for name in ("Target", "Other"):
        mage.play(f"cast Mage mental-command {name} attack=20 defense=5")
    assert [each["under"] for each in mage["Mage"].castings] == [["Target"], ["Other"]]
