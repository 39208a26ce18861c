"""`NAME.toml`: the whole present fight, for a GM to read and edit."""

from typing import Any, NamedTuple

import tomli_w

from tracker import limits
from tracker.errors import FileError, nearest
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Count, Data, Positive
from tracker.storage.disk.toml import parse_toml, with_location
from tracker.storage.saves.validation import fight_from_table, validate_fight
from tracker.text import counted, inert, quoted, slug

FORMAT = 2

_HEADER = """\
# A fight of the combat tracker. Edit it as you like, even while it is open: the edit becomes one step
# that can be undone. Leave format, id and revision alone. Comments are not kept, but a file that you
# have edited is copied to the backups folder before it is written again.
"""


class NewerFormat(FileError):
    """A later release wrote the file, so we have no good state to offer in its place."""


class FightFile(NamedTuple):
    id: str
    revision: int | None  # It is None if the GM deleted the key.
    fight: Fight[Any]
    warnings: list[str]
    format: int


def fight_file_text(id: str, revision: int, fight: Fight[Any]) -> str:
    data = to_plain(fight)
    combatants = data.pop("combatants", [])
    head = tomli_w.dumps({"format": FORMAT, "id": id, "revision": revision} | data)
    return "\n".join([_HEADER, head, *map(_combatant_block, combatants)])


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
        id = from_plain(str, table.pop("id", ""), "id").strip().lower()
        revision = from_plain(Count, table.pop("revision"), "revision") if "revision" in table else None
        as_written = fight_from_table(table, ignored)
        fight = validate_fight(as_written)
    except Misread as misread:
        raise FileError(with_location(name, text, misread.key, str(misread))) from None
    if as_written.acting and not fight.acting:
        advice = nearest(as_written.acting, (who.id for who in fight.combatants))
        ignored.insert(0, Misread("acting", f"nobody has the id {quoted(as_written.acting)}.{advice}"))
    return FightFile(id, revision, fight, _warnings(ignored, text, name), format)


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
    warnings = [with_location(name, text, misread.key, f"{misread} It is ignored.") for misread in shown]
    if rest:
        warnings.append(f"{inert(name)}: {counted(len(rest), 'more unknown key')}, ignored too.")
    return warnings
