"""The levels of light that a scene can have."""

from attrs import frozen

from tracker.games.witcher.rows.consequences import Flag, Influence


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Light(Influence):
    """It bears on everybody in the scene who is not spared it."""

    KIND = "lights"

    # Daylight is level 0, and the dark is below it.
    level: int = 0
    # One who has any of these flags suffers nothing from it.
    spares: tuple[Flag, ...] = ()
