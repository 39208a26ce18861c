"""The parts of a consequence that are the same in both games. Each game's own rule calls these."""

from typing import Any

from tracker import limits
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.common import effects, roster
from tracker.rules.common.effects import Terms
from tracker.rules.common.mechanisms import castings, numbers, uses
from tracker.rules.hooks import Origin
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import BaseConsequence
from tracker.text import counted, spaced


def setting_holds(scene: Scene[Any], when: str) -> bool:
    """Whether a condition such as `quen=first` holds."""
    name, _, value = when.partition("=")
    return name in scene.viewer.default_settings and scene.setting(name) == value


def effect_rounds(scene: Scene[Any], who: Combatant, result: BaseConsequence, origin: Origin) -> int | None:
    """Roll how long the effect lasts. With None, the consequence gives no time."""
    rounds = numbers.rounds_of(scene, result, origin, who)
    casting = castings.with_key(scene, origin.casting) if result.kept else None
    return casting.rounds if rounds is None and casting else rounds


def effect_terms(who: Combatant, result: BaseConsequence, origin: Origin) -> Terms:
    """What else ends the effect: a turn, or the casting that keeps it up."""
    whose = origin.user if origin.user and result.until.endswith("users-turn") else who
    return Terms(
        turn_of=whose.id if result.until else "",
        through=result.until.startswith("through"),
        casting=origin.casting if result.kept else "",
    )


def apply_shared(
    scene: Scene[Any], who: Combatant, result: BaseConsequence, origin: Origin, summoned_fields: Data | None = None
) -> None:
    """Apply the fields that need nothing of the game: strength, uses, summons and sides."""
    if (result.grows or result.sets) and origin.bearer:
        _change_strength(scene, scene.now(origin.bearer), result, origin)
    if result.restores:
        uses.restore_ability(scene, who, result.restores)
    if result.summons:
        _summon(scene, origin.user or who, result, origin, summoned_fields or {})
    if result.changes_side and origin.user:
        castings.change_side(scene, who, scene.now(origin.user).side, origin.casting)


def _change_strength(scene: Scene[Any], bearer: Combatant, result: BaseConsequence, origin: Origin) -> None:
    effect = bearer.effect(origin.effect)
    if effect is None:
        return
    rolled = numbers.roll(scene, result.sets or result.grows, origin, bearer, "strength")
    effects.set_strength(scene, bearer, effect, rolled if result.sets else effect.amount + rolled)


def _summon(scene: Scene[Any], user: Combatant, result: BaseConsequence, origin: Origin, fields: Data) -> None:
    """One that cannot join is left to the GM, because a refusal here could keep the turn from passing."""
    count = numbers.roll(scene, result.count or "1", origin, user, "how many come")
    present = {who.id for who in scene.combatants}
    if result.summons not in scene.content.sheets or len(present) + count > limits.COMBATANTS:
        scene.warn(f"{counted(count, spaced(result.summons))} should join {user.name}, and cannot be added", user)
        return
    if count > 0:
        fields = fields | {"side": scene.now(user).side}
        roster.add(scene, roster.AddArguments(count=count, template=result.summons, fields=fields))
        castings.keep_summoned(scene, [who for who in scene.combatants if who.id not in present], origin.casting)
