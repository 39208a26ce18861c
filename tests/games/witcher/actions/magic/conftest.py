import pytest


@pytest.fixture
def mage(table):
    """A Mage with Vigor and Stamina to spare, whose turn it is, and a bare Target that can cast too."""
    return table.play("""
        create Mage init=20 hp=100 sta=100 vigor=60 spell-casting=6
        create Target init=10 side=foe major=yes hp=200 sta=100 vigor=60 weapons="Dagger 1d6,long-bow"
        start
    """)
