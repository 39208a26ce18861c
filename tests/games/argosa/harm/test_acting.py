import pytest

USED = "used this turn's action already"


@pytest.fixture
def turn(duel):
    """It is the Hero's turn."""
    return duel.play("start init=1")


@pytest.mark.parametrize(
    "lines",
    [
        "effect Hero burning\nshake Hero burning",
        "trauma Hero blade 3\nshake Hero impaled check=1",
        "trauma Hero blade 3\nshake Hero impaled check=20",
        "trauma Hero blade 9\nbandage Hero",
        "trauma Hero blade 9\nbandage Hero by=Hero",
        "create Ally\neffect Ally burning\nshake Ally burning by=Hero",
        "do Hero dodge",
    ],
)
def test_what_takes_the_action_leaves_none_for_an_attack(turn, lines):
    assert USED not in turn.play(lines).said
    assert USED in turn.play("attack Hero Giant attack=8").said


def test_the_action_comes_back_with_the_next_turn(turn):
    assert USED not in turn.play("do Hero dodge\nnext\nnext init=1\nattack Hero Giant attack=8").said


def test_attacks_can_be_called_one_at_a_time_but_leave_no_other_action(turn):
    assert USED not in turn.play("attack Hero Giant attack=8\nattack Hero Giant attack=8").said
    assert USED in turn.play("do Hero dodge").said


def test_breaking_a_grab_takes_no_action(turn):
    assert USED not in turn.play("effect Hero grabbed\nshake Hero grabbed check=1\nattack Hero Giant attack=8").said


def test_putting_out_a_fire_needs_no_will_check_but_is_an_action_for_internal_bleeding(duel):
    duel.play("trauma Hero injuries 15\neffect Hero burning\nshake Hero burning check=20 damage=6")
    assert (duel["Hero"].hp, duel["Hero"].effects) == (17, [])


def test_the_burning_need_a_will_check_to_pull_a_blade_out(duel):
    duel.play("trauma Hero blade 3\neffect Hero burning\nshake Hero impaled check=11,1")
    assert duel["Hero"].wound_ids == ["impaled"]


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("effect Hero stunned\neffect Hero burning\nshake Hero burning", "should have no action"),
        ("effect Hero stunned\nattack Hero Giant second-weapon", "should have no action"),
        ("effect Hero helpless\nattack Hero Giant free", "no free attacks"),
        ("trauma Hero blast 4 luck=1\ndo Hero stand", "should not be able to stand"),
        ("trauma Hero blunt 1\ndo Hero stand", "only as a turn ends"),
        ("trauma Hero blunt 1\nshake Hero prone", "only as a turn ends"),
        ("trauma Hero blunt 1\nshake Hero prone-winded", "only as a turn ends"),
        ("trauma Hero blast 1\ndo Hero stand", "only as a turn ends"),
        ("effect Hero helpless\nexploit Hero Giant grab", "should not be able to try"),
        ("damage Hero 99\nsave Hero death", "comes after the fight"),
        ("effect Giant grabbed\nmorale Giant check=20", "cannot leave the spot"),
    ],
)
def test_what_the_rules_do_not_allow_now_draws_a_warning(turn, lines, warning):
    assert warning in turn.play(lines).said


def test_the_lethargic_need_their_will_check_however_they_stand(duel):
    duel.play("trauma Hero toxin 6\neffect Hero prone\nshake Hero prone check=11 luck=1")
    assert (duel["Hero"].effect_ids, duel["Hero"].luck) == ({"prone"}, 12)
