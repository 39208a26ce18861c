"""Starting the GM's app, and closing its fight however the app ends."""

from tracker.errors import TrackerError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui import files
from tracker.ui.desk import Desk
from tracker.ui.modes.main import MainMode


def prepared_desk(fight: str | None, seed: int | None = None) -> Desk:
    """A fight that was named and cannot be opened is an error; for the last one, the welcome says why."""
    desk = Desk(MainMode, files.tend)
    desk.seed = seed
    path = places.fight_path(fight) if fight else manage.last_fight()
    try:
        if path:
            files.open_path(desk, path)
    except TrackerError as error:
        if fight:
            raise
        desk.say(str(error), "bad")
    if not desk.is_open:
        from tracker.ui.modes.fights import FightsPage

        desk.modes.insert(1, FightsPage(desk))
    return desk


def play(fight: str | None, seed: int | None) -> None:
    from tracker.ui.app import TrackerApp

    desk = prepared_desk(fight, seed)
    try:
        TrackerApp(desk).run_to_end()
    finally:
        files.put_away(desk)
