import pytest


@pytest.fixture
def coven(argosa):
    """Mage and Priest are level 6, with casting targets of 16. Foe has 4 HD, 90 hp, and 9 for every Luck save."""
    return argosa.play("""
        create Mage class=magic-user level=6 int=16 hp=60
        create Priest class=cultist level=6 will=16 hp=60 weapons=heavy-mace
        create Ally hp=40 luck=10 weapons=long-sword
        create Foe side=foe hd=4 hp=90 ac=12 luck=9 weapons=club
        set Ally hp=10
    """)
