"""Opening a fight, and a line about one."""

from pathlib import Path

from tracker.errors import TrackerError
from tracker.games import registry
from tracker.play.session import Session
from tracker.storage.saves.questions import Fork, MissingFile, Prefer
from tracker.storage.saves.store import Store
from tracker.text import counted


def open_fight(path: Path, writable: bool = True, prefer: Prefer = "", seed: int | None = None) -> Session:
    return Session(Store.open(path, writable, prefer), seed)


def glance(path: Path) -> str:
    """One line on a saved fight, even a broken one."""
    try:
        fight = Store.open(path, writable=False).fight
    except Fork:
        return "played in two places: open it to choose"
    except MissingFile:
        return "only its history is here: open to restore it"
    except TrackerError as error:
        return f"cannot be opened: {error}"
    return f"{registry.reference(fight.ruleset).title} · {fight.stage} · {counted(len(fight.combatants), 'combatant')}"
