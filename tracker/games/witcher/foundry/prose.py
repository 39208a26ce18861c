"""What Foundry keeps as free text, in English or Russian: HTML, lengths of time and ranges."""

import re
from fractions import Fraction
from html.parser import HTMLParser
from typing import NamedTuple

from tracker import limits
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.sheet.fighter import SECONDS_IN_A_ROUND
from tracker.model.durations import DAY, HOUR, MINUTE
from tracker.model.types import Data
from tracker.text import cut_short, inert, with_plain_minus

_LONGEST_HTML = 20 * limits.TEXT_LENGTH
_LONGEST_PHRASE = 200
_BLOCK_TAGS = {"p", "div", "br", "hr", "li", "section", "blockquote", *(f"h{n}" for n in range(1, 7))}
_HIDDEN_TAGS = ("script", "style")
# A link is `@UUID[address]{label}`, and a roll is `[[/r 1d6 # remark]]{label}`. Either may lack its label.
_LINK = re.compile(r"@\w{1,30}\[(?P<shown>[^\[\]]{0,300})\](?:\{(?P<label>[^{}]{0,300})\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?(?P<shown>[^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{(?P<label>[^{}]{0,300})\})?")


class _TextGatherer(HTMLParser):
    """A paragraph ends with a line break, and a table's cell with a tab."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_hidden = False
        self._is_in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._mark(tag, opens=True)

    def handle_endtag(self, tag: str) -> None:
        self._mark(tag, opens=False)

    def _mark(self, tag: str, opens: bool) -> None:
        self._is_hidden = opens and tag in _HIDDEN_TAGS
        if tag in ("td", "th", "tr", "table"):
            self._is_in_cell = opens and tag in ("td", "th")
            self.pieces.append("\t" if tag in ("td", "th") else "\n")
        elif tag in _BLOCK_TAGS:
            self.pieces.append(" " if self._is_in_cell else "\n")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.pieces.append(data.replace("\t", " "))


def plain_text(html: Node) -> str:
    """The text with a line for each paragraph or row of a table, and no longer than a row may hold."""
    if not isinstance(html.value, str):
        return html.text
    gatherer = _TextGatherer()
    # Older Pythons fail on a marked section that they do not know.
    gatherer.feed(html.value[:_LONGEST_HTML].replace("<![", "&lt;!["))
    gatherer.close()
    text = _ROLL.sub(_roll_text, _LINK.sub(_link_text, "".join(gatherer.pieces)))
    lines = [_tidy_line(line) for line in text.splitlines()]
    return cut_short("\n".join(line for line in lines if line), limits.TEXT_LENGTH)


def _tidy_line(line: str) -> str:
    cells = [" ".join(inert(cell).split()) for cell in line.split("\t")]
    return " | ".join(cell for cell in cells if cell)


def _link_text(link: re.Match[str]) -> str:
    """An address with dots in it is an id, which tells a reader nothing. Any other is a name."""
    return link["label"] or ("" if "." in link["shown"] else link["shown"])


def _roll_text(roll: re.Match[str]) -> str:
    formula, label = roll["shown"].strip(), roll["label"]
    if not label:
        return formula
    return label if formula in label else f"{label} ({formula})"


def plain_dice(text: str) -> str:
    """The text as our dice, such as `3d6` for `3к6`. It is empty if the whole of it is not dice or a number."""
    try:
        return dice(text).text if text else ""
    except Refusal:
        return ""


def _phrase(text: str) -> str:
    return with_plain_minus(text[:_LONGEST_PHRASE]).lower().replace("ё", "е").replace("½", "1/2").strip(" .")


# Lengths of time


class Duration(NamedTuple):
    """With no field filled in, it is over at once."""

    # This is `rounds`, `minutes`, `hours` or `days`, and the length is a formula, which may name `{cost}`.
    unit: str = ""
    length: str = ""
    # This is the formula of the Stamina that it costs in each round.
    upkeep: str = ""
    # It lasts until something that no clock tells.
    open_ended: bool = False

    @property
    def lasts(self) -> bool:
        return bool(self.unit or self.upkeep or self.open_ended)

    @property
    def goes_by_rounds(self) -> bool:
        return self.unit == "rounds" or bool(self.upkeep)

    @property
    def rounds(self) -> int | None:
        """Its length in rounds, if that is a plain number."""
        if not self.length.isdecimal():
            return None
        return int(self.length) * _SECONDS_IN[self.unit] // _SECONDS_IN["rounds"]

    @property
    def clock(self) -> Data:
        """The field that gives this time to a consequence, or to a lasting spell."""
        return {self.unit: self.length} if self.unit else {}

    def as_lasting(self, is_area: bool) -> Data:
        """A spell's field `lasting`. A spell with neither a time nor an upkeep has no such field."""
        if not (self.unit or self.upkeep):
            return {}
        terms = {"upkeep": self.upkeep, "area": is_area, "outlasts_caster": not self.upkeep}
        return {"lasting": self.clock | {key: value for key, value in terms.items() if value}}


# Each pattern gives our unit, and how many of it there are in one.
_UNITS = {
    r"rounds?|rnds?|turns?|раунд\w*|ход\w*": ("rounds", 1),
    r"min(ute)?s?|мин\w*": ("minutes", 1),
    r"hours?|hrs?|h|час\w*|ч": ("hours", 1),
    r"days?|день|дн\w+|сут\w+": ("days", 1),
    r"weeks?|недел\w+": ("days", 7),
    r"months?|месяц\w*": ("days", 30),
    r"years?|год\w*|лет": ("days", 365),
}
_SMALLER_UNITS = {"days": ("hours", DAY // HOUR), "hours": ("minutes", HOUR // MINUTE)}
_SECONDS_IN = {"rounds": SECONDS_IN_A_ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}
_AT_ONCE = re.compile(r"$|-+$|(immediate|instant\w*|none|n/a|нет)$|мгновен|моментал|немедлен")
_OPEN_ENDED = re.compile(
    r"until|till|permanent|indefinite|one use|.*\bends$|пока|до |постоян|перманент|навсегда|бессроч"
)
_ACTIVE = re.compile(r"(?:active|актив\w*)\W*(?P<cost>[^)]*)")
_FIXED_UPKEEP = re.compile(r"(?P<points>\d{1,3}) ?(?:sta|stamina|вын\w*)?(?: ?(?:/|per |в |за )(?:round|раунд))?")
_UPKEEP_BY_COST = re.compile(r"(?P<half>1/2|half|полов\w*)?.*(?:initial|\bст\b|стоим|изнач)")
_TIME = re.compile(
    r"(?P<amount>\d{1,2}/[1-9]|\d*[dкд]\d+(?: ?[+-] ?\d+)?|\d{1,6}(?:[.,]\d)?)? ?(?P<unit>[^\W\d]*)(?P<rest>.*)"
)
_FOR_EACH_STA = re.compile(r" ?(?:/|per|за) ?(?:1 )?(?:sta|вын)")
_OR_SOONER = re.compile(r"$|\W* (?:or|или) ")


def read_duration(text: str) -> Duration | None:
    """Read `1d10 Rounds`, `1/2 Hour`, `Active (2 STA)` and the like. None means that the words are not understood."""
    phrase = _phrase(text).replace("полчаса", "1/2 часа")
    if _AT_ONCE.match(phrase):
        return Duration()
    if active := _ACTIVE.match(phrase):
        return _read_upkeep(active["cost"].strip())
    if _OPEN_ENDED.match(phrase):
        return Duration(open_ended=True)
    return _read_time(phrase)


def _read_upkeep(cost: str) -> Duration | None:
    if fixed := _FIXED_UPKEEP.fullmatch(cost):
        return Duration(upkeep=str(int(fixed["points"])))
    if by_cost := _UPKEEP_BY_COST.match(cost):
        return Duration(upkeep="{cost/2}" if by_cost["half"] else "{cost}")
    return None


def _read_time(phrase: str) -> Duration | None:
    found = _TIME.fullmatch(phrase)
    if found is None:
        return None
    unit, times = next((ours for pattern, ours in _UNITS.items() if re.fullmatch(pattern, found["unit"])), ("", 0))
    amount = (found["amount"] or "1").replace(",", ".")
    if unit and _FOR_EACH_STA.match(found["rest"]) and amount.isdecimal():
        return Duration(unit, "{cost}" if int(amount) * times == 1 else f"{{{int(amount) * times}*cost}}")
    if not unit or not _OR_SOONER.match(found["rest"]):
        return None
    if re.search("[dкд]", amount):
        length = plain_dice(amount if times == 1 else f"({amount})*{times}")
        return Duration(unit, length) if length else None
    return fixed_duration(Fraction(amount) * times, unit)


def fixed_duration(length: Fraction, unit: str) -> Duration | None:
    """Half an hour is 30 minutes. None means that no clock can hold this length."""
    while length.denominator != 1 and unit in _SMALLER_UNITS:
        unit, parts = _SMALLER_UNITS[unit]
        length *= parts
    too_long = length > limits.NUMBER or length * _SECONDS_IN[unit] > limits.DAYS * DAY
    if length.denominator != 1 or length < 0 or too_long:
        return None
    return Duration(unit, str(length)) if length else Duration()


# Ranges


class Range(NamedTuple):
    # This is worded as our own rows word it, such as `12 m` or `2 m cone`. Words that we do not know are kept.
    text: str = ""
    # It is 0 unless the range begins with a number of meters.
    meters: int = 0
    on_self: bool = False
    is_area: bool = False


# These rewrite a range, in this order.
_RANGE_WORDING = {
    r"^(n/a|none|нет|-+)$": "",
    r"(\d) ?(m|meters?|metres?|м|метр\w*)\b\.?": r"\1 m",
    r"на себя|^себя": "self",
    r"касание|прикосновение": "touch",
    r"радиус\w*": "radius",
    r"конус\w*": "cone",
    r"\bили\b": "or",
    r"^(radius|cone) (\d+ m)$": r"\2 \1",
    r"^self ?/ ?": "self or ",
    r"/ ?sta\b": " for each STA",
}


def read_range(text: str) -> Range:
    worded = _phrase(text)
    for pattern, ours in _RANGE_WORDING.items():
        worded = re.sub(pattern, ours, worded)
    meters = re.match(r"(\d{1,5}) m\b", worded)
    return Range(
        worded,
        meters=int(meters[1]) if meters else 0,
        on_self=worded.startswith("self"),
        is_area="radius" in worded or "cone" in worded,
    )
