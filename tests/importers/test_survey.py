"""What an import does with the entries that any importer gives it."""

from pathlib import Path

from tracker.importers import check_files, read_imports, survey
from tracker.importers.findings import Findings, FoundEntry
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

    plan = read_imports(paths)
    plan.apply()

    assert [each.entry.title for each in plan.arrivals] == ["spells.chill", "Hag", "effects.numb"]
    assert "skipped: spells.dud: " in "\n".join(plan.lines())
    assert list(Library("witcher").definitions["spells"]) == ["chill"]


def test_the_report_names_a_file_once_above_its_problems(home, write):
    paths = [
        write("typo.toml", "[effects.numb]\nrounds = two"),
        write("entry.toml", "[effects.numb]\nrounds = 'two'"),
        write("newer.toml", "format = 99"),
        write("fight.toml", "format = 1\nruleset = 'witcher'\nround = 'two'"),
        write("binary.csv", "Name\0\1\2"),
        home / "missing.csv",
    ]

    report = "\n".join(check_files(paths).lines())

    assert [report.count(str(path)) for path in paths] == [1] * len(paths)
    assert report.count("skipped: ") == len(paths)
    assert "skipped: line 2: this is not valid TOML" in report


def test_a_message_that_only_begins_like_the_files_name_is_kept_whole():
    findings = Findings(Path("row 4"))
    findings.skip("row 4: it has no name.")
    assert findings.skipped == ["row 4: it has no name."]
