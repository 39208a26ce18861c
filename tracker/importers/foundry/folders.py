"""The names of the folders that a document lies in, in Foundry's sidebar or in a pack."""

from typing import Any, NamedTuple

from tracker import limits
from tracker.importers.foundry.records import Record, is_disguised_folder, is_folder
from tracker.model.types import Data


class _Folder(NamedTuple):
    name: str
    parent: str


class Folders:
    """Ids are random, so the folders of a whole import can be kept together."""

    def __init__(self, records: list[Record]) -> None:
        self._folders: dict[str, _Folder] = {}
        # A disguised folder lists what it holds.
        self._folder_ids: dict[str, str] = {}
        for record in records:
            data = record.data
            if is_disguised_folder(data):
                self._add_disguised(data)
            elif is_folder(record) and "_id" in data:
                # Before Foundry 10, a folder's own folder was its `parent`.
                parent = data.get("folder") or data.get("parent")
                self._folders[str(data["_id"])] = _Folder(str(data.get("name", "")), str(parent))

    def _add_disguised(self, data: Data) -> None:
        folder = _object(_object(data, "flags"), "cf")
        id = str(folder.get("id", ""))
        ancestors = _texts(folder, "folderPath")
        self._folders[id] = _Folder(str(folder.get("name", "")), ancestors[-1] if ancestors else "")
        self._folder_ids |= dict.fromkeys(_texts(folder, "contents"), id)

    def names_around(self, document: Data) -> list[str]:
        """The outermost comes first."""
        id = str(document.get("folder") or "")
        if id not in self._folders:
            id = self._folder_ids.get(str(document.get("_id")), "")
        names: list[str] = []
        while id and id in self._folders and len(names) < limits.NESTING:
            name, id = self._folders[id]
            names.insert(0, name)
        return names


def _object(data: Data, key: str) -> Data:
    value = data.get(key)
    return value if isinstance(value, dict) else {}


def _texts(data: Data, key: str) -> list[str]:
    value: Any = data.get(key)
    return [str(member) for member in value] if isinstance(value, list) else []
