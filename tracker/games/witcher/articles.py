"""What a GM can look up in The Witcher, beside its tables."""

from collections.abc import Iterable, Iterator

from tracker.games.witcher.rows.basics import CreatureClass, Location, Weight
from tracker.games.witcher.rows.consequences import EffectRule, Mishap
from tracker.games.witcher.rows.gear import Armor, Item, Weapon
from tracker.games.witcher.rows.injuries import ProstheticRule
from tracker.games.witcher.rows.moves import Defense, OtherAction, Situation, Spell, Strike
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.rows.wording import ending_text, weapon_text
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article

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
