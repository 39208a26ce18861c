"""An open fight. Keys, the `:` line and scripts all run their commands here."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from attrs import evolve

from tracker.commands.other_games import belongs_elsewhere
from tracker.commands.usage import written
from tracker.dice.asks import Answer, Source
from tracker.dice.sources import GivenRolls, TrackerDice
from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.change import applied, reversed_change
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.model.plain import to_plain
from tracker.model.types import Definitions
from tracker.rules.content import Content
from tracker.rules.perform import Outcome, perform
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.library import house
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.saves.fight_file import require_loadable
from tracker.storage.saves.records import PastAction, Record
from tracker.storage.saves.store import Store
from tracker.text import clean_name, folded, listed


class Done(NamedTuple):
    log: tuple[Entry, ...] = ()
    message: str = ""  # for what leaves no entry in the log, such as undo


class Session:
    def __init__(self, store: Store, seed: int | None = None) -> None:
        self.store = store
        self.rules = registry.ruleset(store.fight.ruleset)
        self.library = Library(self.rules.id)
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
    def name(self) -> str:
        return places.fight_name(self.store.path)

    @property
    def fight(self) -> Fight[Any]:
        return self.store.fight

    @property
    def content(self) -> Content:
        return self._content_of(self.fight)

    def scene(self, source: Source | None = None, fight: Fight[Any] | None = None) -> Scene[Any]:
        fight = fight or self.fight
        return Scene(self.rules, fight, self._content_of(fight), source)

    def actions(self) -> Iterator[PastAction]:
        """Latest first."""
        return self.store.history.actions()

    def library_updates(self) -> list[str]:
        return [id for entries in house.pending_updates(self.library, self.fight.house).values() for id in entries]

    def reread_library(self) -> None:
        self.library, self._content = Library(self.rules.id), None

    def _content_of(self, fight: Fight[Any]) -> Content:
        if self._content is None or self._content[0] != fight.house:
            self._content = fight.house, house.fight_content(self.library, fight.house)
        return self._content[1]

    # Doing

    def run_line(self, line: str) -> Done:
        from tracker.commands.parser import is_blank, parse  # the first frame need not wait for it

        if is_blank(line):
            return Done()
        try:
            command = parse(self.scene(), line)
        except Refusal:
            self._refuse_another_games_sheet(line)
            raise
        return self.run(command)

    def run(self, command: Command) -> Done:
        own = {"undo": self.undo, "redo": self.redo, "update": self._update}
        if command.verb in own:
            return own[command.verb]()
        if command.verb == "keep":
            return self._keep(command)
        given = GivenRolls(command.answers, self.dice)
        outcome = perform(self.scene(given), self.prepared(command))
        return self.commit(evolve(outcome, log=(*outcome.log, *_not_needed(given.unused))))

    def prepared(self, command: Command) -> Command:
        """A rule reads no file, so what `bring` needs of the other fight is put in its arguments."""
        if command.verb != "bring" or "arrivals" in command.args:
            return command
        other = Store.open(places.fight_path(command.args["fight"]), writable=False).fight
        if other.ruleset != self.rules.id:
            raise belongs_elsewhere(command.args["fight"], "a fight", other.ruleset, self.rules.id)
        side = "party" if command.args["side"] == "party" else "foe"
        arrivals = [to_plain(who) for who in other.combatants if who.side == side and (side == "party" or not who.gone)]
        return evolve(command, args=command.args | {"arrivals": arrivals, "house": other.house})

    def commit(self, outcome: Outcome[Any]) -> Done:
        """Makes the outcome the present fight, on disk before it is shown."""
        self._require_writable()
        fight = self.completed(self.fight, outcome)
        line = written(self.scene(), outcome.command)
        self.store.step(fight, (PastAction(line=line, round=fight.round, command=outcome.command, log=outcome.log),))
        return Done(outcome.log)

    def completed(self, before: Fight[Any], outcome: Outcome[Any]) -> Fight[Any]:
        """The outcome's fight with the house definitions that it uses, once it is sure to open again."""
        known = set(map(id, before.combatants))
        images = [to_plain(who) for who in outcome.fight.combatants if id(who) not in known]
        brought = outcome.command.args.get("house", {})
        missing = {kind: {id: each for id, each in entries.items() if id not in shipped_entries(self.rules.id, kind)}
                   for kind, entries in brought.items()}  # fmt: skip
        own = house.with_borrowed(
            self.library, house.merge_definitions(missing, before.house), [images, outcome.command.args]
        )
        fight = outcome.fight if own == before.house else evolve(outcome.fight, house=own)
        require_loadable(self.scene(fight=fight), images)
        return fight

    def undo(self) -> Done:
        self._require_writable()
        head = self.store.head
        step = self.store.history.record(head.undoable) if head.undoable else None
        if step is None:
            raise Refusal("There is nothing to undo.")
        revision = head.revision + 1
        chains = {"undoable": step.below, "redoable": revision, "below": head.redoable, "step": step.revision}
        self._replay(Record(kind="undo", revision=revision, change=reversed_change(step.change), **chains))  # type: ignore[arg-type]
        return Done(message=f"Undid: {step.label}")

    def redo(self) -> Done:
        self._require_writable()
        head = self.store.head
        undo = self.store.history.record(head.redoable) if head.redoable else None
        step = self.store.history.record(undo.step) if undo else None
        if undo is None or step is None:
            raise Refusal("There is nothing to redo.")
        revision = head.revision + 1
        self._replay(
            Record(kind="redo", revision=revision, change=step.change, undoable=undo.step, redoable=undo.below)
        )
        return Done(message=f"Redid: {step.label}")

    def _replay(self, record: Record) -> None:
        self.store.record(record, applied(self.fight, record.change, self.rules.combatant))

    def _update(self) -> Done:
        self._require_writable()
        self.reread_library()
        changed = self.library_updates()
        if not changed:
            return Done(message="This fight already plays by what the library holds.")
        accepted = house.merge_definitions(self.fight.house, house.pending_updates(self.library, self.fight.house))
        fight = evolve(self.fight, house=house.with_borrowed(self.library, accepted, ()))
        require_loadable(self.scene(fight=fight), list(map(to_plain, fight.combatants)))
        log = (Entry("note", f"Updated from the library: {listed(changed, 'and')}"),)
        self.store.step(fight, (PastAction(line="update", round=fight.round, log=log),))
        return Done(log)

    def _keep(self, command: Command) -> Done:
        self.reread_library()
        scene = self.scene()
        sheets = {}
        for who in scene.many(command.args.get("who", ())):
            numbered = who.kind and who.name.removeprefix(who.kind).strip().isdigit()
            name = clean_name(command.args.get("name") or (who.kind if numbered else who.name))
            sheets[name] = {"name": name, "side": who.side} | self.rules.exported(scene, who)
        if not command.args.get("replace") and (there := [name for name in sheets if self.library.sheet_id(name)]):
            raise Refusal(f"The library already has {listed(there, 'and')}. Give it another name, or say replace.")
        for sheet in sheets.values():
            self.library.save_sheet(sheet)
        self.reread_library()
        return Done(message=f"Saved to the library: {listed(sheets, 'and')}")

    def _require_writable(self) -> None:
        if not self.store.writable:
            raise Refusal(f"{self.name} is open read-only here.")

    def _refuse_another_games_sheet(self, line: str) -> None:
        verb, *words = line.split() or [""]
        name = folded("".join(word for word in words[:8] if "=" not in word and not word.isdigit()))
        if verb.lower() != "add" or name in map(folded, self.content.sheets):
            return
        for game in registry.game_ids():
            for id, sheet in shipped_entries(game, "sheets").items():
                if game != self.rules.id and folded(id) == name:
                    raise belongs_elsewhere(sheet["name"], "a sheet", game, self.rules.id) from None


def _not_needed(unused: list[Answer]) -> list[Entry]:
    def typed(answer: Answer) -> str:
        if answer.faces:
            return f"{answer.name}.die={','.join(map(str, answer.faces))}"
        return f"{answer.name}={answer.word or answer.total}"

    return [Entry("note", f"Given, but not needed: {listed(map(typed, unused), 'and')}")] if unused else []
