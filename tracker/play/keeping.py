"""`keep`: saving a combatant's sheet to the GM's library."""

from typing import Any

from tracker.errors import Refusal
from tracker.rules.common.session_commands import KeepArguments
from tracker.rules.ruleset import Scene
from tracker.storage.library.library import Library
from tracker.text import clean_name, listed


def keep_sheets(scene: Scene[Any], library: Library, args: KeepArguments) -> list[str]:
    """Save each one's sheet, and return the names that they were saved under."""
    sheets = {}
    for who in scene.many(args.who):
        name = clean_name(args.name or (who.kind if who.is_numbered else who.name))
        sheets[name] = {"name": name, "side": who.side} | scene.rules.library_sheet(scene, who)
    already_there = [name for name in sheets if library.sheet_id(name)]
    if already_there and not args.replace:
        raise Refusal(f"The library already has {listed(already_there, 'and')}. Give it another name, or say replace.")
    for sheet in sheets.values():
        library.save_sheet(sheet)
    return list(sheets)
