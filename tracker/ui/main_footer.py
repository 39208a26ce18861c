"""The keys that the main screen's footer offers, which follow the situation.

Hints stand in order of need, because a narrow footer keeps the first few and the very last.
"""

from itertools import count
from typing import Any

from tracker.rules.common import turn_order
from tracker.rules.next_steps import NextStep
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import clip_text
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.state.headline import has_standing_foe

_READ_ONLY = [("l", "log"), ("/", "search"), ("M", "simulate"), ("F", "fights"), ("q", "quit"), ("?", "help")]
_NEW_CHARACTER = ("C", "new character")
_ADD = ("+", "add a monster")
_IMPORT = ("I", "import")
_UNDO = ("u", "undo")
_LAST = [("p", "more"), ("l", "log"), (":", "command"), ("?", "help")]
_LONGEST_LABEL = 28


class MainFooter:
    """What the fight calls for is worked out once for each state of it."""

    def __init__(self) -> None:
        self._scene: Scene[Any] | None = None
        self._steps: dict[str, NextStep] = {}
        self._hints: Hints = []

    def hints(self, controller: Controller) -> Hints:
        if not controller.is_open:
            return [("q", "quit")]
        if not controller.session.store.writable:
            return _READ_ONLY
        self._follow(controller)
        return self._hints

    def numbered_steps(self, controller: Controller) -> dict[str, NextStep]:
        """The steps that have arguments, or whose verbs have no key, by the digit that the footer gives each."""
        if not controller.session.store.writable:
            return {}
        self._follow(controller)
        return {key: step for key, step in self._steps.items() if key.isdigit()}

    def _follow(self, controller: Controller) -> None:
        scene = controller.scene
        if scene is not self._scene:
            last = next(controller.session.actions(), None)
            self._steps = _by_key(scene, scene.viewer.next_steps(scene, last.log if last else ()))
            steps = [(key, clip_text(step.label, _LONGEST_LABEL)) for key, step in self._steps.items()]
            self._hints = _once_each([*_for_the_stage(scene, steps), *_LAST])
            self._scene = scene


def _by_key(scene: Scene[Any], steps: list[NextStep]) -> dict[str, NextStep]:
    """Of several steps with one verb, the first is offered."""
    digits = map(str, count(1))
    by_verb: dict[str, NextStep] = {}
    for step in steps:
        by_verb.setdefault(step.verb, step)
    # A verb's own key cannot fill in a step's arguments.
    own_keys = {verb: "" if step.args else scene.viewer.step_keys.get(verb, "") for verb, step in by_verb.items()}
    return {own_keys[verb] or next(digits): step for verb, step in by_verb.items()}


def _once_each(hints: Hints) -> Hints:
    labels: dict[str, str] = {}
    for key, label in hints:
        labels.setdefault(key, label)
    return list(labels.items())


def _for_the_stage(scene: Scene[Any], steps: Hints) -> Hints:
    viewer = scene.viewer
    if not scene.combatants:
        return [_NEW_CHARACTER, _ADD, _IMPORT, ("L", "library"), ("F", "fights"), _UNDO]
    if scene.head.ended:
        return [*steps, ("F", "next fight"), ("h", "heal"), _UNDO, ("Enter", "sheet")]
    usual = [("a", "attack"), *viewer.footer_harm, _UNDO, ("h", "heal"), ("e", "effect"), *viewer.footer, ("+", "add")]
    if scene.head.running:
        return [*_turn_hints(scene), *steps, *usual]
    sides = {who.side for who in scene.combatants}
    if "party" not in sides:
        return [_NEW_CHARACTER, _IMPORT, _ADD, ("n", "start"), *steps, *usual]
    if "foe" not in sides:
        return [_ADD, _NEW_CHARACTER, _IMPORT, ("n", "start"), *steps, *usual]
    return [("n", "start"), *steps, _ADD, _NEW_CHARACTER, ("Enter", "sheet"), ("M", "simulate"), *usual]


def _turn_hints(scene: Scene[Any]) -> Hints:
    hints = [("n", "next")]
    if any(who.side == "foe" for who in scene.combatants) and not has_standing_foe(scene):
        hints.insert(0, ("Z", "end the fight"))
    if scene.acting and scene.acting.group:
        members = turn_order.group_of(scene, scene.acting)
        if len(members) > 1:
            hints.append(("g", "both attack" if len(members) == 2 else f"all {len(members)} attack"))
    waiting = next((who for who in scene.combatants if turn_order.is_waiting(scene, who)), None)
    if waiting:
        hints.append(("W", clip_text(f"let {waiting.name} act", _LONGEST_LABEL)))
    return hints
