"""The id of a spell's row: that of ours, if we ship the same spell under any spelling."""

import re
from difflib import get_close_matches

from tracker import limits
from tracker.games.witcher.actions.magic.spells import UNLISTED
from tracker.games.witcher.foundry.names import known_row, new_id
from tracker.games.witcher.foundry.words import name_key
from tracker.games.witcher.rows.spells import Spell
from tracker.rules.content import Content

_LABEL = r"(?:sign|spell|invocation|ritual|знак|заклинание|инвокация)"
# This is what stands around a name, as in `Sign: Igni`, `Igni (Sign)` or `White Flame (Great Sun)`.
_TRIMMINGS = re.compile(rf"^{_LABEL}\W+|[ -]+{_LABEL}$|\(.*?\)|\[.*?\]", re.IGNORECASE)
_CLOSE_SPELLING = 0.9


def shipped_namesake(name: str, sta: int, damage: str, content: Content) -> Spell | None:
    """Our row for the same spell. A name that is only like ours must not come with another cost or other dice."""
    if spell := _named_exactly(name, content):
        return spell
    bare = _TRIMMINGS.sub("", name)
    spell = _named_exactly(bare, content) or _misspelt(bare, content)
    # A row with its rule in words came from an earlier import, where a like name was another spell's.
    if spell is None or spell.rule:
        return None
    has_other_cost = spell.sta and sta and spell.sta != sta
    has_other_dice = spell.damage and damage and spell.damage != damage
    return None if has_other_cost or has_other_dice else spell


def _named_exactly(name: str, content: Content) -> Spell | None:
    spell = known_row(content, Spell, name)
    return spell if spell and spell.id != UNLISTED else None


def _misspelt(name: str, content: Content) -> Spell | None:
    ours = {name_key(spell.title): spell for spell in content.all(Spell).values() if spell.id != UNLISTED}
    close = get_close_matches(name_key(name), ours, n=1, cutoff=_CLOSE_SPELLING)
    return ours[close[0]] if close else None


def own_id_and_name(name: str, kind: str, content: Content, is_set_apart: bool = False) -> tuple[str, str]:
    """A spell that is not ours takes the word for its kind if it is set apart, or if one of ours has its name."""
    id = new_id(name)
    if is_set_apart or id in content.all(Spell):
        return f"{id}-{kind}", f"{name[: limits.NAME_LENGTH - len(kind) - 3]} ({kind})"
    return id, name
