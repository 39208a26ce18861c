"""Argosa's side of the `Viewer` contract. Each hook hands over to the module that holds the rule."""

from collections.abc import Sequence

from tracker.games.argosa import TITLE
from tracker.games.argosa.actions import (
    initiative,
)
from tracker.games.argosa.forms import display, edits, focus
from tracker.games.argosa.harm import acting
from tracker.games.argosa.rows.basics import (
    ATTRIBUTES,
    Ability,
    Build,
    Calling,
    Condition,
    Feature,
    Race,
    Skill,
    Trait,
)
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.magic import Mishap, Spell
from tracker.games.argosa.rows.trauma import Trauma, TraumaTable
from tracker.games.argosa.settings import SETTINGS
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.games.argosa.sheet.sources import influences_on
from tracker.games.argosa.verbs.next_steps import STEP_KEYS, next_steps
from tracker.model.combatant import Effect
from tracker.model.durations import MINUTE
from tracker.model.log import Entry
from tracker.model.types import Data
from tracker.rules.common.settings import SHARED_SETTINGS
from tracker.rules.content import Content
from tracker.rules.next_steps import NextStep
from tracker.rules.rule_text import RuleText
from tracker.rules.ruleset import Viewer
from tracker.rules.views import Card, Focus, Section


class ArgosaViewer(Viewer[Fighter]):
    id = "argosa"
    title = TITLE
    combatant = Fighter
    kinds = (
        Skill,
        Calling,
        Race,
        Feature,
        Build,
        Condition,
        Trait,
        TraumaTable,
        Trauma,
        Weapon,
        Situation,
        Ability,
        Spell,
        Mishap,
        RuleText,
    )
    effect_row = Condition
    footer_harm = (("b", "blow (resistance counts)"), ("d", "damage (as typed)"))
    footer = (("s", "save"), ("t", "trauma"), ("m", "morale"), ("R", "check"))
    settings = (*SHARED_SETTINGS, *SETTINGS)
    seconds_a_round = MINUTE // ROUNDS_A_MINUTE
    ability_row = Ability
    step_keys = STEP_KEYS

    def blank(self) -> Fighter:
        return Fighter(name="Nameless", hp=11, max_hp=11)

    def verify(self, scene: ArgosaScene, who: Fighter) -> None:
        edits.verify(scene, who)

    def order(self, scene: ArgosaScene) -> list[Fighter]:
        return initiative.round_order(scene)

    def can_act(self, scene: ArgosaScene, who: Fighter) -> bool:
        return not Profile(scene, who).why_no_action and acting.ACTED not in who.spent

    def card(self, scene: ArgosaScene, who: Fighter) -> Card:
        return display.card(scene, who)

    def sheet(self, scene: ArgosaScene, who: Fighter) -> list[Section]:
        return display.sheet(scene, who)

    def focus(self, scene: ArgosaScene, who: Fighter) -> Focus:
        return focus.focus(scene, who)

    def effect_ending(self, scene: ArgosaScene, who: Fighter, effect: Effect) -> str:
        return focus.effect_ending(scene, effect)

    def combatant_json(self, scene: ArgosaScene, who: Fighter) -> Data:
        return display.json_keys(scene, who)

    def next_steps(self, scene: ArgosaScene, last_log: Sequence[Entry]) -> list[NextStep]:
        return next_steps(scene, last_log)

    def order_remark(self, scene: ArgosaScene, who: Fighter) -> str:
        return "init roll" if who.id == scene.head.memory.get("roller") else who.rank

    influences = staticmethod(influences_on)

    def formula_names(self, content: Content) -> set[str]:
        return {*ATTRIBUTES, "level", "half-level"}

    def sheet_number(self, scene: ArgosaScene, who: Fighter, name: str) -> int:
        """An attribute counts by its modifier. A monster's level is its Hit Dice, and half a level rounds up."""
        if name in ATTRIBUTES:
            return Profile(scene, who).modifier(name)
        level = who.hd_or_level
        return (level + 1) // 2 if name == "half-level" else level


VIEWER = ArgosaViewer()
