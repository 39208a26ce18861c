"""What the earlier blows of an attack have left on its target, and the scene in which the next one falls."""

from typing import NamedTuple

from attrs import evolve

from tracker.games.witcher.harm import conditions, consequences, vitals, wounds
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.basics import Limb, Location
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.sheet import armor
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.rules.sandbox import sandbox


class ProtectionLost(NamedTuple):
    """What earlier blows have taken from the target's armor, Quen and prosthetics."""

    # Each pair is a location and the SP lost there.
    armor: tuple[tuple[str, int], ...] = ()
    absorbed: int = 0
    warded: int = 0
    # The prosthetics at these locations were knocked off.
    knocked_off: tuple[str, ...] = ()

    def plus(self, more: "ProtectionLost") -> "ProtectionLost":
        knocked_off = tuple(sorted(self.knocked_off + more.knocked_off))
        return ProtectionLost(
            self.armor + more.armor, self.absorbed + more.absorbed, self.warded + more.warded, knocked_off
        )


class TargetState(NamedTuple):
    """Everything about the target that an attack can change, except its hit points.

    Those vary far more, and are kept beside it.
    """

    hit: bool = False
    critical: bool = False
    # It is "dying" or "dead" if this attack has made it so.
    fallen: str = ""
    death_saves: int = 0
    knocked_out: bool = False
    defended: bool = False
    # It has paid this much for defenses, or lost it to non-lethal damage.
    stamina_lost: int = 0
    # This defense stopped the last blow, and has results for the attacker.
    repelled_by: str = ""
    # The attacker fumbled the last blow. The pair is the fumble's row and the weapon.
    fumble: tuple[str, str] | None = None
    struck: bool = False
    effects: tuple[str, ...] = ()
    wounds: tuple[tuple[str, Limb], ...] = ()
    wear: ProtectionLost = ProtectionLost()

    def outcome(self) -> "TargetState":
        """The state without what matters only to a further blow."""
        return TargetState(self.hit, self.critical, self.fallen, self.death_saves, self.knocked_out)

    def with_effect(self, id: str) -> "TargetState":
        return self._replace(effects=tuple(sorted({*self.effects, id})))


# Each state of the target has the chance of each number of hit points in that state.
States = dict[TargetState, dict[int, float]]


def scene_in_state(
    scene: WitcherScene, attacker: Fighter, target: Fighter, state: TargetState, hp: int
) -> WitcherScene:
    """A scratch scene with the attacker and the target as this state leaves them. It is made by the real rules."""
    for id, points in state.wear.armor:
        target = armor.with_wear(target, scene.content.row(Location, id), points)
    target = evolve(
        target,
        hp=hp,
        state="dying" if state.fallen else target.state,
        defended_in=scene.round if state.defended else target.defended_in,
        prosthetics=tuple(
            evolve(each, on=False) if f"{each.limb}-{each.part}" in state.wear.knocked_off else each
            for each in target.prosthetics
        ),
    )
    scene = sandbox(scene, (attacker, target))
    if state.stamina_lost:
        vitals.lose_stamina(scene, target, state.stamina_lost)
    if state.repelled_by:
        consequences.apply(scene, attacker, scene.content.row(Defense, state.repelled_by).results, Cause(user=target))
    if state.fumble:
        row, weapon = state.fumble
        consequences.apply(
            scene, attacker, scene.content.row(Fumble, row).results, Cause(weapon=attacker.weapon(weapon))
        )
    if target.effects:
        conditions.use_up(scene, target, "absorbs", state.wear.absorbed)
        conditions.use_up(scene, target, "wards", state.wear.warded)
        if state.struck:
            conditions.note_being_struck(scene, scene.now(target))
    for id, limb in state.wounds:
        wounds.place(scene, target, Wound(id=id, limb=limb), roll_timer=False)
    for id in state.effects:
        conditions.give(scene, target, id)
    if state.knocked_out:
        vitals.knock_out(scene, target)
    return scene
