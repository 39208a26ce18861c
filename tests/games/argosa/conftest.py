import pytest

from tests.table import Table


@pytest.fixture
def argosa():
    with Table("argosa") as table:
        yield table


@pytest.fixture
def duel(argosa):
    """The Hero attacks at +5 for 1d8+2. Its Luck (Con) target is 13, Luck (Dex) 14, Luck (Will) 12, and Init 12."""
    return argosa.play("""
        create Hero level=3 bonus=3 str=16 dex=15 con=14 hp=23 ac=14 luck=12 weapons=long-sword
        add hill giant name=Giant
    """)
