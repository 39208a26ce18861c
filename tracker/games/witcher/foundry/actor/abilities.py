"""An actor's abilities, which Foundry keeps as notes. Each keeps its text, and some also become rules."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tracker import limits
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.names import known_row, without_label
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.foundry.words import name_key
from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.people import Profession
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import split_list

TOPIC = "abilities"
_LONGEST_NAME = 60
_NUMBER = re.compile(r"\d{1,3}", re.ASCII)
_DOWNED_BY = re.compile(r"(?:more than|over|более|больше|свыше) (\d{1,3}) (?:points|damage|hp|пункт|очк|ед|урон)")
_WEAK_SPOT_SP = re.compile(r"only (\d{1,2}) (?:points? of armou?r|sp)")
# Owning an item of these types gives no ability, whatever the item is called.
_GOODS = ("alchemical", "component", "diagrams", "spell", "mutagen")
# One name serves two of our abilities, so a word of the text decides.
_BY_TEXT = {"celestialweakness": {"moon": "moon-weakness", "regenerat": "sun-weakness"}}


class _Written(NamedTuple):
    name: str
    text: str

    @property
    def line(self) -> str:
        return f"{self.name}: {self.text}" if self.name and self.text else self.name or self.text


def add_abilities(sheet: Data, actor: Node, our_sheet: Data, reading: Reading) -> None:
    """If we ship the creature, `our_sheet` will later give the numbers that Foundry's text lacks."""
    lines: list[str] = []
    # The bestiary's own line may be added later.
    room = limits.TEXT_LENGTH - 200
    for ability in _written_abilities(actor):
        fields = _fields_of(ability)
        ours = _our_ability(ability, reading.content)
        _merge(sheet, fields | ({"talents": [ours]} if ours else {}))
        room -= len(ability.line) + 1
        if room < 0:
            reading.lost(TOPIC, f"{ability.name}: a sheet has no room for its text")
            continue
        # A bare name adds nothing to our ability of that name.
        if ability.text or name_key(ability.name) != name_key(ours):
            lines.append(ability.line)
        if fields or ours:
            reading.applied(TOPIC, ability.name)
        else:
            reading.left_to_gm(TOPIC, ability.name)
    sheet["abilities"] = "\n".join(lines)
    _add_regeneration(sheet, actor, our_sheet, reading)
    if "flies" not in our_sheet:
        _add_flight(sheet, actor, reading)


def _merge(sheet: Data, fields: Data) -> None:
    for key, value in fields.items():
        sheet[key] = list(dict.fromkeys([*sheet.get(key, []), *value])) if isinstance(value, list) else value


def _written_abilities(actor: Node) -> Iterator[_Written]:
    notes = [(item["name"], item["system.description"]) for item in items_of(actor, "note")]
    notes += [(note["title"], note["details"]) for note in actor["system.notes"]]
    for title, description in notes:
        # A colon parts an ability's name from its text.
        name = " ".join(re.sub("[:.]", " ", without_label(title.text)).split())[:_LONGEST_NAME]
        text = " ".join(plain_text(description).split())
        if name or text:
            yield _Written(name, text)
    for sense in split_list(" ".join(plain_text(actor["system.senses"]).split())):
        yield _Written(sense, "")


def _our_ability(ability: _Written, content: Content) -> str:
    """The id of ours of that name, unless the text lacks one of its numbers, and so is another rule."""
    by_text = _BY_TEXT.get(name_key(ability.name), {})
    if id := next((id for word, id in by_text.items() if word in ability.text.lower()), ""):
        return id
    row = known_row(content, Ability, ability.name) if ability.name else None
    if row is None or row.stat or _is_talent(row.id, content):
        return ""
    has_same_numbers = set(_NUMBER.findall(row.text)) <= set(_NUMBER.findall(ability.text))
    return row.id if has_same_numbers or not ability.text else ""


def _is_talent(id: str, content: Content) -> bool:
    """A ghoul's Fury is not a man at arms'."""
    return id in content.all(Skill) or any(id in each.talents for each in content.all(Profession).values())


# Abilities that are fields of a sheet


def _regeneration(ability: _Written) -> Data:
    number = _NUMBER.search(ability.line)
    return {"regeneration": int(number[0])} if number else {}


def _flight(ability: _Written) -> Data:
    number = _DOWNED_BY.search(ability.text.lower())
    return {"flies": max(int(number[1]), 1)} if number else {}


def _weak_spot(ability: _Written) -> Data:
    text = ability.line.lower()
    sp = _WEAK_SPOT_SP.search(text)
    spot = "belly" if re.search("belly|stomach", text) else "back" if re.search(r"\bback\b", text) else ""
    return {f"sp.{spot}": int(sp[1])} if sp and spot else {}


def _feral(ability: _Written) -> Data:
    number = re.search(r"(?:int|инт)\D{1,12}(\d{1,2})", ability.text.lower())
    return {"senses": int(number[1])} if number else {}


def _control(ability: _Written) -> Data:
    number = re.search(r"[+-]?\d{1,2}", ability.name)
    return {"control": int(number[0])} if number else {}


def _phase(ability: _Written) -> Data:
    return {"knacks": ["phase"]} if re.search("incorporeal|бестелес", ability.text.lower()) else {}


# Each pattern must match at the start of the letters of an ability's name.
_FIELD_READERS: dict[str, Callable[[_Written], Data]] = {
    "regenerat|регенерац": _regeneration,
    "(flight|flying|полет)$": _flight,
    "soft(spot|belly|underbelly)": _weak_spot,
    "feral|дик": _feral,
    "controlmod": _control,
    "(vulnerable|susceptible)tosteel$": lambda ability: {"susceptible": ["steel"]},
    "(shift|сдвиг)$": _phase,
    "(incorporeal|бестелесн.{2,4})$": lambda ability: {"immune": ["physical", "bleed", "poison"]},
}


def _fields_of(ability: _Written) -> Data:
    letters = words.letters(ability.name)
    return next((read(ability) for pattern, read in _FIELD_READERS.items() if re.match(pattern, letters)), {})


def _add_regeneration(sheet: Data, actor: Node, our_sheet: Data, reading: Reading) -> None:
    """The field is seldom filled in. More often the number is in the name of an item."""
    items = [item for item in actor["items"] if item["type"].text not in _GOODS]
    names = [item.name for item in items if words.means(item["name"].text, "regeneration")]
    in_name = _NUMBER.search(" ".join(names))
    stored = actor["system.regeneration"].count or actor["system.regen"].count
    points = stored or sheet.get("regeneration") or (int(in_name[0]) if in_name else 0)
    if points:
        sheet["regeneration"] = points
    elif names and "regeneration" not in our_sheet:
        reading.keep_in_notes(TOPIC, "It regenerates, but no number is given: set regeneration=N")


def _add_flight(sheet: Data, actor: Node, reading: Reading) -> None:
    """An effect that lifts it shows that it can fly, even while that is switched off."""
    has_status = any(status.text in ("flying", "fly") for effect in actor["effects"] for status in effect["statuses"])
    is_named = any(words.means(ability.name, "flight") for ability in _written_abilities(actor))
    if "flies" not in sheet and (has_status or is_named):
        sheet["flies"] = 1
        reading.tell("It flies, but no number says what downs it, so any hit of over 1 does: set flies=N")
