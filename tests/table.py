"""A fight as a test plays it: lines go in, and what the GM would see comes out."""

import pytest

from tracker.commands.parser import is_blank
from tracker.errors import TrackerError
from tracker.play.new_fights import new_fight
from tracker.rules.common.summary import fight_json
from tracker.storage.disk import places
from tracker.text import folded


class Seen(dict):
    """A combatant's JSON, with its keys as attributes and shorthands for its lists."""

    __getattr__ = dict.__getitem__

    @property
    def effect_ids(self):
        return {effect["id"] for effect in self["effects"]}

    @property
    def wound_ids(self):
        return [wound["id"] for wound in self["wounds"]]

    def wound(self, id):
        return Seen(next(wound for wound in self["wounds"] if wound["id"] == id))

    def reliability(self, id):
        return next(weapon["reliability"] for weapon in self["weapons"] if weapon["id"] == id)


def seen_in(session, name):
    combatants = fight_json(session.scene(), session.name)["combatants"]
    return Seen(next(each for each in combatants if folded(each["name"]) == folded(name)))


class Table:
    def __init__(self, game="witcher", name="test", seed=1):
        self.session = new_fight(places.fight_path(name), game, seed)
        self.said = ""  # the log of the last call to `play`, steps included

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()

    def play(self, script):
        lines = []
        for line in script.splitlines():
            if not is_blank(line):
                done = self.session.run_line(line)
                lines += [text for entry in done.log for text in (entry.text, *entry.steps)] + [done.message]
        self.said = "\n".join(filter(None, lines))
        return self

    def refusal(self, line):
        """The message, having checked that nothing changed."""
        before = self.session.fight
        with pytest.raises(TrackerError) as refused:
            self.session.run_line(line)
        assert self.session.fight == before
        return str(refused.value)

    @property
    def fight(self):
        return Seen(fight_json(self.session.scene(), self.session.name))

    def __getitem__(self, name):
        return seen_in(self.session, name)
