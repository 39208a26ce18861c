"""The shipped rows and sheets, and sheets as a GM types them."""

import pytest
from attrs import evolve

from tests.games.witcher.helpers import HIT, attack_bonus, lost
from tests.table import Table
from tracker.games.witcher.articles import articles
from tracker.games.witcher.reference import REFERENCE
from tracker.rules.common.summary import full_card, full_sheet
from tracker.storage.library.shipped import shipped_entries

SHEETS = shipped_entries("witcher", "sheets")


def test_every_row_names_only_what_exists(table):
    rules, content = table.session.rules, table.session.content
    for kind in rules.kinds:
        assert content.all(kind)
        for row in content.all(kind).values():
            rules.check_row(content, row)
            assert not row.problem()
    assert all(article.title for article in articles(content))
    assert [len(lookup.tables(content)) for lookup in REFERENCE.lookups] == [4, 6]


@pytest.mark.parametrize("id", SHEETS)
def test_a_sheet_attacks_with_each_weapon_and_is_kept_whole(table, id):
    table.play(f"add {id} name=It {'hp=50' * ('vehicle' in SHEETS[id])}\nkeep It\ncreate Knight hp=900 sta=900")
    scene = table.session.scene()
    original = scene.find("it")
    assert full_card(scene, original).meters
    assert full_sheet(scene, original)
    for weapon in original.weapons:
        before = table["Knight"]
        table.play(f"attack It Knight {weapon.id} {HIT} location=2")
        after = table["Knight"]
        assert after.hp + after.sta < before.hp + before.sta if weapon.damage else after.effects != before.effects
    copy = table.play("add It name=Copy").session.scene().find("copy")
    assert evolve(copy, id="it", name="It", handle=original.handle, kind=original.kind) == original


def test_a_character_is_kept_with_typed_gear_and_lasting_wounds(table):
    table.play("""
        create Knight body=8 class=witcher dodge=6 sp.head=2 armor='Mail 14, gambeson'
        set Knight weapons='Cleaver 3d6+1 bleed=25, dagger'
        wound Knight damaged-eye treated
        rest Knight days=20
        keep Knight
    """)
    with Table(name="later") as later:
        assert later.play("add Knight")["Knight"] == table["Knight"]


@pytest.mark.parametrize(
    ("sheet", "hp", "sta", "stun", "sp", "dodge", "awareness", "attack"),
    [
        ("bandit", 20, 20, 4, 5, 10, 9, 12),
        ("mage", 30, 30, 6, 0, 15, 14, 13),
        ("scoiatael-archer", 25, 25, 5, 5, 13, 13, 15),
        ("drowner", 25, 25, 5, 0, 12, 15, 13),
        ("ghoul", 25, 25, 5, 0, 12, 13, 12),
        ("grave-hag", 60, 30, 6, 0, 18, 14, 18),
        ("wraith", 25, 25, 5, 0, 12, 12, 13),
        ("noonwraith", 80, 40, 8, 0, 17, 15, 16),
        ("wolf", 20, 20, 4, 0, 10, 7, 10),
        ("warg", 30, 30, 6, 0, 11, 8, 11),
        ("werewolf", 60, 30, 6, 8, 16, 16, 17),
        ("siren", 35, 35, 7, 0, 13, 10, 15),
        ("griffin", 100, 50, 10, 8, 17, 18, 19),
        ("endrega", 35, 35, 7, 8, 12, 11, 12),
        ("arachas", 90, 45, 9, 20, 17, 12, 14),
        ("golem", 80, 0, 8, 20, 14, 9, 15),
        ("fiend", 110, 55, 10, 10, 20, 18, 22),
        ("nekker", 15, 15, 3, 0, 11, 10, 10),
        ("rock-troll", 80, 40, 8, 20, 13, 12, 16),
        ("wyvern", 80, 40, 8, 10, 16, 17, 18),
        ("katakan", 80, 40, 8, 0, 24, 16, 22),
        ("horse", 40, 40, 8, 0, 12, 6, 10),
        ("war-horse", 50, 50, 10, 0, 12, 7, 14),
    ],
)
def test_an_opponents_numbers(table, sheet, hp, sta, stun, sp, dodge, awareness, attack):
    it = table.play(f"add {sheet} name=It\ncreate Target")["It"]
    assert (it.hp, it.sta, it.stats["stun"], it.sp["head"]) == (hp, sta, stun, sp)
    assert (it.bases["dodge"], it.bases["awareness"], attack_bonus(table, who="It")) == (dodge, awareness, attack)


def test_a_typed_weapon(duel):
    duel.play("set Knight weapons='Old Cleaver 3d6+1 swordsmanship +1 slashing bleed=25% reliability=4'")
    assert (attack_bonus(duel, "cleaver"), duel["Knight"].reliability("old-cleaver")) == (15, 4)
    assert lost(duel, "Target", f"attack Knight Target {HIT} location=2 damage.die=1,2,3 chance=25") == 7
    assert duel["Target"].effect_ids == {"bleed"}
    assert "slashing" in duel.refusal("set Knight weapons='Cleaver 3d6 slashng'")
    assert "dagger" in duel.refusal("set Knight weapons=dager")


def test_plain_silver_and_meteorite(duel):
    duel.play("set Knight weapons='Candlestick 1d6 silver, Star 2d6 meteorite'\nset Target class=vampire")
    assert lost(duel, "Target", f"attack Knight Target {HIT} location=2 damage=3 silver.die=4") == 7
    assert duel["Knight"].reliability("star") == 15


def test_typed_armor(table):
    knight = table.play("create Knight armor='Hauberk 14 body legs ev=1 slashing, chain-coif, steel-buckler'")["Knight"]
    assert (knight.sp["left-leg"], knight.sp["head"], knight.stats["ref"]) == (14, 12, 4)
    assert knight.reliability("steel-buckler") == 6
    assert lost(table, "Knight", "hit Knight 20 torso slashing") == 3


def test_armor_typed_over_a_listed_sheet(table):
    table.play("add bandit armor=brigandine\nadd werewolf armor=brigandine")
    assert (table["bandit1"].sp["torso"], table["bandit1"].sp["head"], table["werewolf1"].sp["torso"]) == (12, 5, 20)
