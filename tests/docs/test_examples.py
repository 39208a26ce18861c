"""Each page's examples are played from top to bottom, and must show what the page says."""

import re
import shlex
from contextlib import ExitStack

import pytest

from tests.cli.shell import tracker
from tests.docs.manual import DOCS, PAGES, File, KeyPresses, ShellCommand, examples_on, page_name
from tests.ui.keyboard import Keyboard
from tracker.ui.panes.layout import ScreenLayout

# The screen is so wide that no line of the log wraps.
WIDTH, HEIGHT = 300, 50


def single_spaced(text):
    return re.sub(" +", " ", text)


def screen_of(gm):
    layout = ScreenLayout(gm.controller)
    layout.draw_screen(WIDTH, HEIGHT)  # The odds come in after the first drawing.
    rows = layout.draw_screen(WIDTH, HEIGHT).rows
    return single_spaced("\n".join("".join(text for line in row for text, _ in line) for row in rows))


def check_keys(gm, example):
    before = screen_of(gm)
    for key in example.keys:
        gm.controller.press(key)
    screen = screen_of(gm)

    assert screen != before, f"{example.cell} does nothing:\n{screen}"
    assert "fault of its own" not in screen
    for text in example.seen:
        assert text in screen, f"After {example.cell}, the screen lacks {text!r}:\n{screen}"


def check_command(example):
    program, *arguments = shlex.split(example.line)
    assert program == "tracker"
    output = single_spaced(tracker(*arguments).stdout)

    rest = output
    for line in example.output:
        for part in single_spaced(line).split("…"):
            assert part.strip() in rest, f"{example.line} does not print {line!r}:\n{output}"
            rest = rest[rest.index(part.strip()) + len(part.strip()) :]


@pytest.mark.parametrize("page", [page for page in PAGES if examples_on(page)], ids=page_name)
def test_the_page_shows_what_it_says(page, home, write, monkeypatch):
    monkeypatch.chdir(home)
    gm = None
    with ExitStack() as app:
        for example in examples_on(page):
            if isinstance(example, File):
                write(example.name, example.text)
            elif isinstance(example, ShellCommand):
                app.close()
                gm = None
                check_command(example)
            else:
                gm = gm or app.enter_context(Keyboard())
                check_keys(gm, example)


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_no_example_is_written_in_a_way_that_goes_unplayed(page):
    text, examples = page.read_text(encoding="utf-8"), examples_on(page)
    files = [each for each in examples if isinstance(each, File)]

    assert len(re.findall(r"(?m)^```(?:toml|csv|text)$", text)) == len(files)
    assert text.count("\n$ ") == len([each for each in examples if isinstance(each, ShellCommand)])


@pytest.mark.parametrize("page", sorted(set(DOCS.glob("guides/*.md")) - {DOCS / "guides/install.md"}), ids=page_name)
def test_a_guide_is_played_by_keys(page):
    assert any(isinstance(each, KeyPresses) for each in examples_on(page))
