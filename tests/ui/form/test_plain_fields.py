"""A form explains itself: no label is cut short, and no empty field is left to guess at."""

import pytest

from tests.ui.panes.screen import Screen
from tracker.games import registry
from tracker.ui.form.drawing.grid import LABEL_WIDTH
from tracker.ui.form.hints import hint_for, label_from
from tracker.ui.form.shapes import declared_fields, with_their_parts

both_games = pytest.mark.parametrize("new_fight", ["n1Ford⏎", "n2Ford⏎"])


def inputs_of(gm):
    return gm.controller.mode.subject.inputs()


@both_games
def test_each_empty_field_of_a_character_says_what_that_means(gm, new_fight):
    subject = gm.type(new_fight + "C").controller.mode.subject
    empty = [each for each in inputs_of(gm) if not each.is_wide and not subject.value(each)]
    assert [each.id for each in empty if not each.hint.blank] == ["name"]


@both_games
def test_nothing_in_a_characters_form_is_cut_short(gm, new_fight):
    lines = gm.type(new_fight + "C").pane("page", width=116, height=120).splitlines()
    fields = [line.partition("│")[0] for line in lines if "+ add" not in line]
    assert [line for line in fields if "…" in line] == []


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_label_of_a_row_fits(game):
    records = with_their_parts(list(registry.ruleset(game).kinds))
    labels = [
        hint_for(game, each, name).label or label_from(name) for each in records for name in declared_fields(each)
    ]
    assert [label for label in labels if len(label) > LABEL_WIDTH - 2] == []


@pytest.mark.parametrize(("new_fight", "field"), [("n1Ford⏎", "ram"), ("n2Ford⏎", "hd")])
def test_what_only_monsters_need_comes_last_for_a_character(gm, new_fight, field):
    last = gm.type(new_fight + "C").controller.mode.subject.groups()[-1]
    assert last.title.startswith("For monsters")
    assert field in [each.id for each in last.inputs]


def test_an_argosan_characters_hit_points_are_in_view_on_a_small_screen(gm):
    assert "FULL HP" in Screen(gm.type("n2Ford⏎C"), 80, 24).text


@pytest.mark.parametrize(
    ("new_fight", "typed", "stock"),
    [
        (
            "n1Ford⏎",
            "thunder 2⏎wyvern dec⏎20 arrows⏎rope 3⏎",
            {"thunderbolt": 2, "wyvern-decoction": 1, "arrows": 20, "rope": 3},
        ),
        ("n2Ford⏎", "arr20⏎torch 3⏎", {"arrow": 20, "torch": 3}),
    ],
)
def test_stock_completes_and_still_takes_anything(gm, new_fight, typed, stock):
    gm.type(new_fight + "CAda{ctrl+f}stock⏎" + typed + "{ctrl+s}")
    assert gm.controller.scene.combatants[0].stock == stock


def test_a_professions_own_talents_are_offered_first(gm):
    editor = gm.type("n1Ford⏎CAda{ctrl+f}profession⏎priest⏎").controller.mode.editor
    assert {offer.value for offer in editor.offers()[:3]} >= {"divine-power", "fervor"}


def test_a_spells_id_comes_last_and_a_way_asks_for_its_word_first(dusk):
    dusk.type("L{ctrl+n}spell⏎")
    assert inputs_of(dusk)[-1].id == "id"

    dusk.type("Frost{ctrl+f}ways⏎⏎")
    assert inputs_of(dusk)[0].id == "id"
    assert "It still needs: word" in dusk.type("⇥3⇥").page
