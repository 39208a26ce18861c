"""The Rescue, and the exploits."""

import pytest

from tests.play.test_corrections import correct
from tracker.play.fights import open_fight
from tracker.storage.disk import places

PASSES = "rescue Hero Ally init=5 luck=4"


@pytest.fixture
def band(argosa):
    """The Hero's Init is 10, and its Luck (Str) target is 12."""
    return argosa.play("""
        create Hero str=13 luck=11
        create Ally hp=20 shield=yes weapons=dagger
        add monster name=Foe hd=2 hp=50 weapons=long-sword
    """)


@pytest.mark.parametrize(
    ("rolls", "hp", "luck"),
    [("init=10 luck=12", 20, 10), ("init=11", 0, 11), ("init=10 luck=13", 0, 11), ("init=10 luck=13,2 reroll", 20, 10)],
)
def test_it_takes_two_rolls_and_is_spent_either_way(band, rolls, hp, luck):
    band.play(f"damage Ally 25\nrescue Hero Ally str {rolls}")
    assert (band["Ally"].hp, band["Ally"].state) == (hp, "up" if hp else "down")
    assert (band["Hero"].luck, band["Hero"].rescue) == (luck, False)
    assert band.play("rest Hero long")["Hero"].rescue is False
    assert band.play("adventure Hero")["Hero"].rescue is True


def test_a_failed_init_check_takes_no_reroll_and_a_terrible_one_brings_a_setback(band):
    assert "setback" in band.play("damage Ally 5\nrescue Hero Ally init=16 reroll").said
    assert band["Hero"].rerolls == 1


@pytest.mark.parametrize("table", ["blunt", "blade", "missile", "blast"])
@pytest.mark.parametrize("luck", [1, 20])
def test_every_trauma_is_taken_back_whole(band, table, luck):
    band.play("effect Ally dodging\nset Ally gear=rope")
    before = band["Ally"]
    for row in range(1, 13):
        band.play(f"trauma Ally {table} {row} luck={luck} ally=nobody\n{PASSES}")
        # A save that leaves no harm at all leaves nothing to take back, so its Luck stays spent.
        luck_spent = {"luck": 10, "stats": before.stats | {"luck": 10}}
        is_unharmed = "no harm to take back" in band.said
        assert dict(band["Ally"]) in (dict(before), before | luck_spent if is_unharmed else None), row
        band.play("undo\nundo")


def test_a_blow_goes_with_its_trauma_and_all_else_stays(band):
    band.play("damage Ally 3\nattack Foe Ally attack.die=19 damage=6 trauma=9\neffect Ally prone\nheal Ally 1")
    ally = band.play(PASSES)["Ally"]
    assert (ally.hp, ally.wound_ids, ally.effect_ids) == (18, [], {"prone"})
    assert "no harm to take back" in band.play(PASSES).said
    assert band["Ally"].hp == 18


def test_an_earlier_wound_of_the_same_kind_stays(band):
    assert band.play(f"trauma Ally blade 9\ntrauma Ally blade 9\n{PASSES}")["Ally"].wound_ids == ["bleeding-out"]


def test_only_the_last_of_several_attacks_is_taken_back(band):
    band.play("add bear\nattack bear1 Ally attack.die=15,15,15 damage=2,3,4")
    assert band.play(PASSES)["Ally"].hp == 15


def test_a_failed_death_save_is_not_taken_back(band):
    assert band.play(f"damage Ally 25\nsave Ally death death=20\n{PASSES}")["Ally"].state == "dead"


@pytest.mark.parametrize("hindrance", ["effect Hero encumbered", "effect Hero fatigued", "set Hero rescue=no"])
def test_one_who_should_not_try_is_warned(band, hindrance):
    assert "should not be able" in band.play(f"{hindrance}\ndamage Ally 5\n{PASSES}").said


def test_it_is_for_a_pc_and_for_somebody_else(band):
    assert "Only a PC" in band.refusal("rescue Foe Ally")
    assert "somebody else" in band.refusal("rescue Hero Hero")


def test_a_corrected_blow_is_still_taken_back(band):
    band.play(f"damage Ally 3\ndamage Ally 5\n{PASSES}")
    correct(band, 1, "damage Ally 30")
    assert (band["Ally"].hp, band["Ally"].state) == (17, "up")


def test_it_survives_saving_and_can_be_undone(band):
    band.play("attack Foe Ally attack.die=19 damage=25 trauma=9")
    band.session.close()
    band.session = open_fight(places.fight_path("test"))
    assert band.play(PASSES)["Ally"].state == "up"
    assert (band.play("undo")["Ally"].wound_ids, band["Hero"].rescue) == (["bleeding-out"], True)


@pytest.mark.parametrize(
    ("exploit", "effect"), [("throw", "prone"), ("daze", "dazed"), ("blind", "blind"), ("random extra=1", "grabbed")]
)
def test_a_won_contest_gives_the_minor_exploit(band, exploit, effect):
    assert band.play(f"exploit Hero Foe {exploit} check=2,19")["Foe"].effect_ids == {effect}


def test_a_major_exploit_cannot_slay_a_foe_of_more_hit_dice(band):
    assert "short of killing" in band.play("exploit Hero Foe major luck=5").said
    assert "setback" in band.play("exploit Hero Foe major luck=20").said


def test_it_takes_back_a_change_of_sides_and_frees_its_target_from_the_spell(band):
    band.play(f"cast Foe sign-of-subjugation Ally check=9 luck=20 ddm=8\n{PASSES}")
    assert (band["Ally"].side, band["Ally"].effects, band["Foe"].castings) == ("party", [], [])


def test_it_takes_its_target_out_of_a_spells_area(band):
    band.play(f"cast Foe place-of-perfect-night Ally check=9 ddm=8\n{PASSES}")
    assert (band["Ally"].effects, band["Foe"].castings[0]["under"]) == ([], [])


def test_it_takes_back_a_mishap_and_not_the_blow_before_it(band):
    band.play(f"damage Ally 5\nmishap Ally dark-magic 73\n{PASSES}")
    assert (band["Ally"].hp, band["Ally"].state, band["Ally"].effects) == (15, "up", [])


def test_the_players_are_not_told_of_a_hidden_rescuer(band):
    band.play(f"set Hero hidden=yes\ndamage Ally 5\n{PASSES}")
    assert [entry.told for entry in next(band.session.actions()).log if entry.told] == ["Ally is spared"]


@pytest.mark.parametrize(
    ("blow", "hp"),
    [
        ("attack medusa Ally snakes attack=18 damage=3,17 luck=20", 20 - 1 - 17),
        ("attack medusa Ally snakes attack=18 damage=3,19 luck=20", 0),
        ("attack Foe Ally attack.die=19 damage=8 trauma=12 luck=1", 0),
        ("attack Foe Ally attack.die=19 damage=22 trauma=12 luck=1", 0),
    ],
)
def test_half_of_a_blow_leaves_its_poison_and_its_trauma(band, blow, hp):
    assert band.play(f"add medusa\n{blow}\nuse Ally rage-halve")["Ally"].hp == hp


def test_fire_that_is_taken_back_does_not_stop_regeneration(band):
    band.play("remove Ally\nadd troll name=Ally side=party hp=30\nstart\ndamage Ally 5\nhit Ally 4 fire")
    assert band.play(f"{PASSES}\nnext\nnext\nnext")["Ally"].hp == 30
