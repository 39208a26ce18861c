from random import Random

from tracker.dice.asks import Answer, Roll
from tracker.dice.occasions import Part, Place
from tracker.dice.replay import Recorder, Replay
from tracker.dice.sources import TrackerDice

LOCATION = Roll("location", "1d10", "location", "ana")
ON_BO = Place((Part("blow", "bo", 0),), "location", "ana", 0)
ON_CY = Place((Part("blow", "cy", 0),), "location", "ana", 0)


def recording():
    """Ana rolled a 1 for her blow at Bo, and a 2 for her blow at Cy."""
    recorder = Recorder(Answer("location", faces=(face,), dice="1d10", who="ana") for face in (1, 2))
    for place in (ON_BO, ON_CY):
        recorder.answer(LOCATION, place)
    return recorder.recording


def replay(recording):
    return Replay(recording, TrackerDice(Random(1)))


def test_an_answer_goes_to_its_own_question_though_an_earlier_one_is_not_asked():
    again = replay(recording())

    assert again.answer(LOCATION, ON_CY).faces == (2,)
    assert again.new_rolls == 0


def test_another_roller_or_other_dice_get_a_new_roll():
    again = replay(recording())

    again.answer(LOCATION._replace(who="dan"), ON_BO._replace(roller="dan"))
    assert len(again.answer(LOCATION._replace(dice="3d6"), ON_CY).faces) == 3
    assert again.new_rolls == 2


def test_a_stand_in_takes_over_an_answer_only_where_it_has_none_of_its_own():
    on_dan = ON_BO.with_stand_ins({"bo": "dan"})

    assert replay(recording().with_stand_ins({"bo": "dan"})).answer(LOCATION, on_dan).faces == (1,)
    assert replay(recording().with_stand_ins({"bo": "cy"})).answer(LOCATION, ON_CY).faces == (2,)
