"""The one place where a GM's file becomes text or TOML, however it was saved."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from tracker import limits
from tracker.errors import FileError
from tracker.model.types import Data
from tracker.text import folded, inert

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
    if len(data) > limits.FILE_BYTES:
        raise FileError(f"{inert(name)}: the file is past the limit of {limits.FILE_BYTES // 1_000_000} MB.")
    return data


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
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=["cp1252", "cp1250", "cp1251"]).best()
    return str(guess) if guess else data.decode("cp1252", errors="replace")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def parsed_toml(text: str, name: str) -> Data:
    too_deep = FileError(f"{inert(name)}: it nests past the limit of {limits.NESTING} levels.")
    if re.search(rf"(?m)^[\s\[]*(?:[\w-]+\s*\.\s*){{{limits.NESTING * 5}}}", text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise FileError(f"{inert(name)}: this is not valid TOML: {inert(str(error))[:300]}.") from None
    if depth(data) > limits.NESTING:
        raise too_deep
    return data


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
    for part, number in re.findall(r"([^.\[\]]+)(?:\[(\d+)\])?", key):
        start = max(at, 0)
        hits = [place for place in range(start, len(lines)) if _names(lines[place], part)]
        headers = [place for place in hits if folded(lines[place].strip()).endswith(f"{folded(part)}]]")]
        if number and len(headers) >= int(number):
            at = headers[int(number) - 1]
        elif hits:
            at = hits[0]
    return f"{inert(name)}, line {at + 1}: {message}" if at >= 0 else f"{inert(name)}: {message}"


def _names(line: str, key: str) -> bool:
    head = line[:300].partition("=")[0].partition("#")[0]
    return folded(key) in (folded(part) for part in re.split(r"[.\[\]\"']", head))
