"""The few choices that belong to the GM and not to a fight, such as the theme. Losing one costs nothing."""

from contextlib import suppress

from tracker.storage.disk import places


def read(name: str) -> str:
    """The stored choice, or empty text if there is none."""
    with suppress(OSError, ValueError):
        return (places.saves() / f".{name}").read_text(encoding="utf-8").strip()
    return ""


def write(name: str, value: str) -> None:
    with suppress(OSError):
        places.saves().mkdir(parents=True, exist_ok=True)
        (places.saves() / f".{name}").write_text(value, encoding="utf-8")
