"""The book's example round, the GM's overrules, and what the players are told."""

import re

import pytest

from tests.games.witcher.helpers import HIT, entries, lost


def test_the_books_example_round(table):
    table.play("""
        create Wren init=19 weapons=long-bow
        create Hanson init=17 vigor=2
        create Johan init=15 weapons=krigsverd
        add 4 ghoul init=12
        create Storm init=9 vigor=5
        start
        attack Wren ghoul1 attack=23 defense=22 location=9 damage=20
        next
        cast Hanson axii ghoul2 attack=25 defense=13
        next
        attack Johan ghoul2 aim head attack=25 damage=15 crit=4
        next
        attack ghoul1 Johan reposition attack=20 defense=21
        next
        attack ghoul3 Johan block attack=19 defense=22
        next
        attack ghoul4 Storm attack=14 defense=18
        next
        cast Storm carys-hail ghoul3 attack=22 defense=17 location=2,3,9,10,1 damage=4,4,2,4,1
    """)
    assert [table[f"ghoul{number}"].hp for number in (1, 2, 3, 4)] == [20, -11, 11, 25]
    assert (table["ghoul2"].wound_ids, table["Johan"].reliability("krigsverd")) == (["damaged-eye"], 9)
    assert "15 → critical +10 = 25 → steel ½ = 12 → head ×3 = 36" in table.said
    assert "may move 2 m" in table.said
    assert "not needed" not in table.said


@pytest.mark.parametrize(
    ("words", "damage", "wounds"),
    [
        (f"{HIT} location=2 final=3", 3, []),
        (f"{HIT} location=head", 30, []),
        (f"{HIT} critical=complex crit=7 stun=1", 15, ["broken-ribs"]),
        ("attack=40 defense=5 critical=none location=2", 10, []),
        ("attack=22 defense=15 crit=cracked-ribs stun=1", 13, ["cracked-ribs"]),
        ("attack=22 defense=15 crit=9 stun=pass", 13, ["cracked-ribs"]),
    ],
)
def test_an_overrule_is_logged_as_one(duel, words, damage, wounds):
    assert lost(duel, "Target", f"attack Knight Target damage=10 {words}") == damage
    assert (duel["Target"].wound_ids, duel["Target"].effects) == (wounds, [])
    assert "GM's ruling" in duel.said


def test_a_death_and_a_wound_can_be_taken_back(duel):
    duel.play("wound Knight cracked-jaw\ndamage Knight 120 death=fail\nset Knight state=up")
    assert "GM sets Knight: state dead → up" in duel.said
    assert "GM's word" in duel.play("clear Knight cracked-jaw").said
    assert (duel["Knight"].state, duel["Knight"].hp, duel["Knight"].wounds) == ("up", 1, [])


@pytest.mark.parametrize(
    "line",
    [
        "attack Knight It attack=25 defense=15 crit=9",
        "attack Knight It attack=3 defense.die=1,9",
        "attack It Knight attack.die=1,9 defense=30",
        "cast It igni Knight attack=3 defense=30",
        "argue Knight It seduce attack=20 defense=5",
        "damage It 70 death=1\nheal It 30",
        "effect It fire\nstart\nnext\nnext",
        "do It run\nsave It stun\nrest It days=2 care=hands",
    ],
)
def test_the_players_are_told_none_of_a_foes_numbers(duel, line):
    duel.play("add werewolf name=It major=yes")
    told = [entry.told for each in line.splitlines() for entry in entries(duel, each) if entry.kind != "round"]
    assert any(told)
    assert not re.search(r"\d", " ".join(told))
