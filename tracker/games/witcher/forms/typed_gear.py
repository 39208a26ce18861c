"""Weapons and armor as a GM types them on a sheet: a listed name, or `Cleaver 3d6+1 slashing bleed=25`."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.games.witcher.rows.basics import DamageType, Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import Armor, Missile, Trait, Weapon
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common.naming import told_apart
from tracker.rules.content import Content
from tracker.rules.fields import list_entries
from tracker.text import clean_name, folded, quoted, slug

G = TypeVar("G", Weapon, Armor)

_PLAIN_SILVER = "1d6"
_DICE = re.compile(r"\(?\d*d\d+\S*", re.IGNORECASE)
_MISSILE_OF_SKILL = {"archery": "bow", "crossbow": "crossbow", "athletics": "thrown"}
_WEAPON_NUMBERS = ("accuracy", "reliability", "hands", "attacks", "silver", "stun", "focus", "range", "shield")


def read_gear(content: Content, kind: type[G], value: Any, held: Sequence[G]) -> tuple[G, ...]:
    """What is already held, and is named again, keeps its wear."""
    pieces: list[G] = []
    for entry in list_entries(value):
        piece: Any = (
            _from_table(kind, entry) if isinstance(entry, dict) else _from_text(content, kind, str(entry), held)
        )
        if isinstance(piece, Weapon) and piece.max_reliability is None:
            piece = evolve(piece, max_reliability=piece.reliability)
        for row, id in piece.references():
            content.row(row, id)
        pieces.append(piece)
    return told_apart(pieces)


def _from_table(kind: type[G], table: Data) -> G:
    return from_plain(kind, {"id": clean_name(str(table.get("id") or table.get("name") or ""))} | table)


def _from_text(content: Content, kind: type[G], text: str, held: Sequence[G]) -> G:
    if known := next((each for each in held if folded(text) in (folded(each.id), folded(each.title))), None):
        return known
    if listed := content.find(kind, text.lower().replace("armour", "armor")):
        return listed
    words = text.split()
    is_weapon = kind is Weapon
    at = next(
        (at for at, word in enumerate(words) if at and (_DICE.fullmatch(word) if is_weapon else word.isdigit())), 0
    )
    if not at:
        example = "Cleaver 3d6+1 slashing" if is_weapon else "Hauberk 14 body"
        advice = nearest(slug(text), content.all(kind)) or f" One of your own is typed like this: {example}."
        raise Refusal(f"{quoted(text)} is not among the {kind.KIND}.{advice}")
    name = clean_name(" ".join(words[:at]))
    data = to_plain(content.find(kind, name)) or {"id": name, "name": name}
    typed = _weapon_words(content, data, words[at:]) if is_weapon else _armor_words(data, words[at:])
    return from_plain(kind, typed)


def _weapon_words(content: Content, data: Data, words: list[str]) -> Data:
    data = data | {"damage": words[0]}
    for word in words[1:]:
        key, is_pair, value = word.replace(":", "=").partition("=")
        key = slug(key)
        if is_pair and key in _WEAPON_NUMBERS:
            data[key] = value
        elif is_pair:
            data["chances"] = data.get("chances", {}) | {content.row(EffectRule, key).id: value.rstrip("%")}
        elif re.fullmatch(r"[+-]\d+", word):
            data["accuracy"] = word
        elif key == "brawling":  # both a skill and a trait
            data |= {"skill": key, "traits": [*data.get("traits", []), key]}
        elif skill := content.find(Skill, word):
            data |= {"skill": skill.id, "missile": _MISSILE_OF_SKILL.get(skill.id, "")}
        elif key == "silver":
            data["silver"] = _PLAIN_SILVER
        elif key in get_args(Missile):
            data["missile"] = key
        elif key in (*get_args(DamageType), *get_args(Trait)):
            group = "types" if key in get_args(DamageType) else "traits"
            data[group] = [*data.get(group, []), key]
        else:
            known = [*content.all(Skill), *get_args(DamageType), *get_args(Trait)]
            raise Refusal(f"{quoted(word)} is no skill, damage type or trait of a weapon.{nearest(word, known)}")
    traits = data.get("traits", ())
    return ({} if "natural" in traits else {"reliability": 15 if "meteorite" in traits else 10}) | data


def _armor_words(data: Data, words: list[str]) -> Data:
    data = data | {"sp": words[0]}
    covers = [word for word in words[1:] if word.lower() in ("head", "body", "legs", "all")]
    for word in (word for word in words[1:] if word not in covers):
        key, is_pair, value = word.partition("=")
        if is_pair:
            data["encumbrance" if key.lower() == "ev" else key] = value
        elif word.lower() in ("light", "medium", "heavy"):
            data["layer"] = word
        else:
            data["resists"] = [*data.get("resists", []), word]
    return data | {"covers": covers or data.get("covers", ["body"])}


def exported_gear(content: Content, piece: Weapon | Armor) -> Any:
    """A listed piece by its id; any other as a table. Both as new."""
    if isinstance(piece, Weapon):
        reliability = piece.max_reliability or piece.reliability
        fresh: Any = evolve(piece, reliability=reliability, max_reliability=None, oil="", trouble="")
    else:
        fresh = evolve(piece, worn={})
    return piece.id if content.all(type(piece)).get(piece.id) == fresh else to_plain(fresh)
