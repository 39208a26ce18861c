"""Text that a user gave: comparing names, reading numbers and lists, and showing it safely in a message."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tracker import limits
from tracker.errors import Refusal

_WORD_GAPS = re.compile(r"[\s\-_'’‘`´‐-―]+")
_APOSTROPHES = re.compile(r"['’‘`´]")
_PUNCTUATION = re.compile(r"[\W_]+")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_NUMERAL = re.compile(r"[+-]?[\d.]+")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?")
_DECIMAL_NUMBER = re.compile(r"[+-]?\d{1,12}(?:[.,]\d{1,20})?")
# Three zeros are left out, because 8.000 may be eight thousand.
_LONG_ZEROS = re.compile(r"[.,]0{4,}$")
_SCIENTIFIC_NUMBER = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[eE][+-]\d\d")
_FIRST_CONTROL_PICTURE = 0x2400  # Unicode has a symbol for each ASCII control, from this one on.
_LONGEST_QUOTE = 60
_YES = {"yes", "y", "true", "on", "1", "x"}
_NO = {"no", "n", "false", "off", "0", "", "none"}


# Comparing names. The results are cached, because every search compares the same names again.


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """The form in which names are compared: without case, spaces, hyphens or apostrophes."""
    normalized = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", name))
    return _WORD_GAPS.sub("", normalized.casefold())


@lru_cache(maxsize=8192)
def folded_key(key: str) -> str:
    """As `folded`, and without any punctuation, for another program's keys: `SP (Head)` and `sp.head` are one."""
    return folded(_PUNCTUATION.sub("", unicodedata.normalize("NFC", key)))


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """A name as an id: `Carys' Hail` is `carys-hail`."""
    lowered = unicodedata.normalize("NFC", name).lower()
    return _WORD_GAPS.sub("-", _APOSTROPHES.sub("", lowered)).strip("-")


@lru_cache(maxsize=1024)
def spaced(id: str) -> str:
    """An id as words: `carys-hail` is `carys hail`."""
    return id.replace("-", " ").replace("_", " ")


# Keeping text harmless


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
        return chr(_FIRST_CONTROL_PICTURE + ord(character)) if character < " " else "\ufffd"

    return _CONTROLS.sub(symbol, text.replace("\r\n", "\n"))


def clean_name(name: str) -> str:
    """The name on one line with single spaces. An empty or overlong name is refused."""
    name = " ".join(inert(name).split())
    if not folded(name):
        raise Refusal("A name needs at least one letter.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name may have at most {limits.NAME_LENGTH} characters; {quoted(name)} has {len(name)}.")
    return name


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = inert(str(value)[: _LONGEST_QUOTE + 1])
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    return f'"{text}"'


# Reading values


def with_plain_minus(text: str) -> str:
    """Word processors and books write a minus as a true minus sign or as a dash."""
    return text.replace("−", "-").replace("–", "-")


def whole_number(value: object) -> int | None:
    """8, "8", " 8 " and 8.0 are all 8. Anything else is None."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    found = _WHOLE_NUMBER.fullmatch(with_plain_minus(str(value).strip()))
    return int(found[1]) if found else None


def looks_like_a_number(text: str) -> bool:
    """Whether the text is meant as a number, even one that `whole_number` refuses, such as 2.5."""
    return bool(_NUMERAL.fullmatch(with_plain_minus(text)))


def cell_number(cell: str) -> int | None:
    """As `whole_number`, and also in the forms that a spreadsheet writes: `'8`, `8.0000` and `8E+00`."""
    text = with_plain_minus(cell)
    if _SCIENTIFIC_NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return whole_number(_LONG_ZEROS.sub(".0", text.removeprefix("'")))


def decimal_number(text: str) -> float | None:
    """`0.5` and `0,5` are both a half. Anything that is not a number is None."""
    text = with_plain_minus(text.strip())
    return float(text.replace(",", ".")) if _DECIMAL_NUMBER.fullmatch(text) else None


def split_list(text: str, separators: str = ",") -> list[str]:
    """The entries of a typed list, without the space around them. Empty entries are dropped."""
    parts = re.split(f"[{re.escape(separators)}]", text)
    return [part.strip() for part in parts if part.strip()]


def yes_or_no(value: object) -> bool | None:
    word = str(value).strip().casefold()
    if word in _YES:
        return True
    if word in _NO:
        return False
    return None


# Wording messages


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """The words as in a sentence: `a, b or c`. Those past `most` are only counted."""
    items = list(words)
    if len(items) > most:
        return f"{', '.join(items[:most])} {last} {len(items) - most} more"
    if len(items) > 1:
        return f"{', '.join(items[:-1])} {last} {items[-1]}"
    return items[0] if items else ""


def counted(number: int, noun: str) -> str:
    """The number with its noun: `1 ghoul`, `2 ghouls`."""
    return f"{number} {noun}" if number == 1 else f"{number} {plural(noun)}"


def plural(noun: str) -> str:
    """The English plural. A noun that does not end in an English letter is left as it is."""
    last_letter = noun[-1:]
    if not (last_letter.isascii() and last_letter.isalpha()):
        return noun
    if noun.lower().endswith(("wolf", "elf", "dwarf", "thief")):
        return f"{noun[:-1]}ves"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def cut_short(text: str, most: int) -> str:
    """The text in at most that many characters, of which the last is an ellipsis if any were cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
