import ctypes
import sys

import pytest

from tests.table import Table

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def pytest_runtest_setup(item):
    limit = item.get_closest_marker("wine_cannot")
    if limit and UNDER_WINE:
        pytest.skip(f"Wine cannot {limit.args[0]}")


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


@pytest.fixture
def write(home):
    """Writes a file under the test's home, and gives its path."""

    def write(name, text, encoding="utf-8"):
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def link():
    """Makes a symbolic link, where the system allows it."""

    def link(path, target):
        if UNDER_WINE:
            pytest.skip("Wine cannot make symbolic links")
        try:
            path.symlink_to(target, target_is_directory=target.is_dir())
        except OSError:
            if sys.platform != "win32":
                raise
            pytest.skip("Windows makes symbolic links only in Developer Mode")

    return link
