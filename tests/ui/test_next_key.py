"""The footer, the help, the settings, the mouse and Cyrillic keys."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard
from tracker.ui.actions import own_actions
from tracker.ui.panes.layout import ScreenLayout


def screen(gm, width=120, height=36):
    block = ScreenLayout(gm.controller).draw_screen(width, height)
    return block, ["".join(text for line in row for text, _ in line) for row in block.rows]


def footer(gm, width=80):
    return screen(gm, width, 24)[1][-1]


def click(gm, text, is_double=False):
    """Click the lowest place on the screen where this text stands."""
    block, rows = screen(gm)
    y = max(y for y, row in enumerate(rows) if text in row)
    gm.controller.use_mouse(*block.pane_and_value_at(rows[y].index(text), y), 0, is_double)
    assert "fault of its own" not in gm.controller.message
    return gm


# The footer


def test_an_empty_fight_offers_the_ways_to_fill_it(gm):
    assert " C new character  + add a monster  I import " in footer(gm.type("n1⏎"))


def test_the_footer_says_that_a_hit_meets_armor_and_damage_does_not(dusk):
    assert "b blow (armor counts)  d damage (no armor)" in footer(dusk)


def test_a_groups_turn_is_offered_while_several_of_it_are_to_act(dusk):
    assert " g " not in footer(dusk)
    while dusk.fight.turn != "Ghoul 1":
        dusk.type("n")
    assert "g all 4 attack" in footer(dusk)
    assert " g " not in footer(dusk.type("nnn"))


def test_the_key_that_ends_a_bleed_is_offered_on_its_bearers_turn(dusk):
    assert "X " not in footer(dusk.type(":effect Hanson bleed⏎"))
    assert "X end bleed" in footer(dusk.type("n"))


def test_stabilizing_is_offered_while_someone_is_dying(dusk):
    assert "S stabilize Johan" in footer(dusk.type(":damage Johan 42 death=1⏎"))
    assert "stabilize" not in footer(dusk.type(":heal Johan 20⏎"))


def test_the_end_and_then_care_are_offered_once_no_foe_stands(dusk):
    assert "Z end the fight" in footer(dusk.type(":wound Wren broken-ribs⏎:damage foes 99⏎"))
    assert "S stabilize a wound  T treat a wound  N rest" in footer(dusk.type("Z"))


def test_a_digit_opens_an_exploit_after_a_hit_that_dealt_damage(gm):
    gm.type("↓⏎:start⏎:attack Korrin ogre1 attack=8⏎")
    assert "exploit" not in footer(gm)
    assert "1 exploit the hit" in footer(gm.type(":attack Dov ogre1 attack=15 damage=3⏎"))
    assert all(name in gm.type("1").dock for name in ("Dov", "Ogre 1"))


def test_a_message_leaves_the_keys_in_view_and_the_panes_in_place(dusk):
    before = screen(dusk)[1]
    after = screen(dusk.type("Q"))[1]
    assert "Q does nothing here" in after[-2]
    assert after[:-2] + after[-1:] == before[:-2] + before[-1:]


# The help and the settings


@pytest.mark.parametrize(("example", "game"), [("⏎", "witcher"), ("↓⏎", "argosa")])
def test_every_key_is_in_the_help_at_the_smallest_size(gm, example, game):
    shown = "\n".join(screen(gm.type(example + "?"), 80, 24)[1])
    assert all(action.label in shown for action in own_actions(game) if action.key)
    assert all(heading in shown for heading in ("Turns ─", "Attacks ─", "Care ─"))


def test_the_help_filters_and_enter_does_what_was_found(dusk):
    page = dusk.type("?stabil").page
    assert "First Aid" in page
    assert "pass the turn" not in page
    assert dusk.type("⎋?next⏎").fight.turn == "Hanson"


def test_the_help_opens_on_the_welcome(gm):
    assert "N rest" in gm.type("?").page
    # T treats in one game, and stitches in the other.
    assert "T treat" not in gm.page
    assert "Welcome" in gm.type("↓⏎").page


def test_a_setting_has_a_plain_name_under_a_heading_and_is_found_by_its_id(dusk):
    page = dusk.type(",").pane("page", 76, 40)
    assert page.index("Magic ─") < page.index("The Quen sign")
    assert dusk.type("crit-bonus⏎").fight.settings["crit-bonus"] == "flat"


# The mouse


def test_a_click_on_a_hint_presses_its_key(dusk):
    assert click(dusk, "n next").fight.turn == "Hanson"
    assert not click(dusk, "a attack").is_on_main_screen
    assert click(dusk, "Esc cancel").is_on_main_screen


def test_a_click_takes_a_reply_a_tab_a_completion_and_a_setting(gm):
    assert "new fight's name" in click(gm.type("n"), "2  Tales of Argosa").dock
    assert "On a roll" in click(gm.type("⏎?"), "Prompts").page
    assert ": damage" in click(gm.type("⎋:dam"), "damage").dock
    assert click(gm.type("⎋,"), "Sunlight", is_double=True).fight.settings["sunlight"] == "on"


def test_a_click_on_the_log_opens_it_at_that_action(dusk):
    click(dusk.type(":damage Johan 7⏎:damage Storm 3⏎"), "7 damage")
    assert "▌ Johan: 40 → 33 HP" in dusk.page


# Cyrillic


def test_hotkeys_work_on_a_cyrillic_layout_and_text_stays_text(dusk):
    # These are the keys of n, u, c, l, F, n and the colon.
    assert dusk.type("т").fight.turn == "Hanson"
    assert dusk.type("г").fight.turn == "Wren"
    assert "Criticals" in dusk.type("с").page
    assert "/ т" in dusk.type("⎋д/т").page
    assert "Which game" in dusk.type("⎋⎋Ат").dock
    assert ": тест" in dusk.type("⎋⎋Жтест").dock
    dusk.type("⎋").controller.press("ctrl+к")
    assert dusk.fight.turn == "Hanson"


def test_a_cyrillic_name_gets_a_handle_that_its_keyboard_can_type():
    with Table() as table:
        table.play("create Геральт\ncreate Гюнтер\ncreate Йеннифэр\nadd 2 drowner name=Утопец")
        assert [who.handle for who in table.session.fight.combatants] == ["г", "гю", "й", "уа", "уб"]
    with Keyboard("test") as gm:
        assert gm.type("вгю7⏎")["Гюнтер"].hp == gm["Гюнтер"].max_hp - 7
