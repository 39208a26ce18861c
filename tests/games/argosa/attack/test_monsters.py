"""What the bestiary's monsters do. The Hero has AC 14. Its Luck saves need 13 (Con), 14 (Dex) and 12 (Will)."""

import pytest

from tests.table import Table
from tracker.storage.library.shipped import shipped_entries

HERO = "create Hero level=3 bonus=3 str=16 dex=15 con=14 hp=80 ac=14 luck=12 rerolls=0 weapons=long-sword"
MONSTERS = [id for id, sheet in shipped_entries("argosa", "sheets").items() if "hd" in sheet]


@pytest.fixture
def facing(argosa):
    """Gives a fight of the Hero and one monster, which is called Foe."""
    return lambda monster: argosa.play(f"{HERO}\nadd {monster} name=Foe")


@pytest.mark.parametrize("batch", range(6))
def test_every_monster_attacks_and_is_attacked(batch):
    with Table("argosa", seed=batch) as table:
        for id in MONSTERS[batch::6]:
            table.play(f"{HERO}\nadd {id} name=Foe hp=900")
            table.play("attack Hero Foe magic attack.die=20 chance=100")
            assert "critical hit" in table.said, id
            assert table["Foe"].hp < 900 or "slashing → 0" in table.said, id
            table.play("attack Foe Hero full attack.die=19 luck=20")
            assert "with the Nat 19 effect" in table.said, id
            table.play("remove all")


def test_every_power_of_a_monster_can_be_used(argosa):
    sheets = shipped_entries("argosa", "sheets")
    powers = {power: id for id in MONSTERS for power in sheets[id].get("abilities", ()) if " " not in power}
    for power, id in powers.items():
        argosa.play(f"{HERO}\nadd {id} name=Foe\nuse Foe {power} Hero luck=20")
        assert "Foe uses" in argosa.said
        argosa.play("remove all")
    assert len(powers) >= 20


def test_a_boss_and_a_heavy_have_their_hit_points(argosa):
    argosa.play("add dragon\nadd lake wyrm\nadd sprite")
    assert [argosa[name].hp for name in ("Dragon 1", "Lake Wyrm 1", "Sprite 1")] == [2 * 98, 67, 1]
    assert argosa["Dragon 1"].bonus == 12


def test_a_manticore_rolls_for_its_spikes(facing):
    table = facing("manticore").play("attack Foe Hero full extra=2 attack=15,15,15,15,15 damage=1,2,3,4,5")
    assert table["Hero"].hp == 80 - 15
    assert table.said.count("(spike)") == 2


def test_a_dragon_crits_and_wounds_on_an_18(facing):
    table = facing("dragon").play("attack Foe Hero bite attack.die=18 trauma=9")
    assert (table["Hero"].hp, table["Hero"].wound_ids) == (80 - 32, ["bleeding-out"])


@pytest.mark.parametrize(("save", "con"), [(13, 14 - 2), (14, 14 - 5)])
def test_a_save_halves_a_scorpions_poison(facing, save, con):
    table = facing("giant scorpion").play(f"attack Foe Hero sting attack=15 damage=2 luck={save} extra=5")
    assert (table["Hero"].hp, table["Hero"].stats["con"]) == (78, con)


@pytest.mark.parametrize(("save", "hp"), [(13, 80 - 3 - 20), (14, 0)])
def test_a_wyverns_sting_hurts_even_on_a_pass(facing, save, hp):
    assert facing("wyvern").play(f"attack Foe Hero sting attack=20 damage=3 luck={save}")["Hero"].hp == hp


def test_the_undead_ignore_poison(facing):
    table = facing("purple worm").play("add ghoul hp=30\nattack Foe ghoul1 sting attack=25")
    assert (table["Ghoul 1"].hp, table["Ghoul 1"].state) == (30, "up")


def test_a_ghoul_paralyses_for_minutes(facing):
    table = facing("ghoul").play("attack Foe Hero attack=15 damage=2 luck=14 extra=7")
    assert table["Hero"].effects == [{"id": "helpless", "rounds": 70}]


def test_a_lich_gives_disadvantage_on_the_save(facing):
    table = facing("lich").play("attack Foe Hero attack=20 damage=2 luck=1,13 extra=7")
    assert table["Hero"].effect_ids == {"helpless"}


def test_a_swarm_allows_the_better_of_two_saves(facing):
    table = facing("rat swarm").play("set Hero str=8\nattack Foe Hero attack.die=19 damage=1 luck=14")
    assert table["Hero"].effect_ids == set()


def test_a_gaze_deals_no_damage(facing):
    hero = facing("basilisk").play("attack Foe Hero gaze attack=20 luck=14")["Hero"]
    assert (hero.hp, hero.state) == (80, "down")
    assert "petrified" in hero.effect_ids


@pytest.mark.parametrize(("dice", "effects"), [("2,20", set()), ("20,2", {"grabbed"})])
def test_a_toads_tongue_is_a_contest(facing, dice, effects):
    assert facing("giant toad").play(f"attack Foe Hero tongue attack=15 check={dice}")["Hero"].effect_ids == effects


def test_a_shade_kills_at_str_0(facing):
    table = facing("shade").play("set Hero str=3\nattack Foe Hero attack=15 damage=1 extra=2")
    assert (table["Hero"].stats["str"], table["Hero"].state) == (1, "up")
    assert table.play("attack Foe Hero attack=15 damage=1 extra=1")["Hero"].state == "dead"


def test_a_spectre_drains_levels_until_none_is_left(facing):
    table, touch = facing("spectre"), "attack Foe Hero attack=15 damage=1"
    assert table.play(f"{touch}\n{touch}")["Hero"].level == 1
    assert table.play(touch)["Hero"].state == "dead"


def test_a_hold_hurts_each_turn_until_its_holder_falls(facing):
    table = facing("queen ant").play("attack Foe Hero bite attack.die=18 damage=3\nstart init=1 damage=11")
    assert table["Hero"].hp == 80 - 3 - 11
    assert table.play("damage Foe 27")["Hero"].effect_ids == set()


def test_a_werewolfs_nat_19_calls_a_dire_wolf(facing):
    table = facing("werewolf").play("attack Foe Hero attack.die=19")
    assert (table["Dire Wolf 1"].side, table["Dire Wolf 1"].ac, table["Dire Wolf 1"].hd) == ("foe", 14, "3+2")


def test_a_breath_grows_with_the_elemental(facing):
    table = facing("lesser fire elemental").play("use Foe fire-blast Hero damage.die=6,6,6,6,5 luck=14")
    assert table["Hero"].hp == 80 - 14


def test_a_breath_returns_when_its_user_is_wounded(facing):
    table = facing("iron golem").play("use Foe noxious-breath Hero damage=30 luck=14\ndamage Foe 36")
    assert (table["Hero"].hp, table["Foe"].uses_left) == (50, {"noxious-breath": 0})
    assert table.play("damage Foe 1")["Foe"].uses_left == {"noxious-breath": 1}


@pytest.mark.parametrize(("blow", "hp"), [("slashing", 31), ("fire", 11), ("acid", 11)])
def test_a_troll_regenerates_unless_it_is_burnt(facing, blow, hp):
    table = facing("troll").play(f"start init=1\nhit Foe 20 {blow}\nnext\nnext init=1")
    assert table["Foe"].hp == hp


def test_silver_stops_regeneration_for_one_round(facing):
    table = facing("eye terror").play("start init=1\nattack Hero Foe silver attack=20 damage=10\nnext\nnext init=1")
    assert table["Foe"].hp == 44
    assert table.play("next\nnext init=1 extra=7")["Foe"].hp == 51


@pytest.mark.parametrize(
    ("monster", "blow", "answer", "state"),
    [
        ("werewolf", "slashing", "", "up"),
        ("werewolf", "slashing silver", "", "dead"),
        ("troll", "slashing", "rises=no", "dead"),
        ("thrall", "slashing magic", "", "dead"),
    ],
)
def test_only_some_regenerate_at_0_hp(facing, monster, blow, answer, state):
    table = facing(monster).play(f"start init=1\nhit Foe 50 {blow}\nnext init=1 {answer}")
    assert table["Foe"].state == state


@pytest.mark.parametrize(
    ("setup", "word", "hp"),
    [
        ("", "", 22),
        ("", "silver", 22),
        ("", "cold-iron", 16),
        ("", "magic", 16),
        ("set Hero magic='long sword'", "", 16),
        ("set Hero weapons='Poker 1d8 cold-iron'", "", 16),
    ],
)
def test_a_wight_needs_magic_or_cold_iron(facing, setup, word, hp):
    assert facing("wight").play(f"{setup}\nattack Hero Foe {word} attack=20 damage=6")["Foe"].hp == hp


def test_holy_water_and_plain_damage_hurt_a_wight(facing):
    assert facing("wight").play("hit Foe 5 holy\nhit Foe 5 slashing\ndamage Foe 2")["Foe"].hp == 15


@pytest.mark.parametrize(("words", "hp"), [("chance=50", 52), ("chance=51", 46), ("magic", 46)])
def test_half_of_plain_hits_fail_on_a_golem(facing, words, hp):
    assert facing("stone golem").play(f"attack Hero Foe attack=20 damage=6 {words}")["Foe"].hp == hp


def test_a_swarm_halves_weapons_but_not_fire(facing):
    assert facing("human mob").play("attack Hero Foe attack=20 damage=7\nhit Foe 5 fire")["Foe"].hp == 18 - 3 - 5


def test_fear_is_checked_once_and_only_by_the_small(facing):
    table = facing("hill giant").play("create Page level=2\nadd hill giant\nstart init=1 check=11 extra=6")
    assert table.said.count("Will check (fear of Foe):") == 1
    assert "fear of Hill Giant" not in table.said
    assert (table["Page"].effect_ids, table["Hero"].effect_ids) == ({"fleeing"}, set())
    assert "Will check" not in table.play("next\nnext\nnext\nnext init=1").said


def test_a_hydra_attacks_once_after_each_turn_but_the_one_before_its_own(facing):
    table = facing("hydra").play("create Page hp=30\nstart init=1\nnext boss=Page attack=20 damage=4")
    assert table["Page"].hp == 26
    assert "off-turn" not in table.play("next").said


def test_an_off_turn_attack_may_use_any_weapon(facing):
    table = facing("purple worm").play("create Page\nstart init=1\nnext boss=Page with=sting attack=20 luck=20")
    assert table["Page"].state == "dead"


def test_a_flesh_golem_attacks_off_turn_only_once_wounded(facing):
    table = facing("flesh golem").play("create Page\ncreate Squire\nstart init=1\nnext")
    assert "off-turn" not in table.said
    assert "has off-turn attacks" in table.play("damage Foe 17\nnext").said


@pytest.mark.parametrize(
    ("monster", "line", "words"),
    [
        ("dwarf", "save Foe luck con against=poison", "advantage"),
        ("sorcerer", "save Foe luck will against=mind", "advantage"),
        ("mammoth", "save Foe luck dex against=cold", "advantage"),
        ("cat", "check Foe athletics", "advantage"),
        ("assassin", "attack Hero Foe leaving attack.die=2,2", "disadvantage"),
        ("man-eating-monkey", "attack Foe Hero attack.die=20", "Hero: prone"),
        ("projectile-leech", "hit Foe 1 acid", "Foe is dead"),
        ("green-slime", "hit Foe 1 fire", "Foe is dead"),
    ],
)
def test_a_small_power_applies_by_itself(facing, monster, line, words):
    assert words in facing(monster).play(line).said


def test_an_ettins_fumble_gives_no_free_attack(facing):
    assert "free attack" not in facing("ettin").play("attack Foe Hero attack.die=1").said


def test_a_wounded_shark_bites_twice(facing):
    assert facing("shark").play("damage Foe 8\nattack Foe Hero full attack.die=2,2").said.count("(bite)") == 2
