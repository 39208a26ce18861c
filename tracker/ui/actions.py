"""Everything that the main screen can do. One list feeds the keys, the footer, the help and the palette."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.model.command import Command
from tracker.play.repeat import command_to_repeat
from tracker.rules.ruleset import Verb
from tracker.storage.disk import places
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.ui import fight_files
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Desk


class Action(NamedTuple):
    key: str
    label: str
    summary: str
    run: Callable[[Desk], None]


def _from_modes(module: str, name: str) -> Any:
    """A page's code is loaded when it is first opened, not before the first frame."""
    return getattr(import_module(f"tracker.ui.pages.{module}"), name)


def _opens(module: str, name: str, *args: object) -> Callable[[Desk], None]:
    return lambda desk: desk.open(_from_modes(module, name)(desk, *args))


def _calls(module: str, name: str) -> Callable[[Desk], None]:
    return lambda desk: _from_modes(module, name)(desk)


def run_verb(verb: Verb, desk: Desk) -> None:
    if not desk.session.store.writable:
        raise Refusal(f"{desk.session.name} is open read-only here.")
    if verb.params:
        desk.open(Prompt(desk, verb))
    elif verb.rule is None:
        desk.do(partial(desk.session.run, Command(verb.name)))
    else:
        Prompt.at_once(desk, verb, {})


def _next(desk: Desk) -> None:
    if desk.session.fight.ended:
        raise Refusal("The fight is over. F makes the next one; u, or the command start, takes this one up again.")
    run_verb(desk.session.rules.verbs_by_name["next" if desk.session.fight.running else "start"], desk)


def _repeat(desk: Desk) -> None:
    command = command_to_repeat(desk.session)
    verb = desk.session.rules.verbs_by_name[command.verb]
    if verb.param("target") and "target" not in command.args:
        desk.open(Prompt(desk, verb, command.args))
    else:
        Prompt.at_once(desk, verb, command.args)


def _sheet(desk: Desk) -> None:
    if desk.scene.combatants:
        _opens("sheet", "SheetPage")(desk)


def _mark(desk: Desk) -> None:
    desk.selection.toggle_mark(desk.scene)
    desk.selection.move(desk.scene, 1, wrap=False)


def _fold(desk: Desk) -> None:
    if not desk.selection.toggle_fold(desk.scene):
        raise Refusal("There is no group to fold: a group is the foes that were added together.")


def _reorder(step: int, desk: Desk) -> None:
    rows = desk.selection.rows(desk.scene)
    at = desk.selection.place(rows)
    if 0 <= at + step < len(rows):
        other = rows[at + step][0 if step < 0 else -1]
        args = {"who": [who.id for who in rows[at]], "where": "before" if step < 0 else "after", "other": [other.id]}
        desk.do(partial(desk.session.run, Command("move", args)))


def _write_report(desk: Desk) -> None:
    from tracker.play.report import markdown

    path = places.unused(desk.session.store.path.with_suffix(".md"))
    try:
        replace_file(path, markdown(desk.session).encode())
    except OSError as error:
        raise FileError(f"The report could not be written: {reason(error)}.") from None
    desk.say(f"The report is in {path}")


def _explain_watch(desk: Desk) -> None:
    desk.say("In a second terminal, run: tracker watch")


_SCREEN = (
    Action(".", "repeat", "this turn's last attack again, or the acting one's own last", _repeat),
    Action("enter", "sheet", "the selected one's full sheet; e there edits it", _sheet),
    Action(" ", "mark", "mark several, to damage, affect or target them at once; Esc clears", _mark),
    Action("z", "fold", "fold a group into one row, or unfold it", _fold),
    Action("K", "move up", "move the selected one up the order, for good", partial(_reorder, -1)),
    Action("J", "move down", "move the selected one down the order, for good", partial(_reorder, 1)),
    Action("l", "log", "scroll, search and filter the log; correct or strike out an action", _opens("log", "LogPage")),
    Action("/", "search", "every table, effect, monster and weapon", _opens("tables", "SearchPage")),
    Action(":", "command", "type a line of the command language", _opens("command_line", "CommandLine")),
    Action("p", "palette", "find any action by name", _opens("help", "Palette")),
    Action("L", "library", "browse the bestiary; make, copy and edit sheets", _opens("library", "LibraryPage")),
    Action("I", "import", "Foundry actors and spreadsheets, into the library", _calls("importing", "ask_for_import")),
    Action("M", "simulate", "play this fight out many times: who wins, who dies", _opens("forecast", "ForecastPage")),
    Action("F", "fights", "open, make, rename, copy or delete a fight", _opens("fights", "FightsPage")),
    Action(
        ",", "settings", "optional rules, disputed readings, who rolls the dice", _opens("settings", "SettingsPage")
    ),
    Action(
        "ctrl+s",
        "save as",
        "go on in a new file, anywhere; there is no need to save otherwise",
        fight_files.save_elsewhere,
    ),
    Action("", "report", "write the fight as Markdown, beside its save", _write_report),
    Action("", "players' view", "how to show the fight on a second screen", _explain_watch),
    Action("", "theme", "switch between dark and light", lambda desk: desk.host.switch_theme()),
    Action("?", "help", "every key", _opens("help", "HelpPage")),
    Action("q", "quit", "everything is saved already", fight_files.quit_app),
)

# Commands that have a better way in than a plain prompt.
_INSTEAD = {"next": _next, "set": _calls("sheet", "edit_selected"), "rule": _opens("settings", "SettingsPage")}


@cache
def own_actions(game: str) -> list[Action]:
    verbs = registry.ruleset(game).verbs
    commands = [
        Action(
            verb.key,
            verb.label,
            verb.summary if verb.name in verb.label else f"{verb.summary} ({verb.name})",
            _INSTEAD.get(verb.name, partial(run_verb, verb)),
        )
        for verb in verbs
    ]
    return [*commands, *_lookups(game, only_shared=False), *_SCREEN]


def borrowed_actions(game: str) -> list[Action]:
    """Other games' tables that can be read from any fight."""
    return [action for other in registry.game_ids() if other != game for action in _lookups(other, only_shared=True)]


def action_for(game: str, key: str) -> Action | None:
    own = (each for each in own_actions(game) if each.key == key)
    return next(own, None) or next((each for each in borrowed_actions(game) if each.key == key), None)


def _lookups(game: str, only_shared: bool) -> list[Action]:
    return [
        Action(
            each.key,
            each.title,
            "look up a row" if only_shared else "look up, roll or apply a row",
            _opens("tables", "TablesPage", game, each),
        )
        for each in registry.reference(game).lookups
        if each.everywhere or not only_shared
    ]
