"""Taking one entry out of a library file, and leaving every other line as the GM wrote it."""

import re
from collections.abc import Iterator
from pathlib import Path

import tomli

from tracker.errors import Refusal
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.writing import replace_file
from tracker.storage.library.content_file import entry_tables
from tracker.storage.library.entries import LibraryEntry
from tracker.text import folded, inert

_HEADING = r"\s*\[\[?\s*([^\[\]=]+?)\s*\]\]?\s*(#.*)?$"


def keep_a_copy(path: Path) -> Path:
    """Copy the file to a name that no earlier copy has, and that no later save writes over."""
    number = 1
    while (copy := path.with_name(f"{path.name}.{number}.bak")).exists():
        number += 1
    replace_file(copy, when_free(path.read_bytes))
    return copy


def text_without(entry: LibraryEntry) -> str:
    """The text of the entry's file without it. Each cut is read back, to see that it took that entry and no more."""
    try:
        before = entry_tables(tomli.loads(entry.source.text))
    except tomli.TOMLDecodeError:
        before = {}
    names = {folded(entry.id), folded(str(entry.data.get("name") or entry.id))}
    wanted = {(kind, id): data for (kind, id), data in before.items() if kind != entry.kind or id not in names}
    if len(wanted) == len(before) - 1:
        for text in _cuts(entry.source.text.splitlines(keepends=True), entry.kind, names):
            try:
                if entry_tables(tomli.loads(text)) == wanted:
                    return text
            except tomli.TOMLDecodeError:
                continue
    raise Refusal(f"It cannot be cut cleanly out of {inert(str(entry.source.path))}. Delete it there by hand.")


def _cuts(lines: list[str], kind: str, names: set[str]) -> Iterator[str]:
    """The text without each stretch that may be the entry: a block with its inner tables, or a single line."""
    headings = [(index, found[1]) for index, line in enumerate(lines) if (found := re.match(_HEADING, line))]
    for start, key in headings:
        end = next(
            (index for index, other in headings if index > start and not other.startswith(f"{key}.")), len(lines)
        )
        block = lines[start:end]
        if folded(key).startswith(folded(kind)) and any(name in folded("".join(block)) for name in names):
            comments = [line for line in block if line.lstrip().startswith("#")]
            yield "".join([*lines[:start], *comments, *lines[end:]])
    for index, line in enumerate(lines):
        if any(name in folded(line) for name in names):
            yield "".join([*lines[:index], *lines[index + 1 :]])
