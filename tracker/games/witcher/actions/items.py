"""Oils, repair and adrenaline."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.harm import vitals, weapons
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.arguments import Who
from tracker.rules.common import hit_points
from tracker.rules.common.mechanisms import stock


class OilArguments(Who):
    against: str = ""
    weapon: str = ""


def oil(scene: WitcherScene, args: OilArguments) -> None:
    (who,) = scene.many(args.who)
    kind = scene.content.row(CreatureClass, args.against)
    weapon = weapons.weapon_named(scene, who, args.weapon) if args.weapon else weapons.default_weapon(scene, who)
    if weapon.is_body:
        raise Refusal(f"{who.name} has no weapon to oil.")
    weapons.change(scene, who, weapon, oil=kind.counts_as or kind.id, oil_age=0)
    does = f"+5 damage against {kind.title}, for {weapons.OIL_MINUTES} minutes"
    scene.say("gear", f"{who.name} oils the {weapon.title}: {does}", actor=who)
    stock.take(scene, who, oil_in_stock(who, kind))


def stock_names(scene: WitcherScene, who: Fighter) -> list[str]:
    """Its own missiles come first, and then alchemy, oils, and what any other weapon shoots."""
    content = scene.content
    oils = (f"{kind.counts_as or kind.id}-oil" for kind in content.all(CreatureClass).values())
    own, others = ([weapon.ammunition for weapon in each] for each in (who.weapons, content.all(Weapon).values()))
    return list(dict.fromkeys(filter(None, (*own, *content.all(Item), *oils, *content.all(Ammunition), *others))))


def oil_in_stock(who: Fighter, kind: CreatureClass) -> str:
    """A GM may count it with or without the word "oil"."""
    name = kind.counts_as or kind.id
    return f"{name}-oil" if stock.left(who, name) is None else name


def repair(scene: WitcherScene, args: Who) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        mended = tuple(
            evolve(each, reliability=each.max_reliability or each.reliability, trouble="") for each in who.weapons
        )
        pieces = tuple(evolve(piece, worn={}) for piece in who.armor)
        scene.update(who, weapons=mended, armor=pieces, sp=who.sp | who.max_sp)
        scene.say("gear", f"{who.name}'s armor and weapons are as new", target=who)


class AdrenalineArguments(Who):
    dice: int = 1


def adrenaline_to_hp(scene: WitcherScene, args: AdrenalineArguments) -> None:
    (who,) = scene.many(args.who)
    dice = args.dice
    vitals.spend_adrenaline(scene, who, dice)
    hit_points.gain_temporary(scene, who, scene.amount(f"{dice}d6", "adrenaline", who=who))
    vitals.rise_if_able(scene, who)
