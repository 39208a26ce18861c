"""The whole screen: windows, the empty fight, and what a small or a large terminal keeps."""

from tests.ui.panes.screen import Screen


def test_a_short_page_is_a_window_over_the_dimmed_fight_and_takes_clicks(dusk):
    screen = Screen(dusk.type(":set storm name=暴風暴風⏎,"), 200, 55)
    assert screen.roles_of("19 w  Wren") == {"muted", "faint"}

    screen.click("Adrenaline")
    assert dusk.controller.page.current.label == "Adrenaline"


def test_an_empty_fight_says_what_to_do_and_each_step_takes_a_click(gm):
    screen = Screen(gm.type("n1⏎"), 80, 24)

    screen.click("Make a character")
    assert "New character" in screen.text


def test_a_small_screen_tells_b_from_d_even_when_the_footer_is_full(dusk):
    text = Screen(dusk.type("nnn"), 80, 24).text

    for seen in ("g all 4 attack", "b blow (armor counts)", "d damage (no armor)"):
        assert text.count(seen) == 1


def test_a_foe_with_many_facts_takes_the_acting_characters_line_of_the_strip(dusk):
    text = Screen(dusk.type(":add drowner init=1⏎"), 80, 24).text

    assert "▶ Wren  long bow" not in text
    for seen in ("Wren's turn", "› Drowner 1  claws", "immune to mind magic"):
        assert seen in text


def test_briefs_keep_to_the_margin_of_the_labels(dusk):
    text = Screen(dusk.type(":add bandit init=1⏎abandit"), 120, 38).text

    assert "│ defense  dodge +10" in text


def test_the_newest_critical_takes_three_lines_before_its_sum(dusk):
    dusk.type(":attack gd storm attack=27 defense=13 crit=7 damage=6 stun=1⏎")
    lines = dusk.pane("log", width=40).splitlines()
    first = next(index for index, line in enumerate(lines) if "27 v 13" in line)

    assert "sucking chest wound" in lines[first + 2]
    assert "armor" in lines[first + 3]


def test_names_are_clipped_to_keep_a_blow_out_of_turn_on_one_line(dusk):
    dusk.type(":attack gd hanson attack=20 defense=16 location=torso damage=18⏎")

    assert "  Ghoul 4 → Hanson  20 v 16 · 10 to torso" in dusk.pane("log", width=41)
    assert "  Ghoul4 → Hanson  20 v 16 · 10 to torso" in dusk.pane("log", width=40)


def test_the_footer_counts_those_of_a_group_who_have_yet_to_attack(dusk):
    assert "g all 4 attack" in Screen(dusk.type("nnn"), 120, 36).text
    assert "g both attack" in Screen(dusk.type("nn"), 120, 36).text
