"""The content that comes with the tracker, and a game's content with the GM's own laid over it."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from functools import cache, cached_property
from typing import Any

import tomli
from attrs import fields_dict

from tracker.model.plain import from_plain
from tracker.model.types import Data, Definitions
from tracker.rules.content import Content, R
from tracker.storage.disk import places
from tracker.storage.disk.fingerprints import fingerprint
from tracker.text import folded


@cache
def shipped_file(game: str, name: str) -> Data:
    path = places.shipped_content() / game / f"{name}.toml"
    return tomli.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


@cache
def shipped_entries(game: str, kind: str) -> Mapping[str, Data]:
    """The shipped entries of one kind, by id. They are in a file that is named for it, or a folder of files."""
    topics = sorted((places.shipped_content() / game / kind).glob("*.toml"))
    entries: dict[str, Data] = {}
    for name in (kind, *(f"{kind}/{path.stem}" for path in topics)):
        entries |= shipped_file(game, name).get(kind, {})
    return entries


@cache
def shipped_fingerprint(game: str) -> str:
    paths = sorted((places.shipped_content() / game).rglob("*.toml"))
    return fingerprint(b"".join(path.read_bytes() for path in paths))


def shipped_id(game: str, kind: str, id: str) -> str:
    """The id of the shipped entry of that name, however it is spelled, so that a GM's own takes its place."""
    return _ids_by_spelling(game, kind).get(folded(id), id)


@cache
def _ids_by_spelling(game: str, kind: str) -> dict[str, str]:
    entries = shipped_entries(game, kind)
    names = {folded(entry["name"]): id for id, entry in entries.items() if "name" in entry}
    return names | {folded(id): id for id in entries}


def as_row(kind: type[R], id: str, data: Data) -> R:
    return from_plain(kind, data | {"id": id}, f"{kind.KIND}.{id}")


class _Rows(Mapping[str, Any]):
    """The rows of one kind. A fight uses few of them, so each is built when it is first asked for."""

    def __init__(self, kind: Any, entries: Mapping[str, Data]) -> None:
        self._kind = kind
        self._entries = entries
        self._rows: dict[str, Any] = {}

    def __getitem__(self, id: str) -> Any:
        if id not in self._rows:
            self._rows[id] = as_row(self._kind, id, self._entries[id])
        return self._rows[id]

    def __contains__(self, id: object) -> bool:
        return id in self._entries

    def values(self) -> ValuesView[Any]:
        return self._every_row.values()

    @cached_property
    def _every_row(self) -> dict[str, Any]:
        return {id: self[id] for id in self._entries}

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@cache
def _shipped_rows(game: str, kind: Any) -> _Rows:
    return _Rows(kind, shipped_entries(game, kind.KIND))


def layered_content(
    game: str, own: Definitions | None = None, own_sheets: Callable[[], Mapping[str, Data]] = dict
) -> Content:
    """The game's content with those definitions and sheets over it. The sheets are not read until they are wanted."""

    def rows(kind: Any) -> Mapping[str, Any]:
        house = (own or {}).get(kind.KIND)
        if not house:
            return _shipped_rows(game, kind)
        shipped = shipped_entries(game, kind.KIND)
        if kind.ROLLED and "rolls" in fields_dict(kind):
            # When two rows claim a roll the later one gets it, so a replacement must move to the end.
            shipped = {id: data for id, data in shipped.items() if id not in house}
        return _Rows(kind, {**shipped, **house})

    return Content(rows, lambda: shipped_entries(game, "sheets"), own_sheets)
