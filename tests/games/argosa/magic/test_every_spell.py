"""Every spell and blessing, cast once plainly and once with a Great Success. The numbers are the rulebook's."""

import pytest

from tracker.games.argosa.rows.magic import Spell
from tracker.storage.library.shipped import layered_content

MINUTE, HOUR, DAY = 10, 600, 14_400
FAILS, SAVES, TERRIBLE = "luck=10", "luck=9", "luck=14"

# Each case is the rest of a line, and what must then hold. A key is a combatant and one of its facts.
# `Mage.keeps` is the rounds that its casting has left, and `Foe.blind` the rounds of that effect.
# Dice are given by their faces, so a case fails if the row has the wrong dice.
SIX_D6 = "damage.die=1,2,3,4,5,6"
BETTER = "damage.die=1,1,1,1,1,1,6,6,6,6,6,6"
LONG = "extra.die=3"
TWO_D6 = "extra.die=6,1"
FOREVER = None
PLAIN = {
    "a-wisp-unseen": (f"Ally {LONG}", {"Mage.unseen": 30 * MINUTE, "Ally.effects": set()}),
    "abjure-the-unnatural": (TWO_D6, {"Mage.ac": 12, "Mage.keeps": 7 * MINUTE}),
    "arcane-aegis": (TWO_D6, {"Mage.ac": 12, "Mage.keeps": 7 * HOUR}),
    "bending-the-stone": ("", {"said": "2d6 minutes"}),
    "beseech-the-ancient-ones": (f"{TWO_D6} chance=75 trauma=1", {"Mage.wounds": ["tremors-madness"]}),
    "bestial-communion": (LONG, {"Mage.keeps": 30 * MINUTE}),
    "blast-of-frozen-ruin": (f"Foe {SIX_D6} {FAILS}", {"Foe.hp": 69, "Foe.icebound": FOREVER}),
    "brain-burst": ("Foe damage.die=8,7,1", {"Foe.hp": 74}),
    "cleansing-charm": ("Ally,Foe", {"before": "trauma Ally,Foe toxin 5", "Ally.wounds": [], "Foe.wounds": ["nausea"]}),
    "conjure-entity": ("extra.die=6,6,1", {"Imp 1.side": "party", "Mage.keeps": 7, "Mage.luck": 12}),
    "cradle-of-formlessness": (f"Ally {TWO_D6}", {"then": "hit Ally 5 slashing", "Ally.hp": 10, "Ally.formless": 7}),
    "crush-of-the-warp": (f"Foe,Ally extra.die=1,6,1 {FAILS}", {"Foe.helpless": 7, "Ally.effects": set()}),
    "dark-slumber": (f"Foe {LONG} {FAILS}", {"Foe.asleep": 30 * MINUTE}),
    "echo-of-days": (f"{TWO_D6} trauma=20", {"Mage.keeps": 7, "Mage.wounds": ["godhood-madness"]}),
    "elemental-ward": (f"Ally {TWO_D6} option=cold", {"then": "hit Ally 5 cold", "Ally.hp": 10, "Mage.keeps": 70}),
    "fetid-fog-of-the-pit-people": (f"Foe extra.die=3,4 {FAILS}", {"Foe.near-blind": 30 * MINUTE, "Foe.retching": 4}),
    "flesh-to-stone": (f"Foe {FAILS}", {"Foe.petrified": FOREVER, "Foe.state": "down"}),
    "gabbling-of-the-jade-moon": (f"Foe extra.die=3,6,1 {FAILS}", {"Foe.moon-idle": 7 * MINUTE}),
    "gaze-of-beguilement": (f"Foe {TWO_D6} {FAILS}", {"Foe.beguiled": 7 * HOUR}),
    "glimpse-the-true-gods": (f"Foe {TWO_D6} {FAILS} chance=50", {"Foe.fleeing": 7 * MINUTE, "said": "loses the club"}),
    "hand-of-the-void": (TWO_D6, {"Mage.void-hand": 7}),
    "hellblast": (f"Foe {SIX_D6} {TERRIBLE}", {"Foe.hp": 69, "Foe.burning": FOREVER}),
    "hex-of-volcanic-steel": (
        f"Foe {TWO_D6} damage.die=8 {FAILS}",
        {"Foe.hp": 82, "Foe.burning": FOREVER, "Mage.keeps": 7, "said": "loses the club"},
    ),
    "hunger-for-blood": (f"Ally,Priest {TWO_D6}", {"Ally.hungering": 7, "Priest.effects": set()}),
    "infuse-animus": (f"{TWO_D6} option=rug", {"Animated Rug 1.side": "party", "Mage.keeps": 7}),
    "light-of-soliri": (f"Foe {TWO_D6} {FAILS}", {"Foe.blind": 7 * HOUR}),
    "lightning-bolt": (f"Foe {SIX_D6} {TERRIBLE}", {"Foe.hp": 69, "Foe.dazed": FOREVER}),
    "mask-of-many-faces": (LONG, {"Mage.keeps": 30 * MINUTE}),
    "mend-flesh": ("Ally extra.die=6", {"Ally.hp": 22}),
    "none-shall-pass": ("", {"Mage.keeps": FOREVER, "said": "Str 20"}),
    "one-with-the-deep": (f"party {TWO_D6}", {"Ally.breathing-water": 7 * HOUR}),
    "phase-door": (TWO_D6, {"Mage.keeps": 7}),
    "pierce-the-veil": (LONG, {"Mage.piercing-the-veil": 30 * MINUTE}),
    "place-of-perfect-night": (f"Foe {LONG}", {"Foe.blind": 30 * MINUTE}),
    "rain-of-stone": (f"Foe {SIX_D6} {SAVES}", {"Foe.hp": 80, "Mage.keeps": 3}),
    "riddle-of-bones": ("chance=25 trauma=10", {"Mage.wounds": ["phobia-madness"]}),
    "sever-arcarnum": (
        "Foe check=1,19",
        {"before": "cast Foe arcane-aegis check=10 ddm=8", "Foe.ac": 12, "Foe.castings": []},
    ),
    "shadows-and-dust": (LONG, {"Mage.keeps": 30 * MINUTE}),
    "sight-beyond-sight": (TWO_D6, {"Mage.keeps": 7 * MINUTE}),
    "silent-shroud": (f"Foe,Ally {TWO_D6} {FAILS}", {"Mage.silenced": 70, "Foe.silenced": 70, "Ally.effects": set()}),
    "speaker-of-tongues": (TWO_D6, {"Mage.keeps": 7 * HOUR}),
    "strange-joining": (f"Ally {LONG}", {"Mage.keeps": 30 * MINUTE}),
    "sundering-sign": ("chance=25,38", {"said": "Bald"}),
    "thrice-bound-curse": (f"Foe option=mute {FAILS}", {"Foe.cursed-mute": DAY, "Mage.keeps": 3 * DAY}),
    "thunderous-invocation": (f"Foe damage.die=4,4,4,4,4,1 {TERRIBLE}", {"Foe.hp": 69, "Foe.prone": FOREVER}),
    "transmogrification": ("extra.die=3,4", {"Mage.keeps": 30 * MINUTE, "Mage.con": 6}),
    "undead-servant": ("chance=38", {"Skeleton 1.side": "party", "said": "Bald", "Mage.ddm": 1}),
    "whispers-of-the-watchers": (f"{LONG} check=11 trauma=14", {"Mage.wounds": ["voices-madness"]}),
    "wings-of-the-raven-king": (f"Ally {TWO_D6}", {"Ally.raven-winged": 7 * MINUTE}),
    "witchblade": ("Ally extra.die=5,6,1", {"Ally.str": 13, "Mage.keeps": 7}),
    "ineffable-force": (f"Foe extra.die=6,1,6 {FAILS}", {"Mage.keeps": 7 * MINUTE, "Mage.con": 4, "said": "is moved"}),
    "ray-of-unmaking": (f"Foe {SAVES} extra.die=6", {"Foe.hp": 70, "Mage.con": 4}),
    "sign-of-subjugation": (
        f"Foe extra.die=6,1,6 {FAILS}",
        {"Foe.side": "party", "Mage.keeps": 7, "Mage.luck": 12, "Mage.con": 4},
    ),
    "unchain-the-world-eater": (
        f"Foe {FAILS} extra.die=4 chance=51,38",
        {"Foe.entombed": 4 * HOUR, "Foe.state": "up", "Mage.con": 9, "Mage.luck": 12, "said": "Bald"},
    ),
    "veil-of-the-balor": (f"Foe {LONG} damage.die=8,8,1 {TERRIBLE}", {"Foe.hp": 73, "Foe.burning": FOREVER}),
    "word-of-ending": (
        "Foe,Imp1 trauma=1 chance=38",
        {
            "before": "add imp mr=0",
            "Foe.hp": 90,
            "Imp 1.state": "dead",
            "Mage.luck": 12,
            "Mage.wounds": ["tremors-madness"],
        },
    ),
    "conclave-of-wind-and-sky": ("", {}),
    "forbidden-wish": ("", {}),
    "phylactery-of-the-undying": ("", {}),
    "reaper-of-hidden-shadow": ("", {}),
    "rite-of-revelation": ("", {}),
    "starmaidens-miracle": ("", {}),
}
BLESSINGS = {
    "blessed-weapon": (
        LONG,
        {"Priest.blessed-weapon": 30 * MINUTE, "then": "attack Priest Foe attack.die=7", "said": "12 v AC 12"},
    ),
    "holy-smite": ("", {"then": "attack Priest Foe attack.die=15", "Foe.hp": 76, "Priest.effects": set()}),
    "sense-abomination": (TWO_D6, {"Priest.keeps": 7 * MINUTE}),
    "turning": (
        f"Skeleton1,Foe,Mummy1 {FAILS} {LONG}",
        {
            "before": "add skeleton\nadd mummy hd=7",
            "Skeleton 1.state": "dead",
            "Foe.turned": 30 * MINUTE,
            "Mummy 1.effects": set(),
        },
    ),
    "watched-over": ("", {"Ally.ac": 11, "Priest.ac": 12, "Foe.ac": 12, "Priest.uses": 6}),
    "divine-word": (f"Foe {FAILS}", {"Foe.effects": {"commanded"}}),
}
GREAT = {
    "a-wisp-unseen": (f"Ally {LONG}", {"Mage.unseen": 30 * MINUTE, "Ally.unseen": 30 * MINUTE}),
    "abjure-the-unnatural": (LONG, {"Mage.abjuring": 30 * MINUTE}),
    "arcane-aegis": ("", {"Mage.ac": 13}),
    "beseech-the-ancient-ones": ("chance=26", {"Mage.wounds": []}),
    "blast-of-frozen-ruin": (f"Foe {BETTER} {SAVES}", {"Foe.hp": 72, "Foe.effects": set()}),
    "brain-burst": ("Foe damage.die=1,2,3,8,7,1", {"Foe.hp": 74}),
    "cleansing-charm": ("Ally,Foe", {"before": "trauma Ally,Foe toxin 5", "Ally.wounds": [], "Foe.wounds": []}),
    "conjure-entity": ("option=shade extra.die=6,6,6", {"Shade 1.side": "party", "Mage.keeps": 18}),
    "echo-of-days": ("", {"Mage.wounds": []}),
    "fetid-fog-of-the-pit-people": ("Foe luck=8", {"Foe.effects": {"near-blind", "retching"}}),
    "gabbling-of-the-jade-moon": (f"Foe option=rave {FAILS}", {"Foe.effects": {"moon-raving"}}),
    "glimpse-the-true-gods": ("Foe,Ally,Priest luck=19,19,19", {"Priest.effects": {"fleeing"}}),
    "hellblast": (f"Foe {BETTER} {FAILS}", {"Foe.hp": 54, "Foe.effects": set()}),
    "hex-of-volcanic-steel": ("Ally,Foe damage=3 luck=19,19", {"Foe.hp": 87, "Ally.hp": 7}),
    "hunger-for-blood": ("Ally,Priest", {"Priest.effects": {"hungering"}}),
    "lightning-bolt": (f"Foe {BETTER} {FAILS}", {"Foe.hp": 54}),
    "phase-door": (TWO_D6, {"Mage.keeps": 7 * MINUTE}),
    "rain-of-stone": (f"Foe {BETTER} {TERRIBLE} trauma.die=1", {"Foe.hp": 54, "Foe.effects": {"prone"}}),
    "riddle-of-bones": ("chance=1", {"Mage.wounds": []}),
    "silent-shroud": ("Foe,Ally luck=19,19", {"Ally.effects": {"silenced"}}),
    "thrice-bound-curse": (f"Foe {FAILS}", {"Foe.cursed-blind": 365 * DAY}),
    "thunderous-invocation": (f"Foe damage.die=1,1,1,1,1,1,4,4,4,4,4,4 {FAILS}", {"Foe.hp": 66}),
    "undead-servant": ("option=zombie chance=38", {"Walker Zombie 2.side": "party"}),
    "wings-of-the-raven-king": (LONG, {"Mage.raven-winged": 30 * MINUTE}),
    "witchblade": ("option=keen", {"Mage.effects": {"keen-blade"}}),
    "veil-of-the-balor": (f"Foe damage.die=1,1,1,8,8,8 {FAILS}", {"Foe.hp": 66}),
    "word-of-ending": ("Foe chance=38", {"Foe.state": "dead"}),
}


def fact(table, key):
    name, _, what = key.partition(".")
    who = table[name]
    if what == "keeps":
        return who.castings[0]["rounds"]
    if what in ("effects", "wounds"):
        return who.effect_ids if what == "effects" else who.wound_ids
    return ({each["id"]: each["rounds"] for each in who.effects} | who.stats | who)[what]


def cast(table, caster, id, check, case):
    rest, expected = case
    expected = dict(expected)
    table.play(expected.pop("before", ""))
    rest = rest.replace("check=", f"check={check},") if "check=" in rest else f"{rest} check={check}"
    said = table.play(f"cast {caster} {id} {rest} ddm=10").said
    said += table.play(expected.pop("then", "")).said
    assert expected.pop("said", "") in said
    assert {key: fact(table, key) for key in expected} == expected


@pytest.mark.parametrize("id", PLAIN)
def test_a_spell_does_what_the_book_says(coven, id):
    cast(coven, "Mage", id, 9, PLAIN[id])
    assert coven["Mage"].uses == 5


@pytest.mark.parametrize("id", GREAT)
def test_a_great_success_adds_what_the_book_says(coven, id):
    cast(coven, "Mage", id, 8, GREAT[id])


@pytest.mark.parametrize("id", BLESSINGS)
def test_a_blessing_does_what_the_book_says(coven, id):
    cast(coven, "Priest", id, 9, BLESSINGS[id])


def test_every_row_has_a_case():
    rows = layered_content("argosa").all(Spell)
    assert set(rows) == {*PLAIN, *BLESSINGS}
    schools = [row.school for row in rows.values()]
    assert [schools.count(each) for each in ("spell", "old-magic", "blessing")] == [50, 12, 6]
