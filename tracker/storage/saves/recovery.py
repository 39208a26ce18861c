"""Reading a fight from all of its history, for when the end of it is not enough to go by."""

from typing import Any, NamedTuple

from tracker.model.fight import Fight
from tracker.storage.disk.places import exists
from tracker.storage.saves.fight_file import FightFile
from tracker.storage.saves.histories.chains import KnownFights, survey
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.history_file import HistoryFile
from tracker.storage.saves.histories.lines import Line, State, lasting_actions, origin
from tracker.storage.saves.histories.records import Record, encode_record
from tracker.storage.saves.histories.replay import fight_before
from tracker.storage.saves.histories.whole_history import WholeHistory, read_whole
from tracker.storage.saves.questions import Fork, Prefer, Version
from tracker.storage.saves.writing_fights import last_actions
from tracker.text import counted, inert, listed


class Recovered(NamedTuple):
    records: list[Record]
    lines: list[Line]
    file: FightFile | None  # It is the TOML file, with whatever the history knows of its place.
    stranded: list[Record]
    damage: str  # It says what is damaged, if anything is.
    is_format_1: bool
    is_tidy: bool  # It is true if the history file holds one line of play and nothing else.


def recover(history: History, file: FightFile | None, fingerprint: str, known: KnownFights) -> Recovered:
    data = history.file.whole()
    whole = read_whole(data)
    if file and history.file.torn_line and _is_beyond(file, whole.records):
        # A crash tears only what no TOML file has yet, so this line was whole once.
        whole.damaged_lines.append(data.count(b"\n") + 1)
    notes = [each for each in whole.records if file and each.kind == "written" and each.revision == file.revision]
    # A file of format 1 has no mark, but the history may have noted it.
    if file and not file.mark and (note := next((each for each in notes if each.fingerprint == fingerprint), None)):
        file = file._replace(mark=note.mark, is_unedited=True)
    if file and file.is_unedited:
        known = {file.mark: file.fight, **known}
    lines, has_gap, stranded = survey(whole.records, known)
    if file and not file.mark and any(note.format == 1 for note in notes):
        file = _marked_if_an_edit(file, lines, notes[-1].mark)
    is_emptied = not whole.records and exists(history.path)
    is_damaged = has_gap or is_emptied or bool(whole.damaged_lines)
    if file and is_damaged and len(lines) == 1 and any(record.mark == file.mark for record in whole.records):
        # The file may lie past the damage, and further on than its own recent marks can show.
        file = file._replace(follows=(*file.follows, lines[0].head.mark))
    revisions = [record for record in whole.records if record.kind != "written"]
    is_one_line = len(lines) == 1 and lines[0].records == revisions and not whole.has_conflict
    damage = _damage_report(history, whole, stranded, file) if is_damaged else ""
    is_tidy = is_one_line and not (damage or whole.is_format_1)
    return Recovered(whole.records, lines, file, stranded, damage, whole.is_format_1, is_tidy)


def _is_beyond(file: FightFile, records: list[Record]) -> bool:
    return all(record.revision < (file.revision or 0) for record in records)


def _marked_if_an_edit(file: FightFile, lines: list[Line], mark: str) -> FightFile:
    """A format 1 file that differs from the one noted at that mark is a hand edit, or else another line of play."""
    # Merging it under later actions might blend two lines. With none, it is taken whole, and undo takes it back.
    if any(line.head.revision > (file.revision or 0) for line in lines):
        return file
    if len(lines) == 1 and lines[0].head.change:
        last = [lines[0].head]
        # An edit seldom takes back the whole of the last action and changes something else as well.
        lacks_last_action = fight_before(file.fight, last) == file.fight
        if lacks_last_action and fight_before(lines[0].fight, last) != file.fight:
            return file
    return file._replace(mark=mark)


def _damage_report(history: History, whole: WholeHistory, stranded: list[Record], file: FightFile | None) -> str:
    if not whole.records:
        return f"{inert(history.path.name)} is damaged: nothing in it can be read, so the log and undo are lost."
    numbers = whole.damaged_lines
    if numbers:
        what = f"{'line' if len(numbers) == 1 else 'lines'} {listed(map(str, numbers), 'and', most=5)} cannot be read"
    else:
        what = "some of its lines are missing"
    report = f"{inert(history.path.name)} is damaged: {what}."
    reached = (file.revision or 0) if file else 0
    lacking = [inert(action.line) for action in lasting_actions(each for each in stranded if each.revision > reached)]
    if lacking:
        later = counted(len(lacking), "later action")
        return f"{report} The fight lacks what was there, and {later}: {listed(lacking, 'and', most=5)}."
    return f"{report} The rest is kept."


def choose_line(name: str, lines: list[Line], file: FightFile | None, prefer: Prefer) -> Line:
    """Of the lines in one history, `file` picks the one that the TOML file is on, or else the first."""
    if len(lines) == 1:
        return lines[0]
    on_file = _line_of_file(lines, file) or lines[0]
    other = next(line for line in reversed(lines) if line is not on_file)
    if not prefer:
        raise Fork(name, file=version_of(on_file), history=version_of(other))
    return on_file if prefer == "file" else other


def _line_of_file(lines: list[Line], file: FightFile | None) -> Line | None:
    """The latest of the file's marks that only one line has tells which line the file is on."""
    marks = (file.mark, *file.passed) if file else ()
    for mark in marks:
        with_mark = [line for line in lines if line.has(mark)]
        if len(with_mark) == 1:
            return with_mark[0]
    return None


def version_of(line: Line) -> Version:
    return Version(line.fight, last_actions(reversed(lasting_actions(line.records))))


def rejoin(history: History, fight: Fight[Any], fight_id: str, opened_at: tuple[str, ...]) -> str:
    """Another file has taken the history's place. Add what it lacks of ours, so that neither's play is lost.

    If neither it nor our memory has the start of our line, an origin is made, and its mark is returned.
    """
    ours = _unbroken_end(history)
    file = HistoryFile(history.path)
    theirs = {record.mark: record for record in read_whole(file.whole()).records if record.kind != "written"}
    first, made_origin = ours[0], ""
    if first.kind != "origin" and first.after not in theirs and (before := fight_before(fight, ours)):
        earlier = tuple(mark for mark in opened_at if all(mark != record.mark for record in ours))
        ours.insert(0, origin(State(before, first.revision - 1, first.after, earlier), fight_id))
        made_origin = first.after
    for record in ours:
        same = theirs.get(record.mark)
        # A bridge or an origin only stands in for what was played, so ours may still be worth adding beside it.
        if same is None or (same != record and (same.is_bridge or same.kind == "origin")):
            file.add(encode_record(record))
    history.file = file
    history.hold(ours)
    return made_origin


def _unbroken_end(history: History) -> list[Record]:
    records: list[Record] = []
    for record in history.revisions():
        if records and not records[-1].follows(record):
            break
        records.append(record)
    return records[::-1]
