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
from tracker.errors import Refusal
from tracker.forecast import charts
from tracker.forecast.simulator import simulate
from tracker.games.witcher.actions.magic import costs
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.tactics import arms
from tracker.games.witcher.tactics.outcomes import chance_to_win

MAGE = "create Mage will=10 ref=6 vigor=5 spell-casting=7 dodge=6 weapons=dagger"
WITCHER = "create Ana class=witcher ref=8 body=7 swordsmanship=6 dodge=6 athletics=6 weapons=iron-long-sword"
DUMMY = "create Dummy side=foe hp=60 ref=1"


def test_a_mage_who_knows_aenye_does_better_than_one_who_knows_nothing(table):
    ignorant = forecast(table.play(f"{MAGE}\nadd bandit"))
    table.play("set mage spells=aenye")

    assert forecast(table).party_wins > ignorant.party_wins + 0.3
    assert forecast(table, casting=False).tally == ignorant.tally


def test_a_foes_spells_lower_the_forecast(table):
    table.play(f"create Ana ref=6 swordsmanship=6 dodge=4 weapons=iron-long-sword\n{MAGE} side=foe spells=aenye")

    assert forecast(table).party_wins < forecast(table, casting=False).party_wins - 0.3


def test_a_house_spell_is_used_in_other_processes_too(table, write):
    write("library/witcher/spells.toml", '[spells.star-lance]\nsta = 2\ndamage = "9d6"\ndefenses = ["dodge"]\n')
    table.session.reread_library()
    table.play(f"{MAGE} spells=star-lance,aenye\nadd bandit")

    shared = simulate(table.session.fight, 10, seed=1, jobs=2)

    assert shared.tally.used["star lance"] > shared.tally.used["Aenye"]


def test_a_caster_stays_within_vigor_and_keeps_some_stamina(table):
    casts = deeds(table.play(f"{MAGE} spells=alzurs-thunder,aenye\n{DUMMY}"), "cast", runs=2)

    assert {deed.args["spell"] for deed in casts} == {"aenye"}
    assert min(deed.before["mage"].sta for deed in casts) >= 5 + 5


def test_a_spell_is_dropped_before_its_upkeep_exhausts_the_caster(table):
    table.play(f"{MAGE} spells=suffocate\nset mage vigor=14 sta=32\ncreate Knight side=foe hp=90 sp=20 ref=9 dodge=9")

    drops = deeds(table, "drop", runs=2)

    assert drops
    assert all(deed.before["mage"].sta > 0 for deed in drops)


def test_a_house_ward_is_kept_up_on_one_who_is_unhurt(table, write):
    ward = 'results = [{ effect = "active-shield", kept = true, strength = "60" }]'
    write(
        "library/witcher/spells.toml", f'[spells.ward]\nsta = 1\non_self = true\nlasting = {{ upkeep = "1" }}\n{ward}\n'
    )
    table.session.reread_library()

    (fight,) = fights(table.play(f"{MAGE} spells=ward init=99\nadd 2 bandit"), 1)

    assert [deed.verb for deed in fight if deed.args and deed.actor == "mage"][:2] == ["cast", "attack"]


@pytest.mark.parametrize(
    "lines",
    [
        f"{MAGE} spells=aenye\n{DUMMY} immune=fire",
        f"{MAGE} spells=rhewi\n{DUMMY}\neffect dummy freeze",
        f"{WITCHER} vigor=2 spell-casting=1 spells=bronwyns-gust\n{DUMMY}",
    ],
    ids=["immune", "under it already", "worse than the sword"],
)
def test_a_useless_spell_is_not_cast(table, lines):
    assert deeds(table.play(lines), "cast", runs=2) == []


def test_yrden_is_cast_to_make_a_noonwraith_solid(table):
    table.play(f"{WITCHER} vigor=2 spell-casting=5 spells=yrden init=99\nadd noonwraith")

    assert all(fight[0].args.get("spell") == "yrden" for fight in fights(table, 2))


def test_healing_is_for_a_friend_in_danger(table):
    table.play(f"{MAGE} spells=magic-healing\n{WITCHER} hp=60\nadd 2 bandit\ndamage ana 40")

    patients = [deed.before[deed.args["target"][0]] for deed in deeds(table, "cast")]

    assert patients
    assert all(2 * who.hp <= who.max_hp for who in patients)


def test_first_aid_raises_the_dying_during_the_fight(table):
    table.play(f"{MAGE} cra=9 first-aid=8 init=99\n{WITCHER} will=10\nadd bandit\nset ana hp=-2")

    assert fights(table, 1)[0][0].verb == "stabilize"


def test_potions_are_drunk_from_the_stock_and_within_the_limit_of_toxicity(table):
    """Each is 75% toxic, so only one of them can be borne."""
    table.play(f"{WITCHER}\nadd 3 bandit\nstock ana thunderbolt 3, full moon 3")

    assert [len(only("drink", fight)) for fight in fights(table, 3)] == [1, 1, 1]


def test_a_witchers_potion_is_not_for_others(table):
    assert deeds(table.play(f"{MAGE}\nadd bandit\nstock mage full moon 1"), "drink") == []


def test_a_bomb_catches_half_of_the_foes_and_no_friend(table):
    table.play(f"{WITCHER} init=99\n{MAGE}\nadd 5 bandit\nstock ana grapeshot 1")

    for fight in fights(table, 3):
        (throw,) = only("throw", fight)
        assert [throw.before[id].side for id in throw.args["target"]] == ["foe"] * 3


def test_only_the_oil_that_fits_is_used(table):
    table.play(f"{WITCHER} init=99\nadd ghoul\nstock ana necrophage oil 1, specter oil 1")

    assert forecast(table, 2).unused == ["specter oil"]


def test_an_archer_with_no_arrow_left_draws_a_blade(table):
    table.play(f"create Wren archery=7 small-blades=9 weapons=long-bow,dagger\n{DUMMY}\nstock wren arrow 2")

    weapons = [deed.args["weapon"] for deed in deeds(table, "attack", runs=1) if deed.actor == "wren"]

    assert weapons[:3] == ["long-bow", "long-bow", "dagger"]


def test_a_refused_spell_changes_nothing_and_the_weapon_is_used(table, monkeypatch):
    def refuse(scene, caster, *_):
        scene.update(caster, hp=-99)
        raise Refusal("No.")

    monkeypatch.setattr(costs, "pay", refuse)
    first = fights(table.play(f"{MAGE} spells=aenye init=99\nadd bandit"), 1)[0][0]

    assert (first.verb, first.actor, first.before["mage"].hp) == ("attack", "mage", table["Mage"].hp)


def test_mirrored_casters_win_half_each(table):
    sheet = f"{MAGE} spells=aenye,rhewi,magic-healing"
    table.play(f"{sheet}\n{sheet.replace('Mage', 'Rival')} side=foe major=yes")

    assert_wins_half(table, runs=400, using="Aenye")


@pytest.mark.parametrize(
    ("lines", "used"),
    [
        (f"{WITCHER}\nadd katakan", {"invisibility"}),
        (f"{WITCHER}\nadd grave-hag", set()),
        (f"{WITCHER} int=9 tactical-awareness=6 bleeding-wound=6\nadd 2 bandit", {"tactical-awareness"}),
    ],
    ids=["a monster's", "one that takes an hour", "talents"],
)
def test_a_power_that_costs_nothing_is_used_unless_it_waits_for_its_moment(table, lines, used):
    assert {deed.args["ability"] for deed in deeds(table.play(lines), "use")} == used


def test_only_what_this_fight_has_and_did_not_use_is_named(table):
    plain = forecast(table.play(f"{MAGE} spells=aenye\nadd bandit"), 5)
    assert (plain.as_json()["unused"], charts.unused_text(plain)) == ("", "")
    assert "Not used" not in "\n".join(charts.forecast_lines(plain, 80))

    table.play("set mage spells=aenye,telepathy\nstock mage cat 1, rope 1")
    assert charts.unused_text(forecast(table, 5)) == "Not used: Telepathy and Cat."
    assert forecast(table, 5, casting=False).as_json()["unused"] == "Aenye, Telepathy, Cat"


def test_every_shipped_spell_item_and_ability_can_be_simulated(table):
    content = table.session.scene().content
    table.play("create Ana class=witcher weapons=short-bow will=10 vigor=30 spell-casting=9 sta=60 max-sta=60")
    table.play("add 2 bandit\nset ana hp=15")
    changes = [
        *({"spells": (id,)} for id in content.all(Spell)),
        *({"stock": {id: 1}} for id in (*content.all(Item), *content.all(Ammunition))),
        *({"ranks": {id: 5}} for id in content.all(Ability)),
    ]

    assert_each_can_be_simulated(table, "ana", changes)


def test_every_shipped_monster_can_be_simulated(table):
    table.play(f"{WITCHER} vigor=5 spell-casting=6 spells=igni,yrden,axii\nadd bandit")

    assert_each_sheet_can_be_simulated(table)


def test_a_hex_is_weighed_by_hex_weaving_and_not_by_spell_casting(table, write):
    write("library/witcher/spells.toml", '[spells.wither]\nhex = true\nsta = 2\ndamage = "3d6"\ndefenses = ["dodge"]\n')
    table.session.reread_library()
    table.play("create Hag will=6 ref=8 vigor=5 small-blades=8 weapons=dagger spells=wither")
    table.play("create Guard side=foe hp=40 ref=7 dodge=7")

    assert not deeds(table.play("set hag spell-casting=20"), "cast", runs=2)
    assert deeds(table.play("set hag spell-casting=0 hex-weaving=20"), "cast", runs=2)


def test_the_estimate_of_a_strike_follows_a_house_rule(table, write):
    def chance_to_hit():
        scene = table.session.scene()
        ana, knight = scene.combatants
        assert arms.best_strike(scene, ana, ana.weapons[0], knight) == "strong"
        return next(arms.usual_attack(scene, ana, knight)).chance

    table.play(f"{WITCHER}\ncreate Knight side=foe sp=20 ref=8 dodge=6")
    assert chance_to_hit() == chance_to_win(-3)

    write("library/witcher/strikes.toml", '[strikes.strong]\nto_hit = -1\ndamage = "x2"\n')
    table.play("update")
    assert chance_to_hit() == chance_to_win(-1)


def test_a_combatant_goes_on_with_the_opponent_that_it_last_attacked(table):
    table.play(f"{WITCHER}\nadd 3 bandit hp=200\nattack ana bandit2")

    first_attacks = [next(deed for deed in only("attack", fight) if deed.actor == "ana") for fight in fights(table, 4)]

    assert {tuple(deed.args["target"]) for deed in first_attacks} == {(table.session.fight.combatants[2].id,)}
