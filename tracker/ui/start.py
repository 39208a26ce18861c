"""Starting the GM's app, and closing its fight however the app ends."""

from tracker.errors import TrackerError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui.app import TrackerApp
from tracker.ui.main_keys import MainMode
from tracker.ui.pages import fight_files
from tracker.ui.state.controller import Controller


def start_controller(fight: str | None, seed: int | None = None) -> Controller:
    """Open the named fight, or else the last one.

    It is an error if a named fight cannot be opened. If the last one cannot, the welcome page says why.
    """
    controller = Controller(MainMode, fight_files.watch_files, seed)
    path = places.fight_path(fight) if fight else manage.last_fight()
    try:
        if path:
            fight_files.open_path(controller, path)
    except TrackerError as error:
        if fight:
            raise
        controller.show_message(str(error), "bad")
    if not controller.is_open:
        # The welcome needs the prompts, and the first frame of a fight does not.
        from tracker.ui.pages.fights import FightsPage

        # The welcome goes beneath any question that opening the fight has raised.
        controller.modes.insert(1, FightsPage(controller))
    fight_files.offer_rescue(controller)
    return controller


def play(fight: str | None, seed: int | None) -> None:
    controller = start_controller(fight, seed)
    try:
        TrackerApp(controller).run_to_end()
    finally:
        fight_files.close_before_exit(controller)
