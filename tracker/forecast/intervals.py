"""How far a share that was found by trial may be from the truth."""

from math import sqrt

_Z_95 = 1.96


def interval_of(share: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval, which stays honest for few trials, and when all of them end alike."""
    if not trials:
        return 0.0, 1.0
    pull = _Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def margin_of(share: float, trials: int) -> float:
    """The distance to the far end of the interval."""
    low, high = interval_of(share, trials)
    return max(share - low, high - share)
