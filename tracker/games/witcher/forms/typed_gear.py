"""Weapons and armor as a GM types them on a sheet: a listed name, or `Cleaver 3d6+1 slashing bleed=25`."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.games.witcher.rows.basics import DamageType, Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import MISSILE_OF_SKILL, Armor, Missile, Trait, Weapon
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common.typed_gear import Description, id_or_table, is_dice, read_pieces, split_description
from tracker.rules.content import Content
from tracker.text import clean_name, quoted, slug

G = TypeVar("G", Weapon, Armor)

_PLAIN_SILVER = "1d6"
_USUAL_RELIABILITY = 10
_METEORITE_RELIABILITY = 15
_SIGNED_NUMBER = re.compile(r"[+-]\d+")
_WEAPON_NUMBERS = ("accuracy", "reliability", "hands", "attacks", "silver", "stun", "focus", "range", "shield")


def read_gear(content: Content, kind: type[G], value: Any, held: Sequence[G]) -> tuple[G, ...]:
    """Read a sheet's weapons or armor. A piece that is held already, and is named again, keeps its wear."""
    return read_pieces(
        kind, value, held, lambda text: _from_text(content, kind, text), lambda piece: _finish(content, piece)
    )


def _finish(content: Content, piece: G) -> G:
    for kind, id in piece.references():
        content.row(kind, id)
    if isinstance(piece, Armor):
        return piece
    # A weapon that states no maximum is taken to be new.
    return evolve(piece, max_reliability=piece.reliability) if piece.max_reliability is None else piece


def _from_text(content: Content, kind: type[G], text: str) -> G:
    listed = content.find(kind, text.lower().replace("armour", "armor"))
    if listed:
        return listed
    is_weapon = kind is Weapon
    description = split_description(text, is_dice if is_weapon else str.isdigit)
    if description is None:
        example = "Cleaver 3d6+1 slashing" if is_weapon else "Hauberk 14 body"
        advice = nearest(slug(text), content.all(kind)) or f" One of your own is typed like this: {example}."
        raise Refusal(f"{quoted(text)} is not among the {kind.KIND}.{advice}")
    # A listed name with a figure after it starts from the listed piece.
    name = clean_name(description.name)
    base = to_plain(content.find(kind, name)) or {"id": name, "name": name}
    table = _weapon_table(content, base, description) if is_weapon else _armor_table(base, description)
    return from_plain(kind, table)


def _weapon_table(content: Content, base: Data, description: Description) -> Data:
    table = base | {"damage": description.figure}
    for word in description.words:
        table |= _fields_of_weapon_word(content, table, word)
    traits = table.get("traits", ())
    if "natural" not in traits:
        table.setdefault("reliability", _METEORITE_RELIABILITY if "meteorite" in traits else _USUAL_RELIABILITY)
    return table


def _fields_of_weapon_word(content: Content, table: Data, word: str) -> Data:
    """The fields that one word sets on the weapon that `table` describes so far."""
    key, is_pair, value = word.replace(":", "=").partition("=")
    key = slug(key)
    if is_pair and key in _WEAPON_NUMBERS:
        return {key: value}
    if is_pair and _SIGNED_NUMBER.fullmatch(value) and not content.find(EffectRule, key):
        return _with_modifier(table, key, value)
    if is_pair:
        return {"chances": table.get("chances", {}) | {content.row(EffectRule, key).id: value.rstrip("%")}}
    if _SIGNED_NUMBER.fullmatch(word):
        return {"accuracy": word}
    if key == "brawling":  # Brawling is both a skill and a trait.
        return {"skill": key, "traits": [*table.get("traits", []), key]}
    skill = content.find(Skill, word)
    if skill:
        return {"skill": skill.id, "missile": MISSILE_OF_SKILL.get(skill.id, "")}
    if key == "silver":
        return {"silver": _PLAIN_SILVER}
    if key in get_args(Missile):
        return {"missile": key}
    if key in get_args(DamageType):
        return {"types": [*table.get("types", []), key]}
    if key in get_args(Trait):
        return {"traits": [*table.get("traits", []), key]}
    known = [*content.all(Skill), *get_args(DamageType), *get_args(Trait)]
    raise Refusal(f"{quoted(word)} is no skill, damage type or trait of a weapon.{nearest(word, known)}")


def _with_modifier(table: Data, target: str, size: str) -> Data:
    return {"modifiers": table.get("modifiers", {}) | {target: size}}


def _armor_table(base: Data, description: Description) -> Data:
    table = base | {"sp": description.figure}
    covers = []
    for word in description.words:
        key, is_pair, value = word.partition("=")
        if _SIGNED_NUMBER.fullmatch(value) and key.lower() not in ("ev", "encumbrance", "sp"):
            table |= _with_modifier(table, key, value)
        elif is_pair:
            table["encumbrance" if key.lower() == "ev" else key] = value
        elif word.lower() in ("head", "body", "legs", "all"):
            covers.append(word)
        elif word.lower() in ("light", "medium", "heavy"):
            table["layer"] = word
        else:
            table["resists"] = [*table.get("resists", []), word]
    return table | {"covers": covers or table.get("covers", ["body"])}


def exported_gear(content: Content, piece: Weapon | Armor) -> Any:
    """The piece as the library stores it, without its wear."""
    if isinstance(piece, Armor):
        return id_or_table(content, evolve(piece, worn={}))
    reliability = piece.max_reliability or piece.reliability
    return id_or_table(
        content, evolve(piece, reliability=reliability, max_reliability=None, oil="", oil_age=0, trouble="")
    )
