import pytest

from tracker.dice.expression import with_bonus


@pytest.mark.parametrize(
    ("written", "bonus", "expected"),
    [("4d6+2", 2, "4d6+4"), ("1d6", -2, "1d6-2"), ("1d6+2", -2, "1d6"), ("3", 2, "5"), ("(1d6+1)*2", 1, "(1d6+1)*2+1")],
)
def test_a_bonus_joins_the_number_of_the_dice(written, bonus, expected):
    assert with_bonus(written, bonus) == expected
