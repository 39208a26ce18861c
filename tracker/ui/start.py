"""Starting the GM's app, and closing its fight however the app ends."""

from tracker.errors import TrackerError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui import fight_files
from tracker.ui.main_keys import MainMode
from tracker.ui.state.controller import Desk


def prepared_desk(fight: str | None, seed: int | None = None) -> Desk:
    """A fight that was named and cannot be opened is an error; for the last one, the welcome says why."""
    desk = Desk(MainMode, fight_files.tend)
    desk.seed = seed
    path = places.fight_path(fight) if fight else manage.last_fight()
    try:
        if path:
            fight_files.open_path(desk, path)
    except TrackerError as error:
        if fight:
            raise
        desk.say(str(error), "bad")
    if not desk.is_open:
        from tracker.ui.pages.fights import FightsPage

        desk.modes.insert(1, FightsPage(desk))
    return desk


def play(fight: str | None, seed: int | None) -> None:
    from tracker.ui.app import TrackerApp

    desk = prepared_desk(fight, seed)
    try:
        TrackerApp(desk).run_to_end()
    finally:
        fight_files.put_away(desk)
