"""Starting the GM's app, and closing its fight however the app ends."""

from tracker.errors import TrackerError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui import fight_files
from tracker.ui.main_keys import MainMode
from tracker.ui.state.controller import Controller


def start_controller(fight: str | None, seed: int | None = None) -> Controller:
    """A fight that was named and cannot be opened is an error; for the last one, the welcome says why."""
    controller = Controller(MainMode, fight_files.tend)
    controller.seed = seed
    path = places.fight_path(fight) if fight else manage.last_fight()
    try:
        if path:
            fight_files.open_path(controller, path)
    except TrackerError as error:
        if fight:
            raise
        controller.say(str(error), "bad")
    if not controller.is_open:
        from tracker.ui.pages.fights import FightsPage

        controller.modes.insert(1, FightsPage(controller))
    return controller


def play(fight: str | None, seed: int | None) -> None:
    from tracker.ui.app import TrackerApp

    controller = start_controller(fight, seed)
    try:
        TrackerApp(controller).run_to_end()
    finally:
        fight_files.put_away(controller)
