"""A line cut into bare words and `key=value` pairs."""

import re
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.text import quoted, slug

_CLOSING = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "”“"}
_KEY = re.compile(r"""([^\s="'“‘„,][^\s=,]*)\s*=""")
_WORD = re.compile(r",|[^\s,]+")
# A list goes on past the space after its comma, unless another pair begins there.
_VALUE = re.compile(r"(?:\S*,\s+(?![^\s=,]+\s*=))*\S*")
_NUMBER_AFTER_SPACE = re.compile(r"\s+(?=[-+]?\d\S*(?:\s|$))(?![^\s=]+=)")


class Word(NamedTuple):
    text: str
    spaced: bool = True  # whether space came before it
    literal: bool = False  # it was in quotes

    @property
    def is_comma(self) -> bool:
        return self.text == "," and not self.literal


class Pair(NamedTuple):
    key: str
    value: str


def tokens(line: str) -> tuple[list[Word], list[Pair]]:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"The line is past the limit of {limits.LINE_LENGTH:,} characters.")
    words, pairs, at = [], [], 0
    while at < len(line):
        spaced = at > 0 and line[at - 1].isspace()
        if line[at].isspace():
            at += 1
        elif line[at] in _CLOSING:
            text, at = _in_quotes(line, at)
            words.append(Word(text, spaced, literal=True))
        elif key := _KEY.match(line, at):
            value, at = _value(line, key.end())
            pairs.append(Pair(slug(key[1]), value))
        elif word := _WORD.match(line, at):
            words.append(Word(word[0], spaced))
            at = word.end()
    return words, pairs


def _value(line: str, at: int) -> tuple[str, int]:
    if gap := _NUMBER_AFTER_SPACE.match(line, at):
        at = gap.end()
    if line[at : at + 1] in _CLOSING:
        value, at = _in_quotes(line, at)
        if line[at : at + 1] != ",":
            return value, at
        rest, at = _value(line, at + 1 + (line[at + 1 : at + 2] == " "))
        return f"{value},{rest}", at
    found = _VALUE.match(line, at)
    assert found is not None
    if opening := re.search(r",\s*(?=[\"'“‘])", found[0]):
        rest, at = _value(line, at + opening.end())
        return found[0][: opening.start() + 1] + rest, at
    return found[0], found.end()


def _in_quotes(line: str, at: int) -> tuple[str, int]:
    """A quote closes only at the end of a word, so `'Carys' Hail` aside, apostrophes inside are safe."""
    closing = re.compile(rf"[{_CLOSING[line[at]]}](?=[\s,]|$)").search(line, at + 1)
    if closing is None:
        raise Refusal(f"The quote that opens {quoted(line[at:])} is never closed.")
    return line[at + 1 : closing.start()], closing.end()


def joined(words: list[Word]) -> str:
    return "".join(f" {word.text}" if word.spaced else word.text for word in words).strip()
