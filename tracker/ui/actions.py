"""Everything that the main screen can do. One list feeds the keys, the help and the palette."""

from collections.abc import Callable
from functools import cache, partial

from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.importers import game_of_stat_blocks
from tracker.model.command import Command
from tracker.play.players.report import markdown
from tracker.play.repeat import command_to_repeat
from tracker.rules.arguments import WhoAndTarget, to_record, to_stored
from tracker.rules.common.turns import MoveArguments
from tracker.rules.common.verbs import MOVE, NEXT, RULE, SET, START
from tracker.rules.lookup import Lookup
from tracker.rules.next_steps import NextStep
from tracker.rules.ruleset import Verb
from tracker.storage.disk import places
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.ui.form.opening import edit_selected, open_new_character_form
from tracker.ui.pages import fight_files
from tracker.ui.pages.command_line import CommandLine
from tracker.ui.pages.fights import FightsPage
from tracker.ui.pages.help import HelpPage
from tracker.ui.pages.importing import ask_for_import, import_pasted
from tracker.ui.pages.library import LibraryPage
from tracker.ui.pages.log import LogPage
from tracker.ui.pages.lookups import SearchPage, TablesPage
from tracker.ui.pages.palette import Palette
from tracker.ui.pages.settings import SettingsPage
from tracker.ui.pages.sheet import SheetPage
from tracker.ui.pages.simulator import SimulatorPage
from tracker.ui.prompt.prompt import Prompt, run_or_ask
from tracker.ui.state.controller import Controller, Mode
from tracker.ui.state.screen_action import ScreenAction


@cache
def own_actions(game: str) -> list[ScreenAction]:
    """The game's commands, its tables, and the actions that every game has."""
    commands = [_verb_action(verb) for verb in registry.ruleset(game).verbs]
    tables = [_lookup_action(game, each, "look up, roll or apply a row") for each in registry.reference(game).lookups]
    return [*commands, *tables, *_SHARED_ACTIONS]


def borrowed_actions(game: str) -> list[ScreenAction]:
    """The tables of other games that can be read from any fight."""
    actions = []
    for other in registry.game_ids():
        if other != game:
            lookups = [each for each in registry.reference(other).lookups if each.everywhere]
            actions += [_lookup_action(other, each, "look up a row") for each in lookups]
    return actions


def action_for(game: str, key: str) -> ScreenAction | None:
    """The action that a key runs. A game's own key hides a borrowed one."""
    for actions_of in (own_actions, borrowed_actions):
        for action in actions_of(game):
            if action.key == key:
                return action
    return None


def _verb_action(verb: Verb) -> ScreenAction:
    # The palette searches the summary, so a verb with a title can still be found by its name.
    summary = f"{verb.summary} ({verb.name})" if verb.name not in verb.label else verb.summary
    return ScreenAction(verb.key, verb.label, summary, _runner_of(verb), verb.group)


def _runner_of(verb: Verb) -> Callable[[Controller], None]:
    """A few commands have a better way in than a plain prompt."""
    if verb is NEXT:
        return _pass_turn
    if verb.form == "new sheet":
        return open_new_character_form
    if verb is SET:
        return edit_selected
    if verb is RULE:
        return _opener(SettingsPage)
    return partial(_run_verb, verb)


def _lookup_action(game: str, lookup: Lookup, summary: str) -> ScreenAction:
    return ScreenAction(
        lookup.key, lookup.title, summary, _opener(partial(TablesPage, game=game, lookup=lookup)), "Look up"
    )


def _opener(make_mode: Callable[[Controller], Mode]) -> Callable[[Controller], None]:
    return lambda controller: controller.open(make_mode(controller))


def _run_verb(verb: Verb, controller: Controller) -> None:
    if not controller.session.store.writable:
        raise Refusal(f"{controller.session.name} is open read-only here.")
    if verb.params:
        controller.open(Prompt(controller, verb))
    elif verb.rule is None:
        controller.run(Command(verb.name))
    else:
        run_or_ask(controller, verb, {})


def take_step(controller: Controller, step: NextStep) -> None:
    """Open the prompt of a step that the footer offers, with what the game knows already filled in."""
    controller.open(Prompt(controller, controller.session.rules.verbs_by_name[step.verb], dict(step.args)))


def take_paste(controller: Controller, text: str) -> None:
    """Stat blocks of this fight's game are imported. Other pasted text does nothing."""
    if game_of_stat_blocks(text) == controller.session.viewer.id:
        import_pasted(controller, text)


def open_log_at(controller: Controller, depth: int) -> None:
    controller.open(LogPage(controller, depth))


def _pass_turn(controller: Controller) -> None:
    fight = controller.session.fight
    if fight.ended:
        raise Refusal("The fight is over. F makes the next one; u, or the command start, takes this one up again.")
    _run_verb(NEXT if fight.running else START, controller)


def _repeat_last(controller: Controller) -> None:
    command = command_to_repeat(controller.session)
    verb = controller.session.rules.verbs_by_name[command.verb]
    if verb.param("target") and not to_record(WhoAndTarget, command.args).target:
        controller.open(Prompt(controller, verb, command.args))
    else:
        run_or_ask(controller, verb, command.args)


def _open_sheet(controller: Controller) -> None:
    if controller.scene.combatants:
        controller.open(SheetPage(controller))


def _toggle_mark(controller: Controller) -> None:
    controller.selection.toggle_mark(controller.scene)
    controller.selection.move(controller.scene, 1, wrap=False)


def _toggle_fold(controller: Controller) -> None:
    if not controller.selection.toggle_fold(controller.scene):
        raise Refusal("There is no group to fold: a group is the foes that were added together.")


def _move_in_order(step: int, controller: Controller) -> None:
    rows = controller.selection.rows(controller.scene)
    index = controller.selection.index_in(rows)
    if not 0 <= index + step < len(rows):
        return
    moved = tuple(who.id for who in rows[index])
    neighbours = rows[index + step]
    if step < 0:
        move = MoveArguments(who=moved, where="before", other=(neighbours[0].id,))
    else:
        move = MoveArguments(who=moved, where="after", other=(neighbours[-1].id,))
    controller.run(Command(MOVE.name, to_stored(move)))


def _write_report(controller: Controller) -> None:
    path = places.unused_path(controller.session.store.path.with_suffix(".md"))
    try:
        replace_file(path, markdown(controller.session).encode())
    except OSError as error:
        raise FileError(f"The report could not be written: {reason(error)}.") from None
    controller.show_message(f"The report is in {path}")


def _explain_players_view(controller: Controller) -> None:
    controller.show_message("In a second terminal, run: tracker watch")


def _toggle_sums(controller: Controller) -> None:
    controller.shows_every_sum = not controller.shows_every_sum
    controller.scroll["log"] = 0


def _switch_theme(controller: Controller) -> None:
    controller.host.switch_theme()


def _all_actions(controller: Controller) -> list[ScreenAction]:
    game = controller.session.viewer.id
    return own_actions(game) + borrowed_actions(game)


def open_help(controller: Controller) -> None:
    """With no fight open, the help lists the actions that every game has."""
    if controller.is_open:
        actions = _all_actions(controller)
    else:
        first, *others = map(own_actions, registry.game_ids())
        theirs = [{(action.key, action.label) for action in each} for each in others]
        actions = [action for action in first if all((action.key, action.label) in each for each in theirs)]
    controller.open(HelpPage(controller, actions))


def _open_palette(controller: Controller) -> None:
    controller.open(Palette(controller, _all_actions(controller)))


_SHARED_ACTIONS = (
    ScreenAction(".", "repeat", "this turn's last attack again, or the acting one's own last", _repeat_last, "Attacks"),
    ScreenAction("enter", "sheet", "the selected one's full sheet; e there edits it", _open_sheet, "Combatants"),
    ScreenAction(
        " ", "mark", "mark several, to damage, affect or target them at once; Esc clears", _toggle_mark, "Selecting"
    ),
    ScreenAction("z", "fold", "fold a group into one row, or unfold it", _toggle_fold, "Selecting"),
    ScreenAction("K", "move up", "move the selected one up the order, for good", partial(_move_in_order, -1), "Turns"),
    ScreenAction(
        "J", "move down", "move the selected one down the order, for good", partial(_move_in_order, 1), "Turns"
    ),
    ScreenAction("tab", "sums", "show every roll and sum in the log, or a line for each blow", _toggle_sums, "Log"),
    ScreenAction(
        "l", "log", "scroll, search and filter the log; correct or strike out an action", _opener(LogPage), "Log"
    ),
    ScreenAction("/", "search", "every rule, table, effect, monster and weapon", _opener(SearchPage), "Look up"),
    ScreenAction(":", "command", "type a line of the command language", _opener(CommandLine)),
    ScreenAction("p", "palette", "find any action by name", _open_palette, "Look up"),
    ScreenAction(
        "L",
        "library",
        "the bestiary; make and edit sheets, spells, gear and effects",
        _opener(LibraryPage),
        "Combatants",
    ),
    ScreenAction("I", "import", "Foundry's files, spreadsheets and stat blocks", ask_for_import, "Combatants"),
    ScreenAction(
        "M", "simulate", "play this fight out many times: who wins, who dies", _opener(SimulatorPage), "Look up"
    ),
    ScreenAction("F", "fights", "open, make, rename, copy or delete a fight", _opener(FightsPage)),
    ScreenAction(",", "settings", "optional rules, disputed readings, who rolls the dice", _opener(SettingsPage)),
    ScreenAction(
        "ctrl+s",
        "save as",
        "go on in a new file, anywhere; there is no need to save otherwise",
        fight_files.save_elsewhere,
    ),
    ScreenAction("", "report", "write the fight as Markdown, beside its save", _write_report, "Log"),
    ScreenAction("", "players' view", "how to show the fight on a second screen", _explain_players_view),
    ScreenAction("", "theme", "switch between dark and light", _switch_theme),
    ScreenAction("?", "help", "every key, in groups; type to find one", open_help, "Look up"),
    ScreenAction("q", "quit", "everything is saved already", fight_files.quit_app),
)
