"""A creature that we ship takes Foundry's numbers, and keeps the rules that we know of it."""

import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.foundry.words import name_key
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import folded, listed, quoted, spaced

TOPIC = "namesakes"
_LISTS = ("resists", "immune", "susceptible", "knacks", "talents", "spells", "triggers")
# Each of these is ours unless Foundry gives its own.
_SINGLE_FIELDS = (
    *("weight", "regeneration", "regenerates_under", "flies", "senses", "vigor"),
    *("ram", "control", "vehicle", "sp.back", "sp.belly"),
)
_WEAPON_FIELDS = ("types", "hands", "attacks", "missile", "range", "severed_for")
# The rules know a monster's charge by this id.
_CHARGE = "rush"
# A name this much like ours is a misspelling of it.
_LIKENESS = 0.87


class Ours(NamedTuple):
    sheet: Data
    # The import takes its place in the bestiary. Otherwise it is a variant, such as `Horse (Swift)`, and stands beside.
    is_replaced: bool


def _shipped_named(name: str, content: Content) -> Data | None:
    sheets = content.shipped_sheets
    return next((sheet for id, sheet in sheets.items() if name_key(name) in map(name_key, (id, sheet["name"]))), None)


def name_for(actor: Node, reading: Reading) -> str:
    """A player's character called Wolf must neither become a wolf, nor push ours out of the bestiary."""
    name = actor["name"].text
    ours = _shipped_named(name, reading.content)
    if actor["type"].text.lower() != "character" or ours is None or ours.get("class") == "humanoid":
        return name
    reading.tell(f"The bestiary has a {ours['name']}, so this character is named {quoted(f'{name} (character)')}")
    return f"{name} (character)"


def find_ours(sheet: Data, actor: Node, content: Content) -> Ours | None:
    if namesake := _shipped_named(sheet["name"], content):
        return Ours(namesake, is_replaced=True)
    if sheet["side"] == "party":
        return None
    base, _, variant = sheet["name"].partition("(")
    # Only a creature of the same class is taken for a variant, a translation or a misspelling.
    category = folded(actor["system.category"].text)
    kin = {
        name_key(id): each for id, each in content.shipped_sheets.items() if folded(each.get("class", "")) == category
    }
    for key in map(name_key, (sheet["name"], variant, base)):
        close = get_close_matches(name_key(words.id_in(content, "sheets", key)) or key, kin, n=1, cutoff=_LIKENESS)
        if close and category != "humanoid":
            return Ours(kin[close[0]], is_replaced=False)
    return None


def keep_our_rules(sheet: Data, ours: Ours, reading: Reading) -> None:
    """The class and the body's plan are settled earlier, since the armor and the weapons are read by them."""
    kept = [
        *_keep_lists(sheet, ours),
        *_keep_single_fields(sheet, ours.sheet),
        *_keep_weapons(sheet, ours, reading.content),
    ]
    if ours.is_replaced and "abilities" in ours.sheet:
        sheet["abilities"] = f"{ours.sheet['abilities']}\n{sheet['abilities']}".strip()
    # What we keep must be rolled with some skill.
    skills = {weapon.get("skill", "melee") for weapon in sheet["weapons"] if isinstance(weapon, dict)}
    for skill in skills | {"spell-casting"}:
        if skill in ours.sheet:
            sheet.setdefault(skill, ours.sheet[skill])
    rules = f": {listed(kept, 'and')}" if kept else ""
    reading.applied(TOPIC, f"It takes Foundry's numbers, and keeps the rules of our {ours.sheet['name']}{rules}")


def _keep_lists(sheet: Data, ours: Ours) -> list[str]:
    if "pack" in ours.sheet.get("talents", ()):
        # Foundry gives each of a pack the text on its leader.
        sheet["talents"] = [each for each in sheet["talents"] if each != "leader"]
    kept = []
    for field in _LISTS:
        theirs = sheet.get(field, [])
        missing = [each for each in ours.sheet.get(field, ()) if each not in theirs]
        if missing and (ours.is_replaced or field != "spells"):
            sheet[field] = [*theirs, *missing]
            kept.append(field if field == "triggers" else f"{field} ({', '.join(map(spaced, missing))})")
    return kept


def _keep_single_fields(sheet: Data, ours: Data) -> list[str]:
    kept = [field for field in _SINGLE_FIELDS if field in ours and field not in sheet]
    sheet |= {field: ours[field] for field in kept}
    if ours.get("sta") == 0:
        sheet["sta"] = 0
        sheet.pop("max-sta", None)
        kept.append("never tiring")
    return [spaced(field) for field in kept]


def _keep_weapons(sheet: Data, ours: Ours, content: Content) -> list[str]:
    """An attack that both have keeps what is special about ours. One that Foundry lacks is added."""
    our_weapons: list[Any] = ours.sheet.get("weapons", [])
    if not sheet["weapons"]:
        sheet["weapons"] = list(our_weapons)
        return ["its weapons"] if our_weapons else []
    kept = []
    unmatched = list(sheet["weapons"])
    for our in (each for each in our_weapons if isinstance(each, dict)):
        their = _same_attack(our["name"], unmatched, content)
        if their:
            unmatched.remove(their)
            _keep_traits(their, our)
        elif ours.is_replaced:
            sheet["weapons"].append(our)
            kept.append(f"its {our['name']}")
    return kept


def _same_attack(name: str, weapons: list[Data], content: Content) -> Data | None:
    stem = words.letters(name).removesuffix("s")
    pattern = "|".join(filter(None, (stem, words.patterns_of(content, "attacks").get(name))))
    matches = [each for each in weapons if re.search(pattern, words.letters(each["name"]))]
    return min(matches, key=lambda each: len(each["name"]), default=None)


def _keep_traits(their: Data, our: Data) -> None:
    if our["name"] == _CHARGE:
        their["id"] = _CHARGE
    if "missile" in our and "missile" not in their:
        their["skill"] = our["skill"]
    their |= {field: our[field] for field in _WEAPON_FIELDS if field in our and field not in their}
    traits = [each for each in their.get("traits", ()) if each != "no-bonus"]
    their["traits"] = list(dict.fromkeys([*traits, *our["traits"]]))
    if "damage" not in our:
        # Foundry's chances only stand in for our results, as a grapple does for a web.
        their.pop("chances", None)
    elif "chances" in our:
        their["chances"] = our["chances"] | their.get("chances", {})
    kinds = [set(result) for result in their.get("results", ())]
    if missing := [result for result in our.get("results", ()) if set(result) not in kinds]:
        their["results"] = [*missing, *their.get("results", ())]
