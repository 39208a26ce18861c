"""Argosa's tables, as a GM looks them up."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Any

from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import Calling, Condition, Trait
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.trauma import Trauma, TraumaTable, rows_by_roll, table_dice, tables
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, Lookup, Reference, Table

NOTICE = (
    "Based on Tales of Argosa by S J Grodzicki (Pickpocket Press), licensed under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/). Rules reworded and abridged; this adaptation is shared under "
    "the same licence. Unofficial; not affiliated with or endorsed by Pickpocket Press."
)
_RESERVED_KEYS = "jkq"  # The page of tables uses these to move and to close.


def trauma_tables(content: Content) -> list[Table]:
    found: list[Table] = []
    for table in tables(content).values():
        key = _free_key(table, taken=[each.key for each in found])
        rows = _table_articles(content, table)
        found.append(Table(table.id, key, table_dice(content, table), rows, table.text, aliases=table.aliases))
    return found


def _free_key(table: TraumaTable, taken: list[str]) -> str:
    """The table's own key if that is free, or else a letter of its id, or else any letter."""
    for letter in table.key + table.id + ascii_lowercase:
        if letter in ascii_lowercase and letter not in _RESERVED_KEYS and letter not in taken:
            return letter
    return ""


def _table_articles(content: Content, table: TraumaTable) -> tuple[Article, ...]:
    rolls_by_id: dict[str, list[int]] = {}
    for roll, rule in sorted(rows_by_roll(content, table.id).items()):
        rolls_by_id.setdefault(rule.id, []).append(roll)
    found = []
    for id, rolls in rolls_by_id.items():
        rule = content.row(Trauma, id)
        apply = Command("trauma", {"table": table.id, "row": rolls[0]})
        found.append(Article(rule.title, f"{table.title} trauma", wording.trauma_lines(rule), tuple(rolls), apply))
    return tuple(found)


def articles(content: Content) -> Iterator[Article]:
    """Everything that can be looked up and is on no table."""
    for condition in content.all(Condition).values():
        lines = (("does", condition.text), *wording.influence_lines(condition))
        yield Article(condition.title, "condition", lines, apply=Command("effect", {"effect": condition.id}))
    yield Article("wounded", "condition", (("does", "At half hp or less. No penalty; other rules depend on it."),))
    for sheet in content.sheets.values():
        yield _sheet_article(sheet)
    for weapon in content.all(Weapon).values():
        yield Article(weapon.title, "weapon", (("", wording.weapon_text(weapon)),))
    for rule in content.all(Trauma).values():
        if not rule.table:
            yield Article(rule.title, "Nat 19 effect", wording.trauma_lines(rule))
    text_only: dict[str, type[Row]] = {"situation": Situation, "trait": Trait, "class": Calling}
    for label, kind in text_only.items():
        for row in content.all(kind).values():
            yield Article(row.title, label, (("", row.text),))


def _sheet_article(sheet: Data) -> Article:
    """A listed sheet, with all its numbers on the first line."""
    numbers = []
    other_lines = []
    for key, value in sheet.items():
        if type(value) is int:
            numbers.append(f"{key} {value}")
        elif key != "name":
            other_lines.append((key, _value_text(value)))
    return Article(sheet["name"], "sheet", (("numbers", " · ".join(numbers)), *other_lines))


def _value_text(value: Any) -> str:
    if isinstance(value, dict):
        weapon_keys = ("name", "damage", "table", "die", "special")
        return " ".join(_value_text(value[key]) for key in weapon_keys if key in value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_value_text, value))
    return "yes" if value is True else " ".join(str(value).split())


REFERENCE = Reference(
    "Tales of Argosa", NOTICE, (Lookup("trauma", "t", "trauma", trauma_tables, everywhere=True),), articles
)
