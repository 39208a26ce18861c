"""Finding where each stat block begins and ends, among an adventure's other text."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.games.argosa.stat_blocks.markup import on_one_line, without_markup

MOST_BLOCKS = 500
LONGEST_TEXT = 2_000_000
_LONGEST_NAME = 200

SCORE_LETTERS = ("S", "D", "C", "I", "P", "W", "Ch", "L")
_SCORE = r"\s{0,3}(\d{1,4}(?:/\d{1,2}/\d{1,2})?|-{1,2})"
SCORES = re.compile(r"\b" + r"[\s,]{0,4}".join(letter + _SCORE for letter in SCORE_LETTERS))
_ASIDE = r"(?:\s{0,3}\([^()]{0,100}\))?[\s,;]{1,4}"
_AC, _HD = r"AC\b:?\s{0,3}", r"HD:?\s{0,3}[\d<]"
# Any two of the first fields show a block, so that one which lacks the third is still found.
_OPENING = re.compile(
    rf"#\s?\d[\dd+-]{{0,8}}(?:\s{{1,3}}or\s{{1,3}}[\dd+]{{1,8}})?{_ASIDE}(?={_AC}|AC\d|{_HD})"
    rf"|\bAC:?\s{{0,3}}\d{{1,3}}{_ASIDE}(?={_HD})"
    rf"|(?-i:(?<=[A-Z]{{3}})|(?<=[A-Z]\)))\s{{1,3}}(?=#\d|(?-i:AC\s\d{{1,2}}\s[A-Z(]|HD\s\d\S{{0,6}}\s[A-Z]))",
    re.IGNORECASE,
)
REACTION = re.compile(r"\b(?:Reac\b|REAC\b|Reaction(?=:?\s\d)):?")
_RANK = r"(?:\s?\((?i:(?:boss|heavy)(?: monster)?)\))?"
_WORDS_IN_CAPITALS = re.compile(rf"(?:(?<!\S)(?:[^\W\d_a-z]|[-',&/()]|o')+\s?)+{_RANK}$")
_PARAGRAPH_END = re.compile(r"\n\n|\f|\Z")
_REACTION_END = re.compile(r"(?<=\.)\n|(?<![\dc])\n\n(?!\d{1,2}(?:-\d\d?)? [A-Z])|\n\n\n|\f|\Z")


class Block(NamedTuple):
    line: int
    name: str  # It is empty if none was found.
    text: str  # This is all that follows the name, on one line.


def holds_blocks(text: str) -> bool:
    plain = without_markup(text[: limits.FILE_BYTES])
    return bool(SCORES.search(plain) or (_OPENING.search(plain) and re.search(r"\b(?:AC|HD):?\s*\d", plain)))


def find_blocks(marked_up: str) -> Iterator[Block]:
    if len(marked_up) > LONGEST_TEXT:
        raise Refusal(f"it is past the limit of {LONGEST_TEXT:,} characters of stat blocks.")
    text = without_markup(marked_up)
    openings = list(islice(_openings(text), MOST_BLOCKS + 1))
    if len(openings) > MOST_BLOCKS:
        raise Refusal(f"it is past the limit of {MOST_BLOCKS} stat blocks at a time.")
    starts = [_name_start(text, opening) for opening in openings]
    for start, opening, limit in zip(starts, openings, [*starts[1:], len(text)], strict=False):
        body = text[opening:limit]
        line = text.count("\n", 0, start) + 1
        yield Block(line, on_one_line(text[start:opening]).strip(" :,-"), on_one_line(body[: _end_of(body)]))


def _openings(text: str) -> Iterator[int]:
    """Where each block's first field is. A row of scores that follows no opening is a broken block too."""
    marks = [(found.start(), found.end(), True) for found in islice(_OPENING.finditer(text), 4 * MOST_BLOCKS)]
    marks += [(found.start(), found.end(), False) for found in islice(SCORES.finditer(text), 2 * MOST_BLOCKS)]
    last_end, awaits_scores = -1, False
    for start, end, is_opening in sorted(marks):
        if is_opening and start > last_end:
            yield start
        elif not is_opening and not awaits_scores:
            yield _first_field_before(text, start, max(last_end, 0))
        last_end, awaits_scores = end, is_opening


def _first_field_before(text: str, scores: int, earliest: int) -> int:
    paragraph = max(text.rfind("\n\n", earliest, scores), earliest)
    capitals = re.compile(r"(?m)^(?:[A-Z][A-Z'-]+ )+").search(text, paragraph, scores)
    return capitals.end() if capitals else scores


def _name_start(text: str, opening: int) -> int:
    """A name is the words in capitals before the first field, or else its line. It may be on an earlier line."""
    window = max(opening - _LONGEST_NAME, 0)
    before = text[window:opening].rstrip(" :,-\n\f")
    line_start = before.rfind("\n") + 1
    capitals = _WORDS_IN_CAPITALS.search(before.replace("\n\n", "\f\f"))
    is_in_capitals = capitals and re.search(r"[^\W\d]{2}", re.sub(rf"{_RANK}$", "", capitals[0]))
    if not (capitals and is_in_capitals):
        sentences = list(re.finditer(r"[.!?](?: |$)", before[line_start:]))
        return window + line_start + (sentences[-1].end() if sentences else 0)
    if capitals.start() < line_start and not _was_wrapped(text, window + line_start):
        return window + line_start
    return window + capitals.start()


def _was_wrapped(text: str, line_start: int) -> bool:
    """Whether the line's first word had no room on the line before. If it had, that line is a title."""
    previous = text[: line_start - 1].rpartition("\n")[2]
    following = text[line_start : line_start + 1000].split("\n")[:5]
    first_word = following[0].partition(" ")[0]
    if first_word.startswith("(") or re.search(r"[A-Z]-$", previous):
        return True
    return len(f"{previous} {first_word}") > max(map(len, following))


def _end_of(body: str) -> int:
    """A block ends with its reaction. If it has none, it ends with the paragraph that holds its scores."""
    scores = SCORES.search(body)
    after_scores = scores.end() if scores else 0
    reaction = REACTION.search(body, after_scores)
    end = _REACTION_END.search(body, reaction.end()) if reaction else _PARAGRAPH_END.search(body, after_scores)
    return end.start() if end else len(body)
