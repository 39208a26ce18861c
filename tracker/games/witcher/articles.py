"""What a GM can look up in The Witcher, beside its tables."""

from collections.abc import Iterator

from tracker.games.witcher.forms.display import armor_text
from tracker.games.witcher.forms.people_articles import people_articles
from tracker.games.witcher.rows.basics import CreatureClass, Location, Weight
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.defenses import Defense, Situation
from tracker.games.witcher.rows.fumbles import Mishap
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.rows.injuries import ProstheticRule
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.rows.moves import OtherAction, Strike
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.rows.wording.common import ending_text, location_text
from tracker.games.witcher.rows.wording.items import ammunition_lines, item_lines
from tracker.games.witcher.rows.wording.spells import spell_lines
from tracker.games.witcher.rows.wording.weapons import weapon_text
from tracker.model.command import Command
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article

# The article on a row of these kinds is just the row's own text.
_TEXT_ONLY_KINDS: dict[str, type[Row]] = {
    "strike": Strike,
    "defense": Defense,
    "action": OtherAction,
    "situation": Situation,
    "light": Light,
    "verbal combat": VerbalMove,
    "prosthetic": ProstheticRule,
    "monster class": CreatureClass,
    "weight": Weight,
}


def articles(content: Content) -> Iterator[Article]:
    """The rows that can be looked up and stand in no table."""
    for effect in content.all(EffectRule).values():
        lines = (("does", effect.text), ("ends", ending_text(content, effect)))
        apply = Command("effect", {"effect": effect.id})
        yield Article(effect.title, "effect", lines, apply=apply, aliases=effect.words)
    for weapon in content.all(Weapon).values():
        yield Article(weapon.title, "weapon", _gear_lines(weapon_text(content, weapon), weapon))
    for piece in content.all(Armor).values():
        yield Article(piece.title, "armor", _gear_lines(armor_text(content, piece), piece))
    for spell in content.all(Spell).values():
        yield Article(spell.title, spell.kind, spell_lines(content, spell))
    for item in content.all(Item).values():
        yield Article(item.title, item.use, item_lines(content, item))
    for ammo in content.all(Ammunition).values():
        yield Article(ammo.title, "ammunition", ammunition_lines(ammo))
    for mishap in content.all(Mishap).values():
        yield Article(mishap.title, f"{mishap.table} mishap", (("", mishap.text),), mishap.rolls)
    for location in content.all(Location).values():
        yield Article(location.title, "location", (("", location_text(location)),))
    yield from people_articles(content)
    for heading, kind in _TEXT_ONLY_KINDS.items():
        for row in content.all(kind).values():
            yield Article(row.title, heading, (("", row.text),))


def _gear_lines(numbers: str, gear: Weapon | Armor) -> tuple[tuple[str, str], ...]:
    return tuple(("", line) for line in (numbers, *gear.description.splitlines()))
