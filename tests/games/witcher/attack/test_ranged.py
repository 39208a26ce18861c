import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, bonus, defense_bonus, lost


@pytest.fixture
def archery(table):
    """Every skill of the Archer's has a base of 8."""
    return table.play("""
        create Archer ref=8 dex=8 body=6 weapons=long-bow,throwing-knife,spear,hand-crossbow,dagger
        create Target side=foe hp=200 weapons=dagger
    """)


def modifier(table, words):
    return attack_bonus(table, words, who="Archer") - 8


@pytest.mark.parametrize(
    ("meters", "expected"), [(0, 5), (1, 0), (50, 0), (51, -2), (100, -2), (101, -4), (200, -4), (201, -6), (400, -6)]
)
def test_the_distance_gives_the_band(archery, meters, expected):
    assert modifier(archery, f"long-bow distance={meters}") == expected


@pytest.mark.parametrize(
    ("weapon", "meters"),
    [
        ("hand-crossbow", 50),
        ("short-bow", 100),
        ("crossbow", 100),
        ("long-bow", 200),
        ("monster-hunters-crossbow", 200),
        ("war-bow", 300),
        ("throwing-knife", 4 * 6),
        ("throwing-axe", 2 * 6),
    ],
)
def test_each_weapon_has_its_range(archery, weapon, meters):
    archery.play(f"set Archer weapons={weapon}")
    assert modifier(archery, f"distance={meters}") - modifier(archery, f"distance={meters + 1}") == 2
    assert "long range" in archery.play(f"attack Archer Target distance={meters} attack.die=5").said


@pytest.mark.parametrize("weapon", ["spear", "dagger"])
def test_a_melee_weapon_is_thrown_twice_the_body(archery, weapon):
    assert [modifier(archery, f"{weapon} thrown distance={meters}") for meters in (3, 6, 12, 13)] == [0, -2, -4, -6]


def test_past_twice_the_range_is_warned_of(archery):
    assert "reaches 400 m" in archery.play(f"attack Archer Target long-bow distance=401 {MISS}").said
    assert modifier(archery, "long-bow distance=401") == -6


def test_a_melee_weapon_has_no_band_and_warns_past_its_reach(archery):
    assert modifier(archery, "dagger distance=0") == 0
    assert "reaches" not in archery.play(f"attack Archer Target spear distance=2 {MISS}").said
    assert "reaches 1 m" in archery.play(f"attack Archer Target dagger distance=2 {MISS}").said


def test_the_band_sets_the_dc_of_an_unaware_target(archery):
    assert "22 v 22, miss" in archery.play("attack Archer Target long-bow distance=60 unaware small attack=22").said


def test_a_named_band_stands_in_for_the_distance(archery):
    assert modifier(archery, "long-bow distance=400 medium-range") == -2


def test_a_line_gets_no_distance_or_ammunition_from_an_earlier_one(archery):
    archery.play(f"attack Archer Target long-bow distance=400 ammo=blunt {MISS}")

    assert modifier(archery, "long-bow") == 0
    assert lost(archery, "Target", f"attack Archer Target long-bow {HIT} location=2 damage=5") == 5


@pytest.mark.parametrize("written", ["80", "80m", "BODYx10", "10xBODY"])
def test_a_typed_range_is_read(archery, written):
    archery.play(f"set Archer body=8 weapons='Sling 1d6 archery range={written}'")
    assert [modifier(archery, f"distance={meters}") for meters in (80, 81)] == [-4, -6]


def test_bad_words_are_refused(archery):
    assert "bow or a crossbow" in archery.refusal("attack Archer Target dagger ammo=bodkin")
    assert "bodkin" in archery.refusal("attack Archer Target long-bow ammo=bodkim")
    assert archery.refusal("attack Archer Target long-bow distance=-1")
    archery.play("set Archer weapons='Sling 1d6 archery'")
    assert "no range" in archery.refusal("attack Archer Target distance=10")


def test_extreme_range_lessens_the_penalty_and_allows_a_longer_shot(archery):
    archery.play("set Archer extreme-range=7")
    assert [modifier(archery, f"long-bow distance={meters}") for meters in (0, 100, 200, 600)] == [5, 0, -1, -3]
    archery.play("use Archer extreme-range check=17")
    assert modifier(archery, "long-bow distance=600") == -10


def test_a_kind_may_be_counted_as_arrows_of_that_kind(archery):
    archery.play(f"stock Archer bodkin arrows 3, arrows 9\nattack Archer Target long-bow ammo=bodkin {MISS}")
    assert archery["Archer"].stock == {"bodkin-arrows": 2, "arrows": 9}


def test_a_thrown_weapon_is_gone_until_it_is_picked_up(archery):
    throw = f"attack Archer Target throwing-knife {MISS}"

    assert "was dropped" in archery.play(f"{throw}\n{throw}").said
    assert "was dropped" not in archery.play(f"do Archer ready\n{throw}").said


def test_a_counted_throwing_weapon_lasts_as_long_as_its_stock(archery):
    throw = f"attack Archer Target throwing-knife {MISS}"

    assert "was dropped" not in archery.play(f"stock Archer throwing knife 2\n{throw}\n{throw}").said
    assert "no throwing knife left" in archery.play(throw).said


def test_a_swung_throwing_weapon_stays_in_hand(archery):
    swing = f"attack Archer Target throwing-knife melee {MISS}"
    assert "dropped" not in archery.play(f"stock Archer throwing knife 1\n{swing}\n{swing}").said
    assert archery["Archer"].stock == {"throwing-knife": 1}


def test_two_hand_crossbows_shoot_together(archery):
    archery.play("set Archer weapons=hand-crossbow,hand-crossbow stock='bolt 5'")

    assert modifier(archery, "dual distance=20") == 1 - 3 - 2
    assert archery.play("attack Archer Target dual attack=5,5 defense=9,9")["Archer"].stock == {"bolt": 3}


def test_a_lone_blow_with_the_off_hand(archery):
    assert modifier(archery, "dagger off-hand") == -3


@pytest.mark.parametrize(("meters", "to_hit", "dc"), [(6, 0, 15), (12, -2, 20), (24, -4, 25), (48, -6, 30)])
def test_a_bomb_is_thrown_four_times_the_body(archery, meters, to_hit, dc):
    line = f"throw Archer samum Target distance={meters}"

    assert bonus(archery, line, "attack") == 8 + to_hit
    assert f"v DC {dc}" in archery.play(line).said


def test_a_flask_is_thrown_twice_the_body(archery):
    assert "v DC 25" in archery.play("throw Archer zerrikanian-fire Target distance=12").said


@pytest.mark.parametrize(
    ("face", "where"), [(1, "short;"), (2, "short and to the left"), (6, "to the right"), (9, "long and to the right")]
)
def test_a_miss_says_where_it_lands(archery, face, where):
    assert f"5 m off, {where}" in archery.play(f"throw Archer samum Target attack=10 extra=5,{face}").said


def test_water_hinders_attacks_blocks_and_awareness(duel):
    duel.play("set Knight spd=8\neffect Knight water-penalty")

    assert (attack_bonus(duel), defense_bonus(duel, "block"), defense_bonus(duel, "parry")) == (12, 12, 9)
    assert (defense_bonus(duel), duel["Knight"].bases["awareness"]) == (14, 2)
    assert "may move 2 m" in duel.play(f"attack Target Knight reposition {MISS}").said


def test_under_water_a_bow_has_a_quarter_of_its_range_and_half_its_damage(archery):
    archery.play("effect Archer water-penalty\neffect Archer underwater")

    assert modifier(archery, "long-bow distance=50") == -2 - 4
    assert lost(archery, "Target", f"attack Archer Target long-bow {HIT} location=2 damage=11") == 5


def test_great_heat_lowers_stamina(duel):
    duel.play("set Knight max-sta=30")
    assert duel.play("effect Knight great-heat")["Knight"].max_sta == 20
    assert duel.play("effect Knight heat-in-armor")["Knight"].max_sta == 15


def test_gear_carries_modifiers(duel):
    duel.play("set Knight weapons='Rune 1d6 swordsmanship damage=+2 awareness=+1',dagger armor='Cloak 1 stealth=+2'")

    assert (duel["Knight"].bases["awareness"], duel["Knight"].bases["stealth"]) == (6, 10)
    assert lost(duel, "Target", f"attack Knight Target rune {HIT} location=2 damage.die=1") == 3
    assert lost(duel, "Target", f"attack Knight Target dagger {HIT} location=2 damage.die=1") == 3
    assert (
        duel.play(f"attack Target Knight disarm {HIT}\nset Knight reliability.rune=0")["Knight"].bases["awareness"] == 5
    )
    assert "stelth" in duel.refusal("set Knight armor='Cloak 1 stelth=+2'")
    assert "only an effect" in duel.refusal("set Knight armor='Cloak 1 max-hp=+2'")
