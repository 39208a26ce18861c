"""The id of a spell's row: that of ours, if we ship the same spell under any spelling."""

import re
from difflib import get_close_matches

from tracker.games.witcher.rows.spells import Spell
from tracker.rules.content import Content
from tracker.text import folded_key, slug

_OTHER_NAMES = {
    "aard": ("Аард",),
    "axii": ("Аксий",),
    "igni": ("Игни",),
    "quen": ("Квен",),
    "yrden": ("Ирден",),
    "aard-sweep": ("Сметающий Аард",),
    "active-shield": ("Активный щит",),
    "fire-stream": ("Огненный поток",),
    "magic-trap": ("Магическая ловушка",),
    "puppet": ("Марионетка",),
    "afans-mirror": ("Зеркало Афана",),
    "alzurs-thunder": ("Гром Альзура",),
    "blessing-of-healing": ("Благословение исцеления",),
    "blessing-of-love": ("Благословение любви",),
    "blinding-dust": ("Слепящая пыль",),
    "boiling-blood": ("Кипящая кровь",),
    "cleansing-fire": ("Очищающий огонь",),
    "dispel": ("Рассеивание",),
    "dormyns-fog": ("Туман Дормина",),
    "illusion": ("Иллюзия",),
    "magic-compass": ("Магический компас",),
    "magic-healing": ("Магическое исцеление",),
    "merigolds-hailstorm": ("Градобитие Меригольд",),
    "ritual-of-life": ("Ритуал жизни",),
    "telekinesis": ("Телекинез",),
    "telepathy": ("Телепатия",),
    "teleportation": ("Телепортация",),
    "web-of-lies": ("Паутина лжи",),
    "gaze": ("Fiend - Hypnosis",),
}
_IDS_BY_OTHER_NAME = {folded_key(name): id for id, names in _OTHER_NAMES.items() for name in names}
_LABEL = r"(?:sign|spell|invocation|ritual|знак|заклинание|инвокация)"
# This is what stands around a name, as in `Sign: Igni`, `Igni (Sign)` or `White Flame (Great Sun)`.
_TRIMMINGS = re.compile(rf"^{_LABEL}\W+|[ -]+{_LABEL}$|\(.*?\)|\[.*?\]", re.IGNORECASE)
_CLOSE_SPELLING = 0.9
# The command `cast` uses this id for a spell that is made up at the table.
_RESERVED = "unlisted"


def id_of(name: str) -> str:
    """The name as an id, without the marks that a command line would trip over."""
    return slug(re.sub(r"[^\w'’]+", " ", name))


def shipped_namesake(name: str, sta: int, content: Content) -> Spell | None:
    """Our row for the same spell. A name that is only like ours must also have our cost, if both have one."""
    ours = {id: spell for id, spell in content.all(Spell).items() if id != _RESERVED}
    ids = {folded_key(each): id for id, spell in ours.items() for each in (id, spell.title)} | _IDS_BY_OTHER_NAME
    if folded_key(name) in ids:
        return ours.get(ids[folded_key(name)])
    bare = folded_key(_TRIMMINGS.sub("", name))
    close = [bare] if bare in ids else get_close_matches(bare, ids, n=1, cutoff=_CLOSE_SPELLING)
    spell = ours.get(ids[close[0]]) if close else None
    # A row with its rule in words came from an earlier import, where a like name was another spell's.
    if spell is None or spell.rule:
        return None
    return spell if spell.sta == sta or not (spell.sta and sta) else None


def own_id(name: str, kind: str, content: Content) -> str:
    """The id of a spell that is not ours. It takes the word for its kind if one of ours has the same name."""
    id = id_of(name)
    return f"{id}-{kind}" if id in content.all(Spell) else id
