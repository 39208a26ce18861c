"""A case for each race, school, profession and ability, with its numbers as the rules give them.

Each case plays on a table that holds a Hero and a Foe. Every stat of theirs is 5 unless the case sets it.
"""

import pytest

from tests.games.witcher.helpers import HIT, attack_bonus, bonus, defense_bonus, lost
from tracker.storage.library.shipped import shipped_entries

CASES = {}
TORSO = "location=2 damage=10"


def case(kind, id):
    def register(play):
        CASES[kind, id] = play
        return play

    return register


def base(table, skill, who="Hero"):
    return table[who].bases[skill]


def hero_attack(table, words=""):
    return attack_bonus(table, words, "Hero", "Foe")


def hero_defense(table, words=""):
    return defense_bonus(table, words, "Hero", "Foe")


def rolled_with(table, talent, stat, words=""):
    """The roll is the stat and the rank."""
    table.play(f"set Hero {stat}=9 {talent}=4")
    assert bonus(table, f"use Hero {talent} {words}", "check") == 13


def must_beat(table, line, dc):
    """A tie fails. The line is left played at 1 over the DC."""
    assert "fails" in table.play(f"{line} check={dc}").said
    assert "works" in table.play(f"undo\n{line} check={dc + 1}").said


def rounds(table, who, effect):
    return next(each["rounds"] for each in table[who].effects if each["id"] == effect)


def takes_the_turn(table, line):
    table.play(f"start\n{line}")
    assert "whole turn already" in table.play("attack Hero Foe attack=1 defense=9").said


def misses_awareness_in_dim_light(table, who):
    before = base(table, "awareness", who)
    return before - base(table.play("light dim"), "awareness", who)


# Races and schools


@case("races", "witcher")
def _(table):
    hero = table.play("set Hero race=witcher ref=10 dex=8 emp=7")["Hero"]
    assert [hero.stats[stat] for stat in ("ref", "dex", "emp")] == [11, 9, 3]
    assert (hero.bases["awareness"], hero["class"]) == (6, "witcher")
    assert table.play("set Hero emp=3")["Hero"].stats["emp"] == 1
    assert misses_awareness_in_dim_light(table, "Hero") == 0


@case("races", "elf")
def _(table):
    table.play("set Hero race=elf")
    assert (base(table, "archery"), base(table, "fine-arts")) == (7, 6)


@case("races", "dwarf")
def _(table):
    hero = table.play("set Hero race=dwarf sp=3")["Hero"]
    assert (hero.bases["physique"], hero.bases["business"], hero.stats["enc"]) == (6, 6, 75)
    assert [lost(table, "Hero", "hit Hero 10 torso") for _ in range(5)] == [5, 6, 7, 8, 8]


@case("races", "human")
def _(table):
    assert base(table.play("set Hero race=human"), "deduction") == 6


@case("abilities", "blindly-stubborn")
def _(table):
    table.play("set Hero race=human\nuse Hero blindly-stubborn")
    assert table["Hero"].uses_left == {"rerolls": 2}
    assert table.play("rest Hero")["Hero"].uses_left == {"rerolls": 3}


@case("schools", "wolf")
def _(table):
    assert hero_attack(table, "strong") == 2
    assert hero_attack(table.play("set Hero school=wolf"), "strong") == 5


@case("schools", "griffin")
def _(table):
    assert table.play("set Hero school=griffin vigor=2")["Hero"].stats["vigor"] == 4


@case("schools", "cat")
def _(table):
    table.play("set Hero school=cat")
    assert lost(table, "Hero", "argue Foe Hero seduce", "resolve") == 0
    assert lost(table, "Hero", "argue Foe Hero ridicule attack=20 defense=5 damage=6", "resolve") == 6


@case("schools", "viper")
def _(table):
    assert hero_attack(table.play("set Hero weapons=arming-sword,dagger"), "dual") == 2
    assert hero_attack(table.play("set Hero school=viper"), "dual") == 5


@case("schools", "bear")
def _(table):
    assert table.play("set Hero school=bear armor='Plate 20 body ev=3'")["Hero"].stats["ref"] == 4
    assert table.play("set Hero armor='Coat 8 body ev=1'")["Hero"].stats["ref"] == 5


# Professions


def _profession(id, skill, stat, vigor):
    @case("professions", id)
    def _(table):
        table.play(f"set Hero profession={id} {stat}=8 {skill}=6")
        assert (base(table, skill), table["Hero"].stats["vigor"]) == (14, vigor)


_profession("witcher", "witcher-training", "int", 2)
_profession("man-at-arms", "tough-as-nails", "body", 0)
_profession("criminal", "practiced-paranoia", "int", 0)
_profession("doctor", "healing-hands", "cra", 0)
_profession("mage", "magic-training", "int", 5)
_profession("priest", "initiate-of-the-gods", "emp", 2)
_profession("bard", "busking", "emp", 0)
_profession("craftsman", "patch-job", "cra", 0)
_profession("merchant", "well-traveled", "int", 0)


# The witcher


@case("abilities", "witcher-training")
def _(table):
    assert [hero_defense(table.play(f"set Hero witcher-training={rank}"), "swamp") for rank in (0, 1, 3, 4, 9)] == [
        3,
        4,
        4,
        5,
        5,
    ]
    assert bonus(table, "check Hero monster-lore", "check") == 14


@case("abilities", "magical-source")
def _(table):
    assert table.play("set Hero vigor=2 magical-source=5")["Hero"].stats["vigor"] == 4


@case("abilities", "heliotrope")
def _(table):
    table.play("set Hero will=9 vigor=2 heliotrope=4\nset Foe vigor=10")
    assert bonus(table, "cast Foe igni Hero heliotrope sta=4 attack=0", "defense") == 13
    assert lost(table, "Hero", "cast Foe igni Hero heliotrope sta=4 attack=15 defense=15", "sta") == 2
    assert table["Hero"].hp == 100


@case("abilities", "iron-stomach")
def _(table):
    def is_poisoned(rank, *potions):
        table.play(f"create Drinker{rank} class=witcher iron-stomach={rank}")
        for potion in potions:
            table.play(f"drink Drinker{rank} {potion}")
        return "poison" in table[f"Drinker{rank}"].effect_ids

    assert is_poisoned(9, "swallow", "thunderbolt"), "125% is over 120%"
    assert not is_poisoned(10, "blizzard", "thunderbolt"), "150% is not over 150%"


@case("abilities", "frenzy")
def _(table):
    table.play("set Hero frenzy=4")
    blow = f"attack Hero Foe {HIT} location=2 damage.die=4,2"
    assert lost(table, "Foe", blow) == 4 + 2 + 4
    assert lost(table.play("effect Hero poison"), "Foe", blow) == 10 + 4


@case("abilities", "transmutation")
def _(table):
    rolled_with(table, "transmutation", "body")
    must_beat(table.play("set Hero class=witcher"), "use Hero transmutation", 18)
    assert rounds(table.play("drink Hero fiend-decoction"), "Hero", "fiend-decoction") == 15 * 20
    assert base(table, "charisma") == 5 + 4


@case("abilities", "parry-arrows")
def _(table):
    table.play("set Hero dex=9 parry-arrows=4\nset Foe weapons=long-bow,dagger")
    assert hero_defense(table, "parry-arrows") == 10
    assert "within 10 m" in table.play("attack Foe Hero parry-arrows attack=12 defense=12").said
    assert "only missiles" in table.refusal("attack Foe Hero dagger parry-arrows")


@case("abilities", "quick-strike")
def _(table):
    rolled_with(table, "quick-strike", "ref", "Foe")
    table.play("set Foe ref=6\nstart\nattack Hero Foe attack=1 defense=9")
    must_beat(table, "use Hero quick-strike Foe", 18)
    assert table["Hero"].sta == 45
    assert "acted" not in table.play("attack Hero Foe attack=1 defense=9").said
    assert "acted" in table.play("attack Hero Foe attack=1 defense=9").said


@case("abilities", "whirl")
def _(table):
    table.play("set Hero ref=9 whirl=4\nadd 2 bandit sp=0")
    assert hero_attack(table, "whirl") == 13
    assert lost(table, "Hero", "attack Hero Foe,bandit1,bandit2 whirl " + f"{HIT} {TORSO} " * 3, "sta") == 5
    assert [table[name].hp for name in ("Foe", "bandit1", "bandit2")] == [90, 10, 10]
    assert "rules allow" not in table.said


# The man at arms


@case("abilities", "tough-as-nails")
def _(table):
    table.play("set Hero tough-as-nails=4 body=9 ref=9 max-hp=100 hp=5\nstart")
    table.play("damage Hero 11 check=13")
    assert "v DC 12" in table.said
    assert (table["Hero"].stats["ref"], table["Hero"].stats["body"]) == (4, 9)
    assert "Death save" not in table.play("next\nnext").said
    table.play("damage Hero 1 check=14 death=pass")
    assert (table["Hero"].stats["ref"], table["Hero"].effect_ids) == (3, set())


@case("abilities", "extreme-range")
def _(table):
    table.play("set Hero weapons=long-bow extreme-range=5")
    assert [hero_attack(table, band) for band in ("close-range", "medium-range", "extreme-range")] == [5, 5, 1]
    must_beat(table, "use Hero extreme-range", 16)


@case("abilities", "twin-shot")
def _(table):
    table.play("set Hero weapons=long-bow dex=9 twin-shot=4 stock='arrow 5'")
    assert hero_attack(table, "twin-shot") == 13
    assert lost(table, "Foe", f"attack Hero Foe twin-shot {HIT} {TORSO} location=1 damage=10") == 10 + 30
    assert table["Hero"].stock == {"arrow": 3}


@case("abilities", "pin-point-aim")
def _(table):
    rolled_with(table, "pin-point-aim", "dex", "Foe")
    must_beat(table.play("set Hero weapons=long-bow\nset Foe dex=6"), "use Hero pin-point-aim Foe", 18)
    table.play("attack Hero Foe attack=22 defense=15 crit.die=4,4 damage=1 stun=pass")
    assert table["Foe"].wound_ids == ["cracked-jaw"], "8 + 4 is the simple table's row 12"


@case("abilities", "booby-trap")
def _(table):
    rolled_with(table, "booby-trap", "cra", "dc=14")
    must_beat(table, "use Hero booby-trap dc=16", 16)


@case("abilities", "tactical-awareness")
def _(table):
    rolled_with(table, "tactical-awareness", "int", "Foe")
    table.play("set Foe dex=4\nadd bandit init=1\nstart\nuse Hero tactical-awareness Foe,bandit1 check=13")
    assert (hero_attack(table), hero_defense(table), attack_bonus(table, "", "Hero", "bandit1")) == (8, 8, 5)
    assert attack_bonus(table, "", "bandit1", "Foe") == 12
    assert hero_attack(table.play("next\nnext\nnext")) == 5


@case("abilities", "fury")
def _(table):
    rolled_with(table, "fury", "will")
    must_beat(table.play("set Hero emp=4"), "use Hero fury", 12)
    assert rounds(table, "Hero", "furious") == 8
    assert lost(table, "Hero", "argue Foe Hero intimidate", "resolve") == 0


@case("abilities", "zweihand")
def _(table):
    table.play("set Hero zweihand=4\nset Foe armor='Mail 6 body slashing'")
    assert hero_attack(table, "zweihand") == 5 + 4 - 3
    assert lost(table, "Foe", f"attack Hero Foe zweihand {HIT} {TORSO}") == 20 - 6
    assert table["Hero"].sta == 40
    table.play("set Hero weapons='Axe 3d6 slashing armor-piercing'\nrepair Foe")
    assert lost(table, "Foe", f"attack Hero Foe zweihand {HIT} {TORSO}") == 20 - 3


@case("abilities", "shrug-it-off")
def _(table):
    table.play("set Hero shrug-it-off=4 body=7\nwound Hero cracked-jaw\nwound Hero cracked-ribs")
    must_beat(table, "use Hero shrug-it-off dc=22", 22)
    hero = table["Hero"]
    assert (hero.wound_ids, hero.sta, hero.uses_left) == (["cracked-jaw"], 40, {"shrug-it-off": 6})


# The criminal


@case("abilities", "practiced-paranoia")
def _(table):
    rolled_with(table, "practiced-paranoia", "int")


@case("abilities", "careful-aim")
def _(table):
    rolled_with(table, "careful-aim", "dex", "Foe")
    must_beat(table.play("set Foe ref=6"), "use Hero careful-aim Foe", 18)
    assert hero_attack(table) == 7
    assert hero_attack(table.play("attack Hero Foe attack=1 defense=9")) == 5


@case("abilities", "eye-gouge")
def _(table):
    table.play("set Hero dex=9 eye-gouge=4\nset Foe sp=20")
    assert hero_attack(table, "eye-gouge") == 10
    assert lost(table, "Foe", f"attack Hero Foe eye-gouge {HIT} extra.die=3,4") == 7
    assert rounds(table, "Foe", "blinded") == 4


@case("abilities", "assassins-strike")
def _(table):
    rolled_with(table, "assassins-strike", "dex", "Foe defense=0")
    assert bonus(table.play("set Foe awareness=3"), "use Hero assassins-strike Foe check=0", "defense") == 8


@case("abilities", "rally")
def _(table):
    rolled_with(table, "rally", "will", "dc=99")
    table.play("use Hero rally dc=14 check=21")
    assert [who["side"] for who in table.fight.combatants if who["name"].startswith("Bandit")] == ["party"] * 3


# The doctor


@case("abilities", "diagnose")
def _(table):
    rolled_with(table, "diagnose", "int", "Foe dc=14")
    table.play("wound Foe cracked-ribs\nuse Hero diagnose Foe dc=14 check=15")
    assert bonus(table, "treat Foe by=Hero", "check") == 7


@case("abilities", "analysis")
def _(table):
    rolled_with(table.play("wound Foe broken-ribs"), "analysis", "int", "Foe")
    must_beat(table, "use Hero analysis Foe", 14)
    assert "doctor 1/4" in table.said
    assert "doctor 2/4" in table.play("undo\nuse Hero analysis Foe check=19").said
    assert "doctor 3/4" in table.play("undo\nuse Hero analysis Foe check=40").said


@case("abilities", "effective-surgery")
def _(table):
    rolled_with(table.play("wound Foe broken-ribs treated\nmend Foe 8"), "effective-surgery", "cra", "Foe")
    must_beat(table, "use Hero effective-surgery Foe", 14)
    assert table["Foe"].wound("broken-ribs").days == 4


@case("abilities", "bleeding-wound")
def _(table):
    rolled_with(table, "bleeding-wound", "int", "Foe")
    table.play("start\nuse Hero bleeding-wound Foe check=22")
    assert lost(table, "Foe", "next") == 3
    assert table.play("shake Foe opened-vein check=22")["Foe"].effect_ids == {"opened-vein"}
    assert not table.play("shake Foe opened-vein check=23")["Foe"].effects


@case("abilities", "practical-carnage")
def _(table):
    rolled_with(table, "practical-carnage", "int", "Foe")
    days = table.play("set Foe body=6\nwound Foe fractured-arm left treated")["Foe"].wound("fractured-arm").days
    must_beat(table, "use Hero practical-carnage Foe", 18)
    assert table["Foe"].wound("fractured-arm").days == 2 * days
    assert table.play("clear Foe slow-to-heal")["Foe"].wound("fractured-arm").days == days


@case("abilities", "crippling-wound")
def _(table):
    table.play("set Hero int=9 crippling-wound=4")
    assert hero_attack(table, "cripple-ref") == 7
    for stat, margin, left in (("ref", 6, 3), ("body", 5, 4), ("spd", 2, 5), ("spd", 3, 4)):
        table.play(f"attack Hero Foe cripple-{stat} attack={15 + margin} defense=15 {TORSO}")
        assert table["Foe"].stats[stat] == left


# The mage and the priest


@case("abilities", "magic-training")
def _(table):
    rolled_with(table, "magic-training", "int")


@case("abilities", "in-touch")
def _(table):
    assert table.play("set Hero profession=mage in-touch=3")["Hero"].stats["vigor"] == 11


@case("abilities", "immutable")
def _(table):
    rolled_with(table, "immutable", "will")
    must_beat(table.play("set Hero vigor=9\neffect Hero dimeritium"), "use Hero immutable", 16)
    assert table["Hero"].stats["vigor"] == 4
    assert lost(table, "Hero", "cast Hero quen sta=4 attack=15", "sta") == 4


@case("abilities", "expanded-magic")
def _(table):
    rolled_with(table, "expanded-magic", "will")
    table.play("set Hero vigor=9 weapons='Wand 1d6 focus=1, Rod 1d6 focus=2'")
    must_beat(table, "use Hero expanded-magic", 16)
    assert lost(table, "Hero", "cast Hero aenye Foe attack=1 defense=9", "sta") == 5 - 3


@case("abilities", "divine-power")
def _(table):
    assert table.play("set Hero profession=priest divine-power=9")["Hero"].stats["vigor"] == 11
    assert table.play("set Hero divine-power=10")["Hero"].stats["vigor"] == 16


@case("abilities", "fervor")
def _(table):
    rolled_with(table.play("create Friend int=4 hp=30"), "fervor", "emp", "Friend")
    table.play("use Hero fervor Friend check=30 extra.die=1,2,3,4,5")
    assert (table["Friend"].hp, rounds(table, "Friend", "fervor")) == (45, 8)
    assert "once a day" in table.play("wait hours=23\nuse Hero fervor Friend check=1").said.split("should not")[1]
    assert "should not" not in table.play("wait hours=2\nuse Hero fervor Friend check=1").said


# The bard and the craftsman


@case("abilities", "raise-a-crowd")
def _(table):
    rolled_with(table, "raise-a-crowd", "emp", "Foe defense=99")
    takes_the_turn(table, "use Hero raise-a-crowd Foe check=16 defense=15")
    assert table["Foe"].effect_ids == {"captivated"}
    assert not table.play("next\nnext check=16")["Foe"].effects


@case("abilities", "needling")
def _(table):
    rolled_with(table, "needling", "emp", "Foe defense=99")
    table.play("use Hero needling Foe check=16 defense=15")
    assert (attack_bonus(table, "", "Foe", "Hero"), defense_bonus(table, "", "Foe", "Hero")) == (3, 3)
    assert rounds(table, "Foe", "needled") == 4


@case("abilities", "poison-the-well")
def _(table):
    rolled_with(table, "poison-the-well", "emp", "Foe")
    table.play("use Hero poison-the-well Foe check=18")
    skills = ("charisma", "intimidation", "leadership", "persuasion", "seduction", "deceit")
    assert [base(table, skill, "Foe") for skill in skills] == [2, 2, 2, 2, 2, 5]


@case("abilities", "patch-job")
def _(table):
    rolled_with(table, "patch-job", "cra")
    takes_the_turn(table, "use Hero patch-job dc=12 check=13")


@case("abilities", "augmentation")
def _(table):
    rolled_with(table, "augmentation", "cra")
    must_beat(table, "use Hero augmentation dc=16", 16)


@case("abilities", "pinpoint")
def _(table):
    rolled_with(table, "pinpoint", "cra", "Foe dc=99")
    table.play("set Foe weapons='Axe 3d6 reliability=15'\nuse Hero pinpoint Foe dc=14 check=15")
    assert hero_attack(table, "pinpoint") == -1
    assert table.play(f"attack Hero Foe pinpoint {HIT} extra.die=3,4")["Foe"].reliability("axe") == 8


# Monsters


@case("abilities", "night-vision")
def _(table):
    sheets = ("ghoul", "grave-hag", "wraith", "wolf", "warg", "werewolf", "griffin", "nekker", "katakan", "cat")
    for sheet in (*sheets, "drowner"):
        table.play(f"light daylight\nadd {sheet} name=A-{sheet}")
        assert misses_awareness_in_dim_light(table, f"A-{sheet}") == (0 if sheet in sheets else 2)


@case("abilities", "leader")
@case("abilities", "pack")
def _(table):
    table.play("add wolf\nadd nekker")

    def courage():
        return base(table, "courage", "wolf1"), base(table, "courage", "nekker1")

    assert courage() == (10, 10)
    table.play("add warg")
    assert courage() == (14, 10)
    table.play("add nekker-chief name=Chief\neffect wolf1 emboldened")
    assert courage() == (14, 14)
    table.play("damage Chief 20")
    assert courage() == (14, 10)


@case("abilities", "skull-circle")
def _(table):
    assert attack_bonus(table.play("add grave-hag name=Hag\nuse Hag skull-circle"), "", "Hag", "Hero") == 18 + 3


@case("abilities", "command-necrophages")
def _(table):
    assert "20 m" in table.play("add grave-hag name=Hag init=30\nstart\nuse Hag command-necrophages").said
    assert "acted" in table.play("attack Hag Hero attack=1 defense=9").said


@case("abilities", "high-noon-dance")
def _(table):
    table.play("add noonwraith\nuse noonwraith1 high-noon-dance")
    assert [base(table, "dodge", f"dancing copy {number}") for number in (1, 2, 3)] == [17] * 3
    assert table.play("hit dancingcopy1 1 left-arm")["dancing copy 1"].state == "dead"
    assert table.play("damage noonwraith1 80")["dancing copy 2"].state == "fled"


@case("abilities", "drain-life")
def _(table):
    table.play("add noonwraith\ndamage noonwraith1 10\nuse noonwraith1 high-noon-dance")
    assert (lost(table, "Hero", "use dancingcopy1 drain-life Hero"), table["noonwraith1"].hp) == (3, 73)


@case("abilities", "moon-weakness")
def _(table):
    assert attack_bonus(table.play("add noonwraith\nlight moonlight"), "", "noonwraith1", "Hero") == 16 - 2


@case("abilities", "sun-weakness")
def _(table):
    table.play("add katakan init=15\ndamage katakan1 20\nstart")
    assert lost(table, "katakan1", "next") == -5
    assert lost(table, "katakan1", "light sunlight\nnext\nnext\nnext") == -3


@case("abilities", "limited-movement")
def _(table):
    stats = table.play("add siren\nuse siren1 limited-movement")["siren1"].stats
    assert (stats["ref"], stats["dex"], stats["spd"]) == (2, 2, 2)


@case("abilities", "camouflage")
def _(table):
    assert base(table.play("add arachas\nuse arachas1 camouflage"), "stealth", "arachas1") == 12 + 10
    assert base(table.play("attack arachas1 Hero attack=1 defense=9"), "stealth", "arachas1") == 12


@case("abilities", "invisibility")
def _(table):
    assert attack_bonus(table.play("add katakan\nuse katakan1 invisibility"), "", "katakan1", "Hero") == 22 + 5


@case("abilities", "dimeritium-weakness")
def _(table):
    stats = table.play("add golem\neffect golem1 dimeritium")["golem1"].stats
    assert (stats["ref"], stats["body"], stats["spd"]) == (8, 11, 2)


@case("abilities", "electricity-weakness")
def _(table):
    table.play("add golem sp=0\nset Hero vigor=20")
    thunder = f"cast Hero alzurs-thunder golem1 {HIT} location=2 chance=100"
    assert "Stun save" not in table.play(f"{thunder} damage=10").said
    assert table.play(f"{thunder} damage=11 stun=7")["golem1"].effect_ids == {"stun"}
    assert not table.play(f"undo\n{thunder} damage=11 stun=6")["golem1"].effects


@case("abilities", "sensitive-hearing")
def _(table):
    assert attack_bonus(table.play("add fiend\nuse fiend1 sensitive-hearing"), "", "fiend1", "Hero") == 22 - 2


def _is_at_home_in_water(table, sheet):
    table.play(f"add {sheet} name=A-{sheet}\neffect A-{sheet} water-penalty\neffect A-{sheet} underwater")
    return not table[f"A-{sheet}"].effect_ids


@case("abilities", "amphibious")
def _(table):
    assert [_is_at_home_in_water(table, sheet) for sheet in ("drowner", "siren", "ghoul")] == [True, True, False]


@case("abilities", "swimming")
def _(table):
    assert _is_at_home_in_water(table, "serpent")


def _note(id, sheets, words):
    """An ability that is only a note is on each of these sheets, and tells the GM these words."""

    @case("abilities", id)
    def _(table):
        for sheet in sheets.split():
            table.play(f"add {sheet} name=A-{sheet}\nuse A-{sheet} {id}")
            assert words in table.said
            assert id in table[f"A-{sheet}"].ranks


_note("blood-transference", "katakan", "blood")
_note("pounce", "ghoul endrega arachas cat", "full LEAP")
_note("teleportation", "wraith", "10 m")
_note("illusion", "siren", "DC 15")
_note("telepathy", "katakan", "20 m")
_note("proof-against-scrying", "katakan", "does not detect")
_note("scent-tracking", "wolf warg werewolf dog", "smell")
_note("heat-tracking", "serpent", "warmth")
_note("magically-attuned", "cat", "20 m")


def test_every_shipped_row_has_a_case():
    kinds = ("races", "schools", "professions", "abilities")
    assert {(kind, id) for kind in kinds for id in shipped_entries("witcher", kind)} == set(CASES)


@pytest.mark.parametrize(("kind", "id"), CASES)
def test_a_row_plays_by_the_rules(pair, kind, id):
    CASES[kind, id](pair)
