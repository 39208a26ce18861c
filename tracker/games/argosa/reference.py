"""Argosa's tables, as a GM looks them up."""

from itertools import groupby
from string import ascii_lowercase

from tracker.games.argosa import TITLE
from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.magic import DARK_MAGIC, HIGHEST_ROLL, MISHAP_TABLES, REBUKE, mishaps_by_roll
from tracker.games.argosa.rows.magic_wording import mishap_lines
from tracker.games.argosa.rows.trauma import Trauma, TraumaTable, rows_by_roll, table_dice, tables
from tracker.model.command import Command
from tracker.rules.content import Content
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


def mishap_tables(content: Content) -> list[Table]:
    dice = f"1d{HIGHEST_ROLL}"
    return [
        Table(DARK_MAGIC, "d", dice, _mishap_articles(content, DARK_MAGIC), "a spell's mishap", aliases=("ddm",)),
        Table(REBUKE, "r", dice, _mishap_articles(content, REBUKE), "a blessing's mishap", aliases=("divine-rebuke",)),
    ]


def _mishap_articles(content: Content, table: str) -> tuple[Article, ...]:
    """A row whose rolls lie apart is listed at each of its places."""
    by_roll = mishaps_by_roll(content, table)
    found = []
    for _, run in groupby(sorted(by_roll), key=lambda roll: by_roll[roll].id):
        rolls = tuple(run)
        row, apply = by_roll[rolls[0]], Command("mishap", {"table": table, "row": rolls[0]})
        found.append(Article(row.title, MISHAP_TABLES[table], mishap_lines(row), rolls, apply))
    return tuple(found)


_LOOKUPS = (
    Lookup("trauma", "t", "trauma", trauma_tables, everywhere=True),
    Lookup("mishap", "f", "mishaps", mishap_tables),
)
REFERENCE = Reference(TITLE, NOTICE, _LOOKUPS)
