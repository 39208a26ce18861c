"""A second action opens as the extra one, and talents are played by keys."""

import pytest


@pytest.fixture
def hanson(dusk):
    """Hanson has attacked. He has 35 Stamina, and the ghouls have HP to spare."""
    return dusk.type(":set ghouls hp=900⏎:set Hanson fervor=3⏎n:attack Hanson ghoul1 attack=1 defense=9⏎")


@pytest.mark.parametrize(
    ("keys", "cost"), [("a⏎12⏎!", 3), ("mquen 1⏎12⏎", 4), ("Afervor⏎12⏎", 3), ("a extra⏎12⏎!", 0), (".12⏎!", 3)]
)
def test_a_second_action_is_offered_as_the_extra_one(hanson, keys, cost):
    assert hanson.type(keys)["Hanson"].sta == 35 - cost


def test_the_prompt_shows_the_extra_action_and_its_penalty(hanson):
    assert "extra" in hanson.type("a").dock
    assert "extra action" in hanson.type("⏎").dock


def test_a_third_action_is_not_offered_as_extra(hanson):
    hanson.type("a⏎12⏎!⎋a⏎12⏎!")
    assert hanson["Hanson"].sta == 32
    assert "no extra action is left" in hanson.full_log


def test_the_next_turn_repeats_the_attack_as_an_ordinary_action(hanson):
    before = hanson.type("a⏎12⏎!⎋" + ":next⏎" * 8)["Hanson"].sta
    assert hanson.type(".12⏎!")["Hanson"].sta == before


def test_a_wounds_days_are_changed_by_keys(dusk):
    dusk.type(":wound Johan broken-ribs treated⏎H9⏎H-2⏎")
    assert dusk["Johan"].wound("broken-ribs").days == 7


def test_the_first_number_is_the_gms_dc_for_a_talent_that_needs_one(dusk):
    dusk.type(":set Wren shrug-it-off=3⏎:wound Wren cracked-ribs⏎A22⏎23⏎")
    assert "23 v 22" in dusk.full_log
    assert not dusk["Wren"].wounds
