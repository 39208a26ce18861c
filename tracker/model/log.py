"""A line of the log, as data."""

from attrs import frozen


@frozen
class Entry:
    """The report reads these kinds: `round`, `turn`, `attack`, `damage`, `heal`, `critical`, `wound`, `death`.

    `warning` and `reminder` stand out on the screen. Any other kind is shown plainly.
    """

    kind: str
    text: str
    actor: str = ""
    target: str = ""
    amount: int = 0  # of `damage` and `heal`: hit points; of `round`: its number
    steps: tuple[str, ...] = ()  # the arithmetic behind it
    told: str = ""  # what the players may read; without it the entry is the GM's alone
