import pytest

from tests.cli.shell import shown, tracker
from tests.table import Table
from tracker.errors import Refusal
from tracker.model.durations import typed_minutes


def test_a_round_is_three_seconds_in_the_witcher_and_six_in_argosa(either):
    either.play(either.start + f"\n{either.next}" * 4)
    assert either.fight.elapsed == {"witcher": 6, "argosa": 12}[either.fight.ruleset]


def test_an_effect_lasts_its_time_on_the_clock(either):
    either.play("modify Ana warm attack=+1 hours=1 minutes=30\nwait minutes=89")
    assert either["Ana"].effect_ids == {"warm"}
    assert either.play("wait minutes=1")["Ana"].effects == []
    assert either.fight.elapsed == 90 * 60


def test_timed_harm_runs_its_course_in_one_entry(either):
    either.play("modify Ana acid tick=2 rounds=5\nwait minutes=10")
    assert either["Ana"].hp == 20
    assert "Ana, over 5 rounds: 30 → 20 HP" in either.said


def test_harm_and_healing_take_turns(table):
    table.play("create Ana class=witcher hp=30\ndamage Ana 20\ndrink Ana swallow\neffect Ana poison rounds=15")
    assert table.play("wait minutes=10")["Ana"].hp == 10 + 5 * 3


def test_timed_harm_stops_at_the_dying(table):
    table.play("create Ana hp=10\nmodify Ana acid tick=4 minutes=30\nwait hours=1")
    assert (table["Ana"].hp, table["Ana"].state) == (-2, "dying")


def test_endless_harm_stays_with_a_warning(table):
    table.play(
        "create Ana hp=30\neffect Ana bleed\neffect Ana stun\neffect Ana stagger\ndamage Ana 9 sta\nwait hours=1"
    )
    assert (table["Ana"].hp, table["Ana"].sta, table["Ana"].effect_ids) == (30, 25, {"bleed"})
    assert "Ana still needs tending" in table.said


def test_the_best_healer_tends_first_if_asked(table):
    table.play("create Ana\ncreate Doc first-aid=9\neffect Ana bleed\neffect Ana fire")
    assert table.play("wait minutes=10 tend=yes check.die=2")["Ana"].effects == []


def test_in_argosa_a_fire_stays_unless_it_is_tended(argosa):
    argosa.play("create Ana\neffect Ana burning\neffect Ana stunned\nwait minutes=1")
    assert argosa["Ana"].effect_ids == {"burning"}
    assert argosa.play("wait minutes=1 tend=yes")["Ana"].effects == []


def test_a_monster_regenerates(table):
    table.play("add werewolf\nadd ghoul\nset werewolf1,ghoul1 hp=2\nwait minutes=5")
    assert (table["Werewolf 1"].hp, table["Ghoul 1"].hp) == (table["Werewolf 1"].max_hp, 11)


def test_an_oil_ages_by_turns_and_by_waiting(table):
    table.play("create Ana weapons=dagger init=5\noil Ana necrophage\nwait minutes=29\nstart" + "\nnext" * 18)
    assert "wears off" not in table.said
    assert "wears off" in table.play("next").said


def test_short_waits_add_up_to_a_wound_s_days(table):
    table.play("create Ana body=5\nwound Ana cracked-ribs treated\nwait hours=16\nwait hours=16")
    assert table["Ana"].wound("cracked-ribs").days == 3 - 1


def test_a_rest_passes_time_for_those_who_rest(table):
    table.play("create Ana\ncreate Bo\nmodify party cursed ref=-1 hours=36\nrest Ana days=1")
    assert (table["Ana"].effects[0]["rounds"], table.fight.elapsed) == (12 * 60 * 20, 0)
    table.play("rest party days=30")
    assert (table["Bo"].effects, table.fight.elapsed) == ([], 30 * 24 * 3600)


def test_years_pass_for_a_full_fight_in_a_few_entries_each(table):
    table.play("add 100 werewolf\ndamage foes 10\nmodify foes odd ref=-1 hours=5")
    assert len(table.session.run_line("wait days=3650").log) <= 3 * 100


def test_dice_that_never_settle_are_cut_short(with_library):
    table = with_library('[effects.flux]\ntick = "1d2"\nheal = "1d2"\nrounds = 100000')
    assert "Only 600 rounds" in table.play("create Ana hp=900\neffect Ana flux\nwait hours=9").said


def test_waiting_needs_a_time_within_the_limit(table):
    assert "Say how long" in table.refusal("wait")
    assert "3,650 days" in table.refusal("wait days=3650 hours=1")


def test_time_passes_only_for_those_who_are_brought(table):
    table.play("create Ana\nmodify Ana brief ref=+1 minutes=5\nmodify Ana long dex=+1 hours=2")
    with Table(name="later") as later:
        later.play("add ghoul\neffect ghoul1 freeze rounds=3\nbring party test hours=1")
        assert later["Ana"].effects == [{"id": "long", "rounds": 60 * 20}]
        assert later["Ghoul 1"].effect_ids == {"freeze"}


def test_the_shell_lets_time_pass_before_the_next_fight(table):
    table.play("create Ana class=witcher\ndrink Ana full-moon")
    tracker("new", "soon", "--from", "test")
    tracker("new", "later", "--from", "test", "--after", "1h")
    assert [shown(name)["combatants"][0]["hp"] for name in ("soon", "later")] == [55, 25]


@pytest.mark.parametrize(("text", "minutes"), [("", 0), ("10", 10), ("2h", 120), ("1h30", 90), (" 3 Days ", 4320)])
def test_a_typed_time(text, minutes):
    assert typed_minutes(text) == minutes


@pytest.mark.parametrize("text", ["soon", "-5", "1.5h", "3 weeks"])
def test_a_time_that_cannot_be_read(text):
    with pytest.raises(Refusal, match="no length of time"):
        typed_minutes(text)
