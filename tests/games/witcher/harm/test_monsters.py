"""What sets monsters apart."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, defense_bonus, lost


@pytest.mark.parametrize(
    ("sheet", "hp", "gain"), [("ghoul", 9, 3), ("ghoul", 10, 0), ("werewolf", 30, 5), ("fiend", 108, 2)]
)
def test_regeneration(table, sheet, hp, gain):
    assert lost(table.play(f"add {sheet} name=It\nset It hp={hp}"), "It", "start") == -gain
    assert lost(table.play("blast It moon-dust"), "It", "next") == 0


def test_a_full_attack_and_no_melee_bonus(duel):
    rolls = "attack=16,16 defense=15,15 location=2,2 damage.die=" + ",".join("1" * 12)
    assert lost(duel.play("add griffin"), "Knight", f"attack griffin1 Knight {rolls}") == 6
    assert lost(duel, "Knight", f"attack griffin1 Knight full {rolls}") == 12


@pytest.mark.parametrize("strike", ["fast", "strong"])
def test_only_heroes_and_major_foes_should_strike_fast_or_strong(duel, strike):
    assert "should have no" in duel.play(f"add ghoul\nattack ghoul1 Knight {strike} {MISS}").said
    assert "should have no" not in duel.play(f"attack Target Knight {strike} {MISS}").said


def test_a_monsters_charge(duel):
    assert attack_bonus(duel.play("add griffin"), "charge", "griffin1") == 15
    line = f"attack griffin1 Knight charge {HIT} location=2 damage.die={','.join('1' * 10)}"
    assert lost(duel, "Knight", line) == 10
    assert "8 m" in duel.said


def test_a_crushing_blow(duel):
    assert "crushing" in duel.play("add rock troll").refusal("attack rocktroll1 Knight parry")
    assert duel.play(f"attack rocktroll1 Knight block {MISS}")["Knight"].reliability("arming-sword") == 13


@pytest.mark.parametrize(("sheet", "spot", "sp"), [("arachas", "back", 10), ("rock-troll", "belly", 5)])
def test_a_weak_spot(duel, sheet, spot, sp):
    duel.play(f"add {sheet} name=It")
    assert lost(duel, "It", "hit It 40 torso slashing") == 5
    assert lost(duel, "It", f"attack Knight It aim {spot} {HIT} damage=40") == (40 - sp) // 2
    assert (duel["It"].sp[spot], duel.play("repair It")["It"].sp[spot]) == (sp - 1, sp)
    assert f"no {spot}" in duel.refusal(f"hit Target 5 {spot}")


@pytest.mark.parametrize(
    ("line", "flying", "falls"),
    [
        ("hit siren1 5 torso silver", True, False),
        ("hit siren1 6 torso silver check=17", False, False),
        ("effect siren1 stun check=16", False, True),
    ],
)
def test_a_flier_is_downed(table, line, flying, falls):
    table.play(f"add siren\ndo siren1 fly\n{line}")
    assert ("flying" in table["siren1"].effect_ids, "falls" in table.said) == (flying, falls)


def test_a_siren_on_land(table):
    stats = table.play("add siren\neffect siren1 stranded")["siren1"].stats
    assert (stats["ref"], stats["dex"], stats["spd"]) == (2, 2, 2)


def test_the_gaze_is_free_and_counts_only_against_the_fiend(duel):
    fiend = duel.play("add fiend\ncast fiend1 gaze Knight attack=25 defense=10")["fiend1"]
    assert (fiend.hp, fiend.sta, duel["Knight"].effects) == (110, 55, [{"id": "transfixed", "rounds": 5}])
    assert (attack_bonus(duel, target="fiend1"), defense_bonus(duel, attacker="fiend1")) == (10, 10)
    assert (attack_bonus(duel), defense_bonus(duel)) == (14, 14)


def test_a_screech_and_quills(duel):
    duel.play("add griffin\nadd endrega\ncast endrega1 quills Knight,Target defense=12,15 location=2 damage.die=1,2,3")
    assert (duel["Knight"].hp, duel["Knight"].effect_ids, duel["Target"].hp) == (94, {"poison"}, 200)
    duel.play("cast griffin1 screech Knight,Target stun=3,4")
    assert ["stun" in duel[name].effect_ids for name in ("Knight", "Target")] == [False, True]


def test_a_web_and_a_noonwraiths_dust(duel):
    duel.play(f"add arachas\nattack arachas1 Knight web {HIT}\nshake Knight webbed check=16")
    assert defense_bonus(duel) == 12
    duel.play(f"add noonwraith\nattack noonwraith1 Target dust {HIT} extra=4")
    assert duel["Target"].effects == [{"id": "blinded", "rounds": 4}]


def test_the_intangible_take_no_wound_until_made_solid(duel):
    duel.play("add noonwraith name=It\nhit It 20 silver deadly crit=12\nattack Knight It trip attack=30 defense=5")
    assert (duel["It"].hp, duel["It"].wounds, duel["It"].effects) == (80, [], [])
    assert lost(duel.play("effect It yrden"), "It", "hit It 20 torso silver") == 20


def test_a_wraith_phases_until_its_turn(duel):
    duel.play(f"add wraith init=15 name=It\nstart\nattack Knight It phase {MISS}")
    assert [lost(duel, "It", f"{first}hit It 4 torso silver") for first in ("", "next\n")] == [0, 4]
    assert "cannot phase" in duel.play("effect It moon-dust").refusal("attack Knight It phase")


def test_invisibility_ends_with_a_strike_or_yrden(duel):
    duel.play("add katakan name=It\neffect It invisible")
    assert (attack_bonus(duel, who="It"), attack_bonus(duel, target="It")) == (27, 11)
    assert duel.play(f"attack It Knight {MISS}")["It"].effects == []
    assert duel.play("effect It invisible\neffect It yrden")["It"].effect_ids == {"yrden"}


@pytest.mark.parametrize(("sheet", "spell"), [("drowner", "axii"), ("golem", "axii"), ("fiend", "aard")])
def test_immunity_to_a_spell(duel, sheet, spell):
    duel.play(f"add {sheet} name=It\nset Knight vigor=7\ncast Knight {spell} It sta=7 attack=40 defense=5")
    assert duel["It"].effects == []


def test_a_golem_never_tires(duel):
    duel.play(f"add golem name=It\nhit It 60 torso nonlethal\nattack Knight It {MISS}")
    assert lost(duel, "It", "attack Knight It attack=14 defense=15 location=1 damage=30") == 0
    assert duel["It"].effects == []


def test_a_band_of_scoiatael_shares_its_best_stealth(duel):
    assert "Stealth 20" in duel.play("add 2 scoiatael-archer\nambush scoiataelarchers Knight check=9,20").said
    assert "Stealth 9" in duel.play("ambush scoiataelarcher1,Target Knight check=9,20").said


def test_a_packs_abilities_are_reminded_once_a_round(table):
    assert table.play("add 3 ghoul\nstart\nnext\nnext\nnext").said.count("Frenzied") == 2


def test_a_blades_parry_cuts_off_the_hags_tongue(duel):
    duel.play("add grave hag name=Hag")
    assert lost(duel, "Hag", f"attack Hag Knight tongue block {MISS}") == 0
    assert lost(duel, "Hag", f"attack Hag Knight tongue parry {MISS}") == 5
    assert "tongue" in duel.refusal("attack Hag Knight tongue")


@pytest.mark.parametrize(("effect", "change"), [("emboldened", 4), ("skull-circle", 3), ("moonlit", -2)])
def test_circumstances_that_the_gm_gives_as_effects(duel, effect, change):
    assert duel.play(f"effect Target {effect}")["Target"].bases["courage"] == 5 + change
