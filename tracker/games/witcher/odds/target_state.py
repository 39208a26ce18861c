"""What the earlier blows of an attack have left on its target, and the scene in which the next one falls."""

from typing import NamedTuple

from attrs import evolve

from tracker.games.witcher.harm import conditions, consequences, vitals, wounds
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.basics import Limb, Location
from tracker.games.witcher.rows.consequences import Fumble
from tracker.games.witcher.rows.moves import Defense
from tracker.games.witcher.sheet import armor
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.rules.sandbox import sandbox


class Wear(NamedTuple):
    """Of whatever stands between the target and a blow."""

    armor: tuple[tuple[str, int], ...] = ()  # by location
    absorbed: int = 0
    warded: int = 0
    knocked_off: tuple[str, ...] = ()  # prosthetics, by location

    def plus(self, more: "Wear") -> "Wear":
        knocked_off = tuple(sorted(self.knocked_off + more.knocked_off))
        return Wear(self.armor + more.armor, self.absorbed + more.absorbed, self.warded + more.warded, knocked_off)


class Marks(NamedTuple):
    """All but its hit points, which vary far more and are kept beside."""

    hit: bool = False
    critical: bool = False
    state: str = ""  # dying or dead, if it has become so
    death_saves: int = 0
    knocked_out: bool = False
    defended: bool = False
    stamina_paid: int = 0
    repelled_by: str = ""  # a defense whose success has results
    fumble: tuple[str, str] | None = None  # the attacker's: its row, and the weapon
    struck: bool = False
    effects: tuple[str, ...] = ()
    wounds: tuple[tuple[str, Limb], ...] = ()
    wear: Wear = Wear()

    def outcome(self) -> "Marks":
        """Without what matters only to another blow."""
        return Marks(self.hit, self.critical, self.state, self.death_saves, self.knocked_out)


def marked(scene: WitcherScene, attacker: Fighter, target: Fighter, marks: Marks, hp: int) -> WitcherScene:
    """The two of them as the marks leave them, by the real rules."""
    for id, points in marks.wear.armor:
        target = armor.worn_down(target, scene.content.row(Location, id), points)
    target = evolve(
        target,
        hp=hp,
        state="dying" if marks.state else target.state,
        defended_in=scene.round if marks.defended else target.defended_in,
        prosthetics=tuple(
            evolve(each, on=False) if f"{each.limb}-{each.part}" in marks.wear.knocked_off else each
            for each in target.prosthetics
        ),
    )
    scene = sandbox(scene, (attacker, target))
    if marks.stamina_paid:
        vitals.lose_stamina(scene, target, marks.stamina_paid)
    if marks.repelled_by:
        consequences.apply(scene, attacker, scene.content.row(Defense, marks.repelled_by).results, Cause(user=target))
    if marks.fumble:
        row, weapon = marks.fumble
        consequences.apply(
            scene, attacker, scene.content.row(Fumble, row).results, Cause(weapon=attacker.weapon(weapon))
        )
    if target.effects:
        conditions.use_up(scene, target, "absorbs", marks.wear.absorbed)
        conditions.use_up(scene, target, "wards", marks.wear.warded)
        if marks.struck:
            conditions.be_struck(scene, scene.now(target))
    for id, limb in marks.wounds:
        wounds.place(scene, target, Wound(id=id, limb=limb), roll_timer=False)
    for id in marks.effects:
        conditions.give(scene, target, id)
    if marks.knocked_out:
        vitals.knock_out(scene, target)
    return scene
