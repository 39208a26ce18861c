"""What the manifest of a module, a system or a world says of its packs. It may be wrong, so it only rules packs out."""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tracker.games import registry

_WANTED_TYPES = ("actor", "item", "adventure", "")
# A world keeps its own documents in `data`, beside its chat, its scenes and its users.
_WANTED_WORLD_PACKS = ("actors", "items", "folders")


class ListedPack(NamedTuple):
    # This is its path as the manifest has it.
    written: str
    holds_actors_or_items: bool
    system: str


class Manifest(NamedTuple):
    folder: PurePosixPath
    is_world: bool
    # A system and a world have one. A module may have packs for several.
    system: str
    # Each path is as `pack_path` gives it.
    packs: dict[PurePosixPath, ListedPack]

    def rules_out(self, pack: PurePosixPath) -> bool:
        """Whether the pack holds journals, scenes or the like."""
        pack = pack_path(pack)
        if self.is_world and pack.parent == pack_path(self.folder / "data"):
            return pack.name not in _WANTED_WORLD_PACKS
        return pack in self.packs and not self.packs[pack].holds_actors_or_items

    def other_system(self, path: PurePosixPath) -> str:
        """The system that the pack or file was made for, if no game of ours is played with it."""
        listed = self.packs.get(pack_path(path))
        system = (listed.system if listed else "") or self.system
        ours = (registry.game(game).foundry_system for game in registry.game_ids())
        return "" if any(word and word in system.lower() for word in ours) else system


def pack_path(path: PurePosixPath) -> PurePosixPath:
    """The same for both forms of a pack, and for any letter case, since a manifest may be written on Windows."""
    return PurePosixPath(str(path).lower().removesuffix(".db"))


def read_manifest(path: PurePosixPath, data: Any) -> Manifest:
    """Before Foundry 10, `id` was `name`, and a pack's `type` was `entity`."""
    system = _text(data, "id", "name") if path.name == "system.json" else ""
    is_world = path.name == "world.json"
    if is_world:
        system = _text(data, "system")
    packs = {}
    listed = data.get("packs") if isinstance(data, dict) else None
    for pack in listed if isinstance(listed, list) else ():
        inner_path = _text(pack, "path") or f"packs/{_text(pack, 'name')}"
        whole_path = pack_path(path.parent / inner_path.replace("\\", "/").lstrip("/"))
        is_wanted = _text(pack, "type", "entity").lower() in _WANTED_TYPES
        packs[whole_path] = ListedPack(inner_path, is_wanted, _text(pack, "system"))
    return Manifest(path.parent, is_world, system, packs)


def _text(data: Any, *keys: str) -> str:
    """The first of the keys that holds text."""
    values = (data.get(key) for key in keys) if isinstance(data, dict) else ()
    return next((value for value in values if isinstance(value, str)), "")
