import pytest

from tracker.dice.expression import dice
from tracker.errors import Refusal


@pytest.mark.parametrize(
    ("written", "faces", "total", "lowest", "highest"),
    [
        ("7", [], 7, 7, 7),
        ("d10", [4], 4, 1, 10),
        ("2d6+1", [3, 5], 9, 3, 13),
        (" 2D6 + 1 ", [3, 5], 9, 3, 13),
        ("2k6−1", [3, 5], 7, 1, 11),
        ("1d6/2", [5], 2, 0, 3),
        ("1d6x10", [4], 40, 10, 60),
        ("(2d6+4)*2", [1, 2], 14, 12, 32),
        ("1d8-1d4", [2, 4], -2, -3, 7),
        ("d%", [100], 100, 1, 100),
    ],
)
def test_dice_as_people_write_them(written, faces, total, lowest, highest):
    thrown = dice(written)
    assert (len(thrown.sides), thrown.total(faces), thrown.lowest, thrown.highest) == (
        len(faces),
        total,
        lowest,
        highest,
    )


@pytest.mark.parametrize("written", ["", "d", "2d", "0d6", "2d0", "1d6/0", "2d6+", "2 6", "2.5", "two", "(1d6/2)*2"])
def test_what_is_not_dice_is_refused_with_an_example(written):
    with pytest.raises(Refusal, match=r"such as 2d6\+1"):
        dice(written)


@pytest.mark.parametrize(("within", "past"), [("200d6", "100d6+101d6"), ("d1000", "d1001"), ("1000000", "1000001")])
def test_a_limit_is_named(within, past):
    assert dice(within).text == within
    with pytest.raises(Refusal, match="the limit is"):
        dice(past)
