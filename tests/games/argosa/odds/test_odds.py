import pytest

from tests.forecast.real_attacks import args_of, assert_odds_hold, odds_of
from tests.table import Table
from tracker.forecast.odds import compare_attacks
from tracker.forecast.simulator import simulate

PAIR = """
create Ana str=15 perc=13 bonus=2 hp=60 weapons=long-sword,long-bow
create Bo side=foe ac=14 hp=10 luck=8
"""


@pytest.fixture
def duel():
    """+4 against AC 14, for 1d8+2."""
    with Table("argosa") as table:
        yield table.play(PAIR)


def test_one_attack(duel):
    """10 to 19 hit for 6.5, and a 20 for 11. With `instead`, a 19 only disarms, so it takes an 8 or the 20 to kill."""
    odds = odds_of(duel, "Ana Bo instead")

    assert odds[:4] == pytest.approx((0.55, 0.05, 0.5 / 8 + 0.05, 0.5 * 6.5 + 0.05 * 11))


@pytest.mark.parametrize(
    ("words", "hit", "critical"),
    [
        ("adv", 1 - 0.45**2, 1 - 0.95**2),
        ("disadv", 0.55**2, 0.05**2),
        ("miss=50", 0.275, 0.025),
        ("mod=-50", 0.05, 0.05),
    ],
)
def test_the_words_of_an_attack(duel, words, hit, critical):
    assert odds_of(duel, f"Ana Bo {words}")[:2] == pytest.approx((hit, critical))


def test_a_severed_neck_kills_a_monster_but_a_pc_only_on_a_failed_save(duel):
    """A long sword's 1d10+2 gives row 12 once in 10. Luck 8 fails 12 saves in 20."""
    duel.play("set Bo max-hp=99 hp=99")
    assert odds_of(duel, "Ana Bo").kill == pytest.approx(0.05 * 0.1)

    odds = odds_of(duel.play("set Bo side=party"), "Ana Bo")
    assert (odds.kill, odds.down) == pytest.approx((0.05 * 0.1 * 0.6, 0.05 * 0.1))


def test_the_helpless_are_finished_off(duel):
    assert odds_of(duel.play("effect Bo helpless"), "Ana Bo").kill == 1


def test_a_sneak_attack_waits_for_the_target_who_is_surprised(duel):
    duel.play("set Ana class=rogue level=5\ncreate Cy side=foe\neffect Bo surprised")
    each_alone = odds_of(duel, "Ana Cy").mean_damage + odds_of(duel, "Ana Bo").mean_damage

    assert odds_of(duel, "Ana Cy,Bo").mean_damage == pytest.approx(each_alone)


def test_one_who_is_knocked_out_suffers_no_trauma(duel):
    duel.play("hit Bo 99 knockout")

    assert odds_of(duel, "Ana Bo long-bow").kill == 0


@pytest.mark.parametrize(
    ("change", "words", "left_out"),
    [
        ("", "Ana Bo instead", ()),
        ("set Bo side=party shield=yes rerolls=0", "Ana Bo instead", ("a sacrificed shield",)),
        ("set Bo rerolls=1", "Ana Bo", ("Rerolls",)),
        ("set Bo str=1 dex=1 con=1 int=1 perc=1 will=1 cha=1", "Ana Bo", ("an attribute falling to 0",)),
        ("add wolf", "Ana Bo,wolf instead", ("attacks that move on from a fallen target",)),
        ("set Ana class=fighter level=7", "Ana Bo", ("the free attack after a fumble", "injuries between attacks")),
    ],
)
def test_the_odds_say_what_they_leave_out_only_where_it_applies(duel, change, words, left_out):
    assert odds_of(duel.play(change), words).left_out == left_out


CASES = {
    "armor and both hands": ("set Bo ac=17", "Ana Bo two-handed adv"),
    "resistance": ("set Bo resists=piercing hp=4", "Ana Bo long-bow half-cover"),
    "a fighter's two attacks on a Heavy": ("set Ana class=fighter level=7\nadd ogre rank=heavy", "Ana ogre adv"),
    "a smashed eye, and a prone target": ("trauma Ana blunt 8\neffect Bo prone", "Ana Bo"),
    "a sneak attack": ("set Ana class=rogue level=5\neffect Bo surprised\nset Bo hp=18", "Ana Bo"),
    "burning": ("effect Ana burning", "Ana Bo charge"),
    "a bear's three attacks on a PC": ("add bear\nset Ana hp=14", "bear Ana"),
    "a goring charge": ("add minotaur\nset Ana hp=12", "minotaur Ana charge"),
    "goblins who bite again": ("add 3 goblin hp=50", "goblin1,goblin2,goblin3 Ana adv"),
    "a knockout": ("set Bo hp=4", "Ana Bo knockout"),
    "two targets": ("set Ana class=ranger level=5\nadd wolf", "Ana Bo,wolf"),
}


@pytest.mark.parametrize(("lines", "words"), CASES.values(), ids=CASES)
def test_the_odds_match_many_real_attacks(duel, lines, words):
    assert_odds_hold(duel.play(lines), words)


def test_the_comparison_has_the_weapons_words_and_each_other_weapon(duel):
    labels = [label.lower() for label, _, _ in compare_attacks(duel.session.scene(), args_of(duel, "Ana Bo"))]

    assert labels == ["long sword", "adv", "disadv", "two-handed", "instead", "charge", "long bow"]


def test_a_pc_who_falls_in_a_won_fight_makes_the_death_save(duel):
    """10 or under on a d20. Every survivor rolls an injury or a setback, and of the 19 rows that fit, 17 are bodily."""
    duel.play("create Cy\ndamage Cy 99\neffect Bo helpless")

    forecast = simulate(duel.session.fight, 400, seed=1, jobs=1)

    assert forecast.party_wins == 1
    assert forecast.deaths["Cy"] == pytest.approx(0.5, abs=0.07)
    assert forecast.wounds["Cy"] == pytest.approx(0.5 * 17 / 19, abs=0.07)


def test_a_boss_attacks_after_each_of_the_partys_turns(duel):
    duel.play("remove Bo\nadd korrin\nadd dov\nset Ana hp=15\nadd ogre rank=heavy hp=70")
    against_a_heavy = simulate(duel.session.fight, 60, seed=1, jobs=1)
    against_a_boss = simulate(duel.play("set ogre rank=boss max-hp=70 hp=70").session.fight, 60, seed=1, jobs=1)

    assert against_a_boss.party_wins < against_a_heavy.party_wins - 0.25
