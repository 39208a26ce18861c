import io

import pytest

from tracker.errors import FileError
from tracker.storage.disk.reading import arriving_lines, decoded, parsed_toml


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Zoë", "cp1252"),
        ("Éowyn", "cp1252"),
        ("Jürgen Groß", "cp1252"),
        ("Hélène", "cp1252"),
        ("Muñoz", "cp1252"),
        ("Cœur de Lion", "cp1252"),
        ("Søren", "cp1252"),
        ("Scoia’tael", "cp1252"),
        ("Michał", "cp1250"),
        ("Płotka Wiedźmina", "cp1250"),
        ("Геральт", "cp1251"),
    ],
)
def test_a_name_in_an_old_windows_code_page_is_read_right(name, code_page):
    script = f"create {name} ref=8\nadd 2 ghoul\nstart\n"
    assert decoded(script.encode(code_page), "script") == script


def test_a_no_break_space_is_a_space_except_inside_quotes():
    text = "a\xa0=\xa0'x\xa0y' # it's\nb =\xa0\"\\\"\xa0\"\n\xa0c = '''\n\xa0'''\n"
    assert parsed_toml(text, "file") == {"a": "x\xa0y", "b": '"\xa0', "c": "\xa0"}


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 100_000, "a = " + "[" * 30 + "]" * 30, "a." * 500_000 + "b = 1", "t = {" + '"a".' * 500_000],
    ids=["endless list", "deep list", "endless key", "endless inline key"],
)
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(FileError, match="nests past the limit of 20"):
        parsed_toml(text, "file")


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_pipe_gives_the_same_lines_however_its_bytes_arrive(encoding):
    pipe = Trickle("create Zoë\r\n\r\nnext".encode(encoding))
    assert list(arriving_lines(pipe, "pipe")) == ["create Zoë", "", "next"]
