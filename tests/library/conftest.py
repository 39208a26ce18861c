import pytest


@pytest.fixture
def write(home):
    """Writes a file under the test's home, and gives its path."""

    def write(name, text, encoding="utf-8"):
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write
