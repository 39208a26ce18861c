"""One item of magic as a row. What no field can hold stays in its words, for the GM to play."""

import re
from textwrap import shorten

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import read_active_effects
from tracker.games.witcher.foundry.magic import names
from tracker.games.witcher.foundry.magic.damage import read_damage
from tracker.games.witcher.foundry.magic.defenses import read_defenses
from tracker.games.witcher.foundry.magic.reading import SpellReading
from tracker.games.witcher.foundry.magic.results import read_results
from tracker.games.witcher.foundry.magic.summary import summary_of
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import Duration, Range, plain_dice, plain_text, read_duration, read_range
from tracker.games.witcher.rows.spells import Spell
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import Fate, ImportedRow, Remark
from tracker.text import quoted, whole_number

TOPIC = "spells"

_ITEM_TYPES = ("spell", "hex", "ritual")
# Before v13, a ritual or a hex was a spell of that class.
_KINDS_BY_CLASS = {
    "witcher": "sign",
    "invocations": "invocation",
    "magicalgift": "gift",
    "rituals": "ritual",
    "hexes": "hex",
}
# Any other source, such as an invocation's `druid`, is mixed.
_ELEMENTS = ("earth", "air", "fire", "water")
_WORDS_FOR_VARIABLE = re.compile(r"var|any|вар|мен|перем|разн|люб", re.IGNORECASE)
_MOST_STA = 1000
_AREA_WORDING = {"circle": "{} m radius", "cone": "{} m cone", "rect": "{} m square", "ray": "{} m line"}
_DC_IN_PROSE = re.compile(r"Spell Casting DC: ?(\d{1,2})\s*")
_FURTHER_TEXTS = {"sideEffect": "Side effect", "danger": "Danger", "liftRequirement": "To lift it"}


def is_magic(item: Node) -> bool:
    return item["type"].text.lower() in _ITEM_TYPES


def read_spell(item: Node, content: Content, as_power: bool = False) -> ImportedRow:
    """With `as_power`, it is read as a monster's own power, which costs nothing."""
    if not re.search(r"\w", item.name):
        raise Refusal("a spell has no name.")
    # The item gets its own list of bad numbers, so that they are told with its row.
    item = Node(item.value)
    prose = plain_text(item["system.effect"]) or plain_text(item["system.description"])
    reading = SpellReading(item, content, prose)
    kind = _kind_of(item)
    sta = _read_cost(reading, kind, as_power)
    id, name = _id_and_name(reading, "power" if as_power else kind, sta)
    duration, reach = _read_duration(reading, as_power), _read_range(reading)
    fields: Data = {"name": name, "sta": 0 if as_power else sta, "innate": as_power, "range": reach.text}
    fields |= {kind: True} if kind != "spell" else {}
    fields["counts_as"] = _counts_as(item, content.all(Spell).get(id))
    source = item["system.source"].text.lower()
    fields["element"] = source if source in _ELEMENTS else ""
    fields |= _read_rolls(reading, kind) | read_damage(reading, duration, reach)
    results = read_results(reading, f"{id}-{kind}", duration, reach, deals_damage="damage" in fields)
    fields["results"] = results.consequences
    fields["on_self"] = _falls_on_caster(fields, reach)
    applied = summary_of(fields, results.parts, content)
    fields["text"] = applied or _first_sentence(prose)
    fields["left"] = shorten(" ".join(f"{each}." for each in dict.fromkeys(reading.left)), limits.TEXT_LENGTH)
    fields["rule"] = _whole_rule(reading)
    data = {key: value for key, value in fields.items() if value} | duration.as_lasting(reach.is_area)
    return ImportedRow(Spell.KIND, id, data, _remarks(reading, bool(applied)), results.parts)


def cost_of(item: Node) -> int | None:
    """The Stamina that the item lists. It is None if the caster chooses, or if it is no number."""
    if item["system.staminaIsVar"].flag:
        return None
    sta = whole_number(item["system.stamina"].text or 0)
    return sta if sta is not None and 0 <= sta <= _MOST_STA else None


def _kind_of(item: Node) -> str:
    its_type = item["type"].text.lower()
    return its_type if its_type != "spell" else _KINDS_BY_CLASS.get(words.letters(item["system.class"].text), "spell")


def _read_cost(reading: SpellReading, kind: str, as_power: bool) -> int:
    """With 0, the caster chooses."""
    sta, written = cost_of(reading.item), reading.system["stamina"].text
    is_chosen = reading.has_variable_cost or _WORDS_FOR_VARIABLE.match(written)
    if sta is None and not is_chosen:
        reading.leave_unread("cost", written)
    elif sta == 0 and not as_power and kind != "sign":
        reading.doubts.append("it lists no cost, so its caster gives one")
    return sta or 0


def _id_and_name(reading: SpellReading, kind: str, sta: int) -> tuple[str, str]:
    """A monster's power is not the spell of the same name, so it takes a name of its own."""
    name, content = reading.item.name, reading.content
    ours = names.shipped_namesake(name, sta, _stored_dice(reading.system), content)
    if ours and (ours.innate or kind != "power"):
        return ours.id, name
    return names.own_id_and_name(name, kind, content, is_set_apart=kind == "power" and bool(sta))


def _counts_as(item: Node, ours: Spell | None) -> list[str]:
    """If it takes the place of ours, those who are immune to ours must still be immune."""
    is_lightning = item["system.damageType"].text.lower() == "electricity"
    return list(dict.fromkeys([*(ours.counts_as if ours else ()), *(["electric"] if is_lightning else [])]))


def _stored_dice(system: Node) -> str:
    dice = plain_dice(system["damage"].text) if system["causeDamages"].flag else ""
    return "" if dice == "0" else dice


def _read_duration(reading: SpellReading, as_power: bool) -> Duration:
    written = reading.system["duration"].text
    duration = read_duration(written)
    if duration is None:
        reading.leave_unread("duration", written)
        return Duration(open_ended=True)
    if duration.open_ended or (as_power and duration.upkeep):
        reading.left.append(f"Its duration: {written[:80] if duration.open_ended else 'while it is kept up'}")
        return Duration(open_ended=True)
    if written:
        return duration
    timed = (each.duration for each in read_active_effects(reading.item, reading.content) if each.duration.lasts)
    return next(timed, duration)


def _read_range(reading: SpellReading) -> Range:
    """The area that Foundry draws is added, unless the range already gives one."""
    reach = read_range(reading.system["range"].text)
    wording = _AREA_WORDING.get(reading.system["templateType"].text)
    size = reading.system["templateSize"].text.removesuffix("m")
    is_drawn = reading.system["createTemplate"].flag and wording and whole_number(size)
    if reach.is_area or not is_drawn or not wording:
        return reach
    distance = "" if reach.text == f"{size} m" and "square" not in wording else reach.text
    return reach._replace(text=", ".join(filter(None, (distance, wording.format(size)))), is_area=True)


def _read_rolls(reading: SpellReading, kind: str) -> Data:
    """What the cast must overcome: a defense, or a DC."""
    system = reading.system
    fields = read_defenses(reading)
    if kind == "hex" and not system["defence"].text and not fields.get("defenses"):
        fields["defenses"] = ["resist-magic"]
    written_dc = system["difficultyCheck"].text or system["dificultyCheck"].text
    if dc := re.match(r"\d{1,2}\b", written_dc):
        fields["casting_dc"] = int(dc[0])
    elif stated := _DC_IN_PROSE.match(reading.prose):
        fields["casting_dc"] = int(stated[1])
    if not written_dc.isdecimal() and words.letters(written_dc) not in ("none", "na", "нет") and written_dc:
        reading.left.append(f"Its DC can differ: {written_dc[:80]}")
    if preparation := system["preparationTime"].text:
        reading.left.append(f"Its preparation: {preparation[:80]}")
    return fields


def _falls_on_caster(fields: Data, reach: Range) -> bool:
    """A power that nobody resists needs no target. Neither does magic that only helps."""
    if fields.get("defenses") or fields.get("damage"):
        return False
    helps_caster = any(each.get("on") == "user" or "heal" in each for each in fields["results"])
    return reach.on_self or helps_caster or (fields["innate"] and not fields["results"])


def _first_sentence(prose: str) -> str:
    sentence = re.split(r"(?<=[.!?])\s", _DC_IN_PROSE.sub("", prose), maxsplit=1)[0]
    return shorten(sentence, 200, placeholder="…")


def _whole_rule(reading: SpellReading) -> str:
    further = {label: plain_text(reading.system[key]) for key, label in _FURTHER_TEXTS.items()}
    lines = [reading.prose, *(f"{label}: {text.removesuffix('.')}." for label, text in further.items() if text)]
    return "\n".join(filter(None, lines))[: limits.TEXT_LENGTH]


def _remarks(reading: SpellReading, is_applied: bool) -> tuple[Remark, ...]:
    name = reading.item.name
    doubts = [*reading.doubts, *(f"{quoted(each)} is no number" for each in reading.item.bad_numbers)]
    fate = Fate.APPLIED if is_applied else Fate.NOTE
    return (Remark(name, TOPIC, fate), *(Remark(f"{name}: {doubt}", TOPIC) for doubt in dict.fromkeys(doubts)))
