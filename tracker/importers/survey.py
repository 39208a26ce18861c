"""Reading every file of an import, and trying what they hold against the rules and the library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from tracker.errors import FileError, Refusal, TrackerError
from tracker.games import registry
from tracker.importers import actors, grids, spreadsheet
from tracker.importers.files import SUFFIXES, is_json, is_toml, is_workbook
from tracker.importers.findings import Arrival, Candidate, Findings
from tracker.importers.plan import ImportPlan, standing_in
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.disk.decoding import SAVE_OR_NAME_ENCODING, decode
from tracker.storage.disk.reading import read_bytes
from tracker.storage.disk.toml import parse_toml
from tracker.storage.library.content_file import SHEETS, content_file
from tracker.storage.library.library import Library, folder_game
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.library.vetting import as_definitions, empty_scene, sound_definitions, vet_sheet
from tracker.storage.saves.store import Store
from tracker.text import counted, folded, listed


def surveyed(
    paths: list[Path], game: str, progress: Callable[[int, int], None] | None, checking: bool, encoding: str | None
) -> ImportPlan:
    """Definitions come first, since a sheet in any of the files may name them."""
    survey = _Survey(game, checking, encoding)
    files = {path: Findings(path) for path in paths}
    written = {path: survey.read_toml(file) for path, file in files.items() if is_toml(path)}
    survey.take_definitions([draft for drafts in written.values() for draft in drafts], files)
    for done, (path, file) in enumerate(files.items(), 1):
        with _noting_errors(file):
            for draft in written[path] if path in written else survey.read_sheets(file):
                if draft.entry.kind == SHEETS:
                    survey.take_sheet(draft, file)
        if progress:
            progress(done, len(files))
    return ImportPlan(list(files.values()))


@contextmanager
def _noting_errors(file: Findings) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        file.skip(str(error))


class _Survey:
    def __init__(self, game: str, checking: bool, encoding: str | None) -> None:
        self._game = game
        self._encoding = encoding
        self._checking = checking
        self._library = cache(Library)
        self._scenes: dict[str, Scene[Any]] = {}
        self._taken: dict[tuple[str, str, str], Candidate] = {}

    def _scene(self, game: str) -> Scene[Any]:
        if game not in self._scenes:
            self._scenes[game] = empty_scene(game, self._library(game).definitions)
        return self._scenes[game]

    def read_toml(self, file: Findings) -> list[Candidate]:
        with _noting_errors(file):
            decoded = decode(read_bytes(file.path), str(file.path), self._encoding)
            text = decoded.text
            table = parse_toml(text, str(file.path))
            if {"revision", "combatants", "round"} & set(map(folded, table)):
                self._read_fight(file)
                return []
            file.notes += map(file.without_name, decoded.notices(str(file.path), SAVE_OR_NAME_ENCODING))
            home = folder_game(file.path)
            content = content_file(file.path, text, table, home or self._game, sure=bool(home))
            if home not in ("", content.game):
                raise FileError(f"it is for {content.game}; move it out of the {home} folder.")
            for problem in content.problems:
                file.skip(problem)
            if not content.entries and not content.problems:
                raise FileError("it has no entries, such as [sheets.its-name] or [effects.its-name].")
            return [Candidate(content.game, entry) for entry in content.entries]
        return []

    def _read_fight(self, file: Findings) -> None:
        if not self._checking:
            raise FileError("this is a saved fight. In it, keep saves a sheet to the library; bring copies from it.")
        store = Store.open(file.path, writable=False, encoding=self._encoding)
        fight = store.fight
        title, size = registry.reference(fight.ruleset).title, counted(len(fight.combatants), "combatant")
        file.notes += [f"a saved fight that opens · {title} · {size}", *map(file.without_name, store.notices)]

    def read_sheets(self, file: Findings) -> Iterator[Candidate]:
        if file.path.is_dir():
            raise FileError(f"the folder has no {listed(SUFFIXES)} file.")
        data = read_bytes(file.path)
        if is_workbook(file.path, data):
            return spreadsheet.drafts(grids.worksheets(data), file, self._game, self._scene)
        decoded = decode(data, str(file.path), self._encoding)
        file.notes += map(file.without_name, decoded.notices(str(file.path), SAVE_OR_NAME_ENCODING))
        text = decoded.text
        if not text.strip():
            raise FileError("the file is empty.")
        if is_json(file.path, text):
            return actors.drafts(text, file, self._scene)
        return spreadsheet.drafts(grids.delimited(text), file, self._game, self._scene)

    def take_definitions(self, drafts: list[Candidate], files: dict[Path, Findings]) -> None:
        drafts = [each for each in drafts if each.entry.kind != SHEETS]
        drafts = [each for each in drafts if self._is_first(each, files[each.entry.source.path])]
        for game in dict.fromkeys(draft.game for draft in drafts):
            coming = [draft.entry for draft in drafts if draft.game == game]
            keys = {entry.key for entry in coming}
            held = [entry for entry in self._library(game).definition_entries if entry.key not in keys]
            sound, faults = sound_definitions(game, [*held, *coming])
            self._scenes[game] = empty_scene(game, as_definitions(sound))
            for entry, fault in faults:
                if entry.key in keys:
                    files[entry.source.path].skip(fault)
            for entry in sound:
                if entry.key in keys:
                    self._arrive(Candidate(game, entry), files[entry.source.path], "")

    def take_sheet(self, draft: Candidate, file: Findings) -> None:
        entry = draft.entry
        try:
            vetted = vet_sheet(self._scene(draft.game), entry.data)
        except Refusal as refusal:
            lead = ", ".join(filter(None, (draft.place, entry.title)))
            file.skip(entry.fault(str(refusal)) if entry.source.text else f"{lead}: {refusal}")
            return
        draft = draft._replace(entry=entry._replace(data=vetted.sheet), notes=(*draft.notes, *vetted.left_out))
        if self._is_first(draft, file):
            file.is_whole &= not vetted.left_out
            self._arrive(draft, file, f"{vetted.who.side} · {vetted.who.max_hp} HP")

    def _is_first(self, draft: Candidate, file: Findings) -> bool:
        """Two of one name cannot both be in the library, and the later must not silently replace the earlier."""
        library_own = places.library().absolute() in file.path.absolute().parents
        winner = self._library(draft.game).namesake(draft.entry) if library_own else None
        if winner and winner.source.path.absolute() != file.path.absolute():
            file.notes.append(f"{draft.entry.title} is not used, since {winner.source.path} has it too.")
            return False
        first = self._taken.setdefault((draft.game, *draft.entry.key), draft)
        if first is draft:
            return True
        lead = ", ".join(filter(None, (draft.place, draft.entry.title)))
        where = ", ".join(filter(None, (first.entry.source.path.name, first.place)))
        if first.entry.data == draft.entry.data:
            file.notes.append(f"{lead}: the same as in {where}, so it is taken once.")
        else:
            file.skip(f"{lead}: {where} has another of that name. Rename one to have both.")
        return False

    def _arrive(self, draft: Candidate, file: Findings, figures: str) -> None:
        game, entry = draft.game, draft.entry
        shadows = "in place of the shipped one" * (entry.id in shipped_entries(game, entry.kind))
        summary = " · ".join(filter(None, (registry.reference(game).title, figures, shadows)))
        file.arrivals.append(Arrival(game, entry, standing_in(self._library(game), entry), summary, draft.notes))
