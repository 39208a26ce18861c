"""Argosa's tables, as a GM looks them up."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Any

from tracker.model.command import Command
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, Lookup, Reference, Table

NOTICE = (
    "Based on Tales of Argosa by S J Grodzicki (Pickpocket Press), licensed under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/). Rules reworded and abridged; this adaptation is shared under "
    "the same licence. Unofficial; not affiliated with or endorsed by Pickpocket Press."
)
_MOVING_KEYS = "jkq"


def trauma_tables(content: Content) -> list[Table]:
    from tracker.games.argosa.rows.trauma import rows_by_roll, table_dice, tables
    from tracker.games.argosa.rows.wording import trauma_lines

    found: list[Table] = []
    for table in tables(content).values():
        by_roll = dict(sorted(rows_by_roll(content, table.id).items()))
        rows = []
        for rule in {each.id: each for each in by_roll.values()}.values():
            rolls = tuple(roll for roll, each in by_roll.items() if each is rule)
            apply = Command("trauma", {"table": table.id, "row": rolls[0]})
            rows.append(Article(rule.title, f"{table.title} trauma", trauma_lines(rule), rolls, apply))
        taken = {*_MOVING_KEYS, *(each.key for each in found)}
        letters = (each for each in table.key + table.id + ascii_lowercase if each in ascii_lowercase)
        key = next((each for each in letters if each not in taken), "")
        found.append(Table(table.id, key, table_dice(content, table), tuple(rows), table.text, aliases=table.aliases))
    return found


def articles(content: Content) -> Iterator[Article]:
    from tracker.games.argosa.rows import basics, gear, trauma, wording

    for condition in content.all(basics.Condition).values():
        lines = (("does", condition.text), *wording.influence_lines(condition))
        yield Article(condition.title, "condition", lines, apply=Command("effect", {"effect": condition.id}))
    yield Article("wounded", "condition", (("does", "At half hp or less. No penalty; other rules depend on it."),))
    for sheet in content.sheets.values():
        listed = [(key, value) for key, value in sheet.items() if key != "name"]
        numbers = " · ".join(f"{key} {value}" for key, value in listed if type(value) is int)
        rest = [(key, _plain(value)) for key, value in listed if type(value) is not int]
        yield Article(sheet["name"], "sheet", (("numbers", numbers), *rest))
    for weapon in content.all(gear.Weapon).values():
        yield Article(weapon.title, "weapon", (("", wording.weapon_text(weapon)),))
    for rule in content.all(trauma.Trauma).values():
        if not rule.table:
            yield Article(rule.title, "Nat 19 effect", wording.trauma_lines(rule))
    plain: dict[str, type[Row]] = {"situation": gear.Situation, "trait": basics.Trait, "class": basics.Calling}
    for kind, rows in plain.items():
        yield from (Article(row.title, kind, (("", row.text),)) for row in content.all(rows).values())


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        told = ("name", "damage", "table", "die", "special")
        return " ".join(_plain(value[key]) for key in told if key in value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value))
    return "yes" if value is True else " ".join(str(value).split())


REFERENCE = Reference("Tales of Argosa", NOTICE, (Lookup("trauma", "t", "trauma", trauma_tables, True),), articles)
