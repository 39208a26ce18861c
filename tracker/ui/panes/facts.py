"""Fitting a combatant's facts into the room that there is."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tracker.rules.views import IMPORTANT, Fact, Lines
from tracker.ui.drawing.spans import DOT, Line, width_of, wrap_line

# A longer label pushes its own text along, and leaves the others' where it is.
_WIDEST_LABEL = 11
# Labels as long as this are aligned too, where there are lines to spare.
_WIDEST_LABEL_WITH_ROOM = 20
_LONGEST_ITEM = 14
_AFTER_LEAD = "  "


class FittedFacts(NamedTuple):
    lines: list[Line]
    # This many facts are left out, or are given only in brief.
    cut: int


def _margin(labels: Iterable[str], widest: int = _WIDEST_LABEL) -> int:
    return max((cell_len(label) for label in labels if cell_len(label) <= widest), default=0) + 2


@lru_cache(maxsize=1024)
def _fact_lines(fact: Fact, margin: int, width: int) -> list[Line]:
    """A line is broken at a dot or a comma if it can be, so that a name stays with its number."""
    label = fact.label + " " * max(margin - cell_len(fact.label), 2) if fact.label else ""
    indent = margin if fact.label else 0
    (_, first), *rest = _pieces(fact.text, width - indent)
    lines = wrap_line([(label, fact.tone or "muted"), (first, "")], width, indent)
    for gap, piece in rest:
        joined = [*lines[-1], (gap, "muted"), (piece, "")]
        if width_of(joined) <= width:
            lines[-1] = joined
        else:
            lines += wrap_line([(" " * indent, ""), (piece, "")], width, indent)
    return lines


def _pieces(text: str, width: int) -> list[tuple[str, str]]:
    """The text's phrases, each with the gap that goes before it. A long list of short items is split at its commas."""
    pieces = []
    for phrase in text.split(DOT):
        items = re.split(r"(?<=,) ", phrase)
        is_long_list = cell_len(phrase) > width and all(cell_len(item) <= _LONGEST_ITEM for item in items)
        first, *others = items if is_long_list else [phrase]
        pieces += [(DOT, first), *((" ", item) for item in others)]
    return pieces


def labelled_text_lines(pairs: Lines, width: int) -> list[Line]:
    margin = _margin((label for label, _ in pairs), max(width // 3, _WIDEST_LABEL))
    return [line for label, text in pairs for line in _fact_lines(Fact(label, text), margin, width)]


# Fitting tries many arrangements, and the same facts come back turn after turn.
@lru_cache(maxsize=256)
def fit_facts(facts: tuple[Fact, ...], width: int, height: int) -> FittedFacts:
    """Give every fact in full if they all fit. If not, give the chief ones in brief, and spell out what still fits."""
    labels = [fact.label for fact in facts]
    wide_margin = _margin(labels, max(min(_WIDEST_LABEL_WITH_ROOM, width // 3), _WIDEST_LABEL))
    for margin in (wide_margin, _margin(labels)):
        in_full = [_fact_lines(fact, margin, width) for fact in facts]
        if sum(map(len, in_full)) <= height:
            return FittedFacts([line for lines in in_full for line in lines], 0)

    by_priority = _by_priority(facts)
    chief = [index for index in by_priority if facts[index].priority <= IMPORTANT]
    brief = set(_briefs_that_fit(facts, chief, width, height))
    # The name of an effect or a wound says little, so those are spelled out before an attack's details.
    effects = [index for index in by_priority if facts[index].needs_explaining]
    others = [index for index in by_priority if index not in effects]

    def under_labels(full: set[int]) -> list[Line]:
        """Each fact has its own label, and the effects that are only named share the last line."""
        lines: list[Line] = []
        for index in sorted(brief | full):
            if index in full:
                lines += in_full[index]
            elif index in others:
                lines += _fact_lines(_in_brief(facts[index]), margin, width)
        return lines + _brief_lines([facts[index] for index in effects if index in brief - full], width)

    def run_on(full: set[int]) -> list[Line]:
        """The briefs make one paragraph, above the facts that are spelled out."""
        paragraph = _brief_lines([facts[index] for index in sorted(brief - full)], width)
        return paragraph + [line for index in sorted(full) for line in in_full[index]]

    labelled = _spelled_out(effects + others, under_labels, height)
    explained = _spelled_out(effects, run_on, height)
    if len(under_labels(labelled)) <= height and len(labelled.intersection(effects)) >= len(explained):
        return FittedFacts(under_labels(labelled), len(facts) - len(labelled))
    return FittedFacts(run_on(explained), len(facts) - len(explained))


def _spelled_out(indexes: list[int], draw: Callable[[set[int]], list[Line]], height: int) -> set[int]:
    """Take each of these facts in turn, if the drawing still fits with it in full."""
    full: set[int] = set()
    for index in indexes:
        if len(draw(full | {index})) <= height:
            full.add(index)
    return full


def _in_brief(fact: Fact) -> Fact:
    """The brief of an attack opens with its label, which need not be said twice."""
    return fact._replace(text=fact.brief.removeprefix(f"{fact.label} "))


def _by_priority(facts: Sequence[Fact]) -> list[int]:
    return sorted(range(len(facts)), key=lambda index: facts[index].priority)


def fit_briefs(facts: Sequence[Fact], width: int, height: int, lead: Line) -> FittedFacts:
    """Run on as many briefs as fit after the lead."""
    indent = len(_AFTER_LEAD)
    kept = [facts[index] for index in sorted(_briefs_that_fit(facts, _by_priority(facts), width, height, lead))]
    return FittedFacts(_brief_lines(kept, width, lead, indent)[:height], len(facts) - len(kept))


def _briefs_that_fit(
    facts: Sequence[Fact], by_priority: list[int], width: int, height: int, lead: Line | None = None
) -> list[int]:
    indent = len(_AFTER_LEAD) if lead else 0
    kept: list[int] = []
    for index in by_priority:
        tried = [facts[each] for each in sorted([*kept, index])]
        if facts[index].brief and len(_brief_lines(tried, width, lead, indent)) <= height:
            kept.append(index)
    return kept


def _brief_lines(facts: list[Fact], width: int, lead: Line | None = None, indent: int = 0) -> list[Line]:
    """A line is broken at a dot if it can be."""
    lines = [list(lead)] if lead else []
    used = width_of(lead) if lead else width
    gap = _AFTER_LEAD
    for fact in facts:
        for phrase in fact.brief.split(DOT):
            size = cell_len(phrase)
            if used + len(gap) + size <= width:
                lines[-1] += [(gap, "muted"), (phrase, fact.tone)]
                used += len(gap) + size
            else:
                lines += wrap_line([(" " * indent + phrase, fact.tone)], width, indent)
                used = indent + size
            gap = DOT
    return lines
