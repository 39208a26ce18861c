import re

import pytest

from tracker.games import registry
from tracker.play.articles import all_articles
from tracker.rules.lookup import search
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import layered_content, shipped_entries


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_article_that_can_be_applied_names_a_verb_and_its_parameters(game):
    verbs = registry.ruleset(game).verbs_by_name
    commands = [article.apply for article in all_articles(game, layered_content(game)) if article.apply]

    assert commands
    assert [command for command in commands if not all(map(verbs[command.verb].param, command.args))] == []


def found(game, query, content=None, settings=None):
    return search(all_articles(game, content or layered_content(game), settings), query)


def text_of(article):
    return "\n".join(" ".join(f"{label} {text}".split()) for label, text in article.lines_to_show())


LEADING = {
    "witcher": {
        "Adrenaline": "adrenaline, adren, adrenaline dice",
        "Resolve": "resolve",
        "Healing": "healing, heal, rest, healing over time",
        "Critical healing": "critical healing, healing days, days to heal, healing critical wounds",
        "Healing Hands": "healing hands, doctor, treating",
        "Healing with magic": "healing spell, healing with magic",
        "Stabilizing": "stabilize, stabilise, first aid",
        "Resistance": "resistance, resistances, susceptibility, immune",
        "Charging and ramming": "ramming, ram, charging, gallop, weight modifier",
        "Mounted combat": "mounted, vehicle combat, vehicle damage",
        "Control checks": "control check",
        "Toxicity": "toxicity, potions",
        "stun": "stun, stunned",
        "Stun save": "stun save, stun saves",
        "Death save": "death save, death saves, dying, death",
        "Critical wounds": "crit, critical, critical wounds, bonus damage",
        "Monsters without anatomy": "anatomy, elementals",
        "Monsters in the novels": "novels",
        "Optional rules": "optional",
        "Silver and steel": "silver, meteorite",
        "Prosthetics": "prosthetics, prostheses, training",
        "Effects": "effects, effect table",
        "Fumbles": "fumble",
        "Verbal combat": "verbal, empathetic attacks, antagonistic",
        "Making friends": "making friends",
        "Torture": "torture",
        "Initiative": "initiative, init",
        "Armor": "armour, sp, layering",
        "Hit locations": "hit location, called shot",
        "Magic": "vigor, magic",
        "Ghoul": "ghoul",
        "Cart": "cart",
        "bleed": "bleed, bleeding",
        "parry": "parry",
        "suffocation": "drowning",
    },
    "argosa": {
        "Luck": "luck, luck save",
        "Morale": "morale, flee, rally",
        "Rests": "rest, rests, short rest, long rest, healing",
        "Initiative": "initiative, init",
        "Death save": "death save, dying, 0 hp",
        "Rerolls": "reroll",
        "Advantage": "advantage, disadvantage",
        "Critical hits": "crit, nat 20",
        "Nat 19": "nat 19, trauma",
        "Fumbles": "fumble, nat 1",
        "Armor Class": "ac, armour",
        "Bosses and Heavies": "boss, heavy",
        "Exploits": "exploit",
        "Party retreat": "retreat",
        "Ogre": "ogre",
        "prone": "prone, stand up, standing up",
        "dodging": "dodge",
        "Two weapons": "two weapons, dual wield, off hand",
    },
}


@pytest.mark.parametrize("game", LEADING)
def test_a_gms_usual_words_lead_to_the_fitting_article(game):
    wanted = {query: title for title, queries in LEADING[game].items() for query in queries.split(", ")}

    assert {query: found(game, query)[0].title for query in wanted} == wanted


@pytest.mark.parametrize("game", registry.game_ids())
def test_each_word_of_a_rule_leads_to_that_rule(game):
    articles = all_articles(game, layered_content(game))
    wanted = {word: each.title for each in articles if each.kind == "rule" for word in (each.title, *each.aliases)}

    assert {word: search(articles, word)[0].title for word in wanted} == wanted


def test_the_days_of_healing_are_those_of_the_rules():
    text = text_of(found("witcher", "critical healing")[0])

    assert "BODY 3 4 5 6 7 8 9 10 11 12 13\nsimple 5 4 3 2 1 1 1 1 1 1 1\ncomplex 9 8 7 6 5 4 3 2 1 1 1" in text
    assert "difficult 12 11 10 9 8 7 6 5 4 3 2\ndeadly 15 14 13 12 11 10 9 8 7 6 5" in text
    assert ":rest (key N)" in text


def test_a_rules_table_follows_the_gms_own_rows():
    slower = {"levels": {"simple": shipped_entries("witcher", "levels")["simple"] | {"days": 10}}}

    assert "simple 7 6 5 4 3 2 1 1 1 1 1" in text_of(found("witcher", "days", layered_content("witcher", slower))[0])


def test_a_rule_says_which_of_its_options_the_fight_plays_by():
    assert "option :rule adrenaline=on" in text_of(found("witcher", "adrenaline")[0])
    assert "in this fight :rule adren" in text_of(found("witcher", "adrenaline", settings={"adrenaline": "on"})[0])


def test_a_library_adds_a_rule_and_replaces_one(write):
    write("library/witcher/mine.toml", '[rules.drowning]\nwords = ["swim"]\ntext = "Glub."\n[rules.luck]\ntext = "No."')
    content = Library("witcher").content()

    assert text_of(found("witcher", "swim", content)[0]) == "Glub."
    assert text_of(found("witcher", "luck", content)[0]) == "No."


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('commands = ["restt"]', "Did you mean rest?"),
        ('settings = ["novel"]', "Did you mean novels?"),
        ('table = "healing-day"', "Did you mean healing-days?"),
        ("lists = { efects = [] }", "Did you mean effects?"),
        ('lists = { effects = ["blead"] }', "Did you mean bleed?"),
    ],
)
def test_a_rule_that_names_what_does_not_exist_is_reported(write, line, problem):
    write("library/witcher/mine.toml", f"[rules.mine]\n{line}")
    library = Library("witcher")

    assert not library.definitions
    assert problem in library.problems[0]


def test_a_rule_that_lists_a_row_which_the_fight_lacks_does_not_break_the_search():
    content = layered_content("witcher", {"rules": {"mine": {"lists": {"wounds": ["stubbed-toe"]}}}})

    assert "stubbed-toe" in text_of(found("witcher", "mine", content)[0])


@pytest.mark.parametrize("game", registry.game_ids())
def test_no_stat_block_shows_a_raw_field(game):
    blocks = [text_of(each) for each in found(game, "") if each.kind == "sheet"]

    assert blocks
    assert [text for text in blocks if not text.startswith("HP ") or re.search(r"_|\w=\w+=|fault", text)] == []


def test_a_monster_reads_as_a_stat_block():
    ghoul, ogre = text_of(found("witcher", "ghoul")[0]), text_of(found("argosa", "ogre")[0])

    assert all(words in ghoul for words in ("HP 25", "bleed 25%", "under 10 HP", "weapons that are not silver"))
    assert all(words in ogre for words in ("HP 21 · AC 12 · Luck 7", "club +4 to hit · 2d8", "Blunt 1d8+4"))


def test_a_vehicles_stat_block_invents_no_hit_points():
    assert text_of(found("witcher", "cart")[0]).startswith("HP as given when it is added")


@pytest.mark.parametrize("query", ["necrophage", "regeneration", "bleed"])
def test_a_monster_is_found_by_its_class_and_by_what_it_does(query):
    assert "Ghoul" in [each.title for each in found("witcher", query)]


def test_a_faulty_sheet_shows_its_fault_and_the_search_goes_on():
    content = layered_content("witcher", own_sheets=lambda: {"ghoul-king": {"name": "Ghoul King", "ref": "quick"}})
    ghoul, king, *_ = found("witcher", "ghoul", content)

    assert "HP 25" in text_of(ghoul)
    assert "This sheet has a fault: ref" in text_of(king)
