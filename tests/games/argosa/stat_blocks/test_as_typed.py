"""Stat blocks as a GM types them, or copies them from a PDF."""

import pytest

from tests.games.argosa.stat_blocks.test_reader import SCORES, block, read


def attacks(text):
    return [(each["name"], each["damage"], each.get("attacks", 1)) for each in block(text).sheet["weapons"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bite 1d8 + 2", [("bite", "1d8+2", 1)]),
        ("Bite 1d8 – 1", [("bite", "1d8-1", 1)]),
        ("Bite 1d8 +2 and Claw 1d6+ 1", [("bite", "1d8+2", 1), ("claw", "1d6+1", 1)]),
        ("Bite d8", [("bite", "1d8", 1)]),
        ("Bite (1d8+1)", [("bite", "1d8+1", 1)]),
        ("Claws x2 1d6", [("claws", "1d6", 2)]),
        ("Claws (×2) 1d6", [("claws", "1d6", 2)]),
        ("Bite 1d8 and 2 Claws 1d6", [("bite", "1d8", 1), ("claws", "1d6", 2)]),
        ("Bite 1d8; Claws (2) 1d6", [("bite", "1d8", 1), ("claws", "1d6", 2)]),
        ("Bite 1d8 and\n\n47\n\nClaws (2) 1d6", [("bite", "1d8", 1), ("claws", "1d6", 2)]),
        ("Huge Rusty Two Handed Axe 2d6", [("huge rusty two handed axe", "2d6", 1)]),
        ("Bite 1d8 + 2 Str loss", [("bite", "1d8", 1)]),
        ("Touch 1d10 Str loss", [("touch", "0", 1)]),
        ("Touch 1d4+1 Str loss", [("touch", "0", 1)]),
        ("Lullaby 1d6 hours of sleep", [("lullaby", "0", 1)]),
        ("Bite 1d8 + Poison: 1d4 Str loss, Sleep 1d6 hours", [("bite", "1d8", 1)]),
    ],
)
def test_attacks(text, expected):
    assert attacks(text) == expected


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Bow 1d6 or Claw 1d4 and Bite 1d8", "claw and bite, or bow"),
        ("Claw 1d4 and Bite 1d8 or Bow 1d6", "claw and bite, or bow"),
        ("Claw 1d4, Horn 1d6 and Bite 1d8", "claw and horn and bite"),
        ("Sword 1d8, Bow 1d6", "sword, or bow"),
    ],
)
def test_the_report_says_which_attacks_share_an_action(text, action):
    assert f"in one action: {action}" in block(text).remarks


def test_the_nat_field():
    assert block(nat="18–19 Prone").sheet["weapons"][0]["nat19"] == [18, 19]
    assert block(nat="19 Blade Trauma (1d8 + 4)").sheet["weapons"][0]["die"] == "1d8+4"
    assert block(nat="19 Blade Trauma (d10)").sheet["weapons"][0]["die"] == "1d10"


@pytest.mark.parametrize(
    "tail",
    [
        "Off-\nTurn Attacks. Un-\ndead. Magic Resis\u00ad\ntance 50%. Re\u00ad\ngen (1d6). Reac 2-12 Hostile.",
        "Off Turn Attacks.\n\n48\n\nUndead Magic Resistance: 50%. Regen 1d6. Reac: 2-12 Hostile.\nIt is dark.",
        "Off Turn Attacks. Undead. Magic Resistance 50%. Regeneration (1d6). Reaction 2-12 Hostile.",
    ],
)
def test_keywords(tail):
    sheet = block(tail=tail).sheet
    assert (sheet["traits"], sheet["magic_resistance"], sheet["regen"]) == (["off-turn-attacks", "undead"], 50, "1d6")
    assert sheet["notes"] == "Reac 2-12 Hostile."


def test_a_keyword_that_only_begins_a_name_gives_no_trait():
    sheet = block(tail="Invisible 3 times a day. Demon Breath (recharge 30%) 2d6 damage.").sheet
    assert "traits" not in sheet
    assert (sheet["abilities"], sheet["notes"]) == (["mite-demon-breath"], "Invisible 3 times a day.")


def test_names_and_ranks():
    assert block(head="HALF-\nOGRE #1 AC 12 HD 2").name == "Half-Ogre"
    sheet = block(head="ORC CHIEF (Boss Monster) #1 AC 12 HD 2").sheet
    assert (sheet["name"], sheet["rank"]) == ("Orc Chief", "boss")


def test_what_follows_the_ac_is_kept():
    assert block(head="MITE #1 AC 12 or 15 with shield HD 2").sheet["notes"] == "AC: or 15 with shield."


@pytest.mark.parametrize("hd", ["3d8", "1/2", "½"])
def test_hit_dice_of_another_game_are_quoted(hd):
    (only,) = read(f"MITE #1 AC 12 HD {hd} Bite 1d6 {SCORES}")
    assert only.problem == f'its HD is "{hd}". Write it as 3, 4+2 or 1d4 hp.'
