"""A prompt driven by the mouse, or on a Cyrillic layout, and what it draws."""

import pytest

from tracker.ui.panes.layout import ScreenLayout


def click(gm, text):
    """Click on the last place where the screen shows the text."""
    screen = ScreenLayout(gm.controller).draw_screen(80, 24)
    rows = ["".join(words for piece in row for words, _ in piece) for row in screen.rows]
    spots = [screen.pane_and_value_at(row.index(text), y) for y, row in enumerate(rows) if text in row]
    pane, value = next(spot for spot in reversed(spots) if spot[0] in ("dock", "page") and spot[1] is not None)
    gm.controller.use_mouse(pane, value, 0, False)
    return gm


def test_an_attack_is_put_together_by_clicks(dusk):
    dusk.type("a")
    for text in ("gc Ghoul 3", "dagger", "aim (none)", "torso", "more…", "extra action"):
        click(dusk, text)
    assert "Wren → Ghoul 3 · dagger · plain · torso · dodge · extra action" in dusk.type("⏎").dock


def test_a_roll_and_its_words_take_a_click(dusk):
    dusk.type("aga23v22⏎")
    click(dusk, "torso").type("20")
    click(dusk, "attack 23").type("24>")
    assert dusk["Ghoul 1"].hp == 25
    assert click(dusk, "Enter applies")["Ghoul 1"].hp == 15
    assert "24 v 22" in next(dusk.controller.session.actions()).log[0].text


def test_a_choice_takes_a_click_and_waits_for_the_last_enter(bridge):
    rerolls = bridge["Korrin"].rerolls
    click(bridge.type("s⏎20⏎"), "yes")
    assert bridge["Korrin"].rerolls == rerolls
    assert bridge.type("2⏎")["Korrin"].rerolls == rerolls - 1


def test_one_of_two_meanings_takes_a_click(dusk):
    assert "- long range 4" in click(dusk.type("aga long"), "situations: long").dock


@pytest.mark.parametrize(
    ("keys", "hp"),
    [
        ("dпф7⏎", 18),  # ga7
        ("dпибпф7⏎", 18),  # gb,ga7
        ("dпф2в1+1⏎", 22),  # ga2d1+1
        ("bпф22е⏎", 14),  # ga22t
        ("aпф ещкыщ⏎23м22⏎20⏎", 15),  # ga torso, 23v22
        ("aпф23м22⏎ещк⏎20⏎", 15),  # tor, at the location's roll
        ("aпф7м22⏎н2⏎20⏎", 15),  # y, it was the die
        ("bпф22Ю2⏎", 14),  # >
    ],
)
def test_a_prompt_is_driven_on_a_cyrillic_layout(dusk, keys, hp):
    assert dusk.type(keys)["Ghoul 1"].hp == hp


def test_cyrillic_names_and_text_stay_as_typed(dusk):
    dusk.type(":create Юлий init=1⏎:create Геральт init=1⏎dгер3⏎dЮл4⏎Eфакел⏎")
    assert (dusk["Геральт"].hp, dusk["Юлий"].hp) == (22, 21)
    assert "факел" in dusk.pane("log")


def test_the_comparison_draws_bars_and_marks_the_best(gm):
    gm.type("⏎:create Ada ref=8 swordsmanship=6 weapons=arming-sword⏎:effect gb stun⏎agb=")
    rows = [line for line in gm.page.splitlines() if "■" in line]
    damage = [float(row.split()[-2]) for row in rows]
    (best,) = (index for index, row in enumerate(rows) if "★" in row)
    assert damage[best] == max(damage)
    assert rows[best].endswith("■■■"), "the highest damage fills its bar"


def test_a_prompt_calls_its_fields_by_words(dusk):
    assert "monster or character" in dusk.type("+").dock
    assert "template" not in dusk.dock
    assert all(words in dusk.type("⎋R").dock for words in ("DC to beat", "modifier"))


def test_a_monster_is_not_shown_strikes_that_it_does_not_have(dusk):
    page = dusk.type("nnnaj=").page
    assert "plain" in page
    assert "strong" not in page
