"""A line of the log, as data."""

from attrs import frozen

CRITICAL_ATTACK = "critical-attack"
"""The kind of an attack that is a critical hit in itself, whether or not a table's row follows it."""


@frozen
class Entry:
    """The report reads these kinds: `round`, `turn`, `attack`, `damage`, `heal`, `critical`, `wound` and `death`.

    `warning` and `reminder` stand out on the screen. Any other kind is shown plainly.
    """

    kind: str
    text: str
    actor: str = ""
    target: str = ""
    # For `damage` and `heal` this is hit points, and for `round` it is the round's number.
    amount: int = 0
    # These lines give the arithmetic behind the entry.
    steps: tuple[str, ...] = ()
    # The players may read this. An entry without it is the GM's alone.
    told: str = ""
    # The players' text is about these combatants, and is withheld if the GM hides one. Format 1 did not record it.
    about: tuple[str, ...] | None = None
    # These steps are typed totals that the text gives already, so the screen leaves them out.
    repeated_steps: tuple[str, ...] = ()

    @property
    def is_attack(self) -> bool:
        return self.kind in ("attack", CRITICAL_ATTACK)
