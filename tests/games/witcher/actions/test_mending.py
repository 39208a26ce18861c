"""The GM's say over a wound's days and over the wound threshold."""

import pytest


@pytest.fixture
def patient(table):
    return table.play("create Knight hp=30 ref=8\nwound Knight broken-ribs treated")


def days(table):
    return table["Knight"].wound("broken-ribs").days


def test_the_days_are_set_or_changed_and_then_run_down(patient):
    assert days(patient.play("mend Knight 20")) == 20
    assert days(patient.play("mend Knight -5")) == 15
    assert days(patient.play("mend Knight +2 broken-ribs")) == 17
    assert days(patient.play("wound Knight sprained-leg\nrest Knight days=16")) == 1
    assert patient.play("rest Knight days=1")["Knight"].wound_ids == ["sprained-leg"]


def test_with_no_days_left_it_heals(patient):
    assert not patient.play("mend Knight -99")["Knight"].wounds


@pytest.mark.parametrize(
    ("words", "message"), [("soon", "soon"), ("999999", "days at most"), ("3 sprained-leg", "until it is treated")]
)
def test_bad_days_are_refused(patient, words, message):
    assert message in patient.play("wound Knight sprained-leg").refusal(f"mend Knight {words}")


@pytest.mark.parametrize("lifting", ["effect Knight numbed", "modify Knight herbs wound-threshold=-3"])
def test_an_effect_lifts_the_wound_threshold(table, lifting):
    assert table.play("create Knight hp=30 ref=8\ndamage Knight 26")["Knight"].stats["ref"] == 4
    assert table.play(lifting)["Knight"].stats["ref"] == 8
