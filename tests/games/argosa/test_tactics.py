import pytest

from tests.forecast.played_fights import (
    assert_each_can_be_simulated,
    assert_each_sheet_can_be_simulated,
    assert_wins_half,
    deeds,
    fights,
    forecast,
    only,
)
from tracker.dice.asks import Choice
from tracker.forecast.simulator import simulate
from tracker.games.argosa.actions import initiative
from tracker.games.argosa.attack import dark_magic
from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.sheet.fighter import Fighter
from tracker.games.argosa.tactics import turns

MAGE = "create Mage class=magic-user level=5 int=17 weapons=dagger"
DUMMY = "create Dummy side=foe hd=1 hp=90 ac=5 weapons=dagger"


def test_a_mage_who_knows_a_spell_does_better_than_one_who_knows_nothing(argosa):
    ignorant = forecast(argosa.play(f"{MAGE}\nadd ogre"))
    argosa.play("set mage spells=lightning-bolt")

    assert forecast(argosa).party_wins > ignorant.party_wins + 0.3


def test_a_house_spell_is_used(argosa, write):
    write("library/argosa/spells.toml", '[spells.star-lance]\naim = "foe"\nresults = [{ damage = "9d6" }]\n')
    argosa.session.reread_library()

    assert {deed.args["spell"] for deed in deeds(argosa.play(f"{MAGE} spells=star-lance\nadd ogre"), "cast")} == {
        "star-lance"
    }


def test_a_spell_keeps_to_its_daily_limit_and_risks_dark_magic(argosa):
    """Int 17 has a modifier of 3. The tally rises with each safe casting, and only a mishap sets it back."""
    played = fights(argosa.play(f"{MAGE} hp=200 spells=brain-burst\n{DUMMY}"))

    assert max(len(only("cast", fight)) for fight in played) == 3
    assert any(deed.after["mage"].ddm == 3 for fight in played for deed in only("cast", fight))


def test_spells_keep_to_the_uses_of_the_class(argosa):
    argosa.play(f"{MAGE} hp=200 spells=brain-burst,lightning-bolt\nset mage level=2\n{DUMMY}")

    assert max(len(only("cast", fight)) for fight in fights(argosa, 3)) == 2


@pytest.mark.parametrize(
    ("spell", "foe", "is_cast"),
    [
        ("dark-slumber", "3 bandit", True),
        ("dark-slumber", "3 skeleton", False),
        ("turning", "3 skeleton", True),
        ("turning", "3 bandit", False),
    ],
)
def test_a_spell_is_cast_only_on_those_whom_it_can_touch(argosa, spell, foe, is_cast):
    assert bool(deeds(argosa.play(f"{MAGE} will=16 spells={spell}\nadd {foe}"), "cast")) == is_cast


def test_healing_is_for_a_friend_in_danger(argosa):
    argosa.play(f"{MAGE} spells=mend-flesh\nadd korrin\nadd 2 bandit\ndamage korrin 16")

    patients = [deed.before[deed.args["target"][0]] for deed in deeds(argosa, "cast")]

    assert patients
    assert all(who.side == "party" and who.wounded for who in patients)


def test_a_breath_is_used_again_only_once_it_has_recharged(argosa):
    argosa.play("create Ana hp=900\ncreate Bo hp=900\ncreate Cy hp=900\nadd dragon")

    (fight,) = fights(argosa, 1)
    breaths = only("use", fight)

    assert 1 < len(breaths) < len([deed for deed in only("attack", fight) if deed.actor == breaths[0].actor])
    assert all(deed.before[deed.actor].stock.get("dragon-fire") != 0 for deed in breaths)
    assert len(breaths[0].args["target"]) == 2


def test_a_sleeper_does_not_wake_itself(argosa):
    assert deeds(argosa.play("add korrin\nadd 2 bandit\neffect bandit2 asleep"), "shake", runs=2) == []


def test_a_barbarian_rages_and_still_attacks(argosa):
    (fight,) = fights(argosa.play(f"add ysolde\n{DUMMY}"), 1)

    assert [deed.args.get("ability", deed.verb) for deed in fight if deed.actor == "ysolde"][:2] == [
        "ferocious-rage",
        "attack",
    ]


def test_morale_is_checked_once_half_of_a_side_is_down(argosa):
    argosa.play("add korrin hp=200\nadd 4 bandit")

    played = fights(argosa, 8)
    checks = [deed for fight in played for deed in only("morale", fight)]

    assert all(len(only("morale", fight)) <= 1 for fight in played)
    assert all(len(deed.args["who"]) <= 2 for deed in checks)
    assert any(deed.after[deed.actor].state == "fled" for deed in checks)
    assert deeds(argosa, "morale", casting=False) == []


def test_an_archer_with_no_arrow_left_draws_a_blade(argosa):
    argosa.play(f"add tamsin hp=200\n{DUMMY}\nstock tamsin arrow 2")

    weapons = [deed.args.get("weapon") for deed in deeds(argosa, "attack", runs=1) if deed.actor == "tamsin"]

    assert weapons[:3] == [None, None, "short-sword"]


@pytest.fixture
def same_rules_for_both_sides(monkeypatch):
    """The rules tell the sides apart: only the party has PCs and rolls Init, and a Rift's monster is always a foe."""

    def toss(scene, who):
        return scene.choose(Choice("init", ("success", "failure"), "Init"))

    monkeypatch.setattr(Fighter, "is_pc", property(lambda who: not who.hd))
    monkeypatch.setattr(initiative, "_possible_rollers", lambda scene: scene.combatants)
    monkeypatch.setattr(initiative, "_roll_init", toss)
    monkeypatch.setattr(dark_magic, "_unleash", lambda *_: None)


def test_mirrored_casters_win_half_each(argosa, same_rules_for_both_sides):
    sheet = "class=magic-user level=3 int=15 luck=12 weapons=dagger spells=lightning-bolt,crush-of-the-warp,mend-flesh"
    argosa.play(f"create Mage {sheet}\ncreate Rival {sheet} side=foe")

    assert_wins_half(argosa, runs=600, using="Lightning Bolt")


def test_a_gaze_falls_on_every_foe_in_each_round_and_takes_no_action(argosa):
    argosa.play("create Ana hp=90 luck=19\ncreate Bo hp=90 luck=19\ncreate Cy hp=90 luck=19\nadd medusa hp=200")

    (fight,) = fights(argosa, 1)
    first, second, third, *_ = (deed for deed in fight if deed.actor == "medusa-1")

    assert (first.verb, second.verb, third.verb) == ("use", "attack", "use")
    assert sorted(first.args["target"]) == ["ana", "bo", "cy"]


def test_what_works_at_first_sight_is_used_once(argosa):
    played = fights(argosa.play("create Ana hp=90\ncreate Bo hp=90\nadd gibbering-terror hp=90"), 2)

    assert [[sorted(deed.args["target"]) for deed in only("use", fight)] for fight in played] == [[["ana", "bo"]]] * 2


def test_one_who_is_turned_to_stone_is_lost_with_the_fight(argosa):
    result = forecast(argosa.play("create Ana hp=900 luck=1\nadd medusa hp=900"), 3)

    assert result.deaths["Ana"] == 1


@pytest.mark.parametrize(("effect", "wounds"), [("petrified", ["petrified"]), ("knocked-out", []), ("asleep", [])])
def test_only_what_never_wears_off_counts_as_a_wound(argosa, effect, wounds):
    scene = argosa.play(f"create Ana\neffect ana {effect}").session.scene()

    assert turns.lasting_wounds(scene, scene.find("ana")) == wounds


def test_a_breath_keeps_to_its_number_of_targets(argosa):
    argosa.play("\n".join(f"create {name} hp=90" for name in ("Ana", "Bo", "Cy", "Di", "Ed")) + "\nadd hellhound")

    assert {len(deed.args["target"]) for deed in deeds(argosa, "use", runs=2)} == {2}


def test_a_seed_gives_the_same_forecast_with_summons_on_any_number_of_cores(argosa):
    fight = argosa.play(f"{MAGE} spells=infuse-animus,lightning-bolt\nadd korrin\nadd 3 bandit").session.fight

    assert simulate(fight, 40, seed=5, jobs=2) == simulate(fight, 40, seed=5, jobs=1)


def test_every_shipped_spell_and_ability_can_be_simulated(argosa):
    content = argosa.session.scene().content
    argosa.play(f"{MAGE} will=16 con=14 cha=15 perc=15\nadd 2 bandit\nset mage hp=6")
    changes = [*({"spells": (id,)} for id in content.all(Spell)), *({"ranks": {id: 1}} for id in content.all(Ability))]

    assert_each_can_be_simulated(argosa, "mage", changes)


def test_every_shipped_monster_can_be_simulated(argosa):
    argosa.play(f"{MAGE} spells=lightning-bolt,crush-of-the-warp\nadd korrin")

    assert_each_sheet_can_be_simulated(argosa)
