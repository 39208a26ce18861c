import pytest


@pytest.fixture
def grabbed(duel):
    duel.play("exploit Giant Hero grab check=1,20")
    assert duel["Hero"].effect_ids == {"grabbed"}
    return duel


@pytest.mark.parametrize(
    "line",
    [
        "damage Giant 99",
        "hit Giant 99 knockout",
        "morale Giant check=20",
        "remove Giant",
        "effect Giant helpless",
        "trauma Giant blunt 12 luck=1",
        "set Giant hp=0",
        "set Giant str=0",
        "set Giant state=dead",
        "set Giant state=down",
        "set Giant state=fled",
    ],
)
def test_a_grab_ends_however_its_holder_goes(grabbed, line):
    assert grabbed.play(line)["Hero"].effects == []


@pytest.mark.parametrize("line", ["damage Giant 5", "effect Giant stunned", "add wolf\ndamage wolf 99", "start\nnext"])
def test_a_grab_lasts_while_its_holder_does(grabbed, line):
    assert grabbed.play(line)["Hero"].effect_ids == {"grabbed"}


def test_one_whom_a_dead_wolf_dragged_down_stands_as_anyone_does(duel):
    duel.play("add wolf\nattack wolf Hero attack.die=19 damage=1\ndamage wolf 99")
    assert duel["Hero"].effect_ids == {"prone"}
    assert duel.play("do Hero stand")["Hero"].effects == []
    assert "check" not in duel.said


def test_a_blade_stays_in_when_its_wielder_dies(duel):
    assert duel.play("trauma Hero blade 3 by=Giant\ndamage Giant 99")["Hero"].wound_ids == ["impaled"]


def test_a_grab_by_two_lasts_until_both_let_go(grabbed):
    grabbed.play("add ogre\nexploit ogre Hero grab check=1,20\ndamage ogre 99\nstart init=1")
    assert grabbed["Hero"].effect_ids == {"grabbed"}
    assert grabbed.play("damage Giant 99")["Hero"].effects == []


@pytest.mark.parametrize("line", ["damage Hero 99", "effect Hero helpless", "set Hero state=down"])
def test_one_who_collapses_stops_dodging(duel, line):
    assert "dodging" not in duel.play(f"do Hero dodge\n{line}")["Hero"].effect_ids


def test_the_winded_are_still_winded_when_the_wolf_lets_go(duel):
    duel.play("trauma Hero blunt 1\nadd wolf\nattack wolf Hero attack.die=19 damage=1\ndamage wolf 99")
    assert duel.play("do Hero stand check=20")["Hero"].effect_ids == {"prone"}
