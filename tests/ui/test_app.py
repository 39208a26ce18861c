"""The Textual side: layout, resizing, the mouse, themes, and any keys at all."""

import asyncio
import os
from contextlib import nullcontext
from itertools import cycle
from string import ascii_letters, digits
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from textual import events

from tests.ui.keyboard import Keyboard
from tracker.games import registry
from tracker.storage.disk import places
from tracker.ui.app import TrackerApp
from tracker.ui.players_app import WatchApp
from tracker.ui.terminal import base_app

# TRACKER_FUZZ_ROUNDS=100 runs for some minutes.
FUZZ_ROUNDS = int(os.environ.get("TRACKER_FUZZ_ROUNDS", "6"))
NAMED = "enter " * 12 + "escape " * 5 + "tab shift+tab up down left right backspace delete pageup pagedown ctrl+r end"
# The simulator is left out because it starts processes, and import because it would read whatever path came up.
KEYS = [*(set(ascii_letters) - set("MIq")), *digits * 2, *"  !!>=.,+-/:?[]é龍", *"nagd" * 3, *NAMED.split()]


def screen_text(app):
    canvas = app.canvas
    return "\n".join(strip.text for strip in canvas.render_lines(canvas.size.region))


async def test_all_three_panes_survive_resizing(dusk):
    app = TrackerApp(dusk.controller)
    async with app.run_test(size=(120, 36)) as pilot:
        await pilot.press("d", "7")
        for size in ((80, 24), (20, 6), (200, 60)):
            await pilot.resize_terminal(*size)
            await pilot.pause()
        await pilot.press("enter")
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert all(text in screen_text(app) for text in ("Round 1", "23/30", "Wren: 30 → 23 HP", "? help"))


async def test_closing_a_windows_console_brings_the_file_up_to_date_before_the_process_ends(dusk, monkeypatch):
    app, path = TrackerApp(dusk.controller), dusk.controller.session.store.path
    handlers, files_at_exit = [], asyncio.Queue()
    monkeypatch.setattr(base_app, "on_console_close", lambda finish: nullcontext(handlers.append(finish)))
    monkeypatch.setattr(base_app, "time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr(os, "_exit", lambda _: files_at_exit.put_nowait(path.read_text(encoding="utf-8")))
    monkeypatch.setattr(app, "run", lambda: None)
    app.run_to_end()
    async with app.run_test() as pilot:
        await pilot.press("d", "7", "enter")
        await asyncio.to_thread(handlers[0])
        assert "\nhp = 23\n" in await asyncio.wait_for(files_at_exit.get(), 30)


async def test_the_mouse_selects_and_scrolls(dusk):
    app = TrackerApp(dusk.controller)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.click(offset=(10, 4))
        await pilot.press("d", "7", "enter")
        assert dusk["Johan"].hp == 33
        app.post_message(events.MouseScrollUp(None, 10, 20, 0, 0, 0, False, False, False))
        await pilot.pause()
        await pilot.pause()
        assert "PgDn" in screen_text(app)


async def test_markup_in_a_title_is_text(dusk):
    dusk.type(":set Hanson name=[/b]x⏎j⏎")
    app = TrackerApp(dusk.controller)
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "[/b]x · h · party" in screen_text(app)


async def test_the_theme_is_switched_and_remembered(dusk):
    async with TrackerApp(dusk.controller).run_test() as pilot:
        await pilot.press(*"ptheme", "enter")
    assert not TrackerApp(dusk.controller).current_theme.dark


async def test_the_screen_is_painted_in_the_new_theme_at_once(dusk):
    def background():
        return next(iter(app.canvas.render_line(5))).style.bgcolor.triplet.hex

    app = TrackerApp(dusk.controller)
    async with app.run_test() as pilot:
        assert background() == app.theme_variables["background"].lower()
        dark = background()
        await pilot.press(*"ptheme", "enter")
        await pilot.pause()
        assert background() == app.theme_variables["background"].lower() != dark


async def test_the_players_view_follows_the_fight(dusk):
    app = WatchApp(places.fight_path("Battlefield at dusk"))
    async with app.run_test(size=(80, 24)) as pilot:
        dusk.type("dga20⏎d7⏎n")
        app.follow()
        await pilot.pause()
        assert all(text in screen_text(app) for text in ("Hanson's turn", "next: Johan", "23/30", "badly hurt"))
        assert "5/25" not in screen_text(app)


@pytest.mark.parametrize("example", range(len(registry.game_ids())))
@settings(
    max_examples=FUZZ_ROUNDS, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(keys=st.lists(st.sampled_from(sorted(KEYS)), min_size=400, max_size=500))
def test_any_keys_leave_the_app_running_with_no_fault(example, keys, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path_factory.mktemp("keys")))
    with Keyboard() as gm:
        gm.type("↓" * example + "⏎")
        for key, size in zip(keys, cycle([(76, 20), (116, 32), (9, 2)])):
            gm.controller.press(key)
            gm.pane("cards", *size)  # This draws the whole screen too.
    faults = places.saves() / "tracker-faults.log"
    assert not faults.exists(), faults.read_text()


@pytest.mark.parametrize("keys", ["{end}", "agb", "l", "c", "L", "⏎"])
def test_a_terminal_of_any_height_can_be_drawn(dusk, keys):
    dusk.type(keys)
    for height in range(-3, 9):
        dusk.pane("cards", 30, height)
    assert not (places.saves() / "tracker-faults.log").exists()
