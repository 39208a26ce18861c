"""A recorded roll belongs to its blow and its roller."""

import re
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, note

from tests.properties.playing import each_game, evening, example, seeds, tries
from tracker.dice.asks import Answer
from tracker.dice.replay import Replay
from tracker.errors import TrackerError
from tracker.play.corrections import fight_before
from tracker.play.recording import recording_of
from tracker.play.rehearsal import Rehearsal
from tracker.rules.perform import perform

WITCHER = """
    remove all
    create Ana init=30 hp=900 sta=900 vigor=30 ref=9 dex=9 will=9 spell-casting=5 weapons=arming-sword
    add 3 bandit name=Thug hp=900 sta=900 init=20
    create Bo side=foe hp=900 init=3
    create Cy side=foe hp=900 init=2
    create Di side=foe hp=900 init=1
    start
"""
ARGOSA = """
    remove all
    create Ana level=9 hp=900 weapons=long-sword
    create Bo side=foe hp=900 ac=8
    create Cy side=foe hp=900 ac=8
    create Di side=foe hp=900 ac=8
"""
# Each is a game, what sets the scene, a command with several victims, and the roll that is changed for one of them.
SEVERAL_BLOWS = [
    ("witcher", WITCHER, "attack Ana Bo,Cy,Di fast dodge", "defense"),
    ("witcher", WITCHER, "attack Ana Bo,Cy,Di strong dodge", "defense"),
    ("witcher", WITCHER, "cast Ana aard Bo,Cy,Di sta=5", "defense"),
    ("witcher", WITCHER, "hit Bo,Cy,Di 30 deadly", "crit"),
    ("witcher", WITCHER + "next", "group Bo,Cy,Di dodge", "defense"),
    ("witcher", WITCHER + "set Bo,Cy,Di hp=-1 state=dying \n next", "group Bo,Cy,Di dodge", "defense"),
    ("argosa", ARGOSA, "attack Ana Bo,Cy,Di", "attack"),
    ("argosa", ARGOSA, "trauma Bo,Cy,Di blade", "trauma"),
    ("argosa", ARGOSA, "trauma Bo,Cy,Di blunt", "trauma"),
]


def dice_by_victim(log):
    """The faces that the log shows, under whoever each entry befell."""
    dice = {}
    for entry in log:
        dice.setdefault(entry.target or entry.actor, []).extend(re.findall(r"\[[\d ]+\]", " ".join(entry.steps)))
    return dice


@pytest.mark.parametrize(("game", "setting", "line", "changed"), SEVERAL_BLOWS, ids=[each[2] for each in SEVERAL_BLOWS])
@tries(6)
@given(seeds)
def test_changing_the_first_blow_leaves_the_others_their_dice(game, setting, line, changed, seed):
    with example(game, seed) as session:
        for each in (*setting.splitlines(), line):
            session.run_line(each)
        action = next(session.actions())
        rehearsal = Rehearsal(session, fight_before(session, 0), action.command)
        rehearsal.rolls_everything = True
        step = next((step for step in rehearsal.trial(action.command).steps if step.ask.name == changed), None)
        # A fumble can befall a bystander, or cost the attacker its other blows.
        if step is None or any(entry.kind == "fumble" or "fumble" in entry.text for entry in action.log):
            return
        random = Random(seed)
        total = (
            random.choice((2, 4, 6))
            if changed in ("crit", "trauma")
            else random.choice((step.ask.bonus + 2, step.ask.bonus + 18))
        )
        rehearsal.settle(step.place, Answer(changed, total=total, typed=True))
        before, after = dice_by_victim(action.log), dice_by_victim(rehearsal.trial(action.command).log)

        assert [after.get(id) for id in ("cy", "di")] == [before.get(id) for id in ("cy", "di")]


@each_game
@tries(3)
@given(seeds)
def test_any_command_run_again_with_its_recorded_answers_does_the_same(game, seed):
    with example(game, seed) as session:
        for line in evening(session, Random(seed)):
            note(line)
            before, revision = session.fight, session.store.head.revision
            with suppress(TrackerError):
                session.run_line(line)
            is_new_step = session.store.head.revision > revision and session.store.head.kind == "step"
            command = next(session.actions()).command if is_new_step else None
            if command:
                replay = Replay(recording_of(session.scene(fight=before), command), session.dice)
                again = perform(session.scene(replay, before), command)

                assert (evolve(again.fight, house=session.fight.house), replay.new_rolls) == (session.fight, 0)


@each_game
@tries(3)
@given(seeds)
def test_a_question_about_one_of_several_combatants_has_an_occasion_or_a_roller(game, seed):
    """Otherwise it is told from the others only by their order, which a correction can change."""
    with example(game, seed) as session:
        for line in evening(session, Random(seed)):
            before = session.fight
            with suppress(TrackerError):
                session.run_line(line)
            action = next(session.actions(), None)
            if session.fight is before or not action or not action.command or session.store.head.kind != "step":
                continue
            places = recording_of(session.scene(fight=before), action.command).answers
            repeated = [place for place in places if place.number > 1 and not place.occasion and not place.roller]
            named = {*action.command.args.get("who", ()), *action.command.args.get("target", ())}

            assert len(named) < 3 or not repeated, line
