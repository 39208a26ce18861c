"""Races, schools, professions, skills and abilities. The case for each row is in `test_people_rows.py`."""

import pytest

from tests.games.witcher.helpers import bonus
from tests.table import Table
from tracker.games.witcher.articles import articles
from tracker.rules.common.summary import full_sheet

SKILLS = {
    "int": "awareness business deduction education common-speech elder-speech dwarven monster-lore social-etiquette "
    "streetwise tactics teaching wilderness-survival",
    "ref": "brawling dodge melee riding sailing small-blades staff-spear swordsmanship",
    "dex": "archery athletics crossbow sleight-of-hand stealth",
    "body": "physique endurance",
    "emp": "charisma deceit fine-arts gambling grooming-and-style human-perception leadership persuasion performance "
    "seduction",
    "cra": "alchemy crafting disguise first-aid forgery pick-lock trap-crafting",
    "will": "courage hex-weaving intimidation spell-casting resist-magic resist-coercion ritual-crafting",
}


@pytest.mark.parametrize("stat", SKILLS)
def test_every_skill_goes_with_its_stat(table, stat):
    skills = SKILLS[stat].split()
    bases = table.play(f"create Hero {stat}=9 " + " ".join(f"{skill}=3" for skill in skills))["Hero"].bases
    assert [bases[skill] for skill in skills] == [12] * len(skills)


def test_a_character_is_kept_with_its_race_profession_and_talents(table):
    table.play("""
        create Hero race=witcher class=humanoid school=bear profession=mage vigor=0 talents='whirl 3, magic training 5'
        keep Hero
    """)
    assert (table["Hero"].ranks, table["Hero"].bases["magic-training"]) == ({"whirl": 3}, 10)
    with Table(name="later") as later:
        assert later.play("add Hero")["Hero"] == table["Hero"]


def test_the_class_witcher_alone_adds_nothing(table):
    assert table.play("create Hero class=witcher")["Hero"].stats["ref"] == 5


def test_a_race_can_be_taken_off_again(table):
    hero = table.play("create Hero race=witcher profession=witcher\nset Hero race=none profession=none")["Hero"]
    assert (hero.race, hero["class"], hero.stats["ref"], hero.stats["vigor"]) == (None, "humanoid", 5, 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("set Hero race=gnome", "among the races"),
        ("set Hero profession=doctr", "doctor"),
        ("set Hero whirl=-1", "whirl"),
        ("use Hero zweihand", "a way to attack"),
        ("use Hero parry-arrows", "a defense"),
        ("use Hero rally", "dc=N"),
        ("use Hero analysis Foe", "no wound"),
        ("use Hero careful-aim Foe extra", "whole turn"),
        ("attack Hero Foe zweihand", "zweihand"),
    ],
)
def test_bad_input_is_refused(pair, line, words):
    assert words in pair.refusal(line)


def test_the_sheet_and_the_focus_panel_say_who_it_is(table):
    scene = table.play("create Hero race=elf profession=man-at-arms twin-shot=3").session.scene()
    who = scene.find("hero")
    assert "Elf, Man at arms" in [fact.text for fact in scene.rules.focus(scene, who).facts]
    sheet = str(full_sheet(scene, who))
    assert all(words in sheet for words in ("Elf", "Man at arms", "Tough As Nails", "Twin Shot 3"))


def test_a_lookup_says_what_is_applied_left_and_unsure(table):
    found = {each.title: dict(each.lines) for each in articles(table.session.content) if each.kind == "ability"}
    assert "the strike zweihand" in found["Zweihand"]["applied"]
    assert "3d6" in found["Zweihand"]["left to you"]
    assert found["Zweihand"]["unsure"]
    assert "note" in found["Pounce"]["applied"]


@pytest.mark.parametrize(("sheet", "base"), [("bandit", 9), ("mage", 15), ("scoiatael-archer", 12), ("rock-troll", 10)])
def test_shipped_people_resist_coercion(pair, sheet, base):
    assert bonus(pair.play(f"add {sheet} name=It"), "argue Hero It intimidate attack=0", "defense") == base


@pytest.mark.parametrize(
    ("sheet", "hp", "dodge", "awareness"),
    [
        ("nekker-chief", 20, 12, 10),
        ("endrega-queen", 90, 17, 12),
        ("cat", 10, 10, 14),
        ("dog", 20, 9, 16),
        ("bird", 10, 9, 16),
        ("serpent", 10, 9, 12),
    ],
)
def test_the_lesser_and_greater_creatures(table, sheet, hp, dodge, awareness):
    it = table.play(f"add {sheet} name=It")["It"]
    assert (it.hp, it.bases["dodge"], it.bases["awareness"]) == (hp, dodge, awareness)
