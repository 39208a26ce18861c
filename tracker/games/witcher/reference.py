"""The Witcher's tables, as a GM looks them up."""

from tracker.games.witcher import TITLE
from tracker.games.witcher.rows.fumbles import Fumble, rows_by_roll
from tracker.games.witcher.rows.injuries import Level, WoundRule, wounds_by_roll
from tracker.games.witcher.rows.wording.common import stage_text
from tracker.model.command import Command
from tracker.rules.content import Content
from tracker.rules.lookup import Article, Lookup, Reference, Table

NOTICE = (
    "The Witcher TRPG is a game of R. Talsorian Games. This tracker is unofficial, holds names and numbers only, "
    "and needs the rulebook."
)
# A fumble table is picked by its first letter, but melee has the m already.
_FUMBLE_KEYS = {"magic": "g"}


def critical_tables(content: Content) -> list[Table]:
    tables = []
    for level in content.all(Level).values():
        by_roll = wounds_by_roll(content, level.id)
        rows = []
        for rule in content.all(WoundRule).values():
            rolls = tuple(roll for roll in rule.rolls if by_roll.get(roll) is rule)
            if rolls:
                rows.append(_wound_article(content, level, rule, rolls))
        rows.sort(key=lambda row: row.rolls)
        if rows:
            tables.append(Table(level.id, level.key or level.id[0], "2d6", tuple(rows), _level_note(level)))
    return tables


def _wound_article(content: Content, level: Level, rule: WoundRule, rolls: tuple[int, ...]) -> Article:
    lines = [(stage, stage_text(content, rule, stage)) for stage in ("fresh", "stabilized", "treated")]
    where: str = rule.part
    if rule.organ:
        where += f"; without anatomy, {level.without_anatomy} more damage instead"
    if rule.text:
        where += f" · {rule.text}"
    lines.append(("where", where))
    command = Command("wound", {"wound": rule.id})
    return Article(rule.title, f"{level.title} critical", tuple(lines), rolls, command)


def _level_note(level: Level) -> str:
    doctor = f"{level.turns} × DC {level.dc}"
    spell = f"{level.spell_uses} × DC {level.spell_dc}"
    care = f"First Aid DC {level.dc}, doctor {doctor}, spell {spell}"
    return f"beats by {level.margin}+, +{level.bonus} damage · {care}"


def fumble_tables(content: Content) -> list[Table]:
    ids = dict.fromkeys(rule.table for rule in content.all(Fumble).values())
    return [_fumble_table(content, id) for id in ids]


def _fumble_table(content: Content, id: str) -> Table:
    by_roll = rows_by_roll(content.all(Fumble).values(), id)
    in_order = {by_roll[roll].id: by_roll[roll] for roll in sorted(by_roll)}
    rows = []
    for rule in in_order.values():
        rolls = tuple(roll for roll in rule.rolls if by_roll[roll] is rule)
        command = Command("fumble", {"table": id, "row": rolls[0]})
        rows.append(Article(rule.title, f"{id} fumble", (("", rule.text),), rolls, command))
    return Table(id, _FUMBLE_KEYS.get(id, id[0]), "1d10", tuple(rows), "the die after a natural 1", open_ended=True)


REFERENCE = Reference(
    TITLE,
    NOTICE,
    (Lookup("crit", "c", "criticals", critical_tables), Lookup("fumble", "f", "fumbles", fumble_tables)),
)
