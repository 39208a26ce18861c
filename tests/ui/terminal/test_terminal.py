"""The real program in a real pseudo-terminal."""

import signal
import sys

import pytest

from tests.table import seen_in
from tests.ui.prompt.test_prompts import BOOK_ROUND
from tracker.play.fights import open_fight
from tracker.storage.disk import places

needs_a_pseudo_terminal = pytest.mark.skipif(sys.platform == "win32", reason="pseudo-terminals are POSIX")
pytestmark = needs_a_pseudo_terminal

BYTES = {"⏎": "\r", "⎋": "\x1b", "⇤": "\x1b[Z", "↑": "\x1b[A", "↓": "\x1b[B"}
ROUND_ONE = "⏎n19⏎17⏎15↓↓12↑9⏎"


def tracker(size=(120, 36), arguments=(), **environment):
    # This module cannot be imported on Windows, where these tests are skipped.
    from bench.terminal import Terminal

    return Terminal([sys.executable, "-m", "tracker", *arguments], size, **environment)


def send(terminal, keys):
    terminal.send(keys.translate(str.maketrans(BYTES)))


def saved(name):
    return seen_in(open_fight(places.fight_path("Battlefield at dusk"), writable=False), name)


def test_the_books_round_in_one_burst_survives_a_kill_and_is_played_to_its_end():
    with tracker() as terminal:
        terminal.wait_for("Welcome")
        send(terminal, ROUND_ONE + BOOK_ROUND)
        terminal.wait_for("Round 2")
    assert [saved(f"Ghoul {number}").hp for number in (1, 2, 3, 4)] == [20, -11, 11, 25]
    with tracker((80, 24), NO_COLOR="1") as terminal:
        terminal.wait_for("Wren's turn")
        send(terminal, "aga20v19⏎1⏎20⏎nagc20v19⏎2⏎5⏎9⏎nagd20v19⏎1⏎20⏎pend⏎")
        terminal.wait_for("The fight is over")
        send(terminal, "q")
        assert terminal.wait_for_exit() == 0
    assert {saved(f"Ghoul {number}").state for number in (1, 2, 3, 4)} == {"dead"}


def test_escape_in_a_burst_is_escape_whatever_follows_it():
    with tracker((80, 24)) as terminal:
        terminal.wait_for("Welcome")
        after_escape = "d9⎋d1⏎" + "d9⎋b8t⏎" + "d9⎋⏎⎋" + "d9⎋:damage wren 2⏎" + "d9⎋f⎋" + "d9⎋⎋↓d4⏎" + "d9⎋+ghoul⏎"
        send(terminal, ROUND_ONE + after_escape + "n")
        terminal.wait_for("Hanson's turn")
    assert (saved("Wren").hp, saved("Hanson").hp, saved("Ghoul 5").hp) == (24, 31, 25)


@pytest.mark.parametrize("way", ["ctrl+c", "terminate", "hang up"])
def test_each_way_out_leaves_the_file_up_to_date_and_the_terminal_sane(way):
    with tracker() as terminal:
        terminal.wait_for("Welcome")
        send(terminal, "⏎d7⏎d")
        terminal.wait_for("23/30")
        {
            "ctrl+c": lambda: terminal.send("\x03"),
            "terminate": lambda: terminal.process.send_signal(signal.SIGTERM),
            "hang up": terminal.hang_up,
        }[way]()
        terminal.wait_for_exit(20)
        if way != "hang up":
            assert terminal.modes == terminal.modes_before
            assert b"\x1b[?1049l" in terminal.output[-400:], "it leaves the alternate screen"
            assert b"Traceback" not in terminal.output
    assert "\nhp = 23\n" in places.fight_path("Battlefield at dusk").read_text(encoding="utf-8")


def test_a_script_that_waits_for_a_typed_line_is_woken_by_a_signal():
    with tracker(arguments=["run", "bridge"]) as terminal:
        send(terminal, "create Wren hp=17⏎damage wren 2⏎")
        terminal.wait_for("15")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 143
    assert "\nhp = 15\n" in places.fight_path("bridge").read_text(encoding="utf-8")
