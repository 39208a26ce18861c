"""Every item and kind of ammunition, with numbers from the rules. `test_every_item.py` sets the stage.

Geralt is a witcher with every stat at 5, a sword and a bow. Foe is bare. Each has 200 HP.
"""

from typing import NamedTuple

HIT = "attack=16 defense=15"
STRIKE = f"attack Geralt Foe sword {HIT} location=2"
KILL = f"create Rat side=foe hp=1\nattack Geralt Rat sword {HIT} location=2 damage=5"
A_ROUND = "start\nnext\nnext"
# A blast on a bare person is tripled on the head, whole on the torso and halved on each of four limbs.
ALL_OVER = 3 + 1 + 4 * 0.5


class Case(NamedTuple):
    """Lines to play, what the JSON then holds, and words that the log of those lines has."""

    lines: str
    expected: dict
    said: str = ""


class Potion(NamedTuple):
    toxicity: int
    rounds: int | None
    case: Case
    transmuted: Case | None = None


def decoction(case, transmuted):
    return Potion(75, 600, case, transmuted)


POTIONS = {
    "black-blood": Potion(
        25,
        20,
        Case(
            f"attack Foe Geralt {HIT} location=2 damage=1 react=yes\nstart\nnext\nshake Foe tainted-blood check=20",
            {"Foe.hp": 197, "Foe.effects": {"tainted-blood"}},
            "pushed back 2 m",
        ),
    ),
    "blizzard": Potion(75, 10, Case(KILL, {"Geralt.stats.ref": 9})),
    "cat": Potion(
        25,
        2400,
        Case(
            "light dark\neffect Geralt transfixed",
            {"Geralt.bases.awareness": 5, "Foe.bases.awareness": 1, "Geralt.effects": {"cat"}},
        ),
    ),
    "full-moon": Potion(75, 600, Case("", {"Geralt.hp": 230})),
    "golden-oriole": Potion(50, 600, Case("effect Geralt poison", {"Geralt.effects": {"golden-oriole"}})),
    "killer-whale": Potion(25, 600, Case("wait minutes=30", {"Geralt.toxicity": 0})),
    "maribor-forest": Potion(
        50,
        15,
        Case("rule adrenaline=on\nattack Geralt Foe sword attack=22 defense=15", {"Geralt.adrenaline": 2}),
    ),
    "petris-filter": Potion(
        75, 15, Case("", {f"Geralt.bases.{id}": 7 for id in ("spell-casting", "hex-weaving", "ritual-crafting")})
    ),
    "swallow": Potion(50, 20, Case("damage Geralt 10\nstart", {"Geralt.hp": 193})),
    "tawny-owl": Potion(50, 20, Case("damage Geralt 20 sta\ndo Geralt recover", {"Geralt.sta": 5 + 5 + 2})),
    "thunderbolt": Potion(75, 15, Case(f"{STRIKE} damage.die=1,1", {"Foe.hp": 200 - (2 + 4 + 3)})),
    "white-honey": Potion(
        0,
        None,
        Case("drink Geralt cat\ndrink Geralt white-honey", {"Geralt.toxicity": 0, "Geralt.effects": set()}),
    ),
    "arachas-decoction": decoction(
        Case(
            "drink Geralt white-honey\nset Geralt load=21\ndrink Geralt arachas-decoction",
            {"Geralt.sp.head": 4, "Geralt.sp.torso": 4},
        ),
        Case("", {"Geralt.effects": {"arachas-decoction", "arachas-mutation"}}),
    ),
    "fiend-decoction": decoction(
        Case("", {"Geralt.stats.enc": 100}),
        Case("", {f"Geralt.bases.{id}": 9 for id in ("charisma", "persuasion", "seduction")}),
    ),
    "grave-hag-decoction": decoction(
        Case(f"{KILL}\n{KILL.replace('Rat', 'Bat')}\ndamage Geralt 10\nstart", {"Geralt.hp": 194}),
        Case(f"damage Geralt 20 sta\n{KILL}", {"Geralt.sta": 15}),
    ),
    "griffin-decoction": decoction(
        Case("hit Geralt 5 torso\nhit Geralt 6 torso\nhit Geralt 8 torso", {"Geralt.sp.head": 4, "Geralt.hp": 183}),
        Case("", {"Geralt.bases.awareness": 9}),
    ),
    "katakan-decoction": decoction(
        Case("attack Geralt Foe sword attack=22 defense=15 crit.die=4,5", {}, "Simple critical on Foe's head"),
        Case(f"damage Geralt 10\n{STRIKE} damage=5", {"Geralt.hp": 193}),
    ),
    "nekker-decoction": decoction(
        Case("", {"Geralt.bases.riding": 8, "Geralt.bases.athletics": 8}), Case("", {"Geralt.stats.leap": 3 + 3})
    ),
    "noon-wraith-decoction": decoction(
        Case(
            "effect Geralt stun\neffect Geralt blinded\neffect Geralt prone",
            {"Geralt.effects": {"noon-wraith-decoction"}},
        ),
        Case("light bright", {"Geralt.bases.awareness": 5}),
    ),
    "troll-decoction": decoction(
        Case("damage Geralt 10\nstart", {"Geralt.hp": 195}),
        Case(f"{STRIKE} damage.die=1,1,6", {"Foe.hp": 200 - (2 + 4 + 6)}),
    ),
    "werewolf-decoction": decoction(
        Case("wait minutes=29", {"Geralt.toxicity": 75}),
        Case("", {"Geralt.effects": {"werewolf-decoction", "werewolf-mutation"}}),
    ),
    "wyvern-decoction": decoction(
        Case(f"{STRIKE} damage.die=1,1\n{STRIKE} damage.die=1,1", {"Foe.hp": 200 - 6 - 7}),
        Case("", {"Geralt.stats.spd": 10}),
    ),
}

DOSES = {
    "clotting-powder": Case(
        f"effect Foe bleed\ndose Geralt clotting-powder Foe extra.die=1,1\n{A_ROUND}\nnext\nnext\nnext",
        {"Foe.hp": 198, "Foe.effects": {"bleed"}},
        "2d10",
    ),
    "numbing-herbs": Case(
        "set Foe ref=10 hp=1\nwound Foe cracked-ribs\ndose Geralt numbing-herbs Foe",
        {"Foe.stats.ref": 5 + 2, "Foe.stats.body": 5},
        "2d10",
    ),
    "smelling-salts": Case(
        "hit Foe 30 torso nonlethal\ndose Geralt smelling-salts Foe", {"Foe.state": "up", "Foe.effects": set()}
    ),
    "base-powder": Case("stock Geralt base-powder 2\ndose Geralt base-powder", {"Geralt.stock.base-powder": 1}, "acid"),
    "black-venom": Case(
        "dose Geralt black-venom Foe\nstart\nnext\nshake Foe black-venom check=16",
        {"Foe.hp": 197, "Foe.effects": {"black-venom"}},
        "DC 16",
    ),
    "chloroform": Case("dose Geralt chloroform Foe stun=3", {"Foe.effects": {"stun"}}),
}


class Device(NamedTuple):
    """`answers` go with the blast, and `case` follows it."""

    area: str
    dice: str
    answers: str
    case: Case


def burst(area, dice, chance, effect):
    """A roll of 10 strikes every location, and the effect comes on a d100 of just its chance."""
    answers = "damage=10" + (f" chance={chance}" if chance < 100 else "")
    said = f"({chance}%)" if chance < 100 else ""
    return Device(area, dice, answers, Case("", {"Foe.hp": 200 - 10 * ALL_OVER, "Foe.effects": {effect}}, said))


def gives(area, effect):
    return Device(area, "", "", Case("", {"Foe.effects": {effect}}))


FROZEN = Device("radius 4", "", "", Case("hit Foe 1 torso extra=12", {"Foe.hp": 187, "Foe.effects": set()}, "8 rounds"))

DEVICES = {
    "dancing-star": burst("radius 4", "5d6", 100, "fire"),
    "grapeshot": burst("radius 4", "7d6", 25, "fire"),
    "samum": Device("radius 4", "", "stun=3", Case("", {"Foe.effects": {"blinded", "stun"}}, "6 rounds")),
    "northern-wind": FROZEN,
    "moon-dust": Device("radius 8", "", "", Case("effect Foe invisible", {"Foe.effects": {"moon-dust"}}, "20 rounds")),
    "dimeritium": Device("radius 8", "", "", Case("", {"Foe.effects": {"dimeritium"}}, "20 rounds")),
    "devils-puffball": Device("radius 4", "", "", Case("start\nnext", {"Foe.hp": 194})),
    "dragons-dream": Device("radius 8", "", "", Case("hit Foe 1 torso fire", {}, "(3 rounds)")),
    "burning-gas": burst("radius 8", "5d6", 75, "fire"),
    "acid-solution": Device("cone 2", "2d6", "damage=10 location=2", Case("", {"Foe.hp": 190})),
    "zerrikanian-fire": gives("cone 2", "fire"),
    "talgars-tears": gives("cone 2", "freeze"),
    "biter": burst("radius 4", "7d6", 100, "bleed"),
    "clawer": burst("radius 4", "5d6", 80, "bleed"),
    "conflagration": burst("radius 4", "5d6", 75, "fire"),
    "talgar-winter": FROZEN,
    "fury": Device("radius 8", "", "", Case("shake Foe maddened check=19", {"Foe.effects": set()}, "DC 18")),
    "marker": Device("radius 8", "", "", Case("wait hours=23", {"Foe.bases.stealth": 0}, "1 day")),
    "grappling-trap": gives("", "grappled"),
    "tripping-trap": gives("", "prone"),
    "blinding-trap": gives("", "blinded"),
    "stunning-trap": gives("", "stun"),
    "bleeding-trap": gives("", "bleed"),
    "disarming-trap": Device("", "", "", Case("", {}, "dagger is dropped")),
}


def shot(kind, answers="location=2 damage=10", rolls=HIT):
    return f"attack Geralt Foe bow ammo={kind} {rolls} {answers}"


MAIL = "set Foe armor='Mail 4 body piercing'"

AMMUNITION = {
    "standard": Case(f"{MAIL}\n{shot('standard')}", {"Foe.hp": 197, "Foe.effects": set()}),
    "broadhead": Case(shot("broadhead"), {"Foe.hp": 190, "Foe.effects": {"bleed"}}),
    "blunt": Case(shot("blunt"), {"Foe.hp": 200, "Foe.sta": 15}),
    "bodkin": Case(f"{MAIL}\n{shot('bodkin')}", {"Foe.hp": 194}),
    "elven-burrower": Case(
        f"{shot('elven-burrower')}\nshake Foe lodged-burrower check=17", {"Foe.effects": {"bleed"}}, "DC 16"
    ),
    "dwarven-impact": Case(f"{MAIL}\n{shot('dwarven-impact')} extra=2", {"Foe.hp": 194, "Foe.sp.torso": 4 - 1 - 2}),
    "explosive": Case(shot("explosive", "damage.die=1,2,3,4"), {"Foe.hp": 200 - 10 * ALL_OVER}, "within 2 m"),
    "split": Case(
        shot("split", "location=2,2 damage=10,10", "attack=17 defense=15")
        + "\n"
        + shot("split", "location=2,2,2 damage=10,10,10", "attack=21 defense=15"),
        {"Foe.hp": 200 - 20 - 30},
    ),
    "tracking": Case(shot("tracking"), {"Foe.hp": 190, "Foe.effects": {"lodged-tracker"}}),
}
