import io

import pytest

from tests.cli.shell import tracker
from tracker.errors import FileError
from tracker.storage.disk.decoding import arriving_lines, decode
from tracker.storage.library.library import Library

IN_CODE_PAGES = [
    ("Zoë", "cp1252"),
    ("Éowyn", "cp1252"),
    ("Jürgen Groß", "cp1252"),
    ("Scoia’tael", "cp1252"),
    ("Dvořák", "cp1250"),
    ("Michał", "cp1250"),
    ("Płotka Wiedźmina", "cp1250"),
    ("Геральт", "cp1251"),
]
# One of these is too little for chardet, which may take it for Central European.
HARD_TO_GUESS = ["Hélène", "Muñoz", "Cœur de Lion", "Søren"]


def script_for(name):
    return f"create {name} ref=8\nadd 2 ghoul\nstart\n"


@pytest.mark.parametrize(("name", "code_page"), IN_CODE_PAGES)
def test_a_name_in_an_old_windows_code_page_is_read_right(name, code_page):
    text, guess = decode(script_for(name).encode(code_page), "script")
    assert text == script_for(name)
    assert name.encode(guess) == name.encode(code_page)


@pytest.mark.parametrize("name", HARD_TO_GUESS)
def test_a_doubtful_guess_is_told_and_can_be_overridden(name):
    data = script_for(name).encode("cp1252")
    assert "Windows code page" in decode(data, "script").notices("script")[0]
    assert decode(data, "script", "cp1252") == (script_for(name), "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", [*HARD_TO_GUESS, *dict(IN_CODE_PAGES)])
def test_unicode_is_read_right_without_a_notice(name, encoding):
    assert decode(script_for(name).encode(encoding), "script") == (script_for(name), "")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "OTTO's gang\nName\nZoë\n",
        "create \x1b[2JTom\n",
        "# coding: cp1251\ncreate Zoë\n",
        '{"notes": "<meta charset=utf-16>"}',
        "next\n" * 500_000 + "create Zoë",
    ],
    ids=["empty", "a font's signature", "a control", "a false coding line", "a false meta tag", "a late accent"],
)
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "file") == (text, "")


def test_a_binary_file_is_refused():
    with pytest.raises(FileError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0", "file")


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_pipe_gives_the_same_lines_however_its_bytes_arrive(encoding):
    pipe, told = Trickle("create Zoë\r\n\r\nheal Zoë 1\r\nnext".encode(encoding)), []
    assert list(arriving_lines(pipe, "pipe", None, told.extend)) == ["create Zoë", "", "heal Zoë 1", "next"]
    assert len(told) == (1 if encoding == "cp1252" else 0)


FILES = {
    "party.csv": "Name,HP\n{},30\n",
    "party.toml": '[sheets.one]\nname = "{}"\n',
    "script.txt": "create {}\n",
}
each_reader = pytest.mark.parametrize(
    ("command", "file"),
    [("import", "party.csv"), ("check", "party.csv"), ("import", "party.toml"), ("run dusk", "script.txt")],
)


@each_reader
def test_the_gm_is_told_which_code_page_was_taken(write, command, file):
    said = tracker(*command.split(), write(file, FILES[file].format("Dvořák"), "cp1250")).output
    assert "Dvořák" in said and "Central European Windows code page (cp1250)" in said and "--encoding" in said


@each_reader
def test_a_named_encoding_settles_it(write, command, file):
    path = write(file, FILES[file].format("Muñoz"), "cp1252")
    said = tracker(*command.split(), path, "--encoding", "Windows-1252").output
    assert "Muñoz" in said and "code page" not in said


@each_reader
def test_a_wrong_encoding_is_refused_by_name(write, command, file):
    arguments = [*command.split(), write(file, FILES[file].format("Muñoz"), "cp1252"), "--encoding"]
    assert "not text in utf-8" in tracker(*arguments, "utf-8", status=1).output
    for unknown in ("klingon", "hex", ""):
        assert f'"{unknown}" is not an encoding' in tracker(*arguments, unknown, status=2).output


def test_a_library_file_in_a_code_page_is_used_and_reported(write):
    write("library/mine.toml", FILES["party.toml"].format("Dvořák"), "cp1250")
    library = Library("witcher")
    assert library.sheets["one"]["name"] == "Dvořák"
    assert ["(cp1250)" in problem for problem in library.problems] == [True]


def test_an_imported_library_file_is_not_guessed_at(write, monkeypatch):
    tracker("import", write("party.csv", FILES["party.csv"].format("Dvořák")))
    monkeypatch.delattr("chardet.detect")
    assert [sheet["name"] for sheet in Library("witcher").sheets.values()] == ["Dvořák"]


def test_a_file_in_a_code_page_may_end_with_the_mark_that_dos_left():
    assert decode(b"Name,Side\nZo\xeb,party\n\x1a", "party.csv").text == "Name,Side\nZoë,party\n"
