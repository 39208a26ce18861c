"""`NAME.toml`: the whole present fight, for a GM to read and edit."""

import json
from typing import Any, NamedTuple

import tomli_w

from tracker import limits
from tracker.errors import FileError, nearest
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Count, Data, Positive
from tracker.storage.disk.fingerprints import checksum
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.toml import parse_toml, with_location
from tracker.storage.saves.validation import fight_from_table, validate_fight
from tracker.text import counted, inert, quoted, slug

FORMAT = 2

_HEADER = """\
# A fight of the combat tracker. Edit it as you like, even while it is open: the edit becomes one step
# that can be undone. Leave the keys above ruleset alone. Comments are not kept, but a file that you
# have edited is copied to the backups folder before it is written again.
"""
_LAST_ACTION = "# Last played: "
_LONGEST_ACTION = 80


class NewerFormat(FileError):
    """A later release wrote the file, so we have no good state to offer in its place."""


class Lineage(NamedTuple):
    """What a file says of the line of play that it was written from."""

    mark: str = ""
    follows: tuple[str, ...] = ()  # These are the marks just before its own.
    opened_at: tuple[str, ...] = ()  # Play was taken up at these marks, so another copy may have been left at one.
    last_actions: tuple[str, ...] = ()


class FightFile(NamedTuple):
    id: str
    revision: int | None  # It is None if the GM deleted the key.
    fight: Fight[Any]
    warnings: list[str]
    format: int
    is_unedited: bool  # It is true if the fight is surely the one that was written.
    mark: str
    follows: tuple[str, ...]
    opened_at: tuple[str, ...]
    last_actions: tuple[str, ...]

    @property
    def passed(self) -> tuple[str, ...]:
        """The marks that are known to come before its own."""
        return tuple(mark for mark in dict.fromkeys((*self.follows, *self.opened_at)) if mark != self.mark)


def seal(revision: int | None, fight: Fight[Any]) -> str:
    """A checksum of the fight itself, which comments, spacing and line ends do not change."""
    return _seal(revision, to_plain(fight))


def _seal(revision: int | None, data: Data) -> str:
    return checksum(json.dumps([revision, data], sort_keys=True, default=str).encode())


def fight_file_text(id: str, revision: int, fight: Fight[Any], lineage: Lineage) -> str:
    data = to_plain(fight)
    place = {
        "format": FORMAT,
        "id": id,
        "revision": revision,
        "mark": lineage.mark,
        "seal": _seal(revision, data),
        "follows": " ".join(lineage.follows),
        "opened_at": " ".join(lineage.opened_at),
    }
    combatants = data.pop("combatants", [])
    footer = "".join(f"{_LAST_ACTION}{inert(line[:_LONGEST_ACTION])}\n" for line in lineage.last_actions)
    return "\n".join([_HEADER, tomli_w.dumps(place | data), *map(_combatant_block, combatants), footer])


def is_as_written(file: FightFile, data: bytes) -> bool:
    """Whether those bytes of the file hold nothing, not even a comment, that writing it again would lose."""
    lineage = Lineage(file.mark, file.follows, file.opened_at, file.last_actions)
    return file.is_unedited and data == fight_file_text(file.id, file.revision or 0, file.fight, lineage).encode()


def _combatant_block(combatant: Data) -> str:
    """Given the whole list, tomli-w would put a short combatant on one line. A block is easier to edit."""
    table = tomli_w.dumps({"combatants": combatant})
    return table.replace("[combatants]", "[[combatants]]", 1)


def parse_fight_file(text: str, name: str) -> FightFile:
    ignored: list[Misread] = []
    try:
        table = _with_plain_keys(parse_toml(text, name))
        format = _read_format(table, name)
        del table["format"]
        id, mark, written_seal, follows, opened_at = (
            from_plain(str, table.pop(slug(key), ""), key).strip().lower()
            for key in ("id", "mark", "seal", "follows", "opened_at")
        )
        revision = from_plain(Count, table.pop("revision"), "revision") if "revision" in table else None
        as_written = fight_from_table(table, ignored)
        fight = validate_fight(as_written)
    except Misread as misread:
        raise FileError(with_location(name, text, misread.key, str(misread), misread.value)) from None
    if as_written.acting and not fight.acting:
        advice = nearest(as_written.acting, (who.id for who in fight.combatants))
        ignored.insert(0, Misread("acting", f"nobody has the id {quoted(as_written.acting)}.{advice}"))
    comments = (line for line in text.splitlines() if line.startswith(_LAST_ACTION))
    return FightFile(
        id=id,
        revision=revision,
        fight=fight,
        warnings=_warnings(ignored, text, name),
        format=format,
        is_unedited=bool(mark) and written_seal == seal(revision, fight),
        mark=mark,
        follows=tuple(follows.split()),
        opened_at=tuple(opened_at.split()),
        last_actions=tuple(line.removeprefix(_LAST_ACTION) for line in comments),
    )


def _with_plain_keys(table: Data) -> Data:
    plain: Data = {}
    for key, value in table.items():
        if slug(key) in plain:
            raise Misread(inert(key), f"{inert(slug(key))} is given twice.")
        plain[slug(key)] = value
    return plain


def _read_format(table: Data, name: str) -> int:
    if "format" not in table:
        raise Misread("format", f"this key is missing, so this is not a saved fight.{nearest('format', table)}")
    version = from_plain(Positive, table["format"], "format")
    if version > FORMAT:
        advice = "Update the tracker to open it; the file has not been touched."
        raise NewerFormat(f"{inert(name)} is in format {version}, and this tracker reads {FORMAT}. {advice}")
    return version


def _warnings(ignored: list[Misread], text: str, name: str) -> list[str]:
    shown, rest = ignored[: limits.WARNINGS], ignored[limits.WARNINGS :]
    warnings: list[str] = [with_location(name, text, misread.key, f"{misread} It is ignored.") for misread in shown]
    if rest:
        warnings.append(FileMessage(name, f"{counted(len(rest), 'more unknown key')}, ignored too."))
    return warnings
