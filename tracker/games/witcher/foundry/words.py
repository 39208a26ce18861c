"""Foundry's words for our ids. Older exports have only free text, in English or Russian."""

import re
from collections.abc import Callable
from functools import lru_cache

from attrs import frozen

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.matching import choose
from tracker.model.types import Id
from tracker.rules.content import Content, Row
from tracker.text import folded_key

# The readers ask for these by name. Each pattern must match at the start of a text's letters.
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
    "resistance": ".*(resist|proof|сопротивл|устойчив|стойкост)",
    "immunity": ".*(immun|иммун|невосприим|неуязвим)",
    "susceptibility": ".*(susceptib|vulnerab|weak(ness)?to|уязвим|восприимчив|слабост)",
    "clearing": "clears|cures|снимает",
    # These only put a picture on a token, or say what the other fields say.
    "bookkeeping": "(helmet|fullcover|healing|buffed)$",
    "hp": "\\W*hp$",
    "flight": "(flight|flying|fly|полет)$",
    "feral": "feral|дики[йе]|дикая|дикость",
    "oil": ".*oil$|масл[оа]|hangedmansvenom$|яд(повешенного|висельника)$",
    "torso": "(torso|торс|туловище|корпус)$",
    "area": "alltargets$",
    "arrow": ".*(arrow|стрел)",
    "bolt": ".*(bolt|болт)",
    "amulet": ".*(amulet|амулет)",
}
_AROUND_A_HARM = re.compile(
    r"\b(damage|attacks?|weapons?|conditions?|effects?|clears|cures|to|the|also|all|"
    r"immun\w*|resist\w*|susceptib\w*|vulnerab\w*|weak(ness)?|"
    r"урон\w*|повреждени\w*|атак\w*|оружи\w+|эффект\w*|состояни\w+|снимает|ко?|от|с|а|так ?же|вс(е|ем|ех)|любы\w+|"
    r"иммун\w*|(не)?восприимчив\w*|сопротивл\w*|устойчив\w*|стойкост\w+|(не)?уязвим\w*|слабост\w+)\b|proof\b"
)


@frozen(kw_only=True, eq=False, repr=False)
class WordList(Row):
    """A table of Foundry's words. It is no part of the rules, so a GM's library has none."""

    KIND = "foundry-words"

    # This gives a regular expression for each of our ids.
    patterns: dict[Id, str]


def patterns_of(content: Content, table: str) -> dict[str, str]:
    word_list = content.all(WordList).get(table)
    return word_list.patterns if word_list else {}


def id_in(content: Content, table: str, key: str, matches: Callable[[str, str], object] = re.fullmatch) -> str:
    """The first id in the table whose pattern matches the key. It is empty if none does."""
    return next((id for id, pattern in patterns_of(content, table).items() if matches(pattern, key)), "")


def name_key(name: str) -> str:
    return folded_key(name).replace("ё", "е")


@lru_cache(maxsize=4096)  # An import of many actors reads the same few words many thousand times.
def letters(text: str) -> str:
    """The text as a key without digits, so that `Bleed (25%)` is `bleed`."""
    return re.sub(r"\d", "", name_key(text[:200]))


def means(text: str, meaning: str) -> bool:
    """Whether the text is a word for one of `_MEANINGS`, in any language that we know it in."""
    return bool(re.match(_MEANINGS[meaning], letters(text)))


def trait_id(content: Content, name: str) -> str:
    return id_in(content, "traits", letters(name), re.match)


def harm_id(content: Content, phrase: str) -> str:
    """The type of damage, the effect or the kind of spell that the whole phrase names, as in `Режущий урон`."""
    return id_in(content, "harms", _bare_harm(phrase))


def metal_id(content: Content, phrase: str) -> str:
    return id_in(content, "metals", _bare_harm(phrase))


def _bare_harm(phrase: str) -> str:
    return letters(_AROUND_A_HARM.sub("", phrase[:200].lower())) if not re.search(r"\d", phrase) else ""


def oil_class(content: Content, name: str) -> str:
    """The class of creature that a blade oil of this name works on."""
    key = letters(name)
    return id_in(content, "oils", key, re.search) if means(name, "oil") else ""


@lru_cache(maxsize=1024)
def effect_id(content: Content, name: str) -> str:
    row = content.find(EffectRule, name) if letters(name) else None
    return row.id if row else id_in(content, "statuses", letters(name), re.match)


@lru_cache(maxsize=1024)
def skill_id(content: Content, name: str) -> str:
    """Our id for the skill. It is empty for a skill that we do not have."""
    key = letters(name)
    if id := id_in(content, Skill.KIND, key):
        return id
    skills = choose(key, content.all(Skill).values(), lambda skill: [skill.id, *skill.aliases], whole_names_only=True)
    return skills[0].id if skills else ""
