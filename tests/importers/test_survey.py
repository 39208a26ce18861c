"""What an import does with the entries that any importer gives it."""

from tracker.importers import read_imports, survey
from tracker.importers.findings import FoundEntry
from tracker.importers.formats import importer_for
from tracker.storage.library.entries import LibraryEntry, SourceFile, sheet_entry
from tracker.storage.library.library import Library


def read_bestiary(file):
    """An importer that gives definitions as well as a sheet. Its spell names an effect from another file."""
    source = SourceFile(file.path)
    yield FoundEntry("witcher", LibraryEntry("spells", "chill", {"results": [{"effect": "numb"}]}, source))
    yield FoundEntry("witcher", LibraryEntry("spells", "dud", {"results": [{"effect": "nothing"}]}, source))
    yield FoundEntry("witcher", sheet_entry("witcher", {"name": "Hag", "spells": "chill", "effects": "numb"}, source))


def test_definitions_are_taken_from_any_importer(write, monkeypatch):
    paths = [write("hags.beasts", ""), write("numb.toml", "[effects.numb]\nrounds = 2")]
    monkeypatch.setattr(
        survey, "importer_for", lambda file: read_bestiary if file.path == paths[0] else importer_for(file)
    )
    calls = []

    plan = read_imports(paths, progress=lambda *at: calls.append(at))
    plan.apply()

    assert [each.entry.title for each in plan.arrivals] == ["spells.chill", "Hag", "effects.numb"]
    assert "skipped: spells.dud: " in "\n".join(plan.lines())
    assert calls == [(1, 2), (2, 2)]
    assert list(Library("witcher").definitions["spells"]) == ["chill"]
