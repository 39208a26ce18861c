import pytest
from icepool import d

from tracker.dice.chances import dice_chances
from tracker.errors import Refusal
from tracker.games.witcher.odds.contests import Contest, reaches


@pytest.mark.parametrize(
    ("written", "die"),
    [("3d6+2", 3 @ d(6) + 2), ("1d6/2", d(6) // 2), ("(2d4+1)*2", (2 @ d(4) + 1) * 2), ("1d8-1d4", d(8) - d(4))],
)
def test_dice_fall_as_icepool_says(written, die):
    assert dice_chances(written) == pytest.approx({total: float(die.probability(total)) for total in die.outcomes()})


@pytest.mark.parametrize(("bonus", "against", "margin"), [(14, 12, 1), (3, 2, 0), (20, -2, 15), (-4, 9, 7)])
def test_open_ended_rolls_fall_as_icepool_says(bonus, against, margin):
    rolled_on = d(10).explode(depth=7)
    swing = rolled_on.map(lambda total: -rolled_on if total == 1 else total)
    difference = (swing + bonus).clip(0, None) - (swing + against).clip(0, None)

    expected = float(difference.probability(">=", margin))
    assert reaches(Contest(bonus, against, True, False), margin) == pytest.approx(expected, abs=1e-6)


def test_too_many_dice_are_refused():
    with pytest.raises(Refusal, match="too many dice for exact odds"):
        dice_chances("200d1000")
