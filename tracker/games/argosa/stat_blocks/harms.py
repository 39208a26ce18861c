"""Reading what a poison, a Nat 19 or a breath does, from its words.

The words are applied only if every one of them is understood. Otherwise the GM is shown them when they come up.
"""

import re

from tracker.games.argosa.rows.basics import DAMAGE_TYPES
from tracker.model.types import Data

DICE = r"\d{1,3}d\d{1,4}(?:[+-]\d{1,3}(?![\dd]))?"
_AMOUNT = rf"(?:{DICE}|\d{{1,3}})"
_ATTRIBUTE = r"(?:str|dex|con|int|perc|will|cha)"
_SAVE = (
    rf"\bluck\)? ?(?:\(?(?P<save>{_ATTRIBUTE})(?:(?:/| or )(?P<other>{_ATTRIBUTE}))?\)?)? save"
    r"(?P<disadv> (?:at|with) disad\w*)?"
)
_TIME = rf"\b({_AMOUNT}) (round|min|hour|hr|day)(?:ute)?s?\b"
_UNITS = {"round": "rounds", "min": "minutes", "hour": "hours", "hr": "hours", "day": "days"}
CONDITIONS = {
    "prone": "prone",
    "stunned": "stunned",
    "dazed": "dazed",
    "near blind": "near-blind",
    "blind(?:ed)?": "blind",
    "grabbed": "grabbed",
    "helpless|paraly[sz](?:ed|is)": "helpless",
    "burning": "burning",
    "fatigued": "fatigued",
    "petrified": "petrified",
}
_DEEDS: dict[str, Data] = {
    r"drain 1 level(?: until the end of the next downtime(?: period)?)?": {"drains_level": True},
    r"(?:reduced to|drops? to) (?:zero|0) (?:hp|hit points)": {"fate": "zero"},
    r"die|dies|death|dead": {"fate": "dead"},
    r"loses? (?:its |their )?next turn": {"loses": "turn"},
    r"loses? (?:its |their )?next action": {"loses": "action"},
    r"madness": {"table": "madness"},
    r"rolls? for a DDM effect": {"mishap": "dark-magic"},
    r"broken ribs": {"trauma": "broken-ribs"},
}
# These say who is struck and from how far, or only join the rest.
_IDLE_WORDS = re.compile(
    r"\b(?:a|an|the|and|or|is|are|for|in|of|to|up|all|within|targets?|victims?|suffers?|causes?|takes?|knocked|random"
    r"|poison|melee|close|very|far|range|sized|area|one|two|three|four|adjacent|no save|resists|negates)\b",
    re.IGNORECASE,
)


class _Words:
    """A text from which each part is taken as it is understood."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.left, re.IGNORECASE)
        if found:
            self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}"
        return found

    @property
    def are_all_understood(self) -> bool:
        return not re.search(r"\w", _IDLE_WORDS.sub("", self.left))


def read_results(text: str, damage_type: str = "", is_poison: bool = False) -> list[Data]:
    """The consequences that the words stand for. `damage_type` is for damage that names none."""
    words = _Words(text)
    poison: Data = {"nature": "poison"} if is_poison or re.match(r"(?i)poison\b", text) else {}
    save = _take_save(words)
    harms = _take_harms(words, damage_type)
    # A save that negates only one of several harms needs a GM to say which.
    is_partial = len(harms) > 1 and re.search(r"(?i)(?:negates|resists|halves) the", text)
    if not harms or not words.are_all_understood or is_partial:
        return [poison | _as_a_note(text, save)]
    if not save:
        return [poison | harm for harm in harms]
    # A pass halves the damage and the loss together, so one consequence holds them and the save.
    halved = [harm for harm in harms if "damage" in harm or "loss" in harm] or harms[:1]
    first = poison | save | {key: value for harm in halved for key, value in harm.items()}
    return [first, *({"if_save": "failed"} | harm for harm in harms if harm not in halved)]


def is_only_a_note(results: list[Data]) -> bool:
    return all("note" in result for result in results)


def _as_a_note(text: str, save: Data) -> Data:
    """Words that open with a save to avoid them all are shown only when that save fails."""
    opening = re.match(rf"(?i)(?:poison\W*)?{_SAVE} or ", text)
    if opening and not re.search(r"(?i)\bhal[fv]|\bif\b", text):
        harm = text[opening.end() :]
        return save | {"note": harm if "(" in harm else harm.removesuffix(")")}
    return {"note": re.sub(r"(?i)^poison: ", "", text)}


def _take_save(words: _Words) -> Data:
    found = words.take(_SAVE)
    if found is None:
        return {}
    save: Data = {"save": (found["save"] or "plain").lower()}
    if found["other"]:
        save["other_save"] = found["other"].lower()
    if found["disadv"]:
        save["save_disadv"] = True
    if words.take(r"\bhalf\b|\bhalves(?: the \w+(?: loss)?)?"):
        save["half"] = True
    words.take(r"(?:negates|resists)(?: the)? (?:paralysis|stun)")
    return save


def _take_harms(words: _Words, damage_type: str) -> list[Data]:
    harms: list[Data] = [deed for pattern, deed in _DEEDS.items() if words.take(rf"\b(?:{pattern})\b")]
    if found := words.take(rf"\bloses? ({_AMOUNT})(?: points? of)? luck\b"):
        harms.append({"luck": found[1]})
    if found := words.take(rf"(?:\bloses? |\bdrains? )?\b({_AMOUNT}) ({_ATTRIBUTE})\b(?: loss)?"):
        harms.append({"loss": {"of": [found[2].lower()], "dice": found[1]}})
    if found := words.take(rf"\b(blade|blunt|missile|blast) trauma \(?({DICE})"):
        harms.append({"table": found[1].lower(), "table_dice": found[2]})
    conditions = _take_conditions(words)
    kinds = "|".join(DAMAGE_TYPES)
    if found := words.take(rf"\b({DICE}|\d{{1,3}}(?= \w* ?(?:damage|dmg)))(?: ({kinds}))?(?: damage| dmg)?"):
        kind = (found[2] or damage_type).lower()
        harms.insert(0, {"damage": found[1]} | ({"type": kind} if kind else {}))
    return harms + conditions


def _take_conditions(words: _Words) -> list[Data]:
    effects = []
    for pattern, id in CONDITIONS.items():
        while words.take(rf"\b(?:{pattern})\b"):
            effects.append(id)
    conditions: list[Data] = [{"effect": id} for id in dict.fromkeys(effects)]
    if len(conditions) == 1 and (time := words.take(_TIME)):
        conditions[0][_UNITS[time[2].lower()]] = time[1]
    return conditions
