import re
from functools import partial

import pytest

from tracker.forecast import simulator


@pytest.fixture
def watching(dusk, monkeypatch):
    """Opens the simulator, presses the keys as its first estimate is drawn, and gives the page as it was then."""
    monkeypatch.setattr(simulator, "simulate", partial(simulator.simulate, runs=12, seed=1, jobs=1))
    monkeypatch.setattr(simulator, "sweep", partial(simulator.sweep, runs=1, seed=1, jobs=1, most=2))

    def watching(keys):
        jobs, pages = [], []

        def on_repaint():
            if not pages:
                pages.append(dusk.page)
                dusk.type(keys)

        dusk.run_in_background, dusk.request_repaint = jobs.append, on_repaint
        assert "Playing the first fight" in dusk.type("M").page
        for job in jobs:
            job()
        return pages[0]

    return watching


def test_an_estimate_with_its_margin_is_drawn_long_before_the_end(dusk, watching):
    first = watching("")

    assert re.search(r"The party wins \d+%: very likely \d+% to \d+%", first)
    assert re.search(r"give or take [\d.]+%, in 5 of 12 fights", first)
    assert "fighting…" in first
    assert " 12 fights" in dusk.page
    assert "fighting…" not in dusk.page


def test_enter_stops_and_keeps_the_estimate_and_a_second_does_not_close_it(dusk, watching):
    first = watching("⏎⏎")

    assert dusk.page == first.removesuffix("fighting…")
    assert dusk.type("⎋").is_on_main_screen


def test_a_sweep_need_not_wait_for_the_simulation(dusk, watching):
    watching("s")

    assert "How many Ghouls? 1 fight for each number" in dusk.page


def test_the_fight_can_be_played_again_with_weapons_only(dusk, watching):
    watching("w")

    assert "weapons only" in dusk.page.splitlines()[0]
    assert "weapons only" not in dusk.type("w").page.splitlines()[0]


def test_of_the_jobs_that_quick_keys_ask_for_only_the_last_is_played(dusk, monkeypatch):
    jobs, played = [], []
    monkeypatch.setattr(simulator, "simulate", lambda fight, casting, **_: played.append(("fight", casting)))
    monkeypatch.setattr(simulator, "sweep", lambda fight, casting, **_: played.append(("sweep", casting)))
    dusk.run_in_background = jobs.append

    dusk.type("Msrws")
    for job in jobs:
        job()

    assert played == [("sweep", False)]
