"""What a fighter has done this turn."""

import pytest

from tests.games.witcher.helpers import MISS, attack_bonus, lost

BLOW = f"attack Knight Target {MISS}"


def this_turn(table, id):
    scene = table.session.scene()
    return next((each.text for each in scene.rules.focus(scene, scene.find(id)).facts if each.label == "this turn"), "")


@pytest.mark.parametrize("first", [BLOW, "cast Knight quen sta=1 attack=15", "throw Knight grapeshot Target attack=99"])
def test_a_second_action_on_a_line_is_warned_of_and_costs_nothing(duel, first):
    assert "acted" not in duel.play(f"set Knight vigor=5\nstart\n{first}").said
    assert attack_bonus(duel) == 14
    assert lost(duel, "Knight", BLOW, "sta") == 0
    assert "has acted this turn already" in duel.said
    assert "at -3 and cost 3 STA" in duel.said


def test_the_extra_action_may_come_first_or_second_but_only_once(duel):
    assert "acted" not in duel.play(f"start\n{BLOW} extra\n{BLOW}").said
    assert "no extra action is left" in duel.play(BLOW).said


@pytest.mark.parametrize(
    "free", ["do Knight stand", "do Knight fast-draw", "check Knight awareness", "shake Knight prone"]
)
def test_a_move_or_a_check_leaves_the_action(duel, free):
    assert "acted" not in duel.play(f"effect Knight prone\nstart\n{free}\n{BLOW}").said


def test_nothing_is_counted_outside_a_fight_or_into_the_next_turn(duel):
    assert "acted" not in duel.play(f"{BLOW}\n{BLOW}\nstart\n{BLOW}\nnext\nnext\n{BLOW}").said


def test_an_action_out_of_turn_leaves_the_turn_whole(duel):
    blow = f"attack Target Knight {MISS}"
    assert "acted" not in duel.play(f"start\n{blow}\nnext\n{blow}").said


def test_the_focus_panel_shows_the_turn(duel):
    assert this_turn(duel.play("start"), "knight") == ""
    assert this_turn(duel.play(f"{BLOW} {MISS} fast"), "knight") == "fast strike · extra action left (3 STA)"
    assert this_turn(duel.play(f"{BLOW} extra"), "knight") == "fast strike · attack (extra action)"
    assert this_turn(duel, "target") == "3 defenses"
    assert this_turn(duel.play("undo"), "target") == "2 defenses"
    assert this_turn(duel.play("next\ndo Target run"), "target") == "run (the whole turn) · 2 defenses"
