"""Fitting a combatant's facts into the room that there is."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from tracker.rules.views import IMPORTANT, Fact, Lines
from tracker.ui.drawing.spans import DOT, Line, width_of, wrap_line

# A longer label pushes its own text along, and leaves the others' where it is.
_WIDEST_LABEL = 11


class FittedFacts(NamedTuple):
    lines: list[Line]
    # This many facts are left out, or are given only in brief.
    cut: int


def _margin(labels: Iterable[str], widest: int = _WIDEST_LABEL) -> int:
    return max((cell_len(label) for label in labels if cell_len(label) <= widest), default=0) + 2


def _fact_lines(fact: Fact, margin: int, width: int) -> list[Line]:
    """A line is broken at a dot if it can be, so that a name stays with its number."""
    label = fact.label + " " * max(margin - cell_len(fact.label), 2) if fact.label else ""
    indent = margin if fact.label else 0
    first, *phrases = fact.text.split(DOT)
    lines = wrap_line([(label, fact.tone or "muted"), (first, "")], width, indent)
    for phrase in phrases:
        joined = [*lines[-1], (DOT, "muted"), (phrase, "")]
        if width_of(joined) <= width:
            lines[-1] = joined
        else:
            lines += wrap_line([(" " * indent, ""), (phrase, "")], width, indent)
    return lines


def labelled_text_lines(pairs: Lines, width: int) -> list[Line]:
    margin = _margin((label for label, _ in pairs), max(width // 3, _WIDEST_LABEL))
    return [line for label, text in pairs for line in _fact_lines(Fact(label, text), margin, width)]


def fit_facts(facts: Sequence[Fact], width: int, height: int) -> FittedFacts:
    """Give every fact in full if they all fit. If not, give the chief ones in brief, and spell out what still fits."""
    margin = _margin(fact.label for fact in facts)
    in_full = [_fact_lines(fact, margin, width) for fact in facts]
    if sum(map(len, in_full)) <= height:
        return FittedFacts([line for lines in in_full for line in lines], 0)

    def draw(brief: set[int], full: set[int]) -> list[Line]:
        """The facts keep their order, and the brief ones that stand together run on."""
        lines: list[Line] = []
        for is_full, run in groupby(sorted(brief | full), key=full.__contains__):
            if is_full:
                lines += [line for index in run for line in in_full[index]]
            else:
                lines += _brief_lines(facts, list(run), width)
        return lines

    by_priority = _by_priority(facts)
    chief = [index for index in by_priority if facts[index].priority <= IMPORTANT]
    brief = set(_briefs_that_fit(facts, chief, width, height))
    full: set[int] = set()
    # The name of an effect or a wound says little, so those are spelled out before an attack's details.
    for index in sorted(by_priority, key=lambda index: not facts[index].needs_explaining):
        if len(draw(brief, full | {index})) <= height:
            full.add(index)
    return FittedFacts(draw(brief, full), len(facts) - len(full))


def _by_priority(facts: Sequence[Fact]) -> list[int]:
    return sorted(range(len(facts)), key=lambda index: facts[index].priority)


def fit_briefs(facts: Sequence[Fact], width: int, height: int, lead: Line) -> FittedFacts:
    """Run on as many briefs as fit after the lead."""
    brief = _briefs_that_fit(facts, _by_priority(facts), width, height, lead)
    return FittedFacts(_brief_lines(facts, brief, width, lead)[:height], len(facts) - len(brief))


def _briefs_that_fit(
    facts: Sequence[Fact], by_priority: list[int], width: int, height: int, lead: Line | None = None
) -> list[int]:
    kept: list[int] = []
    for index in by_priority:
        if facts[index].brief and len(_brief_lines(facts, [*kept, index], width, lead)) <= height:
            kept.append(index)
    return kept


def _brief_lines(facts: Sequence[Fact], indexes: list[int], width: int, lead: Line | None = None) -> list[Line]:
    """A line is broken at a dot if it can be."""
    lines = [list(lead)] if lead else []
    used = width_of(lead) if lead else width
    indent = "  " if lead else ""
    gap = "  "
    for index in sorted(indexes):
        fact = facts[index]
        for phrase in fact.brief.split(DOT):
            size = cell_len(phrase)
            if used + len(gap) + size <= width:
                lines[-1] += [(gap, "muted"), (phrase, fact.tone)]
                used += len(gap) + size
            else:
                lines += wrap_line([(indent + phrase, fact.tone)], width, len(indent))
                used = len(indent) + size
            gap = DOT
    return lines
