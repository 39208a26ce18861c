"""The short form of the log: a line for each blow, made of the briefs of its entries.

An action's entries fall into passages, each of which a round, a turn or an attack opens. Within a passage, all the
briefs about one combatant share a line. An entry with no brief, a warning and a reminder keep their whole text.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.model.log import CRITICAL_ATTACK, DETAIL, Entry
from tracker.ui.drawing.spans import DOT, Line, fit_line, indent_line, lay_out_chips, shorten_name, width_of, wrap_line
from tracker.ui.panes.log.full_lines import ROLES, steps_shown, text_line

Passage = tuple[Entry, ...]

_HEADINGS = ("round", "turn")
_BLOWS = ("attack", CRITICAL_ATTACK, "argue")
_ASIDES = ("warning", "reminder")
_POINTS = ("damage", "heal", "stamina", "resolve")
_SAVES = ("save", "check")
_CRITICALS = ("critical", CRITICAL_ATTACK)
_NEVER_LEFT_OUT = (*_BLOWS, *_CRITICALS, "damage", "state", "death")
_BRIEF_ROLES = ROLES | {
    "attack": "",
    CRITICAL_ATTACK: "bad bold",
    "damage": "bold",
    "resolve": "bold",
    "effect": "warn",
    "save": "muted",
}
_MARGIN = 2
_HANGING = 4
_AFTER_LEAD = "  "
_LEAST_NAME_WIDTH = 6
_MOST_LINES_OF_A_CRITICAL = 3
_MOST_LINES_OF_A_SUM = 4


class Reading(NamedTuple):
    """How a passage is to be drawn."""

    width: int
    # The heading above names this combatant, so its own lines do not.
    acting: str = ""
    with_sums: bool = False


def passages_of(log: Sequence[Entry]) -> list[Passage]:
    passages: list[list[Entry]] = []
    has_a_line = False
    for entry in log:
        # A cost that is paid before a blow stays with that blow.
        if not passages or (has_a_line and entry.kind in (*_HEADINGS, *_BLOWS)):
            passages.append([])
            has_a_line = False
        passages[-1].append(entry)
        has_a_line = has_a_line or not _is_detail(entry)
    return [tuple(passage) for passage in passages]


def acting_after(passage: Passage, acting: str) -> str:
    """The combatant whom the last heading names, once this passage has been read."""
    for entry in passage:
        if entry.kind in _HEADINGS:
            acting = entry.actor
    return acting


def short_lines(passage: Passage, names: Mapping[str, str], reading: Reading) -> list[Line]:
    """`names` gives the name for each id. The entries about one who has left the fight keep their whole text."""
    width = reading.width
    reading = reading._replace(acting=acting_after(passage, reading.acting))
    lines: list[Line] = []
    for group in _groups(passage, names):
        first = group[0]
        if first.kind in _HEADINGS:
            lines += wrap_line(text_line(first, width), width, _MARGIN)
            continue
        if _has_brief(first, names):
            lines += _brief_lines(group, _fitted_lead(group, passage, names, reading), reading)
        else:
            lines += _whole_text_lines(first, reading)
        if reading.with_sums:
            lines += _muted_lines(_sum_of(group), width)
    if reading.with_sums:
        costs = [entry.text for entry in passage if entry.kind == "stamina" and _is_detail(entry)]
        lines += _muted_lines(costs, width) if len(costs) < len(passage) else []
    return lines


def _is_detail(entry: Entry) -> bool:
    return entry.brief == DETAIL and entry.kind not in _ASIDES


def _has_brief(entry: Entry, names: Mapping[str, str]) -> bool:
    return bool(entry.brief) and entry.kind not in _ASIDES and entry.subject in names


def _groups(passage: Passage, names: Mapping[str, str]) -> list[list[Entry]]:
    """The entries that share each line. Details are shown only if there is nothing else."""
    shown = [entry for entry in passage if not _is_detail(entry)] or passage
    groups: list[list[Entry]] = []
    by_subject: dict[str, list[Entry]] = {}
    for entry in shown:
        if not _has_brief(entry, names):
            groups.append([entry])
            # What comes of a table's row is shown beneath it, and not on a line above.
            if entry.kind == "critical":
                by_subject = {}
        elif entry.subject in by_subject:
            by_subject[entry.subject].append(entry)
        else:
            by_subject[entry.subject] = [entry]
            groups.append(by_subject[entry.subject])
    return groups


def _lead(first: Entry, passage: Passage, names: Mapping[str, str], acting: str, name_width: int) -> Line:
    """The names that open a line."""
    name = shorten_name(names[first.subject], name_width)
    if first.kind in _BLOWS and first.target and first.actor in names:
        attacker = "" if first.actor == acting else f"{shorten_name(names[first.actor], name_width)} "
        return [(attacker, ""), ("→ ", "muted"), (name, "")]
    is_about_one = all(entry.subject in (acting, "") for entry in passage)
    # A bare "surrenders" would seem to be said of the target on the line above.
    stands_alone = first.kind == "state" and passage[0].kind not in _HEADINGS
    if first.subject == acting and not stands_alone and (is_about_one or first.kind in _BLOWS):
        return []
    return [(name, "")]


def _fitted_lead(group: list[Entry], passage: Passage, names: Mapping[str, str], reading: Reading) -> Line:
    """Names are clipped if that alone keeps a blow on one line."""
    first = group[0]
    whole = _lead(first, passage, names, reading.acting, reading.width)
    if first.kind not in _BLOWS:
        return whole
    chips = [_chip(entry) for entry in group]
    room = reading.width - _MARGIN - len(_AFTER_LEAD) - sum(map(width_of, chips)) - len(DOT) * (len(chips) - 1)
    for name_width in range(width_of(whole), _LEAST_NAME_WIDTH - 1, -1):
        lead = _lead(first, passage, names, reading.acting, name_width)
        if width_of(lead) <= room:
            return lead
    return whole


def _brief_lines(group: list[Entry], lead: Line, reading: Reading) -> list[Line]:
    """The briefs, and under them what each wound does. The wounds of one who dies of the blow are only named."""
    width = reading.width
    is_fatal = any(entry.kind == "death" for entry in group)
    explained = [entry for entry in group if entry.meaning and not is_fatal]
    # A line that holds nothing but a wound needs no second line to explain it.
    if len(group) == 1 and explained:
        line = [*lead, (_AFTER_LEAD if lead else "", ""), *_with_meaning(group[0])]
        return _at_most(_wrapped(indent_line(line, _MARGIN), width), _MOST_LINES_OF_A_CRITICAL, reading)
    # A table's row is named beside its blow, and a wound on the line that explains it.
    named = [entry for entry in group if entry not in explained or entry.kind == "critical"]
    meanings = [[(each.meaning, "muted")] if each in named else _with_meaning(each) for each in explained]
    joined = [span for meaning in meanings for span in ((DOT, "muted"), *meaning)][1:]
    meaning_lines = _wrapped(indent_line(joined, _HANGING), width) if meanings else []
    if any(entry.kind in _CRITICALS for entry in group):
        lines = _shortened(lead, named, _MOST_LINES_OF_A_CRITICAL - (1 if meanings else 0), width)
        return _clipped(lines + meaning_lines, _MOST_LINES_OF_A_CRITICAL, width)
    lines = _chip_lines(lead, [_chip(entry) for entry in named], width)
    return lines + _at_most(meaning_lines, max(_MOST_LINES_OF_A_CRITICAL - len(lines), 1), reading)


def _shortened(lead: Line, entries: list[Entry], count: int, width: int) -> list[Line]:
    """Leave out the saves, and then the lesser results from the last backward, until the briefs fit."""
    lines = _chip_lines(lead, [_chip(entry) for entry in entries], width)
    lesser = [entry for entry in reversed(entries) if entry.kind not in _NEVER_LEFT_OUT]
    kept = list(entries)
    for entry in sorted(lesser, key=lambda each: each.kind not in _SAVES):
        if len(lines) <= count:
            break
        kept.remove(entry)
        *chips, last = map(_chip, kept)
        lines = _chip_lines(lead, [*chips, [*last, ("…", "muted")]], width)
    return lines


def _chip(entry: Entry) -> Line:
    mark = "† " if entry.kind == "death" else ""
    return [(f"{mark}{entry.brief}", _BRIEF_ROLES.get(entry.kind, ""))]


def _with_meaning(entry: Entry) -> Line:
    return [*_chip(entry), (f": {entry.meaning}", "muted")]


def _chip_lines(lead: Line, chips: list[Line], width: int) -> list[Line]:
    """Break the line between briefs, and inside one only if it is longer than a line."""
    lines = [indent_line(lead, _MARGIN)]
    gap = _AFTER_LEAD if lead else ""
    for chip in chips:
        if gap and width_of(lines[-1]) + len(gap) + width_of(chip) > width:
            lines.append(indent_line(chip, _HANGING))
        else:
            lines[-1] += [(gap, "muted"), *chip]
        gap = DOT
    return [piece for line in lines for piece in _wrapped(line, width)]


def _whole_text_lines(entry: Entry, reading: Reading) -> list[Line]:
    lines = _wrapped(indent_line(text_line(entry, reading.width), _MARGIN), reading.width)
    if entry.meaning:
        meaning = _wrapped(indent_line([(entry.meaning, "muted")], _HANGING), reading.width)
        lines += _at_most(meaning, _MOST_LINES_OF_A_CRITICAL - 1, reading)
    return lines


def _sum_of(group: list[Entry]) -> list[str]:
    """How the points were worked out and what is left of them or, if none changed, how the rolls came about."""
    steps: list[str] = []
    for entry in group:
        if entry.kind in _POINTS and entry.brief:
            steps += [*(entry.working or steps_shown(entry)), entry.text]
    return steps or [step for entry in group for step in steps_shown(entry) if step != entry.meaning]


def _muted_lines(steps: list[str], width: int) -> list[Line]:
    if not steps:
        return []
    # A step that is longer than a line is wrapped, and the others are kept whole.
    chips = [piece for step in steps for piece in wrap_line([(step, "muted")], width - _HANGING)]
    lines = [indent_line(line, _HANGING) for line in lay_out_chips(chips, width - _HANGING, DOT).lines]
    return _clipped(lines, _MOST_LINES_OF_A_SUM, width)


def _wrapped(line: Line, width: int) -> list[Line]:
    return wrap_line(line, width, _HANGING)


def _at_most(lines: list[Line], count: int, reading: Reading) -> list[Line]:
    """The action that shows its sums also says the whole of what a wound does, unless a critical gave it."""
    return lines if reading.with_sums else _clipped(lines, count, reading.width)


def _clipped(lines: list[Line], count: int, width: int) -> list[Line]:
    if len(lines) <= count:
        return lines
    last = lines[count - 1]
    # Fitting a line that is too long ends it with the same mark.
    marked = [*last, ("…", "muted")] if width_of(last) < width else fit_line(last, width - 1)
    return [*lines[: count - 1], marked]
