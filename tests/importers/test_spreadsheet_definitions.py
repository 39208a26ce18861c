"""Spells, gear and professions in a spreadsheet."""

import pytest

from tests.importers.test_spreadsheets import workbook
from tests.table import Table
from tracker.importers import check_files, read_imports
from tracker.storage.library.library import Library

MIXED = """\
Kind,Name,STA,Range,Duration,Defense,Damage,Effect,Skill,SP,Covers,Toxicity,Modifiers,HP,Vigor,Weapons,Spells
Monster,Bog Witch,30,,,,,,,,,,,40,10,Reed Saber,Frost Lance
Spell,Frost Lance,5,12m,Immediate,Dodge or Block,4d6 elemental,Freeze (75%)
Weapon,Reed Saber,,,,,3d6+1 slashing,"Bleed (25%), Balanced",Swordsmanship
Armor,Reed Vest,,,,,,,,8,Torso
Potion,Heron,,,20 rounds,,,Stand on one leg for as long as you like.,,,,50%,REF +2
"""


def definitions(write, text, name="mine.csv", game="witcher"):
    plan = read_imports([write(name, text)], game)
    assert plan.is_whole, plan.lines()
    return {each.entry.title: each.entry.data for each in plan.arrivals}


def test_what_one_spreadsheet_holds_can_be_played_together(write):
    read_imports([write("bog.csv", MIXED)]).apply()
    with Table() as table:
        table.play("add Bog Witch\ncreate Ada hp=50 ref=5 armor=reed-vest")
        table.play("cast bogwitch1 frost lance Ada attack=16 defense=15 location=2 damage=18 chance=75")
        assert (table["Bog Witch 1"].side, table["Bog Witch 1"].sta) == ("foe", 30 - 5)
        assert (table["Ada"].hp, table["Ada"].effect_ids) == (50 - (18 - 8), {"freeze"})

        table.play("drink Ada heron")
        assert "heron" in table["Ada"].effect_ids


def test_importing_it_again_changes_nothing(write):
    read_imports([write("bog.csv", MIXED)]).apply()
    assert {each.standing for each in read_imports([write("bog.csv", MIXED)]).arrivals} == {"same"}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Cost\nSign,X,Variable", {"sign": True}),
        ("STA\nInvocations,X,3 STA", {"invocation": True, "sta": 3}),
        ("Stamina\nHexes,X,4", {"hex": True, "sta": 4, "defenses": ["resist-magic"]}),
        ("DC\nritual,X,15", {"ritual": True, "casting_dc": 15}),
        ("Defence\nspell,X,Dodge/Block", {"defenses": ["dodge", "block"]}),
        ("Defense\nspell,X,WILL x3", {"must_beat": "{3*will}"}),
        ("Damage\nspell,X,1d6/STA fire", {"damage": "1d6", "damage_per_sta": True, "type": "fire"}),
        ("Duration\nspell,X,Active (2 STA)", {"lasting": {"upkeep": "2"}}),
        ("Duration\nspell,X,Until dawn", {"left": "Its duration: Until dawn"}),
        ("Whole turn\nspell,X,yes", {"whole_turn": True}),
        ("Type,WA,Rel\nweapon,X,S/P,+1,10", {"types": ["slashing", "piercing"], "accuracy": 1, "reliability": 10}),
        ("Skill\nweapon,X,Archery", {"skill": "archery", "missile": "bow"}),
        ("Effect\nweapon,X,Stun (-2)", {"text": "Stun (-2)", "stun": -2}),
        ("Effect\nweapon,X,Bleed (25%) if it is wet", {"text": "Bleed (25%) if it is wet"}),
        ("SP,Location,EV\narmour,X,8,Head and torso,1", {"covers": ["head", "body"], "sp": 8, "encumbrance": 1}),
        ("Chances\nammunition,X,poison 50%", {"chances": {"poison": 50}}),
        ("Damage,Radius\nalchemy,X,2d6,4 m", {"use": "bomb", "damage": "2d6", "radius": 4}),
        ("Heal\npotion,X,1d6", {"use": "potion", "results": [{"heal": "1d6"}]}),
        ("Defining skill,Talents\nprofession,X,Healing Hands,Fury", {"skill": "healing-hands", "talents": ["fury"]}),
    ],
)
def test_columns_as_a_gm_writes_them(write, text, fields):
    assert list(definitions(write, f"Kind,Name,{text}").values()) == [{"name": "X"} | fields]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("STA\nspell,X,lots", 'sta: expected a whole number, found "lots"'),
        ("Defense\nspell,X,Dodg", "Did you mean dodge?"),
        ("Duration\nspell,X,3", "needs a unit"),
        ("Damage\nspell,X,#N/A", "which a formula gives"),
        ("Cost,STA\nspell,X,2,3", "two columns give sta"),
        ("Range\nspel,X,3 m", "Did you mean spell?"),
        ("Range\n,X,3 m", "its Kind is empty"),
        ("SP\narmor,X,3", "needs a Covers column"),
        ("Skill\nprofession,X,River Lore", "give its stat"),
    ],
)
def test_a_row_that_makes_no_sense_is_skipped_with_the_cause(write, text, complaint):
    plan = check_files([write("mine.csv", f"Kind,Name,{text}")])
    assert (plan.arrivals, plan.is_whole) == ([], False)
    assert complaint in "\n".join(plan.lines())


def test_a_profession_brings_the_skill_and_talents_that_we_lack(write):
    found = definitions(write, 'Kind,Name,Skill,Stat,Talents\nProfession,Ferryman,River Lore,INT,"Fury, Pole Vault"')
    assert list(found) == ["skills.river-lore", "abilities.pole-vault", "professions.ferryman"]


@pytest.mark.parametrize("more", ["", ",Level,School", ",Will"])
def test_spells_with_no_kind_column_are_never_characters(write, more):
    assert list(definitions(write, f"Name,STA,Range,Duration{more}\nGlow,2,Self,1 hour")) == ["spells.glow"]


def test_columns_that_fit_several_kinds_are_refused_unless_a_title_says_which(home, write):
    plan = check_files([write("mine.csv", "Name,Damage\nReed,2d6")])
    assert not plan.arrivals and "Add a Kind column" in "\n".join(plan.lines())

    book = workbook(
        home / "a.xlsx", Foes=[["Name", "Weapons"], ["Imp", "Reed"]], Weapons=[["Name", "DMG"], ["Reed", 2]]
    )
    plan = read_imports([book])
    assert plan.is_whole and [each.entry.title for each in plan.arrivals] == ["weapons.reed", "Imp"]


@pytest.mark.parametrize("word", ["undead", "monster", "trap", ""])
def test_among_sheets_a_kind_column_is_still_the_gms_own(write, word):
    plan = read_imports([write("foes.csv", f"Name,Kind,HP\nImp,{word},9\nHag,hag,20")])
    assert plan.arrivals[0].entry.data == {"name": "Imp", "hp": 9, "side": "party"}
    assert 'column "Kind" is no field of a sheet' in "\n".join(plan.lines())


def test_a_row_that_the_gm_wrote_takes_the_place_of_ours(write):
    read_imports([write("mine.csv", "Kind,Name,Damage\nsign,Igni,2d6")]).apply()
    assert Library("witcher").definitions["spells"]["igni"]["damage"] == "2d6"


def test_argosas_rows_are_read_by_their_declaration(write):
    found = definitions(write, "Kind,Name,Damage,Hands\nweapon,Reed,1d8,two", game="argosa")
    assert found == {"weapons.reed": {"name": "Reed", "damage": "1d8", "hands": "two"}}
