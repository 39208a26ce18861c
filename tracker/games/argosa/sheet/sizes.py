"""The size of a monster in the bestiary or the library, by which they are browsed."""

import re

from tracker.model.types import Data


def hit_dice_of(sheet: Data) -> int | None:
    """The number of a sheet's Hit Dice, without its extra hit points. A character has None."""
    written = str(sheet.get("hd", sheet.get("hit-dice", ""))).strip().replace("<1", "0")
    found = re.match(r"\d{1,2}", written, re.ASCII)
    return int(found[0]) if found else None


def size_of(sheet: Data) -> tuple[int, str] | None:
    """Its place among the sizes, and the heading that it is listed under."""
    dice = hit_dice_of(sheet)
    return None if dice is None else (dice, f"HD {dice}")
