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
    "grappled": "grappled?$",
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
    "everywhere": "alllocations?$",
}
_MEANINGS = {
    "silver": "silver|серебр",
    "focus": "focus|фокус",
    "regeneration": "(ability)?regenerat|регенерац",
    "witcher": "witcher|ведьмак|wiedźmin|hexer|sorceleur",
    "punch": "punch|ударрукой|ударкулаком|кулак",
    "kick": "kick|ударногой|пинок",
    "body-part": (
        "wing|punch|kick|headbutt|"
        ".*(claw|bite|fang|talon|tail|horn|tusk|hoof|hooves|beak|tongue|sting|когт|укус|хвост|рог|копыт|клюв|язык)"
    ),
    "acid": ".*(acid|кислот)",
    "flame": ".*(fire|flam|ember|burn|огн|огон|плам)",
    "knock-back": "knockback|отбрас",
    "bomb": ".*(bomb|grenade|throwable|alchem|zerrikaniansun|бомб|гранат|алхим)",
    "trap": ".*(trap|ловушк)",
    "resistance": ".*(resist|proof|сопротивл|устойчив)",
    "immunity": "immun|иммун|невосприим",
    "clearing": "clears|cures|снимает",
    # These only put a picture on a token, or say what the other fields say.
    "bookkeeping": "(helmet|fullcover|healing|buffed)$",
    "hp": "\\W*hp$",
    "flight": "(flight|flying|fly|полет|полёт)$",
    "feral": "feral|дики[йе]|дикая|дикость",
    "amulet": ".*(amulet|амулет)",
}
# A whole phrase must match one of these, so that `fire, when it is wet` is not read as fire.
_HARMS = {
    "slashing": "slash(ing)?|(реж|руб)[уя]щ.{2,3}",
    "piercing": "pierc(e|ing)|колющ.{2,3}",
    "bludgeoning": "bludgeon(ing)?|дробящ.{2,3}",
    "physical": "physical|физическ.{2,3}",
    "fire": "fire|burning|огонь|огн(ю|я|ем|енн.{2,3})|горени.|поджог.?",
    "elemental": "elemental|стихийн.{2,3}",
    "acid": "acid|кислот.",
    "electric": "electric(ity)?|lightning|электричеств.",
    "bleed": "bleed(ing)?|кровотечени.{1,2}|кровопускани.",
    "poison": "poison(s|ing)?|яд.{0,2}|отравлени.{1,2}",
    "stun": "stun(ning)?|дезориентаци.",
    "stagger": "stagger(ed|ing)?|ошеломлени.",
    "freeze": "freez(e|ing)|заморозк.|замораживани.",
    "prone": "prone|knockdown|сбивани.ног",
    "blinded": "blind(ed|ing|ness)?|ослеплени.|слепот.",
    "suffocation": "suffocation|удушь.",
    "intoxication": "intoxication|опьянени.",
    "nausea": "nausea|тошнот.",
    "disease": "diseases?|болезн.{1,3}",
    "fear": "fear|frightened|страх.?",
    "mind-magic": "(magical)?charms?|(магическ.{2,3})?(очаровани.|чар(ы|ам)?)",
    "verbal": "coercion|принуждени.|убеждени.",
    "great-heat": "extremeheat|жар[аеы]",
}
_AROUND_A_HARM = re.compile(
    r"\b(damage|attacks?|conditions?|effects?|immun\w*|resist\w*|clears|cures|to|the|"
    r"урон\w*|атак\w*|эффект\w*|иммун\w*|невосприим\w*|сопротивл\w*|устойчив\w*|уязвим\w*|снимает|к|от|с)\b|proof\b"
)
_OILS = {
    "humanoid": "hangedman|humanoid|повешен|висельник",
    "beast": "beast|звер|животн",
    "necrophage": "necrophage|трупоед",
    "cursed-one": "cursed|проклят",
    "relict": "relict|реликт",
    "vampire": "vampire|вампир",
    "elementa": "elementa|духовстих|элементал",
    "specter": "spect(er|re)|призрак|духов",
    "hybrid": "hybrid|гибрид",
    "draconid": "draconid|драконид",
    "insectoid": "insectoid|инсектоид",
    "ogroid": "ogroid|огр",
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


def harm_id(phrase: str) -> str:
    """The type of damage, the effect or the kind of spell that the whole phrase names, as in `Режущий урон`."""
    key = letters(_AROUND_A_HARM.sub("", phrase[:200].lower()))
    return next((id for id, pattern in _HARMS.items() if re.fullmatch(pattern, key)), "")


def oil_class(name: str) -> str:
    """The class of creature that a blade oil of this name works on."""
    key = letters(name)
    if not re.search("oil$|^масло|^hangedmansvenom$|^яд(повешенного|висельника)$", key):
        return ""
    return next((id for id, pattern in _OILS.items() if re.search(pattern, key)), "")


@lru_cache(maxsize=1024)
def effect_id(content: Content, name: str) -> str:
    row = content.find(EffectRule, name) if letters(name) else None
    return row.id if row else _first_match(_EFFECTS, name)


@lru_cache(maxsize=1024)
def skill_id(content: Content, name: str) -> str:
    """Our id for the skill. It is empty for a skill that we do not have."""
    key = letters(name)
    if key in _SKILLS:
        return _SKILLS[key]
    skills = choose(key, content.all(Skill).values(), lambda skill: [skill.id, *skill.aliases], whole_names_only=True)
    return skills[0].id if skills else ""
