"""Damage that lands, and the checks that a blow or an action sets off."""

from tracker.dice.asks import Roll
from tracker.games.argosa.harm import conditions, vitals
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data


def damage_taken(victim: Profile, amount: int, kind: str) -> int:
    if not kind:
        return amount
    if victim.is_immune(kind):
        return 0
    amount *= 2 if kind in victim.who.susceptible else 1
    return max(amount // 2, min(amount, 1)) if kind in victim.who.resists else amount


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
) -> int:
    """Returns the damage that it did."""
    taken = damage_taken(Profile(scene, scene.now(who)), amount, kind)
    step = f"{amount} {kind} → {taken}" if taken != amount else ""
    taken = scene.overrule_number("final", taken, f"damage to {who.name}")
    vitals.lose_hp(scene, who, taken, cause, *steps, step, by=by, knockout=knockout)
    if taken and physical:
        struck(scene, who)
    return taken


def struck(scene: ArgosaScene, who: Fighter) -> None:
    who = scene.now(who)
    if who.state != "up":
        return
    trials = {each.title: each.when_struck for each in Profile(scene, who).influences if each.when_struck}
    for title, trial in trials.items():
        if not checks.passes_trial(scene, who, trial, title):
            conditions.lose_action(scene, who)


def plain_damage(scene: ArgosaScene, who: Fighter, amount: int) -> None:
    """It need not be a blow, so it sets nothing off unless the GM gives the check."""
    vitals.lose_hp(scene, who, amount)
    causes = [each.title for each in Profile(scene, who).influences if each.when_struck]
    if causes and amount and scene.offers("check"):
        struck(scene, who)
    elif causes and amount and scene.now(who).state == "up":
        scene.remind(f"{who.name} has {causes[0]}: if that damage was a blow, its check is due", who)


def hit(scene: ArgosaScene, args: Data) -> None:
    amount = max(scene.amount(args["amount"], "damage", "damage"), 0)
    for who in scene.many(args.get("who", ())):
        land(
            scene,
            who,
            amount,
            args.get("type", ""),
            by=scene.one(args.get("by", ())),
            knockout=bool(args.get("knockout")),
        )


def rolled_damage(scene: ArgosaScene, dice: str, purpose: str, who: Fighter | None = None) -> int:
    return max(scene.roll(Roll("damage", dice, purpose, who.id if who else "")).total, 0)


def takes_action(scene: ArgosaScene, who: Fighter) -> bool:
    """Warns if it should have none, and makes the checks that acting calls for. False: the action is wasted."""
    profile = Profile(scene, scene.now(who))
    if cause := profile.hindrance:
        scene.warn(f"{who.name} should have no action now ({cause})", who)
    for each in profile.influences:
        trial = each.when_acting
        if trial is None or checks.passes_trial(scene, who, trial, each.title):
            continue
        if not trial.damage:
            scene.say("note", f"{who.name} cannot act ({each.title})", actor=who, told=True)
            return False
        vitals.lose_hp(scene, who, rolled_damage(scene, trial.damage, each.title, who), each.title)
    return bool(scene.now(who).hp) or not profile.who.hp
