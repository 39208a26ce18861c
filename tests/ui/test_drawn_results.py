"""The simulator's page and the players' screen."""

from collections import Counter

import pytest

from tracker.forecast.results import Forecast, Sweep, Tally
from tracker.play.players.view import players_view
from tracker.ui.drawing.big_text import big_text
from tracker.ui.drawing.spans import width_of
from tracker.ui.pages.forecast_lines import forecast_lines, sweep_lines
from tracker.ui.panes.players import draw_players_view


def forecast(won):
    endings = Counter(won=won, lost=100 - won)
    tally = Tally(endings, Counter({3: 60, 4: 40}), Counter({0: 100 - won, 70: won}), Counter(wren=25))
    return Forecast(tally, {"wren": "Wren"}, seed=1, asked=100, at_hand=("Telepathy",))


def texts(lines):
    return ["".join(text for text, _ in line) for line in lines]


@pytest.mark.parametrize(("width", "height"), [(76, 20), (116, 32), (196, 51)])
def test_a_forecast_is_drawn_within_its_page(width, height):
    lines = forecast_lines(forecast(80), width, height)
    assert len(lines) <= height
    assert max(map(width_of, lines)) <= width
    assert any("The party wins 80%" in line for line in texts(lines))
    assert any(line.startswith("Wren  25% █") for line in texts(lines))


def test_a_sweep_marks_the_most_foes_that_are_safe():
    sweep = Sweep("Ghoul", 3, {1: forecast(99), 2: forecast(90), 3: forecast(50)})
    rows = [line.split()[:2] for line in texts(sweep_lines(sweep, 76, 20)) if "% █" in line]
    assert rows == [["1", "99%"], ["★", "2"], ["3", "now"]]


@pytest.mark.parametrize(("kind", "heading"), [("Ghoul", "Ghouls"), ("Hellhound", "Number")])
def test_a_sweeps_headings_stand_apart(kind, heading):
    lines = texts(sweep_lines(Sweep(kind, 1, {1: forecast(50)}), 76, 20))
    assert [heading, "The", "party", "wins"] in [line.split()[:4] for line in lines]
    assert not any("★" in line for line in lines)


@pytest.mark.parametrize(("width", "height"), [(20, 4), (80, 22), (120, 34), (200, 53)])
def test_the_players_view_fills_its_screen(dusk, width, height):
    block = draw_players_view(players_view(dusk.type(":damage Johan 7⏎").controller.session), width, height)
    assert [sum(map(width_of, row)) for row in block.rows] == [width] * height
    if width >= 80:
        shown = "\n".join("".join(texts(row)) for row in block.rows)
        assert all(text in shown for text in ("▶ Wren", "33/40", "Ghoul 4", "unhurt"))
        assert "25/25" not in shown.replace("STA 25/25", "")


def test_big_text_gives_way_when_it_has_no_room_or_no_glyph():
    assert big_text("17", 7, 3) == [" ▄  ▄▄▄", "▀█    █", "▄█▄   █"]
    assert big_text("17", 6, 3) == big_text("龍", 80, 5) == []
