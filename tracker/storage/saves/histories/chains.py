"""Sorting the records of a whole history into lines of play, and bridging what damage has taken from them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tracker.model.fight import Fight
from tracker.storage.saves.histories.history import UNREADABLE
from tracker.storage.saves.histories.lines import PLAYED_ELSEWHERE, Line, State, bridge, origin
from tracker.storage.saves.histories.records import Record
from tracker.storage.saves.histories.replay import fight_after, fight_before, fight_from_origin

# These are fights that are known from elsewhere, such as the TOML file, each under its mark.
KnownFights = Mapping[str, Fight[Any]]


class Survey(NamedTuple):
    lines: list[Line]  # More than one is a fork.
    has_gap: bool
    # These can be read, but they lie past a gap, and no fight is known that they could be applied to.
    stranded: list[Record]


class _Link(NamedTuple):
    record: Record
    previous: "_Link | None"
    is_after_gap: bool
    gaps: int  # This counts the gaps between it and the start of its chain.
    start: int  # The chain starts at this revision.
    length: int


def survey(records: list[Record], known: KnownFights) -> Survey:
    lines: list[Line] = []
    stranded: list[Record] = []
    ends = _chain_ends([record for record in records if record.kind != "written"])
    for end in ends:
        line, left_over = _mend(_runs(end), known)
        stranded += left_over
        if line:
            lines = _with_line(lines, line)
    return Survey(lines, any(end.gaps for end in ends) or bool(stranded), stranded)


# Chaining the records by their marks


def _chain_ends(records: list[Record]) -> list[_Link]:
    """The links that nothing follows, in the order in which the file first has them."""
    links: dict[str, _Link] = {}
    with_previous = zip(records, [None, *records], strict=False)
    for record, above in sorted(with_previous, key=lambda pair: pair[0].revision):
        link = _link(record, above, links)
        # A state can be there twice: as it was played, and as a bridge or an origin that stood in for that.
        links[record.mark] = min(links.get(record.mark, link), link, key=_fullest_first)
    followed = {link.previous.record.mark for link in links.values() if link.previous}
    return [links[mark] for mark in dict.fromkeys(record.mark for record in records) if mark not in followed]


def _link(record: Record, above: Record | None, links: dict[str, _Link]) -> _Link:
    """`above` is the record before it in the file."""
    previous = links.get(record.after)
    is_after_gap = previous is None and record.kind != "origin"
    if is_after_gap and above and above.revision < record.revision - 1:
        previous = links[above.mark]
    if previous is None:
        return _Link(record, None, is_after_gap, int(is_after_gap), record.revision, 1)
    return _Link(record, previous, is_after_gap, previous.gaps + is_after_gap, previous.start, previous.length + 1)


def _fullest_first(link: _Link) -> tuple[int, int, int]:
    return link.gaps, link.start, -link.length


def _runs(end: _Link) -> list[list[Record]]:
    """The chain's records, oldest first, split at each gap."""
    runs: list[list[Record]] = [[]]
    link: _Link | None = end
    while link:
        runs[-1].append(link.record)
        if link.is_after_gap:
            runs.append([])
        link = link.previous
    return [run[::-1] for run in reversed(runs) if run]


# Mending


def _mend(runs: list[list[Record]], known: KnownFights) -> tuple[Line | None, list[Record]]:
    """Join the runs whose fights can be worked out. Give the line, and the records that are stranded past it."""
    line: Line | None = None
    stranded: list[Record] = []
    for run in runs:
        fight = _fight_at_end(run, known)
        first = run[0]
        if fight and first.kind == "origin":
            line = Line(run, fight)
        elif fight and (before := fight_before(fight, run)):
            state = State(before, first.revision - 1, first.after)
            if line:
                line = Line([*line.records, bridge(line.head, line.fight, state, UNREADABLE, stranded), *run], fight)
            else:
                line = Line([origin(state), *run], fight)
            stranded = []
        else:
            stranded += run
    return line, stranded


def _fight_at_end(run: list[Record], known: KnownFights) -> Fight[Any] | None:
    marks = [run[0].after, *(record.mark for record in run)]
    applied = max((count for count, mark in enumerate(marks) if mark in known), default=None)
    return fight_from_origin(run) if applied is None else fight_after(known[marks[applied]], run[applied:])


# Telling a fork from a line that merely stops short


def _with_line(lines: list[Line], new: Line) -> list[Line]:
    for index, line in enumerate(lines):
        if line.has(new.head.mark):
            return [*lines[:index], _filled_in(line, new), *lines[index + 1 :]]
    for line in lines:
        if new.has(line.head.mark):
            new = _filled_in(new, line)
    return [*(line for line in lines if not new.has(line.head.mark)), new]


def _filled_in(line: Line, short: Line) -> Line:
    """The line with the short one's records, if those fill part of what a bridge or its origin passes over."""
    index = next((index for index, record in enumerate(line.records) if short.head.mark in record.passed), None)
    if index is None or len(short.records) <= index:
        return line
    stand_in, later = line.records[index], line.records[index + 1 :]
    fight = fight_before(line.fight, later)
    if fight is None or stand_in.revision <= short.head.revision:
        return line
    state = State(fight, stand_in.revision, stand_in.mark, stand_in.passed)
    return Line([*short.records, bridge(short.head, short.fight, state, PLAYED_ELSEWHERE), *later], line.fight)
