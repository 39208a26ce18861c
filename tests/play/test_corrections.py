import pytest

from tests.table import Table
from tracker.commands.parser import parse
from tracker.dice.asks import Answer
from tracker.dice.sources import GivenRolls
from tracker.errors import Refusal
from tracker.play import corrections
from tracker.play.fights import open_fight
from tracker.play.rehearsal import Rehearsal
from tracker.rules.perform import perform


@pytest.fixture
def duel(table):
    return table.play("""
        create Ada init=20 hp=40 weapons=dagger
        add 2 bandit init=10
        create Bo init=5 hp=40
        start
    """)


def correct(table, depth, line=None):
    session, instead = table.session, None
    if line:
        before = corrections.fight_before(session, depth)
        command = parse(session.scene(fight=before), line)
        instead = perform(session.scene(GivenRolls(command.answers, session.dice), before), command)
    correction = corrections.correction(session, depth, instead)
    corrections.apply_correction(session, correction)
    return "\n".join(correction.differences)


def log(session):
    return [entry.text for action in reversed(list(session.actions())) for entry in action.log]


def test_later_actions_rerun_with_their_rolls_against_the_corrected_armor(duel):
    duel.play("hit bandit1 8 torso \n hit bandit1 8 location=2")
    assert duel["Bandit 1"].hp == 20 - 3 - 4
    assert "Bandit 1: HP 13 → 17" in correct(duel, 1, "hit bandit1 5 torso")


def test_the_trackers_own_dice_are_not_rolled_again(duel):
    duel.play("damage Bo 1 \n attack Ada bandit1 \n attack bandit2 Ada \n roll 20d20")
    before = log(duel.session)[-1], duel["Ada"], duel["Bandit 1"]
    correct(duel, 3)
    assert (log(duel.session)[-1], duel["Ada"], duel["Bandit 1"]) == before


def test_one_brought_back_to_life_does_not_shift_whose_turn_it_is(duel):
    duel.play("damage bandit1 20 \n next \n next")
    assert "Bandit 1 now has a turn in round 1" in correct(duel, 2)
    assert (duel.fight.turn, duel["Bandit 1"].state) == ("Bo", "up")


def test_one_who_now_dies_earlier_loses_its_turn_and_its_attack(duel):
    duel.play("damage bandit1 2 \n next \n attack bandit1 Ada attack=15 defense=14 location=2 damage=6 \n next")
    assert "Dropped: attack Bandit 1 Ada" in correct(duel, 3, "damage bandit1 20")
    assert (duel.fight.turn, duel["Ada"].hp) == ("Bandit 2", 40)


def test_striking_out_a_turn_passed_by_mistake_goes_back_one(duel):
    duel.play("next \n next \n damage Ada 3")
    correct(duel, 1)
    assert (duel.fight.turn, duel["Ada"].hp) == ("Bandit 1", 37)


def test_those_added_later_keep_their_numbers(duel):
    duel.play("add wolf \n add wolf \n damage wolf2 3")
    correct(duel, 2)
    assert duel["Wolf 2"].hp == 17
    assert "Wolf 1" not in duel.fight.order


def test_a_correction_is_one_step_that_survives_reopening_and_can_itself_be_corrected(duel):
    duel.play("damage Ada 1 \n damage Ada 2 \n damage Ada 4")
    correct(duel, 2, "damage Ada 8")
    correct(duel, 1)
    reopened = open_fight(duel.session.store.path, writable=False)
    assert log(reopened)[-2:] == ["Ada: 40 → 32 HP", "Ada: 32 → 28 HP"]
    assert [duel.play("undo")["Ada"].hp for _ in range(3)] == [26, 33, 37]


def test_an_action_from_before_the_last_round_is_refused(duel):
    duel.play("damage Ada 1" + "\n next" * 8)
    with pytest.raises(Refusal, match="this round or the last"):
        correct(duel, 8)


def test_an_outcome_worked_out_before_the_fight_changed_cannot_be_committed(duel):
    outcome = Rehearsal(duel.session).trial(parse(duel.session.scene(), "damage Bo 1")).outcome
    duel.play("damage Ada 7")
    with pytest.raises(Refusal, match="The fight has changed"):
        duel.session.commit(outcome)
    assert (duel["Ada"].hp, duel["Bo"].hp) == (33, 40)


def test_a_correction_worked_out_before_the_fight_changed_cannot_be_applied(duel):
    duel.play("damage Bo 1")
    correction = corrections.correction(duel.session, 0, None)
    duel.play("damage Ada 7")
    with pytest.raises(Refusal, match="The fight has changed"):
        corrections.apply_correction(duel.session, correction)
    assert (duel["Ada"].hp, duel["Bo"].hp) == (33, 39)


def test_a_later_blow_that_now_misses_does_not_hand_its_dice_to_the_next(table):
    table.play("""
        create Ana hp=90 init=20 ref=5 swordsmanship=5 weapons=arming-sword
        create Bo side=foe hp=90 init=10 ref=5
        create Cy side=foe hp=90 init=5
        start
        effect Bo prone
        attack Ana Bo,Cy fast attack=13,16 defense.die=8 defense=15 location=1,2 damage=13,6
    """)
    assert (table["Bo"].hp, table["Cy"].hp) == (90 - 13 * 3, 90 - 6)
    # No longer prone, Bo's dodge of 5 + 8 ties the attack.
    correct(table, 1)
    assert (table["Bo"].hp, table["Cy"].hp) == (90, 90 - 6)


def test_one_who_gets_a_turn_by_a_correction_does_not_take_anothers_death_save(table):
    table.play("""
        create Ada init=20
        create Bo init=10
        create Cy init=5
        start
        damage Bo,Cy 26 death=pass,pass
        set Bo state=fled
        next death=1
    """)
    correct(table, 1)
    assert "Death save 1 (typed)" in [step for entry in next(table.session.actions()).log for step in entry.steps]
    assert (table.fight.turn, table["Cy"].state) == ("Cy", "dying")


def correct_roll(table, name, total):
    """Give the latest action's first roll of this name another total. The tracker makes any new rolls."""
    session = table.session
    command = next(session.actions()).command
    rehearsal = Rehearsal(session, corrections.fight_before(session, 0), command)
    rehearsal.rolls_everything = True
    step = next(step for step in rehearsal.trial(command).steps if step.ask.name == name)
    rehearsal.settle(step.place, Answer(name, total=total, typed=True))
    outcome = rehearsal.trial(command).outcome
    corrections.apply_correction(session, corrections.correction(session, 0, outcome))
    return "\n".join(text for entry in outcome.log for text in (entry.text, *entry.steps))


@pytest.fixture
def pair(table):
    return table.play("""
        create Ana hp=90 init=20 dex=9 ref=9 swordsmanship=9 athletics=9 weapons=arming-sword
        create Bo side=foe hp=200 init=10
    """)


def test_a_fumbles_blow_keeps_its_dice_when_the_attack_now_misses(pair):
    pair.play("attack Ana Bo attack.die=1,9 defense=8 location=1,2 damage=13,6")
    assert (pair["Bo"].hp, pair["Ana"].hp) == (200 - 13 * 3, 90 - 6)
    correct_roll(pair, "defense", 20)
    assert (pair["Bo"].hp, pair["Ana"].hp) == (200, 90 - 6)


def test_a_bomb_does_not_take_the_damage_of_its_ricochet(pair):
    pair.play(
        "create Cy hp=200 \n throw Ana grapeshot Bo attack.die=1,10,2 caught=yes location=2 damage=40,10 chance=99"
    )
    # The head counts three times, the torso once, and each of four limbs half.
    assert (pair["Cy"].hp, pair["Bo"].hp) == (200 - 40, 200 - 60)
    correct_roll(pair, "attack", 25)
    assert (pair["Cy"].hp, pair["Bo"].hp) == (200, 200 - 60)


def test_a_mounts_mishap_keeps_its_check_when_the_riders_changes(pair):
    pair.play("add horse \n mount Ana horse1 \n control Ana control=1 extra=4,4 check=16,17")
    assert "17 v DC 16, passes" in correct_roll(pair, "extra", 1)


def test_a_wounds_stun_save_does_not_take_the_roll_made_to_wake(pair):
    pair.play("start \n wound Bo concussion extra=1 \n effect Bo stun \n next stun=1,10 extra=3")
    correct(pair, 1)
    assert pair["Bo"].effect_ids == {"stun"}


def test_a_free_attack_that_a_correction_takes_away_starts_no_other_attack():
    with Table("argosa") as table:
        table.play("add korrin \n create Ogress side=foe hp=90 weapons='Claws 1d6 attacks=2'")
        table.play("attack Ogress korrin attack.die=1")
        assert "2 attacks to an action; 1 made here" in table.said
        assert "2 attacks to an action; 1 made here" in correct_roll(table, "attack", 5)


def test_a_casting_keeps_its_dice_when_something_before_it_is_struck_out(duel):
    duel.play("set Ada vigor=30 sta=60\ndamage Bo 1\ncast Ada shape-nature attack=20")
    duel.play("modify bandit1,bandit2 acid tick=1d4 rounds=3\nwait minutes=1")
    before = duel["Golem 1"], duel["Bandit 1"], duel["Bandit 2"]
    correct(duel, 3)
    assert (duel["Golem 1"], duel["Bandit 1"], duel["Bandit 2"], duel["Bo"].hp) == (*before, 40)
