"""The Witcher's side of the `Viewer` contract. Each hook hands over to the module that holds the rule."""

from collections.abc import Sequence

from tracker.games.witcher import TITLE
from tracker.games.witcher.actions import initiative
from tracker.games.witcher.forms import display, focus, verification
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.settings import SETTINGS
from tracker.games.witcher.sheet import sources
from tracker.games.witcher.sheet.fighter import SECONDS_IN_A_ROUND, Fighter, WitcherScene
from tracker.games.witcher.sheet.light import scene_light
from tracker.games.witcher.sheet.profile import Profile, influences_on
from tracker.games.witcher.verbs.next_steps import STEP_KEYS, next_steps
from tracker.model.combatant import Effect
from tracker.model.log import Entry
from tracker.model.types import Data
from tracker.rules.common.settings import SHARED_SETTINGS
from tracker.rules.content import Content, Row
from tracker.rules.next_steps import NextStep
from tracker.rules.ruleset import Viewer
from tracker.rules.views import Card, Focus, Section

# By these names a formula means a stat as the sheet lists it, before any wound or effect.
_LISTED_STATS = {f"listed-{stat}": stat for stat in STATS}

_SPARE_ENC = "spare-enc"


class WitcherViewer(Viewer[Fighter]):
    id = "witcher"
    title = TITLE
    combatant = Fighter
    effect_row = EffectRule
    footer_harm = (("b", "blow (armor counts)"), ("d", "damage (no armor)"))
    footer = (("m", "magic"), ("c", "crits"), ("f", "fumbles"), ("v", "verbal"))
    settings = (*SHARED_SETTINGS, *SETTINGS)
    pools = ("hp", "sta", "resolve")
    seconds_a_round = SECONDS_IN_A_ROUND
    ability_row = Ability
    stock_rows = (Item, Ammunition)
    step_keys = STEP_KEYS

    @property
    def kinds(self) -> tuple[type[Row], ...]:
        # Only a GM's own rows and a lasting casting need every kind.
        from tracker.games.witcher.rows.kinds import KINDS

        return KINDS

    def blank(self) -> Fighter:
        return Fighter(name="Nameless", hp=25, max_hp=25, sta=25, max_sta=25, resolve=25, max_resolve=25)

    def verify(self, scene: WitcherScene, who: Fighter) -> None:
        verification.verify(scene, who)

    def order(self, scene: WitcherScene) -> list[Fighter]:
        return initiative.round_order(scene)

    def takes_turns(self, who: Fighter) -> bool:
        return not who.gone and not who.vehicle

    def can_act(self, scene: WitcherScene, who: Fighter) -> bool:
        return (
            who.state in ("up", "dying")
            and not who.turn_lost
            and not sources.effects_with_flag(scene, who, "no-actions")
        )

    def card(self, scene: WitcherScene, who: Fighter) -> Card:
        return display.card(scene, who)

    def sheet(self, scene: WitcherScene, who: Fighter) -> list[Section]:
        return display.sheet(scene, who)

    def focus(self, scene: WitcherScene, who: Fighter) -> Focus:
        return focus.focus(scene, who)

    def effect_ending(self, scene: WitcherScene, who: Fighter, effect: Effect) -> str:
        return focus.effect_ending(scene, who, effect)

    def combatant_json(self, scene: WitcherScene, who: Fighter) -> Data:
        return display.json_keys(scene, who)

    def scene_remark(self, scene: WitcherScene) -> str:
        light = scene_light(scene)
        return light.title if light else ""

    def next_steps(self, scene: WitcherScene, last_log: Sequence[Entry]) -> list[NextStep]:
        return next_steps(scene)

    influences = staticmethod(influences_on)

    def formula_names(self, content: Content) -> set[str]:
        return {_SPARE_ENC, *STATS, *_LISTED_STATS, *content.all(Skill)}

    def sheet_number(self, scene: WitcherScene, who: Fighter, name: str) -> int:
        """A stat counts as it is now, and a skill by its ranks."""
        if name == _SPARE_ENC:
            return max(Profile(scene, who).enc().value - who.load, 0)
        if name in _LISTED_STATS:
            return who.score(_LISTED_STATS[name])
        return Profile(scene, who)[name] if name in STATS else who.skills.get(name, 0)


VIEWER = WitcherViewer()
