import os

import pytest

from tracker.storage.disk.typed_paths import matching_paths, without_shell_quoting


@pytest.mark.parametrize(
    ("separator", "dragged", "path"),
    [
        ("/", r"/tmp/party\ \(1\).csv ", "/tmp/party (1).csv"),
        ("/", r"/tmp/Ada\'s\ \&\ Bo\'s.csv", "/tmp/Ada's & Bo's.csv"),
        ("/", r"'/tmp/Ada'\''s party.csv' ", "/tmp/Ada's party.csv"),
        ("/", "/tmp/Ada's party.csv", "/tmp/Ada's party.csv"),
        ("\\", r'"C:\My games\party (1).csv"', r"C:\My games\party (1).csv"),
        ("\\", r"C:\games\party.csv", r"C:\games\party.csv"),
    ],
)
def test_a_dragged_path_loses_its_quoting(monkeypatch, separator, dragged, path):
    with monkeypatch.context() as patch:
        patch.setattr(os, "sep", separator)
        assert without_shell_quoting(dragged) == path


def test_a_file_that_exists_is_taken_as_it_is_spelled(write):
    write("ab1.csv", "")
    path = write("'a'b[1].csv", "")
    assert matching_paths(without_shell_quoting(str(path))) == [path]
