"""Professions with their ten skills, and races, loose or on an actor."""

from typing import NamedTuple

from tracker import limits
from tracker.games.witcher.foundry.gear.common import as_note, read_item_bonuses
from tracker.games.witcher.foundry.names import id_for, known_row, new_id, title_of
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import flagged_traits, listed_effects
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.foundry.words import name_key
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.people import Profession, Race
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import slug

_PATHS = ("skillPath1", "skillPath2", "skillPath3")
_SKILLS_OF_A_PATH = ("skill1", "skill2", "skill3")
_PERKS = ("perk1", "perk2", "perk3", "perk4")
# One Russian word serves two of our talents, so the profession decides.
_TALENTS_BY_PROFESSION = {("witcher", "ярость"): "frenzy", ("man-at-arms", "ярость"): "fury"}


class Talent(NamedTuple):
    """One of a profession's ten skills, with the rank that this copy of the profession gives it."""

    id: str
    name: str
    rank: int
    # Its ranks stand among the sheet's skills.
    is_defining: bool
    rows: tuple[ImportedRow, ...]


class ReadProfession(NamedTuple):
    id: str
    talents: list[Talent]
    # The talents' rows are not parts of the profession's, since a sheet needs them even if our profession is kept.
    rows: tuple[ImportedRow, ...]


def read_profession(item: Node, content: Content) -> ReadProfession:
    """A profession that we lack needs a defining skill. Without one it has no id, and only its talents are taken."""
    reading = Reading(content)
    system, name = item["system"], title_of(item)
    known = known_row(content, Profession, name)
    id = known.id if known else new_id(name)
    defining = _read_defining_skill(system["definingSkill"], known, content)
    talents = [defining] if defining else []
    paths = []
    for path in (system[key] for key in _PATHS):
        on_path = [read_talent(path[key], id, content) for key in _SKILLS_OF_A_PATH if slug(_name_of(path[key]))]
        talents += on_path
        if on_path:
            paths.append(f"{path['pathName'].text or 'Talents'}: {', '.join(each.name for each in on_path)}.")
    rows = tuple(row for talent in talents for row in talent.rows)
    if not (defining and id):
        return ReadProfession(known.id if known else "", talents, rows)
    data = {
        "name": name,
        "text": " ".join(paths),
        "skill": defining.id,
        "talents": [each.id for each in talents if not each.is_defining],
        "vigor": known.vigor if known and known.vigor else None,
    }
    reading.applied("professions", name)
    return ReadProfession(id, talents, (*rows, reading.as_row(Profession, id, data)))


def _name_of(skill: Node) -> str:
    return Node({"name": skill["skillName"].value}).name


def _read_defining_skill(skill: Node, profession: Profession | None, content: Content) -> Talent | None:
    name, rank = _name_of(skill), skill["level"].count
    if not slug(name):
        return None
    known = known_row(content, Skill, name)
    if known is None and profession and not name.isascii():
        known = content.row(Skill, profession.skill)
    if known:
        return Talent(known.id, name, rank, is_defining=True, rows=())
    reading = Reading(content)
    stat = _stat_of(skill)
    if not stat:
        reading.tell(f"{name} has no stat in Foundry, so a check of it uses INT")
    row = reading.as_row(Skill, new_id(name), {"name": name, "stat": stat or "int", "is_ability": True})
    return Talent(row.id, name, rank, is_defining=True, rows=(_ability_row(row.id, name, skill, content), row))


def read_talent(skill: Node, profession: str, content: Content) -> Talent:
    name = _name_of(skill)
    id = _TALENTS_BY_PROFESSION.get((profession, name_key(name))) or id_for(content, Ability, name)
    return Talent(id, name, skill["level"].count, is_defining=False, rows=(_ability_row(id, name, skill, content),))


def _stat_of(skill: Node) -> str:
    stat = skill["stat"].text.lower()
    return stat if stat in STATS else ""


def _ability_row(id: str, name: str, skill: Node, content: Content) -> ImportedRow:
    """Foundry has only words for what a talent adds, so one that takes the place of ours keeps its modifiers."""
    reading = Reading(content)
    stat = _stat_of(skill)
    data: Data = {"name": name, "text": plain_text(skill["definition"]), "stat": stat}
    data["left"] = _attack_in_words(skill["skillAttack"])
    if known := content.all(Ability).get(id):
        data |= {"modifiers": known.modifiers, "bonus_rank": known.bonus_rank or None, "rank_bonus": known.rank_bonus}
    reading.left_to_gm("talents", f"{name}: {'it is rolled, and ' if stat else ''}what it does is left to the GM")
    return reading.as_row(Ability, id, data)


def _attack_in_words(attack: Node) -> str:
    if not attack["isAttack"].flag:
        return ""
    effects = [each["name"].text or each["statusEffect"].text for each in listed_effects(attack)]
    brings = as_note([*filter(None, [attack["damageFormulaOverride"].text]), *flagged_traits(attack), *effects])
    return f"It is an attack: {brings}." if brings else "It is an attack."


def read_race(item: Node, content: Content) -> ImportedRow:
    """Its Active Effects become modifiers, and its perks keep their text."""
    reading = Reading(content)
    name = title_of(item)
    known = known_row(content, Race, name)
    modifiers, left = read_item_bonuses(item, {}, reading)
    perks = [item["system"][key] for key in _PERKS if item["system"][key].name]
    texts = [f"{perk.name}: {' '.join(plain_text(perk['description']).split())}" for perk in perks]
    data = {
        "name": name,
        "text": " ".join(texts)[: limits.TEXT_LENGTH],
        "creature": known.creature if known else "",
        "modifiers": modifiers,
        "left": "; ".join(left)[: limits.TEXT_LENGTH],
    }
    reading.account_for("races", name, [*left, *(["the text of its perks"] if perks else [])])
    return reading.as_row(Race, known.id if known else new_id(name), data)
