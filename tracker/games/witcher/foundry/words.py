"""Foundry's words for our ids. Older exports have only free text, in English or Russian."""

import re
from functools import lru_cache

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.matching import choose
from tracker.rules.content import Content
from tracker.text import folded_key

# Foundry calls these skills by names that are not ours.
_SKILLS = {
    "socialetq": "social-etiquette",
    "perception": "human-perception",
    "hexweave": "hex-weaving",
    "spellcast": "spell-casting",
    "resistcoerc": "resist-coercion",
    "ritcraft": "ritual-crafting",
    "commonsp": "common-speech",
    "eldersp": "elder-speech",
    "monster": "monster-lore",
    "wilderness": "wilderness-survival",
    "sleight": "sleight-of-hand",
    "grooming": "grooming-and-style",
    "trapcraft": "trap-crafting",
}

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
_MEANINGS = {
    "silver": "silver|серебр",
    "focus": "focus|фокус",
    "regeneration": "(ability)?regenerat|регенерац",
    "witcher": "witcher|ведьмак|wiedźmin|hexer|sorceleur",
    "punch": "punch|ударрукой|ударкулаком|кулак",
    "kick": "kick|ударногой|пинок",
    "body-part": ".*(claw|bite|fang|talon|tail|horn|hoof|hooves|beak|tongue|sting|когт|укус|хвост|рог|копыт|клюв|язык)",
}


@lru_cache(maxsize=4096)  # An import of many actors reads the same few words many thousand times.
def letters(text: str) -> str:
    """The text as a folded key without digits, so that `Bleed (25%)` is `bleed`."""
    return re.sub(r"\d", "", folded_key(text[:200]))


def means(text: str, meaning: str) -> bool:
    """Whether the text is a word for one of `_MEANINGS`, in any language that we know it in."""
    return bool(re.match(_MEANINGS[meaning], letters(text)))


def _first_match(patterns: dict[str, str], text: str) -> str:
    return next((id for id, pattern in patterns.items() if re.match(pattern, letters(text))), "")


def trait_id(name: str) -> str:
    return _first_match(_TRAITS, name)


def effect_id(content: Content, name: str) -> str:
    row = content.find(EffectRule, name) if letters(name) else None
    return row.id if row else _first_match(_EFFECTS, name)


def skill_id(content: Content, name: str) -> str:
    """Our id for the skill. It is empty for a skill that we do not have."""
    key = letters(name)
    if key in _SKILLS:
        return _SKILLS[key]
    skills = choose(key, content.all(Skill).values(), lambda skill: [skill.id, *skill.aliases], whole_names_only=True)
    return skills[0].id if skills else ""
