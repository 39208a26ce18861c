import pytest

from tracker.forecast.sampling import Fate, SampledOdds
from tracker.ui.drawing.spans import width_of
from tracker.ui.prompt.odds.sampled import ShownSample


def test_a_spells_odds_follow_its_targets_and_open_in_full(dusk):
    dock = dusk.type("nnnnnnnmaenye ").dock
    assert all(part in dock for part in ("Ghoul 1  takes hold", "sampled ±"))

    assert "Ghoul 3  takes hold" in dusk.type("ghoul3 ").dock
    assert "Ghoul 1  takes hold" not in dusk.dock
    assert "Sampled from 3 tries" in dusk.type("=").page


def test_a_groups_turn_has_figures_for_each_target(dusk):
    page = dusk.type("nnng=").page

    assert all(f"{name}: " in page for name in ("Wren", "Hanson", "Johan", "Storm"))


def test_no_figure_is_shown_for_words_that_have_changed(dusk):
    assert "takes hold" in dusk.type("nnnnnnnmaenye ").dock
    jobs = []
    dusk.run_in_background = jobs.append

    assert "takes hold" not in dusk.type("ghoul2 ").dock
    assert "takes hold" not in dusk.type("⌫ghoul3 ").dock
    (overtaken,) = jobs
    overtaken()
    assert "takes hold" not in dusk.dock
    jobs[-1]()
    assert "Ghoul 3  takes hold" in dusk.dock


def fate(name):
    return Fate(name, 0.5, 8.0, 0.0, 0.2, 0.1, 0.1, {"fire": 0.4, "prone": 0.3, "stun": 0.2})


@pytest.mark.parametrize(
    ("room", "names", "border"),
    [
        (4, ["Ana", "Bo", "Mage", "Not"], "sampled ±3%"),
        (3, ["Ana", "Bo", "Mage"], "sampled ±3% · not all counted"),
        (1, ["Ana"], "Mage: fumble 10% · mean loss 8.0 HP … · sampled ±3% · not all shown"),
        (0, [], "Ana: takes hold 50% · mean damage 8.0 … · sampled ±3% · not all shown"),
    ],
)
def test_a_small_dock_keeps_the_casters_risk_and_says_what_it_lacks(room, names, border):
    odds = SampledOdds(1000, (fate("Ana"), fate("Bo")), fate("Mage"), "fumble", False, ("later rounds",))

    lines, text = ShownSample(odds).for_dock(76, room)

    assert ([line[0][0].split()[0] for line in lines], text) == (names, border)
    assert all(width_of(line) <= 76 for line in lines)
