import pytest

from tracker.matching import Searchable, choose_word, search


@pytest.mark.parametrize(
    ("typed", "names", "meant"),
    [
        ("wren", ["Wrenna", "Wren"], ["Wren"]),
        ("wre", ["Wrenna", "Wren", "Storm"], ["Wrenna", "Wren"]),
        ("carys hail", ["Carys' Hail"], ["Carys' Hail"]),
        ("jaskolka", ["Jaskółka"], ["Jaskółka"]),
        ("jasko", ["Jaskółka"], ["Jaskółka"]),
        ("zoe", ["Zoë", "Zoe"], ["Zoe"]),
        ("zoë", ["Zoë", "Zoe"], ["Zoë"]),
        ("él", ["Elf", "Élan"], ["Élan"]),
        ("ghoul 2", ["Ghoul 20"], []),
        ("ren", ["Wren"], []),
    ],
)
def test_a_whole_name_wins_over_a_start_and_accents_only_break_ties(typed, names, meant):
    assert choose_word(typed, names) == meant


def test_a_search_puts_titles_before_text_and_word_starts_before_middles():
    best_first = [
        Searchable("Arm"),
        Searchable("Armor"),
        Searchable("Sprained Arm"),
        Searchable("Disarm"),
        Searchable("Gambeson", text="light armor"),
        Searchable("Ward", text="stops harm"),
    ]

    assert search("arm", [Searchable("Leg"), *reversed(best_first)], lambda each: each) == best_first


def test_a_search_needs_every_word_and_no_accents():
    things = [Searchable("Épée", "weapon"), Searchable("Épée hilt", "loot")]

    assert search("weap epee", things, lambda each: each) == things[:1]
