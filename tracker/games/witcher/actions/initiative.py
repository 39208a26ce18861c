"""Initiative: REF + d10, rolled once, with one roll for a group."""

from itertools import groupby

from tracker.dice.asks import Bonus, Roll
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.text import plural

_MOST_ROLL_OFFS = 20


def _units(fighters: list[Fighter]) -> list[list[Fighter]]:
    units: dict[str, list[Fighter]] = {}
    for who in fighters:
        units.setdefault(f"group {who.group}" if who.group else who.id, []).append(who)
    return list(units.values())


def _name(unit: list[Fighter]) -> str:
    return plural(unit[0].kind) if len(unit) > 1 and unit[0].kind else unit[0].name


def roll_missing(scene: WitcherScene, fighters: list[Fighter]) -> None:
    for unit in _units([who for who in fighters if who.init is None and not who.vehicle and not who.gone]):
        bonuses = (Bonus("REF", Profile(scene, unit[0])["ref"]),)
        init = scene.roll(
            Roll("init", "1d10", _name(unit), unit[0].id, bonuses, hint="initiative", together=True)
        ).total
        scene.say("note", f"{_name(unit)}: initiative {init}", actor=unit[0])
        for who in unit:
            place(scene, scene.update(who, init=init))


def place(scene: WitcherScene, *fighters: Fighter) -> None:
    """Each after the last whose initiative is as high, so that an order set by hand survives a newcomer."""
    moved = {who.id for who in fighters}
    order = [each for each in scene.combatants if each.id not in moved]
    for who in fighters:
        ahead = (
            at
            for at, each in enumerate(order, 1)
            if who.init is None or (each.init is not None and each.init >= who.init)
        )
        order.insert(max(ahead, default=0), who)
    scene.arrange(order)


def roll_off_ties(scene: WitcherScene) -> None:
    order: list[Fighter] = []
    for init, tied in groupby(scene.combatants, key=lambda who: who.init):
        fighters = list(tied)
        units = _units(fighters)
        if init is not None and len(units) > 1:
            units = _rolled_off(scene, units, _MOST_ROLL_OFFS)
            scene.say("note", f"The tie at {init} is rolled off: {', '.join(map(_name, units))}")
            fighters = [who for unit in units for who in unit]
        order += fighters
    scene.arrange(order)


def _rolled_off(scene: WitcherScene, units: list[list[Fighter]], tries: int) -> list[list[Fighter]]:
    if len(units) < 2 or not tries:
        return units
    rolls = [scene.roll(Roll("tie", "1d10", _name(unit), bounded=True)).total for unit in units]
    ranked = (
        [unit for unit, roll in zip(units, rolls, strict=True) if roll == best] for best in sorted(set(rolls))[::-1]
    )
    return [unit for tied in ranked for unit in _rolled_off(scene, tied, tries - 1)]


def round_order(scene: WitcherScene) -> list[Fighter]:
    """The standing order, with anyone who draws fast this round moved up."""
    order = scene.combatants
    for who in [each for each in order if each.effects and each.init is not None]:
        is_for_now = any(effect.until == max(scene.round, 1) for effect in who.effects)
        if is_for_now and (bonus := sum(each.add for each in Profile(scene, who).on("init"))):
            at = order.index(who)
            passed = [place for place, each in enumerate(order[:at]) if (each.init or 0) < (who.init or 0) + bonus]
            order.insert(min(passed, default=at), order.pop(at))
    return order
