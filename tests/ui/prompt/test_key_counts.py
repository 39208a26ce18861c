"""The key budgets, counted by pressing the keys in the real app."""

import pytest

from tests.ui.keyboard import Keyboard, keys
from tracker.games import registry
from tracker.storage.library.shipped import layered_content
from tracker.ui.app import TrackerApp

# A swordsman who cannot miss a critical, whatever the tracker rolls short of a fumble.
CHAMPION = ":set Wren archery=60⏎:set ghouls hp=200⏎"


async def spend(gm, text, digits_count=True):
    app = TrackerApp(gm.controller)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys(text))
    gm.controller.host = gm
    return sum(digits_count or not key.isdigit() for key in keys(text))


async def test_next_turn_with_its_ticks_undo_and_repeat_take_one_key_each(dusk):
    dusk.type(":set ghouls hp=900⏎:rule party-rolls=roll⏎eh bleed⏎aga left-leg!")
    assert await spend(dusk, ".") == 1
    assert dusk.full_log.count("Wren shoots Ghoul 1") == 2
    assert await spend(dusk, "n") == 1
    assert (dusk.fight.turn, dusk["Hanson"].hp) == ("Hanson", 33)
    assert await spend(dusk, "u") == 1
    assert (dusk.fight.turn, dusk["Hanson"].hp) == ("Wren", 35)


async def test_seven_damage_to_the_selected(dusk):
    assert await spend(dusk, "d7⏎") <= 3
    assert dusk["Wren"].hp == 23


async def test_seven_damage_to_any_one_of_forty(dusk):
    dusk.type("+32ghoul⏎")
    assert max(len(who["handle"]) for who in dusk.fight.combatants) == 2
    assert await spend(dusk, f"d{dusk['Ghoul 36'].handle}7⏎") <= 6
    assert dusk["Ghoul 36"].hp == 18


@pytest.mark.parametrize(("location", "hp"), [("t", 13), ("h", -21), ("ll", 22), ("ra", 22)])
async def test_a_landed_blow_with_its_location(dusk, location, hp):
    dusk.type(":set Wren side=foe⏎")
    assert await spend(dusk, f"b22{location}⏎", digits_count=False) <= 5
    assert dusk["Wren"].hp == hp


async def test_adding_four_ghouls(dusk):
    assert await spend(dusk, "+4gh⏎") <= 8
    assert dusk.fight.order.count("Ghoul 8") == 1


async def test_a_critical_with_the_trackers_dice(dusk):
    dusk.type(CHAMPION)
    assert await spend(dusk, "agc!") <= 6
    assert dusk["Ghoul 3"].wounds
    assert "Stun save" in dusk.full_log or dusk["Ghoul 3"].state == "dead"


async def test_a_critical_with_real_dice_on_both_sides(dusk):
    dusk.type(":rule foe-rolls=ask⏎")
    assert await spend(dusk, "agc⏎24⏎16⏎7⏎15⏎9⏎", digits_count=False) <= 12
    ghoul = dusk["Ghoul 3"]
    assert (ghoul.hp, ghoul.wound_ids, ghoul.effect_ids) == (16, ["foreign-object"], {"stun"})


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_row_of_every_table_is_four_keys_away(game):
    with Keyboard() as gm:
        gm.type("⏎" if game == "witcher" else "↓⏎")
        for lookup in registry.reference(game).lookups:
            for table in lookup.tables(layered_content(game)):
                for row in table.rows:
                    for roll in row.rolls:
                        typed = f"{lookup.key}{table.key}{roll}"
                        assert len(typed) <= (5 if roll == 100 else 4)
                        assert f"─ {table.span(row)}  {row.title} ─" in gm.type(typed).page
                        gm.type("⎋")


@pytest.mark.parametrize("example", ["⏎", "↓⏎"])
async def test_resting_the_party_for_five_days_after_a_fight(gm, example):
    gm.type(f"{example}:start⏎:damage party 6⏎{{end}}Z")
    party = [who for who in gm.fight.combatants if who["side"] == "party"]
    assert await spend(gm, "N5⏎") <= 4
    assert len(party) == 4
    assert all(gm[who["name"]].hp >= who["hp"] + 5 for who in party)


async def test_the_best_healer_stabilizes_the_selected(dusk):
    dusk.type(":set johan first-aid=60⏎:wound wren cracked-ribs⏎")
    assert await spend(dusk, "S!") <= 3
    assert dusk["Wren"].wound("cracked-ribs").stage == "stabilized"
