"""A spreadsheet's spell, sign, invocation, ritual or hex."""

import re
from textwrap import shorten

from tracker.games.witcher.foundry.prose import read_range
from tracker.games.witcher.rows.consequences import PLAIN_EFFECTS
from tracker.games.witcher.spreadsheet.cells import (
    account_for,
    results_in,
    take_chances,
    take_damage,
    take_duration,
)
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow

_CHOSEN_COST = re.compile(r"var\w*\.?|any|\d+ ?[-–] ?\d+", re.IGNORECASE)
_STA = re.compile(r"\s*(sta|stamina)$", re.IGNORECASE)
_PER_STA = re.compile(r"\s*(/|per|for each)\s*(sta|stamina)\b", re.IGNORECASE)
_TIMES_WILL = re.compile(r"will\s*[x×*]\s*(\d)", re.IGNORECASE)
_FIXED_DC = re.compile(r"dc\W*(\d{1,2})", re.IGNORECASE)
_LONGEST_TEXT = 200


def read_spell(row: ImportedRow, content: Content) -> ImportedRow:
    cells = row.data
    _tidy_cost(cells)
    _tidy_defense(cells)
    if _PER_STA.search(cells.get("damage", "")):
        cells |= {"damage": _PER_STA.sub("", cells["damage"]), "damage_per_sta": True}
    take_damage(cells)
    if "element" in cells:
        cells["element"] = re.sub(r"\s+elements?$", "", cells["element"], flags=re.IGNORECASE)
    duration, left = take_duration(cells)
    reach = read_range(cells.get("range", ""))
    cells |= duration.as_lasting(reach.is_area)
    if reach.on_self and not (cells.get("damage") or cells.get("defenses")):
        cells.setdefault("on_self", True)
    results, words_left = results_in(cells.pop("effect", ""), content)
    results += take_chances(cells) + ([{"heal": cells.pop("heal")}] if "heal" in cells else [])
    # An effect ends with the casting, unless no magic is needed to keep it going.
    cells["results"] = [
        each | {"kept": "lasting" in cells and "effect" in each and each["effect"] not in PLAIN_EFFECTS}
        for each in results
    ]
    for rule in words_left:
        cells.setdefault("rule", rule)
        cells.setdefault("text", shorten(rule, _LONGEST_TEXT, placeholder="…"))
    if level := cells.pop("level", ""):
        cells["text"] = f"{cells.get('text', '')} Level: {level}.".strip()
    if left:
        cells.setdefault("left", " ".join(left))
    return row._replace(remarks=account_for("spells", cells["name"], [*words_left, *left]))


def _tidy_cost(cells: Data) -> None:
    """With no cost, the caster chooses it."""
    cost = _STA.sub("", cells.pop("sta", ""))
    if cost and not _CHOSEN_COST.fullmatch(cost):
        cells["sta"] = cost


def _tidy_defense(cells: Data) -> None:
    written = cells.pop("defenses", "Resist Magic" if cells.get("hex") is True else "None").removesuffix(".")
    if times := _TIMES_WILL.fullmatch(written):
        cells["must_beat"] = f"{{{times[1]}*will}}"
    elif dc := _FIXED_DC.fullmatch(written):
        cells["must_beat"] = dc[1]
    elif written.lower() not in ("none", "no"):
        cells["defenses"] = written
