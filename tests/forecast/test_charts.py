from collections import Counter

import pytest
from rich.cells import cell_len

from tracker.forecast.charts import forecast_lines, sweep_lines
from tracker.forecast.odds import percent
from tracker.forecast.results import Forecast, Sweep, Tally


def forecast(won=750, lost=240, unfinished=10, names=("Ana", "[/b] 猎魔人" * 8)):
    tally = Tally(
        Counter(won=won, lost=lost, unfinished=unfinished),
        Counter({2: won, 5: lost, 100: unfinished}),
        Counter({100: unfinished, 45: won, 0: lost}),
        Counter({"Ana": lost}),
    )
    return Forecast(tally, {name: name for name in names}, 7, 1000, ("Telepathy",))


def test_the_forecast_gives_its_figures_and_plots():
    text = "\n".join(forecast_lines(forecast(), 100))

    # Wilson's interval for 750 of 1,000 runs from 72.2% to 77.6%.
    assert "The party wins 75% ± 2.8% (1000 fights, seed 7)." in text
    assert "very likely from 72% to 78%. 10 fights had no winner after 100 rounds." in text
    assert all(
        part in text
        for part in ("Rounds (median 2)", " 2  75% ████", "5+  25% █", "41-50%  75%", "Not used: Telepathy.")
    )


@pytest.mark.parametrize("width", [30, 50, 64, 76, 120])
def test_every_line_fits(width):
    swept = Sweep("Ghoul", 2, {1: forecast(1000, 0, 0), 2: forecast()})

    assert max(map(cell_len, forecast_lines(forecast(), width) + sweep_lines(swept, width))) <= width


def test_the_sweep_says_how_many_are_safe():
    swept = Sweep("Wolf", 2, {1: forecast(1000, 0, 0), 2: forecast(900, 100, 0), 3: forecast()})

    assert "It wins 9 fights in 10 against up to 2." in "\n".join(sweep_lines(swept, 76))


def test_a_few_fights_that_all_end_alike_leave_a_wide_interval():
    """When n trials all succeed, Wilson's interval starts at n / (n + 1.96²)."""
    assert forecast(5, 0, 0).interval == pytest.approx((5 / 8.8416, 1))
    assert forecast(0, 5, 0).interval == pytest.approx((0, 3.8416 / 8.8416))
    assert "(5 of 1000 fights, seed 7)" in forecast_lines(forecast(5, 0, 0), 76)[0]


def test_an_unfinished_sweep_says_so():
    text = " ".join(sweep_lines(Sweep("Wolf", 2, {1: forecast(25, 0, 0), 2: forecast(1, 4, 0)}), 76))

    assert "5 to 25 of 1000 fights for each number" in text
    assert "So far, it wins 9 fights in 10 against up to 1." in text


def test_one_cancelled_at_once_says_so():
    assert forecast_lines(forecast(0, 0, 0), 76) == sweep_lines(Sweep("Wolf", 1, {}), 76)


def test_only_what_is_certain_is_shown_as_certain():
    assert [percent(each) for each in (0, 0.002, 0.5, 0.995, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
