"""What the GM is told of an import: every detail, or a summary that fits on a page."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from textwrap import wrap
from typing import NamedTuple

from tracker.importers.findings import Arrival, Findings
from tracker.rules.imported import Fate, Remark
from tracker.storage.disk import places
from tracker.text import counted, cut_short, inert, listed

# With what is said once it is written, a report fills at most 40 lines of a terminal that is 80 columns wide.
_MOST_LINES = 31
_WIDTH = 76
_LONGEST_MESSAGE = 200
_MOST_TOPICS = 12
_MOST_LINES_OF_OUTCOMES = 14
# So few sheets each get a line of a summary, and so few names are given in place of a count.
_FEW = 3
_MOST_NAMED_RESULTS = 12
# This many lines hold a list's heading and its first message.
_LEAST_FOR_A_LIST = 4

_STANDING_REMARKS = {
    "same": "already in the library",
    "newer": "replaces its earlier import",
    "edited": "the library has your own version",
}


class Result(Enum):
    """What became of one arrival. The report lists them in this order."""

    ADDED = "Added"
    UPDATED = "Updated"
    REPLACED = "Replaced"
    UNCHANGED = "Unchanged"
    KEPT = "Kept as you had it"


class Ways(NamedTuple):
    """How the GM asks for more, in the shell or in the app. Each is the subject of a sentence."""

    details: str
    replace_shipped: str


IN_THE_SHELL = Ways(details="--details", replace_shipped="--replace-shipped")


class Told(NamedTuple):
    remark: Remark
    about: Arrival | None


def all_remarks(files: list[Findings]) -> Iterator[Told]:
    for file in files:
        yield from (Told(remark, arrival) for arrival in file.arrivals for remark in arrival.remarks)
        yield from (Told(remark, None) for remark in file.remarks)


def overview(files: list[Findings], ways: Ways) -> list[str]:
    """The details if they are few, and otherwise a summary."""
    lines = details(files, ways)
    fits = len(lines) <= _MOST_LINES and _height(lines) <= _MOST_LINES
    return lines if fits else _summary(files, ways)


# The details


def details(files: list[Findings], ways: Ways) -> list[str]:
    lines = []
    for file in files:
        lines.append(str(file.path))
        for arrival in sorted(file.arrivals, key=lambda each: not each.is_sheet):
            lines.append(f"  {_describe(arrival)}")
            lines += [f"    {line}" for line in _remark_lines(arrival.remarks, arrival.entry.name)]
        lines += [f"  {line}" for line in (*_remark_lines(file.remarks), *file.notes, *file.copies)]
        if file.kept_as_shipped:
            lines.append(f"  ours is kept: {', '.join(entry.name for entry in file.kept_as_shipped)}")
        if file.kept_over_shipped:
            names = ", ".join(entry.name for entry in file.kept_over_shipped)
            lines.append(f"  the library's stays in place of ours: {names}")
        if file.kept_as_the_gms:
            lines.append(f"  yours is used: {', '.join(entry.name for entry in file.kept_as_the_gms)}")
        lines += [f"  skipped: {why}" for why in file.skipped]
    if any(file.kept_as_shipped for file in files):
        lines.append(f"{ways.replace_shipped} takes Foundry's in place of ours.")
    return [inert(line) for line in (*lines, _totals(files))]


def _describe(arrival: Arrival) -> str:
    return " · ".join(filter(None, [arrival.label, arrival.summary, _STANDING_REMARKS.get(arrival.standing)]))


def _remark_lines(remarks: Iterable[Remark], name: str = "") -> list[str]:
    """All that is applied under one topic shares a line, and so does all that is kept as a note."""
    shared = defaultdict(list)
    others = []
    for text, topic, fate in remarks:
        if fate is None:
            others.append(text)
        elif fate is Fate.LOST:
            others.append(f"lost: {text}")
        elif text == name:
            others += [fate.value] if fate is Fate.NOTE else []
        else:
            shared[f"{topic} {fate.value}"].append(text)
    return [*others, *(f"{heading}: {'; '.join(texts)}" for heading, texts in shared.items())]


def _totals(files: list[Findings]) -> str:
    found = _how_many([arrival for file in files for arrival in file.arrivals])
    nouns = Counter("folder" if os.path.isdir(file.path) else "file" for file in files)  # noqa: PTH112
    given = listed([counted(number, noun) for noun, number in nouns.items()], "and")
    read = f"Read {found} from {given}" if found else f"Read {given}"
    skipped = sum(len(file.skipped) for file in files)
    return f"{read}; {skipped} skipped." if skipped else f"{read}."


def _how_many(arrivals: list[Arrival]) -> str:
    kinds = Counter("sheet" if arrival.is_sheet else "definition" for arrival in arrivals)
    return listed([counted(kinds[kind], kind) for kind in ("sheet", "definition") if kinds[kind]], "and")


# The summary


def _summary(files: list[Findings], ways: Ways) -> list[str]:
    arrivals = [arrival for file in files for arrival in file.arrivals]
    sheets = [arrival for arrival in arrivals if arrival.is_sheet]
    remarks = list(all_remarks(files))
    head = [_totals(files), *(f"  {_describe(sheet)}" for sheet in sheets if len(sheets) <= _FEW)]
    last = f"{ways.details} lists everything."
    outcomes = _fitting([*_party_lines(sheets), *_namesake_lines(files, arrivals, ways)], _MOST_LINES_OF_OUTCOMES)
    # The table gives way, so that what is skipped or lost always has room.
    room_for_topics = _MOST_LINES - _height([*head, *outcomes, last]) - 2 * _LEAST_FOR_A_LIST
    counts = [*_table(remarks, max(min(room_for_topics, _MOST_TOPICS), 1)), *outcomes]
    messages = {
        "Skipped": [f"{file.path.name or file.path}: {why}" for file in files for why in file.skipped],
        "Lost": _gathered([told for told in remarks if told.remark.fate is Fate.LOST]),
        "Worth a look": [
            *(f"{file.path.name or file.path}: {note}" for file in files for note in file.notes),
            *_gathered([told for told in remarks if told.remark.fate is None]),
        ],
        "Left to you": _gathered([told for told in remarks if told.remark.fate is Fate.NOTE and len(sheets) <= _FEW]),
    }
    skipped, lost, doubts, notes = _lists(messages, _MOST_LINES - _height([*head, *counts, last]))
    return [inert(line) for line in (*head, *skipped, *lost, *counts, *doubts, *notes, last)]


def _table(remarks: list[Told], most_topics: int) -> list[str]:
    """The counts by topic, those with losses first and then the largest."""
    counts: defaultdict[str, Counter[Fate]] = defaultdict(Counter)
    for remark, _ in remarks:
        if remark.fate:
            counts[remark.topic or "other"][remark.fate] += 1
    rows = sorted(counts.items(), key=lambda row: (-row[1][Fate.LOST], -row[1].total()))
    if len(rows) > most_topics:
        rows[most_topics - 1 :] = [("all else", sum((count for _, count in rows[most_topics - 1 :]), Counter()))]
    if not rows:
        return []
    width = max(len(topic) for topic, _ in rows)
    lines = [f"  {'':{width}}" + "".join(f"   {fate.value}" for fate in Fate)]
    for topic, count in rows:
        lines.append(f"  {topic:{width}}" + "".join(f"   {count[fate]:{len(fate.value)}}" for fate in Fate))
    return lines


def _party_lines(sheets: list[Arrival]) -> list[str]:
    """A module's characters are seldom the players', and would surprise a GM who adds the party."""
    new = [each.entry for each in sheets if each.standing == "new" and each.entry.source.is_from_foundry]
    names = [entry.title for entry in new if entry.data.get("side") == "party"]
    if len(names) <= _FEW:
        return []
    return [f"Adding the party will bring {listed(names, 'and', most=1)}. Make foes of those who are not the players'."]


def _namesake_lines(files: list[Findings], arrivals: list[Arrival], ways: Ways) -> list[str]:
    lines = []
    if kept := [entry for file in files for entry in file.kept_as_shipped]:
        kinds = [f"{kind} ({number})" for kind, number in Counter(each.kind for each in kept).most_common()]
        what = listed([each.name for each in kept], "and") if len(kept) <= _FEW else ", ".join(kinds)
        lines.append(f"Ours are kept for {what}. {ways.replace_shipped} takes Foundry's.")
    if staying := [entry.name for file in files for entry in file.kept_over_shipped]:
        lines.append(f"The library's stay in place of ours: {listed(staying, 'and', most=_FEW)}.")
    if yours := [entry.name for file in files for entry in file.kept_as_the_gms]:
        lines.append(f"Yours are used for {listed(yours, 'and', most=_FEW)}.")
    if copies := sum(len(file.copies) for file in files):
        lines.append(f"Exact copies are taken once: {copies} left out.")
    if namesakes := [arrival.entry.title for arrival in arrivals if arrival.keeps_our_rules]:
        lines.append(f"Foundry's numbers, with our rules: {listed(namesakes, 'and', most=_FEW)}.")
    if variants := sum(arrival.is_variant for arrival in arrivals):
        lines.append(f"Actors keep their own version of {counted(variants, 'definition')}.")
    if newer := [arrival.entry.name for arrival in arrivals if arrival.standing == "newer"]:
        lines.append(f"It replaces the earlier import of {listed(newer, 'and', most=_FEW)}.")
    if edited := [arrival.label for arrival in arrivals if arrival.standing == "edited"]:
        lines.append(f"The library has your own version of {listed(edited, 'and', most=_FEW)}.")
    return [cut_short(line, _LONGEST_MESSAGE) for line in lines]


def _gathered(remarks: list[Told]) -> list[str]:
    """One line for each different remark. Those on sheets come first, and among them the commonest."""
    subjects: defaultdict[str, list[Arrival]] = defaultdict(list)
    for remark, about in remarks:
        subjects[remark.text] += [about] if about else []
    by_weight = sorted(subjects.items(), key=lambda pair: -sum(each.is_sheet for each in pair[1]))
    return [_with_subjects(text, [each.entry.name for each in about]) for text, about in by_weight]


def _with_subjects(text: str, names: list[str]) -> str:
    if not names or (len(set(names)) == 1 and text.startswith(names[0])):
        return text
    return f"{listed(dict.fromkeys(names), 'and', most=1)}: {text}"


def _lists(messages_by_heading: dict[str, list[str]], room: int) -> Iterator[list[str]]:
    """Each list with as many messages as there is room for. Room is left for the start of a later one."""
    lists = list(messages_by_heading.items())
    for place, (heading, messages) in enumerate(lists, 1):
        is_shared = any(later for _, later in lists[place:]) and room >= 2 * _LEAST_FOR_A_LIST
        lines = _list(heading, messages, room - _LEAST_FOR_A_LIST if is_shared else room)
        room -= _height(lines)
        yield lines


def _list(heading: str, messages: list[str], room: int) -> list[str]:
    shown = _fitting([f"  {cut_short(message, _LONGEST_MESSAGE)}" for message in messages[: max(room, 0)]], room - 1)
    if not shown:
        return []
    return [f"{heading}:" if len(shown) == len(messages) else f"{heading}, {len(shown)} of {len(messages)}:", *shown]


def _fitting(lines: list[str], room: int) -> list[str]:
    while lines and _height(lines) > room:
        lines = lines[:-1]
    return lines


def _height(lines: list[str]) -> int:
    return sum(len(wrap(line, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)) or 1 for line in lines)


# What was written


def results(arrivals_by_result: dict[Result, list[Arrival]]) -> list[str]:
    """The entries are named if they are few, and otherwise counted."""
    filled = {result.value: arrivals for result, arrivals in arrivals_by_result.items() if arrivals}
    named = [f"{result}: {listed([each.label for each in group], 'and')}" for result, group in filled.items()]
    are_few = sum(map(len, filled.values())) <= _MOST_NAMED_RESULTS and _height(named) <= len(Result)
    lines = named if are_few else [f"{result}: {_named_or_counted(group)}" for result, group in filled.items()]
    return [inert(line) for line in (*lines, f"The library is in {places.library()}")] if lines else []


def _named_or_counted(arrivals: list[Arrival]) -> str:
    """The sheets are named if their names fit on the line."""
    sheets = [each.entry.title for each in arrivals if each.is_sheet]
    definitions = [each for each in arrivals if not each.is_sheet]
    rest = [definitions[0].label] if len(definitions) == 1 else [_how_many(definitions)]
    named = listed(filter(None, [*sheets, *rest]), "and")
    return named if len(named) <= _WIDTH - len(Result.KEPT.value) - 2 else _how_many(arrivals)
