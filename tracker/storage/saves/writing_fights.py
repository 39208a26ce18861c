"""Writing a line of play as a new pair of files."""

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from tracker.errors import FileError
from tracker.model.fight import Fight
from tracker.storage.disk import places
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.saves.fight_file import Lineage, fight_file_text
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.lines import Line
from tracker.storage.saves.histories.records import PastAction, Record
from tracker.storage.saves.standing import recent_marks

_LAST_ACTIONS = 3


def new_id() -> str:
    return os.urandom(8).hex()


def last_actions(latest_first: Iterable[PastAction]) -> tuple[str, ...]:
    """The few lines by which a GM knows a fight again, with the latest last."""
    return tuple(action.line for action in islice(latest_first, _LAST_ACTIONS))[::-1]


def file_and_note(
    id: str, history: History, fight: Fight[Any], opened_at: tuple[str, ...] = ()
) -> tuple[bytes, Record]:
    """The TOML file of the history's present fight, and the record that notes it."""
    head = history.head
    assert head is not None
    lineage = Lineage(head.mark, recent_marks(history), opened_at, last_actions(history.actions()))
    data = fight_file_text(id, head.revision, fight, lineage).encode()
    return data, Record(
        kind="written", revision=head.revision, mark=head.mark, fight_id=id, fingerprint=fingerprint(data)
    )


def write_fight(path: Path, id: str, line: Line) -> None:
    """It raises OSError."""
    history = History(places.history_of(path))
    history.rewrite(line.records)
    data, note = file_and_note(id, history, line.fight)
    history.append(note)
    history.file.sync()
    replace_file(path, data)


def keep_beside(path: Path, line: Line) -> str:
    """Keep another version of the fight at that path as a fight of its own, and give a notice that names it."""
    other = places.unused_fight_path(path.with_stem(f"{path.stem} (other)"))
    try:
        write_fight(other, new_id(), line)
    except OSError as error:
        raise FileError(f"The other version could not be kept, so nothing has changed: {reason(error)}.") from None
    return f'The other version is kept as the fight "{places.fight_name(other)}".'
