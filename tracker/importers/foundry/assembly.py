"""Putting an actor or an item together from the records that Foundry stores apart."""

from collections.abc import Iterator

from tracker.importers.foundry.records import Record, collection_of, objects_in
from tracker.model.types import Data
from tracker.text import counted, quoted

_PART_FIELDS = ("items", "effects")


def put_together(records: list[Record]) -> Iterator[Record]:
    """The records that are no part of another, each with its items and effects in the place of their ids."""
    parts = _Parts(records)
    for record in records:
        collection = collection_of(record.key)
        if collection == "adventures":
            yield from _contents_of_adventure(record)
        elif "." not in collection or parts.is_stray_item(record):
            yield record._replace(data=parts.filled_in(record))


def _contents_of_adventure(adventure: Record) -> Iterator[Record]:
    for collection in ("folders", "items", "actors"):
        for data in objects_in(adventure.data.get(collection)):
            yield adventure._replace(data=data, key=f"!{collection}!{data.get('_id')}")


class _Parts:
    def __init__(self, records: list[Record]) -> None:
        self._by_key = {record.key: record for record in records}
        # Two unpacked packs may hold the same actor, so a part is first looked for beside its owner.
        self._by_folder_and_key = {(_folder_of(record), record.key): record for record in records}

    def is_stray_item(self, record: Record) -> bool:
        """Whether it is an actor's item in a file of its own, which the GM gave without the actor."""
        owner_key = record.key.replace("!actors.items!", "!actors!").rpartition(".")[0]
        is_file = record.data.get("_key") == record.key
        return is_file and collection_of(record.key) == "actors.items" and owner_key not in self._by_key

    def filled_in(self, owner: Record) -> Data:
        """The id of an item that is missing stays in its list, for the game's reader to report."""
        data = dict(owner.data)
        for field in _PART_FIELDS:
            if owner.key and isinstance(data.get(field), list):
                data[field] = [self._part(owner, field, id) for id in data[field]]
        effects = data.get("effects")
        if owner.key and isinstance(effects, list) and objects_in(effects) != effects:
            data["effects"] = objects_in(effects)
            missing = counted(len(effects) - len(data["effects"]), "Active Effect")
            owner.file.findings.skip(f"{missing} of {quoted(data.get('name'))}, given only by id.")
        return data

    def _part(self, owner: Record, field: str, id: object) -> object:
        _, collection, ids = f"{owner.key}!!".split("!")[:3]
        if not isinstance(id, str) or field in collection.split(".") or collection.endswith("effects"):
            return id
        key = f"!{collection}.{field}!{ids}.{id}"
        part = self._by_folder_and_key.get((_folder_of(owner), key)) or self._by_key.get(key)
        return self.filled_in(part) if part else id


def _folder_of(record: Record) -> str:
    return str((record.file.path / record.path).parent)


def in_present_shape(document: Data) -> Data:
    """Before Foundry 10, `system` was called `data`. Foundry itself only renames it, and so do we."""
    if "system" in document or not (isinstance(document.get("data"), dict) and document["data"]):
        return document
    renamed = _renamed(document)
    if isinstance(document.get("items"), list):
        renamed["items"] = [_renamed(item) if isinstance(item, dict) else item for item in document["items"]]
    return renamed


def _renamed(document: Data) -> Data:
    renamed = {"system" if key == "data" else key: value for key, value in document.items()}
    renamed["effects"] = [_renamed_effect(effect) for effect in objects_in(document.get("effects"))]
    return renamed


def _renamed_effect(effect: Data) -> Data:
    changes = [
        change | {"key": _renamed_key(str(change.get("key", "")))} for change in objects_in(effect.get("changes"))
    ]
    return {"name": effect.get("label")} | effect | {"changes": changes}


def _renamed_key(key: str) -> str:
    return f"system.{key.removeprefix('data.')}" if key.startswith("data.") else key
