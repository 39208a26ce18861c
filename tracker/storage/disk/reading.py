"""The one place where a GM's file becomes text or TOML, however it was saved."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedIOBase
from pathlib import Path
from typing import Any, BinaryIO

from tracker import limits
from tracker.errors import FileError
from tracker.model.types import Data
from tracker.text import folded, inert, quoted, slug

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3,}")
# ł ą ś ź ż š ž ť and their capitals, where the western page has £ ³ ¹ œ ¿ and other rarities.
_SLAVIC_LETTER = re.compile(
    rb"[\xb3\xa3\x8c\x9f\x8f\xaf\x9a\x8a\x9e\x8e\x9d][a-z]|[a-z][\xb9\xbf\x9f\x9a\x9e]|[aeiouy]\xb3|\x9c(?!u|il)"
)
# tomllib takes time that grows with the square of a dotted key's parts.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')[ \t]*+\.[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{{limits.NESTING * 5}}}")
_QUOTED_OR_HARD_SPACE = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|\xa0''',
    re.DOTALL,
)


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise FileError(f"{inert(str(path))}: {reason(error)}.") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(limits.FILE_BYTES + 1)
    _check_size(len(data), name)
    return data


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise FileError(f"{inert(name)}: the file is past the limit of {limits.FILE_BYTES // 1_000_000} MB.")


def arriving_lines(stream: BufferedIOBase, name: str) -> Iterator[str]:
    """A pipe's lines as they come, so that a program can feed a fight and read each answer."""
    size, pending = 0, b""
    while chunk := stream.read1(limits.FILE_BYTES + 1):
        size, pending = size + len(chunk), pending + chunk
        _check_size(size, name)
        # UTF-16 cannot be cut at a byte, and so waits for its end.
        if b"\n" in chunk and b"\0" not in pending and not pending.startswith(tuple(mark for mark, _ in _MARKS)):
            whole, _, pending = pending.rpartition(b"\n")
            yield from decoded(whole + b"\n", name).split("\n")[:-1]
    yield from decoded(pending, name).split("\n")


def decoded(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 with or without its mark, or an old Windows code page; with any line ends."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[0:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = "\0" if encoding else _in_a_code_page(data)
    if "\0" in text:
        raise FileError(f"{inert(name)}: this is not a text file that we can read. Save it as UTF-8.")
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _in_a_code_page(data: bytes) -> str:
    """By its letters: a statistical guess, with only a name or two to go on, turns Søren into Sřren."""
    cyrillic = sum(map(len, _CYRILLIC_WORD.findall(data))) * 2 > len(re.findall(rb"[\xc0-\xff]", data))
    code_page = "cp1251" if cyrillic else "cp1250" if _SLAVIC_LETTER.search(data) else "cp1252"
    return data.decode(code_page, errors="replace")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def parsed_toml(text: str, name: str) -> Data:
    too_deep = FileError(f"{inert(name)}: it nests past the limit of {limits.NESTING} levels.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(_with_plain_spaces(text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise FileError(_not_toml(name, text, str(error))) from None
    if depth(data) > limits.NESTING:
        raise too_deep
    return data


def _with_plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces, which TOML allows only inside quotes."""
    if "\xa0" not in text:
        return text
    return _QUOTED_OR_HARD_SPACE.sub(lambda found: " " if found[0] == "\xa0" else found[0], text)


def _not_toml(name: str, text: str, problem: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", problem, re.DOTALL)
    if not found:
        return f"{inert(name)}: this is not valid TOML: {inert(problem[:300])}."
    line = text.split("\n", int(found[2]))[int(found[2]) - 1].strip()
    advice = ""
    if re.search("[“”„‘’]", line):
        advice = " Use straight quotes, not curly ones."
    elif found[1].startswith(("Invalid value", "Expected newline")):
        advice = ' A value is a number, true or false, or text in "quotes".'
    elif found[1].startswith("Cannot overwrite"):
        advice = " That key is given twice."
    return (
        f"{inert(name)}, line {found[2]}: this is not valid TOML: {inert(found[1][:300])}, in {quoted(line)}.{advice}"
    )


def depth(value: Any) -> int:
    levels, layer = 0, [value]
    while layer and levels <= limits.NESTING:
        levels += 1
        children = (each.values() if isinstance(each, dict) else each for each in layer)
        layer = [child for each in children for child in each if isinstance(child, dict | list)]
    return levels


def located(name: str, text: str, key: str, message: str) -> str:
    """The message with its file and, as nearly as the key can be traced, its line."""
    lines, at = text.split("\n"), -1
    end = len(lines)
    for part, number in re.findall(r"([^.\[\]]+)(?:\[(\d+)\])?", key):
        hits = [place for place in range(max(at, 0), end) if folded(part) in _keys(lines[place][:300])]
        headers = [place for place in hits if folded(lines[place].partition("#")[0]).endswith(f"{folded(part)}]]")]
        if number and len(headers) >= int(number):
            at, end = [*headers, end][int(number) - 1 : int(number) + 1]
        elif hits:
            at = hits[0]
    if key.endswith("]") and (value := re.search(r'"([^"]+)"', message)):
        # The key names a whole block, and the message what is wrong in it.
        at = next((place for place in range(max(at, 0), end) if value[1] in slug(lines[place][:300])), at)
    return f"{inert(name)}, line {at + 1}: {message}" if at >= 0 else f"{inert(name)}: {message}"


@lru_cache(maxsize=4096)
def _keys(line: str) -> set[str]:
    """The parts of a line's header or key, and the keys of a table written on it."""
    head, _, value = line.partition("#")[0].partition("=")
    inline = re.findall(r"[{,]\s*([\w-]+)\s*=", value)
    return {folded(part) for part in (*re.split(r"[.\[\]{\"']", head), *inline)}
