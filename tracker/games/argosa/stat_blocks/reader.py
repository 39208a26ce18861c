"""From a text with stat blocks in it to the sheets of their monsters."""

import re
from collections.abc import Iterator

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import ATTRIBUTES, Ability
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.phrases import join_present
from tracker.games.argosa.rows.result_wording import results_text
from tracker.games.argosa.rows.wording import weapon_text
from tracker.games.argosa.stat_blocks.attacks import read_nat19, read_weapons
from tracker.games.argosa.stat_blocks.finding import REACTION, SCORE_LETTERS, SCORES, Block, find_blocks, holds_blocks
from tracker.games.argosa.stat_blocks.harms import DICE
from tracker.games.argosa.stat_blocks.tail import Tail
from tracker.model.plain import from_plain
from tracker.model.types import Data
from tracker.rules.common.typed_gear import from_table
from tracker.rules.content import Content
from tracker.rules.fields import field_text
from tracker.rules.game import BlockReader, ReadBlock
from tracker.text import clean_name, listed, quoted, spaced

_LONGEST_BLOCK = 5000
_SIZES = ("Lesser ", "", "Greater ")
_FIGURE = r"\d+(?:d\d+)?(?:\+\d+)?"
_THREE_SIZES = re.compile(rf"(?<!Spells \()(?<![\d/])({_FIGURE})/({_FIGURE})/({_FIGURE})")
_NUMBER = re.compile(r"# ?(\d[\dd+-]*(?: or [\dd+]+)?(?: ?\([^()]*\))?)")
_AC = re.compile(r"(?i)\bAC:? ?(\d+)")
# An adventure may give a monster's hit points after its Hit Dice.
_HIT_DICE = re.compile(
    rf"(?i)\bHD:? ?(?:(?P<only_hp>{DICE}|\d+) ?hp\b|(?P<hd><1|\d+(?: ?[+-] ?\d+)?)\b(?![./]\d)"
    r"(?:,? ?\(?(?:(?P<hp>\d+) ?hp\b|hp:? ?(?P<hp_after>\d+))\)?)?)"
)
_NAT = re.compile(r"(?i)\bNat(?:ural)? ?(1[5-9]-20|1[5-8]-19|19)\b")
_SMALL_WORDS = ("of", "the", "o'", "and", "in")
_SHOWN_FIELDS = (
    "rank",
    "move",
    "magic_resistance",
    "fear",
    "regen",
    "regen_stopped_by",
    "immune",
    "resists",
    "susceptible",
    "spell_int",
)


def read_blocks(text: str, content: Content) -> Iterator[ReadBlock]:
    for block in find_blocks(text):
        name, rank = _name_and_rank(block.name)
        try:
            yield from [_read(each, rank, content) for each in _each_size(block._replace(name=name))]
        except Refusal as refusal:
            yield ReadBlock(block.line, name or "a stat block", problem=str(refusal))


def _name_and_rank(written: str) -> tuple[str, str]:
    """A name in capitals is given ordinary letters. Any other is kept as it is."""
    rank = re.search(r"(?i) ?\((boss|heavy)(?: monster)?\)$", written)
    name = written[: rank.start()] if rank else written
    if name.replace("o'", "").isupper():
        words = [
            word if place and word in _SMALL_WORDS else word.title() for place, word in enumerate(name.lower().split())
        ]
        name = re.sub(r"'S\b", "'s", " ".join(words))
    return name, rank[1].lower() if rank else ""


def _each_size(block: Block) -> list[Block]:
    """A block with three values for its Hit Dice is three monsters."""
    if not block.name:
        raise Refusal("it has no name before its first field.")
    if len(block.text) > _LONGEST_BLOCK:
        raise Refusal(f"it is past the limit of {_LONGEST_BLOCK:,} characters. End it with Reac or an empty line.")
    if not re.search(r"HD:? ?\d+/\d+/\d+", block.text):
        return [block]
    return [
        Block(block.line, size + block.name, _THREE_SIZES.sub(rf"\{place}", block.text))
        for place, size in enumerate(_SIZES, 1)
    ]


def _read(block: Block, rank: str, content: Content) -> ReadBlock:
    scores = SCORES.search(block.text)
    head, rest = (block.text[: scores.start()], block.text[scores.end() :]) if scores else (block.text, "")
    nat = _NAT.search(head)
    figures = head[: nat.start()] if nat else head
    ac, hit_dice = _AC.search(figures), _HIT_DICE.search(figures)
    attacks = figures[hit_dice.end() :].strip(" ,;.") if hit_dice else ""
    if not hit_dice and (written := re.search(r"\bHD:? ?([\d½]\S*)", figures)):
        raise Refusal(f"its HD is {quoted(written[1])}. Write it as 3, 4+2 or 1d4 hp.")
    found = {"AC": ac, "HD": hit_dice, "attack": attacks or not hit_dice, _missing_scores(block.text): scores}
    if not (ac and hit_dice and attacks and scores):
        raise Refusal(f"it has no {listed([field for field, is_there in found.items() if not is_there], 'and no')}.")

    *before_reaction, reaction = REACTION.split(rest) if REACTION.search(rest) else (rest, "")
    tail_text = "Reac".join(before_reaction).strip(" .,;")
    tail = Tail(tail_text, block.name, content)
    nat19 = read_nat19(nat[1], head[nat.end() :], tail_text) if nat else {}
    if tail.crit:
        nat19["crit"] = tail.crit
    weapons = read_weapons(attacks, nat19, tail_text, content) + [each | nat19 for each in tail.thrown]

    sheet: Data = {"name": clean_name(block.name), "side": "foe", "ac": int(ac[1])}
    sheet |= _hit_dice_fields(hit_dice) | _score_fields(scores) | tail.fields | {"weapons": weapons}
    number = _NUMBER.match(block.text)
    about_ac = re.sub(r"^\(([^()]*)\)$", r"\1", figures[ac.end() : hit_dice.start()].strip(" ,;"))
    notes = [
        " ".join(tail.unread),
        f"AC: {about_ac}." if about_ac else "",
        f"Reac {reaction.strip()}" if reaction else "",
    ]
    optional = {"rank": rank, "appearing": number[1] if number else "", "notes": join_present(*notes, by="\n")}
    sheet |= {field: value for field, value in optional.items() if value}
    remarks = [*_understood(sheet, tail), *([] if nat else ["It has no Nat 19 field, so that roll is a plain hit."])]
    return ReadBlock(block.line, block.name, sheet, {Ability.KIND: tail.abilities}, tuple(remarks))


def _missing_scores(text: str) -> str:
    """The scores that the row lacks, or the whole row if there is hardly any of it."""
    missing = [letter for letter in SCORE_LETTERS if not re.search(rf"\b{letter} ?(?:\d+\b|-(?!\w))", text)]
    if 0 < len(missing) <= len(SCORE_LETTERS) // 2:
        return f"{listed(missing)} among its scores"
    return f"row of scores ({' '.join(SCORE_LETTERS)}, in that order)"


def _hit_dice_fields(found: re.Match[str]) -> Data:
    if found["only_hp"]:
        rolled = dice(found["only_hp"])
        return {"hd": "0", "hp": (rolled.lowest + rolled.highest) // 2}
    hp = found["hp"] or found["hp_after"]
    return {"hd": found["hd"].replace(" ", "")} | ({"hp": int(hp)} if hp else {})


def _score_fields(found: re.Match[str]) -> Data:
    if any("/" in score for score in found.groups()):
        raise Refusal("a score has three values, but its HD has one.")
    values = ["none" if score.startswith("-") else int(score) for score in found.groups()]
    return dict(zip((*ATTRIBUTES, "luck"), values, strict=True))


def _understood(sheet: Data, tail: Tail) -> Iterator[str]:
    """What was read, in the words of the rules that will apply it."""
    scores = ", ".join(f"{id.title()} {sheet[id]}" for id in (*ATTRIBUTES, "luck"))
    yield f"AC {sheet['ac']} · HD {sheet['hd']} · {scores}"
    for fields in sheet["weapons"]:
        weapon = from_table(Weapon, fields)
        yield f"{weapon.title}: {weapon_text(weapon)}" + (f" · crits on {weapon.crit}-20" if weapon.crit < 20 else "")
    if len(sheet["weapons"]) > 1:
        yield f"in one action: {_attacks_of_an_action(sheet['weapons'])}"
    for id, fields in tail.abilities.items():
        row = from_plain(Ability, fields | {"id": id})
        returns = "returns when Wounded" if row.triggers else ""
        limit = join_present(f"{row.uses} a fight", f"recharge {row.recharge}%" if row.recharge else returns, by=", ")
        yield f"{row.title} ({limit}): {results_text(row.results)}"
    nature = [f"{spaced(id.replace('_', '-'))} {field_text(sheet[id])}" for id in _SHOWN_FIELDS if sheet.get(id)]
    nature += map(spaced, sheet.get("traits", ()))
    nature += [each for each in sheet.get("abilities", ()) if each not in tail.abilities]
    nature += map(spaced, sheet.get("spells", ()))
    if nature:
        yield " · ".join(nature)
    if "notes" in sheet:
        yield f"kept as a note: {' '.join(sheet['notes'].splitlines())}"


def _attacks_of_an_action(weapons: list[Data]) -> str:
    together = " and ".join(each["name"] for each in weapons if each.get("together"))
    alone = [each["name"] for each in weapons if not each.get("together")]
    return join_present(together, *alone, by=", or ")


STAT_BLOCKS = BlockReader(holds_blocks, read_blocks)
