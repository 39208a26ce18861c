import pytest

from tests.cli.shell import tracker


def test_a_critical_row_shows_its_three_stages():
    row = tracker("crit", "complex", 9).stdout.lower()
    assert all(word in row for word in ("ruptured spleen", "stabilized", "treated"))
    assert "fractured leg" not in row


def test_without_the_number_it_prints_the_table():
    table = tracker("crit", "COMP").stdout.lower()
    assert "ruptured spleen" in table and "fractured leg" in table


def test_a_fumble_past_the_table_takes_its_last_row():
    assert tracker("fumble", "ranged", 15).stdout == tracker("fumble", "ranged", 10).stdout


def test_lookup_puts_the_exact_title_first():
    assert tracker("lookup", "Ghoul").stdout.startswith("Ghoul")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("crit", "complex", 13), "no row 13; it runs from 2 to 12"),
        (("crit", "complx", 9), "Did you mean complex?"),
        (("lookup", "ghuol"), "Did you mean Ghoul?"),
        (("lookup", "fire", "--ruleset", "chess"), "not a game that we know"),
    ],
)
def test_a_miss_is_explained(args, message):
    assert message in tracker(*args, status=1).stderr


def test_lookup_leads_with_the_best_match_of_either_game():
    assert tracker("lookup", "morale").stdout.startswith("Morale  Tales of Argosa · rule\n")


def test_a_pipe_gets_every_match_in_full():
    text = tracker("lookup", "bleed").stdout

    assert "Stun save every 5 rounds" in text and "Internal Bleeding" in text
    assert "more; add a word" not in text


def test_a_terminal_only_names_the_lesser_matches(monkeypatch):
    monkeypatch.setattr("tracker.cli.lookups._is_terminal", lambda: True)
    lines = tracker("lookup", "bleed").stdout.splitlines()

    assert "Ruptured Spleen  The Witcher · complex critical 9-10".lower() in map(str.lower, lines)
    assert not any("Stun save every 5 rounds" in line for line in lines)
