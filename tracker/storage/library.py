"""The GM's own sheets and definitions: any TOML files under `library/`."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tracker.errors import FileError, Refusal, TrackerError, nearest
from tracker.model.fight import Definitions
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data
from tracker.rules import games
from tracker.rules.content import Content
from tracker.storage import places
from tracker.storage.reading import located, parsed_toml, read_text, reason
from tracker.storage.shipped import as_row, layered_content, shipped
from tracker.storage.writing import replace_file
from tracker.text import clean_name, folded, inert, slug, spaced

FORMAT = 1
SHEETS = "sheets"


class ContentFile(NamedTuple):
    """What could be read of one file. One bad entry does not lose the rest."""

    game: str
    definitions: Definitions
    sheets: dict[str, Data]
    problems: list[str]


def read_content_file(path: Path, game: str = games.DEFAULT_GAME) -> ContentFile:
    """`game` is whose it is unless the file says `ruleset = …`."""
    text = read_text(path)
    data = {slug(key): value for key, value in parsed_toml(text, str(path)).items()}
    try:
        game = games.known_game(str(data.pop("ruleset", game)))
        if from_plain(int, data.pop("format", FORMAT), "format") > FORMAT:
            raise Refusal("it is from a newer version of the tracker.")
    except Refusal as refusal:
        raise FileError(f"{inert(str(path))}: {refusal}") from None
    file = ContentFile(game, {}, {}, [])
    for kind, entries in data.items():
        for id, entry in entries.items() if isinstance(entries, dict) else [("", entries)]:
            try:
                _take(file, kind, id, entry)
            except Misread as misread:
                file.problems.append(located(str(path), text, misread.key, str(misread)))
    return file


def _take(file: ContentFile, kind: str, id: str, entry: object) -> None:
    key = inert(f"{kind}.{id}".rstrip("."))
    kinds = {each.KIND: each for each in games.ruleset(file.game).kinds}
    if kind != SHEETS and kind not in kinds:
        raise Misread(inert(kind), f"unknown kind of content.{nearest(kind, [SHEETS, *kinds])}")
    if not isinstance(entry, dict) or not folded(id):
        raise Misread(key, f"expected a table, as in [{kind}.its-name].")
    try:
        id = slug(clean_name(id))
        if kind == SHEETS:
            sheet = {slug(field): value for field, value in entry.items()}
            file.sheets[id] = sheet | {"name": clean_name(str(sheet.get("name") or spaced(id).title()))}
            return
    except Refusal as refusal:
        raise Misread(key, str(refusal)) from None
    row = as_row(kinds[kind], _as_shipped(file.game, kind, id), entry)
    if problem := row.problem():
        raise Misread(key, problem)
    file.definitions.setdefault(kind, {})[row.id] = {name: each for name, each in to_plain(row).items() if name != "id"}


def _as_shipped(game: str, kind: str, id: str) -> str:
    """An entry replaces the shipped one of the same name, however that is spelled."""
    return next((each for each in shipped(game, kind) if folded(each) == folded(id)), id)


class Library:
    """One game's part of it, as it was when first read."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.problems: list[str] = []
        self.sheet_files: dict[str, Path] = {}

    @cached_property
    def definitions(self) -> Definitions:
        merged: Definitions = {}
        for _, file in self._loose_files:
            for kind, entries in file.definitions.items():
                merged.setdefault(kind, {}).update(entries)
        return merged

    @cached_property
    def sheets(self) -> dict[str, Data]:
        found: dict[str, Data] = {}
        for path, file in (*self._loose_files, *self._read(in_sheets_folder=True)):
            if file.definitions and path.parent.name == SHEETS:
                self.problems.append(f"{inert(str(path))}: only sheets are read from this folder; move the rest up.")
            for id, sheet in file.sheets.items():
                id = _as_shipped(self.game, SHEETS, id)
                found[id], self.sheet_files[id] = sheet, path
        return found

    def content(self) -> Content:
        """All of the library over the shipped content, as a new fight would have it."""
        return layered_content(self.game, self.definitions, lambda: self.sheets)

    def sheet_id(self, name: str) -> str | None:
        """The id of the library's sheet of that name, if it has one."""
        same = (id for id, sheet in self.sheets.items() if folded(name) in (folded(id), folded(sheet["name"])))
        return next(same, None)

    def save_sheet(self, sheet: Data) -> Path:
        """Writes the sheet in a file of its own, which wins over a namesake in any hand-written file."""
        import tomli_w

        id = self.sheet_id(sheet["name"]) or slug(sheet["name"])
        folder = places.library() / self.game / SHEETS
        path = self.sheet_files.get(id)
        if path is None or path.parent != folder or list(self.sheet_files.values()).count(path) > 1:
            path = places.unused(folder / f"{places.file_stem(id)}.toml")
        try:
            replace_file(path, tomli_w.dumps({"format": FORMAT, "ruleset": self.game, SHEETS: {id: sheet}}).encode())
        except OSError as error:
            raise FileError(f"{inert(str(path))} could not be written: {reason(error)}.") from None
        self.sheets[id], self.sheet_files[id] = sheet, path
        return path

    @cached_property
    def _loose_files(self) -> list[tuple[Path, ContentFile]]:
        return list(self._read(in_sheets_folder=False))

    def _read(self, in_sheets_folder: bool) -> Iterator[tuple[Path, ContentFile]]:
        """Folders named `sheets` may hold hundreds of files, so they wait until a sheet is wanted."""
        root = places.library()
        # Oldest first: of two entries with one name, the one saved last wins.
        for path in sorted((path for path in root.rglob("*.toml") if path.is_file()), key=_age):
            folder = path.relative_to(root).parts[0].lower()
            game = folder if folder in games.game_ids() else ""
            if path.name.startswith(".") or (path.parent.name == SHEETS) != in_sheets_folder:
                continue
            if game not in ("", self.game):
                continue
            try:
                file = read_content_file(path, game or games.DEFAULT_GAME)
            except TrackerError as error:
                self.problems.append(str(error))
                continue
            if file.game == self.game:
                self.problems += file.problems
                yield path, file


def _age(path: Path) -> tuple[float, Path]:
    return path.stat().st_mtime, path
