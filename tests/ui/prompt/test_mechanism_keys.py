"""The shared mechanisms by keys. No budget counts digits."""

import pytest

from tests.ui.keyboard import keys


def spend(gm, text):
    gm.type(text)
    assert gm.is_on_main_screen
    return sum(not key.isdigit() for key in keys(text))


def test_two_to_attack_for_three_rounds(dusk):
    assert spend(dusk, "y+2⇥3⏎") <= 8
    assert "Wren: attack +2 (3 rounds)" in dusk.full_log


def test_another_number_is_named_first(dusk):
    before = dusk["Wren"].stats["ref"]
    assert spend(dusk, "yref-1⇥3⏎") <= 8
    assert dusk["Wren"].stats["ref"] == before - 1


def test_ten_minutes_pass(dusk):
    assert spend(dusk, "P10⏎") <= 4
    assert dusk.fight.elapsed == 600


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("2h", 120),
        ("90m", 90),
        ("1d", 1440),
        ("2 hours", 120),
        ("1 hour", 60),
        ("3 hrs", 180),
        ("45 mins", 45),
        ("1h30", 90),
        ("1h 30", 90),
        ("1 hour, 30 minutes", 90),
        ("30m2h", 150),
        ("1 day 2 hours 5 minutes", 1565),
        ("2р", 120),
    ],
)
def test_a_unit_follows_the_time_that_passes(dusk, typed, minutes):
    spend(dusk, f"P{typed}⏎")
    assert dusk.fight.elapsed == minutes * 60


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("⇥2", 120), ("⇥2h", 120), ("h2", 120), ("30 2", 150), ("h2m30", 150), ("⇥2m30", 150), ("hours=2 days=1", 1560)],
)
def test_a_time_can_also_be_put_in_its_field(dusk, typed, minutes):
    spend(dusk, f"P{typed}⏎")
    assert dusk.fight.elapsed == minutes * 60


def test_a_time_is_previewed_with_its_unit_and_can_be_pasted(dusk):
    assert "as in 2h" in dusk.type("P").dock
    dusk.controller.modes[-1].paste("2 hours")
    assert "Time passes: 2 hours" in dusk.dock


@pytest.mark.parametrize(
    ("typed", "error"), [("1.5h", "whole number"), ("2 weeks", "Nothing here"), ("99999d", "days must be from")]
)
def test_a_time_that_cannot_be_read_passes_none(dusk, typed, error):
    assert error in dusk.type(f"P{typed}⏎").dock
    assert dusk.fight.elapsed == 0


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("y+2⇥10m", "Wren: attack +2 (10 minutes)"),
        ("y+2⇥3 rounds", "Wren: attack +2 (3 rounds)"),
        ("epoison 2 hours", "(2 hours)"),
        ("eprone 10m", "prone (10 minutes)"),
        ("y+2⇥3h", "Hanson: attack +2 (3 rounds)"),
    ],
)
def test_an_effects_time_takes_a_unit_unless_that_is_a_handle(dusk, typed, seen):
    spend(dusk, f"{typed}⏎")
    assert seen in dusk.full_log


@pytest.mark.parametrize(
    ("typed", "fields"),
    [("P90m", ["minutes  90 m"]), ("P1h30m", ["minutes  30 m", "hours 1"]), ("P2h", ["hours  2 h"])],
)
def test_a_unit_is_drawn_after_its_own_number(dusk, typed, fields):
    dock = dusk.type(typed).dock
    assert [each for each in fields if each in dock] == fields


def test_a_rest_takes_its_unit(dusk):
    spend(dusk, "N5 days⏎")
    assert dusk.fight.elapsed == 5 * 24 * 3600


def test_the_prompt_offers_to_tend_first(dusk):
    assert "tend Wren (fire)" in dusk.type(":effect Wren fire⏎P10⏎").dock
    assert dusk.type("y⏎")["Wren"].effects == []


def test_the_selected_flees(dusk):
    assert spend(dusk, "V⏎") <= 4
    assert dusk["Wren"].state == "fled"


def test_stock_shows_on_the_card(dusk):
    assert "arrow ×20" in dusk.type("iarrow 20⏎").pane("cards")


@pytest.mark.parametrize(
    ("typed", "stock"),
    [
        ("swal⇥2", {"swallow": 2}),
        ("swal⏎2", {"swallow": 2}),
        ("swal2", {"swallow": 2}),
        ("ыцфд2", {"swallow": 2}),
        ("swal3,swal-1, thun+1", {"swallow": 2, "thunderbolt": 1}),
        ("↓20", {"arrow": 20}),
        ("↓ 20", {"arrow": 20}),
        ("necrophage o⇥1", {"necrophage-oil": 1}),
        ("necrophage-oil 1", {"necrophage-oil": 1}),
        ("rope 2, 20 arrows", {"rope": 2, "arrows": 20}),
        ("swa 2", {"swa": 2}),
        ("swa 2, swa -1", {"swa": 1}),
    ],
)
def test_an_items_name_is_completed_but_any_name_can_be_counted(dusk, typed, stock):
    spend(dusk, f":set Wren stock=none⏎i{typed}⏎")
    assert dusk["Wren"].stock == stock


@pytest.mark.parametrize(
    ("held", "typed", "stock"),
    [
        ("mk2-bomb", "mk2 bomb 4", {"mk2-bomb": 4}),
        ("mk2-bomb", "mk2 b4", {"mk2-bomb": 4}),
        ("mk2-bomb", "mk3 bomb 2", {"mk2-bomb": 1, "mk3-bomb": 2}),
        ("potion-x2", "potion x2 5", {"potion-x2": 5}),
        ("10-foot-pole", "100 crowns", {"10-foot-pole": 1, "crowns": 100}),
    ],
)
def test_a_digit_in_a_name_or_a_leading_count_completes_nothing(dusk, held, typed, stock):
    spend(dusk, f':set Wren stock="{held}=1"⏎i{typed}⏎')
    assert dusk["Wren"].stock == stock


def test_a_count_follows_a_name_that_has_a_numbered_copy(dusk):
    spend(dusk, ":set Wren stock=none weapons=throwing-knife,throwing-knife⏎iknife5⏎")
    assert dusk["Wren"].stock == {"throwing-knife": 5}


def test_what_is_counted_already_is_offered_first(dusk):
    assert "silk rope" in dusk.type(":stock Wren silk-rope 2⏎i").dock
    assert "silk rope: Wren has 2" in dusk.type("s").dock
    assert dusk.type("-1⏎")["Wren"].stock["silk-rope"] == 1


def test_tab_leaves_a_finished_count_for_the_next_field(dusk):
    assert dusk.type("iarrow 7⇥h⏎")["Hanson"].stock["arrow"] == 7


def test_an_item_is_completed_in_argosa_and_on_a_line(bridge):
    assert bridge.type("iarr12⏎:stock Dov arr⇥ 5⏎")["Korrin"].stock["arrow"] == 12
    assert bridge["Dov"].stock["arrow"] == 5


def test_an_area_is_entered_left_and_dropped(dusk):
    dusk.type(":cast Hanson yrden attack=20⏎")
    assert dusk.type("[ga⏎")["Ghoul 1"].effect_ids == {"yrden"}
    assert dusk.type("]⏎")["Ghoul 1"].effects == []
    assert dusk.type("O⏎")["Hanson"].castings == []


def test_an_ability_is_used(dusk):
    dusk.type(":set Wren fervor=2⏎Ah⏎40⏎⏎")
    assert "fervor" in dusk["Hanson"].effect_ids


def test_the_next_fight_asks_how_much_time_has_passed(dusk):
    assert "How much time" in dusk.type(":modify Wren brave ref=+1 minutes=30⏎F↓↓⏎Bridge⏎").dock
    assert "no length of time" in dusk.type("soon⏎").dock
    dusk.type("{ctrl+u}1h⏎")
    assert (dusk.fight.name, dusk.fight.elapsed, dusk["Wren"].effects) == ("Bridge", 3600, [])


def test_a_sign_ends_the_first_letters_of_a_word(dusk):
    assert "Wren: attack +2 (3 rounds)" in dusk.type("yatt+2⇥3⏎").full_log


def test_a_count_under_half_a_name_is_warned_of(dusk):
    assert "Did you mean thunderbolt?" in dusk.type("ithunder 1").dock
    for whole in ("arrows 20", "rope 2", "necrophage 1"):
        assert "Did you mean" not in dusk.type("⎋i" + whole).dock


def test_shaking_off_opens_on_what_a_check_can_end(dusk):
    assert "effect poison" in " ".join(dusk.type(":effect Wren swallow⏎:effect Wren poison⏎X").dock.split())


def test_what_harms_comes_before_what_helps_on_a_card(dusk):
    cards = dusk.type(":effect Wren swallow⏎:effect Wren poison⏎").pane("cards", width=200, height=40)
    assert cards.index("poison") < cards.index("swallow")


def test_the_log_names_one_who_surrenders_in_its_own_turn(dusk):
    assert "Wren  surrenders" in dusk.type("Y⏎").pane("log")


def test_a_prompt_opens_with_no_blank_lines(dusk):
    assert "" not in dusk.type("a").dock.splitlines()


def test_an_effect_named_for_its_number_reads_plainly_in_a_sum(dusk):
    assert "+ 2 (attack +2)" in " ".join(dusk.type("y+2⇥3⏎a").dock.split())


def test_healing_one_who_is_unhurt_takes_no_line_of_the_log(dusk):
    assert "+0 HP" not in dusk.type(":effect Hanson swallow⏎n").pane("log")
