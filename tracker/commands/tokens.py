"""A line cut into bare words and `key=value` pairs."""

import re
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.text import inert, quoted, slug

_CLOSING = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "”“"}
_KEY = re.compile(r"""([^\s="'“‘„,][^\s=,]*)\s*=""")
_WORD = re.compile(r",|[^\s,]+")
# A list goes on past the space after its comma, unless another pair begins there.
_VALUE = re.compile(r"(?:\S*,\s+(?![^\s=,]+\s*=))*\S*")
# Space may follow `=`, unless another pair or a comment begins there: that leaves the value empty.
_GAP = re.compile(r"""\s+(?=\S)(?![^\s="'“‘„]+\s*=|#(?:\s|$))""")
_COMMENT = re.compile(r"(?<=\s)#(?:\s|$)")
_QUOTE_IN_A_LIST = re.compile(r""",\s*(?=["'“‘„])""")


class Word(NamedTuple):
    text: str
    spaced: bool = True  # whether space came before it
    literal: bool = False  # it was in quotes
    after_pair: bool = False  # it comes straight after a `key=value`

    @property
    def is_comma(self) -> bool:
        return self.text == "," and not self.literal


class Pair(NamedTuple):
    key: str
    value: str


def tokens(line: str) -> tuple[list[Word], list[Pair]]:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"The line is past the limit of {limits.LINE_LENGTH:,} characters.")
    line = inert(line)
    words, pairs, at, after_pair = [], [], 0, False
    while at < len(line) and not _COMMENT.match(line, at):
        spaced = at > 0 and line[at - 1].isspace()
        if line[at].isspace():
            at += 1
            continue
        key = _KEY.match(line, at)
        if key:
            value, at = _value(line, key.end())
            pairs.append(Pair(slug(key[1]), value))
        elif line[at] in _CLOSING:
            text, at = _in_quotes(line, at)
            words.append(Word(text, spaced, True, after_pair))
        elif word := _WORD.match(line, at):
            words.append(Word(word[0], spaced, False, after_pair))
            at = word.end()
        after_pair = bool(key)
    return words, pairs


def _value(line: str, at: int) -> tuple[str, int]:
    """Plain, in quotes, or a list of both."""
    value = ""
    while True:
        if gap := _GAP.match(line, at):
            at = gap.end()
        if line[at : at + 1] in _CLOSING:
            text, at = _in_quotes(line, at)
            if line[at : at + 1] != ",":
                return value + text, at
            value, at = f"{value}{text},", at + 1
            continue
        found = _VALUE.match(line, at)
        assert found is not None
        opening = _QUOTE_IN_A_LIST.search(found[0])
        if opening is None:
            return value + found[0], found.end()
        value, at = value + found[0][: opening.start() + 1], at + opening.end()


def _in_quotes(line: str, at: int) -> tuple[str, int]:
    """A quote closes only at the end of a word, so an apostrophe inside one is safe."""
    closing = re.compile(rf"[{_CLOSING[line[at]]}](?=[\s,]|$)").search(line, at + 1)
    if closing is None:
        raise Refusal(f"The quote that opens {quoted(line[at:])} is never closed.")
    return line[at + 1 : closing.start()], closing.end()


def joined(words: list[Word]) -> str:
    return "".join(f" {word.text}" if word.spaced else word.text for word in words).strip()
