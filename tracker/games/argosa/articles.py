"""What a GM can look up in Argosa, beside its tables."""

from collections.abc import Iterator
from typing import Any

from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.basics import Calling, Condition, Trait
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article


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
