"""The potions at work in a fighter, their toxicity, and how much of it the fighter can bear."""

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile, figure
from tracker.model.combatant import Effect
from tracker.rules.common.effects import rows_on, with_rows

# The poison that comes of too many potions has this source, and a check at this DC ends it.
SOURCE = "toxicity"
DC = 18
_USUAL_LIMIT = 100


def doses(scene: WitcherScene, who: Fighter) -> list[Effect]:
    """The latest comes last."""
    return [effect for effect, rule in with_rows(scene, who, EffectRule) if rule.toxicity]


def total(profile: Profile) -> int:
    return sum(rule.toxicity for rule in rows_on(profile.scene, profile.who, EffectRule))


def limit(profile: Profile) -> int:
    return figure(_USUAL_LIMIT, profile.on("toxicity-limit"), floor=0).value


def is_over_limit(profile: Profile) -> bool:
    return total(profile) > limit(profile)


def is_poisoned_by_it(who: Fighter) -> bool:
    poison = who.effect("poison")
    return poison is not None and SOURCE in poison.sources


def text(profile: Profile) -> str:
    return f"{total(profile)}% of {limit(profile)}%"
