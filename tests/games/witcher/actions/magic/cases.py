"""One case or more for every casting of the core book, with the numbers that the rules give.

The Mage has Spell Casting 6. The Target has 200 HP, 100 Stamina and 5 in every stat. A round is 3 seconds.
"""

from typing import NamedTuple

WINS = "Target attack=20 defense=17"
TORSO = f"{WINS} location=2"
UNOPPOSED = "Target attack=20"
ALONE = "attack=20"
HOUR = 1200


class Case(NamedTuple):
    spell: str
    words: str
    sta: int
    upkeep: int = 0
    # These hold once the spell is cast, after the lines of `first`. Each key is a path into the JSON.
    sees: dict = {}  # noqa: RUF012
    first: str = ""
    # After these lines, `later` holds.
    then: str = ""
    later: dict = {}  # noqa: RUF012


def dice(count):
    """So many dice, each showing 2. A spell with any other number of them refuses these."""
    return ",".join("2" * count)


def hurt(points, *effects):
    return {"Target.hp": 200 - points, "Target.effect_ids": set(effects)}


def lasts(rounds):
    return {"Mage.castings.0.rounds": rounds}


def bears(effect, rounds, who="Target"):
    return {f"{who}.effects": [{"id": effect, "rounds": rounds}]}


def next_round(rolls=""):
    """From the Mage's turn, to the opening of its next."""
    return f"next\nnext {rolls}"


def shoot(total):
    return f"attack Target Mage long-bow attack={total} defense={total - 1} location=2 damage=10"


DAMAGE = [
    Case("aenye", f"{TORSO} damage.die={dice(4)} chance=75", 5, sees=hurt(8, "fire")),
    Case("alzurs-thunder", f"{TORSO} damage.die={dice(8)} chance=75", 15, sees=hurt(16, "fire")),
    Case("alzurs-thunder", f"{TORSO} damage.die={dice(8)} chance=76", 15, sees=hurt(16)),
    Case("anialwch", f"{WINS} extra.die={dice(8)}", 8, sees=hurt(8) | {"Target.sta": 92}, first="set Target sp=20"),
    Case("brand-of-fire", f"{UNOPPOSED} extra.die=6", 4, sees=hurt(6), first="set Target sp=20"),
    Case("bronwyns-gust", f"{TORSO} damage.die=2", 2, sees=hurt(2) | {"log": "pushed back 3 m"}),
    Case(
        "carys-hail",
        "Target attack=20 defense=1 location=2,2,2,2,2 damage=1,1,1,1,1 chance=25",
        3,
        0,
        hurt(5, "freeze"),
    ),
    Case("cenlly-graig", f"{WINS} location=2,2,2 damage.die=1,2,3", 3, sees=hurt(6)),
    Case("cleansing-fire", f"{TORSO} damage.die={dice(3)}", 6, sees=hurt(6, "fire")),
    Case("earthen-spike", f"{TORSO} damage.die={dice(5)}", 5, sees=hurt(10)),
    Case(
        "fire-stream",
        f"{TORSO} sta=4 damage.die={dice(4)} chance=76",
        4,
        2,
        hurt(8),
        then=next_round(f"defense=19 location=2 damage.die={dice(4)} chance=75"),
        later=hurt(16, "fire"),
    ),
    Case("igni", f"{WINS} sta=3 damage.die={dice(3)} chance=50", 3, sees=hurt(6, "fire")),
    Case("mirror-effect", f"{TORSO} damage.die={dice(10)} extra.die=3,4", 25, sees=hurt(20) | lasts(7)),
    Case("mirror-effect", f"{TORSO} dice=10d6/2 damage.die={dice(10)}", 25, sees=hurt(10)),
    Case(
        "tryferi-gaeaf",
        f"{WINS} location=2,2,2 damage.die={dice(15)} extra=4",
        22,
        sees={"Target.hp": 170, "Target.stats.spd": 2} | bears("ice-spike", 4),
        then="next\nshake Target ice-spike check=20\nshake Target ice-spike cut=19",
        later=hurt(32, "ice-spike"),
    ),
    Case("wave-of-fire", f"{TORSO} damage.die={dice(2)} chance=50", 4, sees=hurt(4, "fire")),
    Case("waves-of-the-naglfar", f"{TORSO} damage.die={dice(4)}", 10, sees=hurt(8, "freeze")),
    Case("zephyr", f"{UNOPPOSED} location=2 damage.die=2", 5, sees=hurt(2) | {"log": "pushed back 6 m"}),
]

SAVE_OR_EFFECT = [
    Case("aard", f"{WINS} sta=3 chance=30", 3, sees=hurt(0, "stagger", "prone")),
    Case("aard-sweep", f"{WINS} sta=4 chance=40", 4, sees=hurt(0, "stagger", "prone")),
    Case("aard-sweep", f"{UNOPPOSED} sta=4 chance=41", 4, sees=hurt(0)),
    Case("axii", f"{WINS} sta=2", 2, sees=hurt(0, "stun")),
    Case(
        "blessing-of-death",
        f"{WINS} death=1",
        16,
        sees={"Target.hp": 0, "Target.state": "dying"},
        first="damage Target 50",
        then="shake Target blessing-of-death by=Mage check=17",
        later=hurt(50) | {"Target.state": "up"},
    ),
    Case("blinding-dust", f"{WINS} extra.die=10", 3, sees=bears("blinded", 10)),
    Case("cursed-illness", f"{WINS} sta=2", 2, sees=hurt(0, "cursed-weakness")),
    Case("cursed-illness", f"{WINS} stunned", 4, then="shake Target cursed-stupor check=21", later=hurt(0)),
    Case(
        "cursed-illness", f"{WINS} sta=6", 6, then="shake Target cursed-fever check=20\nnext", later={"Target.hp": 197}
    ),
    Case("eilharts-technique", WINS, 12, sees={"log": "1 INT"}),
    # 10 to each location: the head triples it, and each of four limbs halves it.
    Case("eternal-judgement", WINS, 16, then="next", later=hurt(60, "eternal-judgement")),
    Case("illusion", WINS, 8, 4),
    Case("koraths-breath", f"{WINS} extra.die=6", 2, sees=bears("blinded", 6)),
    Case("light-of-truth", WINS, 4, 2, then=next_round("defense=20"), later={"Mage.castings": []}),
    Case("magic-flare", f"{WINS} extra.die=6", 2, sees=bears("blinded", 6)),
    Case("mind-manipulation", f"{WINS} gloom extra.die=10", 3, sees=lasts(10) | {"log": "(gloom)"}),
    Case("rhewi", f"{WINS} extra.die=10", 2, sees=bears("freeze", 10)),
    Case(
        "seirff-haul",
        f"{WINS} extra.die=10,10",
        10,
        sees={"Target.effects.0.rounds": 20, "Target.bases.dodge": 3},
        then="shake Target seirff-haul check=21",
        later=hurt(0, "fire"),
    ),
    Case("suffocate", WINS, 14, 4, then="next damage.die=10\nnext", later=hurt(10, "breathless")),
    Case("talfryns-prison", WINS, 3, then="shake Target talfryns-prison check=20", later=hurt(0, "talfryns-prison")),
    Case("talfryns-prison", WINS, 3, then="shake Target talfryns-prison cut=15", later=hurt(0)),
    Case("tanio-ilchar", WINS, 3, sees=hurt(0, "fire")),
    Case("web-of-lies", WINS, 3, then="next check=5", later=hurt(0, "web-of-lies")),
    Case("web-of-lies", WINS, 3, then="next check=4", later=hurt(0)),
]

BUFF_OR_HEAL = [
    Case("adenydd", ALONE, 4, 2, then=f"fall Mage 20\n{next_round()}", later={"Mage.hp": 100}),
    Case("blessing-of-fortune", "Target attack=19", 1, sees={"Target.stats.luck": 8}),
    Case("blessing-of-fortune", "Target attack=30", 1, sees={"Target.stats.luck": 10}),
    Case("blessing-of-fortune", "Target attack=13", 1, sees=hurt(0)),
    Case("blessing-of-healing", UNOPPOSED, 5, 3, first="damage Target 9", then=next_round(), later={"Target.hp": 194}),
    Case("blessing-of-love", f"{ALONE} extra.die=10", 2, sees={"Mage.bases.charisma": 8, "Mage.bases.seduction": 8}),
    Case(
        "cadfans-grasp",
        f"{UNOPPOSED} extra.die=6",
        4,
        sees=bears("heated-weapon", 6),
        then="attack Target Mage dagger attack=16 defense=15 location=2 damage.die=1,3,4 chance=50",
        later={"Mage.hp": 92, "Mage.effect_ids": {"fire"}},
    ),
    Case("cadfans-grasp", f"{UNOPPOSED} dropped", 4, sees={"log": "dagger is dropped"}),
    Case("cadfans-grasp", f"{UNOPPOSED} held extra.die={dice(2)}", 4, sees=hurt(4)),
    Case(
        "friend-to-wild-kind",
        f"{ALONE} extra.die=6",
        1,
        sees={"Mage.bases.riding": 8, "Mage.effects.0.rounds": 6 * HOUR},
    ),
    Case("friend-to-wild-kind", "Target calming attack=16", 1, sees=hurt(0, "calmed")),
    Case("friend-to-wild-kind", "Target calming attack=15", 1, sees=hurt(0)),
    Case("glamour", f"{ALONE} extra.die=2", 5, sees={"Mage.bases.leadership": 8} | bears("glamour", 2 * HOUR, "Mage")),
    Case(
        "healing-rest", UNOPPOSED, 16, 0, bears("healing-rest", 24 * HOUR), "damage Target 90", "wait hours=24", hurt(0)
    ),
    Case("luck-of-the-father", ALONE, 16, sees={"Mage.stats.luck": 5 + 18} | bears("luck-of-the-father", HOUR, "Mage")),
    Case(
        "magic-healing", f"{UNOPPOSED} extra.die=10", 5, first="damage Target 9", then="next", later={"Target.hp": 194}
    ),
    Case(
        "primal-reservoir",
        f"{WINS} extra.die=6,6",
        6,
        sees={"Target.stats.int": 3} | bears("primal-reservoir", 12),
        then="attack Target Mage dagger attack=16 defense=15 location=2 damage.die=1",
        later={"Mage.hp": 97},
    ),
]

DARK = "light dark"
BURNING = "effect Target fire"
SINKS = {"Target.effects.1": {"id": "suffocation", "rounds": 1}}
ZONES = [
    Case("aine-verseos", UNOPPOSED, 1, 2, {"Target.bases.awareness": 5, "Mage.bases.awareness": 1}, DARK),
    Case(
        "air-pocket",
        f"{UNOPPOSED} extra.die=10,10",
        3,
        0,
        hurt(0, "air-pocket") | lasts(20),
        "effect Target suffocation",
    ),
    Case("control-water", UNOPPOSED, 5, 2, {"Target.stats.spd": 2}),
    Case("curse-of-sedna", WINS, 5, 2, then="next check=20\nnext", later=SINKS),
    Case("curse-of-sedna", WINS, 5, 2, then="next check=21\nnext", later=hurt(0, "whirlpool")),
    Case(
        "dervish",
        f"{TORSO} damage.die=2",
        22,
        6,
        hurt(2) | {"log": "pushed back 6 m"},
        then=f"{shoot(20)}\n{next_round()}",
        later={"Mage.hp": 100},
    ),
    Case("dormyns-fog", UNOPPOSED, 3, 2, {"Target.bases.awareness": 2}),
    Case("downpour", UNOPPOSED, 2, 2, hurt(0), BURNING),
    Case(
        "elgans-theory", f"{UNOPPOSED} extra.die=9,9", 10, 0, lasts(18), "", "shake Target magnetized check=19", hurt(0)
    ),
    Case("flaming-vortex", f"{TORSO} damage.die={dice(5)} chance=50", 15, 4, hurt(10, "fire")),
    Case("freshen-air", ALONE, 2, 2),
    Case("freyas-bravery", UNOPPOSED, 16, sees={"Target.hp": 225} | lasts(20)),
    Case("holy-light", f"{ALONE} extra.die=9,9,9", 1, sees={"Mage.bases.awareness": 3} | lasts(27), first=DARK),
    Case(
        "ice-slick",
        f"{ALONE} extra.die=9,9",
        2,
        0,
        lasts(18),
        "",
        "enter Target ice-slick defense=19",
        hurt(0, "prone"),
    ),
    Case("lightning-storm", f"{WINS} damage.die={dice(8)} chance=35,75", 25, 6, hurt(16, "fire")),
    Case("lightning-storm", f"{UNOPPOSED} chance=36", 25, 6, hurt(0)),
    Case(
        "magic-trap",
        f"{UNOPPOSED} sta=1",
        1,
        sees=hurt(0),
        then=next_round(f"defense=19 location=2 damage.die={dice(3)}") + f"\n{next_round()}",
        later=hurt(6) | {"Mage.castings": []},
    ),
    Case(
        "melgars-fire", f"{TORSO} damage.die={dice(4)} chance=75,75 extra.die=6,6", 25, sees=hurt(8, "fire") | lasts(12)
    ),
    Case(
        "merigolds-hailstorm",
        f"{TORSO} damage.die={dice(2)}",
        15,
        4,
        hurt(4),
        then=next_round("defense=19 location=2 damage=5"),
        later=hurt(9),
    ),
    # Fire's 5 to each location becomes 6, or 4.
    Case("raise-flame", UNOPPOSED, 3, 2, first=BURNING, then=next_round(), later={"Target.hp": 200 - 36}),
    Case("raise-flame", f"{UNOPPOSED} cooler", 3, 2, first=BURNING, then=next_round(), later={"Target.hp": 200 - 24}),
    Case(
        "sigil-of-the-hidden", UNOPPOSED, 1, 0, {"Target.bases.stealth": 10}, "", "shake Target sigil cut=10", hurt(0)
    ),
    Case("song-of-the-sky", f"{UNOPPOSED} rain", 10, 5, hurt(0), BURNING),
    Case("song-of-the-sky", f"{UNOPPOSED} wind", 10, 5, hurt(0, "high-wind")),
    Case(
        "song-of-the-sky",
        f"{UNOPPOSED} lightning chance=36",
        10,
        5,
        then=next_round(f"chance=35,76 defense=19 damage.die={dice(8)}"),
        later=hurt(16),
    ),
    Case(
        "stammelfords-earthquake",
        f"{WINS} extra.die=10",
        12,
        sees={"Target.stats.ref": 3, "Target.stats.spd": 2} | lasts(10),
        then="next check=20",
        later=SINKS,
    ),
    Case("static-storm", f"{UNOPPOSED} extra.die=6,6", 5, sees=lasts(12), then="next", later={"Target.hp": 198}),
    Case(
        "uriens-shelter",
        f"{UNOPPOSED} extra.die=6",
        3,
        0,
        hurt(0, "uriens-shelter") | lasts(6 * HOUR),
        "effect Target high-wind",
    ),
    Case(
        "white-flame",
        WINS,
        16,
        0,
        {"Target.bases.awareness": 5, "Target.stats.spd": 5} | lasts(HOUR),
        f"{DARK}\neffect Target freeze",
    ),
    Case("yrden", f"{UNOPPOSED} sta=3", 3, sees={"Target.stats.ref": 3} | lasts(5)),
]

SHIELDS = [
    Case(
        "active-shield",
        f"{ALONE} sta=3",
        3,
        3,
        then=f"{next_round()}\nhit Mage 31 torso",
        later={"Mage.hp": 99, "Mage.castings": []},
    ),
    Case("demetias-crest-surge", ALONE, 12, 4, then=f"{shoot(60)}\n{next_round()}", later={"Mage.hp": 100}),
    Case("gwynt-troelli", ALONE, 12, 4, then=f"{shoot(20)}\n{next_round()}", later={"Mage.hp": 100}),
    Case("gwynt-troelli", ALONE, 12, 4, then=f"{shoot(21)}\n{next_round()}", later={"Mage.hp": 90}),
    Case("quen", f"{ALONE} sta=3", 3, sees=bears("quen", 10, "Mage"), then="hit Mage 16 torso", later={"Mage.hp": 99}),
    Case("rhwystr-graig", ALONE, 15, sees=lasts(None) | {"log": "stone-wall"}),
]

SUMMON_FORM_OR_CONTROL = [
    Case("afans-mirror", f"{ALONE} extra.die=10", 3, 2, {"Mage.effect_ids": {"afans-mirror"}}),
    Case("boiling-blood", "Target attack=16 extra.die=10", 3, sees=lasts(10)),
    Case("boiling-blood", "Target attack=15", 3, sees={"Mage.castings": []}),
    Case("mental-command", WINS, 25, sees={"Target.side": "party"}, then="drop Mage", later={"Target.side": "foe"}),
    Case("polymorphism", f"bird {ALONE}", 22, sees=lasts(None)),
    Case("puppet", f"{WINS} sta=3", 3, sees={"Target.side": "party"} | lasts(3)),
    Case("shape-nature", f"{ALONE} extra.die=10", 12, sees={"Golem 1.side": "party"} | lasts(10)),
]

COUNTERS = [
    Case("dispel", "Target attack=19", 2, sees=hurt(0), first="cast Target glamour attack=18"),
    Case(
        "holy-fortification",
        "attack=9 defense=18",
        5,
        0,
        {"Mage.effects": []},
        "cast Target rhewi Mage attack=18 defense=9",
    ),
    Case("waters-of-clearance", WINS, 1, sees=hurt(0), first="effect Target intoxication"),
]

NOTES = [
    Case("codi-bywyd", ALONE, 2),
    Case("diagnostic-spell", UNOPPOSED, 3),
    Case("divine-portal", ALONE, 12),
    Case("divine-wisdom", ALONE, 10, 5),
    Case("luthiens-quill", ALONE, 2),
    Case("magic-compass", ALONE, 3),
    Case("natures-gift", f"{ALONE} sta=9", 9),
    Case("natures-sight", ALONE, 2, 1),
    Case("part-water", ALONE, 25, 6),
    Case("puro-dwr", ALONE, 2),
    Case("standing-portal", ALONE, 22, 6),
    Case("summon-staff", ALONE, 2),
    Case("telekinesis", ALONE, 3, 2),
    Case("telepathy", UNOPPOSED, 2, 1),
    Case("teleportation", "attack=15", 10, sees={"log": "15 v DC 15, fails"}),
    Case("threads-of-life", ALONE, 4, 2),
    Case("transmutation", ALONE, 25),
    Case("vaults-of-knowledge", ALONE, 3),
]

CASES = DAMAGE + SAVE_OR_EFFECT + BUFF_OR_HEAL + ZONES + SHIELDS + SUMMON_FORM_OR_CONTROL + COUNTERS + NOTES

# The defenses of each casting that has any. Ice Slick is also met with Athletics, as one who crosses it does.
DEFENSES = {
    ("dodge",): """alzurs-thunder bronwyns-gust aard aard-sweep rhewi seirff-haul talfryns-prison tanio-ilchar dervish
        curse-of-sedna flaming-vortex lightning-storm merigolds-hailstorm stammelfords-earthquake""",
    ("dodge", "block"): """aenye carys-hail cenlly-graig earthen-spike fire-stream igni mirror-effect tryferi-gaeaf
        wave-of-fire waves-of-the-naglfar blinding-dust koraths-breath magic-trap melgars-fire""",
    ("resist-magic",): """anialwch cleansing-fire axii blessing-of-death cursed-illness eilharts-technique illusion
        eternal-judgement light-of-truth magic-flare mind-manipulation suffocate web-of-lies primal-reservoir
        white-flame mental-command puppet waters-of-clearance""",
    ("reposition", "dodge"): "ice-slick",
}
