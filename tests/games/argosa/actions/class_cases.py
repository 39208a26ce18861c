"""A case for every class feature, option and race, with numbers from the rules. `test_classes.py` plays them.

The Hero has 30 hp, AC 10 and every attribute at 10, unless its case says otherwise.
The Ally is the same, with no class.
The Foe has 100 hp, AC 10 and Luck 10, and attacks at +2.
"""

from typing import NamedTuple


class Case(NamedTuple):
    sheet: str
    script: str
    # Each key is a combatant and a path into its JSON. `says` and `never` are words of the script's log.
    expected: dict


def case(sheet, script, **expected):
    return Case(sheet, script.replace("; ", "\n"), expected)


HIT = "attack Foe Hero attack.die=15 damage=8"
SHOT = "attack Foe Hero bow attack.die=15 damage=8"
ARTIFICER = "class=artificer level=3 int=16"
BARBARIAN = "class=barbarian level=3 con=16 weapons=battle-axe,short-bow"
BARD = "class=bard level=3 cha=16"
FIGHTER = "class=fighter level=3 weapons=long-sword,dagger,long-bow,great-axe"
MONK = "class=monk level=3 will=16"
RANGER = "class=ranger level=3 perc=16 weapons=long-bow,dagger"
ROGUE = "class=rogue level=3 weapons=dagger"


def mutagen(face, script="", **expected):
    return case(ARTIFICER, f"use Hero mutagen extra={face},7; {script}", **expected)


ARTIFICERS = {
    "breathing-mask": [case(ARTIFICER, "use Hero breathing-mask check=16 extra=7", hero_rounds=[70], hero_uses=2)],
    "corroding-spray": [
        case(ARTIFICER, "use Hero corroding-spray Foe luck=11", says="is ruined", hero_uses=2),
        case(ARTIFICER, "use Hero corroding-spray Foe luck=10", never="Foe: one plain"),
    ],
    "flash-rig": [
        case(ARTIFICER, f"{HIT}; use Hero flash-rig check=16 chance=66", hero_hp=30),
        case(ARTIFICER, f"{HIT}; use Hero flash-rig check=16 chance=67", hero_hp=22, hero_uses=2),
    ],
    "ironward": [
        case(ARTIFICER, f"{HIT}; use Hero ironward check=16", hero_hp=30),
        case(ARTIFICER, f"{HIT}; use Hero ironward check=17", hero_hp=22, hero_uses=2),
        case(f"{ARTIFICER} int=13", f"{HIT}; use Hero ironward check=17; use Hero ironward check=17", says="limit"),
    ],
    "fume-flask-slumber": [
        case(ARTIFICER, "use Hero fume-flask-slumber Foe check=9 luck=11 extra=3", foe_effects={"asleep": 30}),
    ],
    "fume-flask-fog": [
        case(ARTIFICER, "use Hero fume-flask-fog Foe check=9 luck=11 extra=3,2", foe_rounds=[30, 2]),
    ],
    "fume-flask-night": [
        case(ARTIFICER, "use Hero fume-flask-night Foe check=9 extra=3", foe_effects={"blind": 30}),
        case(ARTIFICER, "use Hero fume-flask-night Foe check=17 extra=3", hero_effects={"blind": 30}, foe_effects={}),
    ],
    "hellfire-glass": [
        case(f"{ARTIFICER} level=2", "use Hero hellfire-glass Foe check=9 damage.die=4,1 extra=4", foe_hp=91),
        case(ARTIFICER, "use Hero hellfire-glass Foe check=9 damage.die=1,2,3", foe_hp=94),
        case(f"{ARTIFICER} level=9", "use Hero hellfire-glass Foe check=17 damage.die=1,1,1,1,1,2", hero_hp=23),
    ],
    "thunder-gauntlet": [
        case(ARTIFICER, "use Hero thunder-gauntlet Foe check=9 luck=11", says="Foe: is flung"),
        case(ARTIFICER, "use Hero thunder-gauntlet Foe check=17", hero_effects={"stunned": None}),
    ],
    "mutagen": [
        mutagen(1, hero_stats_str=17, hero_stats_dex=10, hero_rounds=[7]),
        mutagen(2, hero_stats_dex=17, hero_ac=13),
        mutagen(3, hero_stats_str=17, hero_stats_dex=17),
        mutagen(4, hero_effects={"mutagen-spit": 7}),
        mutagen(5, hero_effects={"mutagen-stench": 7}),
        mutagen(6, "attack Hero Foe full attack.die=15,15 damage=2,2", foe_hp=96),
        mutagen(7, "damage Hero 20; start init=1; next extra=6", hero_hp=16),
        mutagen(8, f"{HIT}; attack Foe Hero attack.die=15 damage=4; hit Hero 6 fire", hero_hp=20),
        mutagen(1, "use Hero mutagen extra=2,5 check=16", hero_effects={"mutagen-dex": 5}),
        mutagen(1, "clear Hero mutagen-str check=17 trauma=7 extra=1", hero_stats_dex=6),
    ],
    "mutagen-spit": [mutagen(4, "use Hero mutagen-spit Foe luck=11 extra=2", foe_rounds=[1200], hero_uses=2)],
    "mutagen-stench": [mutagen(5, "use Hero mutagen-stench Foe luck=11 extra=3", foe_effects={"blind": 3})],
    "recalibrate": [case(f"{ARTIFICER} level=7", "use Hero recalibrate", hero_rerolls=4, hero_uses=7, never="lacks")],
    "black-powder-weapon": [
        case(
            f"{ARTIFICER} weapons=black-powder-weapon",
            "attack Hero Foe attack.die=15 damage.die=4,4,1,1 extra=8",
            foe_hp=82,
        ),
    ],
    "chaintooth-weapon": [
        case(
            f"{ARTIFICER} weapons=chaintooth-weapon", "attack Hero Foe attack.die=15 damage.die=4,2 extra=3", foe_hp=90
        )
    ],
}

RAGE = "use Hero ferocious-rage"
BARBARIANS = {
    "ferocious-rage": [
        case(BARBARIAN, f"{RAGE}; attack Hero Foe attack.die=5 damage.die=4", foe_hp=94, hero_rounds=[2], hero_uses=2),
        case(BARBARIAN, f"{RAGE}; attack Hero Foe short-bow attack.die=7 damage.die=4", foe_hp=96),
        case(BARBARIAN, f"{RAGE}; attack Hero Foe short-bow attack.die=6", foe_hp=100),
        case(BARBARIAN, f"{RAGE}; attack Hero Foe attack.die=1,15 damage=5", foe_hp=95, hero_hp=30),
        case(BARBARIAN, f"{RAGE}; save Hero luck luck=14", hero_luck=11),
    ],
    "rage-halve": [
        case(BARBARIAN, "damage Hero 9; use Hero rage-halve", hero_hp=26),
        case(BARBARIAN, "damage Hero 40; use Hero rage-halve", hero_hp=10, hero_state="up"),
        case(BARBARIAN, "damage Hero 60; use Hero rage-halve", hero_state="down"),
        case(BARBARIAN, f"{HIT}; use Hero rage-halve; {HIT}; use Hero rage-halve", says="once a fight"),
        case(BARBARIAN, f"{HIT}; use Hero rage-halve; end; {HIT}; use Hero rage-halve", never="past the limit"),
    ],
    "rage-resist": [
        case(BARBARIAN, "effect Hero fleeing; use Hero rage-resist check=16", hero_effects={}),
        case(BARBARIAN, "trauma Hero madness 1; use Hero rage-resist check=16", says="bears no mind effect"),
    ],
    "rage-feat": [case(f"{BARBARIAN} str=14", "use Hero rage-feat check=14", says="feat succeeds", hero_uses=2)],
    "rage-trauma": [
        case(BARBARIAN, "use Hero rage-trauma Foe check=16 trauma.die=5", says="Bleeding Out"),
        case(BARBARIAN, "use Hero rage-trauma Foe check=17; use Hero rage-trauma Foe check=17", says="each target"),
    ],
    "alert": [
        case(f"{BARBARIAN} level=2", "surprise foes; start check=8", hero_effects={}),
        case(f"{BARBARIAN} level=2", "surprise foes; start check=9", hero_effects={"surprised": None}),
        case(f"{BARBARIAN} level=1", "surprise foes; start", never="Con check"),
    ],
    "felling-blows": [
        case(f"{BARBARIAN} level=7", "set Foe hp=14; attack Hero Foe attack.die=15 damage=5", foe_state="dead"),
        case(f"{BARBARIAN} level=7", "set Foe hp=15; attack Hero Foe attack.die=15 damage=5", foe_hp=10),
        case(f"{BARBARIAN} level=6", "set Foe hp=14; attack Hero Foe attack.die=15 damage=5", foe_hp=9),
    ],
}

INSPIRE = "use Hero inspire-roll Ally"
BARDS = {
    "inspire-roll": [
        case(BARD, f"{INSPIRE}; attack Ally Foe attack.die=8 damage=2", foe_hp=98, ally_effects={}, hero_uses=2),
        case(BARD, f"{INSPIRE}; check Ally str check=12", says="12 v 12, success", ally_effects={}),
    ],
    "inspire-save": [
        case(BARD, "use Hero inspire-save Ally luck=11", ally_luck=9),
        case(BARD, "use Hero inspire-save Ally luck=12", ally_luck=11),
    ],
    "inspire-last-attack": [case(BARD, "damage Ally 30; use Hero inspire-last-attack Ally", hero_uses=2)],
    "second-chance": [case(f"{BARD} level=5", "use Hero second-chance Ally", hero_rerolls=3, hero_uses=5)],
    "heartening": [case(f"{BARD} level=7", "attack Hero Foe attack.die=1,15 damage=2", foe_hp=98)],
}


def style(id, script, sheet="", **expected):
    return case(f"{FIGHTER} style={id} {sheet}", script, **expected)


OFF_HAND_MISS = "attack Hero Foe second-weapon attack.die=2,2"
FIGHTERS = {
    "brutal": [
        style("brutal", "attack Hero Foe attack.die=19 trauma.die=5", says="Bleeding Out"),
        style("brutal", "attack Hero Foe attack.die=19 trauma.die=10 luck=20", foe_state="dead"),
        style("brutal", "attack Hero Foe long-bow attack.die=19 trauma.die=9", says="Stomach Wound"),
    ],
    "charger": [
        style("charger", "attack Hero Foe charge attack.die=9 luck=11", hero_effects={}, foe_effects={"prone": None}),
        style("charger", "attack Hero Foe attack.die=9", foe_effects={}),
    ],
    "dual-weapons": [
        style("dual-weapons", f"{OFF_HAND_MISS}; {OFF_HAND_MISS}; {OFF_HAND_MISS}", says="7 v AC 10"),
        style("dual-weapons", f"{OFF_HAND_MISS}; attack Hero Foe second-weapon attack.die=6,6", hero_effects={}),
    ],
    "expert-guard": [style("expert-guard", "attack Hero Foe attack.die=1", says="4 v AC 10, miss", hero_hp=30)],
    "long-reach": [style("long-reach", "start init=1", says="free attack with a reach weapon")],
    "opportunist": [style("opportunist", "attack Hero Foe attack.die=9 damage=100", says="one more attack")],
    "protector": [
        style("protector", "damage Ally 5; rescue Hero Ally luck=12", "shield=yes", hero_ac=12, ally_hp=30),
    ],
    "ranged-style": [
        style("ranged-style", "attack Hero Foe long-bow three-quarter-cover attack.die=7 damage=3", foe_hp=97),
        style("ranged-style", "attack Hero Foe long-bow into-melee attack.die=2 chance=1", never="at Ally"),
    ],
    "rearguard": [style("rearguard", "retreat luck=20,1,20,1", hero_state="fled", ally_state="fled")],
    "single-weapon": [
        style("single-weapon", "start init=12", says="12 v 12, success"),
        style("single-weapon", "save Hero luck dex luck=14", hero_luck=11),
        style("single-weapon", "start init=12", "shield=yes", says="12 v 10, failure"),
    ],
    "two-hander": [
        style("two-hander", "attack Hero Foe great-axe attack.die=9 damage.die=3,11", foe_hp=89),
        style("two-hander", "attack Hero Foe attack.die=9 damage.die=3", foe_hp=97),
    ],
    "unarmed-style": [
        style("unarmed-style", "attack Hero Foe unarmed instead attack.die=19 damage.die=6", foe_hp=94, says="grabbed"),
    ],
    "parry": [
        case(f"{FIGHTER} level=7", f"{HIT}; use Hero parry chance=50", hero_hp=30, hero_rerolls=4, hero_uses=7),
        case(f"{FIGHTER} level=7", f"{HIT}; use Hero parry chance=51", hero_hp=22),
    ],
}

MAGE = "class=magic-user int=15"
CASTERS = {
    "devout": [case("class=cultist level=2", "", hero_luck=12), case("class=cultist level=1", "", hero_luck=11)],
    "baals-reaping": [
        case("class=cultist level=2", "use Hero baals-reaping Foe", foe_state="dead", says="DDM check", hero_uses=2),
        case("class=cultist level=1", "use Hero baals-reaping Foe", foe_hp=100),
    ],
    "might-of-graxus": [case("class=cultist level=2", "use Hero might-of-graxus", hero_rerolls=1, hero_uses=2)],
    "wodons-wrath": [
        case("class=cultist", "use Hero wodons-wrath Foe; attack Foe Hero attack.die=15 chance=66", hero_hp=30),
        case("class=cultist", "use Hero wodons-wrath Foe", says="Foe: prone", hero_rerolls=0),
    ],
    "warded-mind": [
        case(f"{MAGE} level=2", "save Hero luck will against=mind luck=20,2", hero_luck=10),
        case(f"{MAGE} level=2", "use Foe iron-fist Hero luck=20,2", hero_effects={}),
    ],
    "sense-magic": [case(MAGE, "use Hero sense-magic check=15", says="Hero: finds any magic", hero_uses=1)],
    "bend-dark-magic": [case(f"{MAGE} level=5", "use Hero bend-dark-magic", hero_rerolls=3, never="lacks")],
    "empower-spell": [case(f"{MAGE} level=7", "use Hero empower-spell", hero_rerolls=4, never="lacks")],
}

FORMLESS = "use Hero formless-water"
MONKS = {
    "martial-arts": [
        case("class=monk dex=16", "attack Hero Foe full attack.die=8,8 damage.die=6,5", foe_hp=85),
        case("class=monk", "attack Hero Foe attack.die=19 trauma.die=12 luck=20", foe_state="dead"),
    ],
    "holds-and-throws": [
        case("class=monk level=2", "attack Hero Foe attack.die=19 option=trip", foe_effects={"prone": None}),
    ],
    "hardened-fists": [
        case("class=monk level=5", "attack Hero Foe attack.die=20 option=trip", foe_hp=87, foe_effects={"prone": None}),
    ],
    "formless-water": [
        case(MONK, f"attack Foe Hero attack=11 damage=8; {FORMLESS}", hero_hp=30, hero_ac=12),
        case(MONK, f"attack Foe Hero attack=12 damage=8; {FORMLESS}", hero_hp=22, hero_ac=12),
        case(MONK, f"{FORMLESS}; save Hero luck dex luck=14", hero_luck=11),
    ],
    "fork-the-river": [
        case(MONK, f"{HIT}; use Hero fork-the-river Other check=16", hero_hp=30, other_hp=92),
    ],
    "heavens-leap": [case(MONK, "use Hero heavens-leap; attack Foe Hero leaving attack.die=15,2", hero_hp=30)],
    "iron-fist": [case(MONK, "use Hero iron-fist Foe luck=11", foe_effects={"stunned": None}, hero_uses=2)],
    "mind-over-matter": [case(MONK, "use Hero mind-over-matter", hero_uses=2, says="Hero: ignores one injury")],
    "moment-of-clarity": [
        case(
            MONK,
            "effect Hero blind; use Hero moment-of-clarity; attack Hero Foe attack=15 damage=3",
            foe_hp=97,
            never="miss chance (",
        ),
    ],
    "moon-shields-sun": [
        case(MONK, f"{SHOT}; use Hero moon-shields-sun check=16", hero_hp=30),
        case(MONK, "attack Foe Hero bow attack.die=20; use Hero moon-shields-sun check=17", says="not meant for"),
    ],
    "perfection-of-will": [case(MONK, "use Hero perfection-of-will check=16", says="Hero: passes", hero_luck=12)],
    "purity-of-self": [case(MONK, "effect Hero retching; use Hero purity-of-self check=16", hero_effects={})],
    "spirit-strike": [
        case(
            MONK,
            "set Foe traits=immune-to-plain-weapons; use Hero spirit-strike extra=7; "
            "attack Hero Foe attack.die=19 option=push",
            foe_hp=92,
            hero_rounds=[7],
        ),
    ],
    "strength-of-one": [case(MONK, "use Hero strength-of-one", hero_stats_str=19)],
    "empty-mind": [case(f"{MONK} level=5", "use Hero empty-mind check=16", hero_rerolls=3, says="Hero: is free")],
    "counterstrike": [case(f"{MONK} level=7", "use Hero counterstrike; use Hero counterstrike", says="once a round")],
}

RANGERS = {
    "marksman": [
        case(f"{RANGER} level=2", "attack Hero Foe half-cover attack.die=7 damage=3", foe_hp=97),
        case(f"{RANGER} level=1", "attack Hero Foe half-cover attack.die=7", foe_hp=100),
    ],
    "thick-hide": [
        case(f"{RANGER} level=7", "add rangers-wolf name=Fang; hit Fang 5; hit Fang 2", fang_hp=20, fang_max_hp=24),
    ],
    "antitoxin-draught": [case(RANGER, "use Hero antitoxin-draught Ally luck=11", says="Ally: is free", ally_luck=10)],
    "cover-fire": [
        case(RANGER, "attack Foe Ally bow attack.die=15 damage=8; use Hero cover-fire Ally extra=7", ally_hp=30),
        case(RANGER, "attack Foe Ally bow attack.die=15 damage=8; use Hero cover-fire Ally extra=8", ally_hp=22),
    ],
    "healing-salve": [case(RANGER, "damage party 5; use Hero healing-salve party", hero_hp=27, ally_hp=27)],
    "instinctive-rescue": [
        case(
            RANGER,
            "add rangers-wolf; damage Ally 40; use Hero instinctive-rescue Ally check=14,16",
            ally_hp=30,
            hero_luck=12,
            hero_rescue=True,
        ),
        case(RANGER, "add rangers-wolf; damage Ally 40; use Hero instinctive-rescue Ally check=15", ally_hp=0),
    ],
    "natures-venom": [
        case(RANGER, "use Hero natures-venom Foe chance=75", foe_effects={"dazed": None}),
        case(RANGER, "use Hero natures-venom Foe chance=76", foe_effects={}),
    ],
    "off-hand-adept": [
        case(RANGER, "use Hero off-hand-adept; attack Hero Foe second-weapon attack.die=15", never="with disadvantage"),
    ],
    "rangers-ointment": [
        case(
            RANGER,
            "use Hero rangers-ointment Ally extra=7; save Ally luck against=fire luck=20,2",
            ally_rounds=[4200],
            ally_luck=10,
        ),
    ],
    "sharpshooter": [
        case(RANGER, "use Hero sharpshooter check=16; attack Hero Foe attack.die=9", foe_hp=88, hero_effects={}),
    ],
    "slip-away": [case(RANGER, "use Hero slip-away; attack Foe Hero leaving attack.die=15,2", hero_hp=30)],
}

STAB = "attack Hero Foe attack.die=15 damage=2"
ROGUES = {
    "finisher": [
        case(ROGUE, f"damage Foe 50; {STAB} extra=8; {STAB}", foe_hp=38),
        case(ROGUE, f"damage Foe 49; {STAB}", foe_hp=49),
        case(f"{ROGUE} level=5", f"damage Foe 50; effect Foe surprised; {STAB} extra=18", foe_hp=30),
    ],
    "skirmisher": [
        case(f"{ROGUE} level=2", "attack Foe Hero leaving attack.die=15,2", hero_hp=30),
        case(f"{ROGUE} level=1", "attack Foe Hero leaving attack.die=15 damage=3", hero_hp=27),
    ],
    "blind-sense": [
        case(ROGUE, f"effect Hero blind; use Hero blind-sense extra=20; {STAB} chance=34", foe_hp=98),
        case(ROGUE, f"effect Hero blind; use Hero blind-sense extra=20; {STAB} chance=33", foe_hp=100),
    ],
    "cats-grace": [case(ROGUE, "use Hero cats-grace", hero_uses=2, says="Hero: passes")],
    "choking-dust": [
        case(ROGUE, "use Hero choking-dust Foe,Other extra=1,3 luck=11", foe_rounds=[3], other_effects={}),
    ],
    "flash-powder": [
        case(ROGUE, "use Hero flash-powder Foe,Other extra=2 luck=11,10", foe_effects={"blind": None}, other_effects={})
    ],
    "glue-pot": [case(ROGUE, "use Hero glue-pot Foe luck=11; attack Hero Foe attack.die=6 damage=2", foe_hp=98)],
    "hidden-blade": [case(ROGUE, "use Hero hidden-blade", hero_uses=2, says="Hero: throws the miss again")],
    "quick-reflexes": [
        case(ROGUE, f"use Hero quick-reflexes; {STAB}; start init=20,3", says="3 v 12, Great", hero_effects={}),
    ],
    "rapid-dose": [case(ROGUE, "use Hero rapid-dose", hero_uses=2, says="Hero: takes a potion")],
    "slippery-mind": [case(ROGUE, "use Hero slippery-mind extra=7", hero_rounds=[70])],
    "smoke-bomb": [
        case(ROGUE, "use Hero smoke-bomb Foe,Other extra=3; leave Other smoke-bomb", foe_rounds=[3], other_effects={}),
    ],
    "unseen-whip-trip": [case(ROGUE, "use Hero unseen-whip-trip Foe luck=11", foe_effects={"prone": None})],
    "unseen-whip-pull": [case(ROGUE, "use Hero unseen-whip-pull Foe luck=11", says="Foe: pulled in")],
    "unseen-whip-disarm": [case(ROGUE, "use Hero unseen-whip-disarm Foe luck=11", says="loses the club")],
    "twist-the-knife": [case(f"{ROGUE} level=7", "use Hero twist-the-knife", hero_rerolls=4, never="lacks")],
}

RACES = {
    "human": [case("race=human", "", hero_rerolls=2)],
    "dwarf": [
        case("race=dwarf", "use Foe fume-flask-fog Hero check=5 extra=2 luck=20,2", hero_effects={"near-blind": 20}),
        case("race=dwarf", "cast Ally lightning-bolt Hero check=9 damage=6 luck=20,2 ddm=8", hero_hp=27),
    ],
    "elf": [
        case("race=elf", "check Hero dex check=20,4; check Hero con check=4,19", says="4 v 10, Great"),
        case("race=elf", "save Hero luck dex luck=20,2; save Hero luck con luck=2,20", hero_luck=10),
    ],
    "halfling": [
        case("race=halfling", "save Ally luck luck=12", hero_luck=12, hero_ac=11, ally_luck=10),
        case("race=halfling armor=heavy", "check Hero str check=2,19", hero_ac=15, says="19 v 10"),
        case("race=halfling weapons=spear", "attack Hero Foe two-handed attack.die=15 damage.die=3", foe_hp=96),
    ],
    "half-skorn": [
        case("race=half-skorn", "check Hero int check=2,19", says="19 v 10"),
        case("race=half-skorn", "check Hero str check=19,2", says="2 v 10"),
        case("race=half-skorn", "start init=2", says="2 v 10"),
        case("race=half-skorn", "damage Hero 30; heal Hero 1; save Hero death death=13", says="13 v 12"),
    ],
}

CASES = ARTIFICERS | BARBARIANS | BARDS | FIGHTERS | CASTERS | MONKS | RANGERS | ROGUES | RACES
