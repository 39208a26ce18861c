"""Forecasts as lines of plain text, with their plots."""

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from tracker.forecast.odds import Odds, best_of, left_out_text, odds_figures, percent
from tracker.forecast.results import MOST_ROUNDS, Forecast, Sweep
from tracker.model.types import Data
from tracker.text import counted, inert, listed, plural, sentence_case

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MOST_BARS = 11
# From this many columns on, the two plots stand side by side.
_SIDE_BY_SIDE = 64
_WIDEST = 100
_NARROWEST = 30
_GAP = 4

SAFE = 0.9
NO_RESULT = "Stopped before any fight had ended."


def comparison_lines(options: Sequence[tuple[str, Data, Odds]]) -> list[str]:
    rows = [(inert(label), odds_figures(odds)) for label, _, odds in options]
    columns = max((figures for _, figures in rows), key=len)
    label_width = max(cell_len(label) for label, _ in rows)
    heading = ("", {name: name for name in columns})
    lines = []
    best = best_of([odds for _, _, odds in options]) if len(options) > 1 else None
    marks = ["", *("★ most damage" if odds is best else "" for _, _, odds in options)]
    for (label, figures), mark in zip([heading, *rows], marks, strict=True):
        # A row has no figure for `down` where it is the same as `kill`.
        cells = [figures.get(name, figures["kill"]).rjust(max(len(name), 6)) for name in columns]
        lines.append("  ".join([set_cell_size(label, label_width), *cells, mark]).rstrip())
    return [*lines, *_left_out_lines(options)]


def _left_out_lines(options: Sequence[tuple[str, Data, Odds]]) -> list[str]:
    """One line for each set of options that leave out the same things."""
    by_labels: dict[tuple[str, ...], list[str]] = {}
    for phrase in dict.fromkeys(phrase for _, _, odds in options for phrase in odds.left_out):
        labels = tuple(label for label, _, odds in options if phrase in odds.left_out)
        by_labels.setdefault(labels, []).append(phrase)
    lines = []
    for labels, phrases in by_labels.items():
        lead = "Not counted" if len(labels) == len(options) else f"Not counted for {listed(labels, 'and')}"
        lines.append(inert(left_out_text(phrases, lead)))
    return lines


def forecast_lines(forecast: Forecast, width: int) -> list[str]:
    width = min(max(width, _NARROWEST), _WIDEST)
    if not forecast.runs:
        return wrap(NO_RESULT, width)
    played = played_text(forecast)
    headline = f"The party wins {percent(forecast.party_wins)} {_margin(forecast)} ({played}, seed {forecast.seed})."
    doubt = f"The true figure is very likely from {interval_text(forecast)}.{unfinished_note([forecast])}"
    lines = [*wrap(headline, width), *wrap(doubt, width), "", *_fates(forecast, width), ""]
    column = (width - _GAP) // 2 if width >= _SIDE_BY_SIDE else width
    rounds = _plot(f"Rounds (median {forecast.median_rounds})", round_bars(forecast.tally.rounds), column)
    hp = _plot(f"Party's HP left (median {forecast.median_hp_left}%)", _hp_bars(forecast.tally.hp_left), column)
    if column == width:
        lines += [*rounds, "", *hp]
    else:
        rounds += [""] * (len(hp) - len(rounds))
        lines += [f"{left:<{column + _GAP}}{right}" for left, right in zip(rounds, hp, strict=True)]
    return _cut_to_width([*lines, *_unused_note(forecast, width)], width)


def sweep_lines(sweep: Sweep, width: int) -> list[str]:
    width = min(max(width, _NARROWEST), _WIDEST)
    if not sweep.forecasts:
        return wrap(NO_RESULT, width)
    bar_width = max(width - 36, 0)
    lines = [
        *wrap(sweep_title(sweep), width),
        "",
        f"{'':6}{'The party wins':<{bar_width + 14}}  deaths  rounds",
    ]
    for number, each in sweep.forecasts.items():
        lead = f"{'▸' if number == sweep.present else ' '}{number:>3}  {bar(each.party_wins, bar_width)}"
        wins = f"{percent(each.party_wins):>5} {_margin(each):<8}"
        lines.append(f"{lead}{wins}  {sum(each.deaths.values()):>6.1f}  {each.median_rounds:>6}")
    most = most_that_is_safe(sweep)
    verdict = f"against up to {most}" if most else "against none of these numbers"
    marks = "▸ is the present number; deaths are the party's mean, rounds the median."
    key = f"{who_wins_text(sweep, 'it')} {verdict}. {marks}"
    return _cut_to_width([*lines, "", *wrap(key, width), *_unused_note(sweep, width)], width)


def played_text(forecast: Forecast) -> str:
    asked = counted(forecast.asked, "fight")
    return f"{forecast.runs} of {asked}" if forecast.runs < forecast.asked else asked


def interval_text(forecast: Forecast) -> str:
    low, high = forecast.interval
    return f"{percent(low)} to {percent(high)}"


def sweep_title(sweep: Sweep) -> str:
    forecasts = list(sweep.forecasts.values())
    fewest, most = (pick(forecasts, key=lambda each: each.runs) for pick in (min, max))
    played = played_text(most) if fewest.runs == most.runs else f"{fewest.runs} to {played_text(most)}"
    title = f"How many {inert(plural(sweep.kind))}? {played} for each number, seed {most.seed}."
    return title + unfinished_note(forecasts)


def who_wins_text(sweep: Sweep, subject: str) -> str:
    """The start of a sweep's verdict, which is marked as early while any number lacks some of its fights."""
    is_early = any(each.runs < each.asked for each in sweep.forecasts.values())
    return sentence_case(f"{'so far, ' if is_early else ''}{subject} wins 9 fights in 10")


def most_that_is_safe(sweep: Sweep) -> int:
    """The largest number of foes that the party beats 9 times in 10, or 0."""
    return max((number for number, each in sweep.forecasts.items() if each.party_wins >= SAFE), default=0)


def unused_text(result: Forecast | Sweep) -> str:
    """It is empty if the fight has nothing that went unused."""
    return inert(f"Not used: {listed(result.unused, 'and')}.") if result.unused else ""


def _margin(forecast: Forecast) -> str:
    return f"± {forecast.margin:.1%}"


def unfinished_note(forecasts: Sequence[Forecast]) -> str:
    stopped = sum(each.tally.endings["unfinished"] for each in forecasts)
    return f" {counted(stopped, 'fight')} had no winner after {MOST_ROUNDS} rounds." if stopped else ""


def _unused_note(result: Forecast | Sweep, width: int) -> list[str]:
    return ["", *wrap(unused_text(result), width)] if result.unused else []


def _fates(forecast: Forecast, width: int) -> list[str]:
    deaths, wounds = forecast.deaths, forecast.wounds
    names = min(max(cell_len(inert(name)) for name in deaths), width // 3)
    bar_width = min(max((width - names) // 2 - 7, 0), 24)
    lines = [f"{'':{names}}  {'Dies':<{bar_width + 7}}{'Lasting wound' if bar_width >= 8 else 'Wound'}"]
    for name in deaths:
        figures = (f"{percent(chance):>4} {bar(chance, bar_width)}" for chance in (deaths[name], wounds[name]))
        lines.append("  ".join((set_cell_size(inert(name), names), *figures)))
    return lines


def round_bars(counts: Counter[int]) -> list[tuple[str, int]]:
    """The longest hundredth of the fights shares the last bar, so that one freak does not squeeze the rest."""
    lowest, highest, beyond = min(counts), max(counts), 0
    while highest > lowest and (beyond + counts[highest]) * 100 <= counts.total():
        beyond, highest = beyond + counts[highest], highest - 1
    step = (highest - lowest) // _MOST_BARS + 1
    *starts, last = range(lowest, highest + 1, step)
    bars = [
        (f"{start}-{start + step - 1}" if step > 1 else str(start), sum(counts[start + each] for each in range(step)))
        for start in starts
    ]
    last_label = f"{last}+" if max(counts) > last else str(last)
    return [*bars, (last_label, sum(fights for rounds, fights in counts.items() if rounds >= last))]


def _hp_bars(counts: Counter[int]) -> list[tuple[str, int]]:
    tenths = [(f"{top - 9}-{top}%", sum(counts[top - each] for each in range(10))) for top in range(100, 0, -10)]
    return [*tenths, ("none", counts[0])]


def _plot(title: str, bars: list[tuple[str, int]], width: int) -> list[str]:
    labels = max(len(label) for label, _ in bars)
    whole, tallest = sum(count for _, count in bars), max(count for _, count in bars)
    lines = [f"{label:>{labels}} {percent(n / whole):>4} {bar(n / tallest, width - labels - 6)}" for label, n in bars]
    return [title, *lines]


def bar(share: float, width: int) -> str:
    # Any chance at all shows as at least a sliver.
    least = 1 if share > 0 else 0
    full, eighths = divmod(max(round(share * width * 8), least), 8)
    return ("█" * full + _EIGHTHS[eighths]).ljust(width)[:width]


def _cut_to_width(lines: list[str], width: int) -> list[str]:
    return [set_cell_size(line, width).rstrip() for line in lines]
