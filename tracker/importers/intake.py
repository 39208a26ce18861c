"""Trying what an import has found against the rules and the library, and noting each arrival with its file."""

from pathlib import Path
from typing import Any

from tracker.errors import Refusal
from tracker.games import registry
from tracker.importers.findings import Arrival, Findings, FoundEntry, Key
from tracker.importers.namesakes import Namesakes
from tracker.importers.plan import standing_in, without_idle_parts
from tracker.model.types import Definitions
from tracker.rules.imported import Fate, Remark
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.library.vetting import as_definitions, empty_scene, vet_definitions, vet_sheet


class _GameIntake:
    """One game's library, with what has been taken so far laid over it."""

    def __init__(self, game: str) -> None:
        self.library = Library(game)
        self.definitions: Definitions = self.library.definitions
        self.scene = empty_scene(game, self.definitions)
        self.taken: dict[Key, FoundEntry] = {}
        self.scene_without_foundry: Scene[Any] | None = None


class Intake:
    def __init__(self, findings: dict[Path, Findings]) -> None:
        self._findings = findings
        self._games: dict[str, _GameIntake] = {}

    def scene(self, game: str) -> Scene[Any]:
        return self._of(game).scene

    def scene_without_foundry(self, game: str) -> Scene[Any]:
        """It has only what we ship and what the GM wrote, so that a document reads the same when it comes again."""
        part = self._of(game)
        if part.scene_without_foundry is None:
            gms_own = [entry for entry in part.library.definition_entries if entry.is_gms_definition]
            taken = [found.entry for found in part.taken.values()]
            sound = [entry for entry in taken if entry.id in part.definitions.get(entry.kind, {})]
            part.scene_without_foundry = empty_scene(game, as_definitions([*gms_own, *sound]))
        return part.scene_without_foundry

    def take_foundry_rows(self, documents: list[list[FoundEntry]], replace_shipped: bool) -> list[FoundEntry]:
        """Take the rows of these documents, and give the actors' sheets, which now name the rows as they were taken."""
        sheets = []
        for game in dict.fromkeys(found.game for document in documents for found in document):
            part = self._of(game)
            namesakes = Namesakes(part.library, set(part.taken), replace_shipped)
            namesakes.settle([[found for found in document if found.game == game] for document in documents])
            for found in namesakes.shipped.values():
                findings, entry = self._findings_of(found), found.entry
                is_replaced = entry.id in part.library.definitions.get(entry.kind, {})
                (findings.kept_over_shipped if is_replaced else findings.kept_as_shipped).append(entry)
            for found in namesakes.overruled.values():
                self._findings_of(found).kept_as_the_gms.append(found.entry)
            self.take_definitions(namesakes.rows)
            sheets += namesakes.sheets
        return sheets

    def take_definitions(self, found_entries: list[FoundEntry]) -> None:
        by_game: dict[str, list[FoundEntry]] = {}
        for found in found_entries:
            if self._claim_name(found):
                by_game.setdefault(found.game, []).append(found)
        for game, definitions in by_game.items():
            self._take_definitions_of(game, definitions)

    def _take_definitions_of(self, game: str, found_entries: list[FoundEntry]) -> None:
        """They are tried together, since any may name another."""
        part = self._of(game)
        coming = {found.entry.key: found for found in found_entries}
        sound, faults = vet_definitions(game, [found.entry for found in found_entries], part.definitions)
        for entry, fault in faults:
            place = coming[entry.key].place
            self._findings[entry.source.path].skip(f"{place}, {fault}" if place else fault)
        arrivals = without_idle_parts([self._arrival(coming[entry.key], figures=[]) for entry in sound])
        for arrival in arrivals:
            self._findings[arrival.entry.source.path].arrivals.append(arrival)
        part.definitions = as_definitions((arrival.entry for arrival in arrivals), over=part.definitions)
        part.scene = empty_scene(game, part.definitions)

    def take_sheet(self, found: FoundEntry) -> None:
        entry = found.entry
        findings = self._findings_of(found)
        try:
            vetted = vet_sheet(self.scene(found.game), entry.data)
        except Refusal as refusal:
            has_lines = bool(entry.source.text)
            findings.skip(entry.explain(refusal) if has_lines else f"{found.label}: {refusal}")
            return
        losses = (Remark(str(each), "entries on sheets", Fate.LOST) for each in vetted.left_out)
        found = found._replace(entry=entry._replace(data=vetted.sheet), remarks=(*found.remarks, *losses))
        if self._claim_name(found):
            keeps_our_rules = entry.source.is_from_foundry and _is_shipped(found.game, entry)
            findings.arrivals.append(
                self._arrival(found, [vetted.who.side, f"{vetted.who.max_hp} HP"], keeps_our_rules)
            )

    def _claim_name(self, found: FoundEntry) -> bool:
        """Whether the entry gets its name. The library holds one of each, so a later namesake is reported."""
        findings = self._findings_of(found)
        winner = self._overriding_library_file(found)
        if winner:
            findings.note(f"{found.entry.title} is not used, since {winner} has it too.")
            return False
        first = self._of(found.game).taken.setdefault(found.entry.key, found)
        if first is found:
            return True
        where = first.entry.source.path.name
        if first.place:
            where += f", {first.place}"
        if first.entry.data == found.entry.data:
            findings.copies.append(f"{found.label}: the same as in {where}, so it is taken once.")
        else:
            findings.skip(f"{found.label}: {where} has another of that name. Rename one to have both.")
        return False

    def _overriding_library_file(self, found: FoundEntry) -> Path | None:
        """For an entry that lies in the library, the other library file whose namesake is used instead."""
        path = found.entry.source.path.absolute()
        if places.library().absolute() not in path.parents:
            return None
        namesake = self._of(found.game).library.namesake(found.entry)
        if namesake and namesake.source.path.absolute() != path:
            return namesake.source.path
        return None

    def _arrival(self, found: FoundEntry, figures: list[str], keeps_our_rules: bool = False) -> Arrival:
        game, entry = found.game, found.entry
        summary = [registry.reference(game).title, *figures]
        if _is_shipped(game, entry):
            summary.append("in place of the shipped one")
        return Arrival(
            game,
            entry,
            standing_in(self._of(game).library, entry),
            " · ".join(summary),
            (*map(Remark, found.notes), *found.remarks),
            found.serves,
            found.is_variant,
            keeps_our_rules,
        )

    def _findings_of(self, found: FoundEntry) -> Findings:
        return self._findings[found.entry.source.path]

    def _of(self, game: str) -> _GameIntake:
        if game not in self._games:
            self._games[game] = _GameIntake(game)
        return self._games[game]


def _is_shipped(game: str, entry: LibraryEntry) -> bool:
    return entry.id in shipped_entries(game, entry.kind)
