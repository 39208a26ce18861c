import tracemalloc

import pytest

from tests.cli.shell import shown, tracker

PAST_A_LIMIT = {
    "add 99999999 ghoul": "from 1 to 500",
    "add 500 ghoul": "at most 500 combatants",
    "damage wren 99999999d6": "the limit is 200",
    "roll 1d99999999": "the limit is d1000",
    "set wren hp=99999999": "past the limit",
    "rest wren days=999999 care=none": "3,650",
    f"create {'x' * 81}": "at most 80 characters",
    f"set wren notes={'x' * 10_001}": "10,000 characters",
    f"damage {'w,' * 2000}w 1": "at most 1,000 names",
    "x" * 1_000_000: "12,000 characters",
    "set wren weapons=" + '"a",' * 2900: "weapons",
}
ODD_TEXTS = [
    "[bold]Tom[/]",
    "\x1b[2JTom\x1b]0;x\x07",
    'Tom "the \\ Bold',
    "🐉 龍王",
    "\u202eשלום",
    "[[combatants]]",
    "{0} %s $(x)",
]


@pytest.mark.parametrize("line", PAST_A_LIMIT, ids=lambda line: line[:30])
def test_past_a_limit_the_refusal_is_short_and_names_it(line):
    message = tracker("run", "dusk", lines=f"create Wren\n{line}", status=1).stderr
    assert PAST_A_LIMIT[line] in message and len(message) < 400


@pytest.mark.parametrize("command", [("show",), ("run", "dusk")])
def test_a_huge_file_is_refused_without_being_read(home, command):
    with (home / "huge.toml").open("wb") as file:
        file.truncate(200_000_000)
    tracemalloc.start()
    try:
        assert "past the limit of 5 MB" in tracker(*command, home / "huge.toml", status=1).stderr
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", ODD_TEXTS, ids=ascii)
def test_odd_text_stays_text_in_the_save_and_on_the_terminal(text):
    lines = f"create '{text}' notes='{text}'\nremind all '{text}'\nstart\nundo\nredo"
    printed = [tracker("run", text, lines=lines), tracker("show", text), tracker("list")]
    printed.append(tracker("run", text, lines=f"damage all '{text}'", status=1))
    harmless = text.replace("\x1b", "␛").replace("\x07", "␇").replace("\u202e", "\ufffd")
    (who,) = shown(text)["combatants"]
    assert who["name"] == who["notes"] == harmless
    assert all(harmless in each.output and not set("\x1b\x07\u202e") & set(each.output) for each in printed)
