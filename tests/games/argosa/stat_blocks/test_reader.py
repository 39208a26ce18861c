"""Stat blocks in the game's form. The monsters are our own."""

import textwrap

import pytest

from tracker.errors import Refusal
from tracker.games.argosa.stat_blocks.reader import read_blocks
from tracker.storage.library.shipped import layered_content

SCORES = "S17 D12 C14 I- P11 W9 Ch- L7"
LURKER = (
    "PEAT LURKER #1d6+1 AC 14 (bark, mud) HD 4+2 Claws (2) 1d6+1 and Bite 1d10 + Poison: 1d4 Str loss, Luck (Con) save "
    f"for half Nat 19-20 Blade Trauma (1d8+4) {SCORES}. Swim Fast. Regen (1d4, fire). Hates the king's bells. "
    "Reac 2-7 Hostile 8-12 Sulky."
)
MARKED_UP = (
    "> **PEAT LURKER** \\#1d6+1 **AC** 14 (bark, mud) **HD** 4+2 **Claws (2)** 1d6+1 **and Bite** 1d10 **+** "
    "Poison: 1d4 Str loss, *Luck* (Con) save for half **Nat 19-20** *[[9.1. Wounds#AC 3|Blade Trauma]]* "
    "(1d8+4) **S**17 **D**12 **C**14 **I**- **P**11 **W**9 **Ch**- **L**7. **Swim** Fast. "
    "**Regen** (1d4, [fire](fire.md)). Hates the king's bells. **Reac** 2-7 Hostile 8-12 Sulky."
)


def read(text):
    return list(read_blocks(text, layered_content("argosa")))


def block(attacks="Bite 1d6", nat="19 Knocked Prone", tail="", head="MITE #1 AC 12 HD 2", scores=SCORES):
    (only,) = read(f"{head} {attacks} Nat {nat} {scores} {tail}")
    assert only.problem == ""
    return only


def test_a_clean_line():
    nat19 = {"nat19": [19, 20], "table": "blade", "die": "1d8+4", "type": "slashing", "natural": True, "together": True}
    poison = {"nature": "poison", "save": "con", "half": True, "loss": {"of": ["str"], "dice": "1d4"}}
    assert read(LURKER)[0].sheet == {
        **{"name": "Peat Lurker", "side": "foe", "appearing": "1d6+1", "ac": 14, "hd": "4+2", "luck": 7},
        **{"str": 17, "dex": 12, "con": 14, "int": "none", "perc": 11, "will": 9, "cha": "none"},
        **{"move": "swim Fast", "regen": "1d4", "regen_stopped_by": ["fire"]},
        "weapons": [
            {"name": "claws", "damage": "1d6+1", "attacks": 2, **nat19},
            {"name": "bite", "damage": "1d10", "results": [poison], **nat19},
        ],
        "notes": "Hates the king's bells.\nAC: bark, mud.\nReac 2-7 Hostile 8-12 Sulky.",
    }


@pytest.mark.parametrize(
    "text",
    [
        MARKED_UP,
        LURKER.replace("-", "–").replace("'", "’"),
        LURKER.replace("I-", "I—").replace("19-20", "19 − 20").replace(" ", "\u00a0"),
        LURKER.replace("Poison", "Poi-\nson").replace("19-20", "19-\r\n20").replace("fire", "ﬁre"),
        LURKER.replace("PEAT LURKER ", "## Peat Lurker\n\n"),
        LURKER.replace(" AC", "\nAC").replace(" Nat", "\n\nNat").replace(" Reac", "\n\nReac"),
        f"THE MOOR\n{LURKER}\nVeterans have HD 2, and AC 15 or 16.",
        f"It rains. {LURKER}\n\nThey sleep by day.",
        *(textwrap.fill(LURKER, width) for width in (8, 31, 72)),
    ],
)
def test_it_reads_the_same_however_it_was_copied(text):
    assert [each.sheet for each in read(text)] == [read(LURKER)[0].sheet]


@pytest.mark.parametrize(
    ("head", "fields"),
    [
        ("WILL O' THE MIRE #1 or 2d6 (nest) AC 9 HD 1", {"name": "Will o' the Mire", "appearing": "1 or 2d6 (nest)"}),
        ("K'TAL (BOSS) #1 AC 9 HD 12+3", {"name": "K'Tal", "rank": "boss", "hd": "12+3"}),
        ("GIANT'S HOUND (HEAVY) AC 9 HD 3 (20 hp)", {"name": "Giant's Hound", "rank": "heavy", "hd": "3", "hp": 20}),
        ("GNAT #5d4 AC 9 HD 1d6 hp", {"hd": "0", "hp": 3}),
        ("GNAT #5d4 AC 9 HD 1 hp", {"hd": "0", "hp": 1}),
    ],
)
def test_names_numbers_and_hit_dice(head, fields):
    assert fields.items() <= block(head=head).sheet.items()


def test_three_values_make_three_monsters():
    text = (
        "MUD #1 AC 9 HD 2/4/6 Slap 1d4/1d6/1d8+1 Nat 19 Blunt Trauma 1d10/1d12/1d8+4 S9/10/11 D9 C9 I9 P9 W9 Ch9 L4/5/6"
    )
    sheets = [each.sheet for each in read(f"{text} Spells (2/4/6) Hellblast.")]
    figures = [(each["name"], each["hd"], each["str"], each["luck"], each["weapons"][0]["die"]) for each in sheets]
    assert figures == [
        ("Lesser Mud", "2", 9, 4, "1d10"),
        ("Mud", "4", 10, 5, "1d12"),
        ("Greater Mud", "6", 11, 6, "1d8+4"),
    ]
    assert sheets[2]["abilities"] == ["spells 2"]


@pytest.mark.parametrize(
    ("attacks", "weapons"),
    [
        ('"Bite" 1d3', [("bite", "1d3", False)]),
        ("Club/Fang/etc 1d6+1", [("club/fang/etc", "1d6+1", False)]),
        ("Special", [("special", "0", False)]),
        ("Talons (2) 1d6 or Stare Special", [("talons", "1d6", False), ("stare", "0", False)]),
        ("Bite 1d8 + Prone and Burning", [("bite", "1d8", False)]),
        ("Bite 1d8 and 1d4 Str loss", [("bite", "1d8", False)]),
        ("Tar Spray Close range 2d4+2", [("tar spray", "2d4+2", False)]),
        ("Maul 2d6 and Lash Far Range, drags for 3d6 and more", [("maul", "2d6", True), ("lash", "0", True)]),
        ("Bite 1d4 and Barb Poison: Luck save or Madness", [("bite", "1d4", True), ("barb", "0", True)]),
        ("Bite 1d4 + Poison and 1d6 Quills 1d2", [("bite", "1d4", True), ("quills", "1d2", True)]),
    ],
)
def test_attacks(attacks, weapons):
    read_weapons = block(attacks).sheet["weapons"]
    assert [(each["name"], each["damage"], "together" in each) for each in read_weapons] == weapons


@pytest.mark.parametrize(
    ("rider", "results"),
    [
        ("+ 1d2 Str loss", [{"loss": {"of": ["str"], "dice": "1d2"}}]),
        ("Poison (Luck (Con) save or die)", [{"nature": "poison", "save": "con", "fate": "dead"}]),
        ("+ Poison", [{"nature": "poison", "note": "pick the poison"}]),
        ("+ 2d4 cold damage (Luck) Con save halves", [{"save": "con", "half": True, "damage": "2d4", "type": "cold"}]),
        ("+ Luck (Str/Dex) save or Grabbed", [{"save": "str", "other_save": "dex", "effect": "grabbed"}]),
        ("+ Paralysed for 1d4 hrs, Luck save negates", [{"save": "plain", "effect": "helpless", "hours": "1d4"}]),
        ("+ Drain 1 level", [{"drains_level": True}]),
        # Words that are not all understood are only told.
        ("+ Luck (Con) save or die in 1d3 days", [{"save": "con", "note": "die in 1d3 days"}]),
        ("+ Stunned unless it whistles", [{"note": "Stunned unless it whistles"}]),
    ],
)
def test_what_a_hit_brings(rider, results):
    (weapon,) = block(f"Bite 1d8 {rider}").sheet["weapons"]
    assert (weapon["damage"], weapon["results"]) == ("1d8", results)


@pytest.mark.parametrize(
    ("nat", "fields"),
    [
        ("18-20 Blade Trauma (1d4+8) + Crit", {"nat19": [18, 19, 20], "crit": 18, "die": "1d4+8"}),
        ("19 Blade Trauma (1d10+2) or Disarm", {"table": "blade", "instead": ["disarm"]}),
        ("19 Blunt Trauma (as weapon).", {"table": "blunt"}),
        ("19 Fury! Bonus Bite attack,", {"follow_up": "attack"}),
        ("19 Hex: lose 1d3 Luck", {"nat19_results": [{"luck": "1d3"}]}),
        ("19 Special", {"nat19_results": [{"effect": "dazed"}]}),
        ("19 Tail torn off (Luck save resists", {"nat19_results": [{"note": "Tail torn off (Luck save resists"}]}),
    ],
)
def test_the_nat_field(nat, fields):
    (weapon,) = block(nat=nat, tail="On a Nat 19 the target is Dazed.").sheet["weapons"]
    assert fields.items() <= weapon.items()


@pytest.mark.parametrize(
    ("tail", "fields"),
    [
        (", Fly/Swim Norm. Burrow Very Far", {"move": "fly or swim, burrow Very Far"}),
        (
            "Move Slow. Incorporeal Undead. Off Turn Attacks.",
            {"traits": ["slow", "incorporeal", "undead", "off-turn-attacks"]},
        ),
        ("Immobile Boss Traits. 35% Magic Resistance", {"move": "immobile", "rank": "boss", "magic_resistance": 35}),
        (
            "Immune to cold and non magical weapons (exc cold iron).",
            {"immune": ["cold"], "traits": ["immune-to-plain-weapons"]},
        ),
        ("Half damage from acid and double damage from fire.", {"resists": ["acid"], "susceptible": ["fire"]}),
        ("Regen (all damage, silver, fire)", {"regen": "all", "regen_stopped_by": ["silver", "fire"]}),
        ("Foes of 3 HD or less must make a Will check or flee for 2d6 rounds.", {"fear": 3}),
        ("Spells (3, Int 17) Hellblast, Dark Slumber", {"spell_int": 17, "spells": ["hellblast", "dark-slumber"]}),
    ],
)
def test_keywords(tail, fields):
    sheet = block(tail=tail).sheet
    assert fields.items() <= sheet.items()
    assert "notes" not in sheet


def test_a_keyword_of_a_variant_or_a_condition_stays_a_note():
    tail = "Elders gain Spells (2) Hellblast. If hurt gains Off Turn Attacks. Immune to flattery. Its egg has AC 10."
    sheet = block(tail=tail).sheet
    assert sheet["notes"] == tail
    assert {"abilities", "traits", "immune"}.isdisjoint(sheet)


@pytest.mark.parametrize(
    ("tail", "fields"),
    [
        (
            "Ice Breath (recharge 30%) Far range, 4d6 damage",
            {"recharge": 30, "results": [{"damage": "4d6", "type": "cold"}]},
        ),
        ("Dash (2) Move Far.", {"uses": "2", "results": [{"note": "Move Far"}]}),
        (
            "Howl: Luck save or Stunned, recharge half hour.",
            {"uses": "1", "results": [{"save": "plain", "effect": "stunned"}]},
        ),
        (
            "Howl Close range, Prone, recharges when Wounded.",
            {"triggers": [{"at": "becomes-wounded", "results": [{"restores": "mite-howl"}]}]},
        ),
    ],
)
def test_named_abilities(tail, fields):
    mite = block(tail=tail)
    ((id, row),) = mite.definitions["abilities"].items()
    assert fields.items() <= row.items()
    assert mite.sheet["abilities"] == [id]


@pytest.mark.parametrize(
    ("cut", "problem"),
    [
        ("AC 14 (bark, mud) ", "it has no AC."),
        ("HD 4+2 ", "it has no HD."),
        ("#1d6+1 AC 14 (bark, mud) HD 4+2 ", "it has no AC and no HD."),
        ("W9 ", "it has no W among its scores."),
        (SCORES, "it has no row of scores (S D C I P W Ch L, in that order)."),
        (LURKER[LURKER.index("Claws") : LURKER.index("Nat")], "it has no attack."),
    ],
)
def test_a_broken_block_is_named_and_loses_no_other(cut, problem):
    text = "\n\n".join([LURKER.replace("PEAT", "BOG"), LURKER.replace(cut, ""), LURKER.replace("PEAT", "FOG")])
    found = [(each.line, each.name, each.problem) for each in read(text)]
    assert found == [(1, "Bog Lurker", ""), (3, "Peat Lurker", problem), (5, "Fog Lurker", "")]


def test_limits():
    with pytest.raises(Refusal, match="limit of 500 stat blocks"):
        read(f"{LURKER}\n" * 501)
    with pytest.raises(Refusal, match="limit of 2,000,000 characters"):
        read("x" * 2_000_001)
    assert "limit of 5,000 characters" in read(LURKER.replace("Hates", "very " * 1000))[0].problem
