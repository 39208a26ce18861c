import re
from random import Random
from statistics import fmean

import pytest

from tests.forecast.real_attacks import odds_of
from tests.table import Table
from tracker.commands.parser import parse
from tracker.dice.sources import TrackerDice
from tracker.errors import Refusal
from tracker.forecast import sampling
from tracker.forecast.sampled_wording import figures_by_name
from tracker.forecast.sampling import Sampler, sampled_odds
from tracker.games.argosa.rows.magic import Spell as ArgosaSpell
from tracker.games.witcher.rows.spells import Spell as WitcherSpell
from tracker.rules.common import effects
from tracker.rules.perform import perform
from tracker.rules.ruleset import Scene

# Four standard errors of an even chance, in this many tries.
TRIES, SLACK = 600, 0.08


@pytest.fixture
def witcher(table):
    return table.play(
        "create Mage will=8 spell-casting=7 vigor=30 hp=200 sta=200\n"
        "create Foe side=foe hp=30 ref=7 dodge=8 will=7 resist-magic=8"
    )


@pytest.fixture
def argosa():
    with Table("argosa") as table:
        yield table.play("create Mage class=magic-user level=5 int=15 hp=200\nadd bandit name=Foe hp=60 luck=10")


def sampled(table, line, tries=TRIES):
    scene = table.session.scene()
    return sampled_odds(scene, parse(scene, line), tries)


def real_casts(table, line, count):
    """The scene after each of several real casts. They get the sample's own dice, so the two must agree exactly."""
    start, dice = table.session.scene(), TrackerDice(Random(0))
    scenes = [Scene(start.rulebook, start.fight, start.content, dice) for _ in range(count)]
    for scene in scenes:
        perform(scene, parse(start, line))
    return scenes


def assert_sample_tells_what_casts_did(table, line, mishap, failure):
    odds = sampled(table, line, 12)
    casts = real_casts(table, line, odds.tries)
    (fate,), before = odds.targets, table.session.fight.find("foe")
    foes = [scene.now(before) for scene in casts]
    logs = ["\n".join(entry.text for entry in scene.log) for scene in casts]
    gained = [{effects.title(scene, each) for each in foe.effects} for scene, foe in zip(casts, foes, strict=True)]
    lost = fmean(max(before.hp - foe.hp, 0) for foe in foes)

    assert fate.down == pytest.approx(fmean(foe.state not in ("up", "fled") for foe in foes)), line
    assert fate.kill == pytest.approx(fmean(foe.state == "dead" for foe in foes)), line
    # Damage can be more than the hit points that are lost in the end.
    if not (fate.down or fate.mean_healing or "non-lethal" in "".join(logs)):
        assert fate.mean_damage == pytest.approx(lost), line
    for name in set().union(*gained):
        assert fate.conditions[name] == pytest.approx(fmean(name in each for each in gained)), line
    assert odds.actor.mishap == pytest.approx(fmean(bool(re.search(mishap, log)) for log in logs)), line
    assert fate.takes_hold == pytest.approx(fmean(not re.search(failure, log) for log in logs)), line


def test_every_witcher_spell_that_harms_or_is_resisted(witcher):
    rows = witcher.session.content.all(WitcherSpell).values()
    hostile = [row for row in rows if row.is_attack and (not row.lasting or "entry" in row.lasting.strikes)]
    failure = r"\bholds\b|, fails$|spares Foe|Foe is immune|Mage fumbles \(magic (\d\d|[7-9])\)"

    assert len(hostile) > 40
    for spell in hostile:
        line = f"cast Mage {spell.id} Foe" + ("" if spell.sta or spell.innate or spell.ways else " sta=3")
        assert_sample_tells_what_casts_did(witcher, line, "Mage fumbles", f"(?m){failure}")


def test_every_argosa_spell_for_a_foe(argosa):
    hostile = [row for row in argosa.session.content.all(ArgosaSpell).values() if row.aim == "foe"]

    passes_every_save = r"\A(?![\s\S]*Foe's.*[Ff]ailure)[\s\S]*Foe's.*[Ss]uccess"

    assert len(hostile) > 20
    for spell in hostile:
        failure = rf"{spell.title} fails|Foe.*(resists|unaffected)|reaches .*: not Foe|{passes_every_save}"
        assert_sample_tells_what_casts_did(
            argosa, f"cast Mage {spell.id} Foe", r"Mage, (Dark &|Divine).* \d+:", failure
        )


def test_a_witcher_spell_takes_hold_as_often_as_its_roll_beats_the_defense(witcher):
    """Both sides roll an open d10 + 15, and a tie, about 1 in 12, goes to the defender."""
    odds = sampled(witcher, "cast Mage aenye Foe")

    (foe,) = odds.targets
    assert foe.takes_hold == pytest.approx(0.46, abs=SLACK)
    assert odds.actor.mishap == pytest.approx(0.1, abs=0.05)
    # Aenye sets fire three times in four.
    assert foe.conditions["fire"] == pytest.approx(0.75 * foe.takes_hold, abs=SLACK)
    assert odds.left_out == ("later rounds",)
    assert sampled(witcher, "cast Mage aenye Foe mod=40", 100).targets[0].takes_hold > 0.9


def test_the_stamina_chosen_changes_the_damage_and_the_overexertion(witcher):
    witcher.play("set Mage vigor=2\nset Foe hp=900")

    weak, strong = (sampled(witcher, f"cast Mage igni Foe sta={sta} undefended", 150) for sta in (1, 5))

    # Igni does 1d6 for each point, and each point past Vigor costs 5 HP. A fumble costs about 0.6 more.
    assert strong.targets[0].mean_damage / weak.targets[0].mean_damage == pytest.approx(5, abs=1)
    assert (weak.actor.mean_damage, strong.actor.mean_damage) == pytest.approx((0.6, 15.6), abs=0.6)


def test_a_made_up_spell_has_odds_too(witcher):
    odds = sampled(witcher, "cast Mage unlisted Foe sta=2 dice=1d6+200 undefended", 100)

    assert odds.targets[0].kill == odds.targets[0].takes_hold > 0.9


def test_an_argosa_spell_must_pass_its_check_and_then_the_save(argosa):
    """The check passes on 15 or under, and the save on 10 or under."""
    (foe,) = sampled(argosa, "cast Mage dark-slumber Foe").targets

    assert foe.takes_hold == pytest.approx(0.75 * 0.5, abs=SLACK)
    assert foe.conditions["asleep"] == pytest.approx(foe.takes_hold, abs=0.02)


def test_a_breath_that_is_saved_against_has_not_taken_hold_but_still_hurts(argosa):
    (foe,) = sampled(argosa, "use Mage hellfire-breath Foe", 300).targets

    assert foe.takes_hold == pytest.approx(0.5, abs=0.12)
    assert foe.mean_damage > 0


def test_a_breath_on_too_many_is_warned_of_and_still_reaches_them_all(argosa):
    (cast,) = real_casts(argosa.play("add 2 bandit hp=60"), "use Mage hellfire-breath foes", 1)

    assert all(who.hp < 60 for who in cast.combatants if who.side == "foe")
    assert [entry.kind for entry in cast.log if "reaches up to 2 targets" in entry.text] == ["warning"]


def test_a_large_groups_turn_gets_fewer_tries_even_if_few_of_it_roll(table, monkeypatch):
    """Each of the 30 has a line of the log for its turn, and at least one for its attack."""
    monkeypatch.setattr(sampling, "_MOST_STEPS", 300)
    table.play("create Ana hp=1 init=1\nadd 30 ghoul init=30\nstart")

    assert sampled(table, "group Ana").tries <= 300 / 60 + 1


def test_a_sampler_can_pause_within_a_try(witcher):
    scene, pauses = witcher.session.scene(), []

    next(Sampler(scene, parse(scene, "cast Mage aenye Foe"), lambda: pauses.append("pause")).play(1))

    # The cast and the defense are both rolled.
    assert len(pauses) >= 2


def test_a_bomb_names_the_scatter_that_it_had_to_guess(witcher):
    odds = sampled(witcher, "throw Mage grapeshot Foe dc=99", 50)

    assert "who really stands where a miss lands" in odds.left_out
    assert odds.targets[0].kill == odds.targets[0].takes_hold


@pytest.mark.parametrize(
    ("game", "lines", "weapon"),
    [
        ("witcher", "create Ana hp=20 ref=5 init=1\ncreate Bo hp=20 ref=5 init=1\nadd 3 ghoul init=30\nstart", "claws"),
        ("witcher", "create Ana ref=5 init=1\ncreate Bo ref=5 init=1\nadd 3 bandit init=30\nstart", "punch"),
        ("argosa", "create Ana hp=7\ncreate Bo hp=7\nadd 3 bandit\nstart", ""),
    ],
)
def test_a_groups_turn_agrees_with_the_exact_odds_of_the_attacks_on_each_target(game, lines, weapon):
    with Table(game) as table:
        first, second, third = (who.id for who in table.play(lines).session.fight.combatants if who.side == "foe")
        while table.session.fight.acting != first:
            table.play("next")

        odds = sampled(table, f"group Ana,Bo {weapon}", 300)

        exact = odds_of(table, f"{first},{third} Ana {weapon}"), odds_of(table, f"{second} Bo {weapon}")
    for fate, its_exact in zip(odds.targets, exact, strict=True):
        assert fate.mean_damage == pytest.approx(its_exact.mean_damage, rel=0.25)
        assert fate.down == pytest.approx(its_exact.down, abs=SLACK)
    assert [name for name, _ in figures_by_name(odds)] == ["Ana", "Bo"]


def test_what_the_rules_refuse_has_no_odds(witcher):
    with pytest.raises(Refusal, match="A sign takes 1 to 7 STA"):
        sampled(witcher, "cast Mage igni Foe sta=9")
