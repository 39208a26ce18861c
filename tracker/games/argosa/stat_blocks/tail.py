"""Reading what follows a block's scores: its movement, its keywords and its named abilities.

A keyword counts only where it opens a sentence, since elsewhere it may belong to an ability or to a variant.
"""

import re
from collections.abc import Callable, Iterable

from tracker.games.argosa.rows.basics import DAMAGE_TYPES, MATERIALS
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.stat_blocks.harms import DICE, is_only_a_note, read_results
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import slug

_SPEED = r"(?:very )?(?:fast|far)|norm(?:al)?|slow|close"
_MODE = r"(?:move|fly|swim|climb|burrow|leap)"
_PLAIN_WEAPONS = r"non[ -]?magic(?:al)? weapons?"
_TRAITS = {
    r"off[ -]turn attacks": "off-turn-attacks",
    r"undead": "undead",
    r"demon": "demon",
    r"golem": "golem",
    r"incorporeal": "incorporeal",
    r"swarm(?: traits)?": "swarm",
    r"invisible": "unseen",
    r"tremor ?sense": "tremor-sense",
    r"echolocation": "echolocation",
    rf"50% chance of negating {_PLAIN_WEAPONS} hits": "wards-off-weapons",
    r"(?:\w+ ){0,2}when wounded: free attack against all foes in melee(?: range)?": "rampage",
}
_REGENERATION = re.compile(
    rf"(?i)(?<!gain )(?<!gains )\bRegen(?:eration)?:? \(({DICE}|\d{{1,3}}|all)(?: damage| dmg)?([^()]*)\)"
)
_NAME = r"(?P<name>[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3}?)"
_LIMITED = re.compile(rf"{_NAME}:? \((?:(?P<uses>\d{{1,2}})|[Rr]echarges? (?P<recharge>\d{{1,2}})%)\):? ?")
_RECHARGE = re.compile(r"(?i),? ?\(?recharges? (?:(?P<wounded>when wounded)|(?:in |after )?half (?:an )?hour)\)?")
_NAMED = re.compile(rf"{_NAME}(?::| (?=(?:Very |Far |Close |Melee |Luck |Up to |All |\d)))")
_SPELLS = re.compile(r"Spell[a-zA-Z -]{1,20}\((?P<casts>\d{1,2})(?P<more>(?:/\d{1,2})*)(?:, Int (?P<int>\d{1,2}))?\)")
_KIND_IN_A_NAME = {"fire|flam": "fire", "frost|ice|icy|cold": "cold", "acid": "acid", "lightning|shock": "lightning"}
_OTHER_NAMES = {"bladed-weapons": "slashing", "blunt-weapons": "bludgeoning", "holy-water": "holy"}


class Tail:
    """What the tail gives: fields of the sheet, rows of abilities, and the sentences that are left."""

    def __init__(self, text: str, monster: str, content: Content) -> None:
        self.fields: Data = {}
        self.abilities: dict[str, Data] = {}
        self.thrown: list[Data] = []
        self.crit = 0
        self.unread: list[str] = []
        self._monster = monster
        self._content = content
        for sentence in re.split(r"(?<=[.!]) ", _REGENERATION.sub(self._take_regeneration, text)):
            rest = self._after_keywords(sentence.strip(" .,;"))
            if rest and not (self._take_spells(rest) or self._take_ability(rest)):
                self.unread.append(rest if rest.endswith("!") else f"{rest}.")

    def _add(self, field: str, *ids: str) -> None:
        self.fields[field] = list(dict.fromkeys([*self.fields.get(field, []), *ids]))

    def _take_regeneration(self, found: re.Match[str]) -> str:
        stoppers = _kinds_in(found[2])
        known = [each for each in stoppers if each in (*DAMAGE_TYPES, *MATERIALS)]
        self.fields |= {"regen": found[1].lower(), "regen_stopped_by": known}
        return ". " if known == stoppers else found[0]

    def _after_keywords(self, sentence: str) -> str:
        """Take keywords from the start of the sentence for as long as there are any, and return the rest."""
        keywords: dict[str, Callable[[re.Match[str]], bool | None]] = {
            rf"({_MODE}(?:/{_MODE})?) ({_SPEED})": self._take_movement,
            rf"regen(?:eration)?:? ({DICE}|\d{{1,3}})$": lambda found: self.fields.update(regen=found[1]),
            r"immobile": lambda found: self.fields.update(move="immobile"),
            r"(boss|heavy) traits": lambda found: self.fields.update(rank=found[1].lower()),
            r"crit (1[5-9])-20": lambda found: setattr(self, "crit", int(found[1])),
            r"magic resistance:? (\d{1,3}) ?%|(\d{1,3}) ?% magic resistance": self._take_magic_resistance,
            r"foes of (\d{1,2}) HD or less must make a will check or flee[a-z ]* 2d6 rounds": self._take_fear,
            rf"hurl [\w, ]*up to very far range for ({DICE}) damage": self._take_boulder,
            r"immune to ([a-z, -]+?)(?: \(?exc(?:luding|ept)? cold iron(?:, holy water)?\)?)?$": self._take_immunities,
            r"(half|double) damage from ([a-z ]+?)(?= and (?:half|double)|$)": self._take_resistance,
        }
        keywords |= {pattern: self._trait_taker(id) for pattern, id in _TRAITS.items()}
        while True:
            for pattern, take in keywords.items():
                found = re.match(rf"(?i:{pattern})(?:$|, | and | (?=[A-Z\d]))", sentence)
                if found and not _only_begins_a_name(found, keywords) and take(found) is not False:
                    sentence = sentence[found.end() :]
                    break
            else:
                return sentence

    def _trait_taker(self, id: str) -> Callable[[re.Match[str]], None]:
        return lambda found: self._add("traits", id)

    def _take_movement(self, found: re.Match[str]) -> None:
        mode, speed = found[1].lower().replace("/", " or "), found[2].title()
        if mode == "move" and speed in ("Fast", "Slow"):
            self._add("traits", speed.lower())
        elif mode != "move" or not speed.startswith("Norm"):
            way = mode if speed.startswith("Norm") else f"{mode} {speed}".removeprefix("move ")
            self.fields["move"] = f"{self.fields['move']}, {way}" if "move" in self.fields else way

    def _take_magic_resistance(self, found: re.Match[str]) -> None:
        self.fields["magic_resistance"] = int(found[1] or found[2])

    def _take_fear(self, found: re.Match[str]) -> None:
        self.fields["fear"] = int(found[1])

    def _take_boulder(self, found: re.Match[str]) -> None:
        boulder = {"name": "boulder", "damage": found[1], "type": "bludgeoning", "ranged": True, "range": "Very Far"}
        self.thrown.append(boulder)

    def _take_immunities(self, found: re.Match[str]) -> bool:
        others, to_weapons = re.subn(rf"(?i){_PLAIN_WEAPONS}", "", found[1])
        kinds = _kinds_in(others)
        if not set(kinds) <= {*DAMAGE_TYPES, "poison"}:
            return False
        if kinds:
            self._add("immune", *kinds)
        if to_weapons:
            self._add("traits", "immune-to-plain-weapons")
        return True

    def _take_resistance(self, found: re.Match[str]) -> bool:
        kinds = _kinds_in(found[2])
        if not set(kinds) <= set(DAMAGE_TYPES):
            return False
        self._add("resists" if found[1].lower() == "half" else "susceptible", *kinds)
        return True

    def _take_spells(self, sentence: str) -> bool:
        """Take the number of castings and each spell that is known. It says whether that was the whole sentence."""
        found = _SPELLS.match(sentence)
        if found is None:
            return False
        self._add("abilities", f"spells {found['casts']}")
        if found["int"]:
            self.fields["spell_int"] = int(found["int"])
        names = re.split(r",|\(\w{1,4}\)|\(", sentence[found.end() :])
        spells = [self._spell_named(name.strip(" :")) for name in names if name.strip(" :")]
        if any(spells):
            self._add("spells", *(spell.id for spell in spells if spell))
        return all(spells) and not found["more"]

    def _spell_named(self, name: str) -> Spell | None:
        return self._content.find(Spell, name) or self._content.find(Spell, name.replace(" and ", " & "))

    def _take_ability(self, sentence: str) -> bool:
        """An ability has a number of uses or a way to recharge. One with neither stays a note."""
        recharge, words = _RECHARGE.search(sentence), _RECHARGE.sub("", sentence)
        found = _LIMITED.match(words) or (_NAMED.match(words) if recharge else None)
        if found is None or found["name"].startswith("Spell") or not words[found.end() :].strip():
            return False
        name, does, limits = found["name"], words[found.end() :].strip(), found.groupdict()
        kind = next(
            (kind for pattern, kind in _KIND_IN_A_NAME.items() if re.search(rf"\b(?:{pattern})", name.lower())), ""
        )
        results = read_results(does, kind, is_poison="poison" in name.lower())
        id = slug(f"{self._monster} {name}")
        row: Data = {"name": name, "text": f"{sentence}.", "action": True}
        row |= {"uses": limits.get("uses") or "1", "results": results}
        if not is_only_a_note(results) or "save" in does:
            row["needs_target"] = True
        if limits.get("recharge"):
            row["recharge"] = int(limits["recharge"])
        if recharge and recharge["wounded"]:
            row["triggers"] = [{"at": "becomes-wounded", "results": [{"restores": id}]}]
        self.abilities[id] = row
        self._add("abilities", id)
        return True


def _only_begins_a_name(found: re.Match[str], keywords: Iterable[str]) -> bool:
    """Whether a keyword of one word runs on into other words, as in Demon Breath or Invisible 3 times a day."""
    if not re.fullmatch(r"\w+ ", found[0]):
        return False
    rest = found.string[found.end() :]
    return not (_SPELLS.match(rest) or any(re.match(f"(?i:{pattern})", rest) for pattern in keywords))


def _kinds_in(text: str) -> list[str]:
    words = (slug(each.replace("damage", "")) for each in re.split(r",|\band\b|\bor\b", text.lower()))
    return [_OTHER_NAMES.get(word, word) for word in words if word]
