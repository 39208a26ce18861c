"""What waiting does in The Witcher, and the tending that may come before it."""

from tracker.games.witcher.actions import care, endings, moves
from tracker.games.witcher.harm import conditions, vitals, weapons
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet import effect_causes, turn
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common.effects import with_rows


def calm_down(scene: WitcherScene, who: Fighter) -> None:
    for effect, rule in with_rows(scene, who, EffectRule):
        # A stun that only a skill check ends, such as a curse's, is an illness, and stays.
        if "stun" in conditions.kinds_of(rule) and not rule.ending.skill:
            conditions.end(scene, who, effect.id, "time passes")
    if scene.now(who).state == "up":
        conditions.end(scene, who, "prone", "time passes")
    scene.put(turn.with_nothing_done(scene.now(who)))


def after_rounds(scene: WitcherScene, who: Fighter, rounds: int) -> None:
    """With nothing else to do, any but the dying recover Stamina in every round."""
    weapons.age_oils(scene, who, rounds)
    profile = Profile(scene, who)
    if who.state != "dying" and who.sta < profile.max_sta().value:
        vitals.regain_stamina(scene, who, rounds * moves.recovery(profile), "recovering")


def _endless_ticks(scene: WitcherScene, who: Fighter) -> list[tuple[Effect, EffectRule]]:
    return [(effect, rule) for effect, rule in with_rows(scene, who, EffectRule) if rule.tick and not effect.is_timed]


def endless_harm(scene: WitcherScene, who: Fighter) -> list[str]:
    dying = ["dying"] if who.state == "dying" else []
    return [*dying, *(rule.title for _, rule in _endless_ticks(scene, who)), *care.ticking_wounds(scene, who)]


def tend(scene: WitcherScene, who: Fighter) -> None:
    """The party's best at First Aid gives it. Any other check is the patient's own."""
    able = [each for each in scene.combatants if each.side == who.side and each.state == "up" and not each.ram]
    healer = max(able, key=lambda each: Profile(scene, each).base("first-aid"), default=who)
    by = () if healer.id == who.id else (healer.id,)
    if who.state == "dying":
        care.stabilize(scene, care.CareArguments(who=(who.id,), by=by))
    for effect, rule in _endless_ticks(scene, scene.now(who)):
        wound = effect_causes.wound_behind(scene.now(who), effect, rule)
        if scene.now(who).effect(effect.id) and (wound or rule.ending.skill or rule.ending.action):
            needs_first_aid = wound is not None or rule.ending.skill == "first-aid"
            endings.shake(
                scene, endings.ShakeArguments(who=(who.id,), effect=rule.id, by=by if needs_first_aid else ())
            )
    for wound in scene.now(who).wounds:
        if wound.stage == "fresh" and care.ticks(scene, wound):
            care.give_first_aid(scene, who, wound, healer, [])
