"""The days that a treated wound takes. At BODY 5, broken ribs take 7."""

import pytest

from tracker.games.witcher.harm.healing import with_days_counted
from tracker.games.witcher.sheet.fighter import Wound


def days(table):
    return table["Knight"].wound("broken-ribs").days


@pytest.mark.parametrize(("stage", "left"), [("fresh", 4), ("stabilized", 2), ("treated", 2)])
def test_a_foreign_object_slows_only_the_days_that_are_left(duel, stage, left):
    duel.play("wound Knight broken-ribs treated\nrest Knight days=6")
    assert days(duel.play(f"wound Knight foreign-object {stage}")) == left


def test_days_rested_slowly_count_for_their_part(duel):
    assert days(duel.play("wound Knight foreign-object\nwound Knight broken-ribs treated\nrest Knight days=6")) == 22
    assert days(duel.play("stabilize Knight check=30")) == 11
    assert days(duel.play("clear Knight foreign-object")) == 6


def test_the_added_day_stays_after_the_foreign_object_has_healed(duel):
    duel.play("wound Knight foreign-object treated\nwound Knight broken-ribs treated\nrest Knight days=4")
    assert days(duel.play("wound Knight cracked-jaw")) == 4


def test_the_days_follow_a_corrected_body(duel):
    assert days(duel.play("wound Knight broken-ribs treated\nrest Knight days=2\nset Knight body=8")) == 2


@pytest.mark.parametrize(("rested", "shown", "left"), [(6, 1, 1), (8, 20, 5)])
def test_days_rested_in_an_older_save_count_at_their_rate(duel, rested, shown, left):
    scene = duel.session.scene()
    old = Wound(id="broken-ribs", stage="treated", days=shown, rested=rested)
    assert with_days_counted(scene, scene.combatants[0], old).days == left


def test_years_of_rest_are_counted_by_the_rates_that_held(duel):
    duel.play("wound Knight foreign-object treated\nrest Knight days=3650 first-aid")
    assert "3 days × 3 + 3647 days × 5" in duel.said


def test_resting_with_a_torn_stomach_draws_a_warning(duel):
    assert "still has torn stomach; rest applies no ticks" in duel.play("wound Knight torn-stomach\nrest Knight").said
