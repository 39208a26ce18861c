"""A spreadsheet's weapon, armor, ammunition or alchemy."""

import re

from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.gear.common import as_note
from tracker.games.witcher.foundry.gear.qualities import Qualities
from tracker.games.witcher.foundry.reading import filled
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import MISSILE_OF_SKILL
from tracker.games.witcher.rows.items import Item
from tracker.games.witcher.spreadsheet.cells import (
    account_for,
    add_text,
    qualities_in,
    results_in,
    take_chances,
    take_damage,
    take_duration,
)
from tracker.model.types import Data
from tracker.rules.cells import read_pairs
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import split_list

_BODY = re.compile(r"\b(torso|chest)\b( *(and|&|,|/) *arms\b)?", re.IGNORECASE)
_THROWN = ("bomb", "trap")


def read_weapon(row: ImportedRow, content: Content) -> ImportedRow:
    cells = row.data
    take_damage(cells, "types")
    if "skill" in cells:
        cells["skill"] = words.skill_id(content, cells["skill"]) or cells["skill"]
        cells.setdefault("missile", MISSILE_OF_SKILL.get(cells["skill"], ""))
    qualities = _take_effect(cells, content)
    cells["results"] = qualities.results
    cells["modifiers"] = qualities.modifiers | read_pairs("modifiers", cells.get("modifiers", ""))
    named = filled({"silver": qualities.silver, "stun": qualities.stun, "focus": qualities.focus})
    return row._replace(data=named | cells, remarks=account_for("weapons", cells["name"], qualities.left))


def read_ammunition(row: ImportedRow, content: Content) -> ImportedRow:
    cells = row.data
    take_damage(cells)
    effect = cells.get("effect", "")
    qualities = _take_effect(cells, content)
    cells["results"] = [*qualities.results, *qualities.stun_saves]
    left = [effect] if qualities.silver or qualities.modifiers or qualities.focus else qualities.left
    cells.setdefault("left", "; ".join(left))
    return row._replace(remarks=account_for("kinds of ammunition", cells["name"], left))


def _take_effect(cells: Data, content: Content) -> Qualities:
    """Its traits and chances join those of their own columns, and its words are kept."""
    effect = cells.pop("effect", "")
    add_text(cells, effect)
    qualities = qualities_in(effect, content)
    cells["traits"] = [*qualities.traits, *split_list(cells.get("traits", ""), ",;\n")]
    cells["chances"] = qualities.chances | read_pairs("chances", cells.get("chances", ""))
    return qualities


def read_armor(row: ImportedRow, content: Content) -> ImportedRow:
    cells = row.data
    if "covers" not in cells:
        raise Refusal("armor needs a Covers column, with head, body, legs or all.")
    cells["covers"] = _BODY.sub("body", cells["covers"])
    effect = cells.pop("effect", "")
    add_text(cells, effect)
    return row._replace(remarks=account_for("pieces of armor", cells["name"], [effect] if effect else []))


def read_item(row: ImportedRow, content: Content) -> ImportedRow:
    """What lasts, or is toxic, gives its drinker an effect of the same name."""
    cells, name = row.data, row.data["name"]
    take_damage(cells)
    cells.setdefault("use", "potion" if "toxicity" in cells else "bomb" if "radius" in cells else "dose")
    if "radius" in cells:
        cells["radius"] = re.sub(r"\s*m$", "", cells["radius"])
    duration, left = take_duration(cells)
    effect = cells.pop("effect", "")
    add_text(cells, effect)
    results, words_left = results_in(effect, content)
    results = [each | duration.clock if "effect" in each else each for each in (*take_chances(cells), *results)]
    bearing = filled(
        {
            "toxicity": cells.pop("toxicity", "").rstrip("% "),
            "modifiers": read_pairs("modifiers", cells.pop("modifiers", "")),
            "heal": cells.pop("heal", "") if duration.unit == "rounds" else "",
        }
    )
    parts: tuple[ImportedRow, ...] = ()
    if bearing or (duration.unit and not results):
        tone = "bad" if cells["use"].lower() in _THROWN else "good"
        parts = (ImportedRow(EffectRule.KIND, _effect_id(row, content), {"name": name, "tone": tone} | bearing),)
        results.append({"effect": parts[0].id} | duration.clock)
    if "heal" in cells:
        results.append({"heal": cells.pop("heal")})
    left = [*words_left, *left]
    cells["results"] = [*results, *([{"note": f"{name}: {as_note(left)}"}] if left else [])]
    return row._replace(remarks=account_for("alchemical items", name, left), parts=parts)


def _effect_id(row: ImportedRow, content: Content) -> str:
    """A flask called Poison must not take the place of that effect. A new Swallow takes the place of the old one's."""
    earlier = content.all(Item).get(row.id)
    is_its_own = earlier is not None and any(each.effect == row.id for each in earlier.results)
    return row.id if is_its_own or row.id not in content.all(EffectRule) else f"{row.id}-dose"
