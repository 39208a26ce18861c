"""Control checks and their mishaps, charges and ramming."""

import pytest

from tests.games.witcher.helpers import HIT, bonus, lost
from tests.table import Table


@pytest.fixture
def ride(duel):
    return duel.play("add horse side=party init=1\nmount Knight horse1")


@pytest.mark.parametrize(
    ("sheet", "control", "dice"),
    [
        ("mule", 0, 2),
        ("horse", 2, 3),
        ("war-horse", -2, 4),
        ("ox", -2, 4),
        ("cart", 0, 3),
        ("carriage", -1, 4),
        ("sailboat", -1, 2),
        ("sailing-ship", -1, 4),
        ("cutter", 0, 5),
    ],
)
def test_each_mount_and_vehicle(duel, sheet, control, dice):
    drawn, sailed = sheet in ("cart", "carriage"), sheet in ("sailboat", "sailing-ship", "cutter")
    skill = 13 if sailed else 12
    duel.play(f"set Knight riding=4 sailing=5 body=9\nadd {sheet} hp=50 name=Steed\nmount Knight Steed")
    assert bonus(duel, "control Knight dc=0", "control") == skill + control
    assert bonus(duel, "ram Knight Target gallop attack=0 extra=1,1", "control") == skill + control - 10 * drawn
    assert bonus(duel, "ram Knight Target gallop control=20 defense=40", "attack") == skill
    line = f"ram Knight Target meters=4 control=16 {HIT} location=2 damage.die=1,1,1,1,1 charge=7"
    assert lost(duel, "Target", line) == dice + 7
    assert duel["Steed"].hp == (50 - dice - 7 if drawn or sailed else 50)


@pytest.mark.parametrize(("words", "dice"), [("meters=1", 0), ("meters=5", 2), ("meters=30", 5), ("gallop", 5)])
def test_a_charges_dice(ride, words, dice):
    line = f"attack Knight Target {words} control=16 {HIT} location=2 damage=10 charge.die=1,1,1,1,1,1"
    assert lost(ride, "Target", line) == 10 + dice


@pytest.mark.parametrize(("weight", "more"), [("very-light", 4), ("light", 9), ("medium", 18), ("heavy", 27)])
def test_weight_multiplies_only_the_extra_dice(ride, weight, more):
    line = f"attack Knight Target gallop control=16 {HIT} location=2 damage=10 charge=9"
    assert lost(ride.play(f"set Target weight={weight}"), "Target", line) == 10 + more


@pytest.mark.parametrize("line", ["attack Knight Target", "cast Knight igni Target", "throw Knight grapeshot Target"])
def test_a_failed_control_check_loses_any_attack(ride, line):
    assert lost(ride, "Target", f"{line} control=15 extra=1,1 attack=30") == 0


def test_maneuvers(ride):
    dcs = {"swerve": 15, "low-jump": 15, "stop": 20, "end-skid": 20, "high-jump": 25, "jump-vehicle": 25}
    for maneuver, dc in dcs.items():
        assert f"DC {dc}, passes" in ride.play(f"control Knight {maneuver} control=26").said
    assert bonus(ride.play("mount Knight horse1 bareback"), "control Knight dc=0", "control") == 8


@pytest.mark.parametrize(
    ("row", "dc", "effects"), [(4, 15, set()), (5, 18, {"prone"}), (6, 20, {"prone"}), (7, 25, {"prone"})]
)
def test_a_rider_who_may_fall(ride, row, dc, effects):
    assert ride.play(f"control Knight control=1 extra={row},1 check={dc + 1}")["Knight"].mount == "Horse 1"
    knight = ride.play(f"control Knight control=1 extra={row},1 check={dc}")["Knight"]
    assert (knight.mount, knight.effect_ids, knight.riding) == (None, effects, [])


@pytest.mark.parametrize(("row", "meters"), [(8, 3), (9, 6), (10, 6)])
def test_a_thrown_rider(ride, row, meters):
    line = f"control Knight control=1 extra.die={row},1,6,2,2,2,2,2,2 location=2"
    assert (lost(ride, "Knight", line), ride["Knight"].mount) == (2, None)
    assert lost(ride.play("undo"), "Knight", f"{line} impact=yes") == 2 * meters


@pytest.mark.parametrize("row", [1, 3])
def test_lost_reins_and_a_balk_stay_out_of_the_effects(ride, row):
    knight = ride.play(f"start\ncontrol Knight control=1 extra={row},{row}")["Knight"]
    assert (knight.effects, knight.riding) == ([], ["reins-lost", "balking"])
    assert bonus(ride, "control Knight dc=0", "control") == 9
    assert "Control: 20 v DC 15" in ride.play("next\nnext\nnext control=20").said
    assert ride.play("shake Knight reins-lost\nnext\nnext\nnext")["Knight"].riding == []


def test_a_rearing_mount(ride):
    assert ride.play("control Knight control=1 extra=1,4 check=16")["Knight"].mount is None
    ride.play("undo\ncontrol Knight control=1 extra=1,4 check=17\nshake Knight rearing control=18")
    assert "rearing" in ride["Knight"].riding
    assert "rearing" not in ride.play("shake Knight rearing control=19")["Knight"].riding


@pytest.mark.parametrize(("row", "dc", "damage"), [(5, 14, 0), (6, 18, 0), (7, 15, 4), (8, 20, 8)])
def test_a_mount_that_may_fall(ride, row, dc, damage):
    line = f"control Knight control=1 extra.die=1,{row},8,8 check="
    assert ride.play(f"{line}{dc + 1}")["horse1"].effects == []
    assert (lost(ride, "horse1", f"{line}{dc}"), ride["horse1"].effect_ids) == (damage, {"prone"})


@pytest.mark.parametrize(("row", "state"), [(9, "up"), (10, "down")])
def test_a_rider_trapped_under_the_mount(ride, row, state):
    assert ride.play(f"control Knight control=1 extra=1,{row} check=19")["Knight"].effects == []
    ride.play(f"undo\ncontrol Knight control=1 extra=1,{row},12 check=18 location=2")
    assert (ride["Knight"].hp, ride["horse1"].hp, ride["horse1"].state) == (88, 28, state)
    assert ride.play("start control=15\nshake Knight trapped check=25")["Knight"].effect_ids == {"trapped"}
    assert ride.play("next\nnext stun=7\nnext control=16")["Knight"].effects == []
    assert ride["horse1"].state == "up"


@pytest.mark.parametrize(("sheet", "modifier"), [("horse", 2), ("war-horse", -2)])
def test_a_trapped_riders_control_has_the_mounts_modifier(duel, sheet, modifier):
    duel.play(f"add {sheet} name=Roach init=1\nmount Knight Roach")
    duel.play("control Knight control=1 extra=1,9,12 check=18 location=2")
    assert bonus(duel, "start", "control") == 8 + modifier


def test_a_mount_knocked_out_cannot_charge_and_saves_each_round(ride):
    assert "cannot move" in ride.play("hit horse1 40 torso nonlethal").refusal("attack Knight Target gallop")
    assert ride.play("start\nnext\nnext stun=8")["horse1"].state == "down"
    assert ride.play("next\nnext\nnext stun=7")["horse1"].state == "up"


def test_a_vehicles_mishaps_and_its_wreck(duel):
    assert "hp=" in duel.refusal("add cart")
    duel.play("add cart hp=30\nmount Knight cart1")
    assert "Harmless" in duel.play("control Knight control=1 extra=2").said
    assert "slides 14 m" in duel.play("control Knight control=1 extra.die=4,7").said
    duel.play("control Knight control=1 extra=5,21,20 location=2")
    assert (duel["Knight"].hp, duel["Knight"].mount, duel["cart1"].hp) == (80, None, 10)
    assert duel.play("mount Knight cart1\nhit cart1 10 head")["cart1"].state == "down"
    assert "wrecked" in duel.refusal("ram Knight Target gallop")


@pytest.mark.parametrize(("total", "effects"), [(12, {"suffocation"}), (13, set())])
def test_a_capsized_boat(duel, total, effects):
    duel.play(f"add sailboat hp=30\nmount Knight sailboat1\ncontrol Knight control=1 extra=6 check={total}")
    assert (duel["Knight"].hp, duel["Knight"].effect_ids) == (100, effects)


@pytest.mark.parametrize(("side", "mount"), [("party", "Horse 1"), ("foe", None)])
def test_a_rider_is_brought_with_the_mount_or_on_foot(ride, side, mount):
    ride.play(f"set horse1 side={side}")
    with Table(name="later") as later:
        assert later.play("bring party test")["Knight"].mount == mount
        assert later.session.scene().find("knight").mount == ("horse-1" if mount else "")
