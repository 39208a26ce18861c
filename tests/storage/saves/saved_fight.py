"""A fight's files as a GM, an editor or a crash would leave them."""

import errno
from contextlib import contextmanager
from pathlib import Path

import pytest

from tracker.play.fights import open_fight
from tracker.play.new_fights import new_fight
from tracker.storage.disk import places
from tracker.storage.disk.places import exists

OPENING = "create Wren hp=30 init=18 \n add 2 ghoul init=9 \n start"


def play(session, script):
    for line in script.splitlines():
        session.run_line(line)
    return session


def hp(fight):
    return {who.name: who.hp for who in fight.combatants}


@contextmanager
def refusing(path, *methods):
    """Those methods of Path fail on that file as they do on Windows."""

    def guarded(real):
        def method(*args, **options):
            if path in args:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*args, **options)

        return method

    with pytest.MonkeyPatch.context() as patch:
        for name in methods:
            patch.setattr(Path, name, guarded(getattr(Path, name)))
        yield


class SavedFight:
    def __init__(self, name):
        self.path = places.fight_path(name)
        self.history = places.history_of(self.path)

    def open(self, **how):
        return open_fight(self.path, seed=1, **how) if exists(self.path) else new_fight(self.path, "witcher", seed=1)

    def play(self, script):
        with self.open() as session:
            play(session, script)
        return self

    def play_and_die(self, script):
        """Leaves the TOML file behind the history."""
        play(self.open(), script).store.release()
        return self

    @property
    def fight(self):
        return open_fight(self.path, writable=False).fight

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    def edit(self, old, new, text=None):
        """Returns the edited text. `text` is what an editor loaded earlier."""
        text = text or self.text
        assert old in text
        self.path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return self.text

    def line_of(self, text):
        return self.text[: self.text.index(text)].count("\n") + 1

    @property
    def backups(self):
        return [path.read_text(encoding="utf-8") for path in sorted(self.path.parent.glob("backups/*.toml"))]
