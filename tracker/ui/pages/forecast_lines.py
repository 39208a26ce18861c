"""The simulator's results, drawn in color across the page."""

from rich.cells import cell_len

from tracker.forecast import charts
from tracker.forecast.odds import percent
from tracker.forecast.results import Forecast, Sweep
from tracker.text import counted, plural
from tracker.ui.drawing.big_text import LARGE_HEIGHT, SMALL_HEIGHT, big_text
from tracker.ui.drawing.spans import Line, fit_line, fit_text, pad_lines, wrap_line
from tracker.ui.widgets.list_page import heading_line

_GAP = 3
_HEIGHT_FOR_LARGE_FIGURE = 30
_EVEN_CHANCE = 0.5
# A plot needs its heading, its figures, its labels and a blank line, besides its bars.
_AROUND_A_PLOT = 4
_LEAST_PLOT_HEIGHT = 3
_MOST_PLOT_HEIGHT = 28
_UPRIGHT_EIGHTHS = " ▁▂▃▄▅▆▇█"


def forecast_lines(forecast: Forecast, width: int, height: int) -> list[Line]:
    if not forecast.runs:
        return [[(charts.NO_RESULT, "")]]
    is_tall = height >= _HEIGHT_FOR_LARGE_FIGURE
    gap: list[Line] = [[]] if is_tall else []
    verdict = _verdict(forecast, width, LARGE_HEIGHT if is_tall else SMALL_HEIGHT)
    lines = [*gap, *verdict, *gap, *_fates(forecast, width)]
    note = _note(charts.unused_text(forecast), width)
    spare = height - len(lines) - len(note) - _AROUND_A_PLOT - len(gap)
    plot_height = min(max(spare, _LEAST_PLOT_HEIGHT), _MOST_PLOT_HEIGHT)
    column = (width - _GAP) // 2
    rounds_title = f"Rounds it takes: usually {forecast.median_rounds}"
    hp_title = f"Party's HP left: usually {forecast.median_hp_left}%"
    rounds = _plot(rounds_title, charts.round_bars(forecast.tally.rounds), "info", column, plot_height)
    hp = _plot(hp_title, _hp_in_fifths(forecast), "good", column, plot_height)
    plots = [[*fit_line(left, column + _GAP), *right] for left, right in zip(rounds, hp, strict=True)]
    return [*lines, [], *plots, *gap, *note]


def _tone_of(wins: float) -> str:
    if wins >= charts.SAFE:
        return "good"
    return "warn" if wins >= _EVEN_CHANCE else "bad"


def _bar(share: float, tone: str, width: int) -> Line:
    filled = charts.bar(share, width).rstrip()
    return [(filled, tone), ("·" * (width - len(filled)), "muted")]


def _note(text: str, width: int) -> list[Line]:
    return wrap_line([(text, "muted")], width) if text else []


def _verdict(forecast: Forecast, width: int, figure_height: int) -> list[Line]:
    tone = _tone_of(forecast.party_wins)
    figure = big_text(percent(forecast.party_wins), width // 3, figure_height)
    margin = len(figure[0]) + _GAP if figure else 0
    room = width - margin
    details = f"give or take {forecast.margin:.1%}, in {charts.played_text(forecast)}, seed {forecast.seed}."
    doubt = f": very likely {charts.interval_text(forecast)}"
    beside = [
        *wrap_line([(f"The party wins {percent(forecast.party_wins)}", f"{tone} bold"), (doubt, "")], room),
        *[_bar(forecast.party_wins, tone, room)] * max(len(figure) - 2, 1),
        *_note(details + charts.unfinished_note([forecast]), room),
    ]
    rows = [*figure, *[""] * (len(beside) - len(figure))]
    return [[(row.ljust(margin), tone), *line] for row, line in zip(rows, pad_lines(beside, len(rows)), strict=True)]


def _fates(forecast: Forecast, width: int) -> list[Line]:
    name_width = min(max(map(cell_len, forecast.deaths)), width // 4) + 1
    column = (width - name_width - _GAP) // 2
    gap = (" " * _GAP, "")
    lines = [[(" " * name_width, ""), *heading_line("Dies", column), gap, *heading_line("Has a lasting wound", column)]]
    for name, dies in forecast.deaths.items():
        wounded = _chance(forecast.wounds[name], "warn", column)
        lines.append([(fit_text(name, name_width), "bold"), *_chance(dies, "bad", column), gap, *wounded])
    return lines


def _chance(share: float, tone: str, width: int) -> Line:
    return [(f"{percent(share):>4} ", ""), *_bar(share, tone, width - 5)]


def _hp_in_fifths(forecast: Forecast) -> list[tuple[str, int]]:
    counts = forecast.tally.hp_left
    fifths = [(f"≤{top}%", sum(counts[top - each] for each in range(20))) for top in range(20, 101, 20)]
    return [("none", counts[0]), *fifths]


def _plot(title: str, bars: list[tuple[str, int]], tone: str, width: int, height: int) -> list[Line]:
    """Upright bars, each over its share of the fights and its label. A narrow plot labels only some."""
    step = max(width // len(bars), 2)
    whole = sum(count for _, count in bars)
    tallest = max(count for _, count in bars) or 1
    # Any chance at all shows as at least a sliver.
    eighths = [max(round(8 * height * count / tallest), 1) if count else 0 for _, count in bars]
    lines = [heading_line(title, width)]
    for level in reversed(range(height)):
        cells = (_UPRIGHT_EIGHTHS[min(max(each - 8 * level, 0), 8)] for each in eighths)
        lines.append([("".join(cell * (step - 1) + " " for cell in cells), tone)])
    labels = [label for label, _ in bars]
    shares = [percent(count / (whole or 1)) for _, count in bars]
    bars_to_a_label = max(map(len, labels + shares)) // step + 1
    return [
        *lines,
        [(_beneath_bars(labels, step, bars_to_a_label), "bold")],
        [(_beneath_bars(shares, step, bars_to_a_label), "muted")],
    ]


def _beneath_bars(texts: list[str], step: int, bars_to_a_label: int) -> str:
    return "".join(text.center(step - 1).ljust(step * bars_to_a_label) for text in texts[::bars_to_a_label])


def sweep_lines(sweep: Sweep, width: int, height: int) -> list[Line]:
    if not sweep.forecasts:
        return [[(charts.NO_RESULT, "")]]
    most = charts.most_that_is_safe(sweep)
    foes = plural(sweep.kind)
    verdict = f"up to {counted(most, sweep.kind)}" if most else f"none of these numbers of {foes}"
    headline = f"{charts.who_wins_text(sweep, 'the party')} against {verdict}."
    lines = [
        *wrap_line([(headline, "good bold" if most else "bad bold")], width),
        *_note(charts.sweep_title(sweep), width),
        [],
    ]
    notes = [
        *_note(f"{'★ is the most that are safe. ' if most else ''}The party's deaths are an average.", width),
        *_note(charts.unused_text(sweep), width),
    ]
    figures = "  margin  deaths  rounds"
    lead = len("★ 100 now ")
    room = width - lead - len(figures)
    heading = fit_text(foes if cell_len(foes) < lead else "Number", lead)
    lines.append([(heading, "info bold"), *heading_line("The party wins", room), (figures, "info bold")])
    lines_for_each = min((height - len(lines) - len(notes) - 1) // len(sweep.forecasts), 4)
    for number, each in sweep.forecasts.items():
        tone = _tone_of(each.party_wins)
        row = [
            ("★ " if number == most else "  ", "accent"),
            (f"{number:>3} ", "bold"),
            ("now " if number == sweep.present else "    ", "accent"),
            *_chance(each.party_wins, tone, room),
            (f"±{each.margin:.0%}".rjust(8), "muted"),
            (f"{sum(each.deaths.values()):>8.1f}{each.median_rounds:>8}", ""),
        ]
        thicker = [(" " * (lead + 5), ""), *_bar(each.party_wins, tone, room - 5)]
        lines += pad_lines([row, *[thicker] * (lines_for_each - 2)], lines_for_each)
    return [*lines, [], *notes]
