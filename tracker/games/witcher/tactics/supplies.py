"""Potions, doses, bombs, oils and special ammunition, as choices for the simulator. Only what is counted is used."""

from collections.abc import Iterator
from functools import partial

from tracker.games.witcher.actions.alchemy import DoseArguments, DrinkArguments, is_safe_to_drink
from tracker.games.witcher.actions.bombs import ThrowArguments
from tracker.games.witcher.actions.items import OilArguments, oil_in_stock
from tracker.games.witcher.attack import guards, missiles
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.sheet import toxicity, turn
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.tactics import arms, outcomes
from tracker.games.witcher.tactics.magic import PRICE_OF_STAMINA, can_spare
from tracker.model.command import Command
from tracker.rules.arguments import Ids, to_stored
from tracker.rules.common.mechanisms import stock
from tracker.rules.hooks import Origin
from tracker.rules.tactics.powers import Outcome, Power

# A bomb that misses lands 1d6 meters off.
_MOST_SCATTER = 6


def names(scene: WitcherScene, who: Fighter) -> Iterator[str]:
    if who.stock:
        yield from (item.title for item in _items(scene, who))
        yield from (_title_of_shot(ammo) for ammo, _ in _shots(scene, who))
        yield from (oil_title(kind) for kind in scene.content.all(CreatureClass).values() if _has_oil(who, kind))


def powers(scene: WitcherScene, who: Fighter) -> Iterator[Power]:
    if not who.stock:
        return
    for item in _items(scene, who):
        if item.use == "bomb":
            yield _bomb(who, item)
        elif item.use == "potion" and is_safe_to_drink(scene, who, item):
            yield _potion(scene, who, item)
        elif item.use == "dose":
            yield _dose(who, item)
    yield from (_shot(who, ammo, weapon) for ammo, weapon in _shots(scene, who))


def _items(scene: WitcherScene, who: Fighter) -> list[Item]:
    return [item for item in scene.content.all(Item).values() if stock.left(who, item.id)]


def _has_one(item: Item, scene: WitcherScene, who: Fighter) -> bool:
    return bool(stock.left(who, item.id))


def _of_its_results(item: Item, scene: WitcherScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    return outcomes.of_results(Profile(scene, target), item.results, 1, Origin(who))


def _bomb(who: Fighter, bomb: Item) -> Power:
    def command(targets: Ids) -> Command:
        return Command("throw", to_stored(ThrowArguments(who=(who.id,), bomb=bomb.id, target=targets)))

    reach = 1 if bomb.splashes or not bomb.radius else None
    return Power(f"item {bomb.id}", bomb.title, "foe", command, partial(_of_bomb, bomb), partial(_has_one, bomb), reach)


def _of_bomb(bomb: Item, scene: WitcherScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    victim = Profile(scene, target)
    on_target = outcomes.chance_to_beat(Profile(scene, who).base("athletics"), guards.CLOSE_RANGE_DC)
    chance = on_target + (1 - on_target) * min(bomb.radius / _MOST_SCATTER, 1)
    if bomb.damage:
        blow, where = Blow(0, type=bomb.type, traits=bomb.traits), "" if bomb.splashes else "everywhere"
        damage = outcomes.damage_through(victim, blow, bomb.damage, where=where)
        if not damage:
            return
        yield Outcome(chance, hp=-damage)
    yield from outcomes.of_results(victim, bomb.results, chance, Origin(who))


def _potion(scene: WitcherScene, who: Fighter, potion: Item) -> Power:
    """It is drunk as an extra action, and never past the drinker's limit of toxicity."""
    command = Command("drink", to_stored(DrinkArguments(who=(who.id,), potion=potion.id, extra=True)))
    toxic = sum(scene.content.row(EffectRule, each.effect).toxicity for each in potion.results if each.effect)
    stamina = turn.extra_action_cost(scene)

    def is_ready(scene: WitcherScene, who: Fighter) -> bool:
        if not (_has_one(potion, scene, who) and can_spare(who, stamina)) or who.no_extra_in == scene.round:
            return False
        profile = Profile(scene, who)
        return toxicity.total(profile) + toxic <= toxicity.limit(profile)

    return Power(
        key=f"item {potion.id}",
        title=potion.title,
        aim="self",
        command=lambda _: command,
        outcomes=partial(_of_its_results, potion),
        is_ready=is_ready,
        moment="before-acting",
        price=PRICE_OF_STAMINA * stamina,
    )


def _dose(who: Fighter, item: Item) -> Power:
    def command(targets: Ids) -> Command:
        return Command("dose", to_stored(DoseArguments(who=(who.id,), item=item.id, target=targets)))

    return Power(
        f"item {item.id}", item.title, "friend", command, partial(_of_its_results, item), partial(_has_one, item)
    )


def _shots(scene: WitcherScene, who: Fighter) -> Iterator[tuple[Ammunition, Weapon]]:
    for weapon in who.weapons:
        for ammo in scene.content.all(Ammunition).values() if weapon.shoots else ():
            if ammo.id != missiles.STANDARD and stock.left(who, missiles.stock_name(who, weapon, ammo.id)):
                yield ammo, weapon


def _title_of_shot(ammo: Ammunition) -> str:
    return f"{ammo.title} ammunition"


def _shot(who: Fighter, ammo: Ammunition, weapon: Weapon) -> Power:
    def is_ready(scene: WitcherScene, who: Fighter) -> bool:
        held = who.weapon(weapon.id)
        return bool(held and not held.trouble and not held.broken) and arms.has_shot(who, weapon, ammo.id)

    return Power(
        key=f"shot {weapon.id} {ammo.id}",
        title=_title_of_shot(ammo),
        aim="foe",
        command=lambda targets: arms.attack_command(who, targets[0], weapon, "plain", ammo.id),
        outcomes=partial(arms.attack_outcomes, weapon=weapon, ammo=ammo),
        is_ready=is_ready,
    )


def _has_oil(who: Fighter, kind: CreatureClass) -> bool:
    return bool(stock.left(who, oil_in_stock(who, kind)))


def oil_title(kind: CreatureClass) -> str:
    return f"{kind.counts_as or kind.id} oil".replace("-", " ")


def oiling(scene: WitcherScene, who: Fighter, weapon: Weapon, target: Fighter) -> Command | None:
    """A bare weapon gets the oil for its target, if there is some."""
    kind = creature_class(scene, target)
    if weapon.oil or weapon.is_body or not _has_oil(who, kind):
        return None
    return Command("oil", to_stored(OilArguments(who=(who.id,), against=kind.id, weapon=weapon.id)))
