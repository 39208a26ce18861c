from random import Random

import pytest

from tracker import limits
from tracker.dice.asks import Answer, Bonus, Choice, Roll, Ruling
from tracker.dice.occasions import Place
from tracker.dice.results import result_of, result_text
from tracker.dice.sources import GivenRolls, TrackerDice
from tracker.errors import Refusal

CHECK = Roll("check", "1d10", "check", "wren", (Bonus("REF", 9), Bonus("aim", -2)), open_ended=True)
LOCATION = Roll("location", "1d10", "location", bounded=True, words=("head", "left-arm", "left-leg"))
ANYWHERE = Place((), "", "", 0)


def given(*answers):
    return GivenRolls(answers, TrackerDice(Random(1)))


@pytest.mark.parametrize(
    ("faces", "text"),
    [
        ((6,), "check 13 = REF 9 - aim 2 + 1d10 [6]"),
        ((10, 10, 1), "check 28 = REF 9 - aim 2 + 1d10 [10 10 1]"),
        ((1, 4), "check 3 = REF 9 - aim 2 - fumble 4 [1 4]"),
        ((1, 10, 3), "check 0 = REF 9 - aim 2 - fumble 13 [1 10 3]"),
    ],
)
def test_a_ten_rolls_on_and_a_one_subtracts(faces, text):
    answer = given(Answer("check", faces=faces)).answer(CHECK, ANYWHERE)
    assert result_text(CHECK, result_of(CHECK, answer)) == text


def test_a_total_is_used_as_typed():
    assert result_of(CHECK, given(Answer("check", total=23)).answer(CHECK, ANYWHERE)).total == 23


def test_the_tracker_throws_the_dice_that_were_left_out():
    faces = given(Answer("check", faces=(10,))).answer(CHECK, ANYWHERE).faces
    assert faces[0] == 10 and len(faces) > 1


def test_spare_faces_answer_the_next_roll_of_that_name():
    source = given(Answer("check", faces=(10, 7, 4)))
    assert [source.answer(CHECK, ANYWHERE).faces for _ in range(2)] == [(10, 7), (4,)]
    assert source.unused == []


def test_exploding_dice_always_stop():
    class Loaded(Random):
        def randrange(self, sides):
            return sides - 1

    assert len(TrackerDice(Loaded()).answer(CHECK, ANYWHERE).faces) == limits.EXPLOSIONS


def test_the_trackers_die_shows_each_face_about_as_often():
    dice = TrackerDice(Random(1))
    faces = [dice.answer(LOCATION, ANYWHERE).faces[0] for _ in range(5000)]
    assert set(faces) == set(range(1, 11))
    assert all(420 < faces.count(face) < 580 for face in range(1, 11))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer("location", faces=(11,)), "a d10 has no face 11"),
        (Answer("location", faces=(0,)), "a d10 has no face 0"),
        (Answer("location", total=11), "1d10 cannot give 11; it gives 1 to 10"),
        (Answer("location", word="left"), 'takes a number, head, left-arm or left-leg, not "left"'),
    ],
)
def test_what_the_dice_cannot_give_is_refused(answer, message):
    with pytest.raises(Refusal, match=message):
        given(answer).answer(LOCATION, ANYWHERE)


def test_a_word_may_be_shortened():
    assert given(Answer("location", word="Left A")).answer(LOCATION, ANYWHERE).word == "left-arm"


def test_unanswered_a_judgement_takes_its_default_and_a_ruling_stands():
    assert given().answer(Choice("survive", ("yes", "no"), "stay up", default="no"), ANYWHERE).word == "no"
    assert given().answer(Ruling("final", 9, "damage"), ANYWHERE).blank


def test_a_seed_gives_the_faces_that_it_always_has():
    dice, random = TrackerDice(Random(7)), Random(7)
    for sides in (1, 2, 3, 6, 8, 10, 20, 100) * 20:
        assert dice.throw(Roll("extra", f"1d{sides}", "test")) == (random.randrange(sides) + 1,)
