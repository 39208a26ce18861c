import os

import pytest


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """These tests are of the rules; the saves have their own."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def duel(table):
    """A Knight whose sword and dodge are both at 14, and a bare Target with HP to spare."""
    return table.play("""
        create Knight init=20 hp=100 ref=8 dex=8 swordsmanship=6 dodge=6 athletics=4 weapons=arming-sword
        create Target init=10 side=foe major=yes hp=200 weapons=dagger
    """)


@pytest.fixture
def pair(table):
    """A Hero and a Foe, with every stat at 5 and no skills."""
    return table.play("""
        create Hero init=20 hp=100 sta=50 weapons=arming-sword
        create Foe init=10 side=foe major=yes hp=100 sta=50 weapons=dagger
    """)
