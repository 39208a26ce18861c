"""A line cut into bare words and `key=value` pairs."""

import re
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.text import inert, quoted, slug

# Each opening quote, and the marks that close it. Phones and word processors type the curly ones.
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
    after_space: bool = True
    in_quotes: bool = False
    # It comes straight after a `key=value`, so it may be the rest of a value that lacks its quotes.
    after_pair: bool = False

    @property
    def is_comma(self) -> bool:
        return self.text == "," and not self.in_quotes


class Pair(NamedTuple):
    key: str
    value: str


def tokens(line: str) -> tuple[list[Word], list[Pair]]:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"The line is past the limit of {limits.LINE_LENGTH:,} characters.")
    line = inert(line)
    words, pairs = [], []
    at, after_pair = 0, False
    while at < len(line) and not _COMMENT.match(line, at):
        after_space = at > 0 and line[at - 1].isspace()
        if line[at].isspace():
            at += 1
            continue
        key = _KEY.match(line, at)
        if key:
            value, at = _value(line, key.end())
            pairs.append(Pair(slug(key[1]), value))
        elif line[at] in _CLOSING:
            text, at = _in_quotes(line, at)
            words.append(Word(text, after_space, in_quotes=True, after_pair=after_pair))
        elif word := _WORD.match(line, at):
            words.append(Word(word[0], after_space, after_pair=after_pair))
            at = word.end()
        after_pair = bool(key)
    return words, pairs


def _value(line: str, at: int) -> tuple[str, int]:
    """Read the value after a `=`, and say where it ends. It may be plain, in quotes, or a list of both."""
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


def as_typed(words: list[Word]) -> str:
    """The words as one text again, with a space only where the line had one."""
    return "".join(f" {word.text}" if word.after_space else word.text for word in words).strip()
