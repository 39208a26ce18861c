"""First Aid, doctors, rest, potions and prosthetics."""

import pytest

from tests.games.witcher.helpers import HIT, attack_bonus, bonus, lost

# A wound of each level: the doctor's turns and DC, the spell's uses and DC, and its days at BODY 3 to 13.
CARE = {
    "sprained-leg": (2, 12, 4, 14, "5 4 3 2 1 1 1 1 1 1 1"),
    "broken-ribs": (4, 14, 6, 16, "9 8 7 6 5 4 3 2 1 1 1"),
    "concussion": (6, 16, 8, 18, "12 11 10 9 8 7 6 5 4 3 2"),
    "damaged-eye": (8, 18, 10, 20, "15 14 13 12 11 10 9 8 7 6 5"),
}


@pytest.mark.parametrize("id", CARE)
@pytest.mark.parametrize("method", ["hands", "spell"])
def test_a_wound_is_stabilized_and_treated_by_checks_that_beat_its_dc(table, id, method):
    turns, dc, uses, spell_dc, _ = CARE[id]
    table.play(f"create Knight\nwound Knight {id}")
    assert table.play(f"stabilize Knight {id} check={dc}")["Knight"].wound(id).stage == "fresh"
    table.play(f"stabilize Knight {id} check={dc + 1}")
    needed, dc = (turns, dc) if method == "hands" else (uses, spell_dc)
    for total in [dc + 1] * (needed - 1) + [dc]:
        table.play(f"treat Knight {id} {method} check={total}")
    assert f"{needed - 1}/{needed}" in table.said
    assert table["Knight"].wound(id).stage == "stabilized"
    knight = table.play(f"treat Knight {id} {method} check={dc + 1}")["Knight"]
    assert (knight.wound(id).stage, knight.sta, knight.hp) == ("treated", 25, 25)


@pytest.mark.parametrize("id", CARE)
def test_days_of_healing_go_by_the_unwounded_body(table, id):
    for body in range(3, 14):
        table.play(f"create B{body} body={body}")
    table.play(f"wound party {id} treated")
    assert [who["wounds"][0]["days"] for who in table.fight.combatants] == list(map(int, CARE[id][4].split()))


@pytest.mark.parametrize(("stage", "days"), [("fresh", 28), ("stabilized", 14), ("treated", 8)])
def test_a_foreign_object_slows_the_other_wounds(table, stage, days):
    table.play(f"create Knight\nwound Knight broken-ribs treated\nwound Knight foreign-object {stage}")
    assert table["Knight"].wound("broken-ribs").days == days


def test_the_healer_rolls_and_a_named_one_pays(table):
    table.play("create Knight\ncreate Storm vigor=5 cra=7 first-aid=4 healing-hands=6\nwound Knight broken-ribs")
    assert bonus(table, "stabilize Knight by=Storm", "check") == 13, "Healing Hands serves as First Aid"
    assert bonus(table, "treat Knight broken-ribs hands by=Storm", "check") == 13
    assert lost(table, "Storm", "treat Knight broken-ribs spell by=Storm check=20", "sta") == 5


def test_stabilizing_leaves_a_bleed_that_has_another_source(duel):
    duel.play("wound Knight ruptured-spleen\neffect Knight bleed\nstabilize Knight check=20")
    assert duel["Knight"].effect_ids == {"bleed"}


def test_what_is_for_life_outlasts_its_days(duel):
    for id in ("damaged-eye", "septic-shock", "heart-damage", "dismembered-leg", "concussion"):
        duel.play(f"wound Knight {id} treated")
    knight = duel.play("wound Knight cracked-jaw stabilized\nrest Knight days=30 care=none")["Knight"]
    assert knight.wound_ids == ["damaged-eye", "septic-shock", "heart-damage", "dismembered-leg", "cracked-jaw"]
    assert (knight.stats["dex"], knight.max_sta, knight.stats["spd"]) == (7, 20, 1)


@pytest.mark.parametrize(
    ("words", "gain"),
    [("care=none", 0), ("care=first-aid", 10), ("care=hands", 16), ("care=first-aid strenuous", 4)],
)
def test_two_days_of_rest(duel, words, gain):
    duel.play("damage Knight 50")
    assert lost(duel, "Knight", f"rest party days=2 {words}") == -gain


def test_rest_uses_the_wounded_rec_and_is_not_for_the_dying(duel):
    duel.play("damage Knight 50\nwound Knight foreign-object")
    assert lost(duel, "Knight", "rest Knight days=3 care=first-aid") == -3
    assert "stabilize first" in duel.play("damage Knight 60 death=1").refusal("rest Knight days=1")


def test_swallow_heals_except_in_a_round_when_hit(table):
    table.play("create Geralt class=witcher hp=40\ndamage Geralt 20\ndrink Geralt swallow")
    assert lost(table, "Geralt", "start") == -3
    assert lost(table, "Geralt", "hit Geralt 1 torso\nnext") == 1
    assert lost(table, "Geralt", "next") == -3
    assert table["Geralt"].effects == [{"id": "swallow", "rounds": 17}]


@pytest.mark.parametrize(("total", "effects"), [(18, {"swallow", "poison"}), (19, {"swallow"})])
def test_a_potion_may_poison_any_but_a_witcher(duel, total, effects):
    assert duel.play(f"drink Knight swallow check={total}")["Knight"].effect_ids == effects


def test_the_other_potions(duel):
    duel.play("set Knight class=witcher\ndrink Knight thunderbolt")
    assert lost(duel, "Target", f"attack Knight Target {HIT} location=2 damage.die=1,1") == 9
    assert duel.play("drink Knight blizzard")["Knight"].stats["ref"] == 8
    assert "toxicity is 150%" in duel.said
    assert duel.play(f"add nekker\nattack Knight nekker1 {HIT} location=1 damage=20")["Knight"].stats["ref"] == 12
    assert duel.play("drink Knight tawny-owl\ndamage Knight 20 sta\ndo Knight recover")["Knight"].sta == 12
    assert duel.play("drink Knight full-moon")["Knight"].hp == 130
    assert duel.play("damage Knight 10\nclear Knight full-moon")["Knight"].hp == 100
    assert "poison" not in duel.play("effect Knight poison\ndrink Knight golden-oriole")["Knight"].effect_ids
    assert "immune" in duel.play("effect Knight poison").said


@pytest.mark.parametrize(
    ("words", "spd", "penalty"),
    [("basic", 6, 5), ("quality", 8, 3), ("basic trained=19", 6, 4), ("basic trained=90", 6, 2)],
)
def test_a_prosthetic_leg(duel, words, spd, penalty):
    duel.play(f"set Knight spd=8\nwound Knight dismembered-leg left treated\nprosthetic Knight left-leg {words}")
    knight = duel["Knight"]
    assert (knight.stats["spd"], knight.bases["dodge"], knight.bases["athletics"]) == (spd, 14 - penalty, 12 - penalty)
    assert lost(duel, "Knight", "hit Knight 30 left-leg deadly") == 0
    assert duel["Knight"].bases["dodge"] == 3
    assert duel.play("do Knight ready")["Knight"].stats["spd"] == spd


def test_a_prosthetic_arm(duel):
    assert "has not lost" in duel.refusal("prosthetic Knight right-arm basic")
    assert "treated" in duel.play("wound Knight dismembered-arm right").refusal("prosthetic Knight right-arm basic")
    duel.play("wound Knight dismembered-arm right treated\nprosthetic Knight right-arm quality")
    assert attack_bonus(duel) == 14
    assert attack_bonus(duel.play("wound Knight compound-arm-fracture left")) == 9
    assert attack_bonus(duel.play("prosthetic Knight right-arm quality trained=20")) == 11
    duel.play("prosthetic Knight right-arm basic trained=90\nset Knight weapons=long-bow")
    assert "useless" in duel.refusal("attack Knight Target")
