"""The first frame needs only a game's viewer."""

import subprocess
import sys

import pytest

from tests.ui.keyboard import Keyboard
from tests.ui.panes.screen import Screen
from tracker.games import registry
from tracker.play.new_fights import new_fight
from tracker.storage.disk import places
from tracker.storage.library import shipped

DRAW = """
import sys
from tracker.ui.panes.layout import ScreenLayout
from tracker.ui.start import start_controller

rows = ScreenLayout(start_controller("ford")).draw_screen(120, 36).rows
print("".join(text for row in rows for piece in row for text, _ in piece).encode("ascii", "ignore"))
print(*sys.modules)
"""


@pytest.mark.parametrize(("game", "foe"), [("witcher", "ghoul"), ("argosa", "ogre")])
def test_a_fight_is_drawn_without_loading_the_rules_that_change_it(game, foe):
    with new_fight(places.fight_path("ford"), game, seed=1) as session:
        for line in ("create Mira", f"add 2 {foe}", "start", "effect all prone", f"attack Mira {foe}1"):
            session.run_line(line)

    drawn = subprocess.run([sys.executable, "-c", DRAW], capture_output=True, text=True, check=True)
    screen, modules = drawn.stdout.splitlines()

    assert f"{foe.title()} 2" in screen
    assert f"tracker.games.{game}.viewer" in modules.split()
    assert f"tracker.games.{game}.ruleset" not in modules.split()
    assert "tracker.games.witcher.rows.spells" not in modules.split(), "nobody here casts"


def test_a_caster_is_drawn_without_building_the_spells_that_it_does_not_know(write, monkeypatch):
    write("library/witcher/hums.toml", "".join(f'[spells.hum{n}]\nname = "Hum No. {n}"\nsta = 1\n' for n in range(40)))
    with new_fight(places.fight_path("ford"), "witcher", seed=1) as session:
        session.run_line("create Mira spells=hum3")
    built = []
    as_row = shipped.as_row

    with Keyboard("ford") as gm:
        # Opening the fight has checked the new library file, which builds its rows once.
        monkeypatch.setattr(shipped, "as_row", lambda kind, id, entry: built.append(id) or as_row(kind, id, entry))
        assert "Hum No. 3" in Screen(gm, 120, 36).text
    assert {id for id in built if id.startswith("hum") and id != "humanoid"} == {"hum3"}


@pytest.mark.parametrize("game", registry.game_ids())
def test_the_keys_of_the_footers_steps_are_those_of_their_verbs(game):
    rules = registry.ruleset(game)

    assert rules.step_keys == {name: rules.verbs_by_name[name].key for name in rules.step_keys}
