import pytest

from tracker.errors import FileError
from tracker.storage.disk.toml import parse_toml


def test_a_no_break_space_is_a_space_except_inside_quotes():
    text = "a\xa0=\xa0'x\xa0y' # it's\nb =\xa0\"\\\"\xa0\"\n\xa0c = '''\n\xa0'''\n"
    assert parse_toml(text, "file") == {"a": "x\xa0y", "b": '"\xa0', "c": "\xa0"}


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 100_000, "a = " + "[" * 30 + "]" * 30, "a." * 500_000 + "b = 1", "t = {" + '"a".' * 500_000],
    ids=["endless list", "deep list", "endless key", "endless inline key"],
)
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(FileError, match="nests past the limit of 20"):
        parse_toml(text, "file")
