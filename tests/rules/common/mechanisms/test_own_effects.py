import pytest

from tracker.commands.parser import parse
from tracker.forecast.odds import attack_odds
from tracker.play.fights import open_fight


def test_it_ticks_as_often_as_it_has_rounds(either):
    either.play(f"modify Bo acid tick=4 rounds=2\n{either.start}" + f"\n{either.next}" * 5)
    assert (either["Bo"].hp, either["Bo"].effects) == (30 - 2 * 4, [])


def test_temporary_hp_go_first_and_what_is_left_goes_with_the_effect(either):
    either.play("damage Ana 10\nmodify Ana cheered temp-hp=7\ndamage Ana 5")
    assert either["Ana"].hp == 22
    assert either.play("heal Ana 50")["Ana"].hp == 32
    assert either.play("clear Ana cheered")["Ana"].hp == 30


def test_one_effects_end_leaves_the_temporary_hp_of_another(either):
    either.play("modify Ana first temp-hp=7\nmodify Ana second temp-hp=10\ndamage Ana 12\nclear Ana first")
    assert either["Ana"].hp == 35


def test_the_maximum_changes_only_while_it_lasts_and_never_in_the_library(either):
    either.play("modify Ana brave max-hp=+25\nkeep Ana")
    assert (either["Ana"].hp, either["Ana"].max_hp) == (55, 55)
    assert either.session.content.sheets["ana"]["hp"] == 30
    either.play("damage Ana 10\nclear Ana brave")
    assert (either["Ana"].hp, either["Ana"].max_hp) == (30, 30)


def test_the_same_name_again_replaces_it(either):
    either.play("modify Ana frail max-hp=-10\nmodify Ana frail max-hp=-5")
    assert (either["Ana"].max_hp, len(either["Ana"].effects)) == (25, 1)


def test_it_can_end_as_another_s_turn_opens_or_closes(either):
    either.play(f"{either.start}\nmodify Ana early attack=+1 until=Bo\nmodify Ana late attack=+1 through=Bo")
    assert either.play(either.next)["Ana"].effect_ids == {"late"}
    assert either.play(either.next)["Ana"].effect_ids == set()


def test_it_does_not_wait_for_the_turn_of_the_dead(either):
    either.play(f"{either.start}\nmodify Ana wary attack=+1 until=Bo\nremove Bo\n{either.next}")
    assert either["Ana"].effects == []


def test_it_counts_in_the_odds_and_is_saved(either):
    def chance_to_hit(scene):
        return attack_odds(scene, parse(scene, "attack Ana Bo").args).hit

    plain = chance_to_hit(either.session.scene())
    either.play("modify Ana blessed attack=+4 hours=2")
    with open_fight(either.session.store.path, writable=False) as reopened:
        assert chance_to_hit(reopened.scene()) > plain + 0.15


def test_in_argosa_it_can_give_advantage(argosa):
    argosa.play("create Ana\ncreate Bo side=foe ac=15\nmodify Ana guided attack=adv")
    argosa.play("attack Ana Bo attack.die=2,15 damage=2")
    assert argosa["Bo"].hp == argosa["Bo"].max_hp - 2


def test_a_real_effect_s_name_brings_none_of_its_rules(table):
    table.play("create Ana ref=8 init=5\nmodify Ana stun ref=-1\nstart")
    assert (table["Ana"].stats["ref"], table["Ana"].turn_lost) == (7, None)
    assert "Stun save" not in table.said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("blessed atack=+2", "Did you mean attack?"),
        ("blessed attack=lots", "expected a modifier"),
        ("blessed attack=", "not a change"),
        ("blessed attack=1 attack=2", "given twice"),
        ("", "Say what it changes"),
        ("blessed attack=1 until=Bo through=Bo", "only one"),
    ],
)
def test_a_slip_is_refused(either, words, message):
    assert message in either.refusal(f"modify Ana {words}")
