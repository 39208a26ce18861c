import pytest

from tests.storage.saves.saved_fight import OPENING, SavedFight


@pytest.fixture
def saved():
    """A closed fight in its first round: Wren (30 HP) acts, then Ghoul 1 and Ghoul 2 (25 HP)."""
    return SavedFight("dusk").play(OPENING)
