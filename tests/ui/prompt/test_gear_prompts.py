"""Potions, distance, ammunition and light, by keys."""

import pytest

from tests.ui.keyboard import keys


@pytest.fixture
def hunt(dusk):
    return dusk.type(":set ghouls hp=900⏎:rule party-rolls=roll⏎:stock Wren arrow 20, bodkin 2⏎")


def spend(gm, text):
    gm.type(text)
    assert gm.is_on_main_screen
    return sum(not key.isdigit() for key in keys(text))


def round_later(gm):
    gm.type("n")
    while gm.fight.turn != "Wren":
        gm.type("n")
    return gm


@pytest.mark.parametrize(("pressed", "potion"), [("D⏎", "swallow"), ("Dt⏎", "thunderbolt"), ("Dc⏎", "cat")])
def test_drinking_a_potion_that_one_carries(hunt, pressed, potion):
    hunt.type(":set Wren class=witcher⏎:stock Wren swallow 1, thunderbolt 1, cat 1⏎")

    assert spend(hunt, pressed) <= 4
    assert (hunt["Wren"].effect_ids, hunt["Wren"].stock[potion]) == ({potion}, 0)


def test_one_who_is_no_witcher_drinks_and_rolls_endurance_in_four_keys(dusk):
    dusk.type(":stock Wren swallow 1, thunderbolt 1⏎")

    assert spend(dusk, "Dt⏎19⏎") <= 4
    assert dusk["Wren"].effect_ids == {"thunderbolt"}


def test_what_is_in_stock_is_listed_first_with_its_count(hunt):
    dock = hunt.type(":stock Wren white honey 3⏎D").dock
    assert "White Honey ×3" in dock
    assert dock.index("White Honey") < dock.index("Swallow")


@pytest.mark.parametrize("pressed", ["a!", "."])
def test_the_next_rounds_shot_keeps_its_distance_and_ammunition(hunt, pressed):
    round_later(hunt.type("agb dist 60 bodkin!"))

    assert spend(hunt, pressed) <= 2
    assert hunt.full_log.count("Wren shoots Ghoul 2") == hunt.full_log.count("range (60 m)") == 2
    assert hunt["Wren"].stock == {"arrow": 20, "bodkin": 0}


def test_ammunition_that_has_run_out_is_not_offered_again(hunt):
    hunt.type("abodkin!")
    round_later(hunt).type("a!")
    round_later(hunt).type("a!")
    assert hunt["Wren"].stock == {"arrow": 19, "bodkin": 0}


def test_a_distance_is_not_offered_for_another_target_or_after_a_melee(hunt):
    hunt.type("agb dist 60!")
    assert "60" in hunt.type("agb ").dock
    assert "distance 60" not in hunt.type("⎋aga ").dock
    assert "distance 60" not in hunt.type("⎋:attack ghoul2 Wren attack=1 defense=20⏎agb ").dock


def test_the_light_is_set_by_keys_and_shown_in_the_header(dusk):
    assert "dim light" in dusk.type("*di⏎").pane("header")
    assert "dim light" not in dusk.type("u").pane("header")


def test_the_card_shows_the_toxicity(hunt):
    assert "TOX" in hunt.type(":drink Wren swallow check=19⏎").pane("cards")
    assert "toxicity 125%" in hunt.type(":drink Wren blizzard check=19⏎").pane("cards", width=200, height=40)


def test_a_card_gives_a_long_potions_time_in_short(hunt):
    round_later(hunt.type(":drink Wren full-moon check=19⏎"))
    assert "(30m)" in hunt.pane("cards", width=200, height=40)


def test_the_oil_prompt_opens_on_one_who_carries_oil(hunt):
    hunt.type(":stock Johan necrophage oil 2⏎poil⏎⏎")
    assert hunt["Johan"].stock == {"necrophage-oil": 1}
