"""The log on the screen gives a typed total once, and the history keeps every step."""

from tests.table import Table
from tests.ui.keyboard import Keyboard
from tracker.model.log import Entry
from tracker.ui.panes.log import entry_lines

SETUP = "create Mira weapons=dagger\nadd bandit\n"


def drawn(entries):
    return "\n".join("".join(text for text, _ in line) for line in entry_lines(entries, 200))


def drawn_last_action(table):
    return drawn(next(table.session.actions()).log)


def test_a_typed_total_that_the_entry_gives_is_left_off_the_screen_but_kept_as_a_step():
    with Table() as table:
        table.play(SETUP + "attack Mira bandit1 attack=20 defense=18 location=3 damage=14")
        shown = drawn_last_action(table)

    assert "20 v 18" in shown
    assert "attack 20 (typed)" not in shown
    assert "dodge 18 (typed)" not in shown
    assert "damage 14 (typed)" in shown
    assert "attack 20 (typed)" in table.said


def test_a_roll_with_a_sum_to_show_is_shown():
    with Table() as table:
        table.play(SETUP + "attack Mira bandit1 attack.die=4 defense=18")
        assert "attack 9 = REF 5 + 1d10 [4]" in drawn_last_action(table)


def test_the_marks_in_a_name_change_nothing():
    with Table() as table:
        table.play('create "A → B"\ncheck "A → B" courage check=12')
        assert drawn_last_action(table) == "A → B's Courage: 12"


def test_the_total_is_still_given_once_after_a_restart():
    with Table() as table:
        table.play(SETUP + "check Mira courage check=12")
    with Keyboard("test") as gm:
        assert "Mira's Courage: 12" in gm.pane("log")
        assert "(typed)" not in gm.pane("log")


def test_an_entry_from_an_older_history_shows_every_step():
    assert "roll 7 (typed)" in drawn([Entry("roll", "2d6: 7", steps=("roll 7 (typed)",))])
