"""A weapon in words."""

from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.wording.common import modifiers_text, target_title
from tracker.rules.content import Content
from tracker.text import listed, spaced


def weapon_qualities(weapon: Weapon) -> list[str]:
    """What sets a blow of this weapon apart, beside its damage."""
    parts = [
        f"{weapon.attacks} attacks" if weapon.attacks > 1 else "",
        f"silver {weapon.silver}" if weapon.silver else "",
        *(f"{spaced(id)} {percent}%" for id, percent in weapon.chances.items()),
        *(f"a hit gives {spaced(result.effect)}" for result in weapon.results if result.effect),
        f"a parry with a blade severs it for {weapon.severed_for} damage" if weapon.severed_for else "",
        f"stun {weapon.stun:+}" if weapon.stun is not None else "",
        f"met only by {listed(map(spaced, weapon.defenses))}" if weapon.defenses else "",
        *(spaced(trait) for trait in weapon.traits if trait not in ("natural", "no-bonus")),
    ]
    return list(filter(None, parts))


def weapon_text(content: Content, weapon: Weapon) -> str:
    parts = [
        " ".join(filter(None, (weapon.damage or "no damage", "/".join(weapon.types)))),
        target_title(content, weapon.skill),
        f"accuracy {weapon.accuracy:+}" if weapon.accuracy else "",
        *weapon_qualities(weapon),
        *modifiers_text(content, weapon.modifiers),
        f"focus {weapon.focus}" if weapon.focus else "",
        "two hands" if weapon.hands > 1 else "",
        f"range {weapon.range}" if weapon.range else "",
        f"{weapon.shield} shield" if weapon.shield else "",
        f"EV {weapon.encumbrance}" if weapon.encumbrance else "",
        f"reliability {weapon.reliability}" if weapon.reliability is not None else "",
        f"{spaced(weapon.oil)} oil" if weapon.oil else "",
        weapon.trouble,
        weapon.text,
    ]
    return ", ".join(filter(None, parts))
