"""Damage that lands, and the checks that a blow sets off."""

from tracker.dice.asks import Roll
from tracker.dice.expression import dice as read_dice
from tracker.dice.results import Result
from tracker.games.argosa.harm import conditions, last_harm, vitals
from tracker.games.argosa.rows.basics import MATERIALS, PHYSICAL_TYPES
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Ids, Who
from tracker.rules.common.mechanisms import triggers


class HitArguments(Who):
    amount: str = ""
    type: str = ""
    knockout: bool = False
    by: Ids = ()
    counts_as: tuple[str, ...] = ()


# A weapon's blow has the materials that the weapon counts as, which may be none. Other damage has None.
Materials = tuple[str, ...] | None


def why_unhurt_by_weapon(victim: Profile, kind: str, materials: Materials) -> str:
    """The name of whatever makes the victim immune to this weapon. It is empty if nothing does."""
    if materials is None or kind == "holy" or "magic" in materials or "cold-iron" in materials:
        return ""
    return victim.cause_of("magic-weapons-only")


def minds_the_material(victim: Profile) -> bool:
    """Whether it matters to the victim that a weapon is magic, of cold iron or of silver."""
    is_stopped_by_one = not set(MATERIALS).isdisjoint((*victim.who.regen_stopped_by, *victim.who.susceptible))
    return is_stopped_by_one or victim.has("magic-weapons-only") or victim.has("wards-off-weapons")


def damage_taken(victim: Profile, amount: int, kind: str, materials: Materials = None) -> int:
    """What is left of the damage after immunity, susceptibility, resistance and any flat change."""
    if victim.is_immune(kind) or why_unhurt_by_weapon(victim, kind, materials):
        return 0
    if not set(victim.who.susceptible).isdisjoint((kind, *(materials or ()))):
        amount *= 2
    is_resisted = kind in victim.who.resists or (materials is not None and victim.has("halves-weapon-damage"))
    if is_resisted and amount > 0:
        amount = max(amount // 2, 1)
    is_physical = kind in PHYSICAL_TYPES or (materials is not None and not kind)
    change = victim.total("damage-taken", *(["physical-damage-taken"] if is_physical else []))
    return max(amount + change, 1) if change and amount > 0 else amount


@last_harm.one_harm
def land(
    scene: ArgosaScene,
    who: Fighter,
    amount: int,
    kind: str = "",
    cause: str = "",
    *steps: str,
    by: Fighter | None = None,
    knockout: bool = False,
    physical: bool = True,
    materials: Materials = None,
) -> int:
    """Deal a blow's damage, make the checks that it sets off, and return the damage dealt."""
    victim = Profile(scene, scene.now(who))
    taken = damage_taken(victim, amount, kind, materials)
    if why_unhurt_by_weapon(victim, kind, materials):
        cause = "it takes magic or cold iron"
    step = f"{amount} {kind} → {taken}" if taken != amount else ""
    taken = scene.overrule_number("final", taken, f"damage to {who.name}")
    vitals.lose_hp(scene, who, taken, cause, *steps, step, by=by, knockout=knockout, kinds=(kind, *(materials or ())))
    if taken and physical and kind != "fire":
        _check_when_struck(scene, who)
    return taken


def _check_when_struck(scene: ArgosaScene, who: Fighter) -> None:
    who = scene.now(who)
    if who.state != "up":
        return
    check_rules = {each.title: each.when_struck for each in Profile(scene, who).influences if each.when_struck}
    for title, check_rule in check_rules.items():
        if not checks.passes(scene, who, check_rule, title):
            conditions.lose_action(scene, who)


@last_harm.one_harm
def plain_damage(scene: ArgosaScene, who: Fighter, amount: int) -> None:
    """Deal damage that need not be a blow. It sets off no check unless the GM gives the check's die."""
    vitals.lose_hp(scene, who, amount)
    causes = [each.title for each in Profile(scene, who).influences if each.when_struck]
    if causes and amount and scene.offers("check"):
        _check_when_struck(scene, who)
    elif causes and amount and scene.now(who).state == "up":
        scene.remind(f"{who.name} has {causes[0]}: if that damage was a blow, its check is due", who)


def hit(scene: ArgosaScene, args: HitArguments) -> None:
    amount = max(scene.amount(args.amount, "damage", "damage"), 0)
    is_weapon = args.type in PHYSICAL_TYPES or bool(args.counts_as)
    materials = args.counts_as if is_weapon else None
    for who in scene.one_by_one(scene.many(args.who)):
        if not (args.type or is_weapon) and Profile(scene, who).has("magic-weapons-only"):
            scene.warn(f"No plain weapon hurts {who.name}, and this blow is taken to be something else", who)
        with last_harm.noting(scene, who):
            dealt = land(
                scene, who, amount, args.type, by=scene.one(args.by), knockout=args.knockout, materials=materials
            )
            triggers.after_hit(scene, who, scene.one(args.by), dealt, (args.type,))


def throw(scene: ArgosaScene, roll: Roll, explodes: bool) -> Result:
    """An exploding die that shows its top face is thrown once more. A typed total counts that already."""
    result = scene.roll(roll)
    tops = [sides for sides, face in zip(read_dice(roll.dice).sides, result.faces, strict=False) if face == sides]
    if not (explodes and tops):
        return result
    more = "+".join(f"{tops.count(sides)}d{sides}" for sides in dict.fromkeys(tops))
    return result._replace(total=result.total + scene.roll(Roll("extra", more, "exploding dice", roll.who)).total)


def roll_damage(scene: ArgosaScene, dice: str, purpose: str, who: Fighter | None = None) -> int:
    return max(scene.roll(Roll("damage", dice, purpose, who.id if who else "")).total, 0)
