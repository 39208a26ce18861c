"""A line of the log, as data."""

from attrs import frozen

CRITICAL_ATTACK = "critical-attack"
"""The kind of an attack that is a critical hit in itself, whether or not a table's row follows it."""

DETAIL = ""
"""The brief of an entry that only the full log shows, such as a cost that the card shows too."""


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
    # This many of the steps, the first ones, are the rolls that were made. The rest are the entry's own working.
    rolls: int = 0
    # The short log gives these few words after the subject's name. It leaves out an entry whose brief is empty, and
    # gives the whole text of one that has none.
    brief: str | None = None

    @property
    def subject(self) -> str:
        """The id of the combatant whom this befalls."""
        return self.target or self.actor

    @property
    def working(self) -> tuple[str, ...]:
        return self.steps[self.rolls :]

    @property
    def meaning(self) -> str:
        """What a wound, a critical or a fumble does, which is the last step of its working."""
        return self.working[-1] if self.working and self.kind in ("wound", "critical", "fumble") else ""

    @property
    def is_attack(self) -> bool:
        return self.kind in ("attack", CRITICAL_ATTACK)
