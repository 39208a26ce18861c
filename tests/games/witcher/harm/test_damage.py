"""Locations, the damage order, armor, weapon effects and bombs."""

import pytest

from tests.games.witcher.helpers import HIT, bonus, lost

SILVER = "necrophage cursed-one relict vampire elementa specter"
METEORITE = "hybrid draconid insectoid ogroid"


@pytest.mark.parametrize(
    ("plan", "places"),
    [
        ("humanoid", "head torso torso torso right-arm left-arm right-leg right-leg left-leg left-leg"),
        ("monster", "head torso torso torso torso right-limb right-limb left-limb left-limb tail"),
    ],
)
def test_each_face_of_the_location_die(table, plan, places):
    table.play(f"create Knight hp=99 plan={plan} sp=1")
    for face, place in enumerate(places.split(), 1):
        assert lost(table, "Knight", f"hit Knight 10 location={face}") == {"head": 27, "torso": 9}.get(place, 4)
        assert table["Knight"].sp[place] == 0
        table.play("undo")


@pytest.mark.parametrize(
    ("fields", "blow", "damage"),
    [
        ("class=necrophage", "15 head deadly crit=4", 36),
        ("class=necrophage", "20 left-leg", 5),
        ("armor='Helm 12 head slashing'", "21 head slashing", 12),
        ("armor='Helm 12 head slashing'", "21 head slashing armor-piercing", 27),
        ("armor='Helm 11 head slashing'", "21 head slashing improved-piercing", 45),
        ("armor='Helm 12 head slashing'", "21 head piercing", 27),
        ("sp=20", "5 torso simple crit=5", 3),
        ("", "1 left-arm", 0),
        ("class=insectoid resists=slashing sp=8", "29 torso slashing", 5),
        ("class=necrophage", "10 torso magic", 10),
        ("class=necrophage susceptible=silver", "10 torso silver", 10),
        ("class=necrophage", "10 torso meteorite", 5),
        ("class=necrophage", "10 torso oil=necrophage", 7),
        ("class=necrophage", "10 torso oil=vampire", 5),
        ("resists=magic", "10 torso magic", 5),
        ("immune=fire", "10 torso fire", 0),
        ("sp=3", "20 torso cover=7", 10),
        ("sp=3", "10 everywhere", 40),
    ],
)
def test_the_damage_order(table, fields, blow, damage):
    assert lost(table.play(f"create Knight hp=200 {fields}"), "Knight", f"hit Knight {blow}") == damage


@pytest.mark.parametrize("kind", ["humanoid", "beast", *SILVER.split(), *METEORITE.split()])
def test_each_class_against_each_metal(table, kind):
    def dealt():
        return [lost(table, "It", f"hit It 10 torso {metal}") for metal in ("steel", "silver", "meteorite")]

    table.play(f"create It hp=200 class={kind}")
    assert dealt() == ([10, 10, 10] if kind in ("humanoid", "beast") else [5, 10, 5])
    table.play("rule novels=on")
    assert dealt() == ([10, 10, 10] if kind == "humanoid" else [5, 10, 5] if kind in SILVER else [5, 5, 10])


def test_a_strong_strike_doubles_silver_but_not_oil_or_a_critical(duel):
    duel.play("set Knight weapons=witchers-silver-sword\noil Knight vampire")
    line = "attack Knight Target strong attack=22 defense=15 crit=9 damage=5 silver=10 stun=1"
    assert lost(duel, "Target", line) == 13
    assert lost(duel.play("set Target class=vampire"), "Target", line) == 38


def test_cover(duel):
    covers = {"stone-wall": 30, "big-tree": 30, "brick-wall": 25, "steel-door": 20, "wooden-door": 15, "cart": 10}
    covers |= {"barrel": 10, "thatch": 7, "brambles": 7, "tent": 5, "wooden-wall": 5}
    for cover, sp in covers.items():
        assert lost(duel, "Target", f"attack Knight Target {cover} {HIT} location=2 damage={sp + 1}") == 1


def test_a_human_shield_takes_the_hit_and_gives_body_and_armor(duel):
    duel.play(f"create Page sp=3\nattack Knight Target behind=Page {HIT} location=2 damage=12")
    assert (duel["Page"].hp, duel["Target"].hp) == (16, 196)


@pytest.mark.parametrize(
    ("pieces", "sp", "weight"),
    [
        ("gambeson,aedirnian-gambeson", 10, 0),
        ("gambeson,double-woven-gambeson", 12, 0),
        ("gambeson,brigandine", 15, 2),
        ("gambeson,plate-armour", 22, 4),
        ("plate-armor,gambeson,brigandine", 24, 6),
    ],
)
def test_layers_and_their_encumbrance(table, pieces, sp, weight):
    knight = table.play(f"create Knight ref=9 dex=9 will=9 armor={pieces}")["Knight"]
    assert (knight.sp["torso"], knight.sp["left-arm"], knight.sp["left-leg"]) == (sp, sp, 0)
    assert {knight.stats["ref"], knight.stats["dex"], knight.bases["spell-casting"]} == {9 - weight}


def test_too_many_layers_and_too_much_load(table):
    assert "one medium" in table.refusal("create Knight armor=brigandine,lyrian-leather-jacket")
    stats = table.play("create Knight load=60")["Knight"].stats
    assert [stats[each] for each in ("enc", "ref", "dex", "spd")] == [50, 3, 3, 3]


@pytest.mark.parametrize(("words", "sp"), [("", 9), ("ablating extra.die=5", 7), ("crushing", 8)])
def test_wear(duel, words, sp):
    duel.play(f"set Knight sp=10\nhit Knight 10 torso {words}\nhit Knight 11 torso {words}")
    assert duel["Knight"].sp["torso"] == sp


@pytest.mark.parametrize(("rolls", "bleeds"), [("6 chance=25", True), ("6 chance=26", False), ("5 chance=1", False)])
def test_a_chance_needs_damage(duel, rolls, bleeds):
    duel.play(f"set Knight weapons=kord\nset Target sp=5\nattack Knight Target {HIT} location=2 damage={rolls}")
    assert bool(duel["Target"].effects) == bleeds


@pytest.mark.parametrize(("rolls", "stuns"), [("2 stun=3", True), ("1 stun=2", False), ("5 stun=10", False)])
def test_a_stunning_weapon(duel, rolls, stuns):
    duel.play(f"set Knight weapons=highland-mauler\nattack Knight Target {HIT} damage=8 location={rolls}")
    assert bool(duel["Target"].effects) == stuns


def test_non_lethal_and_brawling_weapons(duel):
    assert "not a non-lethal" in duel.refusal("attack Knight Target nonlethal")
    duel.play("set Knight weapons='Sap 2d6 nonlethal, Knuckles 1d6 brawling'\nstart")
    assert lost(duel, "Target", f"attack Knight Target nonlethal {HIT} location=2 damage=7", "sta") == 7
    assert lost(duel, "Target", f"next\nnext\nattack Knight Target punch {HIT} location=2 damage.die=2,4", "sta") == 6


@pytest.mark.parametrize(
    ("bomb", "damage", "effects"),
    [
        ("dancing-star damage.die=1,1,2,2,4", 60, {"fire": None}),
        ("grapeshot damage.die=1,1,1,1,1,1,4 chance=25", 60, {"fire": None}),
        ("grapeshot damage=10 chance=26", 60, {}),
        ("samum stun=3", 0, {"blinded": 6, "stun": None}),
        ("samum stun=2", 0, {"blinded": 6}),
        ("northern-wind", 0, {"frozen-solid": 8}),
        ("moon-dust", 0, {"moon-dust": 20}),
        ("dimeritium", 0, {"dimeritium": 20}),
    ],
)
def test_a_bomb(duel, bomb, damage, effects):
    name, _, rolls = bomb.partition(" ")
    assert lost(duel, "Target", f"throw Knight {name} Target attack=40 {rolls}") == damage
    assert {each["id"]: each["rounds"] for each in duel["Target"].effects} == effects
    assert duel["Target"].wounds == []


def test_a_bomb_is_thrown_with_athletics_and_a_miss_scatters(duel):
    assert bonus(duel, "throw Knight samum Target", "attack") == 12
    assert lost(duel, "Target", "throw Knight grapeshot Target attack=15 extra=6,3") == 0
    assert "6 m off" in duel.said
    assert lost(duel, "Target", "throw Knight grapeshot Target attack=15 extra=2,3 damage=10") == 60
    assert "no critical" in duel.refusal("hit Target 5 everywhere deadly")


def test_what_the_quiet_bombs_do(duel):
    duel.play("blast Target northern-wind\nshake Target frozen-solid check=18")
    assert lost(duel, "Target", "hit Target 5 torso extra=7") == 12
    assert duel["Target"].effects == []
    assert "no magic" in duel.play("blast Knight dimeritium").refusal("cast Knight quen")
