"""An open fight. Keys, the `:` line and scripts all run their commands here."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from attrs import evolve

from tracker.commands.usage import answer_text, command_line
from tracker.dice.asks import Answer, Source
from tracker.dice.sources import GivenRolls, TrackerDice
from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.change import reversed_change, with_change
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.model.plain import to_plain
from tracker.model.types import Definitions
from tracker.play.bringing import brought_content, with_arrivals
from tracker.play.keeping import keep_sheets
from tracker.rules.arguments import to_record
from tracker.rules.common import session_commands
from tracker.rules.common.session_commands import KeepArguments
from tracker.rules.content import Content
from tracker.rules.perform import Outcome, perform
from tracker.rules.ruleset import Ruleset, Scene
from tracker.storage.disk import places
from tracker.storage.library import house
from tracker.storage.library.library import Library
from tracker.storage.saves.histories.records import PastAction, Record
from tracker.storage.saves.store import Store
from tracker.storage.saves.validation import require_loadable
from tracker.text import listed


class Done(NamedTuple):
    """What a command has to tell the GM."""

    log: tuple[Entry, ...] = ()
    # Some commands, such as undo, leave no entry in the log and say this instead.
    message: str = ""


class Session:
    def __init__(self, store: Store, seed: int | None = None, library: Library | None = None) -> None:
        self.store = store
        self.rulebook = registry.rulebook(store.fight.ruleset)
        self.viewer = self.rulebook.viewer
        self.library = library or Library(self.viewer.id)
        self.dice = TrackerDice(Random(seed))
        self._content: tuple[Definitions, Content] | None = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.store.save()
        finally:
            self.store.release()

    # Looking

    @property
    def rules(self) -> Ruleset[Any]:
        return self.rulebook.ruleset

    @property
    def name(self) -> str:
        return places.fight_name(self.store.path)

    @property
    def fight(self) -> Fight[Any]:
        return self.store.fight

    @property
    def content(self) -> Content:
        return self._content_with(self.fight.house)

    def scene(self, source: Source | None = None, fight: Fight[Any] | None = None) -> Scene[Any]:
        fight = fight or self.fight
        return Scene(self.rulebook, fight, self._content_with(fight.house), source)

    def scene_for(self, command: Command, source: Source | None, fight: Fight[Any] | None = None) -> Scene[Any]:
        """A scene to run the command in. It knows the house content that the command brings from another fight."""
        fight = fight or self.fight
        known = house.merge_definitions(brought_content(self.viewer.id, command), fight.house)
        return Scene(self.rulebook, fight, self._content_with(known), source)

    def actions(self) -> Iterator[PastAction]:
        """Everything that has happened in the fight, the latest first."""
        return self.store.history.actions()

    def library_updates(self) -> list[str]:
        """The ids of the entries that differ between the library and this fight's own copy."""
        return [id for entries in house.pending_updates(self.library, self.fight.house).values() for id in entries]

    def reread_library(self) -> None:
        self.library, self._content = Library(self.viewer.id), None

    def _content_with(self, own: Definitions) -> Content:
        if self._content is None or self._content[0] != own:
            self._content = own, house.fight_content(self.library, own)
        return self._content[1]

    # Doing

    def run_line(self, line: str) -> Done:
        # A fight that is played by keys may never need the parser.
        from tracker.play.typed_lines import command_on

        command = command_on(self.scene(), line)
        return self.run(command) if command else Done()

    def run(self, command: Command) -> Done:
        # These verbs need the history or the library, which no rule may touch.
        run_by_the_session: dict[str, Callable[[], Done]] = {
            session_commands.UNDO: self.undo,
            session_commands.REDO: self.redo,
            session_commands.UPDATE: self._update,
            session_commands.KEEP: lambda: self._keep(to_record(KeepArguments, command.args)),
        }
        if command.verb in run_by_the_session:
            return run_by_the_session[command.verb]()
        given = GivenRolls(command.answers, self.dice)
        command = self.with_file_contents(command)
        outcome = perform(self.scene_for(command, given), command)
        return self.commit(outcome._replace(log=(*outcome.log, *_not_needed(given.unused))))

    def with_file_contents(self, command: Command) -> Command:
        """The command, with whatever its rule needs from other files."""
        verb = self.rules.verbs_by_name.get(command.verb)
        return with_arrivals(self.viewer.id, command) if verb and verb.reads_another_fight else command

    def commit(self, outcome: Outcome[Any]) -> Done:
        """Make the outcome the present fight. It is on disk before it is shown."""
        self.require_writable()
        outcome.require_made_from(self.fight)
        fight = self.fight_to_save(self.fight, outcome)
        line = command_line(self.scene(), outcome.command)
        self.store.step(fight, (PastAction(line=line, round=fight.round, command=outcome.command, log=outcome.log),))
        return Done(outcome.log)

    def fight_to_save(self, before: Fight[Any], outcome: Outcome[Any]) -> Fight[Any]:
        """The outcome's fight, with a copy of the house content that it uses. It refuses one that would not reopen."""
        untouched = set(map(id, before.combatants))
        changed = [who for who in outcome.fight.combatants if id(who) not in untouched]
        known = house.merge_definitions(brought_content(self.viewer.id, outcome.command), before.house)
        own = house.with_borrowed(self.library, known, changed, self._options_chosen(outcome.command))
        fight = outcome.fight if own == before.house else evolve(outcome.fight, house=own)
        require_loadable(self.scene(fight=fight), list(map(to_plain, changed)))
        return fight

    def _options_chosen(self, command: Command) -> Iterator[str]:
        for param in self.rules.verbs_by_name[command.verb].params:
            if param.kind == "option" and (value := command.args.get(param.name)):
                yield from value if isinstance(value, list) else [value]

    def undo(self) -> Done:
        self.require_writable()
        head = self.store.head
        step = self.store.history.step(head.undoable)
        if step is None and not self.store.history.is_sound:
            raise Refusal("The history is damaged here, so that action cannot be undone until it is mended.")
        if step is None:
            raise Refusal("There is nothing to undo.")
        revision = head.revision + 1
        record = Record(
            kind="undo",
            revision=revision,
            change=reversed_change(step.change),
            undoable=step.below,
            redoable=revision,
            below=head.redoable,
            step=step.revision,
        )
        self._replay(record)
        return Done(message=f"Undid: {step.label}")

    def redo(self) -> Done:
        self.require_writable()
        head = self.store.head
        undo = self.store.history.record(head.redoable) if head.redoable else None
        step = self.store.history.record(undo.step) if undo else None
        if undo is None or undo.kind != "undo" or step is None:
            raise Refusal("There is nothing to redo.")
        revision = head.revision + 1
        change = reversed_change(undo.change)
        self._replay(Record(kind="redo", revision=revision, change=change, undoable=undo.step, redoable=undo.below))
        return Done(message=f"Redid: {step.label}")

    def _replay(self, record: Record) -> None:
        self.store.record(record, with_change(self.fight, record.change, self.viewer.combatant))

    def _update(self) -> Done:
        self.require_writable()
        self.reread_library()
        changed = self.library_updates()
        if not changed:
            return Done(message="This fight already plays by what the library holds.")
        accepted = house.merge_definitions(self.fight.house, house.pending_updates(self.library, self.fight.house))
        fight = evolve(self.fight, house=house.with_borrowed(self.library, accepted))
        require_loadable(self.scene(fight=fight), list(map(to_plain, fight.combatants)))
        log = (Entry("note", f"Updated from the library: {listed(changed, 'and')}"),)
        self.store.step(fight, (PastAction(line="update", round=fight.round, log=log),))
        return Done(log)

    def _keep(self, args: KeepArguments) -> Done:
        self.reread_library()
        saved = keep_sheets(self.scene(), self.library, args)
        sentences = [f"Saved to the library: {listed(saved, 'and')}", *self.library.remarks[:1]]
        self.reread_library()
        return Done(message=". ".join(sentences))

    def require_writable(self) -> None:
        if not self.store.writable:
            raise Refusal(f"{self.name} is open read-only here.")


def _not_needed(unused: list[Answer]) -> list[Entry]:
    if not unused:
        return []
    return [Entry("note", f"Given, but not needed: {listed(map(answer_text, unused), 'and')}")]
