"""The bytes that each kind of terminal sends, given to the real program through a pseudo-terminal."""

import pytest

from tests.ui.terminal.test_terminal import ROUND_ONE, needs_a_pseudo_terminal, send, tracker

pytestmark = needs_a_pseudo_terminal

KITTY_SHIFT = "\x1b[57441;2u"
WINDOWS_SHIFT = "\0"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with tracker(TRACKER_HOME=str(tmp_path_factory.mktemp("home"))) as terminal:
        terminal.wait_for("Welcome")
        send(terminal, ROUND_ONE)
        terminal.wait_for("Wren's turn")
        yield terminal


@pytest.fixture
def terminal(running):
    """The tests share one program, and each leaves it on the main screen."""
    yield running
    running.send("\x1b[27u" * 3 + ":all clear")
    running.wait_for("all clear")
    running.send("\x1b[27u")


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        pytest.param("\x1bb", "one |tw_o three", id="Terminal.app Option+Left"),
        pytest.param("\x1bf", "one tw_o| three", id="Terminal.app Option+Right"),
        pytest.param("\x1b\x7f", "one |o three", id="Terminal.app Option+Backspace"),
        pytest.param("\x1bb\x1bb", "|one tw_o three", id="Option+Left held down"),
        pytest.param("\x1b\x1b[D", "one |tw_o three", id="Option as Meta, with Left"),
        pytest.param("\x1b[1;3D", "one |tw_o three", id="kitty Alt+Left"),
        pytest.param("\x1b[1;3C", "one tw_o| three", id="kitty Alt+Right"),
        pytest.param("\x1b[127;3u", "one |o three", id="kitty Alt+Backspace"),
        pytest.param("\x1b[127;5u", "one |o three", id="kitty Ctrl+Backspace"),
        pytest.param(KITTY_SHIFT + "\x1b[127;2u", "one tw|o three", id="kitty Shift+Backspace"),
        pytest.param(KITTY_SHIFT + "\x1b[97;2;65u", "one tw_A|o three", id="kitty Shift+A"),
        pytest.param("\x1b[97;2u", "one tw_A|o three", id="kitty Shift+A without its text"),
        pytest.param("\x1b[57413u\x1b[57400;129;49u", "one tw_+1|o three", id="kitty number pad"),
        pytest.param("\x1b[120;3uy", "one tw_y|o three", id="kitty Alt+X is no Esc"),
        pytest.param("\x1b[1;5D", "one |tw_o three", id="Windows Terminal Ctrl+Left"),
        pytest.param("\x1b[1;5C", "one tw_o| three", id="Windows Terminal Ctrl+Right"),
        pytest.param("\0\x1b\x08", "one |o three", id="Windows Terminal Alt+Backspace"),
    ],
)
def test_an_editing_key_edits_the_line_and_keeps_it(terminal, key, expected):
    """Types a line, presses the key with the cursor in `two`, and marks where the cursor then is."""
    terminal.send(":one two three" + "\x1b[D" * 7 + "_")
    terminal.wait_for("one tw_o three")
    # The rest of that repaint must not be taken for the answer to the key.
    terminal.settle(0.1)
    before = len(terminal.output)
    terminal.send(key)
    # The key must be read alone, as one that a finger presses is.
    while len(terminal.output) == before:
        assert terminal.read(30), "the key did nothing"
    terminal.send("|")
    terminal.wait_for(expected)


@pytest.mark.parametrize(
    "twelve",
    [
        pytest.param(f"{KITTY_SHIFT}\x1b[38;2;49u{KITTY_SHIFT}\x1b[233;2;50u", id="kitty"),
        pytest.param("1\x1b[57358;65u2", id="kitty Caps Lock"),
        pytest.param(f"{WINDOWS_SHIFT}1{WINDOWS_SHIFT}2", id="Windows"),
    ],
)
def test_shift_between_the_digits_of_a_french_keyboard_does_not_split_the_number(twelve):
    with tracker() as terminal:
        terminal.wait_for("Welcome")
        send(terminal, f"{ROUND_ONE}c{twelve}⏎")
        terminal.wait_for("│  cracked jaw: ")  # It is row 12 of the simple criticals.
