"""The log pane gives a blow one line and a typed total once, and the history keeps every step."""

from shutil import copytree

import pytest

from tests.frozen.test_format_1 import FROZEN
from tests.table import Table
from tests.ui.keyboard import Keyboard
from tracker.model.log import Entry
from tracker.ui.panes.log.full_lines import entry_lines
from tracker.ui.panes.log.short_lines import Reading, short_lines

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


# The short form

DUEL = """create Johan ref=9 body=9 init=20 weapons=krigsverd
create Storm will=10 vigor=5 init=15 spells=axii
add 2 bandit init=10
start
"""
# This is the inner width of the log at 120 columns.
WIDTH = 37


def pane_after(script, game="witcher", keys="", height=30):
    """The log's lines since the last heading."""
    with Table(game) as table:
        table.play(script)
    with Keyboard("test") as gm:
        lines = gm.type(keys).pane("log", WIDTH, height).splitlines()[1:-1]
    heading = max(index for index, line in enumerate(lines) if line.startswith("▶"))
    return [line.strip() for line in lines[heading + 1 :]]


def older_lines(script, game="witcher"):
    """The lines of actions that are not the newest."""
    *lines, newest = pane_after(f"{script}\nroll 7", game)
    assert newest == "7: 7"
    return lines


def test_a_blow_is_one_line_and_names_its_attacker_only_out_of_turn():
    blows = "attack Johan bandit1 attack=20 defense=18 location=3 damage=14\nattack bandit2 Johan attack=9 defense=12"
    # A bandit's torso has SP 5.
    assert older_lines(DUEL + blows) == ["→ Bandit 1  20 v 18 · 9 to torso", "Bandit 2 → Johan  9 v 12 miss"]


def test_a_critical_is_three_lines_and_says_what_its_wound_does():
    critical = "attack Johan Storm attack=22 defense=12 crit=7 damage=4 stun=fail"
    assert older_lines(DUEL + critical) == [
        "→ Storm  22 v 12 · COMPLEX crit",
        "9 to torso · stun",
        "broken ribs: BODY -2; REF, DEX -1",
    ]


def test_a_spell_and_its_result_share_a_line():
    assert older_lines(DUEL + "next\ncast Storm axii bandit1 attack=25 defense=13") == [
        "→ Bandit 1  Axii · 25 v 13 · stun"
    ]


def test_a_tick_stands_under_its_turn_and_a_reminder_is_kept_whole():
    lines = older_lines(DUEL + "effect Storm bleed\nnext")
    assert lines[0] == "2 damage (bleed)"
    assert "» Storm, bleed: ends on First Aid DC 15" in " ".join(lines)


def test_an_argosa_blow_is_one_line():
    script = "create Dov weapons=longsword\nadd ogre\nstart\nattack ogre1 Dov attack=15 damage=3"
    assert older_lines(script, "argosa")[-1].endswith("→ Dov  15 v AC 10 · 3 damage")


def test_a_casters_save_is_shown_beneath_the_mishap_that_called_for_it():
    script = "create Mira class=magic-user int=16\nadd ogre\nstart\ncast Mira hellblast ogre check=20 chance=68 luck=2"
    lines = " ".join(older_lines(script, "argosa"))
    assert lines.index("Spreading Madness") < lines.index("save passes")


def test_an_argosa_critical_keeps_to_three_lines_by_leaving_out_its_saves():
    passage = (
        Entry("critical-attack", "", actor="dov", target="ogre", brief="24 v AC 12 CRITICAL"),
        Entry("damage", "", target="ogre", brief="12 damage"),
        Entry("critical", "", target="ogre", steps=("It bleeds.",), brief="Gash"),
        Entry("check", "", actor="ogre", brief="Luck (Con) save fails"),
        Entry("effect", "", target="ogre", brief="prone"),
    )
    lines = short_lines(passage, {"dov": "Dov", "ogre": "Ogre"}, Reading(WIDTH, acting="dov"))
    assert ["".join(text for text, _ in line).strip() for line in lines] == [
        "→ Ogre  24 v AC 12 CRITICAL",
        "12 damage · Gash · prone…",
        "It bleeds.",
    ]


def test_the_newest_action_shows_its_sum_and_tab_shows_them_all():
    script = DUEL + "attack Johan bandit1 attack=20 defense=18 location=3 damage=14"
    assert "14 → armor -5 = 9" in " ".join(pane_after(script))
    with Keyboard("test") as gm:
        gm.type("d1⏎")
        assert "armor -5" not in gm.pane("log")
        assert "armor -5" in gm.type("⇥").pane("log", 200)
        assert "armor -5" not in gm.type("⇥").pane("log")


def test_an_entry_with_no_brief_keeps_its_text_and_a_warning_is_never_left_out():
    passage = (
        Entry("attack", "Ana attacks Bo", actor="ana", target="bo", brief="9 v 3"),
        Entry("talent", "Bo bares his teeth", target="bo"),
        Entry("warning", "Bo should not be here", target="bo", brief=""),
        Entry("damage", "Bo: 9 → 5 HP", target="bo", brief="4 damage"),
    )
    lines = short_lines(passage, {"ana": "Ana", "bo": "Bo"}, Reading(WIDTH))
    assert ["".join(text for text, _ in line).strip() for line in lines] == [
        "Ana → Bo  9 v 3 · 4 damage",
        "Bo bares his teeth",
        "! Bo should not be here",
    ]


def test_one_who_has_left_the_fight_is_still_named():
    assert "Bandit 2: " in " ".join(older_lines(DUEL + "damage bandit2 3\nremove bandit2"))


@pytest.mark.parametrize("game", ["witcher", "argosa"])
def test_a_history_of_the_first_release_gives_the_text_of_every_entry(home, game):
    copytree(FROZEN / "saves", home / "saves")
    with Keyboard(game) as gm:
        shown = gm.pane("log", 200, 400)
        assert all(entry.text in shown for action in gm.controller.session.actions() for entry in action.log)
