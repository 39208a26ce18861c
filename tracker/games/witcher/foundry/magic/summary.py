"""One line on what the tracker applies of an imported spell, such as `4d6 fire; a 75% chance that it gives fire.`"""

from collections.abc import Sequence

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import sentence_case, spaced


def summary_of(fields: Data, parts: Sequence[ImportedRow], content: Content) -> str:
    """It is empty for a spell that is only a note."""
    own_effects = {part.id: part.data for part in parts}
    phrases = [_damage_text(fields), *(_result_text(each, own_effects, content) for each in fields["results"])]
    text = "; ".join(filter(None, phrases))
    return f"{sentence_case(text)}." if text else ""


def _damage_text(fields: Data) -> str:
    if "damage" not in fields:
        return ""
    words = (
        fields["damage"],
        fields["type"] or "damage",
        "for each STA" if fields.get("damage_per_sta") else "",
        f"for each point of margin, up to {fields['hits_by_margin']}" if "hits_by_margin" in fields else "",
        f"to the {fields['location']}" if fields["location"] else "",
    )
    return ", ".join([" ".join(filter(None, words)), *map(spaced, fields["traits"])])


def _result_text(result: Data, own_effects: dict[str, Data], content: Content) -> str:
    text = _outcome_text(result, own_effects, content)
    if "chance" in result:
        text = f"a {result['chance']}% chance that it {text}"
    if "chance_per_sta" in result:
        text = f"a {result['chance_per_sta']}% chance for each STA that it {text}"
    return f"{text} on the caster" if text and result.get("on") else text


def _outcome_text(result: Data, own_effects: dict[str, Data], content: Content) -> str:
    if "heal" in result:
        return f"heals {_amount_text(result['heal'])}"
    if "stun_save" in result:
        return f"a Stun save at {result['stun_save']:+}"
    if "push" in result:
        return f"pushes {result['push']} m"
    if "knockout" in result:
        return "knocks out"
    own = own_effects.get(result["effect"])
    if own is None:
        return f"gives {content.row(EffectRule, result['effect']).title}"
    if not own.keys() & {"modifiers", "heal", "flags"}:
        return ""
    text: str = own.get("text") or f"gives {own['name']}"
    return text.removesuffix(".").replace("its strength in damage", _amount_text(result.get("strength", "")))


def _amount_text(formula: str) -> str:
    for_one = formula.replace("{cost}", "1").replace("*cost}", "").replace("{", "")
    return formula if for_one == formula else f"{for_one} for each STA"
