import pytest


@pytest.fixture
def scene(table):
    return table.play("""
        create Wren weapons=long-bow,dagger
        create Wrenna
        create Storm spells=carys-hail
        create O'Dimm the Grey
        add 2 ghoul
    """).session.scene()
