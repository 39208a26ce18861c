"""Parsing TOML that a GM may have typed, and finding the line that a key is on."""

import re
from functools import lru_cache
from typing import Any

import tomli

from tracker import limits
from tracker.errors import FileError
from tracker.model.types import Data
from tracker.storage.disk.messages import FileMessage
from tracker.text import folded, inert, quoted, slug

# The time that tomli takes grows with the square of a dotted key's parts, so such a key is refused unparsed.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')[ \t]*+\.[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{{limits.NESTING * 5}}}")

_NO_BREAK_SPACE = "\xa0"
_COMMENT_OR_STRING = (
    r"#[^\n]*",
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)',
    r"'{3}.*?(?:'{3,5}|\Z)",
    r'"(?:\\.|[^"\\\n])*+"?',
    r"'[^'\n]*+'?",
)

# This matches one step of a key such as `combatants[2].hp`: a name, and its number if it has one.
_KEY_STEP = re.compile(r"([^.\[\]]+)(?:\[(\d+)\])?")
_MOST_CHARACTERS = 300  # No more than this of a line is searched, or of tomli's message shown.


def parse_toml(text: str, name: str) -> Data:
    too_deep = FileError(FileMessage(name, f"it nests past the limit of {limits.NESTING} levels."))
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        data = tomli.loads(_with_plain_spaces(text))
    except RecursionError:
        raise too_deep from None
    except tomli.TOMLDecodeError as error:
        raise FileError(_explain_bad_toml(name, error)) from None
    except ValueError:
        raise FileError(FileMessage(name, "this is not valid TOML: a number in it is too long.")) from None
    if _nests_too_deep(data):
        raise too_deep
    return data


def _with_plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces, which TOML allows only in strings and comments."""
    if _NO_BREAK_SPACE not in text:
        return text
    comment_string_or_space = re.compile("|".join([*_COMMENT_OR_STRING, _NO_BREAK_SPACE]), re.DOTALL)
    return comment_string_or_space.sub(lambda found: " " if found[0] == _NO_BREAK_SPACE else found[0], text)


def _explain_bad_toml(name: str, error: tomli.TOMLDecodeError) -> FileMessage:
    problem = inert(error.msg[:_MOST_CHARACTERS])
    if error.pos >= len(error.doc):
        return FileMessage(name, f"this is not valid TOML: {problem} (at end of document).")
    line = error.doc.split("\n")[error.lineno - 1].strip()
    advice = _advice(problem, line)
    return FileMessage(name, f"this is not valid TOML: {problem}, in {quoted(line)}.{advice}", error.lineno)


def _advice(problem: str, line: str) -> str:
    if re.search("[“”„‘’]", line):
        return " Use straight quotes, not curly ones."
    if problem.startswith(("Invalid value", "Expected newline")):
        return ' A value is a number, true or false, or text in "quotes".'
    if problem.startswith("Cannot overwrite"):
        return " That key is given twice."
    return ""


def _nests_too_deep(data: Data) -> bool:
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        next_level = []
        for container in level:
            values = container.values() if isinstance(container, dict) else container
            next_level += [value for value in values if isinstance(value, dict | list)]
        level = next_level
    return bool(level)


def with_location(name: str, text: str, key: str, message: str, value: str = "") -> FileMessage:
    """The message, led by its file and by the line that is nearest to the key."""
    lines = [line[:_MOST_CHARACTERS] for line in text.split("\n")]
    index, end = _find_key(lines, key)
    # Where the key names a whole block, the value at fault may be found on a line within it.
    if key.endswith("]") and value:
        index = next((each for each in range(index or 0, end) if slug(value) in slug(lines[each])), index)
    return FileMessage(name, message, None if index is None else index + 1)


def _find_key(lines: list[str], key: str) -> tuple[int | None, int]:
    """The index of the line with the last step of the key that can be found, and the index where its block ends."""
    index: int | None = None
    end = len(lines)
    for step, number in _KEY_STEP.findall(key):
        mentions = [each for each in range(index or 0, end) if folded(step) in _keys_on(lines[each])]
        block_starts = [each for each in mentions if _starts_block(lines[each], step)]
        if number and len(block_starts) >= int(number):
            boundaries = [*block_starts, end]
            index, end = boundaries[int(number) - 1], boundaries[int(number)]
        elif mentions:
            index = mentions[0]
    return index, end


def _starts_block(line: str, name: str) -> bool:
    """Whether the line is a header such as `[[combatants]]`."""
    return folded(line.partition("#")[0]).endswith(f"{folded(name)}]]")


@lru_cache(maxsize=4096)  # A file with many mistakes is searched once for each.
def _keys_on(line: str) -> set[str]:
    """The parts of a line's header or key, and the keys of a table that is written on it."""
    head, _, value = line.partition("#")[0].partition("=")
    parts = re.split(r"[.\[\]{\"']", head)
    inline_keys = re.findall(r"[{,]\s*([\w-]+)\s*=", value)
    return {folded(part) for part in [*parts, *inline_keys]}
