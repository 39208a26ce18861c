"""How names are compared, and how a user's text is kept from steering a terminal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tracker import limits
from tracker.errors import Refusal

_IGNORED = re.compile(r"[\s\-_'’‘`´‐-―]+")
_APOSTROPHES = re.compile(r"['’‘`´]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?")
_YES = {"yes", "y", "true", "on", "1", "x"}
_NO = {"no", "n", "false", "off", "0", "", "none"}


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """The form in which names are compared: without case, spaces, hyphens or apostrophes."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", _APOSTROPHES.sub("", name)).casefold())


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """A name as an id: `Carys' Hail` is `carys-hail`."""
    return _IGNORED.sub("-", _APOSTROPHES.sub("", unicodedata.normalize("NFC", name).lower())).strip("-")


def spaced(id: str) -> str:
    return id.replace("-", " ").replace("_", " ")


def inert(text: str, keep_lines: bool = False) -> str:
    """The text with each control character shown as a symbol that a terminal only prints."""

    def symbol(found: re.Match[str]) -> str:
        character = found[0]
        if character == "\n" and keep_lines:
            return character
        if character in "\t\n\r\u2028\u2029":
            return " "
        if character == "\ufeff":
            return ""
        return chr(0x2400 + ord(character)) if character < " " else "\ufffd"

    return _CONTROLS.sub(symbol, text.replace("\r\n", "\n"))


def clean_name(name: str) -> str:
    name = " ".join(inert(name).split())
    if not folded(name):
        raise Refusal("A name needs at least one letter.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name may have at most {limits.NAME_LENGTH} characters; {quoted(name)} has {len(name)}.")
    return name


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = inert(str(value)[:61])
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def whole_number(value: object) -> int | None:
    """8, "8", " 8 " and 8.0 are all 8. Anything else is None."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    found = _WHOLE_NUMBER.fullmatch(str(value).strip().replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else None


def split_list(text: str, separators: str = ",") -> list[str]:
    """The entries of a typed list, without the space around them. Empty entries are dropped."""
    parts = re.split(f"[{re.escape(separators)}]", text)
    return [part.strip() for part in parts if part.strip()]


def yes_or_no(value: object) -> bool | None:
    word = str(value).strip().casefold()
    return True if word in _YES else False if word in _NO else None


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        return f"{', '.join(items[:most])} {last} {len(items) - most} more"
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural(noun)}"


def plural(noun: str) -> str:
    if not noun[-1:].isascii() or not noun[-1:].isalpha():
        return noun
    if noun.lower().endswith(("wolf", "elf", "dwarf", "thief")):
        return f"{noun[:-1]}ves"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
