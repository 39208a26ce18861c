import pytest

from tests.table import Table


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own saves and library."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def table():
    """A Witcher fight."""
    with Table("witcher") as table:
        yield table
