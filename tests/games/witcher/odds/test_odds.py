import pytest

from tests.forecast.real_attacks import args_of, assert_odds_hold, odds_of
from tests.table import Table
from tracker.errors import Refusal
from tracker.forecast.odds import compare_attacks

PAIR = """
create Ana ref=8 body=7 swordsmanship=8 small-blades=6 melee=8 archery=9 deceit=6 riding=6 weapons=krigsverd,dagger
create Bo ref=7 dodge=5 swordsmanship=8 brawling=6 side=foe weapons=krigsverd
"""


@pytest.fixture
def duel(table):
    """Base 14 against base 12."""
    return table.play(PAIR).play("set Ana swordsmanship=6 weapons=iron-long-sword")


@pytest.mark.parametrize(
    ("change", "hit", "critical"),
    [("", 0.6125, 0.2245), ("set Bo dodge=7", 0.4591, 0.1570), ("effect Bo stun", 0.93, 0.80)],
)
def test_one_plain_blow(duel, change, hit, critical):
    odds = odds_of(duel.play(change), "Ana Bo")

    assert (odds.hit, odds.critical) == pytest.approx((hit, critical), abs=5e-5)


def test_a_fast_strike_has_a_second_blow_unless_the_first_leaves_the_sword_stuck(duel):
    """Against DC 10, base 14 misses on fumbles of 4 or more. Of those, 6 staggers, and 7 sticks."""
    duel.play("effect Bo stun")

    assert odds_of(duel, "Ana Bo fast").hit == pytest.approx(0.93 + 0.05 * 0.93 + 0.01 * 0.91, abs=1e-6)


def test_a_parry_staggers_the_second_blow(duel):
    """Bo's parry has base 12. A fist cannot stick, though a fumble may floor its owner."""
    duel.play("set Ana weapons=punch brawling=6")
    staggered = odds_of(duel, "Ana Bo parry mod=-2").hit

    assert odds_of(duel, "Ana Bo fast parry").hit == pytest.approx(0.6125 + (1 - 0.6125) * staggered, abs=0.01)


def test_one_who_gets_death_saves_is_killed_only_by_failing_one(duel):
    """STUN 7 fails 4 saves in 10. Heart damage, which brings a second save, adds a little."""
    duel.play("set Ana body=15\nset Bo hp=1 stun=7 major=yes\neffect Bo stun")

    odds = odds_of(duel, "Ana Bo aim torso mod=-8")
    assert odds.down == pytest.approx(odds.hit)
    assert odds.kill == pytest.approx(0.4 * odds.hit, rel=0.05)


def test_a_ward_stops_the_first_blow_whole(duel):
    duel.play("rule quen=first\nset Bo vigor=5 spell-casting=9\ncast Bo quen sta=1 attack=20")

    assert odds_of(duel, "Ana Bo").mean_damage == 0
    assert odds_of(duel, "Ana Bo fast").mean_damage > 0


def test_a_harmless_strike_only_hits(duel):
    assert odds_of(duel, "Ana Bo trip")[:4] == pytest.approx((0.6125, 0, 0, 0), abs=5e-5)


def test_the_damage_of_a_weapons_result_is_counted(write):
    """5d6 that ignores armor adds 17.5 to each hit."""
    plain = '[weapons.blade]\ndamage = "1"\n'
    write("library/witcher/blades.toml", plain + '[weapons.brand]\ndamage = "1"\nresults = [{ damage = "5d6" }]\n')
    with Table("witcher", "blades") as fight:
        fight.play("create Ana weapons=blade,brand\ncreate Bo side=foe hp=500 max-hp=500")
        blade, brand = odds_of(fight, "Ana Bo blade aim left-arm"), odds_of(fight, "Ana Bo brand aim left-arm")

    assert brand.mean_damage - blade.mean_damage == pytest.approx(17.5 * blade.hit)


@pytest.mark.parametrize(
    ("change", "words", "left_out"),
    [
        ("effect Bo stun", "Ana Bo", ()),
        ("", "Ana Bo", ("what a fumble does",)),
        ("", "Ana Bo fast", ("what a fumble does",)),
        ("add 3 ghoul", "ghoul1,ghoul2,ghoul3 Bo", ("wounds and armor wear between blows", "what a fumble does")),
        ("add wolf", "Ana Bo,wolf fast", ("how a blow at one target changes the next", "what a fumble does")),
        ("rule adrenaline=on\nset Bo adrenaline=1\neffect Bo stun", "Ana Bo", ("adrenaline spent to stay up",)),
    ],
)
def test_the_odds_say_what_they_leave_out_only_where_it_applies(duel, change, words, left_out):
    assert odds_of(duel.play(change), words).left_out == left_out


CASES = {
    "two punches wear Stamina down": ("set Ana brawling=8\nset Bo sta=9", "Ana Bo punch fast"),
    "armor, worn by the first blow": ("set Bo sp=14 hp=12", "Ana Bo fast aim torso"),
    "layers and a strong strike": ("set Bo armor=gambeson,brigandine,chain-coif", "Ana Bo strong"),
    "steel against a monster": ("add ghoul", "Ana ghoul fast"),
    "silver at the head": ("add ghoul\nset Ana weapons=witchers-silver-sword", "Ana ghoul aim head"),
    "no organs and no legs": ("add wraith\nset Ana swordsmanship=14", "Ana wraith"),
    "a monster's limb": ("add wolf", "Ana wolf aim left-limb"),
    "wounds on both": ("wound Ana sprained-arm right\nwound Bo skull-fracture\nset Bo hp=15", "Ana Bo fast"),
    "death saves": ("set Bo major=yes hp=9", "Ana Bo fast"),
    "Quen": ("set Bo vigor=5 spell-casting=9\ncast Bo quen sta=3 attack=20", "Ana Bo fast"),
    "a prosthetic": ("wound Bo dismembered-leg left treated\nprosthetic Bo left-leg basic", "Ana Bo fast aim left-leg"),
    "the last Stamina": ("set Bo sta=1\nattack Ana Bo attack=1 defense=20", "Ana Bo fast"),
    "an arm in the way": ("", "Ana Bo arm-block"),
    "a feint": ("", "Ana Bo feint luck=2"),
    "two weapons": ("effect Bo frozen-solid", "Ana Bo dual"),
    "a gallop": ("add horse side=party\nmount Ana horse\nset Bo hp=40 max-hp=40", "Ana Bo gallop"),
    "two targets": ("add wolf\nset wolf hp=6", "Ana Bo,wolf fast"),
    "a pack": ("add 3 ghoul\nset Ana dodge=5 hp=40 max-hp=40", "ghoul1,ghoul2,ghoul3 Ana"),
    "settings": (
        "rule crit-bonus=flat resistance=before-armor fumble-one=kept ranged-tie=hits death-state=below-0\n"
        "add ghoul sp=3 hp=8\nset Ana weapons=long-bow",
        "Ana ghoul cover=2",
    ),
}


@pytest.mark.parametrize(("lines", "words"), CASES.values(), ids=CASES)
def test_the_odds_match_many_real_attacks(table, lines, words):
    assert_odds_hold(table.play(PAIR).play(lines), words)


@pytest.mark.parametrize("words", ["Ana Ana", "Ana Bo luck=9", "Ana Bo pin", "Ana Bo adrenaline=1", "Ana Bo aim tail"])
def test_the_odds_are_refused_as_the_attack_is(duel, words):
    with pytest.raises(Refusal) as refused:
        odds_of(duel, words)

    assert str(refused.value) == duel.refusal(f"attack {words}")


def test_an_attack_with_too_many_outcomes_is_refused(duel):
    duel.play('set Ana weapons="flail 30d20 attacks=20"\nset Bo max-hp=9000 hp=9000')

    with pytest.raises(Refusal, match="too many ways"):
        odds_of(duel, "Ana Bo full")


def test_the_comparison_has_each_strike_and_aim_that_is_allowed(duel):
    duel.play("set Ana weapons=crossbow")

    rows = compare_attacks(duel.session.scene(), args_of(duel, "Ana Bo mod=2"))

    assert [label for label, _, _ in rows][:3] == ["plain", "aim head", "aim torso"]
    assert len(rows) == 7
    assert rows[1][2] == odds_of(duel, "Ana Bo aim head mod=2")
