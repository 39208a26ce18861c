"""Foundry's words for our ids. Older exports have only free text, in English or Russian."""

import re
from functools import lru_cache
from unicodedata import normalize

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.rules.content import Content

_SKILLS = {
    "socialetq": "social-etiquette",
    "perception": "human-perception",
    "hexweave": "hex-weaving",
    "spellcast": "spell-casting",
    "resistcoerc": "resist-coercion",
    "ritcraft": "ritual-crafting",
}
SIGNS = {"аард": "aard", "аксий": "axii", "игни": "igni", "ирден": "yrden", "квен": "quen"}

# Each pattern must match at the start of a name's letters. The first that does, wins.
_EFFECTS = {
    "bleed": "bleed|кровопуск|кровотеч",
    "poison": "poison|отрав|яд",
    "fire": "fire|burn|ignit|горени|поджиг|огонь|воспламен",
    "freeze": "freez|frozen|замор",
    "stagger": "stagger|ошелом",
    "stun": "stun|дезориент",
    "prone": "prone|knockdown|knockprone|сбива",
    "blinded": "blind|ослеп|слепот",
    "suffocation": "suffocat|удуш",
    "intoxication": "intoxicat|опьян",
    "hallucination": "hallucinat|галлюцин",
    "nausea": "nause|тошнот",
}
_TRAITS = {
    "improved-piercing": "improved(armou?r)?pierc|improvedap|улучш.*пробив",
    "armor-piercing": "armou?rpierc|ap$|пробива|бронебой",
    "ablating": "ablat|разруша",
    "balanced": "balanced|сбаланс",
    "meteorite": "meteorite|метеорит",
    "nonlethal": "nonlethal|несмертел|нелетал",
    "brawling": "brawling|рукопаш",
    "long-reach": "longreach|длинн",
    "grappling": "grappling|захват",
    "slow-reload": "slowreload|медленн",
    "greater-focus": "greaterfocus|улучш.*фокус",
    "concealment": "conceal|незамет",
    "crushing": "crushing|сокруш",
}
_PATTERNS = {
    "silver": "silver|серебр",
    "focus": "focus|фокус",
    "regeneration": "(ability)?regenerat|регенерац",
    "witcher": "witcher|ведьмак|wiedźmin|hexer|sorceleur",
    "punch": "punch|ударрукой|ударкулаком|кулак",
    "kick": "kick|ударногой|пинок",
    "body-part": ".*(claw|bite|fang|talon|tail|horn|hoof|hooves|beak|tongue|sting|когт|укус|хвост|рог|копыт|клюв|язык)",
}


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", normalize("NFKC", text[:200])).casefold()


def says(text: str, word: str) -> bool:
    return bool(re.match(_PATTERNS[word], letters(text)))


def _first(patterns: dict[str, str], text: str) -> str:
    return next((id for id, pattern in patterns.items() if re.match(pattern, letters(text))), "")


def trait_id(name: str) -> str:
    return _first(_TRAITS, name)


def effect_id(content: Content, name: str) -> str:
    row = content.find(EffectRule, name) if letters(name) else None
    return row.id if row else _first(_EFFECTS, name)


def skill_id(content: Content, name: str) -> str:
    """Empty for a skill that no fight uses."""
    key = letters(name)
    same = (skill.id for skill in content.all(Skill).values() if key in map(letters, (skill.id, *skill.aliases)))
    return _SKILLS.get(key) or next(same, "")
