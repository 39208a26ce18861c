"""The Witcher's tables, as a GM looks them up."""

from collections.abc import Iterable, Iterator

from tracker.games.witcher.harm import criticals, fumbles
from tracker.games.witcher.harm.fumbles import FumbleArguments
from tracker.games.witcher.harm.wounds import WoundArguments
from tracker.games.witcher.rows.basics import CreatureClass, Location, Weight
from tracker.games.witcher.rows.consequences import EffectRule, Fumble, Mishap
from tracker.games.witcher.rows.gear import Armor, Item, Weapon
from tracker.games.witcher.rows.injuries import Level, ProstheticRule, WoundRule
from tracker.games.witcher.rows.moves import Defense, OtherAction, Situation, Spell, Strike
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.rows.wording import ending_text, stage_text, weapon_text
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.arguments import to_stored
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, Lookup, Reference, Table

NOTICE = (
    "The Witcher TRPG is a game of R. Talsorian Games. This tracker is unofficial, holds names and numbers only, "
    "and needs the rulebook."
)
# A fumble table is picked by its first letter, but melee has the m already.
_FUMBLE_KEYS = {"magic": "g"}
# The article on a row of these kinds is just the row's own text.
_TEXT_ONLY_KINDS: dict[str, type[Row]] = {
    "strike": Strike,
    "defense": Defense,
    "action": OtherAction,
    "situation": Situation,
    "verbal combat": VerbalMove,
    "prosthetic": ProstheticRule,
    "monster class": CreatureClass,
    "weight": Weight,
}


def critical_tables(content: Content) -> list[Table]:
    tables = []
    for level in content.all(Level).values():
        by_roll = criticals.wounds_by_roll(content, level.id)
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
    command = Command("wound", to_stored(WoundArguments(wound=rule.id)))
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
    by_roll = fumbles.rows_by_roll(content.all(Fumble).values(), id)
    in_order = {by_roll[roll].id: by_roll[roll] for roll in sorted(by_roll)}
    rows = []
    for rule in in_order.values():
        rolls = tuple(roll for roll in rule.rolls if by_roll[roll] is rule)
        command = Command("fumble", to_stored(FumbleArguments(table=id, row=rolls[0])))
        rows.append(Article(rule.title, f"{id} fumble", (("", rule.text),), rolls, command))
    return Table(id, _FUMBLE_KEYS.get(id, id[0]), "1d10", tuple(rows), "the die after a natural 1", open_ended=True)


def articles(content: Content) -> Iterator[Article]:
    """Everything that can be looked up and stands in no table."""
    for effect in content.all(EffectRule).values():
        lines = (("does", effect.text), ("ends", ending_text(content, effect)))
        yield Article(effect.title, "effect", lines, apply=Command("effect", {"effect": effect.id}))
    for sheet in content.sheets.values():
        yield _sheet_article(sheet)
    for weapon in content.all(Weapon).values():
        yield Article(weapon.title, "weapon", (("", weapon_text(content, weapon)),))
    for piece in content.all(Armor).values():
        yield _armor_article(piece)
    for spell in content.all(Spell).values():
        cost = f"{spell.cost}, range {spell.range}, defense: {' or '.join(spell.defenses) or 'none'}"
        yield Article(spell.title, "sign" if spell.sign else "spell", (("cast", cost), ("does", spell.text)))
    for item in content.all(Item).values():
        yield Article(item.title, item.use, (("", item.text),))
    for mishap in content.all(Mishap).values():
        yield Article(mishap.title, f"{mishap.table} mishap", (("", mishap.text),), mishap.rolls)
    for location in content.all(Location).values():
        yield _location_article(location)
    for heading, kind in _TEXT_ONLY_KINDS.items():
        for row in content.all(kind).values():
            yield Article(row.title, heading, (("", row.text),))


def _sheet_article(sheet: Data) -> Article:
    fields = [(key, value) for key, value in sheet.items() if key != "name"]
    numbers = " · ".join(f"{key} {value}" for key, value in fields if isinstance(value, int))
    others = [(key, _one_line(value)) for key, value in fields if not isinstance(value, int)]
    return Article(sheet["name"], "sheet", (("numbers", numbers), *others))


def _armor_article(piece: Armor) -> Article:
    resists = f", resists {', '.join(piece.resists)}" if piece.resists else ""
    text = f"SP {piece.sp}, {'/'.join(piece.covers)}, EV {piece.encumbrance}{resists}. {piece.text}"
    return Article(piece.title, "armor", (("", text.strip()),))


def _location_article(location: Location) -> Article:
    lines = [("", f"aim {location.aim}, damage {location.damage}")]
    for plan, rolls in (("humanoid", location.humanoid), ("monster", location.monster)):
        if rolls:
            lines.append((f"{plan} d10", ", ".join(map(str, rolls))))
    return Article(location.title, "location", tuple(lines))


def _one_line(value: object) -> str:
    """A value of a sheet, which may be a list or a table, as one line of text."""
    if isinstance(value, dict):
        words = []
        for key, each in value.items():
            words.append(_one_line(each) if key in ("name", "damage") else f"{key}={_one_line(each)}")
        return " ".join(words)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(_one_line, value))
    return " ".join(str(value).split())


REFERENCE = Reference(
    "The Witcher",
    NOTICE,
    (Lookup("crit", "c", "criticals", critical_tables), Lookup("fumble", "f", "fumbles", fumble_tables)),
    articles,
)
