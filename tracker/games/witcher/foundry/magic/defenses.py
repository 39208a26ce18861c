"""What a target may do against a spell. Its text is trusted before its list, since the two can disagree."""

import re

from tracker.games.witcher.foundry.magic.reading import SpellReading
from tracker.games.witcher.foundry.properties import listed_defenses
from tracker.model.types import Data

# These find each defense in the text, in English or Russian, however it is shortened.
_DEFENSE_WORDS = {
    "dodge": r"\bdodg|\bevade|\bукл",
    "reposition": r"\breposition|\bathletic|\bизм\w*\W*поз|\bсмен\w*\W*поз|\bатлет",
    "block": r"\bblock|\bбл(ок|\b)",
    "parry": r"\bparry|\bпарир",
    "resist-magic": r"\bresist\w*\W*magic|\bmagic\W*resist|\bсопр\w*\W*маг|^сопр\w*\W*$",
}
_BETWEEN_DEFENSES = re.compile(r"[,;/&]|\b(?:or|and|или|и)\b")
_QUALIFIED = re.compile(r"\(|\b(no|not|only|if|не|нельзя|только|если)\b")
_NO_DEFENSE = re.compile(r"(none|no|n/a|нет|отсутствует|-+|—)\W*$")
_TIMES_WILL = re.compile(r"(?:will|вол\w+)[^\d]{0,20}[x×х*] ?(\d)\b")
_FIXED_DC = re.compile(r"(?:dc|сл)\W{0,2}(\d{1,2})$")


def read_defenses(reading: SpellReading) -> Data:
    """The field `defenses` or `must_beat`, or neither."""
    written = reading.system["defence"].text or reading.system["defense"].text
    text = written[:200].lower()
    if _NO_DEFENSE.match(text):
        return {}
    if times := _TIMES_WILL.search(text):
        return {"must_beat": f"{{{times[1]}*will}}"}
    if dc := _FIXED_DC.match(text):
        return {"must_beat": dc[1]}
    named = [id for id, pattern in _DEFENSE_WORDS.items() if re.search(pattern, text)]
    if text and not named:
        reading.leave_unread("defense", written)
    elif any(not _is_only_a_defense(part) for part in _BETWEEN_DEFENSES.split(text)):
        reading.left.append(f"Its defense: {written[:80]}")
    ids = named or listed_defenses(reading.system)
    # The rules let whoever may dodge reposition too.
    return {"defenses": [id for id in ids if id != "reposition" or "dodge" not in ids]}


def _is_only_a_defense(part: str) -> bool:
    is_known = any(re.search(pattern, part.strip()) for pattern in _DEFENSE_WORDS.values())
    return not part.strip() or (is_known and not _QUALIFIED.search(part))
