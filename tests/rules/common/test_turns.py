import pytest


@pytest.fixture
def three(table):
    return table.play("""
        create Ada init=18 hp=40
        create Bo init=12 hp=40
        create Cy init=6 hp=40
        effect party bleed
        start
    """)


def turns(table, count):
    return [table.play("next").fight.turn for _ in range(count)]


def test_the_turn_goes_down_the_order_and_round_again(three):
    assert turns(three, 3) == ["Bo", "Cy", "Ada"]
    assert three.fight.round == 2


def test_the_dead_are_skipped(three):
    three.play("set Bo state=dead")
    assert turns(three, 2) == ["Cy", "Ada"]


def test_one_who_dies_keeps_the_turn_until_next(three):
    three.play("set Ada state=dead")
    assert three.fight.turn == "Ada"


def test_removing_the_acting_one_passes_the_turn_with_its_ticks(three):
    three.play("remove Ada")
    assert (three.fight.turn, three["Bo"].hp) == ("Bo", 38)


def test_a_newcomer_acts_this_round_only_if_its_place_is_still_to_come(three):
    three.play("next \n add wolf init=15 \n add nekker init=9")
    assert turns(three, 4) == ["Nekker 1", "Cy", "Ada", "Wolf 1"]


def test_one_moved_down_after_acting_gets_no_second_turn(three):
    three.play("next \n move Ada after Cy")
    assert turns(three, 2) == ["Cy", "Bo"]
    assert three["Ada"].hp == 38


def test_one_moved_up_before_acting_is_not_skipped(three):
    three.play("next \n move Cy before Ada")
    assert turns(three, 1) == ["Cy"]
    assert three.fight.round == 1


def test_a_delayed_turn_ticks_once(three):
    three.play("delay \n next \n act Ada")
    assert (three.fight.turn, three["Ada"].hp) == ("Ada", 38)
    assert (turns(three, 1), three.fight.round) == (["Ada"], 2)


def test_an_unused_delay_is_lost_with_the_round(three):
    three.play("delay \n next \n next")
    assert "Ada never took the delayed turn" in three.said
    assert "has not delayed" in three.refusal("act Ada")


def test_a_timed_effect_ticks_that_often_and_goes_as_the_next_turn_opens(three):
    three.play("clear Bo bleed \n effect Bo poison rounds=2")
    turns(three, 4)
    assert (three["Bo"].hp, three["Bo"].effect_ids) == (34, {"poison"})
    turns(three, 3)
    assert (three["Bo"].hp, three["Bo"].effect_ids) == (34, set())


def test_a_reminder_is_shown_on_each_turn_and_has_no_rule(three):
    three.play('remind Bo "fire" rounds=1 \n next')
    assert "Bo: fire" in three.said
    assert three["Bo"].hp == 38


def test_a_group_takes_its_whole_turn_as_one_step(table):
    table.play("""
        add 3 bandit init=20
        create Ada init=5 hp=40
        create Bo init=4 hp=40
        effect bandit3 bleed
        start
        group Ada,Bo attack=15,15,15 defense=14,14,14 location=2,2,2 damage=5,6,7
    """)
    assert (table["Ada"].hp, table["Bo"].hp, table["Bandit 3"].hp) == (28, 34, 18)
    assert table.fight.turn == "Bandit 3"
    table.play("undo")
    assert (table["Ada"].hp, table.fight.turn) == (40, "Bandit 1")


def test_numbers_are_never_reused(table):
    table.play("add 2 ghoul \n remove ghoul2 \n add ghoul")
    assert table.fight.order == ["Ghoul 1", "Ghoul 3"]


def test_a_group_shares_one_initiative_roll(table):
    table.play("add 3 ghoul \n start init.die=4")
    assert [who["init"] for who in table.fight.combatants] == [10, 10, 10]


def test_a_tie_is_rolled_off(table):
    table.play("create Ada init=10 \n create Bo init=10 \n start tie=3,3,2,8")
    assert table.fight.order == ["Bo", "Ada"]


def test_the_end_says_who_needs_care_and_care_can_still_be_given(three):
    three.play("wound Bo cracked-ribs \n end")
    assert "Bo: bleed; cracked ribs to stabilize (DC 12)" in three.said
    three.play("stabilize Bo check=13")
    assert three["Bo"].wound("cracked-ribs").stage == "stabilized"
    assert "is over" in three.refusal("next")


def test_a_group_added_with_its_initiative_takes_its_place_as_a_whole(table):
    table.play("create Ada init=1 \n create Bo init=30 \n add 3 ghoul init=20 \n start \n add 2 wolf init=25")
    assert table.fight.order == ["Bo", "Wolf 1", "Wolf 2", "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ada"]
