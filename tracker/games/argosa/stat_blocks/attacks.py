"""Reading a block's attacks, and the Nat 19 effect that they share."""

import re

from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import ATTRIBUTES, DAMAGE_TYPES
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.stat_blocks.harms import CONDITIONS, DICE, is_only_a_note, read_results
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import quoted

_RANGE = r"(?P<range>(?:Very )?Far|Close) [Rr]ange\b[,:]?"
# These begin what an attack does, and so are no part of its name.
_HARMS = "|".join(("special", "poison", "luck", "madness", r"drain \d", *ATTRIBUTES, *CONDITIONS))
_NO_NAME = rf"(?!(?i:{_HARMS}|x\d*|(?:(?:very )?far|close) range)\b)"
_WORD = r"[^\W\d][\w'/-]*"
_COUNT = r"(?: ?\((?:x ?)?| x ?)(?P<count>\d{1,3})\)?"
# Dice or a number before the name say how many attacks there are.
_HOW_MANY = rf"{DICE}|\d{{1,2}}"
_NO_DAMAGE = r"(?!\d*(?:[+-]\d+)? (?:Str|Dex|Con|Int|Perc|Will|Cha|(?:round|min|minute|hour|hr|day)s?)\b)"
_WITH_DAMAGE = re.compile(
    rf"(?:(?P<rolled>{_HOW_MANY}) )?(?P<name>{_WORD}(?: {_NO_NAME}{_WORD}){{0,5}})(?:{_COUNT})?(?: {_RANGE})?"
    rf":? (?P<bracket>\()?(?P<damage>{DICE}|\d{{1,3}}(?= \+| dam|$)){_NO_DAMAGE}"
    rf"(?: (?P<type>{'|'.join(DAMAGE_TYPES)}))?(?: damage| dmg)?(?(bracket)\))"
)
_WITHOUT_DAMAGE = re.compile(
    rf"(?:(?P<rolled>{_HOW_MANY}) )?(?P<name>{_WORD}(?: {_NO_NAME}(?=[A-Z]){_WORD}){{0,3}})(?:{_COUNT})?(?: {_RANGE})?"
)
_JOINT = re.compile(rf"(?<!save)(?:[,;]? (and|or|&)|[,;]) (?=(?:(?:{_HOW_MANY}) )?{_NO_NAME}{_WORD})")
_TYPE_OF_TABLE = {"blade": "slashing", "blunt": "bludgeoning", "missile": "piercing"}
_SEE_THE_NOTE = "see its note"


def read_weapons(attacks: str, nat19: Data, tail: str, content: Content) -> list[Data]:
    """`nat19` holds the fields that every weapon takes from the block's Nat field."""
    weapons = []
    parts = _split(attacks.replace('"', ""))
    in_one_action = _in_one_action([joint for joint, _ in parts])
    for place, (_, text) in enumerate(parts):
        weapon = _read_attack(text, tail, content)
        if weapon.get("type") is None and nat19.get("table") in _TYPE_OF_TABLE and weapon["damage"] != "0":
            weapon["type"] = _TYPE_OF_TABLE[nat19["table"]]
        together = {"together": True} if place in in_one_action else {}
        weapons.append(weapon | nat19 | together)
    return weapons


def _in_one_action(joints: list[str]) -> list[int]:
    """The places of the first attacks that "and" joins. A comma means the next joining word, or else "or"."""
    runs: list[list[int]] = []
    for place in range(len(joints)):
        word = next((joint for joint in joints[place:] if joint), "or")
        if place == 0 or word == "or":
            runs.append([])
        runs[-1].append(place)
    return next((run for run in runs if len(run) > 1), [])


def _split(attacks: str) -> list[tuple[str, str]]:
    """Each attack, with the word that joins it to the one before. That is empty for a comma."""
    parts, joint, start = [], "", 0
    for found in _JOINT.finditer(attacks):
        so_far = attacks[start : found.start()]
        rest = attacks[found.end() :]
        # A comma is common within what an attack does, so the attack after one must show its damage.
        if _begins_an_attack(rest, so_far) and (found[1] or _WITH_DAMAGE.match(rest)):
            parts.append((joint, so_far))
            joint, start = found[1] or "", found.end()
    return [*parts, (joint, attacks[start:])]


def _begins_an_attack(text: str, attack_before: str) -> bool:
    """What an attack does may hold "and" and "or" too, so after such words the next one must show its own figures."""
    is_capitalized = bool(re.match(rf"(?:(?:{_HOW_MANY}) )?[A-Z]", text))
    if _WITH_DAMAGE.fullmatch(attack_before):
        return is_capitalized or bool(_WITH_DAMAGE.fullmatch(_JOINT.split(text)[0]))
    opening = _WITHOUT_DAMAGE.match(text)
    if not (opening and is_capitalized):
        return False
    figures = re.match(rf" ?(?:{DICE}|[Ss]pecial|Poison|Luck|\+)", text[opening.end() :])
    return bool(figures or opening["count"] or opening["range"])


def _read_attack(text: str, tail: str, content: Content) -> Data:
    found = _WITH_DAMAGE.match(text) or _WITHOUT_DAMAGE.match(text)
    if found is None:
        raise Refusal(f"its attack {quoted(text)} has no name.")
    figures = found.groupdict()
    name = found["name"].lower()
    weapon: Data = {"name": name, "damage": figures.get("damage") or "0"} | _kind_of_weapon(name, content)
    if figures.get("type"):
        weapon["type"] = figures["type"]
    if found["count"]:
        weapon["attacks"] = int(found["count"])
    if found["rolled"] and found["rolled"].isdigit():
        weapon["attacks"] = int(found["rolled"])
    elif found["rolled"]:
        weapon["rolled_attacks"] = found["rolled"]
    if found["range"]:
        weapon |= {"ranged": True, "range": found["range"]}
    rider = text[found.end() :].strip(" +,:;.").removeprefix("and ")
    if rider or weapon["damage"] == "0":
        weapon["results"] = _read_rider(rider, found["name"], tail)
    return weapon


def _kind_of_weapon(name: str, content: Content) -> Data:
    """One that is named as a listed weapon is, such as a sword or a bow, is held. Any other is part of the body."""
    last_word = name.split()[-1]
    for listed in content.all(Weapon).values():
        kind = listed.id.rpartition("-")[2]
        if last_word.endswith(kind) and not listed.natural:
            return {"type": listed.type} | ({"ranged": True} if listed.ranged else {})
    return {"natural": True}


def _read_rider(rider: str, attack: str, tail: str) -> list[Data]:
    """The tail explains an attack that is only called special, and may explain a bare poison."""
    if rider.lower() in ("", "special"):
        return _explained(rf"{re.escape(attack)}\b:?", tail) or [{"note": _SEE_THE_NOTE}]
    if rider.lower() == "poison":
        return _explained(r"(?=Poison\b)", tail) or [{"nature": "poison", "note": "pick the poison"}]
    return read_results(rider)


def _explained(opening: str, tail: str) -> list[Data]:
    found = re.search(rf"(?:^|\. ){opening}([^.]+)", tail)
    return read_results(found[1].strip(" ,:")) if found else []


def read_nat19(faces: str, effect: str, tail: str) -> Data:
    """The fields that the Nat field gives every weapon."""
    lowest, highest = int(faces[:2]), int(faces[-2:])
    fields: Data = {"nat19": list(range(lowest, highest + 1))} if "-" in faces else {}
    effect = effect.strip(" .,:")
    if re.search(r"(?i)(?:\+|and) crit$", effect):
        effect = re.sub(r"(?i) ?(?:\+|and) crit$", "", effect)
        fields["crit"] = lowest
    if found := re.match(rf"(?i)(blade|blunt|missile|blast) trauma(?: \(?({DICE})\)?| \(as weapon\))?", effect):
        fields["table"] = found[1].lower()
        if found[2]:
            fields["die"] = found[2]
        effect = effect[found.end() :].strip(" +,")
        if effect.lower() == "or disarm":
            return fields | {"instead": ["disarm"]}
    return fields | _read_other_effect(effect, tail) if effect else fields


def _read_other_effect(effect: str, tail: str) -> Data:
    untitled = re.sub(r"^[A-Z][\w' -]{0,30}[:!] ", "", effect)
    if re.fullmatch(r"(?i)(?:an? |one )?(?:bonus|extra) (?:\w+ )?attack", untitled):
        return {"follow_up": "attack"}
    if re.fullmatch(r"(?i)disarm(?:ed)?", untitled):
        return {"special": "disarm"}
    if re.fullmatch(r"(?i)(?:knocked )?prone\W+str contest to stand(?: up)?\)?", untitled):
        return {"special": "dragged-down"}
    if effect.lower() == "special":
        return {"nat19_results": _explained(r"On (?:an? )?Nat [\d-]+", tail) or [{"note": _SEE_THE_NOTE}]}
    results = read_results(untitled)
    if effect.lower().startswith("poison") or (is_only_a_note(results) and "save" not in results[0]):
        results = read_results(effect)
    return {"nat19_results": results}
