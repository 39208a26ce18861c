"""Bombs, potions, oils, repair and adrenaline."""

from attrs import evolve

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.games.witcher.attack import defense
from tracker.games.witcher.attack.action import after_attacking
from tracker.games.witcher.attack.riding import ATTACK_DC, keeps_control
from tracker.games.witcher.harm import acting, conditions, consequences, landing, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.harm.fumbles import fumble
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.gear import Item, Weapon
from tracker.games.witcher.sheet import checks, hands
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.arguments import Who
from tracker.rules.common import hit_points
from tracker.rules.common.mechanisms import stock

_POTION_RISK = Consequence(check="endurance", dc=18, effect="poison")
_METERS_PER_BODY = 4
_MOST_SAFE_TOXICITY = 100


class ThrowArguments(BonusArguments):
    bomb: str = ""
    situations: tuple[str, ...] = ()
    dc: int | None = None


def throw(scene: WitcherScene, args: ThrowArguments) -> None:
    (who,) = scene.many(args.who)
    bomb = scene.content.row(Item, args.bomb)
    caught = scene.many(args.target)
    acting.note_action(scene, who, "bomb", args.extra, keeping="aiming")
    vitals.pay_for_extra_action(scene, who, args.extra)
    if who.mount and not keeps_control(scene, who, ATTACK_DC, []):
        scene.say("attack", f"{who.name} loses the throw", actor=who, told=True)
        return
    profile = Profile(scene, scene.now(who))
    held = Weapon(id=bomb.id, name=bomb.title, damage=bomb.damage, missile="thrown", traits=("no-bonus",))
    situations = checks.situations_named(scene, args.situations)
    dc = defense.fixed_dc(defense.Threat("thrown", situations=situations)) if args.dc is None else args.dc
    bonuses = [
        *profile.skill_bonuses("athletics"),
        *profile.bonuses("attack", "ranged"),
        *hands.grip(profile, held),
        *checks.attack_bonuses(profile, situations),
        *checks.declared_bonuses(scene, who, args),
    ]
    result = checks.total(scene, checks.open_roll("attack", f"{who.name}'s Athletics", who, bonuses, f"must beat {dc}"))
    reach = f"range {_METERS_PER_BODY * profile['body']} m, radius {bomb.radius} m"
    text = f"{who.name} throws {bomb.title}"
    verdict = "on target" if result.total > dc else "miss"
    scene.say(
        "attack",
        f"{text}: {result.total} v DC {dc}, {verdict}",
        reach,
        actor=who,
        told=text,
        totals=[result.total],
        brief=f"{bomb.title} {result.total} v DC {dc} {verdict}",
    )
    stock.take(scene, who, bomb.id, title=bomb.title)
    if result.total <= dc:
        caught = _still_caught(scene, bomb, caught)
    if result.fumble:
        fumble(scene, who, "ranged", result.fumble, held)
    _burst(scene, bomb, caught, who)
    after_attacking(scene, who, situations)


def _still_caught(scene: WitcherScene, bomb: Item, targets: list[Fighter]) -> list[Fighter]:
    """Scatter a bomb that missed, and ask which of its targets the blast still reaches."""
    meters, direction = scene.amount("1d6", "meters off"), scene.amount("1d10", "direction")
    scene.say("reminder", f"It lands {meters} m off, in direction {direction} of 10; its radius is {bomb.radius} m")
    likely = "yes" if meters <= bomb.radius else "no"
    return [
        each
        for each in scene.one_by_one(targets, "caught")
        if scene.choose(Choice("caught", ("yes", "no"), f"{each.name} caught", likely)) == "yes"
    ]


class BlastArguments(Who):
    bomb: str = ""


def blast(scene: WitcherScene, args: BlastArguments) -> None:
    bomb = scene.content.row(Item, args.bomb)
    scene.say("attack", f"{bomb.title} goes off", told=True)
    _burst(scene, bomb, scene.many(args.who), None)


def _burst(scene: WitcherScene, bomb: Item, caught: list[Fighter], by: Fighter | None) -> None:
    amount = scene.amount(bomb.damage, "damage", "damage", by) if bomb.damage and caught else 0
    for victim in scene.one_by_one({each.id: each for each in caught}.values()):
        dealt = landing.land_everywhere(scene, victim, Blow(amount, type=bomb.type), by) if bomb.damage else 0
        if dealt or not bomb.damage:
            consequences.apply(scene, victim, bomb.results, Cause(by))


class DrinkArguments(Who):
    potion: str = ""


def drink(scene: WitcherScene, args: DrinkArguments) -> None:
    potion = scene.content.row(Item, args.potion)
    for who in scene.one_by_one(scene.many(args.who)):
        if who.gone:
            raise Refusal(f"{who.standing}, and cannot drink.")
        scene.say("note", f"{who.name} drinks {potion.title}", actor=who, told=True)
        stock.take(scene, who, potion.id, title=potion.title)
        consequences.apply(scene, who, potion.results)
        vitals.rise_if_able(scene, who)
        if not creature_class(scene, who).drinks_potions:
            consequences.apply(scene, who, [_POTION_RISK])
        total = conditions.toxicity(scene, scene.now(who))
        if total > _MOST_SAFE_TOXICITY:
            scene.warn(f"{who.name}'s toxicity is {total}%", who)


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
    # A GM may count it with or without the word "oil".
    name = kind.counts_as or kind.id
    stock.take(scene, who, f"{name}-oil" if stock.left(who, name) is None else name)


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
