"""Initiative: REF + d10, rolled once, with one roll for a group."""

from itertools import groupby

from tracker.dice.asks import Bonus, Roll
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.text import plural

_MOST_ROLL_OFFS = 20


def _rolling_groups(fighters: list[Fighter]) -> list[list[Fighter]]:
    """Gather the fighters who share one roll. One who is in no group rolls alone."""
    groups: dict[str, list[Fighter]] = {}
    for who in fighters:
        groups.setdefault(f"group {who.group}" if who.group else who.id, []).append(who)
    return list(groups.values())


def _group_name(group: list[Fighter]) -> str:
    return plural(group[0].kind) if len(group) > 1 and group[0].kind else group[0].name


def roll_missing(scene: WitcherScene, fighters: list[Fighter]) -> None:
    for group in _rolling_groups([who for who in fighters if who.init is None and not who.vehicle and not who.gone]):
        bonuses = (Bonus("REF", Profile(scene, group[0])["ref"]),)
        roll = Roll("init", "1d10", _group_name(group), group[0].id, bonuses, hint="initiative", together=True)
        init = scene.roll(roll).total
        scene.say("note", f"{roll.purpose}: initiative {init}", actor=group[0], totals=[init])
        place(scene, *(scene.update(who, init=init) for who in group))


def place(scene: WitcherScene, *fighters: Fighter) -> None:
    """Put each fighter after the last one whose initiative is as high.

    An order that the GM set by hand thus survives a newcomer.
    """
    moved = {who.id for who in fighters}
    order = [each for each in scene.combatants if each.id not in moved]
    for who in fighters:
        position = 0
        for index, other in enumerate(order):
            if who.init is None or (other.init is not None and other.init >= who.init):
                position = index + 1
        order.insert(position, who)
    scene.arrange(order)


def roll_off_ties(scene: WitcherScene) -> None:
    order: list[Fighter] = []
    for init, tied in groupby(scene.combatants, key=lambda who: who.init):
        fighters = list(tied)
        groups = _rolling_groups(fighters)
        if init is not None and len(groups) > 1:
            groups = _roll_off_order(scene, groups, _MOST_ROLL_OFFS)
            scene.say("note", f"The tie at {init} is rolled off: {', '.join(map(_group_name, groups))}")
            fighters = [who for group in groups for who in group]
        order += fighters
    scene.arrange(order)


def _roll_off_order(scene: WitcherScene, groups: list[list[Fighter]], tries: int) -> list[list[Fighter]]:
    """Order the tied groups by a d10 each. Those that tie again roll again."""
    if len(groups) < 2 or not tries:
        return groups
    by_roll: dict[int, list[list[Fighter]]] = {}
    for group in groups:
        roll = scene.roll(Roll("tie", "1d10", _group_name(group), bounded=True)).total
        by_roll.setdefault(roll, []).append(group)
    order = []
    for roll in sorted(by_roll, reverse=True):
        order += _roll_off_order(scene, by_roll[roll], tries - 1)
    return order


def round_order(scene: WitcherScene) -> list[Fighter]:
    """The standing order, with anyone who draws fast this round moved up."""
    order = scene.combatants
    for who in scene.combatants:
        bonus = _bonus_this_round(scene, who) if who.effects else 0
        if bonus and who.init is not None:
            at = order.index(who)
            passed = [index for index, each in enumerate(order[:at]) if (each.init or 0) < who.init + bonus]
            order.insert(min(passed, default=at), order.pop(at))
    return order


def _bonus_this_round(scene: WitcherScene, who: Fighter) -> int:
    for effect in who.effects:
        if effect.until and effect.until == max(scene.round, 1):
            return sum(each.add for each in Profile(scene, who).on("init"))
    return 0
