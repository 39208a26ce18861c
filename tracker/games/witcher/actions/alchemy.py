"""Drinking potions and decoctions, and dosing with other alchemy."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.harm import acting, conditions, consequences, vitals
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.items import Item
from tracker.games.witcher.sheet import sources, toxicity
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.log import DETAIL
from tracker.rules.arguments import Who, WhoAndTarget
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import stock
from tracker.rules.hooks import Origin

_POTION_RISK = Consequence(check="endurance", dc=18, effect="poison")


class DrinkArguments(Who):
    potion: str = ""
    extra: bool = False


def drink(scene: WitcherScene, args: DrinkArguments) -> None:
    potion = scene.content.row(Item, args.potion)
    for who in scene.one_by_one(scene.many(args.who)):
        if who.gone:
            raise Refusal(f"{who.standing}, and cannot drink.")
        acting.note_action(scene, who, "potion", args.extra)
        vitals.pay_for_extra_action(scene, who, args.extra)
        scene.say("note", f"{who.name} drinks {potion.title}", actor=who, told=True, brief=f"drinks {potion.title}")
        stock.take(scene, who, potion.id, title=potion.title)
        _take_effect(scene, scene.now(who), potion)
        vitals.rise_if_able(scene, who)
        if not is_safe_to_drink(scene, who, potion):
            consequences.apply(scene, who, [_POTION_RISK])
        profile = Profile(scene, scene.now(who))
        if toxicity.total(profile) and not toxicity.is_over_limit(profile):
            scene.say("note", f"{who.name}'s toxicity is {toxicity.text(profile)}", target=who, brief=DETAIL)


def is_safe_to_drink(scene: WitcherScene, who: Fighter, potion: Item) -> bool:
    return potion.for_anyone or creature_class(scene, who).drinks_potions


def _take_effect(scene: WitcherScene, who: Fighter, potion: Item) -> None:
    if potion.purges:
        _purge(scene, who, potion.title)
    given = [result.effect for result in potion.results]
    for id in given if potion.transmuted else ():
        conditions.release(scene, who, id, "a fresh dose")
    consequences.apply(scene, who, potion.results, Cause(origin=Origin(title=potion.title)))
    doses = [each for each in toxicity.doses(scene, scene.now(who)) if each.id in given]
    # A dose that renews an earlier one is the latest from here on.
    others = [each for each in scene.now(who).effects if each not in doses]
    if doses and any(who.effect(dose.id) for dose in doses):
        scene.update(who, effects=(*others, *doses))
    if potion.transmuted and sources.effects_with_flag(scene, who, "transmutes"):
        conditions.end_effects_with_flag(scene, who, "transmutes")
        for dose in doses:
            effects.put(scene, who, evolve(dose, rounds=dose.rounds and dose.rounds // 2))
        scene.say("effect", f"{who.name} transmutes {potion.title}: it lasts half as long", target=who)
        consequences.apply(scene, who, potion.transmuted)


def _purge(scene: WitcherScene, who: Fighter, why: str) -> None:
    """The doses all go at once, so that the loss of one which bars poison cannot let the rest poison."""
    doses = toxicity.doses(scene, who)
    for dose in doses:
        effects.drop(scene, who, dose.id, why)
    for dose in doses:
        conditions.release(scene, who, dose.id, why)
    conditions.settle_toxicity(scene, who)


class DoseArguments(WhoAndTarget):
    item: str = ""
    extra: bool = False


def give_dose(scene: WitcherScene, args: DoseArguments) -> None:
    """It comes from the giver's stock, one for each who is given it."""
    (who,) = scene.many(args.who)
    item = scene.content.row(Item, args.item)
    acting.note_action(scene, who, item.title, args.extra)
    vitals.pay_for_extra_action(scene, who, args.extra)
    for target in scene.one_by_one(scene.many(args.target) or [who]):
        whom = "" if target.id == who.id else f" on {target.name}"
        scene.say("note", f"{who.name} uses {item.title}{whom}", actor=who, target=target, told=True)
        stock.take(scene, who, item.id, title=item.title)
        consequences.apply(scene, target, item.results, Cause(who, origin=Origin(title=item.title)))
